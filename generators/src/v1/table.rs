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
}

fn bounded_by(variable: &Variable, slot: Slot) -> bool {
    variable.low.expr.reads(slot) || variable.high.expr.reads(slot)
}

impl Rows<'_> {
    /// Whether a column's values are numbers that all have the same bounds, so that they can be drawn at once.
    pub(super) fn is_uniform(&self, column: &Variable) -> bool {
        let columns = self.columns.iter().map(|other| other.slot);
        let mut varying = columns.chain(self.span.counter);
        let is_plain = !column.kind.is_word() && column.total.is_none();
        is_plain && !varying.any(|slot| bounded_by(column, slot))
    }

    /// Whether the bounds of any column depend on `column`.
    fn is_bounding(&self, column: &Variable) -> bool {
        self.columns.iter().any(|it| bounded_by(it, column.slot))
    }
}

/// One column while it is being filled.
struct Column<'r> {
    variable: &'r Variable,
    /// The numbers that it has been given as a whole, if any.
    proposal: Vec<Int>,
    /// Whether the proposal has to be taken as it is.
    settled: bool,
    /// The numbers so far, or the words.
    numbers: Vec<Int>,
    words: Vec<Vec<Int>>,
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
        };
        self.fill(&rows, ends)?;
        self.out.rows(&self.scope.values, &table.columns, count);
        Ok(self.out.make_room(0)?)
    }

    /// Leaves the values of each column in the scope. In a graph, the first two are the `ends`.
    pub(super) fn fill(&mut self, rows: &Rows<'_>, ends: Option<[Vec<Int>; 2]>) -> Step {
        self.keep(rows.count, &rows.columns[0])?;
        let first = self.scope.evaluate(&rows.span.first)?;
        let mut columns = Vec::new();
        let fixed = ends.as_ref().map_or(0, |ends| ends.len());
        let mut ends = ends.into_iter().flatten();
        for variable in rows.columns {
            columns.push(self.propose(rows, variable, ends.next())?);
        }
        let is_settled = !rows.distinct && columns.iter().all(|column| column.settled);
        if !is_settled {
            self.fill_by_row(rows, first, &mut columns)?;
        }
        let mut free = Vec::new();
        for (index, column) in columns.into_iter().enumerate() {
            let variable = column.variable;
            self.scope.firsts[variable.slot] = first;
            self.scope.values[variable.slot] = match variable.kind.is_word() {
                true => Value::Rows(column.words),
                false if is_settled => Value::List(column.proposal),
                false => Value::List(column.numbers),
            };
            let is_tied = rows.distinct || index < fixed || rows.is_bounding(variable);
            if !is_tied && (rows.is_uniform(variable) || variable.kind.is_word()) {
                free.push(variable);
            }
        }
        self.repair(&rows.columns.iter().collect::<Vec<_>>(), &free);
        Ok(())
    }

    /// `end` holds the values of a column that is one end of the edges.
    fn propose<'r>(
        &mut self,
        rows: &Rows<'_>,
        variable: &'r Variable,
        end: Option<Vec<Int>>,
    ) -> Step<Column<'r>> {
        let slot = variable.slot;
        let is_uniform = rows.is_uniform(variable) && rows.count > 0;
        // Clamping to a total row by row would spoil the shape, so every value gets an even share at most.
        let mut share = Int::MAX;
        if let Some(total) = &variable.total {
            let remaining = self.scope.evaluate(total)? - self.sums[slot];
            share = remaining / (self.occurrences * rows.count.max(1) as Int);
        }
        let bounds = if is_uniform {
            Some(self.bounds(variable)?)
        } else if self.sequence_shape(variable).is_some() && !variable.kind.is_word() {
            // A shape is laid over the widest bounds, and clamped row by row.
            let extent = self.plan.format.extent(slot);
            extent.map(|(low, high)| (low, high.min(share).max(low)))
        } else {
            None
        };
        let related = variable.distinct || variable.order.is_some();
        let is_loose = !rows.is_bounding(variable) && !rows.distinct;
        Ok(Column {
            variable,
            settled: end.is_some() || (is_uniform && (related || is_loose)),
            proposal: match (end, bounds) {
                (None, Some(bounds)) => self.list(variable, rows.count, bounds)?,
                (end, _) => end.unwrap_or_default(),
            },
            numbers: Vec::new(),
            words: Vec::new(),
            seen: HashSet::new(),
        })
    }

    fn fill_by_row(&mut self, rows: &Rows<'_>, first: Int, columns: &mut [Column<'_>]) -> Step {
        let mut seen_rows = HashSet::new();
        // Enough for every value of a range to turn up.
        let mut redraws = 1000 + 30 * rows.count;
        let mut row_values = Vec::new();
        for row in 0..rows.count {
            self.out.make_room(0)?;
            if let Some(counter) = rows.span.counter {
                self.scope.numbers[counter] = first + row as Int;
            }
            for attempt in 0.. {
                row_values.clear();
                for column in columns.iter() {
                    row_values.push(self.entry(column, row, attempt == 0, rows.count - row)?);
                }
                let mut met = columns.iter().zip(&row_values);
                let repeated = met.any(|(column, entry)| column.seen.contains(entry));
                if !repeated && (!rows.distinct || seen_rows.insert(row_values.clone())) {
                    break;
                }
                for variable in rows.columns.iter().filter(|it| it.total.is_some()) {
                    self.sums[variable.slot] -= self.scope.numbers[variable.slot];
                }
                redraws = redraws.checked_sub(1).ok_or_else(|| {
                    self.wasted += 100 * rows.count + 10_000;
                    Obstacle::TooFewValues(rows.columns[0].name.clone(), rows.count)
                })?;
            }
            for (column, entry) in columns.iter_mut().zip(row_values.drain(..)) {
                if column.variable.distinct && !column.settled {
                    column.seen.insert(entry.clone());
                }
                if column.variable.kind.is_word() {
                    column.words.push(entry)
                } else {
                    column.numbers.push(entry[0])
                }
            }
        }
        Ok(())
    }

    /// The number or word of a column in `row`. Unless it is settled, a redraw drops the proposal.
    fn entry(&mut self, column: &Column, row: usize, follow: bool, left: usize) -> Step<Vec<Int>> {
        let variable = column.variable;
        if variable.kind.is_word() {
            return self.word(variable, left);
        }
        let proposed = match column.proposal.get(row) {
            Some(&settled) if column.settled => {
                self.scope.numbers[variable.slot] = settled;
                return Ok(vec![settled]);
            }
            Some(&proposed) if follow => Some(proposed),
            _ => None,
        };
        let (mut low, mut high) = self.bounds(variable)?;
        let gap = Int::from(variable.distinct);
        match (variable.order, column.numbers.last()) {
            (Some(Order::Ascending), Some(last)) => low = low.max(last + gap),
            (Some(Order::Descending), Some(last)) => high = high.min(last - gap),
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
        let number = self.number_within(variable, (low, high), proposed, left)?;
        Ok(vec![number])
    }
}
