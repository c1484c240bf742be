//! `convex` and `polygon`, in exact arithmetic.

use super::definition::{Breach, Check, Definition, Parameter, Point, Verdict};
use crate::value::{Int, first_repeat};
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

/// Keeps a cross product within 128 bits.
pub(crate) const MAX_COORDINATE: Int = 1_000_000_000_000_000_000;

const CPP: &str = include_str!("polygon.cpp");

pub(super) const CONVEX: Definition = Definition {
    keyword: "convex",
    parameter: Parameter::None,
    check: Check::Points(convex),
    english: "the points {name} are the vertices of a strictly convex polygon, in anticlockwise order",
    korean: "점 {topic} 반시계 방향으로 볼록 다각형을 이루며, 어느 세 점도 한 직선 위에 있지 않다",
    cpp: Some(("require_convex", CPP)),
};

pub(super) const POLYGON: Definition = Definition {
    keyword: "polygon",
    parameter: Parameter::None,
    check: Check::Points(simple),
    english: "the points {name} are the vertices of a simple polygon, in order",
    korean: "점 {topic} 순서대로 단순 다각형을 이룬다",
    cpp: Some(("require_polygon", CPP)),
};

/// `Greater` if the way from `a` through `b` to `c` turns left.
fn turn(a: Point, b: Point, c: Point) -> Ordering {
    ((b.0 - a.0) * (c.1 - a.1)).cmp(&((b.1 - a.1) * (c.0 - a.0)))
}

/// Each vertex, between the one before it and the one after.
fn corners(points: &[Point]) -> impl Iterator<Item = [Point; 3]> {
    let count = points.len();
    (0..count).map(move |row| [row + count - 1, row, row + 1].map(|row| points[row % count]))
}

fn check_vertices(points: &[Point]) -> Verdict {
    if points.len() < 3 {
        let message = format!("a polygon needs 3 vertices, not {}", points.len());
        return Breach::at(0, 0, message);
    }
    let too_far = |&(x, y): &Point| x.abs().max(y.abs()) > MAX_COORDINATE;
    if let Some(row) = points.iter().position(too_far) {
        return Breach::at(row, 0, "a coordinate of a polygon passes 10^18");
    }
    Ok(())
}

fn convex(points: &[Point]) -> Verdict {
    check_vertices(points)?;
    if corners(points).all(|[a, b, c]| turn(a, b, c).is_lt()) {
        return Breach::at(0, 0, "the vertices go clockwise, but must go anticlockwise");
    }
    let mut laps = 0;
    for (row, [a, b, c]) in corners(points).enumerate() {
        laps += usize::from(b < a && b < c);
        let problem = match turn(a, b, c) {
            Ordering::Less => "it turns clockwise at",
            Ordering::Equal => "it does not turn at",
            Ordering::Greater if laps > 1 => "it winds around a second time from",
            Ordering::Greater => continue,
        };
        let vertex = row + 1;
        let message = format!("the polygon is not strictly convex: {problem} vertex {vertex}");
        return Breach::at(row, 0, message);
    }
    Ok(())
}

fn simple(points: &[Point]) -> Verdict {
    check_vertices(points)?;
    if let Some((row, earlier)) = first_repeat(points.len(), |row| points[row]) {
        let message = format!("vertex {} repeats vertex {}", row + 1, earlier + 1);
        return Breach::at(row, 0, message);
    }
    let doubles_back = |[a, b, c]: [Point; 3]| turn(a, b, c).is_eq() && (a < b) == (c < b);
    let (row, problem) = if let Some(row) = corners(points).position(doubles_back) {
        (row, format!("it doubles back at vertex {}", row + 1))
    } else if let Some((earlier, row)) = meeting_sides(points) {
        let vertices = format!("{} and {}", earlier + 1, row + 1);
        (
            row,
            format!("the sides that leave vertices {vertices} meet"),
        )
    } else {
        return Ok(());
    };
    Breach::at(row, 0, format!("the polygon is not simple: {problem}"))
}

/// The side that leaves the vertex in `row`. Sides that a sweep line crosses are ordered from the
/// bottom up, as long as none of them meet to its left.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Side {
    left: Point,
    right: Point,
    row: usize,
}

impl Side {
    fn new(points: &[Point], row: usize) -> Self {
        let next = points[(row + 1) % points.len()];
        let left = points[row].min(next);
        let right = points[row].max(next);
        Self { left, right, row }
    }

    fn height_of(&self, point: Point) -> Ordering {
        turn(self.left, self.right, point)
    }

    fn meets(&self, other: &Self) -> bool {
        let straddles = |line: &Self, side: &Self| {
            line.height_of(side.left) as i8 * line.height_of(side.right) as i8 <= 0
        };
        let overlap = self.left <= other.right && other.left <= self.right;
        overlap && straddles(self, other) && straddles(other, self)
    }
}

impl Ord for Side {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.left < other.left {
            return other.cmp(self).reverse();
        }
        let by_ends = other.height_of(self.left).then(other.height_of(self.right));
        by_ends.then(self.row.cmp(&other.row))
    }
}

impl PartialOrd for Side {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Two sides, in order, that meet without being consecutive, by the sweep of Shamos and Hoey.
/// O(n log n).
fn meeting_sides(points: &[Point]) -> Option<(usize, usize)> {
    let count = points.len();
    let clash = |one: Option<Side>, other: Option<Side>| {
        let (one, other) = one.zip(other)?;
        let rows = (one.row.min(other.row), one.row.max(other.row));
        let consecutive = [1, count - 1].contains(&(rows.1 - rows.0));
        (!consecutive && one.meets(&other)).then_some(rows)
    };
    // At each point, the sides that end there leave before those that begin there enter.
    let sides = (0..count).map(|row| Side::new(points, row));
    let both_ends = |side: Side| [(side.left, true, side.row), (side.right, false, side.row)];
    let mut events: Vec<_> = sides.flat_map(both_ends).collect();
    events.sort_unstable();

    let mut crossed = BTreeSet::new();
    for (_, enters, row) in events {
        let side = Side::new(points, row);
        let below = crossed.range(..side).next_back().copied();
        let above = crossed.range((Excluded(side), Unbounded)).next().copied();
        let found = if enters {
            crossed.insert(side);
            clash(below, Some(side)).or(clash(Some(side), above))
        } else {
            crossed.remove(&side);
            clash(below, above)
        };
        if found.is_some() {
            return found;
        }
    }
    None
}
