//! `convex` and `polygon` against their definitions, on every small polygon of a small grid.

use casewright_validators::InputFormat;

type Point = (i64, i64);

fn cross(a: Point, b: Point, c: Point) -> i64 {
    (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
}

fn lies_on(point: Point, (a, b): (Point, Point)) -> bool {
    let dot = (a.0 - point.0) * (b.0 - point.0) + (a.1 - point.1) * (b.1 - point.1);
    cross(a, b, point) == 0 && dot <= 0
}

fn side(points: &[Point], index: usize) -> (Point, Point) {
    (points[index], points[(index + 1) % points.len()])
}

/// Each side paired with each vertex that is not one of its ends.
fn sides_and_others(points: &[Point]) -> impl Iterator<Item = ((Point, Point), Point)> {
    let count = points.len();
    (0..count)
        .flat_map(move |i| (2..count).map(move |k| (side(points, i), points[(i + k) % count])))
}

fn is_convex(points: &[Point]) -> bool {
    sides_and_others(points).all(|((a, b), other)| cross(a, b, other) > 0)
}

fn is_simple(points: &[Point]) -> bool {
    let parts =
        |(a, b): (Point, Point), (c, d): (Point, Point)| cross(a, b, c) * cross(a, b, d) < 0;
    let crosses =
        |i, j| parts(side(points, i), side(points, j)) && parts(side(points, j), side(points, i));
    sides_and_others(points).all(|(side, other)| !lies_on(other, side))
        && (0..points.len()).all(|i| (0..i).all(|j| !crosses(i, j)))
}

fn format(property: &str) -> InputFormat {
    let source = format!("line N in 0..99  rows p[N] {property}: x in -9..9, y in -9..9");
    InputFormat::parse(&source).unwrap()
}

fn accepts(format: &InputFormat, points: &[Point]) -> bool {
    let rows: String = points.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
    format
        .validate(format!("{}\n{rows}", points.len()).as_bytes())
        .is_ok()
}

#[test]
fn every_polygon_of_up_to_five_vertices_is_judged_by_the_definition() {
    let (convex, simple) = (format("convex"), format("polygon"));
    for count in 3..=5 {
        for code in 0..9_i64.pow(count) {
            let cells = (0..count).map(|index| code / 9_i64.pow(index) % 9);
            let points: Vec<_> = cells.map(|cell| (cell / 3, cell % 3)).collect();
            assert_eq!(accepts(&convex, &points), is_convex(&points), "{points:?}");
            assert_eq!(accepts(&simple, &points), is_simple(&points), "{points:?}");
        }
    }
    assert!(
        !accepts(&convex, &[(0, 3), (-2, -3), (3, 1), (-3, 1), (2, -3)]),
        "a star"
    );
    assert!(!accepts(&simple, &[(0, 0), (1, 1)]));
}

#[test]
fn a_growing_polygon_is_judged_by_the_definition() {
    let simple = format("polygon");
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for _ in 0..30 {
        let mut points = vec![(0, 0), (3, 0), (0, 3)];
        for _ in 0..1000 {
            let mut larger = points.clone();
            larger.insert(
                below(points.len()),
                (below(9) as i64 - 4, below(9) as i64 - 4),
            );
            assert_eq!(accepts(&simple, &larger), is_simple(&larger), "{larger:?}");
            if is_simple(&larger) {
                points = larger;
            }
        }
        assert!(points.len() > 20);
    }
}
