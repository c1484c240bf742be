//! Looks ahead in a format, so that a value is drawn only where the rest of the input can still be completed.

use super::choice::Choice;
use super::edges::capacity;
use super::plan::{Setting, is_tree};
use crate::expr::{self, at_most, binary, fold_parts, minus, times};
use crate::rules::EdgeRules;
use crate::solve::Interval;
use casewright_validators::InputFormat;
use casewright_validators::format::{Expr, Field, Fold, Item, Operator, Slot, Table, Variable};

/// How many variables back a condition is passed. Each step doubles its size.
const MAX_STEPS: usize = 3;

/// For each slot, the conditions that can be decided as soon as it has its value.
#[derive(Clone, Debug)]
pub(super) struct Conditions {
    /// On a number, as it is drawn.
    pub(super) on_number: Vec<Vec<Expr>>,
    /// On the elements of a list, once they are all there.
    pub(super) on_elements: Vec<Vec<Expr>>,
    /// On a number that is drawn afresh: that it leaves the other rounds their share of a total.
    pub(super) shares: Vec<Vec<Expr>>,
    /// The bounds of each variable, within what the recipe fixes.
    ranges: Vec<Option<[Expr; 2]>>,
}

/// The number of values in a variable's range.
pub(super) fn range_size(variable: &Variable) -> Expr {
    expr::range_size(&variable.low.expr, &variable.high.expr)
}

fn reads_elements(expr: &Expr, slot: Slot) -> bool {
    expr.contains(&|it| matches!(*it, Expr::Element(of, _) | Expr::Length(of, _) if of == slot))
}

/// Whether a condition can be taken to change only once along a range, which `N % 2 == 0` cannot.
pub(super) fn is_inequality(condition: &Expr) -> bool {
    use Operator::{Greater, GreaterOrEqual, Less, LessOrEqual, Or};
    match condition {
        Expr::Binary(Or, left, right) => is_inequality(left) && is_inequality(right),
        Expr::Binary(Less | LessOrEqual | Greater | GreaterOrEqual, ..) | Expr::Literal(_) => true,
        _ => false,
    }
}

/// `expr` with `value` in the place of a slot; `None` unless it is plain arithmetic.
fn substitute(expr: &Expr, slot: Slot, value: &Expr) -> Option<Expr> {
    match expr {
        _ if !expr.reads(slot) => Some(expr.clone()),
        Expr::Number(_) => Some(value.clone()),
        Expr::Binary(Operator::Remainder, ..) => None,
        Expr::Binary(operator, left, right) => {
            let [left, right] = [left, right].map(|side| substitute(side, slot, value));
            Some(Expr::binary(*operator, left?, right?))
        }
        _ => None,
    }
}

/// The body of a fold over rows, as a condition on the row at hand; `None` if it looks anywhere else.
fn within_row(expr: &Expr, table: &Table) -> Option<Expr> {
    let number = |slot| {
        let mut columns = table.columns.iter();
        columns.any(|column| column.slot == slot && !column.kind.is_word())
    };
    match expr {
        Expr::Element(slot, indices) if number(*slot) && indices[..] == [Expr::Counter(0)] => {
            Some(Expr::Number(*slot))
        }
        Expr::Literal(_) => Some(expr.clone()),
        Expr::Number(slot) if *slot < table.slot => Some(expr.clone()),
        Expr::Binary(operator, left, right) => {
            let [left, right] = [left, right].map(|side| within_row(side, table));
            Some(Expr::binary(*operator, left?, right?))
        }
        _ => None,
    }
}

fn range(variable: &Variable, setting: &Setting) -> [Expr; 2] {
    let fixed: Option<Vec<_>> = setting.values.iter().map(Choice::fixed).collect();
    match fixed.and_then(|ranges| ranges.into_iter().reduce(Interval::join)) {
        Some(Interval { low, high }) => [
            binary(&variable.low.expr, Operator::Max, low),
            binary(&variable.high.expr, Operator::Min, high),
        ],
        None => [variable.low.expr.clone(), variable.high.expr.clone()],
    }
}

/// The circumstances in which a statement is read.
#[derive(Clone, Default)]
struct Context {
    /// Counts around it, any of which may be 0.
    counts: Vec<Expr>,
    /// In an arm of a `choose`, earlier slots need not serve it: another arm can be taken.
    first_slot: Slot,
    /// Whether the condition is only for an even share.
    share: bool,
}

impl Context {
    /// The circumstances of a block that need not serve the slots before `first_slot`.
    fn from_slot(first_slot: Slot) -> Self {
        Self {
            first_slot,
            ..Self::default()
        }
    }

    fn times(&self, count: &Expr) -> Self {
        let mut inner = self.clone();
        inner.counts.push(count.clone());
        inner
    }
}

impl Conditions {
    pub(super) fn of(format: &InputFormat, settings: &[Setting]) -> Self {
        let empty = vec![Vec::new(); format.names.len()];
        let mut conditions = Self {
            on_number: empty.clone(),
            shares: empty.clone(),
            on_elements: empty,
            ranges: vec![None; format.names.len()],
        };
        for variable in format.variables() {
            conditions.ranges[variable.slot] = Some(range(variable, &settings[variable.slot]));
        }
        conditions.block(&format.body, &Context::default());
        conditions
    }

    /// The last slot that `condition` reads, unless it need not serve that one.
    fn last_read(&self, condition: &Expr, context: &Context) -> Option<Slot> {
        (context.first_slot..self.ranges.len()).rfind(|&slot| condition.reads(slot))
    }

    fn add(&mut self, condition: Expr, context: &Context) {
        if let Expr::Binary(Operator::And, left, right) = condition {
            self.add(*left, context);
            return self.add(*right, context);
        }
        let Some(slot) = self.last_read(&condition, context) else {
            return;
        };
        if reads_elements(&condition, slot) {
            return self.on_elements[slot].push(condition);
        }
        let unless_absent = |condition, count| binary(&at_most(count, 0), Operator::Or, &condition);
        let condition = context.counts.iter().fold(condition, unless_absent);
        self.attach(condition, context, MAX_STEPS);
    }

    /// An inequality can be met only if it holds at one end of its last variable's range, which is a condition on
    /// the variables before it.
    fn attach(&mut self, condition: Expr, context: &Context, steps: usize) {
        let Some(slot) = self.last_read(&condition, context) else {
            return;
        };
        let mut at_ends = [None, None];
        if let Some(ends) = &self.ranges[slot]
            && steps > 0
            && is_inequality(&condition)
        {
            at_ends = ends.each_ref().map(|end| substitute(&condition, slot, end));
        }
        if context.share {
            self.shares[slot].push(condition)
        } else {
            self.on_number[slot].push(condition)
        }
        if let [Some(low), Some(high)] = at_ends {
            self.attach(Expr::binary(Operator::Or, low, high), context, steps - 1);
        }
    }

    fn not_empty(&mut self, variable: &Variable, context: &Context) {
        if let Some([low, high]) = &self.ranges[variable.slot] {
            self.add(at_most(low, high), context);
        }
        if let Some(total) = &variable.total {
            let counts = context.counts.iter();
            let least = counts.fold(variable.low.expr.clone(), |all, count| times(&all, count));
            let mut context = context.clone();
            context.share = true;
            self.attach(at_most(&least, &total.expr), &context, MAX_STEPS);
        }
    }

    fn block(&mut self, body: &[Item], context: &Context) {
        for (index, item) in body.iter().enumerate() {
            match item {
                Item::Line(fields) => self.fields(fields, context),
                Item::Grid(grid) if grid.cell.kind.is_word() => {
                    self.list(&grid.cell, &grid.height.expr, context)
                }
                Item::Grid(grid) => {
                    let cells = times(&grid.height.expr, &grid.width.expr);
                    self.list(&grid.cell, &cells, context);
                }
                Item::Table(table) => {
                    self.table(table, context);
                    self.row_rules(table, &body[index..]);
                }
                Item::Repeat(repeat) => {
                    self.add(at_most(0, &repeat.span.length.expr), context);
                    self.block(&repeat.body, &context.times(&repeat.span.length.expr));
                }
                Item::Choose(choose) => {
                    let context = Context::from_slot(choose.slot);
                    for arm in &choose.arms {
                        self.fields(&arm.fields, &context);
                        self.block(&arm.after, &context);
                    }
                }
                Item::Require(require) => self.add(require.condition.expr.clone(), context),
                _ => {}
            }
        }
    }

    /// A `require` that looks at one row at a time can be met as each row is drawn.
    fn row_rules(&mut self, table: &Table, later: &[Item]) {
        for item in later {
            if let Item::Require(require) = item
                && let Some([_, _, body]) = fold_parts(&require.condition.expr, Fold::All)
                && let Some(rule) = within_row(body, table)
            {
                self.add(rule, &Context::from_slot(table.slot));
            }
        }
    }

    fn fields(&mut self, fields: &[Field], context: &Context) {
        for field in fields {
            match field {
                Field::Single(variable) => self.not_empty(variable, context),
                Field::Array(span, variable) => self.list(variable, &span.length.expr, context),
                _ => {}
            }
        }
    }

    fn list(&mut self, variable: &Variable, count: &Expr, context: &Context) {
        self.add(at_most(0, count), context);
        self.not_empty(variable, &context.times(count));
        if variable.distinct && !variable.kind.is_word() {
            self.add(at_most(count, &range_size(variable)), context);
        }
    }

    fn table(&mut self, table: &Table, context: &Context) {
        let count = &table.span.length.expr;
        for column in &table.columns {
            self.list(column, count, context);
        }
        let among_columns = |expr: &Expr| table.columns.iter().any(|it| expr.reads(it.slot));
        let sizes: Vec<_> = table.columns.iter().map(range_size).collect();
        let numeric = table.columns.iter().all(|column| !column.kind.is_word());
        if table.distinct && numeric && !sizes.iter().any(among_columns) {
            let mut rows = Expr::Literal(1);
            for size in &sizes {
                // Capped at each step, since only products below the largest count matter.
                rows = binary(&times(&rows, size), Operator::Min, InputFormat::MAX_COUNT);
            }
            self.add(at_most(count, &rows), context);
        }
        if table.graph && !is_tree(table) {
            let graph = EdgeRules::of(table);
            if graph.connected {
                self.add(at_most(&minus(&sizes[0], 1), count), context);
            }
            if let Some(most) = capacity(&graph, &sizes[0]) {
                self.add(at_most(count, &most), context);
            }
        }
    }
}
