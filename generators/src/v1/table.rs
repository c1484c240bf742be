//! Fills columns row by row, for lists whose bounds change from one element to the next.

use super::builder::{Builder, Obstacle, Step};
use casewright_validators::format::{Order, Slot, Span, Table, Variable};
use casewright_validators::{Int, Value};
use std::collections::HashSet;

/// The columns of a table, or an array as one column.
pub(super) struct Rows<'r> {
    pub(super) span: &'r Span,
    pub(super) columns: &'r [Variable],
    pub(super) count: usize,
    pub(super) distinct: bool,
    /// Whether the first two columns are the finished ends of edges.
    pub(super) graph: bool,
}

fn bounded_by(variable: &Variable, slot: Slot) -> bool {
    variable.low.expr.reads(slot) || variable.high.expr.reads(slot)
}

impl Rows<'_> {
    /// Whether a column's values are numbers that all have the same bounds, so that they can be drawn at once.
    pub(super) fn is_uniform(&self, column: &Variable) -> bool {
        let mut varying = self
            .span
            .counter
            .into_iter()
            .chain(self.columns.iter().map(|other| other.slot));
        !column.kind.is_word()
            && column.total.is_none()
            && !varying.any(|slot| bounded_by(column, slot))
    }

    fn is_end(&self, index: usize) -> bool {
        self.graph && index < 2
    }
}

/// One column while it is being filled.
struct Column<'r> {
    variable: &'r Variable,
    proposal: Value,
    /// Whether the proposal has to be taken as it is.
    settled: bool,
    entries: Value,
    seen: HashSet<Vec<Int>>,
}

impl<'a> Builder<'a> {
    pub(super) fn table(&mut self, table: &'a Table) -> Step {
        let count = self.count(&table.span.length)?;
        let ends = table.graph.then(|| self.edges(table, count)).transpose()?;
        let rows = Rows {
            span: &table.span,
            columns: &table.columns,
            count,
            distinct: table.distinct,
            graph: table.graph,
        };
        self.fill(&rows, ends)?;
        for row in 0..count {
            for column in &table.columns {
                self.out.entry(&self.scope.values[column.slot], row, column);
            }
            self.out.end_line();
        }
        self.make_room(0)
    }

    /// Leaves the values of each column in the scope.
    pub(super) fn fill(&mut self, rows: &Rows<'_>, ends: Option<[Vec<Int>; 2]>) -> Step {
        self.check_kept(rows.count, &rows.columns[0])?;
        let first = self.scope.evaluate(&rows.span.first)?;
        let mut columns = Vec::new();
        let mut ends = ends.into_iter().flatten();
        for (index, variable) in rows.columns.iter().enumerate() {
            columns.push(self.propose(rows, index, variable, ends.next())?);
        }
        if rows.distinct || !columns.iter().all(|column| column.settled) {
            self.fill_by_row(rows, first, &mut columns)?;
        } else {
            columns
                .iter_mut()
                .for_each(|column| std::mem::swap(&mut column.entries, &mut column.proposal));
        }
        for column in columns {
            self.scope.values[column.variable.slot] = column.entries;
            self.scope.firsts[column.variable.slot] = first;
        }
        let changeable = |&(index, column): &(usize, &Variable)| {
            let bounding = rows
                .columns
                .iter()
                .any(|other| bounded_by(other, column.slot));
            !rows.distinct
                && !rows.is_end(index)
                && !bounding
                && (rows.is_uniform(column) || column.kind.is_word())
        };
        let free: Vec<_> = rows
            .columns
            .iter()
            .enumerate()
            .filter(changeable)
            .map(|(_, column)| column)
            .collect();
        self.repair(&rows.columns.iter().collect::<Vec<_>>(), &free);
        Ok(())
    }

    fn propose<'r>(
        &mut self,
        rows: &Rows<'_>,
        index: usize,
        variable: &'r Variable,
        end: Option<Vec<Int>>,
    ) -> Step<Column<'r>> {
        let word = variable.kind.is_word();
        let entries = if word {
            Value::Rows(Vec::new())
        } else {
            Value::List(Vec::new())
        };
        let mut proposal = end.map_or_else(|| entries.clone(), Value::List);
        let uniform = rows.is_uniform(variable);
        // A shape is laid over the widest bounds, and clamped row by row.
        let shaped = match self.sequence_shape(variable) {
            Some(_) if !word => self.plan.format.extent(variable.slot),
            _ => None,
        };
        // Clamping to a total row by row would spoil the shape, so every value gets an even share at most.
        let total = variable
            .total
            .as_ref()
            .map(|total| self.scope.evaluate(total))
            .transpose()?;
        let share = total.map_or(Int::MAX, |total| {
            (total - self.sums[variable.slot]) / (self.occurrences * rows.count.max(1) as Int)
        });
        let shaped = shaped.map(|(low, high)| (low, high.min(share).max(low)));
        let bounds = if uniform && rows.count > 0 {
            Some(self.bounds(variable)?)
        } else {
            shaped
        };
        if let (Some(bounds), Value::List(_), false) = (bounds, &proposal, rows.is_end(index)) {
            proposal = Value::List(self.list(variable, rows.count, bounds)?);
        }
        let bounding = rows
            .columns
            .iter()
            .any(|other| bounded_by(other, variable.slot));
        let related = variable.distinct || variable.order.is_some();
        let settled = rows.is_end(index)
            || (uniform && rows.count > 0 && (related || !(bounding || rows.distinct)));
        Ok(Column {
            variable,
            proposal,
            settled,
            entries,
            seen: HashSet::new(),
        })
    }

    fn fill_by_row(&mut self, rows: &Rows<'_>, first: Int, columns: &mut [Column<'_>]) -> Step {
        let mut seen_rows = HashSet::new();
        // Enough for every value of a range to turn up.
        let mut redraws = 1000 + 30 * rows.count;
        let mut row_values = Vec::new();
        for row in 0..rows.count {
            self.make_room(0)?;
            if let Some(counter) = rows.span.counter {
                self.scope.numbers[counter] = first + row as Int;
            }
            for attempt in 0.. {
                row_values.clear();
                for column in columns.iter() {
                    row_values.push(self.entry(column, row, attempt == 0, rows.count - row)?);
                }
                let repeated = columns
                    .iter()
                    .zip(&row_values)
                    .any(|(column, entry)| column.seen.contains(entry));
                if !repeated && (!rows.distinct || seen_rows.insert(row_values.clone())) {
                    break;
                }
                for variable in rows
                    .columns
                    .iter()
                    .filter(|variable| variable.total.is_some())
                {
                    self.sums[variable.slot] -= self.scope.numbers[variable.slot];
                }
                redraws = redraws.checked_sub(1).ok_or_else(|| {
                    self.wasted += 100 * rows.count + 10_000;
                    Obstacle::TooFewValues(rows.columns[0].name.clone(), rows.count)
                })?;
            }
            for (column, entry) in columns.iter_mut().zip(row_values.drain(..)) {
                column
                    .seen
                    .extend((column.variable.distinct && !column.settled).then(|| entry.clone()));
                match &mut column.entries {
                    Value::List(numbers) => numbers.push(entry[0]),
                    Value::Rows(words) => words.push(entry),
                    Value::Number(_) | Value::Rounds(_) => {}
                }
            }
        }
        Ok(())
    }

    fn entry(
        &mut self,
        column: &Column<'_>,
        row: usize,
        follow: bool,
        left: usize,
    ) -> Step<Vec<Int>> {
        let variable = column.variable;
        let proposed = Some(column.proposal.entry(row))
            .filter(|entry| !entry.is_empty() && (follow || column.settled));
        if variable.kind.is_word() {
            return self.word(variable, left);
        }
        let proposed = proposed.map(|entry| entry[0]);
        if column.settled
            && let Some(proposed) = proposed
        {
            self.scope.numbers[variable.slot] = proposed;
            return Ok(vec![proposed]);
        }
        let (mut low, mut high) = self.bounds(variable)?;
        let gap = Int::from(variable.distinct);
        match (variable.order, column.entries.entry(row.wrapping_sub(1))) {
            (Some(Order::Ascending), [last]) => low = low.max(last + gap),
            (Some(Order::Descending), [last]) => high = high.min(last - gap),
            _ => {}
        }
        // Sorted values advance by about their share of the range, to leave room for those that follow.
        let share = 2 * (high - low) / (left as Int + 1);
        match variable.order {
            _ if proposed.is_some() || low > high => {}
            Some(Order::Ascending) => high = low + share,
            Some(Order::Descending) => low = high - share,
            None => {}
        }
        Ok(vec![self.number_within(
            variable,
            (low, high),
            proposed,
            left,
        )?])
    }
}
