//! Axes: a number such as N together with everything that it counts or that points into it.

use casewright_validators::format::{Expr, Field, Item, Slot, Span, Table, Variable};
use casewright_validators::{Components, InputFormat, Int, Record, Value};
use std::ops::Range;

/// The way from a record down to a round inside it: a repeat's slot and a round of it, at each level.
pub(super) type Path = Vec<(Slot, usize)>;

/// Every record inside `record`, itself first.
pub(super) fn paths(record: &Record) -> Vec<Path> {
    let mut found = vec![Path::new()];
    for (slot, value) in &record.0 {
        let Value::Rounds(rounds) = value else {
            continue;
        };
        for (index, round) in rounds.iter().enumerate() {
            found.extend(
                paths(round)
                    .into_iter()
                    .map(|rest| [vec![(*slot, index)], rest].concat()),
            );
        }
    }
    found
}

pub(super) fn descend<'r>(
    record: &'r mut Record,
    path: &[(Slot, usize)],
) -> Option<&'r mut Record> {
    path.iter().try_fold(record, |record, &(slot, index)| {
        match record.get_mut(slot)? {
            Value::Rounds(rounds) => rounds.get_mut(index),
            _ => None,
        }
    })
}

/// Calls `change` on every value of `slot` in `record`, at any depth.
pub(super) fn each_value(record: &mut Record, slot: Slot, change: &mut impl FnMut(&mut Value)) {
    for (own, value) in &mut record.0 {
        match value {
            _ if *own == slot => change(value),
            Value::Rounds(rounds) => rounds
                .iter_mut()
                .for_each(|round| each_value(round, slot, change)),
            _ => {}
        }
    }
}

/// All the numbers or letters of a value.
pub(super) fn cells(value: &mut Value) -> Vec<&mut Int> {
    match value {
        Value::Number(number) => vec![number],
        Value::List(list) => list.iter_mut().collect(),
        Value::Rows(rows) => rows.iter_mut().flatten().collect(),
        Value::Rounds(_) => Vec::new(),
    }
}

/// One direction of a value, and the formula for its length.
struct Extension<'a> {
    slot: Slot,
    length: &'a Expr,
    /// The letters or numbers within each row, rather than the rows.
    inner: bool,
}

fn extensions(format: &InputFormat) -> Vec<Extension<'_>> {
    let mut found = Vec::new();
    for item in format.items() {
        let mut add = |slot, length, inner| {
            found.push(Extension {
                slot,
                length,
                inner,
            })
        };
        match item {
            Item::Grid(grid) => {
                add(grid.cell.slot, &grid.height.expr, false);
                add(grid.cell.slot, &grid.width.expr, true);
            }
            Item::Table(table) => table
                .columns
                .iter()
                .for_each(|column| add(column.slot, &table.span.length.expr, false)),
            Item::Text(text) if text.low.expr == text.high.expr => {
                add(text.slot, &text.high.expr, false)
            }
            Item::Repeat(repeat) => add(repeat.slot, &repeat.span.length.expr, false),
            Item::Line(_) | Item::Text(_) | Item::Choose(_) | Item::Require(_) | Item::Set(_) => {}
        }
        for field in item.lines().into_iter().flatten() {
            match field {
                Field::Array(span, variable) => add(variable.slot, &span.length.expr, false),
                Field::Single(word)
                    if word.kind.alphabet().is_some() && word.low.expr == word.high.expr =>
                {
                    add(word.slot, &word.high.expr, false);
                }
                _ => {}
            }
        }
    }
    found
}

fn graphs(format: &InputFormat) -> impl Iterator<Item = &Table> {
    format.items().into_iter().filter_map(|item| {
        if let Item::Table(table) = item {
            table.graph.then_some(table)
        } else {
            None
        }
    })
}

/// The slots that decide how large an input is.
pub(super) fn size_slots(format: &InputFormat) -> Vec<Slot> {
    let mut lengths: Vec<_> = extensions(format)
        .into_iter()
        .map(|extension| extension.length)
        .collect();
    lengths.extend(graphs(format).map(|table| &table.columns[0].high.expr));
    format
        .variables()
        .iter()
        .map(|variable| variable.slot)
        .filter(|&slot| lengths.iter().any(|length| length.reads(slot)))
        .collect()
}

/// A change to the positions along an axis.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Remove(Range<usize>),
    /// Repeats these positions after themselves.
    Double(Range<usize>),
    Swap(usize, usize),
}

impl Edit {
    /// Applies the edit to a list that is `offset` longer than its axis. A shorter list lacks the first positions.
    fn apply<T: Clone>(&self, list: &mut Vec<T>, offset: Int) {
        let length = list.len();
        let clip = |range: &Range<usize>| {
            let start = (range.start as Int + offset.min(0)).clamp(0, length as Int) as usize;
            start..length.min(start + range.len())
        };
        match self {
            Self::Remove(range) => drop(list.drain(clip(range))),
            Self::Double(range) => {
                drop(list.splice(clip(range).end..clip(range).end, list[clip(range)].to_vec()))
            }
            &Self::Swap(a, b) if a.max(b) < length => list.swap(a, b),
            Self::Swap(..) => {}
        }
    }

    pub(super) fn apply_to(&self, value: &mut Value, inner: bool, offset: Int) {
        match value {
            Value::Rows(rows) if inner => rows.iter_mut().for_each(|row| self.apply(row, offset)),
            Value::Rows(rows) => self.apply(rows, offset),
            Value::List(list) => self.apply(list, offset),
            Value::Rounds(rounds) => self.apply(rounds, offset),
            Value::Number(_) => {}
        }
    }
}

/// Applies `edit` to everything in `record` that the number in `axis` counts, and adjusts that number.
pub(super) fn edit_axis(format: &InputFormat, record: &mut Record, axis: Slot, edit: &Edit) {
    let Some(&Value::Number(size)) = record.get(axis) else {
        return;
    };
    let on_axis = |expr: &Expr| {
        expr.shifted_number()
            .filter(|(slot, _)| *slot == axis)
            .map(|(_, offset)| offset)
    };
    let mut handled = Vec::new();
    if let (Edit::Remove(range), Ok(size @ ..=100_000_000)) = (edit, usize::try_from(size)) {
        // Where each position ends up; a removed one goes to its neighbour.
        let mut heirs: Vec<_> = (0..size)
            .map(|position| {
                if range.contains(&position) {
                    range.start.saturating_sub(1)
                } else {
                    position
                }
            })
            .collect();
        for table in graphs(format).filter(|table| on_axis(&table.columns[0].high.expr).is_some()) {
            contract(table, record, range, &mut heirs);
            handled.extend(table.columns.iter().map(|column| column.slot));
        }
        for (pointer, base) in pointers(format, axis) {
            let follow = |cell: &mut Int| {
                let Some(&heir) = usize::try_from(*cell - base)
                    .ok()
                    .and_then(|position| heirs.get(position))
                else {
                    return;
                };
                *cell = base
                    + if heir >= range.end {
                        heir - range.len()
                    } else {
                        heir
                    } as Int;
            };
            each_value(record, pointer.slot, &mut |value| {
                cells(value).into_iter().for_each(follow)
            });
        }
    }
    for extension in extensions(format)
        .into_iter()
        .filter(|extension| !handled.contains(&extension.slot))
    {
        if let Some(offset) = on_axis(extension.length) {
            each_value(record, extension.slot, &mut |value| {
                edit.apply_to(value, extension.inner, offset)
            });
        }
    }
    let growth = match edit {
        Edit::Remove(range) => -(range.len() as Int),
        Edit::Double(range) => range.len() as Int,
        Edit::Swap(..) => 0,
    };
    each_value(record, axis, &mut |value| {
        *value = Value::Number(size + growth)
    });
}

/// The variables whose values are positions on the axis, each with the value that means the first position.
fn pointers(format: &InputFormat, axis: Slot) -> Vec<(&Variable, Int)> {
    let along = |span: &Span| span.counter.filter(|_| span.length.expr.reads(axis));
    let mut limits = vec![axis];
    limits.extend(
        format
            .items()
            .into_iter()
            .flat_map(Item::spans)
            .filter_map(along),
    );
    let points = |variable: &&Variable| {
        !variable.kind.is_word()
            && variable
                .high
                .expr
                .shifted_number()
                .is_some_and(|(slot, _)| limits.contains(&slot))
    };
    let sizes = size_slots(format);
    let base = |variable: &Variable| {
        format
            .extent(variable.slot)
            .map_or(1, |(low, _)| low.clamp(0, 1))
    };
    let found = format
        .variables()
        .into_iter()
        .filter(points)
        .filter(|variable| !sizes.contains(&variable.slot));
    found.map(|variable| (variable, base(variable))).collect()
}

/// Merges each removed vertex into a neighbour, dropping the edge between them, so that a tree stays a tree.
fn contract(table: &Table, record: &mut Record, removed: &Range<usize>, heirs: &mut [usize]) {
    let (Some(from), Some(to)) = (
        record.get(table.columns[0].slot),
        record.get(table.columns[1].slot),
    ) else {
        return;
    };
    let Expr::Literal(base) = table.columns[0].low.expr else {
        return;
    };
    let mut classes = Components::new(heirs.len());
    // The surviving vertex of each class, by its root.
    let mut survivors: Vec<_> = (0..heirs.len())
        .map(|vertex| (!removed.contains(&vertex)).then_some(vertex))
        .collect();
    let mut kept = Vec::new();
    for row in 0..from.count() {
        let vertex = |ends: &Value| {
            u32::try_from(ends.entry(row).first()? - base)
                .ok()
                .filter(|&end| (end as usize) < heirs.len())
        };
        let Some((a, b)) = vertex(from).zip(vertex(to)) else {
            return;
        };
        let first = survivors[classes.root(a) as usize];
        let second = survivors[classes.root(b) as usize];
        let touched = removed.contains(&(a as usize)) || removed.contains(&(b as usize));
        kept.push(first.is_some() && second.is_some() && !(touched && first == second));
        if first.is_none() || second.is_none() {
            classes.join(a, b);
            survivors[classes.root(a) as usize] = first.or(second);
        }
    }
    for vertex in removed.clone().filter(|&vertex| vertex < survivors.len()) {
        heirs[vertex] = survivors[classes.root(vertex as u32) as usize].unwrap_or(heirs[vertex]);
    }
    for column in &table.columns {
        let mut keep = kept.iter().copied();
        match record.get_mut(column.slot) {
            Some(Value::List(list)) => list.retain(|_| keep.next() == Some(true)),
            Some(Value::Rows(rows)) => rows.retain(|_| keep.next() == Some(true)),
            _ => {}
        }
    }
    if let Expr::Number(count) = table.span.length.expr {
        each_value(record, count, &mut |value| {
            *value = Value::Number(kept.iter().filter(|&&kept| kept).count() as Int)
        });
    }
}
