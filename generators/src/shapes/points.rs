//! Shapes of points in the plane. Everything is exact, since locks may not depend on floats.

use super::sequence::distinct;
use super::{Parameter, polygon};
use crate::kit::Rng;
use crate::pool::uniform;
use crate::solve::{Interval, primes::is_prime};
use casewright_validators::Int;
use strum::{EnumProperty, IntoStaticStr, VariantArray};

pub(crate) type Point = (Int, Int);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumProperty, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum PointShape {
    Collinear,
    Cocircular,
    Convex,
    Lattice,
    #[strum(props(parameter = "COUNT"))]
    Clusters,
    #[strum(serialize = "anti-java-pairs")]
    JavaPairs,
}
use PointShape::*;

/// Squares of coordinates have to fit in 128 bits.
const MAX_SIDE: Int = 1 << 61;

/// The first 16 Gaussian primes `a+bi` with `a > b > 0`, by norm. Each one more in the square of a
/// radius doubles the points on the circle.
fn gaussian_primes() -> Vec<Point> {
    let mut found: Vec<Point> = (2..12).flat_map(|a| (1..a).map(move |b| (a, b))).collect();
    found.retain(|&(a, b)| is_prime(a * a + b * b));
    found.sort_by_key(|&(a, b)| a * a + b * b);
    found.truncate(16);
    found
}

impl PointShape {
    /// `count` points within the ranges, in random order; `None` if that many cannot have the shape.
    pub(crate) fn fill(
        self,
        parameter: Parameter,
        count: usize,
        ranges: [Interval; 2],
        rng: &mut Rng,
    ) -> Option<Vec<Point>> {
        let size = ranges.map(|range| (range.high - range.low).min(MAX_SIDE));
        let mut points = match self {
            Collinear => line(count, size, rng),
            Cocircular => circle(count, size[0].min(size[1]) / 2, rng),
            Convex => polygon::convex(count, size, rng)?,
            Lattice => lattice(count, size),
            JavaPairs => java_pairs(count, size),
            Clusters => clusters(count, parameter.count_or(3, count), size, rng),
        };
        rng.shuffle(&mut points);
        place(&mut points, ranges, rng);
        Some(points)
    }
}

/// Moves points, which must fit, to a random place within the ranges.
pub(crate) fn place(points: &mut [Point], ranges: [Interval; 2], rng: &mut Rng) {
    let shift = |axis: fn(&Point) -> Int, range: Interval, rng: &mut Rng| {
        let values = points.iter().map(axis).map(Interval::point);
        let hull = values.fold(Interval::EMPTY, Interval::join);
        let least = range.low - hull.low;
        uniform(rng, least, (range.high - hull.high).max(least))
    };
    let right = shift(|point| point.0, ranges[0], rng);
    let up = shift(|point| point.1, ranges[1], rng);
    for point in points {
        *point = (point.0 + right, point.1 + up);
    }
}

/// Different points if any line has room for them.
fn line(count: usize, size: [Int; 2], rng: &mut Rng) -> Vec<Point> {
    let longest = size.map(|side| side / (count as Int - 1).max(1));
    let step = match longest.map(|longest| uniform(rng, longest.min(1), longest)) {
        [0, 0] => [Int::from(size[0] >= size[1]), Int::from(size[1] >= size[0])],
        step => step,
    };
    let along = |axis: usize| size[axis].checked_div(step[axis]);
    let last = along(0).into_iter().chain(along(1)).min().unwrap_or(0);
    let room = last.min(1 << 40) as usize + 1;
    let places = distinct(count.min(room), Interval::new(0, last), rng);
    let sign = *rng.pick(&[-1, 1]);
    let point = |&place: &Int| (place * step[0], place * step[1] * sign);
    places.iter().cycle().take(count).map(point).collect()
}

/// Points on one circle as far as any has enough whole ones, and the rest just inside it.
fn circle(count: usize, radius: Int, rng: &mut Rng) -> Vec<Point> {
    if radius == 0 {
        return vec![(0, 0); count];
    }
    let primes = gaussian_primes();
    let mut exponents = vec![0; primes.len()];
    let mut square = 1;
    let mut on_circle = 4;
    let norm = |index: usize| primes[index].0.pow(2) + primes[index].1.pow(2);
    while on_circle < 2 * count {
        // A prime multiplies the points by (e + 2) / (e + 1). Take the one that does so cheapest.
        let fits = |index: &usize| square <= radius * radius / norm(*index);
        let cost =
            |index: &usize| (norm(*index).pow(8).ilog2() as usize) * (2 * exponents[*index] + 3);
        let Some(index) = (0..exponents.len()).filter(fits).min_by_key(cost) else {
            break;
        };
        on_circle = on_circle / (exponents[index] + 1) * (exponents[index] + 2);
        exponents[index] += 1;
        square *= norm(index);
    }
    let scale = (radius * radius / square).isqrt();
    let mut points = vec![(scale, 0), (0, scale), (-scale, 0), (0, -scale)];
    for (&(a, b), &exponent) in primes.iter().zip(&exponents) {
        let multiply =
            |point: Point, b: Int| (point.0 * a - point.1 * b, point.0 * b + point.1 * a);
        let product = |point: Point, conjugates: usize| {
            (0..exponent).fold(point, |point, factor| {
                multiply(point, if factor < conjugates { -b } else { b })
            })
        };
        let products = |&point: &Point| (0..=exponent).map(move |it| product(point, it));
        points = points.iter().flat_map(products).collect();
    }
    rng.shuffle(&mut points);
    let square = square * scale * scale;
    points.resize_with(count, || {
        let x = uniform(rng, -square.isqrt(), square.isqrt());
        let y = (square - x * x).isqrt() * rng.pick(&[-1, 1]);
        *rng.pick(&[(x, y), (y, x)])
    });
    points
}

/// Java hashes a list or a record of two numbers as 31x + y, which is the same for all of these.
fn java_pairs(count: usize, [width, height]: [Int; 2]) -> Vec<Point> {
    let places = (0..=width.min(height / 31)).cycle().take(count);
    places.map(|x| (x, -31 * x)).collect()
}

fn lattice(count: usize, [width, height]: [Int; 2]) -> Vec<Point> {
    let count = count as Int;
    let needed = (count + height) / (height + 1);
    let columns = ((count - 1).max(0).isqrt() + 1).max(needed).min(width + 1);
    let rows = ((count + columns - 1) / columns).min(height + 1);
    let step = Int::min(width / (columns - 1).max(1), height / (rows - 1).max(1)).max(1);
    let point = |index| (index % columns * step, index / columns % rows * step);
    (0..count).map(point).collect()
}

fn clusters(count: usize, clusters: usize, size: [Int; 2], rng: &mut Rng) -> Vec<Point> {
    let reach = size.map(|side| (2 * (count / clusters).isqrt() as Int + 2).min(side));
    let corner = |_| [0, 1].map(|axis| uniform(rng, 0, size[axis] - reach[axis]));
    let corners: Vec<_> = (0..clusters).map(corner).collect();
    let point = |index: usize| {
        let [x, y] = corners[index % clusters];
        (x + uniform(rng, 0, reach[0]), y + uniform(rng, 0, reach[1]))
    };
    (0..count).map(point).collect()
}
