//! The pass through a list, which settles its cells one by one.

use super::Sampler;
use super::column::{Column, Hold};
use super::failure::{Halt, Step};
use super::list::{List, ListLayout};
use super::number::Wish;
use crate::solve::{AtHand, End, Interval, ValueSet};
use casewright_validators::{Int, Value};
use foldhash::{HashSet, HashSetExt};

/// How often a row is started again after a dead end.
const ROW_TRIES: usize = 10;

/// What a pass has met so far.
struct Seen {
    /// The values of each distinct column of numbers.
    numbers: Vec<HashSet<Int>>,
    /// The same for words, followed by whole rows.
    entries: Vec<HashSet<Vec<Int>>>,
    /// Enough for every value of a range to turn up, in all.
    redraws_left: usize,
}

impl<'a> Sampler<'a> {
    pub(super) fn pass(&mut self, list: &List<'a>, columns: &mut [Column<'a>]) -> Step {
        self.open(list);
        let mut seen = Seen {
            numbers: vec![HashSet::new(); columns.len()],
            entries: vec![HashSet::new(); columns.len() + 1],
            redraws_left: 1000 + 40 * list.count,
        };
        let occurrences = self.used.occurrences;
        for index in 0..list.count {
            if !matches!(list.layout, ListLayout::Letters { .. }) {
                self.used.occurrences =
                    (occurrences * list.count as Int - index as Int).min(1 << 60);
            }
            self.make_room(0)?;
            self.settle_row(list, columns, index, &mut seen)?;
        }
        self.used.occurrences = occurrences;
        self.known.at_hand = None;
        Ok(())
    }

    pub(super) fn move_to(&mut self, list: &List<'_>, index: usize) {
        let slots = self.job.rules.slots;
        match list.layout {
            ListLayout::Rows { span, first, .. } => {
                for cursor in span.counter.into_iter().chain([slots.row()]) {
                    self.known.set(cursor, first + index as Int);
                }
            }
            ListLayout::Grid { width, .. } => {
                self.known.set(slots.row(), (index / width) as Int);
                self.known.set(slots.column(), (index % width) as Int);
            }
            ListLayout::Letters { .. } => self.known.set(slots.column(), index as Int),
        }
    }

    /// Lets formulas that reach the cell at `index` by its indices see its slot. Gives those.
    pub(super) fn take_in_hand(
        &mut self,
        list: &List<'_>,
        column: &Column<'_>,
        index: usize,
    ) -> (usize, usize) {
        let position = match list.layout {
            ListLayout::Grid { width, .. } => (index / width, index % width),
            ListLayout::Letters { row: Some(row) } => (row, index),
            _ => (index, 0),
        };
        self.known.at_hand = Some(AtHand {
            list: column.variable.slot,
            position,
            cell: column.cell,
        });
        position
    }

    fn settle_row(
        &mut self,
        list: &List<'a>,
        columns: &mut [Column<'a>],
        index: usize,
        seen: &mut Seen,
    ) -> Step {
        let checkpoint = self.checkpoint();
        // With one column, a dead end would only come again.
        let can_differ = columns.len() > 1 && columns.iter().any(|it| it.hold != Hold::Exactly);
        let mut tries_left = if can_differ { ROW_TRIES } else { 0 };
        // Enough for the last value of a range to turn up.
        let redraws = 1000 + 12 * index;
        for attempt in 0.. {
            self.move_to(list, index);
            let outcome = columns
                .iter_mut()
                .zip(&seen.numbers)
                .try_for_each(|(column, seen)| self.settle(list, column, index, attempt > 0, seen));
            match outcome {
                Ok(()) if self.is_new(list, columns, index, seen) => break,
                Ok(()) if seen.redraws_left > 0 && attempt < redraws => seen.redraws_left -= 1,
                Ok(()) => {
                    let count = list.count;
                    let first = &list.members[0];
                    return Err(self.stuck(&[first.slot], || {
                        format!(
                            "{count} different values of {} could not be found",
                            first.name
                        )
                    }));
                }
                Err(Halt::DeadEnd) if tries_left > 0 => tries_left -= 1,
                Err(halt) => return Err(halt),
            }
            self.restore(&checkpoint);
            for member in list.members {
                match &mut self.known.scope.values[member.slot] {
                    Value::List(numbers) => numbers.truncate(index),
                    Value::Rows(words) => words.truncate(index),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Whether the row repeats nothing that has to be distinct; if so, it is remembered.
    fn is_new(
        &self,
        list: &List<'_>,
        columns: &[Column<'_>],
        index: usize,
        seen: &mut Seen,
    ) -> bool {
        let entry =
            |column: &Column<'_>| self.known.scope.values[column.variable.slot].entry(index);
        let is_distinct_word =
            |column: &Column<'_>| column.variable.distinct && list.holds_words(column.variable);
        let mut words = columns
            .iter()
            .zip(&seen.entries)
            .filter(|(column, _)| is_distinct_word(column));
        if words.any(|(column, seen)| seen.contains(entry(column))) {
            return false;
        }
        if self.has_distinct_rows(list) {
            let order = self.job.rules.lists[list.key].order.as_ref();
            let keys = order
                .filter(|order| order.is_strict)
                .map(|order| &order.keys);
            let tells_apart = |column: &&Column<'_>| {
                keys.is_none_or(|keys| keys.iter().any(|key| key.0 == column.variable.slot))
            };
            let with_length = |column| {
                [entry(column).len() as Int]
                    .into_iter()
                    .chain(entry(column).iter().copied())
            };
            let row = columns.iter().filter(tells_apart).flat_map(with_length);
            if !seen.entries[columns.len()].insert(row.collect()) {
                return false;
            }
        }
        for (position, column) in columns.iter().enumerate() {
            if is_distinct_word(column) {
                seen.entries[position].insert(entry(column).into());
            } else if column.is_distinct() && !column.is_free {
                seen.numbers[position].insert(self.known.scope.numbers[column.cell]);
            }
        }
        true
    }

    /// Adds one cell to its member in the scope. The second time round, it need not be as proposed.
    fn settle(
        &mut self,
        list: &List<'a>,
        column: &mut Column<'a>,
        index: usize,
        again: bool,
        seen: &HashSet<Int>,
    ) -> Step {
        let variable = column.variable;
        let cell = column.cell;
        if list.holds_words(variable) {
            let draft = if again { None } else { column.words.get(index) };
            return self.word(variable, Some(index), draft.map(Vec::as_slice));
        }
        let position = self.take_in_hand(list, column, index);
        let is_tied = column.hold == Hold::Exactly || variable.distinct || variable.order.is_some();
        let wish = if again && !is_tied {
            Wish::Fresh
        } else {
            column.wish(index)
        };
        let value = match wish {
            Wish::Try(value) | Wish::Near(value) | Wish::Exactly(value) if column.is_free => value,
            _ => {
                let domain = self.cell_domain(list, column, index)?;
                match column.is_distinct() {
                    true => self.unseen(column, index, &domain, seen)?,
                    false => self.number(cell, &domain, wish)?,
                }
            }
        };
        self.known.set(cell, value);
        if !variable.kind.is_word() {
            self.charge(variable, value);
        }
        match &mut self.known.scope.values[variable.slot] {
            Value::List(cells) => cells.push(value),
            Value::Rows(rows) if position.0 == rows.len() => rows.push(vec![value]),
            Value::Rows(rows) => rows[position.0].push(value),
            _ => {}
        }
        Ok(())
    }

    /// The bounds of one cell, within what its order leaves it.
    fn cell_domain(
        &mut self,
        list: &List<'a>,
        column: &Column<'a>,
        index: usize,
    ) -> Step<ValueSet> {
        let variable = column.variable;
        let slot = column.variable.slot;
        let domain = if column.is_steady {
            column.domain.clone()
        } else {
            self.bounds(variable)?
        };
        if variable.order.is_none() {
            return Ok(domain);
        }
        let mut range = *self.known.by_position[slot]
            .get(index)
            .unwrap_or(&Interval::ALL);
        if let [previous] = *self.known.scope.values[slot].entry(index.wrapping_sub(1)) {
            range = range.intersect(column.beside(Interval::point(previous), End::Greatest));
        }
        if variable.distinct && index + 1 < list.count {
            let others = (list.count - index - 2) as Int;
            let hull = column.domain.hull();
            range = range.intersect(column.beside(
                Interval::new(hull.low + others, hull.high - others),
                End::Least,
            ));
        }
        Ok(domain.within(range))
    }

    /// A value that a distinct column has not had.
    fn unseen(
        &mut self,
        column: &mut Column<'a>,
        index: usize,
        domain: &ValueSet,
        seen: &HashSet<Int>,
    ) -> Step<Int> {
        let cell = column.cell;
        let count = column.values.len();
        let start = self.known.work;
        let is_fixed = column.hold == Hold::Exactly;
        // Where few values are spare, those proposed for later cells are the ones to try.
        if column.variable.order.is_none()
            && !is_fixed
            && column.is_steady
            && column.domain.size() < 2 * count as Int
        {
            for attempt in 0..(4 * (count - index)).min(60) {
                let other = if attempt == 0 {
                    index
                } else {
                    self.rng.range(index..=count - 1)
                };
                let value = column.values[other];
                if !seen.contains(&value)
                    && self
                        .try_number(cell, domain, Wish::Exactly(value))
                        .is_some()
                {
                    column.values.swap(index, other);
                    return Ok(value);
                }
            }
        }
        let mut wish = column.wish(index);
        for _ in 0..30 {
            let value = self.number(cell, domain, wish)?;
            if !seen.contains(&value) {
                return Ok(value);
            }
            if is_fixed {
                let name = &column.variable.name;
                return Err(self.stuck(&[cell], || format!("a value of {name} came twice")));
            }
            wish = Wish::Fresh;
        }
        let allowed = self
            .known
            .allowed(&self.job.rules.numbers[cell].ahead, domain);
        let candidates = allowed.iter().take(seen.len() + 100);
        let unused: ValueSet = candidates.filter(|value| !seen.contains(value)).collect();
        self.known.work += allowed.size().min(seen.len() as Int) as u64;
        let name = &column.variable.name;
        // Coming here for every cell would take quadratic time.
        let is_affordable = self.can_waste(start, 8 * count);
        let value = is_affordable.then(|| self.try_number(cell, &unused, Wish::Fresh));
        value.flatten().ok_or_else(|| {
            self.stuck(&[cell], || {
                format!("the rules on {name} leave no value that it has not had")
            })
        })
    }
}
