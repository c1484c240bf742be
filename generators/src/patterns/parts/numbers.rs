//! The alternatives for lists of numbers, for pairs of columns and for single numbers.

use super::{Place, Places, Row};
use crate::patterns::alternative::Rank::{Classic, Core, Few, High, Low, Rare, Zero};
use crate::patterns::alternative::{Alternative, Kind, Part, Value};
use crate::shapes::attacks::reserved_buckets;
use casewright_validators::Int;

/// An attack on running time needs about this many values to show.
const ENOUGH_TO_ATTACK: Int = 2000;

#[rustfmt::skip]
pub(super) const BOUNDS: &[Row] = &[
    (High, "greatest", "=max", "at its greatest"),
    (Low, "least", "=min", "at its least"),
];

/// For a list of any length.
#[rustfmt::skip]
const ORDERS: &[Row] = &[
    (Core, "sorted", ".shape=sorted", "sorted"),
    (Core, "reversed", ".shape=reversed", "falling"),
    (Classic, "equal", ".shape=equal", "all equal"),
    (Core, "extremes", ".shape=extremes", "at either bound"),
    (Core, "near-greatest", "=max-max/1000-1..max", "close to its greatest"),
    (Classic, "organ-pipe", ".shape=organ-pipe", "rising and then falling"),
    (Classic, "zigzag", ".shape=zigzag", "low and high in turn"),
    (Classic, "consecutive", ".shape=consecutive", "consecutive"),
    (Classic, "fall", ".shape=fall", "greatest and then least"),
    (Classic, "cycle", ".shape=cycles:1", "one cycle"),
    (Classic, "path", ".shape=path", "a path"),
    (Classic, "star", ".shape=star", "a star"),
    (Classic, "caterpillar", ".shape=caterpillar", "a caterpillar"),
    (Classic, "binary", ".shape=binary", "a binary tree"),
    (Classic, "broom", ".shape=broom", "a broom"),
    (Classic, "two-paths", ".shape=spider:2", "two long paths"),
    (Rare, "rise", ".shape=rise", "least and then greatest"),
    (Rare, "few", ".shape=few:2", "of two values"),
    (Rare, "few", ".shape=few:30", "of few values"),
    (Classic, "outlier", ".shape=outlier", "all equal but one"),
    (Rare, "periodic", ".shape=periodic", "periodic"),
    (Rare, "periodic", ".shape=periodic:2", "of period 2"),
    (Rare, "runs", ".shape=runs", "in long runs"),
    (Classic, "palindromic", ".shape=palindromic", "a palindrome"),
    (Rare, "nearly-sorted", ".shape=nearly-sorted", "nearly sorted"),
];

#[rustfmt::skip]
const ARITHMETIC: &[Row] = &[
    (Classic, "primes", ".shape=primes", "of the largest primes"),
    (Classic, "composites", ".shape=composites", "with the most divisors"),
    (Classic, "powers", ".shape=powers", "around the powers of 2"),
    (Classic, "pseudoprimes", ".shape=pseudoprimes", "of composites that pass for primes"),
    (Classic, "semiprimes", ".shape=semiprimes", "of products of two large primes"),
    (Classic, "squares", ".shape=squares", "around the largest squares and cubes"),
    (Classic, "magnitudes", ".shape=magnitudes", "of every magnitude"),
];

#[rustfmt::skip]
const SORTING_ATTACKS: &[Row] = &[
    (Classic, "anti-quicksort", ".shape=anti-quicksort", "against a quicksort's middle pivot"),
    (Classic, "anti-quicksort", ".shape=anti-median-quicksort", "against a median of three"),
];

#[rustfmt::skip]
const TABLE_ATTACKS: &[Row] = &[
    (Classic, "anti-hash", ".shape=anti-libstdc++", "colliding in std::unordered_map"),
    (Classic, "anti-hash", ".shape=sums:anti-libstdc++", "with prefix sums that collide in std::unordered_map"),
    (Classic, "anti-hash", ".shape=anti-python-dict", "colliding in a Python dict"),
    (Classic, "anti-hash", ".shape=anti-python-set", "colliding in a Python set"),
    (Rare, "anti-hash", ".shape=differences:anti-libstdc++", "with differences that collide in std::unordered_map"),
    (Rare, "anti-hash", ".shape=differences:anti-python-dict", "with differences that collide in a Python dict"),
    (Rare, "anti-hash", ".shape=anti-java-map", "colliding in a Java HashMap"),
];

#[rustfmt::skip]
const SIGNED: &[Row] = &[
    (Zero, "zeros", "=0", "at 0"),
    (Few, "around-zero", "=-1..1", "around 0"),
    (Classic, "negative", "=min..-1", "negative"),
    (Classic, "positive", "=1..max", "positive"),
];

const SMALL: Row = (Few, "small", "=min..min+2", "close to its least");

#[rustfmt::skip]
const SIGNED_ATTACK: Row =
    (Classic, "anti-hash", ".shape=sums:anti-python-dict", "with prefix sums that collide in a Python dict");

/// For a column of positions, as in a query.
#[rustfmt::skip]
const INDICES: &[Row] = &[
    (Core, "last", "=max", "at the end"),
    (Core, "first", "=min", "at the start"),
    (Classic, "in-turn", ".shape=consecutive", "each in turn"),
    (Rare, "ends", ".shape=extremes", "at either end"),
    (Rare, "falling", ".shape=reversed", "falling"),
    (Rare, "middle", "=max/2", "in the middle"),
];

pub(super) fn list(place: &Place<'_>) -> Part {
    let alternative = |row| place.alternative(row);
    if place.is_index && !place.is_array {
        return Part::new(Kind::Rows, INDICES.iter().map(alternative));
    }
    let (is_signed, is_long) = (place.low < 0, place.count >= ENOUGH_TO_ATTACK);
    let is_wide = place.high >= 100 * ENOUGH_TO_ATTACK;
    let (may_repeat, is_ordered) = (!place.variable.distinct, place.variable.order.is_some());
    let is_long = is_long && !place.is_parents;
    let tables = [
        (may_repeat, BOUNDS),
        (!is_ordered, &ORDERS[..2]),
        (is_long && is_wide, TABLE_ATTACKS),
        (is_long && is_wide && is_signed, &[SIGNED_ATTACK][..]),
        (may_repeat && is_signed, SIGNED),
        (may_repeat && !is_signed, &[SMALL][..]),
        (true, &ORDERS[2..]),
        (is_long && !is_ordered, SORTING_ATTACKS),
        (
            place.high >= 1000 && !place.is_index && !place.is_parents,
            ARITHMETIC,
        ),
    ];
    let rows = tables.into_iter().filter(|(applies, _)| *applies);
    let mut part = Part::new(Kind::Data, rows.flat_map(|(_, it)| it).map(alternative));
    if may_repeat && !is_ordered && is_long {
        part.alternatives.extend(repetitions(place));
    }
    if let Some(buckets) = reserved_buckets(place.count).filter(|_| is_wide) {
        let about = "colliding in a std::unordered_map that has reserved room";
        let attack = alternative(&(Classic, "anti-hash", "", about));
        let shape = format!("anti-libstdc++:{buckets}");
        (part.alternatives).push(attack.with(format!("{}.shape", place.key), shape));
    }
    part
}

/// Repeats at a long distance, which neither random values nor few of them have.
fn repetitions(place: &Place<'_>) -> [Alternative; 3] {
    let (half, root) = (place.count / 2, place.count.isqrt());
    let shapes = [
        ("periodic", half, "in two equal halves"),
        (
            "periodic",
            root,
            "with a period near the root of its length",
        ),
        (
            "few",
            root,
            "of about as many values as the root of its length",
        ),
    ];
    shapes.map(|(shape, parameter, about)| {
        let shaped = place.alternative(&(Classic, shape, "", about));
        shaped.with(
            format!("{}.shape", place.key),
            format!("{shape}:{parameter}"),
        )
    })
}

#[rustfmt::skip]
const RANGES: &[Row] = &[
    (High, "whole", ".shape=long:0", "at the two ends"),
    (Core, "far", ".shape=long", "far apart"),
    (Core, "from-first", ".shape=from-first", "from the first to each in turn"),
    (Core, "to-first", ".shape=to-first", "from each in turn to the first"),
    (Core, "chain", ".shape=chain", "in a rising chain"),
    (Core, "chain", ".shape=chain-down", "in a chain, the later one first"),
    (Classic, "short", ".shape=short:2", "equal or next to each other"),
    (Classic, "nested", ".shape=nested", "nested"),
    (Rare, "disjoint", ".shape=disjoint", "disjoint"),
    (Rare, "sliding", ".shape=sliding", "a sliding window"),
];

#[rustfmt::skip]
const POINTS: &[Row] = &[
    (Classic, "collinear", ".shape=collinear", "on a line"),
    (Classic, "cocircular", ".shape=cocircular", "on a circle"),
    (Classic, "lattice", ".shape=lattice", "on a lattice"),
    (Classic, "clusters", ".shape=clusters", "in clusters"),
    (Classic, "anti-hash", ".shape=anti-java-pairs", "colliding as pairs in Java"),
    (Rare, "convex", ".shape=convex", "in convex position"),
];

#[rustfmt::skip]
const WALLS: &[Row] = &[
    (Classic, "equal", ".shape=equal", "all equal"),
    (Classic, "strip", "=min..min+2", "in a thin strip"),
];

pub(super) fn pair([first, second]: &[Place<'_>; 2]) -> Part {
    let subject = format!("{} and {}", first.variable.name, second.variable.name);
    let is_range = second.variable.low.expr.reads(first.variable.slot);
    let suits = |row: &&Row| match row.1 {
        "to-first" => first.is_index && !is_range,
        "chain" if row.2.ends_with("down") => first.is_index && !is_range,
        _ => first.is_index || is_range,
    };
    let points = POINTS.iter().filter(|_| !first.is_index && !is_range);
    let shaped =
        |row| Alternative::from_row(row, &first.key, &subject).with_value(&second.key, Value::Open);
    let mut part = Part::new(
        Kind::Rows,
        RANGES.iter().filter(suits).chain(points).map(shaped),
    );
    // All points on or beside one line along an axis.
    let is_free = !first.is_index && !is_range;
    for (fixed, free) in [(first, second), (second, first)]
        .into_iter()
        .filter(|_| is_free)
    {
        let walls = WALLS.iter().map(|row| fixed.alternative(row));
        (part.alternatives).extend(walls.map(|it| it.with_value(&free.key, Value::Open)));
    }
    part
}

#[rustfmt::skip]
const SINGLES: &[Row] = &[
    (Core, "", "=max/2", "at half its greatest"),
    (Few, "", "=min+1..min+9", "small"),
    (Rare, "", "=max-1", "one below its greatest"),
];

pub(super) fn singles(places: &Places<'_>) -> Vec<Part> {
    // With no list to vary, the single values are the data.
    let is_data = places
        .sizes
        .iter()
        .all(|it| Some(it.variable.slot) == places.case_count);
    let is_vertex = |it: &&Place<'_>| {
        places
            .graphs
            .iter()
            .any(|(graph, _)| it.is_vertex_of(graph))
    };
    let vertices = places.singles.iter().filter(is_vertex);
    let vertices: Vec<_> = vertices.map(|it| it.variable.slot).collect();
    let part = |place: &Place<'_>| {
        let zero = SIGNED[..1].iter().filter(|_| place.low < 0);
        let rows = BOUNDS.iter().chain(zero).chain(SINGLES).chain(ARITHMETIC);
        let near = ORDERS.iter().filter(|row| row.1 == "near-greatest");
        let kind = if is_data { Kind::Data } else { Kind::Setting };
        let mut part = Part::new(kind, rows.chain(near).map(|row| place.alternative(row)));
        // A bound on the values of a list is a size in all but name.
        let bounds = |list: &Place<'_>| list.variable.high.expr.reads(place.variable.slot);
        if places.lists.iter().any(bounds) {
            let (span, is_halved) = (place.high - place.low, false);
            let greatest = Value::Size { span, is_halved };
            part.alternatives[0] = Alternative::plain().with_value(&place.key, greatest);
        }
        // The shapes of graphs stretch from the first vertex to the last.
        if let Some(index) = vertices.iter().position(|&it| it == place.variable.slot) {
            let end = if index == 0 { "min" } else { "max" };
            part.alternatives[0] = Alternative::plain().with(&place.key, end);
            part.alternatives[1..3]
                .iter_mut()
                .for_each(|it| it.rank = Core);
        }
        part
    };
    places.singles.iter().map(part).collect()
}
