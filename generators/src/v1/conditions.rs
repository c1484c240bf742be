//! Looks ahead in a format, so that a value is drawn only where the rest of the input can still be completed.

use super::choice::Limit;
use super::plan::{Setting, is_tree};
use crate::expr::{self, at_most, binary};
use crate::rules::EdgeRules;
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
    expr.contains(
        &|it| matches!(it, Expr::Element(list, _) | Expr::Length(list, _) if *list == slot),
    )
}

/// Whether a condition can be taken to change only once along a range, which `N % 2 == 0` cannot.
pub(super) fn is_inequality(condition: &Expr) -> bool {
    use Operator::{Greater, GreaterOrEqual, Less, LessOrEqual, Or};
    match condition {
        Expr::Binary(Or, left, right) => is_inequality(left) && is_inequality(right),
        Expr::Literal(_) => true,
        _ => matches!(
            condition,
            Expr::Binary(Less | LessOrEqual | Greater | GreaterOrEqual, ..)
        ),
    }
}

/// `expr` with `value` in the place of a slot; `None` unless it is plain arithmetic.
fn substitute(expr: &Expr, slot: Slot, value: &Expr) -> Option<Expr> {
    match expr {
        _ if !expr.reads(slot) => Some(expr.clone()),
        Expr::Number(_) => Some(value.clone()),
        Expr::Binary(Operator::Remainder, ..) => None,
        Expr::Binary(operator, left, right) => Some(Expr::binary(
            *operator,
            substitute(left, slot, value)?,
            substitute(right, slot, value)?,
        )),
        _ => None,
    }
}

/// The body of a fold over rows, as a condition on the row at hand; `None` if it looks anywhere else.
fn within_row(expr: &Expr, table: &Table) -> Option<Expr> {
    let number = |slot: Slot| {
        table
            .columns
            .iter()
            .any(|column| column.slot == slot && !column.kind.is_word())
    };
    match expr {
        Expr::Element(slot, indices) if number(*slot) && indices[..] == [Expr::Counter(0)] => {
            Some(Expr::Number(*slot))
        }
        Expr::Literal(_) => Some(expr.clone()),
        Expr::Number(slot) if *slot < table.slot => Some(expr.clone()),
        Expr::Binary(operator, left, right) => Some(binary(
            &within_row(left, table)?,
            *operator,
            &within_row(right, table)?,
        )),
        _ => None,
    }
}

fn range(variable: &Variable, setting: &Setting) -> [Expr; 2] {
    let fixed = |limit| {
        if let Limit::Fixed(value) = limit {
            Some(value)
        } else {
            None
        }
    };
    let ends = setting
        .values
        .iter()
        .map(|choice| fixed(choice.from).zip(fixed(choice.to)))
        .collect::<Option<Vec<_>>>();
    match ends.and_then(|ends| ends.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))) {
        Some((from, to)) => [
            binary(&variable.low.expr, Operator::Max, &Expr::Literal(from)),
            binary(&variable.high.expr, Operator::Min, &Expr::Literal(to)),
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
    fn times(&self, count: &Expr) -> Self {
        Self {
            counts: self.counts.iter().chain([count]).cloned().collect(),
            ..*self
        }
    }
}

impl Conditions {
    pub(super) fn of(format: &InputFormat, settings: &[Setting]) -> Self {
        let mut conditions = Self::none(format);
        for variable in format.variables() {
            conditions.ranges[variable.slot] = Some(range(variable, &settings[variable.slot]));
        }
        conditions.block(&format.body, &Context::default());
        conditions
    }

    fn none(format: &InputFormat) -> Self {
        let empty = vec![Vec::new(); format.names.len()];
        Self {
            on_number: empty.clone(),
            shares: empty.clone(),
            on_elements: empty,
            ranges: vec![None; format.names.len()],
        }
    }

    fn last_read(&self, condition: &Expr) -> Option<Slot> {
        (0..self.on_number.len())
            .rev()
            .find(|&slot| condition.reads(slot))
    }

    fn add(&mut self, condition: Expr, context: &Context) {
        if let Expr::Binary(Operator::And, left, right) = condition {
            self.add(*left, context);
            return self.add(*right, context);
        }
        let Some(slot) = self
            .last_read(&condition)
            .filter(|&slot| slot >= context.first_slot)
        else {
            return;
        };
        if reads_elements(&condition, slot) {
            return self.on_elements[slot].push(condition);
        }
        let unless_absent =
            |condition, count| binary(&at_most(count, &Expr::Literal(0)), Operator::Or, &condition);
        let condition = context.counts.iter().fold(condition, unless_absent);
        self.attach(condition, context, MAX_STEPS);
    }

    /// An inequality can be met only if it holds at one end of its last variable's range, which is a condition on
    /// the variables before it.
    fn attach(&mut self, condition: Expr, context: &Context, steps: usize) {
        let Some(slot) = self
            .last_read(&condition)
            .filter(|&slot| slot >= context.first_slot)
        else {
            return;
        };
        let at_ends = match &self.ranges[slot] {
            Some(ends) if steps > 0 && is_inequality(&condition) => {
                let [low, high] = ends.each_ref().map(|end| substitute(&condition, slot, end));
                low.zip(high)
                    .map(|(low, high)| Expr::binary(Operator::Or, low, high))
            }
            _ => None,
        };
        let conditions = if context.share {
            &mut self.shares
        } else {
            &mut self.on_number
        };
        conditions[slot].push(condition);
        if let Some(earlier) = at_ends {
            self.attach(earlier, context, steps - 1);
        }
    }

    fn not_empty(&mut self, variable: &Variable, context: &Context) {
        if let Some([low, high]) = &self.ranges[variable.slot] {
            self.add(at_most(low, high), context);
        }
        if let Some(total) = &variable.total {
            let least = context
                .counts
                .iter()
                .fold(variable.low.expr.clone(), |least, count| {
                    binary(&least, Operator::Multiply, count)
                });
            self.attach(
                at_most(&least, &total.expr),
                &Context {
                    share: true,
                    ..context.clone()
                },
                MAX_STEPS,
            );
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
                    self.list(
                        &grid.cell,
                        &binary(&grid.height.expr, Operator::Multiply, &grid.width.expr),
                        context,
                    );
                }
                Item::Table(table) => {
                    self.table(table, context);
                    self.row_rules(table, &body[index..]);
                }
                Item::Repeat(repeat) => {
                    self.add(
                        at_most(&Expr::Literal(0), &repeat.span.length.expr),
                        context,
                    );
                    self.block(&repeat.body, &context.times(&repeat.span.length.expr));
                }
                Item::Choose(choose) => {
                    let context = Context {
                        counts: Vec::new(),
                        first_slot: choose.slot,
                        share: false,
                    };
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
        let context = Context {
            first_slot: table.slot,
            ..Context::default()
        };
        for item in later {
            let Item::Require(require) = item else {
                continue;
            };
            let Expr::Fold {
                fold: Fold::All,
                parts,
                ..
            } = &require.condition.expr
            else {
                continue;
            };
            if let Some(rule) = within_row(&parts[2], table) {
                self.add(rule, &context);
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
        self.add(at_most(&Expr::Literal(0), count), context);
        self.not_empty(variable, &context.times(count));
        if variable.distinct && !variable.kind.is_word() {
            self.add(at_most(count, &range_size(variable)), context);
        }
    }

    fn table(&mut self, table: &Table, context: &Context) {
        let count = &table.span.length.expr;
        table
            .columns
            .iter()
            .for_each(|column| self.list(column, count, context));
        let among_columns =
            |expr: &Expr| table.columns.iter().any(|column| expr.reads(column.slot));
        let sizes: Vec<_> = table.columns.iter().map(range_size).collect();
        let numeric = table.columns.iter().all(|column| !column.kind.is_word());
        if table.distinct && numeric && !sizes.iter().any(among_columns) {
            // Capped at each step, since only products below the largest count matter.
            let times = |product, size| {
                binary(
                    &binary(&product, Operator::Multiply, size),
                    Operator::Min,
                    &Expr::Literal(InputFormat::MAX_COUNT),
                )
            };
            self.add(
                at_most(count, &sizes.iter().fold(Expr::Literal(1), times)),
                context,
            );
        }
        if table.graph && !is_tree(table) {
            let graph = EdgeRules::of(table);
            let others = binary(&sizes[0], Operator::Subtract, &Expr::Literal(1));
            let ordered_pairs = binary(&sizes[0], Operator::Multiply, &others);
            if graph.connected {
                self.add(at_most(&others, count), context);
            }
            let most = if graph.is_forest() {
                others
            } else if graph.simple && graph.directed && !graph.acyclic {
                ordered_pairs
            } else if graph.simple {
                binary(&ordered_pairs, Operator::Divide, &Expr::Literal(2))
            } else if graph.acyclic {
                expr::times(&others, &Expr::Literal(InputFormat::MAX_COUNT))
            } else {
                return;
            };
            self.add(at_most(count, &most), context);
        }
    }
}
