//! From the current tree to the first release's. Each step gives `None` for a later construct.

use super::tree as old;
use crate::format::{
    Arm, Expr, Field, Formula, InputFormat, Item, Kind, Property, Require, Span, Table, Variable,
};

impl InputFormat {
    /// The same format with the same slots, if it keeps to the first release's constructs.
    pub fn released(&self) -> Option<old::Format> {
        let format = old::Format {
            body: all(&self.body, item)?,
            names: self.names.clone(),
            indexed: self.indexed.clone(),
            source: self.source().into(),
            constraints: self.constraints.clone(),
        };
        (!self.reads_a_tag()).then_some(format)
    }

    fn reads_a_tag(&self) -> bool {
        let items = self.items();
        let formulas: Vec<_> = items.iter().flat_map(|item| item.formulas()).collect();
        items.iter().any(|item| match item {
            Item::Choose(choose) => formulas
                .iter()
                .any(|formula| formula.expr.reads(choose.slot)),
            _ => false,
        })
    }
}

fn all<A, B>(items: &[A], convert: fn(&A) -> Option<B>) -> Option<Vec<B>> {
    items.iter().map(convert).collect()
}

fn item(item: &Item) -> Option<old::Item> {
    Some(match item {
        Item::Line(fields) => old::Item::Line(all(fields, field)?),
        Item::Grid(grid) if grid.properties.is_empty() => old::Item::Grid(old::Grid {
            height: formula(&grid.height)?,
            width: formula(&grid.width)?,
            cell: variable(&grid.cell)?,
        }),
        Item::Table(rows) => old::Item::Table(table(rows)?),
        Item::Repeat(repeat) if !repeat.cases => old::Item::Repeat(old::Repeat {
            slot: repeat.slot,
            span: span(&repeat.span)?,
            body: all(&repeat.body, self::item)?,
        }),
        Item::Choose(choose) => old::Item::Choose(old::Choose {
            slot: choose.slot,
            arms: all(&choose.arms, arm)?,
        }),
        Item::Require(_) => old::Item::Require(require(item)?),
        _ => return None,
    })
}

fn table(table: &Table) -> Option<old::Table> {
    let mut graph = old::Graph::default();
    for property in table.properties.iter() {
        match property {
            Property::Directed => graph.directed = true,
            Property::Simple => graph.simple = true,
            Property::Connected => graph.connected = true,
            Property::Acyclic => graph.acyclic = true,
            _ => return None,
        }
    }
    Some(old::Table {
        slot: table.slot,
        span: span(&table.span)?,
        columns: all(&table.columns, variable)?,
        distinct: table.distinct,
        graph: table.graph.then_some(graph),
    })
}

fn arm(arm: &Arm) -> Option<old::Arm> {
    arm.excluded_by.is_none().then_some(old::Arm {
        tag: arm.tag.clone(),
        fields: all(&arm.fields, field)?,
        requires: all(&arm.after, require)?,
    })
}

fn require(item: &Item) -> Option<old::Require> {
    let Item::Require(Require { condition, message }) = item else {
        return None;
    };
    Some(old::Require {
        condition: formula(condition)?,
        message: message.clone(),
    })
}

fn field(field: &Field) -> Option<old::Field> {
    Some(match field {
        Field::Literal(text) => old::Field::Literal(text.clone()),
        Field::Single(single) => old::Field::Single(variable(single)?),
        Field::Array(count, element) => old::Field::Array(span(count)?, variable(element)?),
        _ => return None,
    })
}

fn span(span: &Span) -> Option<old::Span> {
    span.until.is_none().then_some(old::Span {
        counter: span.counter,
        first: formula(&span.first)?,
        length: formula(&span.length)?,
    })
}

fn variable(variable: &Variable) -> Option<old::Variable> {
    let kind = match variable.kind.clone() {
        _ if variable.digits.is_some() || !variable.properties.is_empty() => return None,
        _ if variable.distinct_rounds.is_some() => return None,
        Kind::Word(alphabet) => old::Kind::Word(alphabet),
        Kind::Number {
            least_decimals,
            most_decimals,
        } => old::Kind::Number {
            least_decimals,
            most_decimals,
        },
        _ => return None,
    };
    Some(old::Variable {
        slot: variable.slot,
        name: variable.name.clone(),
        kind,
        low: formula(&variable.low)?,
        high: formula(&variable.high)?,
        total: variable.total.as_ref().and_then(formula),
        distinct: variable.distinct,
        order: variable.order,
    })
}

fn formula(formula: &Formula) -> Option<old::Formula> {
    Some(old::Formula {
        expr: expr(&formula.expr)?,
        text: formula.text.clone(),
    })
}

fn expr(whole: &Expr) -> Option<old::Expr> {
    let boxed = |inner: &Expr| expr(inner).map(Box::new);
    Some(match whole {
        Expr::Literal(value) => old::Expr::Literal(*value),
        Expr::Number(slot) => old::Expr::Number(*slot),
        Expr::Counter(depth) => old::Expr::Counter(*depth),
        Expr::Element(slot, indices) => old::Expr::Element(*slot, all(indices, expr)?),
        Expr::Length(slot, index) => old::Expr::Length(*slot, boxed(index)?),
        Expr::Binary(operator, a, b) => old::Expr::Binary(*operator, boxed(a)?, boxed(b)?),
        Expr::Not(inner) => old::Expr::Not(boxed(inner)?),
        Expr::Abs(inner) => old::Expr::Abs(boxed(inner)?),
        Expr::Fold {
            fold,
            counter,
            parts,
        } => old::Expr::Fold {
            fold: *fold,
            counter: counter.clone(),
            parts: all(&parts[..], expr)?.try_into().ok()?,
        },
        _ => return None,
    })
}
