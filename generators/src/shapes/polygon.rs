//! Convex and simple polygons with whole coordinates, around the origin.

use super::points::Point;
use super::sequence::distinct;
use crate::kit::Rng;
use crate::pool::uniform;
use crate::solve::Interval;
use casewright_validators::Int;
use std::cmp::Ordering;

/// No polygon is made with more vertices.
const MAX_VERTICES: Int = 4_000_000;

fn cross(a: Point, b: Point) -> Int {
    a.0 * b.1 - a.1 * b.0
}

/// The different directions of a half turn, the shortest first. Each is followed by its rotation
/// by a right angle, so that the width and height that they add up to stay alike.
fn directions() -> impl Iterator<Item = Point> {
    let of_length = |length: i64| {
        let coprime = (1..=length).filter(move |x| num_integer::gcd(*x, length) == 1);
        coprime.map(move |x| (Int::from(x), Int::from(length - x)))
    };
    let quarter_turn = (1..).flat_map(of_length);
    quarter_turn.flat_map(|(x, y)| [(x, y), (-y, x)])
}

/// The shortest `most` directions, or as many as a polygon within `side` can have twice each.
fn fitting_directions(side: Int, most: usize) -> impl Iterator<Item = Point> {
    let mut width = 0;
    let mut height = 0;
    directions().take(most).take_while(move |&(x, y)| {
        width += x.abs();
        height += y;
        width.max(height) <= side
    })
}

/// How many vertices [`convex`] can fit in a square, if that is less than `wanted`.
pub(crate) fn convex_capacity(side: Int, wanted: Int) -> Int {
    let wanted = wanted.clamp(0, MAX_VERTICES);
    // Each direction is shorter than twice the root of their number.
    if side > 2 * wanted * (wanted.isqrt() + 1) {
        return wanted;
    }
    2 * fitting_directions(side, wanted as usize / 2 + 1).count() as Int
}

/// A strictly convex polygon, anticlockwise; `None` if no such one was found that fits in `size`.
///
/// Sides in different directions, sorted by angle and each matched by its opposite, close up.
/// Leaving out vertices of such a polygon breaks its symmetry and keeps it strictly convex.
pub(crate) fn convex(count: usize, size: [Int; 2], rng: &mut Rng) -> Option<Vec<Point>> {
    let wanted = (count * 3 / 4 + 40).min(MAX_VERTICES as usize);
    let mut sides: Vec<_> = fitting_directions(size[0].min(size[1]), wanted).collect();
    if 2 * sides.len() < count {
        return None;
    }
    let extent = |sides: &[Point]| {
        let add = |[width, height]: [Int; 2], &(x, y): &Point| [width + x.abs(), height + y];
        sides.iter().fold([0, 0], add)
    };
    let [width, height] = extent(&sides);
    let spare = (size[0] / width.max(1)).min(size[1] / height.max(1)).max(1);
    for side in &mut sides {
        let stretch = uniform(rng, 1, spare);
        *side = (side.0 * stretch, side.1 * stretch);
    }
    let [width, height] = extent(&sides);
    let scale = (size[0] / width.max(1), size[1] / height.max(1));
    sides.sort_unstable_by(|&a, &b| 0.cmp(&cross(a, b)));
    let opposites = sides.iter().map(|&(x, y)| (-x, -y));
    let mut at = (0, 0);
    let step = |side: Point| {
        at = (at.0 + side.0 * scale.0, at.1 + side.1 * scale.1);
        at
    };
    let vertices: Vec<_> = sides.iter().copied().chain(opposites).map(step).collect();
    let mut kept = distinct(count, Interval::new(0, vertices.len() as Int - 1), rng);
    kept.sort_unstable();
    kept.rotate_left(rng.below(count));
    Some(kept.iter().map(|&index| vertices[index as usize]).collect())
}

/// Whether the points are the vertices of a strictly convex polygon, anticlockwise.
pub(crate) fn is_convex(points: &[Point]) -> bool {
    let at = |index: usize| points[index % points.len()];
    let corners = (0..points.len()).map(|index| [0, 1, 2].map(|step| at(index + step)));
    let leftmost = corners.clone().filter(|[a, b, c]| b < a && b < c).count();
    leftmost == 1 && corners.into_iter().all(|[a, b, c]| turn(a, b, c).is_gt())
}

fn turn(a: Point, b: Point, c: Point) -> Ordering {
    cross((b.0 - a.0, b.1 - a.1), (c.0 - a.0, c.1 - a.1)).cmp(&0)
}

/// Puts different points in the order of a simple polygon; `None` if they lie on one line.
///
/// It runs from the first to the last point below the line that joins them, and back above it.
pub(crate) fn simple(mut points: Vec<Point>, rng: &mut Rng) -> Option<Vec<Point>> {
    if rng.chance(50) {
        points.sort_unstable();
    } else {
        points.sort_unstable_by_key(|&(x, y)| (y, x));
    }
    let first = *points.first()?;
    let last = *points.last()?;
    let side = |point: &Point| turn(first, last, *point);
    let apart = points.iter().map(side).find(|side| side.is_ne())?;
    let (back, mut polygon): (Vec<_>, Vec<_>) =
        points.into_iter().partition(|point| side(point) == apart);
    polygon.extend(back.into_iter().rev());
    let start = rng.below(polygon.len());
    polygon.rotate_left(start);
    Some(polygon)
}
