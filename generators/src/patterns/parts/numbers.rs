//! The alternatives for lists of numbers, for pairs of columns and for single numbers.

use super::{Row, Subject, Subjects};
use crate::patterns::alternative::Rank::{Classic, Core, Few, High, Low, Rare, Zero};
use crate::patterns::alternative::{Alternative, Part, PartKind};
use crate::patterns::argument::Demand::{self, Between, Only, Shaped};
use crate::patterns::argument::Number::{AboveMin, BelowMax, Fixed, Half, Max, Min, NearMax};
use crate::patterns::argument::{shaped, shaped_with};
use crate::shapes::Shape::{Attack, Points, Ranges, Sequence, Tree};
use crate::shapes::attacks::{AttackShape::*, reserved_buckets};
use crate::shapes::derived::Derived::{Differences, Sums};
use crate::shapes::points::PointShape::*;
use crate::shapes::ranges::RangeShape::*;
use crate::shapes::sequence::SequenceShape::{self, *};
use crate::shapes::tree::TreeShape::*;
use casewright_validators::Int;
use casewright_validators::format::Order;

/// An attack on running time needs about this many values to show.
const ENOUGH_TO_ATTACK: Int = 2000;

#[rustfmt::skip]
pub(super) const BOUNDS: &[Row] = &[
    (High, "greatest", Only(Max), "at its greatest"),
    (Low, "least", Only(Min), "at its least"),
];

const SORTINGS: &[Row] = &[
    (Core, "sorted", shaped(Sequence(Sorted)), "sorted"),
    (Core, "reversed", shaped(Sequence(Reversed)), "falling"),
];

#[rustfmt::skip]
const NEAR_GREATEST: Row = (Core, "near-greatest", Between(NearMax, Max), "close to its greatest");

/// For a list of any length.
#[rustfmt::skip]
const ORDERS: &[Row] = &[
    (Classic, "equal", shaped(Sequence(Equal)), "all equal"),
    (Core, "extremes", shaped(Sequence(Extremes)), "at either bound"),
    NEAR_GREATEST,
    (Classic, "organ-pipe", shaped(Sequence(OrganPipe)), "rising and then falling"),
    (Classic, "zigzag", shaped(Sequence(Zigzag)), "low and high in turn"),
    (Classic, "consecutive", shaped(Sequence(Consecutive)), "consecutive"),
    (Classic, "fall", shaped(Sequence(Fall)), "greatest and then least"),
    (Classic, "cycle", shaped_with(Sequence(Cycles), 1), "one cycle"),
    (Classic, "path", shaped(Tree(Path)), "a path"),
    (Classic, "star", shaped(Tree(Star)), "a star"),
    (Classic, "caterpillar", shaped(Tree(Caterpillar)), "a caterpillar"),
    (Classic, "binary", shaped(Tree(Binary)), "a binary tree"),
    (Classic, "broom", shaped(Tree(Broom)), "a broom"),
    (Classic, "two-paths", shaped_with(Tree(Spider), 2), "two long paths"),
    (Rare, "rise", shaped(Sequence(Rise)), "least and then greatest"),
    (Rare, "few", shaped_with(Sequence(SequenceShape::Few), 2), "of two values"),
    (Rare, "few", shaped_with(Sequence(SequenceShape::Few), 30), "of few values"),
    (Classic, "outlier", shaped(Sequence(Outlier)), "all equal but one"),
    (Rare, "periodic", shaped(Sequence(Periodic)), "periodic"),
    (Rare, "periodic", shaped_with(Sequence(Periodic), 2), "of period 2"),
    (Rare, "runs", shaped(Sequence(Runs)), "in long runs"),
    (Classic, "palindromic", shaped(Sequence(Palindromic)), "a palindrome"),
    (Rare, "nearly-sorted", shaped(Sequence(NearlySorted)), "nearly sorted"),
];

#[rustfmt::skip]
const ARITHMETIC: &[Row] = &[
    (Classic, "primes", shaped(Sequence(Primes)), "of the largest primes"),
    (Classic, "composites", shaped(Sequence(Composites)), "with the most divisors"),
    (Classic, "powers", shaped(Sequence(Powers)), "around the powers of 2"),
    (Classic, "pseudoprimes", shaped(Sequence(Pseudoprimes)), "of composites that pass for primes"),
    (Classic, "semiprimes", shaped(Sequence(Semiprimes)), "of products of two large primes"),
    (Classic, "squares", shaped(Sequence(Squares)), "around the largest squares and cubes"),
    (Classic, "magnitudes", shaped(Sequence(Magnitudes)), "of every magnitude"),
];

#[rustfmt::skip]
const SORTING_ATTACKS: &[Row] = &[
    (Classic, "anti-quicksort", shaped(Attack(MiddlePivot)), "against a quicksort's middle pivot"),
    (Classic, "anti-quicksort", shaped(Attack(MedianPivot)), "against a median of three"),
];

#[rustfmt::skip]
const TABLE_ATTACKS: &[Row] = &[
    (Classic, "anti-hash", shaped(Attack(Libstdcxx)), "colliding in std::unordered_map"),
    (Classic, "anti-hash", Demand::Derived(Sums, Attack(Libstdcxx)), "with prefix sums that collide in std::unordered_map"),
    (Classic, "anti-hash", shaped(Attack(PythonDict)), "colliding in a Python dict"),
    (Classic, "anti-hash", shaped(Attack(PythonSet)), "colliding in a Python set"),
    (Rare, "anti-hash", Demand::Derived(Differences, Attack(Libstdcxx)), "with differences that collide in std::unordered_map"),
    (Rare, "anti-hash", Demand::Derived(Differences, Attack(PythonDict)), "with differences that collide in a Python dict"),
    (Rare, "anti-hash", shaped(Attack(JavaMap)), "colliding in a Java HashMap"),
];

const ZEROS: Row = (Zero, "zeros", Only(Fixed(0)), "at 0");

#[rustfmt::skip]
const SIGNED: &[Row] = &[
    ZEROS,
    (Few, "around-zero", Between(Fixed(-1), Fixed(1)), "around 0"),
    (Classic, "negative", Between(Min, Fixed(-1)), "negative"),
    (Classic, "positive", Between(Fixed(1), Max), "positive"),
];

#[rustfmt::skip]
const SMALL: Row = (Few, "small", Between(Min, AboveMin(2)), "close to its least");

#[rustfmt::skip]
const SIGNED_ATTACK: Row =
    (Classic, "anti-hash", Demand::Derived(Sums, Attack(PythonDict)), "with prefix sums that collide in a Python dict");

/// For a column of positions, as in a query.
#[rustfmt::skip]
const INDICES: &[Row] = &[
    (Core, "last", Only(Max), "at the end"),
    (Core, "first", Only(Min), "at the start"),
    (Classic, "in-turn", shaped(Sequence(Consecutive)), "each in turn"),
    (Rare, "ends", shaped(Sequence(Extremes)), "at either end"),
    (Rare, "falling", shaped(Sequence(Reversed)), "falling"),
    (Rare, "middle", Only(Half), "in the middle"),
];

pub(super) fn list(subject: &Subject<'_>) -> Part {
    if subject.is_index && !subject.is_array {
        return subject.part(PartKind::Rows, INDICES);
    }
    let is_signed = subject.low < 0;
    let is_long = subject.count >= ENOUGH_TO_ATTACK && !subject.is_parents;
    let is_wide = subject.high >= 100 * ENOUGH_TO_ATTACK;
    let is_quantity = subject.high >= 1000 && !subject.is_index && !subject.is_parents;
    let may_repeat = !subject.variable.distinct;
    let is_ordered = subject.variable.order.is_some();
    let reserved = reserved_buckets(subject.count).map(|buckets| {
        let attack = shaped_with(Attack(Libstdcxx), buckets);
        let about = "colliding in a std::unordered_map that has reserved room";
        (Classic, "anti-hash", attack, about)
    });
    let tables = [
        (may_repeat, BOUNDS),
        (!is_ordered, SORTINGS),
        (is_long && is_wide, TABLE_ATTACKS),
        (is_long && is_wide && is_signed, &[SIGNED_ATTACK][..]),
        (may_repeat && is_signed, SIGNED),
        (may_repeat && !is_signed, &[SMALL][..]),
        (true, ORDERS),
        (is_long && !is_ordered, SORTING_ATTACKS),
        (is_quantity, arithmetic(subject)),
        (
            may_repeat && !is_ordered && is_long,
            &repetitions(subject.count),
        ),
        (is_wide, reserved.as_slice()),
    ];
    let suiting = tables.into_iter().filter(|(applies, _)| *applies);
    let rows = suiting.flat_map(|(_, rows)| rows);
    let rows = rows.filter(|row| !is_undone_by(subject.variable.order, row));
    Part::new(PartKind::Data, rows.map(|row| subject.alternative(row)))
}

/// A real number is no prime and no square, whatever its digits are.
fn arithmetic(subject: &Subject<'_>) -> &'static [Row] {
    match subject.variable.kind.decimals() {
        0 => ARITHMETIC,
        _ => &[],
    }
}

/// Whether a list that has to be in this order could not be what the row says of it.
fn is_undone_by(order: Option<Order>, row: &Row) -> bool {
    let (Some(order), Shaped(Sequence(shape), _)) = (order, &row.2) else {
        return false;
    };
    match shape {
        OrganPipe | Zigzag | Cycles | NearlySorted | Periodic | Palindromic => true,
        Fall => matches!(order, Order::Ascending),
        Rise => matches!(order, Order::Descending),
        _ => false,
    }
}

/// Repeats at a long distance, which neither random values nor few of them have.
fn repetitions(count: Int) -> [Row; 3] {
    let half = count / 2;
    let root = count.max(0).isqrt();
    #[rustfmt::skip]
    let shapes = [
        (Periodic, half, "in two equal halves"),
        (Periodic, root, "with a period near the root of its length"),
        (SequenceShape::Few, root, "of about as many values as the root of its length"),
    ];
    shapes.map(|(shape, parameter, about)| {
        let shape = Sequence(shape);
        (Classic, shape.name(), shaped_with(shape, parameter), about)
    })
}

#[rustfmt::skip]
const RANGES: &[Row] = &[
    (High, "whole", shaped_with(Ranges(Long), 0), "at the two ends"),
    (Core, "far", shaped(Ranges(Long)), "far apart"),
    (Core, "from-first", shaped(Ranges(FromFirst)), "from the first to each in turn"),
    (Core, "to-first", shaped(Ranges(ToFirst)), "from each in turn to the first"),
    (Core, "chain", shaped(Ranges(Chain)), "in a rising chain"),
    (Core, "chain", shaped(Ranges(ChainDown)), "in a chain, the later one first"),
    (Classic, "short", shaped_with(Ranges(Short), 2), "equal or next to each other"),
    (Classic, "nested", shaped(Ranges(Nested)), "nested"),
    (Rare, "disjoint", shaped(Ranges(Disjoint)), "disjoint"),
    (Rare, "sliding", shaped(Ranges(Sliding)), "a sliding window"),
];

#[rustfmt::skip]
const POINTS: &[Row] = &[
    (Classic, "collinear", shaped(Points(Collinear)), "on a line"),
    (Classic, "cocircular", shaped(Points(Cocircular)), "on a circle"),
    (Classic, "lattice", shaped(Points(Lattice)), "on a lattice"),
    (Classic, "clusters", shaped(Points(Clusters)), "in clusters"),
    (Classic, "anti-hash", shaped(Points(JavaPairs)), "colliding as pairs in Java"),
    (Rare, "convex", shaped(Points(Convex)), "in convex position"),
];

#[rustfmt::skip]
const WALLS: &[Row] = &[
    (Classic, "equal", shaped(Sequence(Equal)), "all equal"),
    (Classic, "strip", Between(Min, AboveMin(2)), "in a thin strip"),
];

pub(super) fn pair([first, second]: &[Subject<'_>; 2]) -> Part {
    let called = format!("{} and {}", first.variable.name, second.variable.name);
    let is_range = second.variable.low.expr.reads(first.variable.slot);
    let are_points = !first.is_index && !is_range;
    // A range cannot have its greater end first.
    let is_turned = |row: &Row| matches!(row.2, Shaped(Ranges(ToFirst | ChainDown), _));
    let rows = if are_points { POINTS } else { RANGES };
    let suiting = rows.iter().filter(|row| !(is_range && is_turned(row)));
    let of_both =
        |row| Alternative::from_row(row, &first.key, &called).with(&second.key, Demand::Open);
    let mut part = Part::new(PartKind::Rows, suiting.map(of_both));
    if are_points {
        // All points lie on or beside one line along an axis.
        for (fixed, free) in [(first, second), (second, first)] {
            let wall = |row| fixed.alternative(row).with(&free.key, Demand::Open);
            part.add(WALLS.iter().map(wall));
        }
    }
    part
}

#[rustfmt::skip]
const SINGLES: &[Row] = &[
    (Core, "", Only(Half), "at half its greatest"),
    (Few, "", Between(AboveMin(1), AboveMin(9)), "small"),
    (Rare, "", Only(BelowMax(1)), "one below its greatest"),
];

pub(super) fn singles(subjects: &Subjects<'_>) -> Vec<Part> {
    // With no list to vary, the single values are the data.
    let is_cases = |it: &Subject<'_>| Some(it.variable.slot) == subjects.case_count;
    let kind = match subjects.sizes.iter().all(is_cases) {
        true => PartKind::Data,
        false => PartKind::Setting,
    };
    // The shapes of graphs stretch from the first vertex to the last.
    let mut end = Min;
    let part = |subject: &Subject<'_>| {
        let zero: &[Row] = if subject.low < 0 { &[ZEROS] } else { &[] };
        let rows = [BOUNDS, zero, SINGLES, arithmetic(subject), &[NEAR_GREATEST]];
        let mut part = subject.part(kind, &rows.concat());
        let bounds = |list: &Subject<'_>| list.variable.high.expr.reads(subject.variable.slot);
        if subjects.graphs.iter().any(|it| subject.is_vertex_of(it.0)) {
            part.alternatives[0] = Alternative::plain().with(&subject.key, Only(end));
            part.alternatives[1].rank = Core;
            part.alternatives[2].rank = Core;
            end = Max;
        } else if subjects.lists.iter().any(bounds) {
            // A bound on the values of a list is a size in all but name.
            let greatest = Demand::Size(subject.high - subject.low);
            part.alternatives[0] = Alternative::plain().with(&subject.key, greatest);
        }
        part
    };
    subjects.singles.iter().map(part).collect()
}
