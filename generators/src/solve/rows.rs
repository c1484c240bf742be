//! Finds the drawn rows of a growing table by what their columns hold.

use super::{Interval, ValueSet};
use casewright_validators::eval::LONG_FOLD;
use casewright_validators::format::Slot;
use casewright_validators::{Int, Value};
use foldhash::HashMap;
use indexset::BTreeSet;
use smallvec::SmallVec;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

type Lists = SmallVec<[Slot; 2]>;
type Elements = SmallVec<[Int; 2]>;

/// Asks for those of `rows` whose element in each list lies in its range.
pub(super) struct Query<'q> {
    pub(super) values: &'q [Value],
    pub(super) ranges: &'q [(Slot, Interval)],
    pub(super) rows: Range<usize>,
}

/// Indexes that are built as queries call for them, and that grow with the table.
#[derive(Default)]
pub(super) struct Rows {
    /// The range of the elements of each list, over the first `measured` rows.
    hulls: Vec<(Slot, Interval)>,
    measured: usize,
    indexes: Vec<Index>,
}

/// The first `count` rows, by their elements in some of the lists.
struct Index {
    lists: Lists,
    count: usize,
    rows: HashMap<Elements, SmallVec<[u32; 4]>>,
    /// Many rows with the same elements, in the order of one more list, for each shift of its elements.
    rankings: HashMap<(Elements, Slot, Int), Ranking>,
}

#[derive(Default)]
struct Ranking {
    rows: BTreeSet<(Int, u32)>,
    values: Arc<BTreeSet<Int>>,
}

/// The rows that a query finds, without a list of them.
pub(super) struct Summary {
    pub(super) count: usize,
    /// One of them, unless there is none.
    pub(super) example: Option<u32>,
    /// Their elements in the one list whose range is wide, plus the shift.
    pub(super) values: ValueSet,
}

impl Query<'_> {
    fn element(&self, list: Slot, row: usize) -> Int {
        self.values[list].entry(row)[0]
    }

    fn wide_ranges(&self) -> impl Iterator<Item = &(Slot, Interval)> {
        self.ranges.iter().filter(|(_, range)| range.size() > 1)
    }

    /// The lists that must hold one value, and those values.
    fn points(&self) -> (Lists, Elements) {
        let points = self.ranges.iter();
        points.filter_map(|it| Some((it.0, it.1.only()?))).unzip()
    }

    fn among<'r>(&self, rows: &'r [u32]) -> &'r [u32] {
        let before = |end: usize| rows.partition_point(|&row| (row as usize) < end);
        &rows[before(self.rows.start.min(self.rows.end))..before(self.rows.end)]
    }
}

impl Rows {
    pub(super) fn of(lists: &[Slot]) -> Self {
        Self {
            hulls: lists.iter().map(|&list| (list, Interval::EMPTY)).collect(),
            ..Self::default()
        }
    }

    /// The rows in rising order. Where a wide range rules some out, it goes through all that match the others.
    pub(super) fn list(&mut self, query: &Query) -> Cow<'_, [u32]> {
        let must_sift = self.is_narrowed_by_a_wide_range(query);
        let (lists, elements) = query.points();
        let equal = self.index(lists, query).rows.get(&elements);
        let equal = query.among(equal.map_or(&[], SmallVec::as_slice));
        if !must_sift {
            return equal.into();
        }
        let is_within = |row: &u32| {
            let mut ranges = query.ranges.iter();
            ranges.all(|&(list, range)| range.contains(query.element(list, *row as usize)))
        };
        equal.iter().copied().filter(is_within).collect()
    }

    /// O(log rows). `None` unless just one range is wide, and the query takes in many rows from the first on.
    pub(super) fn summary(&mut self, query: &Query, shift: Int) -> Option<Summary> {
        let mut wide = query.wide_ranges();
        let (Some(&(list, range)), None) = (wide.next(), wide.next()) else {
            return None;
        };
        let (lists, elements) = query.points();
        let index = self.index(lists, query);
        let all_equal = index.rows.get(&elements)?;
        let equal = query.among(all_equal);
        if (equal.len() as Int) < LONG_FOLD || equal[0] != all_equal[0] {
            return None;
        }
        let ranking = index.rankings.entry((elements, list, shift)).or_default();
        for &row in equal.get(ranking.rows.len()..)? {
            let value = query.element(list, row as usize);
            ranking.rows.insert((value, row));
            Arc::make_mut(&mut ranking.values).insert(value + shift);
        }
        let start = ranking.rows.rank(&(range.low, 0));
        let count = ranking.rows.rank(&(range.high + 1, 0)) - start;
        let example = ranking.rows.get_index(start).map(|&(_, row)| row);
        Some(Summary {
            count,
            example: example.filter(|_| count > 0),
            values: ValueSet::shared(&ranking.values, range.plus(Interval::point(shift))),
        })
    }

    fn is_narrowed_by_a_wide_range(&mut self, query: &Query) -> bool {
        for row in self.measured..query.rows.end {
            for (list, hull) in &mut self.hulls {
                *hull = hull.join(Interval::point(query.element(*list, row)));
            }
        }
        self.measured = self.measured.max(query.rows.end);
        query.wide_ranges().any(|&(list, range)| {
            let mut hulls = self.hulls.iter();
            hulls.any(|&(it, hull)| it == list && range.join(hull) != range)
        })
    }

    /// The index by `lists`, which then has at least the rows of the query.
    fn index(&mut self, lists: Lists, query: &Query) -> &mut Index {
        let index = match self.indexes.iter().position(|it| it.lists == lists) {
            Some(known) => &mut self.indexes[known],
            None => self.indexes.push_mut(Index {
                lists,
                count: 0,
                rows: HashMap::default(),
                rankings: HashMap::default(),
            }),
        };
        for row in index.count..query.rows.end {
            let elements = index.lists.iter().map(|&list| query.element(list, row));
            index
                .rows
                .entry(elements.collect())
                .or_default()
                .push(row as u32);
        }
        index.count = index.count.max(query.rows.end);
        index
    }
}
