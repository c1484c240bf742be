//! Trees in layers and small graphs on a ring. A large tree becomes its outline, and a large graph its degrees.

use super::canvas::{HEIGHT, Picture, WIDTH, between};
use super::{Detail, plot};
use crate::wording::counted;
use casewright_validators::Int;
use casewright_validators::format::Variable;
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
    pub(super) weights: Option<(&'a Variable, &'a [Int])>,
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
        let (count, index) = (labels.len(), |label: &Int| {
            labels.partition_point(|other| other < label)
        });
        let edges: Vec<_> = input
            .from
            .iter()
            .map(index)
            .zip(input.to.iter().map(index))
            .collect();
        let mut neighbours = vec![Vec::new(); count];
        for &(from, to) in &edges {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let (mut depths, mut parents, mut order) = (vec![0; count], vec![None; count], Vec::new());
        let (mut seen, mut waiting): (_, Vec<_>) = (
            vec![false; count],
            (0..count).rev().map(|root| (root, None)).collect(),
        );
        while let Some((vertex, parent)) = waiting.pop() {
            if !std::mem::replace(&mut seen[vertex], true) {
                (depths[vertex], parents[vertex]) =
                    (parent.map_or(0, |parent: usize| depths[parent] + 1), parent);
                order.push(vertex);
                waiting.extend(
                    neighbours[vertex]
                        .iter()
                        .rev()
                        .map(|&next| (next, Some(vertex))),
                );
            }
        }
        Self {
            labels,
            edges,
            degrees: neighbours.iter().map(Vec::len).collect(),
            depths,
            parents,
            order,
        }
    }

    fn components(&self) -> usize {
        self.parents
            .iter()
            .filter(|parent| parent.is_none())
            .count()
    }

    fn depth(&self) -> usize {
        self.depths.iter().copied().max().unwrap_or(0)
    }

    /// Leaves side by side, and each other vertex above the middle of its own.
    fn layers(&self) -> Vec<(f64, f64)> {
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
            let (across, down) = (
                1.0 - between((first + last) / 2.0, 1.0, leaves),
                between(depth as f64, 0.0, deepest),
            );
            // A deep, narrow tree lies on its side, where there is more room.
            if deepest > 7.0 && deepest > leaves {
                inside(down, across)
            } else {
                inside(across, down)
            }
        };
        spans
            .into_iter()
            .flatten()
            .zip(&self.depths)
            .map(place)
            .collect()
    }

    /// In the order of the search, which keeps many neighbours next to each other.
    fn ring(&self) -> Vec<(f64, f64)> {
        let mut places = vec![(0.0, 0.0); self.order.len()];
        for (step, &vertex) in self.order.iter().enumerate() {
            let (sine, cosine) = (TAU * step as f64 / self.order.len() as f64).sin_cos();
            places[vertex] = inside(0.5 + 0.44 * sine, 0.5 - 0.5 * cosine);
        }
        places
    }
}

fn inside(across: f64, down: f64) -> (f64, f64) {
    (
        (MARGIN + (WIDTH - 2.0 * MARGIN) * across).round(),
        (MARGIN + (HEIGHT - 2.0 * MARGIN) * down).round(),
    )
}

pub(super) fn graph(name: &str, edges: &Edges<'_>, detail: Detail) -> Option<Picture> {
    let (low, high) = edges.vertices;
    let count = usize::try_from(high - low + 1)
        .ok()
        .filter(|&count| count > 0)?;
    // A format may allow 10^18 vertices, so of many only those on an edge are held.
    let mut labels = if count <= detail.points {
        (low..=high).collect()
    } else {
        [edges.from, edges.to].concat()
    };
    labels.sort_unstable();
    labels.dedup();
    let network = Network::new(labels, edges);
    let components = network.components() + (count - network.labels.len());
    let is_forest = network.edges.len() == count - components;
    let mut facts = vec![counted(count, "vertex")];
    if is_forest && components == 1 {
        let leaves = network
            .degrees
            .iter()
            .filter(|&&degree| degree == 1)
            .count();
        facts.extend([
            counted(leaves, "leaf"),
            format!("depth {}", network.depth()),
        ]);
    } else {
        facts.extend([
            counted(network.edges.len(), "edge"),
            counted(components, "component"),
        ]);
    }
    let picture =
        |kind, lead: &str| Picture::new(kind, name, format!("{lead}{}", facts.join(", ")));
    if is_forest && count <= detail.points {
        Some(diagram(
            picture("tree", ""),
            &network,
            &network.layers(),
            edges,
        ))
    } else if count <= RING_VERTICES && network.edges.len() <= RING_EDGES {
        Some(diagram(
            picture("graph", ""),
            &network,
            &network.ring(),
            edges,
        ))
    } else if is_forest && components == 1 {
        Some(outline(
            picture("outline", "width by depth: "),
            &network,
            detail,
        ))
    } else {
        let mut degrees: Vec<_> = network
            .degrees
            .iter()
            .map(|&degree| degree as Int)
            .collect();
        degrees.sort_unstable_by(|a, b| b.cmp(a));
        degrees.extend(degrees.is_empty().then_some(0));
        let lead = format!("degrees, from {} down: ", degrees[0]);
        plot::bars(picture("degrees", &lead), &degrees, detail, |degree| {
            degree.to_string()
        })
    }
}

fn diagram(
    mut picture: Picture,
    network: &Network,
    places: &[(f64, f64)],
    input: &Edges<'_>,
) -> Picture {
    let apart = |a: &(f64, f64), b: &(f64, f64)| (a.0 - b.0).hypot(a.1 - b.1) >= 2.0 * RADIUS;
    let is_roomy = network.labels.iter().all(|label| (-9..100).contains(label))
        && places
            .iter()
            .enumerate()
            .all(|(index, place)| places[..index].iter().all(|other| apart(place, other)));
    let radius = if is_roomy { RADIUS } else { 2.0 };
    for (index, &(from, to)) in network.edges.iter().enumerate() {
        let (start, end) = (places[from], places[to]);
        if from == to {
            picture.marks.add(
                "edge",
                format_args!("M{} {}a6 6 0 1 1 .1 .1", start.0, start.1),
            );
            continue;
        }
        picture.line("edge", start, end);
        if input.directed {
            arrowhead(&mut picture, start, end, radius);
        }
        let weight = input
            .weights
            .map(|(variable, weights)| variable.show(weights[index]));
        if let Some(weight) =
            weight.filter(|weight| is_roomy && network.edges.len() <= 10 && weight.len() <= 4)
        {
            picture.label(
                "weight",
                ((start.0 + end.0) / 2.0, (start.1 + end.1) / 2.0),
                weight,
            );
        }
    }
    for (&place, label) in places.iter().zip(&network.labels) {
        picture.dot(if is_roomy { "vertex" } else { "point" }, place);
        if is_roomy {
            picture.label("number", place, label.to_string());
        }
    }
    picture
}

fn arrowhead(picture: &mut Picture, start: (f64, f64), end: (f64, f64), radius: f64) {
    let (dy, dx) = (end.1 - start.1).atan2(end.0 - start.0).sin_cos();
    let corner = |back: f64, aside: f64| {
        format!(
            "{:.1} {:.1}",
            end.0 - back * dx - aside * dy,
            end.1 - back * dy + aside * dx
        )
    };
    let corners = [
        corner(radius, 0.0),
        corner(radius + 5.0, 2.2),
        corner(radius + 5.0, -2.2),
    ];
    picture
        .marks
        .add("head", format_args!("M{}z", corners.join("L")));
}

/// The levels from the root down, each as wide as it has vertices.
fn outline(mut picture: Picture, network: &Network, detail: Detail) -> Picture {
    let mut levels = vec![0_usize; network.depth() + 1];
    network.depths.iter().for_each(|&depth| levels[depth] += 1);
    let widths: Vec<_> = levels
        .chunks(levels.len().div_ceil(detail.steps))
        .filter_map(|run| run.iter().max())
        .collect();
    // The floor keeps a path from filling the picture.
    let widest = levels.iter().copied().fold(40, usize::max) as f64;
    let pitch = HEIGHT / widths.len() as f64;
    for (row, &&vertices) in widths.iter().enumerate() {
        let width = (WIDTH * vertices as f64 / widest).max(2.0);
        picture.rectangle(
            "bar",
            ((WIDTH - width) / 2.0, row as f64 * pitch),
            (width, (0.8 * pitch).min(16.0)),
        );
    }
    picture
}
