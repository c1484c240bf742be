//! Walks a format once, and lists everything that must hold in it.

use super::ListRules;
use super::element::DeclaredList;
use crate::expr::{at_most, between, lists_read, numbers_read, plus, substitute, walk};
use crate::recipe::Settings;
use crate::slots::Slots;
use crate::solve::{Interval, Knowledge, Origin};
use casewright_validators::format::{
    Expr, Field, Formula, Grid, Item, Operator, Repeat, Require, Slot, Span, Table, Variable, Word,
};
use casewright_validators::{InputFormat, Int};
use std::sync::Arc;

/// The blocks around something, outermost first, by their index.
pub(super) type Nesting = Vec<usize>;

/// A part of a format that may occur any number of times.
pub(super) enum Block {
    /// A `repeat`: its count, and the state that it changes.
    Rounds(Expr, Vec<Slot>),
    /// The elements of a list or the letters of a word, with their count.
    Elements(Expr),
    /// A form of a `choose`.
    Arm,
}

impl Block {
    pub(super) fn count(&self) -> Option<&Expr> {
        match self {
            Self::Rounds(count, _) | Self::Elements(count) => Some(count),
            Self::Arm => None,
        }
    }
}

/// One fact, at its place in the format.
pub(super) struct Entry {
    pub(super) fact: Fact,
    pub(super) path: Nesting,
    pub(super) position: usize,
}

pub(super) enum Fact {
    Holds(Claim),
    /// State takes a value.
    Set(Slot, Expr),
    /// The sum of a variable has a limit. The entry's path counts what is summed.
    Total(Slot, Expr),
}

/// A condition, before it is known which value looks ahead to it.
#[derive(Clone)]
pub(super) struct Claim {
    pub(super) expr: Expr,
    /// Conditions under which alone it has to hold.
    pub(super) guards: Vec<Expr>,
    pub(super) origin: Arc<Origin>,
    /// The slot whose own bound or argument this is.
    pub(super) of: Option<Slot>,
    /// A slot that it depends on through an index, without naming its number.
    pub(super) also_reads: Option<Slot>,
}

impl Claim {
    pub(super) fn new(expr: Expr, origin: &Arc<Origin>) -> Self {
        Self {
            expr,
            guards: Vec::new(),
            origin: origin.clone(),
            of: None,
            also_reads: None,
        }
    }
}

/// Where a slot is drawn, and within what.
#[derive(Clone, Default)]
pub(super) struct Declaration {
    pub(super) position: usize,
    pub(super) path: Nesting,
    /// Whether a draw gives it its value, as opposed to a counter or state.
    pub(super) drawn: bool,
    /// The bounds of a variable, within what the recipe fixes.
    pub(super) bounds: Option<[Expr; 2]>,
}

pub(super) struct Collector<'a, 's> {
    pub(super) format: &'a InputFormat,
    pub(super) settings: &'s Settings,
    pub(super) slots: Slots,
    /// Knows the widest range of every slot so far, and nothing more.
    pub(super) extents: Knowledge<'a>,
    pub(super) declarations: Vec<Declaration>,
    pub(super) blocks: Vec<Block>,
    pub(super) entries: Vec<Entry>,
    pub(super) lists: Vec<DeclaredList<'a>>,
    pub(super) list_rules: Vec<ListRules<'a>>,
    pub(super) shortcuts: Vec<(&'a Require, Expr)>,
    pub(super) symmetric: Vec<Slot>,
    pub(super) path: Nesting,
    pub(super) position: usize,
    /// The counter of the list at hand, which conditions know as the row.
    counter: Option<Slot>,
}

impl<'a, 's> Collector<'a, 's> {
    pub(super) fn run(format: &'a InputFormat, settings: &'s Settings) -> Self {
        let slots = Slots::of(format);
        let mut collector = Self {
            format,
            settings,
            slots,
            extents: Knowledge::new(format, slots.count()),
            declarations: vec![Declaration::default(); slots.count()],
            blocks: Vec::new(),
            entries: Vec::new(),
            lists: Vec::new(),
            list_rules: vec![ListRules::default(); slots.count()],
            shortcuts: Vec::new(),
            symmetric: Vec::new(),
            path: Nesting::new(),
            position: 0,
            counter: None,
        };
        collector.statements(&format.body);
        for list in 0..collector.lists.len() {
            collector.find_edge_rules(list);
            collector.find_row_order(list);
            collector.find_chain(list);
            collector.find_bends(list);
            collector.share_cells(list);
        }
        collector
    }

    fn statements(&mut self, body: &'a [Item]) {
        for (index, item) in body.iter().enumerate() {
            match item {
                Item::Line(fields) => self.fields(fields),
                Item::Text(variable) => self.single(variable, true),
                Item::Grid(grid) => self.grid(grid),
                Item::Table(table) => self.table(table),
                Item::Repeat(repeat) => {
                    self.repeat(repeat);
                    self.find_course(repeat, &body[index + 1..]);
                }
                Item::Choose(choose) => {
                    self.declare(choose.slot, Interval::new(0, choose.arms.len() as Int - 1));
                    for arm in &choose.arms {
                        self.within(Block::Arm, |collector| {
                            collector.fields(&arm.fields);
                            collector.statements(&arm.after);
                        });
                    }
                }
                Item::Require(require) => self.require(require),
                Item::Set(set) => {
                    self.position += 1;
                    self.declarations[set.slot].position = self.position;
                    self.push(Fact::Set(set.slot, set.value.expr.clone()));
                }
            }
        }
    }

    fn fields(&mut self, fields: &'a [Field]) {
        for field in fields {
            match field {
                Field::Array(span, variable) => {
                    self.rows(variable.slot, span, std::slice::from_ref(variable), None);
                }
                Field::Literal(_) | Field::Single(_) | Field::Token(_) => field
                    .variables()
                    .into_iter()
                    .for_each(|variable| self.single(variable, false)),
            }
        }
    }

    fn single(&mut self, variable: &'a Variable, may_be_empty: bool) {
        self.number(variable);
        if !may_be_empty {
            self.never_empty(variable);
        }
        if variable.kind.is_word() {
            let list = DeclaredList::of_letters(variable);
            let count = Expr::Number(variable.slot);
            self.list(list, count, |collector| collector.letters(variable));
            self.declare(self.slots.whole(variable.slot), Interval::at_least(0));
        }
    }

    fn table(&mut self, table: &'a Table) {
        self.rows(table.slot, &table.span, &table.columns, Some(table));
        self.table_limits(table);
    }

    fn rows(
        &mut self,
        key: Slot,
        span: &'a Span,
        columns: &'a [Variable],
        table: Option<&'a Table>,
    ) {
        self.span(span);
        let list = DeclaredList::of_rows(key, span, columns, table);
        self.counter = span.counter;
        self.list(list, span.length.expr.clone(), |collector| {
            for column in columns {
                collector.number(column);
                collector.never_empty(column);
                collector.ends_of_span(span, column);
                if column.kind.is_word() {
                    let letters = Block::Elements(Expr::Number(column.slot));
                    collector.within(letters, |collector| collector.letters(column));
                    collector.declare(collector.slots.whole(column.slot), Interval::at_least(0));
                }
            }
        });
        self.counter = None;
        columns
            .iter()
            .for_each(|column| self.room_for_distinct(column, &span.length.expr));
    }

    fn grid(&mut self, grid: &'a Grid) {
        self.not_negative(&grid.height);
        self.not_negative(&grid.width);
        let cells = crate::expr::times(&grid.height.expr, &grid.width.expr);
        let list = DeclaredList::of_grid(grid);
        self.list(list, cells.clone(), |collector| {
            if grid.cell.kind.is_word() {
                collector.letters(&grid.cell);
                collector.total(&grid.cell, Expr::Literal(1));
            } else {
                collector.number(&grid.cell);
            }
        });
        self.room_for_distinct(&grid.cell, &cells);
    }

    fn repeat(&mut self, repeat: &'a Repeat) {
        self.span(&repeat.span);
        let rounds = Block::Rounds(repeat.span.length.expr.clone(), state_set_in(&repeat.body));
        self.within(rounds, |collector| {
            if let Some(counter) = repeat.span.counter {
                collector.declare(counter, collector.extents.ranges[counter]);
                collector.declarations[counter].drawn = false;
            }
            collector.statements(&repeat.body);
        });
    }

    fn span(&mut self, span: &'a Span) {
        if let Some(count) = span.count() {
            self.number(count);
        }
        self.not_negative(&span.length);
        let first = self.extents.evaluate(&span.first.expr);
        let end = first.plus(self.extents.evaluate(&plus(&span.length.expr, -1)));
        for slot in span.counter.into_iter().chain([self.slots.row()]) {
            self.extents.ranges[slot] = Interval::new(first.low, end.high);
        }
    }

    fn list(&mut self, mut list: DeclaredList<'a>, count: Expr, elements: impl FnOnce(&mut Self)) {
        list.start = self.position + 1;
        self.position += 2;
        self.within(Block::Elements(count), |collector| {
            list.path = collector.path.clone();
            elements(collector);
        });
        self.position += 1;
        list.end = self.position;
        self.lists.push(list);
    }

    fn within(&mut self, block: Block, inside: impl FnOnce(&mut Self)) {
        self.path.push(self.blocks.len());
        self.blocks.push(block);
        inside(self);
        self.path.pop();
    }

    /// A number, or the length of a word.
    fn number(&mut self, variable: &'a Variable) {
        let slot = variable.slot;
        let bounds = [&variable.low, &variable.high].map(|bound| self.in_row(&bound.expr));
        let [low, high] = bounds.each_ref().map(|bound| self.extents.evaluate(bound));
        self.declare(slot, Interval::new(low.low, high.high));
        let origin = Arc::new(Origin::Limit(variable.limits()));
        self.own_claim(
            slot,
            between(&bounds[0], &Expr::Number(slot), &bounds[1]),
            &origin,
        );
        self.declarations[slot].bounds = Some(bounds);
        self.argument(slot);
        self.extents.elements[slot] = self.extents.ranges[slot];
        self.extents.lengths[slot] = self.extents.ranges[slot];
        self.property_limits(variable);
        self.total(variable, Expr::Number(slot));
    }

    fn letters(&mut self, word: &Variable) {
        let slot = self.slots.letter(word.slot);
        let codes = word.kind.alphabet().map(crate::recipe::codes);
        self.declare(
            slot,
            codes.map_or(Interval::new(0, 255), |codes| codes.hull()),
        );
        self.argument(slot);
        self.extents.elements[word.slot] = self.extents.ranges[slot];
    }

    fn argument(&mut self, slot: Slot) {
        let setting = &self.settings[slot];
        let Some(ranges) = setting.fixed_ranges(self.slots) else {
            return;
        };
        let ranges: Vec<_> = ranges
            .iter()
            .map(|ends| ends.each_ref().map(|end| self.in_row(end)))
            .collect();
        let mut extent = Interval::EMPTY;
        for [from, to] in &ranges {
            let from = self.extents.evaluate(from);
            let to = self.extents.evaluate(to);
            extent = extent.join(Interval::new(from.low, to.high));
        }
        let narrowed = extent.intersect(self.extents.ranges[slot]);
        if let (Some([low, high]), false) =
            (&mut self.declarations[slot].bounds, narrowed.is_empty())
        {
            let [from, to] = match &ranges[..] {
                [only] => only.clone(),
                _ => [extent.low, extent.high].map(Expr::Literal),
            };
            *low = Expr::binary(Operator::Max, low.clone(), from);
            *high = Expr::binary(Operator::Min, high.clone(), to);
        }
        let within = ranges
            .iter()
            .map(|[from, to]| between(from, &Expr::Number(slot), to));
        let any = within.reduce(|left, right| Expr::binary(Operator::Or, left, right));
        let origin = Arc::new(Origin::Argument(setting.argument.clone()));
        if let Some(any) = any {
            self.own_claim(slot, any, &origin);
        }
    }

    fn total(&mut self, variable: &Variable, each: Expr) {
        if variable.total.is_some() {
            self.push(Fact::Total(variable.slot, each));
        }
    }

    fn in_row(&self, expr: &Expr) -> Expr {
        match self.counter {
            Some(counter) => substitute(
                expr,
                &Expr::Number(counter),
                &Expr::Number(self.slots.row()),
            ),
            None => expr.clone(),
        }
    }

    fn not_negative(&mut self, count: &Formula) {
        self.limit(at_most(&Expr::Literal(0), &count.expr), || {
            format!("the count {} is not negative", count.text)
        });
    }

    fn declare(&mut self, slot: Slot, extent: Interval) {
        self.position += 1;
        self.extents.ranges[slot] = extent;
        let position = self.position;
        let path = self.path.clone();
        self.declarations[slot] = Declaration {
            position,
            path,
            drawn: true,
            bounds: None,
        };
    }

    /// A slot of the collector's own, which is drawn at `position`.
    pub(super) fn new_slot(&mut self, position: usize, path: &[usize], extent: Interval) -> Slot {
        self.extents.add_slot(extent);
        self.list_rules.push(ListRules::default());
        self.declarations.push(Declaration {
            position,
            path: path.into(),
            drawn: true,
            bounds: None,
        });
        self.declarations.len() - 1
    }

    fn own_claim(&mut self, slot: Slot, expr: Expr, origin: &Arc<Origin>) {
        let expr = self.with_aggregates(&expr, origin);
        let claim = Claim {
            of: Some(slot),
            ..Claim::new(expr, origin)
        };
        self.push(Fact::Holds(claim));
    }

    /// Adds a condition that follows from the format, unless it always holds.
    pub(super) fn limit(&mut self, expr: Expr, words: impl FnOnce() -> String) {
        if self.extents.evaluate(&expr) != Interval::TRUE {
            self.push(Fact::Holds(Claim::new(
                expr,
                &Arc::new(Origin::Limit(words())),
            )));
        }
    }

    pub(super) fn push(&mut self, fact: Fact) {
        let path = self.path.clone();
        let position = self.position;
        self.entries.push(Entry {
            fact,
            path,
            position,
        });
    }

    /// Runs `add` as if the walk were at the end of a list, in the blocks of `path`.
    pub(super) fn at(&mut self, path: &[usize], position: usize, add: impl FnOnce(&mut Self)) {
        let path = std::mem::replace(&mut self.path, path.into());
        let position = std::mem::replace(&mut self.position, position);
        add(self);
        (self.path, self.position) = (path, position);
    }

    /// The slots that a claim reads, with a word that it compares as a whole.
    pub(super) fn reads(&self, claim: &Claim) -> Vec<Slot> {
        let mut reads: Vec<_> = claim.also_reads.into_iter().collect();
        for expr in claim.guards.iter().chain([&claim.expr]) {
            reads.extend(numbers_read(expr));
            walk(expr, &mut |part| {
                if let Expr::SameWord(words) = part {
                    reads.extend(
                        words
                            .iter()
                            .filter_map(Word::slot)
                            .map(|word| self.slots.whole(word)),
                    );
                }
            });
        }
        reads
    }

    /// The latest list that `expr` reads, if it reads nothing that comes after the list's start.
    pub(super) fn last_list(&self, expr: &Expr) -> Option<usize> {
        let read = lists_read(expr);
        let is_read = |list: &DeclaredList<'_>| {
            list.members
                .iter()
                .any(|member| read.contains(&member.slot))
        };
        let index = self.lists.iter().rposition(is_read)?;
        let is_earlier = |slot: Slot| self.declarations[slot].position <= self.lists[index].start;
        numbers_read(expr)
            .into_iter()
            .all(is_earlier)
            .then_some(index)
    }
}

/// The state that these statements change.
pub(super) fn state_set_in(body: &[Item]) -> Vec<Slot> {
    let of_item = |item: &Item| match item {
        Item::Set(set) => vec![set.slot],
        _ => item.blocks().into_iter().flat_map(state_set_in).collect(),
    };
    body.iter().flat_map(of_item).collect()
}
