//! Pictures of an input, chosen by walking its format beside its values.

mod canvas;
mod graph;
mod grid;
mod plot;

pub(super) use canvas::Marks;

use super::wording::{counted, size};
use anyhow::{Result, anyhow};
use canvas::Picture;
use casewright_validators::eval::Scope;
use casewright_validators::format::{Choose, Field, Item, Property, Repeat, Span, Table, Variable};
use casewright_validators::{InputFormat, Int, Record, Value};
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
    /// The single numbers and listed words, by name.
    numbers: Vec<(String, String)>,
    pictures: Vec<Picture>,
}

impl Drawing {
    pub(super) fn picture_count(&self) -> usize {
        self.scenes.iter().map(|scene| scene.pictures.len()).sum()
    }
}

/// `input` has to be valid.
pub(super) fn draw(format: &InputFormat, input: &[u8], detail: Detail) -> Result<Drawing> {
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
    if let Some((count, repeat)) = format.apparent_cases()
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
    format: &'a InputFormat,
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
                    if let Some(count) = repeat.span.count() {
                        self.single(count, record);
                    }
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
                Item::Text(variable) => self.single(variable, record),
                Item::Set(set) => {
                    let value = self.scope.try_value(&set.value.expr);
                    self.scope.numbers[set.slot] = value.unwrap_or(0);
                }
                _ => {}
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
        for variable in field.variables() {
            match (field, record.get(variable.slot)) {
                (Field::Array(span, array), Some(value)) if array.slot == variable.slot => {
                    self.series(span, variable, value);
                }
                _ => self.single(variable, record),
            }
        }
    }

    fn single(&mut self, variable: &Variable, record: &Record) {
        let shown = match record.get(variable.slot) {
            Some(&Value::Number(number)) => {
                self.scope.numbers[variable.slot] = number;
                variable.show(number)
            }
            Some(Value::List(word)) if variable.kind.is_listed() => plot::spell(word),
            Some(Value::List(word)) => {
                return self.scene.pictures.extend(grid::word(variable, word));
            }
            _ => return,
        };
        self.scene.numbers.push((variable.name.clone(), shown));
    }

    /// An array or a column.
    fn series(&mut self, span: &Span, variable: &Variable, value: &Value) {
        let picture = match (value, root_of_parents(span, variable)) {
            (Value::List(parents), Some(root)) => {
                let children: Vec<_> = (root + 1..).take(parents.len()).collect();
                let edges = Edges {
                    vertices: (root, root + parents.len() as Int),
                    from: parents,
                    to: &children,
                    weights: None,
                    directed: false,
                };
                graph::graph(&variable.name, &edges, self.detail)
            }
            (Value::List(values), None) => plot::series(variable, values, self.detail),
            (Value::Rows(words), _) => word_list(variable, words),
            _ => None,
        };
        self.scene.pictures.extend(picture);
    }

    /// Two columns of numbers at the start make one picture, and each other column its own.
    fn table(&mut self, table: &Table, record: &Record) {
        let column = |index: usize| {
            let variable = table.columns.get(index)?;
            match record.get(variable.slot)? {
                Value::List(values) => Some((variable, values.as_slice())),
                _ => None,
            }
        };
        let name = &self.format.names[table.slot];
        let has = |property| table.properties.has(property);
        let pair = column(0).zip(column(1));
        let pair = pair.filter(|((first, _), _)| !table.span.lists_parents(first));
        let picture = pair.and_then(|(first, second)| {
            if has(Property::Convex) || has(Property::Polygon) {
                return plot::polygon(name, first, second, self.detail);
            } else if !table.graph {
                return plot::scatter(name, first, second, self.detail);
            }
            let stated = [&first.0.low, &first.0.high].map(|end| self.scope.try_value(&end.expr));
            let ends = || first.1.iter().chain(second.1).copied();
            let edges = Edges {
                vertices: (
                    ends().chain(stated[0]).min()?,
                    ends().chain(stated[1]).max()?,
                ),
                from: first.1,
                to: second.1,
                weights: column(2),
                directed: has(Property::Directed),
            };
            graph::graph(name, &edges, self.detail)
        });
        self.scene.pictures.extend(picture);
        for variable in &table.columns[if pair.is_some() { 2 } else { 0 }..] {
            if let Some(value) = record.get(variable.slot) {
                self.series(&table.span, variable, value);
            }
        }
    }

    /// Rounds of lines are drawn together, each variable across all of them. Of richer rounds the
    /// first is drawn.
    fn rounds(&mut self, repeat: &Repeat, rounds: &[Record]) {
        let is_rich =
            |item: &Item| matches!(item, Item::Grid(_) | Item::Table(_) | Item::Repeat(_));
        if repeat.body.iter().any(is_rich) {
            let drawn = self.scene.pictures.len();
            if let Some(first) = rounds.first() {
                self.round(repeat, 0, first);
            }
            for picture in &mut self.scene.pictures[drawn..] {
                picture.caption += &format!(", round 1 of {}", rounds.len());
            }
            return;
        }
        for item in &repeat.body {
            match item {
                Item::Choose(choose) => self.choices(choose, rounds),
                _ => item
                    .variables()
                    .into_iter()
                    .for_each(|variable| self.across(variable, rounds)),
            }
        }
    }

    fn across(&mut self, variable: &Variable, rounds: &[Record]) {
        let (mut numbers, mut rows) = (Vec::new(), Vec::new());
        for value in rounds.iter().filter_map(|round| round.get(variable.slot)) {
            match value {
                Value::Number(number) => numbers.push(*number),
                Value::List(list) => rows.push(list.clone()),
                Value::Rows(words) => rows.extend_from_slice(words),
                Value::Rounds(_) => {}
            }
        }
        let picture = if variable.kind.is_word() {
            word_list(variable, &rows)
        } else if numbers.is_empty() {
            grid::grid(variable, &rows, self.detail)
        } else {
            plot::series(variable, &numbers, self.detail)
        };
        self.scene.pictures.extend(picture);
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
            .map(|(arm, index)| (arm.tag.clone(), taken(index)))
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
    variable
        .low
        .fixed()
        .filter(|_| span.lists_parents(variable))
}

/// The letters of words that are picked from a list say less than how often each is picked.
fn word_list(variable: &Variable, words: &[Vec<Int>]) -> Option<Picture> {
    if variable.kind.is_listed() {
        plot::commonest(&variable.name, words)
    } else {
        grid::words(variable, words)
    }
}
