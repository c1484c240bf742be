//! From the first release's tree to the current one. A caller may have edited the former, so it
//! is converted rather than parsed again.

use super::tree as old;
use crate::format::{
    Arm, Choose, Expr, Field, Formula, Grid, InputFormat, Item, Kind, Properties, Property, Repeat,
    Require, Span, Table, Variable,
};
use crate::property::Argument;

fn all<'a, A, B: From<&'a A>>(items: &'a [A]) -> Vec<B> {
    items.iter().map(B::from).collect()
}

impl From<&old::Format> for InputFormat {
    fn from(format: &old::Format) -> Self {
        Self {
            body: all(&format.body),
            names: format.names.clone(),
            indexed: format.indexed.clone(),
            constants: Vec::new(),
            source: format.source.clone().into(),
            constraints: format.constraints.clone(),
            restrictions: Vec::new(),
            guesses_cases: true,
            warnings: Vec::new(),
        }
    }
}

impl From<&old::Item> for Item {
    fn from(item: &old::Item) -> Self {
        match item {
            old::Item::Line(fields) => Self::Line(fields.iter().map(field).collect()),
            old::Item::Grid(grid) => Self::Grid(Grid {
                height: (&grid.height).into(),
                width: (&grid.width).into(),
                cell: (&grid.cell).into(),
                properties: Properties::default(),
            }),
            old::Item::Table(table) => Self::Table(Table {
                slot: table.slot,
                span: span(&table.span),
                columns: all(&table.columns),
                distinct: table.distinct,
                graph: table.graph.is_some(),
                properties: properties(table.graph.unwrap_or_default()),
            }),
            old::Item::Repeat(repeat) => Self::Repeat(Repeat {
                slot: repeat.slot,
                span: span(&repeat.span),
                cases: false,
                body: all(&repeat.body),
            }),
            old::Item::Choose(choose) => Self::Choose(Choose {
                slot: choose.slot,
                arms: choose.arms.iter().map(arm).collect(),
            }),
            old::Item::Require(rule) => require(rule),
        }
    }
}

fn arm(arm: &old::Arm) -> Arm {
    Arm {
        tag: arm.tag.clone(),
        fields: arm.fields.iter().map(field).collect(),
        after: arm.requires.iter().map(require).collect(),
        excluded_by: None,
    }
}

fn require(require: &old::Require) -> Item {
    Item::Require(Require {
        condition: (&require.condition).into(),
        message: require.message.clone(),
    })
}

fn field(field: &old::Field) -> Field {
    match field {
        old::Field::Literal(text) => Field::Literal(text.clone()),
        old::Field::Single(variable) => Field::Single(variable.into()),
        old::Field::Array(count, variable) => Field::Array(span(count), variable.into()),
    }
}

fn span(span: &old::Span) -> Span {
    Span {
        counter: span.counter,
        first: (&span.first).into(),
        length: (&span.length).into(),
        until: None,
    }
}

fn properties(graph: old::Graph) -> Properties {
    let mut properties = Properties::default();
    for (stated, property) in [
        (graph.directed, Property::Directed),
        (graph.simple, Property::Simple),
        (graph.connected, Property::Connected),
        (graph.acyclic, Property::Acyclic),
    ] {
        if stated {
            properties.insert(property, Argument::None);
        }
    }
    properties
}

impl From<&old::Variable> for Variable {
    fn from(variable: &old::Variable) -> Self {
        let kind = match variable.kind.clone() {
            old::Kind::Word(alphabet) => Kind::Word(alphabet),
            old::Kind::Number {
                least_decimals,
                most_decimals,
            } => Kind::Number {
                least_decimals,
                most_decimals,
            },
        };
        let (low, high) = ((&variable.low).into(), (&variable.high).into());
        Self {
            total: variable.total.as_ref().map(Formula::from),
            distinct: variable.distinct,
            order: variable.order,
            ..Self::new(variable.slot, &variable.name, kind, low, high)
        }
    }
}

impl From<&old::Formula> for Formula {
    fn from(formula: &old::Formula) -> Self {
        Self::new((&formula.expr).into(), &formula.text)
    }
}

impl From<&old::Expr> for Expr {
    fn from(expr: &old::Expr) -> Self {
        let boxed = |inner: &old::Expr| Box::new(inner.into());
        match expr {
            old::Expr::Literal(value) => Self::Literal(*value),
            old::Expr::Number(slot) => Self::Number(*slot),
            old::Expr::Counter(depth) => Self::Counter(*depth),
            old::Expr::Element(slot, indices) => Self::Element(*slot, all(indices)),
            old::Expr::Length(slot, index) => Self::Length(*slot, boxed(index)),
            old::Expr::Binary(operator, a, b) => Self::Binary(*operator, boxed(a), boxed(b)),
            old::Expr::Not(inner) => Self::Not(boxed(inner)),
            old::Expr::Abs(inner) => Self::Abs(boxed(inner)),
            old::Expr::Fold {
                fold,
                counter,
                parts,
            } => Self::Fold {
                fold: *fold,
                counter: counter.clone(),
                parts: Box::new(parts.each_ref().map(Self::from)),
            },
        }
    }
}
