//! Axes: a number such as N together with everything that it counts or that points into it.

use casewright_validators::format::{Expr, Field, Item, Slot, Table, Variable};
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
            for rest in paths(round) {
                found.push([vec![(*slot, index)], rest].concat());
            }
        }
    }
    found
}

pub(super) fn descend<'r>(mut record: &'r mut Record, path: &Path) -> Option<&'r mut Record> {
    for &(slot, index) in path {
        let Value::Rounds(rounds) = record.get_mut(slot)? else {
            return None;
        };
        record = rounds.get_mut(index)?;
    }
    Some(record)
}

/// Calls `visit` on every value of `slot` in `record`, at any depth.
fn each_value(record: &mut Record, slot: Slot, visit: &mut impl FnMut(&mut Value)) {
    for (own, value) in &mut record.0 {
        if *own == slot {
            visit(value);
        } else if let Value::Rounds(rounds) = value {
            rounds.iter_mut().for_each(|it| each_value(it, slot, visit));
        }
    }
}

/// Calls `visit` on every number or letter of `slot` in `record`, at any depth.
pub(super) fn each_cell(record: &mut Record, slot: Slot, mut visit: impl FnMut(&mut Int)) {
    each_value(record, slot, &mut |value| {
        cells(value).into_iter().for_each(&mut visit)
    });
}

/// The number in `slot` at the top of `record`.
pub(super) fn number(record: &Record, slot: Slot) -> Option<Int> {
    match record.get(slot)? {
        &Value::Number(number) => Some(number),
        _ => None,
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

/// Which way through a value an axis runs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Outer,
    /// Along the letters or numbers within each row, rather than along the rows.
    Inner,
}
use Direction::{Inner, Outer};

/// Each direction of each slot that has a formula for its length, with that formula.
fn lengths(format: &InputFormat) -> Vec<(Slot, Direction, &Expr)> {
    let is_fixed = |it: &Variable| it.kind.alphabet().is_some() && it.low.expr == it.high.expr;
    let mut found = Vec::new();
    for item in format.items() {
        match item {
            Item::Grid(grid) => {
                found.push((grid.cell.slot, Outer, &grid.height.expr));
                found.push((grid.cell.slot, Inner, &grid.width.expr));
            }
            Item::Table(table) => {
                let height = &table.span.length.expr;
                found.extend(table.columns.iter().map(|it| (it.slot, Outer, height)));
            }
            Item::Text(text) if is_fixed(text) => found.push((text.slot, Outer, &text.high.expr)),
            Item::Repeat(repeat) => found.push((repeat.slot, Outer, &repeat.span.length.expr)),
            Item::Line(_) | Item::Text(_) | Item::Choose(_) | Item::If(_) => {}
            Item::Require(_) | Item::Set(_) | Item::Change(_) => {}
        }
        let fields = item.lines().into_iter().flatten();
        found.extend(fields.filter_map(|field| match field {
            Field::Array(span, variable) => Some((variable.slot, Outer, &span.length.expr)),
            Field::Single(it) if is_fixed(it) => Some((it.slot, Outer, &it.high.expr)),
            _ => None,
        }));
    }
    found
}

fn graphs(format: &InputFormat) -> impl Iterator<Item = &Table> {
    format.items().into_iter().filter_map(|item| match item {
        Item::Table(table) if table.graph => Some(table),
        _ => None,
    })
}

/// The slots that decide how large an input is.
pub(super) fn size_slots(format: &InputFormat) -> Vec<Slot> {
    let mut sizes: Vec<_> = lengths(format).into_iter().map(|(.., it)| it).collect();
    sizes.extend(graphs(format).map(|table| &table.columns[0].high.expr));
    // A list that covers its range is at least as long as that.
    let covering = format.variables().into_iter().filter(|it| it.covering);
    sizes.extend(covering.map(|variable| &variable.high.expr));
    let slots = format.variables().into_iter().map(|variable| variable.slot);
    let is_size = |&slot: &Slot| sizes.iter().any(|size| size.reads(slot));
    slots.filter(is_size).collect()
}

/// A change to the positions along an axis.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Remove(Range<usize>),
    /// Repeats these positions after themselves.
    Double(Range<usize>),
    /// Repeats each of these positions at once.
    Stretch(Range<usize>),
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
                let range = clip(range);
                list.splice(range.end..range.end, list[range].to_vec());
            }
            Self::Stretch(range) => {
                let range = clip(range);
                let twice = list[range.clone()].iter().flat_map(|it| [it, it]);
                list.splice(range, twice.cloned().collect::<Vec<_>>());
            }
            &Self::Swap(a, b) if a.max(b) < length => list.swap(a, b),
            Self::Swap(..) => {}
        }
    }

    pub(super) fn apply_to(&self, value: &mut Value, direction: Direction, offset: Int) {
        match value {
            Value::Rows(rows) if direction == Inner => {
                rows.iter_mut().for_each(|row| self.apply(row, offset))
            }
            Value::Rows(rows) => self.apply(rows, offset),
            Value::List(list) => self.apply(list, offset),
            Value::Rounds(rounds) => self.apply(rounds, offset),
            Value::Number(_) => {}
        }
    }
}

/// Applies `edit` to everything in `record` that the number in `axis` counts, and adjusts that number.
pub(super) fn edit_axis(format: &InputFormat, record: &mut Record, axis: Slot, edit: &Edit) {
    let Some(size) = number(record, axis) else {
        return;
    };
    let on_axis = |expr: &Expr| match expr.shifted_number()? {
        (slot, offset) if slot == axis => Some(offset),
        _ => None,
    };
    let mut handled = Vec::new();
    if let (Edit::Remove(range), Ok(size @ ..=100_000_000)) = (edit, usize::try_from(size)) {
        // Where each position ends up; a removed one goes to its neighbour.
        let mut heirs: Vec<_> = (0..size).collect();
        heirs[range.start.min(size)..range.end.min(size)].fill(range.start.saturating_sub(1));
        for table in graphs(format).filter(|table| on_axis(&table.columns[0].high.expr).is_some()) {
            contract(table, record, range, &mut heirs);
            handled.extend(table.columns.iter().map(|column| column.slot));
        }
        move_pointers(format, record, axis, |position| {
            let heir = *heirs.get(position)?;
            Some(heir - if heir >= range.end { range.len() } else { 0 })
        });
    }
    if let Edit::Double(range) | Edit::Stretch(range) = edit {
        let inserted_before = |position: usize| match edit {
            Edit::Stretch(_) => position.clamp(range.start, range.end) - range.start,
            _ if position >= range.end => range.len(),
            _ => 0,
        };
        move_pointers(format, record, axis, |at| Some(at + inserted_before(at)));
    }
    for (slot, direction, length) in lengths(format) {
        if let Some(offset) = on_axis(length)
            && !handled.contains(&slot)
        {
            each_value(record, slot, &mut |it| edit.apply_to(it, direction, offset));
        }
    }
    let growth = match edit {
        Edit::Remove(range) => -(range.len() as Int),
        Edit::Double(range) | Edit::Stretch(range) => range.len() as Int,
        Edit::Swap(..) => 0,
    };
    each_value(record, axis, &mut |it| *it = Value::Number(size + growth));
}

/// Continues every axis of `record` with the positions of `other`, whose indices keep to their own elements.
/// `None` if the format has a grid, whose rows would not fit each other.
pub(super) fn append(format: &InputFormat, record: &mut Record, mut other: Record) -> Option<()> {
    let lengths = lengths(format);
    if lengths.iter().any(|&(_, direction, _)| direction == Inner) {
        return None;
    }
    for axis in size_slots(format) {
        if let (Some(size), Some(more)) = (number(record, axis), number(&other, axis)) {
            let offset = usize::try_from(size).ok()?;
            move_pointers(format, &mut other, axis, |position| Some(position + offset));
            *record.get_mut(axis)? = Value::Number(size + more);
        }
    }
    let is_counted = |slot| {
        lengths
            .iter()
            .any(|it| it.0 == slot && !matches!(it.2, Expr::Literal(_)))
    };
    for (slot, more) in other.0.into_iter().filter(|(slot, _)| is_counted(*slot)) {
        match (record.get_mut(slot), more) {
            (Some(Value::List(list)), Value::List(more)) => list.extend(more),
            (Some(Value::Rows(rows)), Value::Rows(more)) => rows.extend(more),
            (Some(Value::Rounds(rounds)), Value::Rounds(more)) => rounds.extend(more),
            _ => {}
        }
    }
    Some(())
}

/// Keeps things on their cells, and indices on their elements, when the positions of an axis move.
fn move_pointers(
    format: &InputFormat,
    record: &mut Record,
    axis: Slot,
    moved: impl Fn(usize) -> Option<usize>,
) {
    for pointer in pointers(format, axis) {
        // The value that means the first position.
        let base = format.extent(pointer).map_or(1, |(low, _)| low.clamp(0, 1));
        each_cell(record, pointer, |cell| {
            if let Some(position) = u32::try_from(*cell - base)
                .ok()
                .and_then(|it| moved(it as usize))
            {
                *cell = base + position as Int;
            }
        });
    }
}

/// The slots whose values are positions on the axis.
fn pointers(format: &InputFormat, axis: Slot) -> Vec<Slot> {
    let spans = format.items().into_iter().flat_map(Item::spans);
    let along = spans.filter(|span| span.length.expr.reads(axis));
    let limits: Vec<_> = along.filter_map(|it| it.counter).chain([axis]).collect();
    let sizes = size_slots(format);
    let pointer = |variable: &Variable| {
        let (limit, _) = variable.high.expr.shifted_number()?;
        let is_plain = !variable.kind.is_word() && !sizes.contains(&variable.slot);
        (is_plain && limits.contains(&limit)).then_some(variable.slot)
    };
    format.variables().into_iter().filter_map(pointer).collect()
}

/// Merges each removed vertex into a neighbour, dropping the edge between them, so that a tree stays a tree.
fn contract(table: &Table, record: &mut Record, removed: &Range<usize>, heirs: &mut [usize]) {
    let ends = [0, 1].map(|end| record.get(table.columns[end].slot));
    let ([Some(from), Some(to)], Some(base)) = (ends, table.columns[0].low.fixed()) else {
        return;
    };
    let mut classes = Components::new(heirs.len());
    // The surviving vertex of each class, by its root.
    let survivor = |vertex| (!removed.contains(&vertex)).then_some(vertex);
    let mut survivors: Vec<_> = (0..heirs.len()).map(survivor).collect();
    let mut kept = Vec::new();
    for row in 0..from.count() {
        let vertex = |ends: &Value| {
            let end = u32::try_from(ends.entry(row).first()? - base).ok()?;
            ((end as usize) < heirs.len()).then_some(end)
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
        let edges = kept.iter().filter(|&&kept| kept).count() as Int;
        each_value(record, count, &mut |value| *value = Value::Number(edges));
    }
}
