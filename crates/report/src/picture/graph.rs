//! Trees in layers and small graphs on a ring. A large tree becomes its outline, and a large graph its degrees.

use super::canvas::{HEIGHT, Picture, Point, WIDTH, between};
use super::{Column, Detail, plot};
use crate::wording::counted;
use casewright_validators::Int;
use itertools::Itertools;
use std::f64::consts::TAU;

/// The largest graph that is drawn on a ring.
const RING_VERTICES: usize = 40;
const RING_EDGES: usize = 150;
/// The radius of a vertex with its number in it.
const RADIUS: f64 = 7.0;
const MARGIN: f64 = RADIUS + 2.0;

pub(super) struct Edges<'a> {
    /// The first and the last.
    pub(super) vertices: (Int, Int),
    pub(super) from: &'a [Int],
    pub(super) to: &'a [Int],
    pub(super) weights: Option<Column<'a>>,
    pub(super) directed: bool,
}

/// A graph with its vertices counted from 0, and a spanning forest that grows from the least vertex of each part.
struct Network {
    /// The input's number for each vertex.
    labels: Vec<Int>,
    edges: Vec<(usize, usize)>,
    degrees: Vec<usize>,
    depths: Vec<usize>,
    parents: Vec<Option<usize>>,
    /// Each vertex, followed at once by all those below it.
    order: Vec<usize>,
}

impl Network {
    fn new(labels: Vec<Int>, input: &Edges<'_>) -> Self {
        let count = labels.len();
        let index = |label: &Int| labels.partition_point(|other| other < label);
        let edges = input.from.iter().zip(input.to);
        let edges = edges.map(|(a, b)| (index(a), index(b))).collect_vec();
        let mut neighbours = vec![Vec::new(); count];
        for &(from, to) in &edges {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let mut network = Self {
            labels,
            edges,
            degrees: neighbours.iter().map(Vec::len).collect(),
            depths: vec![0; count],
            parents: vec![None; count],
            order: Vec::new(),
        };
        let mut seen = vec![false; count];
        let mut waiting = (0..count).rev().map(|root| (root, None, 0)).collect_vec();
        while let Some((vertex, parent, depth)) = waiting.pop() {
            if !std::mem::replace(&mut seen[vertex], true) {
                network.depths[vertex] = depth;
                network.parents[vertex] = parent;
                network.order.push(vertex);
                let below = neighbours[vertex].iter().rev();
                waiting.extend(below.map(|&next| (next, Some(vertex), depth + 1)));
            }
        }
        network
    }

    fn depth(&self) -> usize {
        self.depths.iter().copied().max().unwrap_or(0)
    }

    /// Leaves side by side, and each other vertex above the middle of its own.
    fn layers(&self) -> Vec<Point> {
        let mut spans: Vec<Option<(f64, f64)>> = vec![None; self.order.len()];
        let mut leaves = 0.0;
        for &vertex in self.order.iter().rev() {
            let (first, last) = *spans[vertex].get_or_insert_with(|| {
                leaves += 1.0;
                (leaves, leaves)
            });
            if let Some(parent) = self.parents[vertex] {
                spans[parent] = Some((spans[parent].map_or(first, |(first, _)| first), last));
            }
        }
        let deepest = self.depth() as f64;
        let place = |((first, last), &depth): ((f64, f64), &usize)| {
            let across = 1.0 - between((first + last) / 2.0, 1.0, leaves);
            let down = between(depth as f64, 0.0, deepest);
            // A deep, narrow tree lies on its side, where there is more room.
            if deepest > 7.0 && deepest > leaves {
                inside(down, across)
            } else {
                inside(across, down)
            }
        };
        let spans = spans.into_iter().flatten();
        spans.zip(&self.depths).map(place).collect()
    }

    /// In the order of the search, which keeps many neighbours next to each other.
    fn ring(&self) -> Vec<Point> {
        let mut places = vec![(0.0, 0.0); self.order.len()];
        for (step, &vertex) in self.order.iter().enumerate() {
            let (sine, cosine) = (TAU * step as f64 / self.order.len() as f64).sin_cos();
            places[vertex] = inside(0.5 + 0.44 * sine, 0.5 - 0.5 * cosine);
        }
        places
    }
}

fn inside(across: f64, down: f64) -> Point {
    let pixel = |side: f64, share: f64| (MARGIN + (side - 2.0 * MARGIN) * share).round();
    (pixel(WIDTH, across), pixel(HEIGHT, down))
}

pub(super) fn graph(name: &str, edges: &Edges<'_>, detail: Detail) -> Option<Picture> {
    let (low, high) = edges.vertices;
    let count = usize::try_from(high - low + 1).ok().filter(|&it| it > 0)?;
    // A format may allow 10^18 vertices, so of many only those on an edge are held.
    let mut labels = if count <= detail.points {
        (low..=high).collect()
    } else {
        [edges.from, edges.to].concat()
    };
    labels.sort_unstable();
    labels.dedup();
    let network = Network::new(labels, edges);
    let components = count - network.parents.iter().flatten().count();
    let is_forest = network.edges.len() == count - components;
    let is_tree = is_forest && components == 1;
    let mut facts = vec![counted(count, "vertex")];
    if is_tree {
        let leaves = network.degrees.iter().filter(|&&degree| degree == 1);
        facts.push(counted(leaves.count(), "leaf"));
        facts.push(format!("depth {}", network.depth()));
    } else {
        facts.push(counted(network.edges.len(), "edge"));
        facts.push(counted(components, "component"));
    }
    let facts = facts.join(", ");
    let blank = |kind, lead: &str| Picture::new(kind, name, format!("{lead}{facts}"));
    Some(if is_forest && count <= detail.points {
        diagram(blank("tree", ""), &network, &network.layers(), edges)
    } else if count <= RING_VERTICES && network.edges.len() <= RING_EDGES {
        diagram(blank("graph", ""), &network, &network.ring(), edges)
    } else if is_tree {
        outline(blank("outline", "width by depth: "), &network, detail)
    } else {
        let mut degrees = network.degrees.iter().map(|&it| it as Int).collect_vec();
        degrees.sort_unstable_by(|a, b| b.cmp(a));
        degrees.resize(degrees.len().max(1), 0);
        let picture = blank("degrees", &format!("degrees, from {} down: ", degrees[0]));
        plot::bars(picture, &degrees, detail, |degree| degree.to_string())?
    })
}

fn diagram(mut picture: Picture, graph: &Network, places: &[Point], input: &Edges<'_>) -> Picture {
    let are_apart = |(a, b): (&Point, &Point)| (a.0 - b.0).hypot(a.1 - b.1) >= 2.0 * RADIUS;
    let is_roomy = graph.labels.iter().all(|label| (-9..100).contains(label))
        && places.iter().tuple_combinations().all(are_apart);
    let radius = if is_roomy { RADIUS } else { 2.0 };
    for (index, &(from, to)) in graph.edges.iter().enumerate() {
        let [start, end] = [from, to].map(|vertex| places[vertex]);
        if from == to {
            let circle = format!("M{} {}a6 6 0 1 1 .1 .1", start.0, start.1);
            picture.marks.add("edge", &circle);
            continue;
        }
        picture.line("edge", start, end);
        if input.directed {
            picture.marks.add("head", &arrowhead(start, end, radius));
        }
        if let Some((variable, weights)) = input.weights {
            let weight = variable.show(weights[index]);
            let middle = ((start.0 + end.0) / 2.0, (start.1 + end.1) / 2.0);
            if is_roomy && graph.edges.len() <= 10 && weight.len() <= 4 {
                picture.label("weight", middle, weight);
            }
        }
    }
    for (&place, label) in places.iter().zip(&graph.labels) {
        picture.dot(if is_roomy { "vertex" } else { "point" }, place);
        if is_roomy {
            picture.label("number", place, label.to_string());
        }
    }
    picture
}

fn arrowhead(start: Point, end: Point, radius: f64) -> String {
    let (dy, dx) = (end.1 - start.1).atan2(end.0 - start.0).sin_cos();
    let corner = |(back, aside): (f64, f64)| {
        let x = end.0 - back * dx - aside * dy;
        let y = end.1 - back * dy + aside * dx;
        format!("{x:.1} {y:.1}")
    };
    let corners = [(radius, 0.0), (radius + 5.0, 2.2), (radius + 5.0, -2.2)];
    format!("M{}z", corners.map(corner).join("L"))
}

/// The levels from the root down, each as wide as it has vertices.
fn outline(mut picture: Picture, network: &Network, detail: Detail) -> Picture {
    let mut levels = vec![0_usize; network.depth() + 1];
    network.depths.iter().for_each(|&depth| levels[depth] += 1);
    let runs = levels.chunks(levels.len().div_ceil(detail.steps));
    // The floor keeps a path from filling the picture.
    let widest = levels.iter().copied().fold(40, usize::max) as f64;
    let pitch = HEIGHT / runs.len() as f64;
    for (row, &vertices) in runs.filter_map(|run| run.iter().max()).enumerate() {
        let width = (WIDTH * vertices as f64 / widest).max(2.0);
        let corner = ((WIDTH - width) / 2.0, row as f64 * pitch);
        picture.rectangle("bar", corner, width, (0.8 * pitch).min(16.0));
    }
    picture
}
