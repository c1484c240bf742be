//! Looks ahead in a format, so that a value is drawn only where the rest of the input can still be completed.

use crate::compat::choice::Limit;
use crate::compat::plan::Setting;
use casewright_validators::Format;
use casewright_validators::tree::{
    Expr, Field, Fold, Graph, Item, Operator, Slot, Table, Variable,
};

/// How many variables back a condition is passed. Each step doubles its size.
const MAX_STEPS: usize = 3;

/// For each slot, the conditions that can be decided as soon as it has its value.
#[derive(Clone, Debug)]
pub(crate) struct Conditions {
    /// On a number, as it is drawn.
    pub(super) on_number: Vec<Vec<Expr>>,
    /// On the elements of a list, once they are all there.
    pub(super) on_elements: Vec<Vec<Expr>>,
    /// On a number that is drawn afresh: that it leaves the other rounds their share of a total.
    pub(super) shares: Vec<Vec<Expr>>,
    /// The bounds of each variable, within what the recipe fixes.
    ranges: Vec<Option<[Expr; 2]>>,
}

fn op(left: &Expr, operator: Operator, right: &Expr) -> Expr {
    Expr::binary(operator, left.clone(), right.clone())
}

fn at_most(left: &Expr, right: &Expr) -> Expr {
    op(left, Operator::LessOrEqual, right)
}

/// The number of values in a variable's range.
pub(super) fn range_size(variable: &Variable) -> Expr {
    op(
        &variable.high.expr,
        Operator::Subtract,
        &op(&variable.low.expr, Operator::Subtract, &Expr::Literal(1)),
    )
}

fn reads_elements(expr: &Expr, slot: Slot) -> bool {
    match expr {
        Expr::Element(list, indices) => {
            *list == slot || indices.iter().any(|index| reads_elements(index, slot))
        }
        Expr::Length(list, index) => *list == slot || reads_elements(index, slot),
        Expr::Fold { parts, .. } => parts.iter().any(|part| reads_elements(part, slot)),
        Expr::Binary(_, left, right) => reads_elements(left, slot) || reads_elements(right, slot),
        Expr::Not(inner) | Expr::Abs(inner) => reads_elements(inner, slot),
        Expr::Literal(_) | Expr::Number(_) | Expr::Counter(_) => false,
    }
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
            .any(|column| column.slot == slot && column.kind.alphabet().is_none())
    };
    match expr {
        Expr::Element(slot, indices) if number(*slot) && indices[..] == [Expr::Counter(0)] => {
            Some(Expr::Number(*slot))
        }
        Expr::Literal(_) => Some(expr.clone()),
        Expr::Number(slot) if *slot < table.slot => Some(expr.clone()),
        Expr::Binary(operator, left, right) => Some(op(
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
            op(&variable.low.expr, Operator::Max, &Expr::Literal(from)),
            op(&variable.high.expr, Operator::Min, &Expr::Literal(to)),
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
    pub(crate) fn of(format: &Format, settings: &[Setting]) -> Self {
        let mut conditions = Self::none(format);
        for variable in format.variables() {
            conditions.ranges[variable.slot] = Some(range(variable, &settings[variable.slot]));
        }
        conditions.block(&format.body, &Context::default());
        conditions
    }

    fn none(format: &Format) -> Self {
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
            |condition, count| op(&at_most(count, &Expr::Literal(0)), Operator::Or, &condition);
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
        let at_ends = self.ranges[slot]
            .as_ref()
            .filter(|_| steps > 0 && is_inequality(&condition))
            .and_then(|[low, high]| {
                Some(op(
                    &substitute(&condition, slot, low)?,
                    Operator::Or,
                    &substitute(&condition, slot, high)?,
                ))
            });
        let conditions = if context.share {
            &mut self.shares
        } else {
            &mut self.on_number
        };
        conditions[slot].push(condition);
        at_ends
            .into_iter()
            .for_each(|earlier| self.attach(earlier, context, steps - 1));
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
                    op(&least, Operator::Multiply, count)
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
                Item::Grid(grid) if grid.cell.kind.alphabet().is_some() => {
                    self.list(&grid.cell, &grid.height.expr, context)
                }
                Item::Grid(grid) => {
                    self.list(
                        &grid.cell,
                        &op(&grid.height.expr, Operator::Multiply, &grid.width.expr),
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
                        arm.requires
                            .iter()
                            .for_each(|require| self.add(require.condition.expr.clone(), &context));
                    }
                }
                Item::Require(require) => self.add(require.condition.expr.clone(), context),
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
            within_row(&parts[2], table)
                .into_iter()
                .for_each(|rule| self.add(rule, &context));
        }
    }

    fn fields(&mut self, fields: &[Field], context: &Context) {
        for field in fields {
            match field {
                Field::Literal(_) => {}
                Field::Single(variable) => self.not_empty(variable, context),
                Field::Array(span, variable) => self.list(variable, &span.length.expr, context),
            }
        }
    }

    fn list(&mut self, variable: &Variable, count: &Expr, context: &Context) {
        self.add(at_most(&Expr::Literal(0), count), context);
        self.not_empty(variable, &context.times(count));
        if variable.distinct && variable.kind.alphabet().is_none() {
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
        let numeric = table
            .columns
            .iter()
            .all(|column| column.kind.alphabet().is_none());
        if table.distinct && numeric && !sizes.iter().any(among_columns) {
            // Capped at each step, since only products below the largest count matter.
            let times = |product, size| {
                op(
                    &op(&product, Operator::Multiply, size),
                    Operator::Min,
                    &Expr::Literal(Format::MAX_COUNT),
                )
            };
            self.add(
                at_most(count, &sizes.iter().fold(Expr::Literal(1), times)),
                context,
            );
        }
        if let Some(graph) = table.graph.filter(|&graph| graph != Graph::TREE) {
            let others = op(&sizes[0], Operator::Subtract, &Expr::Literal(1));
            let ordered_pairs = op(&sizes[0], Operator::Multiply, &others);
            if graph.connected {
                self.add(at_most(&others, count), context);
            }
            let most = match graph {
                Graph {
                    acyclic: true,
                    directed: false,
                    ..
                } => others,
                Graph {
                    simple: true,
                    directed: true,
                    acyclic: false,
                    ..
                } => ordered_pairs,
                Graph { simple: true, .. } => {
                    op(&ordered_pairs, Operator::Divide, &Expr::Literal(2))
                }
                Graph { acyclic: true, .. } => op(
                    &others,
                    Operator::Multiply,
                    &Expr::Literal(Format::MAX_COUNT),
                ),
                _ => return,
            };
            self.add(at_most(count, &most), context);
        }
    }
}
