//! Fills an array, a table, a grid or a word.
//!
//! First each column gets a *proposal*, built as a whole: a shape, a permutation, a given sum. If
//! rules relate the cells, a pass then goes through them in order, and keeps each proposed value
//! that will do. Last come the aggregates, which may call for another pass.

use super::column::Column;
use super::failure::{Halt, Step};
use super::{DrawError, Sampler};
use crate::solve::{End, Interval};
use casewright_validators::format::{Grid, Property, Slot, Span, Table, Variable};
use casewright_validators::{Int, Value};

/// The most elements of one list, or vertices of one graph, that are held in memory.
pub(super) const MAX_KEPT: usize = 100_000_000;

/// How the cells of a list are arranged.
#[derive(Clone, Copy)]
pub(super) enum ListLayout<'a> {
    /// An array, or the columns of a table.
    Rows {
        span: &'a Span,
        first: Int,
        table: Option<&'a Table>,
    },
    Grid {
        grid: &'a Grid,
        height: usize,
        width: usize,
    },
    /// A word: alone, or at this row of a list.
    Letters { row: Option<usize> },
}

pub(super) struct List<'a> {
    /// The slot of its rules.
    pub(super) key: Slot,
    pub(super) layout: ListLayout<'a>,
    /// The number of cells in each member.
    pub(super) count: usize,
    pub(super) members: &'a [Variable],
}

impl<'a> List<'a> {
    pub(super) fn table(&self) -> Option<&'a Table> {
        match self.layout {
            ListLayout::Rows { table, .. } => table,
            _ => None,
        }
    }

    /// Whether each cell of `member` is a whole word.
    pub(super) fn holds_words(&self, member: &Variable) -> bool {
        member.kind.is_word() && matches!(self.layout, ListLayout::Rows { .. })
    }
}

impl<'a> Sampler<'a> {
    /// Leaves each member in the scope. `drafts` has an entry for each; a grid's is flat.
    pub(super) fn fill(&mut self, list: &List<'a>, drafts: &[Option<&Value>]) -> Step {
        if list.count > MAX_KEPT {
            let name = list.members[0].name.clone();
            let limit = MAX_KEPT;
            return Err(DrawError::TooMany { name, limit }.into());
        }
        let checkpoint = self.checkpoint();
        let mut outcome = Ok(());
        for looks_back in [false, true, true] {
            let start = self.known.work;
            outcome = self.fill_once(list, drafts, looks_back);
            self.known.at_hand = None;
            list.members
                .iter()
                .for_each(|member| self.known.by_position[member.slot].clear());
            let is_first = !looks_back;
            if !matches!(outcome, Err(Halt::DeadEnd)) || !(self.can_waste(start, 0) || is_first) {
                break;
            }
            self.restore(&checkpoint);
        }
        outcome
    }

    fn fill_once(&mut self, list: &List<'a>, drafts: &[Option<&Value>], looks_back: bool) -> Step {
        self.open(list);
        self.known.work += (list.count * list.members.len()) as u64 / 2;
        self.decide_switches(list)?;
        let mut columns = Vec::with_capacity(list.members.len());
        if list.count > 0 {
            for (member, draft) in list.members.iter().zip(drafts) {
                columns.push(self.column(list, member, *draft)?);
            }
            if self.fill_by_rejection(list, &columns)? {
                return Ok(());
            }
            self.propose(list, &mut columns)?;
            self.make_room(0)?;
        }
        let checkpoint = self.checkpoint();
        if self.has_distinct_rows(list) || columns.iter().any(|column| !column.is_free) {
            if looks_back {
                self.look_back(list, &columns);
            }
            self.pass(list, &mut columns)?;
        } else {
            for column in &mut columns {
                self.charge_list(list, column);
                self.store(
                    list.layout,
                    column.variable.slot,
                    std::mem::take(&mut column.values),
                );
            }
        }
        self.meet_aggregates(list, &mut columns, &checkpoint)?;
        self.check_region(list)
    }

    pub(super) fn has_distinct_rows(&self, list: &List<'_>) -> bool {
        let order = self.job.rules.lists[list.key].order.as_ref();
        let is_strict = order.is_some_and(|order| order.is_strict);
        list.table()
            .is_some_and(|table| table.distinct || (is_strict && !table.graph))
    }

    /// Empties the members, and lets the cursors be anywhere.
    pub(super) fn open(&mut self, list: &List<'a>) {
        let slots = self.job.rules.slots;
        let from_zero = |count: usize| Interval::new(0, count as Int - 1);
        match list.layout {
            ListLayout::Rows { span, first, .. } => {
                for cursor in span.counter.into_iter().chain([slots.row()]) {
                    self.known.ranges[cursor] = from_zero(list.count).plus(Interval::point(first));
                }
                list.members
                    .iter()
                    .for_each(|member| self.known.scope.firsts[member.slot] = first);
            }
            ListLayout::Grid { height, width, .. } => {
                self.known.ranges[slots.row()] = from_zero(height);
                self.known.ranges[slots.column()] = from_zero(width);
            }
            ListLayout::Letters { .. } => self.known.ranges[slots.column()] = from_zero(list.count),
        }
        for member in list.members {
            match list.layout {
                ListLayout::Grid {
                    height, width: 0, ..
                } => self.known.scope.values[member.slot] = Value::Rows(vec![Vec::new(); height]),
                _ if list.holds_words(member) => {
                    self.known.scope.values[member.slot] = Value::Rows(Vec::new())
                }
                layout => self.store(layout, member.slot, Vec::new()),
            }
        }
    }

    /// Forgets a walk through the cells.
    pub(super) fn reopen(&mut self, list: &List<'a>, columns: &[Column<'a>]) {
        self.open(list);
        self.known.at_hand = None;
        for column in columns {
            self.known.ranges[column.cell] = column.domain.hull();
        }
    }

    /// Puts the cells of a member in the scope.
    pub(super) fn store(&mut self, layout: ListLayout<'_>, slot: Slot, cells: Vec<Int>) {
        let value = &mut self.known.scope.values[slot];
        match (layout, value) {
            (ListLayout::Grid { width, .. }, value) => {
                *value = Value::Rows(cells.chunks(width).map(Vec::from).collect())
            }
            (ListLayout::Letters { row: Some(row) }, Value::Rows(words)) => {
                words.truncate(row);
                words.push(cells);
            }
            (_, value) => *value = Value::List(cells),
        }
    }

    /// The cells of a member, in order.
    pub(super) fn stored(&self, layout: ListLayout<'_>, slot: Slot) -> impl Iterator<Item = Int> {
        let rows = match (layout, &self.known.scope.values[slot]) {
            (ListLayout::Letters { row: Some(row) }, Value::Rows(words)) => &words[row..],
            (_, Value::Rows(rows)) => rows,
            (_, Value::List(cells)) => std::slice::from_ref(cells),
            _ => &[],
        };
        rows.iter().flatten().copied()
    }

    fn charge_list(&mut self, list: &List<'_>, column: &Column<'_>) {
        let variable = column.variable;
        if variable.total.is_some()
            && !matches!(list.layout, ListLayout::Letters { .. })
            && !variable.kind.is_word()
        {
            self.charge(variable, super::sums::sum(&column.values));
        }
    }

    /// Works out from the last cell backwards what each can be, for rules that look far ahead.
    fn look_back(&mut self, list: &List<'a>, columns: &[Column<'a>]) {
        if !matches!(
            list.layout,
            ListLayout::Rows { .. } | ListLayout::Letters { row: None }
        ) {
            return;
        }
        let numbers = || {
            columns
                .iter()
                .filter(|column| !list.holds_words(column.variable))
        };
        for column in numbers() {
            self.known.by_position[column.variable.slot] = vec![column.domain.hull(); list.count];
        }
        for index in (0..list.count).rev() {
            self.move_to(list, index);
            for column in numbers() {
                self.known.ranges[column.cell] = column.domain.hull();
            }
            for column in numbers() {
                let slot = column.variable.slot;
                let ahead = &self.job.rules.numbers[column.cell].ahead;
                let mut range = column.domain.hull();
                if let Some(&next) = self.known.by_position[slot].get(index + 1) {
                    range = range.intersect(column.beside(next, End::Least));
                }
                let range = self
                    .known
                    .allowed(ahead, &column.domain.within(range))
                    .hull();
                if !range.is_empty() {
                    self.known.by_position[slot][index] = range;
                }
                self.known.ranges[column.cell] = self.known.by_position[slot][index];
            }
        }
    }

    /// Lets what the statement is add to the proposals: edges, ranges, a polygon, a picture or
    /// brackets.
    pub(super) fn propose_structure(
        &mut self,
        list: &List<'a>,
        columns: &mut [Column<'a>],
    ) -> Step {
        match list.layout {
            ListLayout::Rows {
                table: Some(table), ..
            } if table.graph => self.propose_edges(table, list.count, columns),
            ListLayout::Rows {
                table: Some(table), ..
            } if table.properties.has(Property::Disjoint) => {
                self.propose_disjoint(table, list.count, columns)
            }
            ListLayout::Rows {
                table: Some(table), ..
            } => self.propose_polygon(table, list.count, columns),
            ListLayout::Grid { .. } => {
                self.propose_picture(list, &mut columns[0]);
                Ok(())
            }
            ListLayout::Letters { .. }
                if columns[0].variable.properties.has(Property::Balanced) =>
            {
                self.balance(&mut columns[0], list.count);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
