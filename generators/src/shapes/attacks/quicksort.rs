//! Orders in which a quicksort's pivot is always among the greatest of what is left.
//!
//! Each follows the sort from its first partition on, and gives an element its rank when it
//! becomes the pivot. O(n).

use crate::solve::ValueSet;
use casewright_validators::Int;

/// Ranks against the middle element as the pivot.
pub(super) fn middle_pivot(count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    for last in (1..count).rev() {
        order.swap(last / 2, last);
    }
    ranks(&order)
}

/// Ranks against the median of the first, the middle and the last element.
pub(super) fn median_pivot(count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    for last in (2..count).rev().step_by(2) {
        order.swap(last / 2, last - 1);
    }
    ranks(&order)
}

/// `order` lists the places of the input as the sort leaves them.
fn ranks(order: &[usize]) -> Vec<usize> {
    let mut ranks = vec![0; order.len()];
    for (rank, &place) in order.iter().enumerate() {
        ranks[place] = rank;
    }
    ranks
}

/// Values in the order of `ranks`, evenly apart.
pub(super) fn spread(ranks: Vec<usize>, values: &ValueSet) -> Vec<Int> {
    let count = ranks.len() as Int;
    let size = values.size().min(1 << 90);
    let value = |rank: usize| values.nth(rank as Int * size / count);
    ranks.into_iter().map(value).collect()
}
