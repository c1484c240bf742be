//! Pictures of an input, chosen by walking its format beside its values.

mod canvas;
mod graph;
mod grid;
mod plot;

pub(super) use canvas::Marks;

use super::wording::{counted, size};
use anyhow::{Result, anyhow};
use canvas::Picture;
use casewright_validators::tree::{
    Choose, Expr, Field, Format, Item, Repeat, Span, Table, Variable,
};
use casewright_validators::{Int, Record, Scope, Value};
use graph::Edges;
use serde::Serialize;

/// The values of an input take up to about forty times its size in memory.
const MAX_INPUT: u64 = 32 << 20;

/// How much is drawn before a summary takes over.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// Pictures of one test, though its first case is always drawn in full.
    pictures: usize,
    /// Cells along a side of a grid, and bars in a plot.
    steps: usize,
    /// Vertices of a tree, and points of a scatter plot.
    points: usize,
}

impl Detail {
    /// Coarser for a large suite, whose page would otherwise run to tens of megabytes.
    pub(super) fn for_suite(tests: usize) -> Self {
        if tests <= 200 {
            Self {
                pictures: 4,
                steps: 64,
                points: 400,
            }
        } else {
            Self {
                pictures: 2,
                steps: 24,
                points: 100,
            }
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Drawing {
    /// One for each case shown, or one for the whole input.
    scenes: Vec<Scene>,
    /// What is left out.
    note: String,
}

#[derive(Debug, Default, Serialize)]
struct Scene {
    case: Option<usize>,
    /// The single numbers, by name.
    numbers: Vec<(String, String)>,
    pictures: Vec<Picture>,
}

impl Drawing {
    pub(super) fn picture_count(&self) -> usize {
        self.scenes.iter().map(|scene| scene.pictures.len()).sum()
    }
}

/// `input` has to be valid.
pub(super) fn draw(format: &Format, input: &[u8], detail: Detail) -> Result<Drawing> {
    if input.len() as u64 > MAX_INPUT {
        return Ok(Drawing {
            scenes: Vec::new(),
            note: format!("Inputs over {} are not drawn", size(MAX_INPUT)),
        });
    }
    let record = format
        .record(input)
        .map_err(|fault| anyhow!(fault.diagnostic))?;
    let mut painter = Painter {
        format,
        detail,
        scope: Scope::new(format),
        scene: Scene::default(),
    };
    if let Some((count, repeat)) = format.cases()
        && let Some(Value::Rounds(cases)) = record.get(repeat.slot)
    {
        painter.scope.numbers[count.slot] = cases.len() as Int;
        let mut drawing = Drawing::default();
        for (index, case) in cases.iter().enumerate().take(detail.pictures) {
            painter.round(repeat, index, case);
            let scene = Scene {
                case: Some(index + 1),
                ..std::mem::take(&mut painter.scene)
            };
            if index > 0 && drawing.picture_count() + scene.pictures.len() > detail.pictures {
                break;
            }
            drawing.scenes.push(scene);
        }
        if drawing.scenes.len() < cases.len() {
            drawing.note = format!(
                "First {} of {}",
                drawing.scenes.len(),
                counted(cases.len(), "case")
            );
        }
        return Ok(drawing);
    }
    painter.block(&format.body, &record);
    Ok(Drawing {
        scenes: vec![painter.scene],
        note: String::new(),
    })
}

struct Painter<'a> {
    format: &'a Format,
    detail: Detail,
    /// Holds the numbers met so far, which say what vertices a graph has.
    scope: Scope<'a>,
    scene: Scene,
}

impl Painter<'_> {
    fn block(&mut self, body: &[Item], record: &Record) {
        for item in body {
            match item {
                Item::Line(fields) => fields.iter().for_each(|field| self.field(field, record)),
                Item::Grid(grid) => {
                    if let Some(Value::Rows(rows)) = record.get(grid.cell.slot) {
                        self.scene
                            .pictures
                            .extend(grid::grid(&grid.cell, rows, self.detail));
                    }
                }
                Item::Table(table) => self.table(table, record),
                Item::Repeat(repeat) => {
                    if let Some(Value::Rounds(rounds)) = record.get(repeat.slot) {
                        self.rounds(repeat, rounds);
                    }
                }
                Item::Choose(choose) => {
                    let arm =
                        number(record, choose.slot).and_then(|arm| choose.arms.get(arm as usize));
                    self.scene.numbers.extend(
                        arm.map(|arm| (self.format.names[choose.slot].clone(), arm.tag.clone())),
                    );
                    arm.iter()
                        .flat_map(|arm| &arm.fields)
                        .for_each(|field| self.field(field, record));
                }
                Item::Require(_) => {}
            }
        }
    }

    fn round(&mut self, repeat: &Repeat, index: usize, record: &Record) {
        if let (Some(counter), Some(first)) = (
            repeat.span.counter,
            self.scope.try_value(&repeat.span.first.expr),
        ) {
            self.scope.numbers[counter] = first + index as Int;
        }
        self.block(&repeat.body, record);
    }

    fn field(&mut self, field: &Field, record: &Record) {
        let Some((variable, value)) = field
            .variable()
            .and_then(|found| Some((found, record.get(found.slot)?)))
        else {
            return;
        };
        match (field, value) {
            (_, &Value::Number(number)) => {
                self.scope.numbers[variable.slot] = number;
                self.scene
                    .numbers
                    .push((variable.name.clone(), variable.show(number)));
            }
            (Field::Single(_), Value::List(word)) => {
                self.scene.pictures.extend(grid::word(variable, word))
            }
            (Field::Array(span, _), _) => self.series(span, variable, value),
            _ => {}
        }
    }

    /// An array or a column.
    fn series(&mut self, span: &Span, variable: &Variable, value: &Value) {
        self.scene
            .pictures
            .extend(match (value, root_of_parents(span, variable)) {
                (Value::List(parents), Some(root)) => {
                    let children: Vec<_> = (root + 1..).take(parents.len()).collect();
                    let vertices = (root, root + parents.len() as Int);
                    let edges = Edges {
                        vertices,
                        from: parents,
                        to: &children,
                        weights: None,
                        directed: false,
                    };
                    graph::graph(&variable.name, &edges, self.detail)
                }
                (Value::List(values), None) => plot::series(variable, values, self.detail),
                (Value::Rows(words), _) => grid::words(variable, words),
                _ => None,
            });
    }

    fn table(&mut self, table: &Table, record: &Record) {
        let column = |index: usize| match table
            .columns
            .get(index)
            .map(|column| (column, record.get(column.slot)))
        {
            Some((variable, Some(Value::List(values)))) => Some((variable, values.as_slice())),
            _ => None,
        };
        let name = &self.format.names[table.slot];
        let pair = column(0)
            .zip(column(1))
            .filter(|((first, _), _)| root_of_parents(&table.span, first).is_none());
        self.scene.pictures.extend(pair.and_then(|(first, second)| {
            let Some(graph) = table.graph else {
                return plot::scatter(name, first, second, self.detail);
            };
            let ends = || first.1.iter().chain(second.1).copied();
            let low = self
                .scope
                .try_value(&first.0.low.expr)
                .into_iter()
                .chain(ends())
                .min()?;
            let high = self
                .scope
                .try_value(&first.0.high.expr)
                .into_iter()
                .chain(ends())
                .max()?;
            let (from, to, weights) = (first.1, second.1, column(2));
            graph::graph(
                name,
                &Edges {
                    vertices: (low, high),
                    from,
                    to,
                    weights,
                    directed: graph.directed,
                },
                self.detail,
            )
        }));
        for variable in table
            .columns
            .iter()
            .skip(if pair.is_some() { 2 } else { 0 })
        {
            record
                .get(variable.slot)
                .into_iter()
                .for_each(|value| self.series(&table.span, variable, value));
        }
    }

    /// Rounds of lines are drawn together, each variable across all of them. Of richer rounds the first is drawn.
    fn rounds(&mut self, repeat: &Repeat, rounds: &[Record]) {
        if !repeat
            .body
            .iter()
            .all(|item| matches!(item, Item::Line(_) | Item::Choose(_) | Item::Require(_)))
        {
            let drawn = self.scene.pictures.len();
            rounds
                .first()
                .into_iter()
                .for_each(|first| self.round(repeat, 0, first));
            for picture in &mut self.scene.pictures[drawn..] {
                picture.caption += &format!(", round 1 of {}", rounds.len());
            }
            return;
        }
        for item in &repeat.body {
            match item {
                Item::Line(fields) => fields
                    .iter()
                    .for_each(|field| self.field_across(field, rounds)),
                Item::Choose(choose) => self.choices(choose, rounds),
                _ => {}
            }
        }
    }

    fn field_across(&mut self, field: &Field, rounds: &[Record]) {
        let Some(variable) = field.variable() else {
            return;
        };
        let (mut numbers, mut rows) = (Vec::new(), Vec::new());
        for value in rounds.iter().filter_map(|round| round.get(variable.slot)) {
            match value {
                Value::Number(number) => numbers.push(*number),
                Value::List(list) => rows.push(list.clone()),
                Value::Rows(words) => rows.extend_from_slice(words),
                Value::Rounds(_) => {}
            }
        }
        self.scene
            .pictures
            .extend(match (field, variable.kind.alphabet()) {
                (_, Some(_)) => grid::words(variable, &rows),
                (Field::Array(..), None) => grid::grid(variable, &rows, self.detail),
                (_, None) => plot::series(variable, &numbers, self.detail),
            });
    }

    fn choices(&mut self, choose: &Choose, rounds: &[Record]) {
        let taken = |arm: Int| {
            rounds
                .iter()
                .filter(|round| number(round, choose.slot) == Some(arm))
                .count()
        };
        let counts: Vec<_> = choose
            .arms
            .iter()
            .zip(0..)
            .map(|(arm, index)| (arm.tag.as_str(), taken(index)))
            .collect();
        self.scene
            .pictures
            .extend(plot::tally(&self.format.names[choose.slot], &counts));
    }
}

fn number(record: &Record, slot: usize) -> Option<Int> {
    if let Value::Number(number) = record.get(slot)? {
        Some(*number)
    } else {
        None
    }
}

/// The root, if this has the form `parent[i in 2..N] in 1..i-1`, whose values always make a tree.
fn root_of_parents(span: &Span, variable: &Variable) -> Option<Int> {
    let Expr::Literal(root) = variable.low.expr else {
        return None;
    };
    let is_earlier = variable.high.expr.shifted_number() == Some((span.counter?, -1));
    (is_earlier && span.first.expr == Expr::Literal(root + 1) && variable.kind.decimals() == 0)
        .then_some(root)
}
