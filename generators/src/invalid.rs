//! Inputs that break one rule of a format each, for testing validators.
//!
//! Each comes from the format with that one rule relaxed, so it keeps to all the others where it can.

use crate::build::{Builder, Demands};
use crate::explore::{explore, varied};
use crate::kit::Rng;
use crate::pool::{Choice, Limit};
use casewright_validators::tree::{
    Expr, Field, Formula, Graph, Item, Kind, Operator, Require, Slot, Table, Variable,
};
use casewright_validators::{Format, Int, Rule};

/// One way to be invalid.
#[derive(Clone, Debug)]
pub struct Violation {
    /// A name fit for a file, such as `N-too-high`.
    pub name: String,
    /// The rule at stake.
    pub rule: Rule,
    /// An input that the format refuses for that rule; `None` if none was found, as when other rules imply it.
    pub input: Option<Vec<u8>>,
}

/// A violation of each rule of `format`, and of the layout. The same format always gives the same ones.
pub fn violations(format: &Format) -> Vec<Violation> {
    let mut deriver = Deriver {
        format,
        rng: Rng::new(0),
        found: Vec::new(),
    };
    for item in format.items() {
        item.variables()
            .into_iter()
            .for_each(|variable| deriver.variable(variable));
        match item {
            Item::Table(table) => deriver.table(table),
            Item::Require(require) => deriver.require(require),
            Item::Choose(choose) => choose
                .arms
                .iter()
                .flat_map(|arm| &arm.requires)
                .for_each(|rule| deriver.require(rule)),
            _ => {}
        }
    }
    deriver.text();
    deriver.found
}

struct Deriver<'a> {
    format: &'a Format,
    rng: Rng,
    found: Vec<Violation>,
}

fn each_item(body: &mut [Item], change: &impl Fn(&mut Item)) {
    for item in body {
        change(item);
        if let Item::Repeat(repeat) = item {
            each_item(&mut repeat.body, change);
        }
    }
}

fn variables(item: &mut Item) -> Vec<&mut Variable> {
    let of_fields = |field| {
        if let &mut (Field::Single(ref mut found) | Field::Array(_, ref mut found)) = field {
            Some(found)
        } else {
            None
        }
    };
    match item {
        Item::Line(fields) => fields.iter_mut().filter_map(of_fields).collect(),
        Item::Choose(choose) => choose
            .arms
            .iter_mut()
            .flat_map(|arm| &mut arm.fields)
            .filter_map(of_fields)
            .collect(),
        Item::Grid(grid) => vec![&mut grid.cell],
        Item::Table(table) => table.columns.iter_mut().collect(),
        Item::Repeat(_) | Item::Require(_) => Vec::new(),
    }
}

fn shift(formula: &mut Formula, operator: Operator, by: Int) {
    formula.expr = Expr::binary(operator, formula.expr.clone(), Expr::Literal(by));
}

impl Deriver<'_> {
    /// Draws from the relaxed format, with `push` applied to one slot, until the real one refuses for `rule`.
    fn derive(
        &mut self,
        name: String,
        rule: Rule,
        push: Option<(Slot, Limit)>,
        relax: impl Fn(&mut Item),
    ) {
        let mut relaxed = self.format.clone();
        each_item(&mut relaxed.body, &relax);
        let (mut whole, mut partial) = (None, None);
        for (attempt, max_bytes) in [[200; 40], [5000; 40]]
            .concat()
            .into_iter()
            .chain([8 << 20; 6])
            .enumerate()
        {
            let mut plan = varied(&relaxed, max_bytes, &mut self.rng);
            // Looking ahead would steer clear of a value that leaves the rest impossible.
            if attempt % 8 == 7 && partial.is_none() {
                plan.demands = Demands::none(&relaxed);
            }
            if let Some((cases, _)) = relaxed.cases().filter(|_| matches!(rule, Rule::Total(_))) {
                plan.settings[cases.slot].values =
                    vec![Choice::between(Limit::Min(1), Limit::Min(20), 1)];
            }
            push.into_iter().for_each(|(slot, limit)| {
                plan.settings[slot].values = vec![Choice::only(limit, 1)]
            });
            let breaks = |input: &Vec<u8>| {
                self.format
                    .validate(input)
                    .is_err_and(|fault| fault.rule == rule)
            };
            match Builder::new(&plan, &mut self.rng).input(None) {
                Ok(input) => whole = Some(input).filter(breaks),
                // A count of -1 cannot be followed by anything, but the start alone is invalid for that reason.
                Err((start, _)) => partial = partial.or(Some(start).filter(breaks)),
            }
            if whole.is_some() {
                break;
            }
        }
        // The first input found for a rule is enough.
        self.found
            .pop_if(|last| last.rule == rule && last.input.is_none());
        if self.found.last().is_some_and(|last| last.rule == rule) {
            return;
        }
        let taken = self
            .found
            .iter()
            .filter(|other| {
                other
                    .name
                    .trim_end_matches(|c: char| c.is_ascii_digit() || c == '-')
                    == name
            })
            .count();
        let name = if taken == 0 {
            name
        } else {
            format!("{name}-{}", taken + 1)
        };
        self.found.push(Violation {
            name,
            rule,
            input: whole.or(partial),
        });
    }

    fn variable(&mut self, variable: &Variable) {
        let slot = variable.slot;
        let word = variable.kind.alphabet().is_some();
        let grid_row = word
            && self
                .format
                .items()
                .iter()
                .any(|item| matches!(item, Item::Grid(grid) if grid.cell.slot == slot));
        let mut derive =
            |suffix: &str, rule, push: Option<Limit>, relax: &dyn Fn(&mut Variable)| {
                let name = format!("{}-{suffix}", variable.name);
                self.derive(name, rule, push.map(|limit| (slot, limit)), |item| {
                    // Both ends of an edge take their range from the first.
                    if let Item::Table(table @ Table { graph: Some(_), .. }) = item
                        && table.columns[..2].iter().any(|end| end.slot == slot)
                    {
                        table.graph = None;
                    }
                    variables(item)
                        .into_iter()
                        .filter(|other| other.slot == slot)
                        .for_each(relax);
                });
            };
        let would_be_empty = word && variable.low.expr == Expr::Literal(1);
        if !grid_row && !would_be_empty {
            derive(
                "too-low",
                Rule::Low(slot),
                (!variable.distinct).then_some(Limit::Min(0)),
                &|relaxed| {
                    shift(&mut relaxed.low, Operator::Subtract, 1);
                    relaxed.high = if variable.distinct {
                        relaxed.high.clone()
                    } else {
                        relaxed.low.clone()
                    };
                    relaxed.distinct = false;
                },
            );
        }
        if !grid_row {
            derive(
                "too-high",
                Rule::High(slot),
                Some(Limit::Max(0)),
                &|relaxed| {
                    shift(&mut relaxed.high, Operator::Add, 1);
                    (relaxed.total, relaxed.distinct) = (None, false);
                },
            );
        }
        if variable.kind != Kind::INTEGER {
            derive(
                "misspelled",
                Rule::Spelling(slot),
                None,
                &|relaxed| match &mut relaxed.kind {
                    Kind::Word(alphabet) => {
                        *alphabet = (b'!'..=b'~')
                            .rev()
                            .filter(|letter| !alphabet.contains(letter))
                            .take(1)
                            .chain(alphabet.clone())
                            .collect()
                    }
                    Kind::Number { most_decimals, .. } => {
                        *most_decimals += 1;
                        shift(&mut relaxed.low, Operator::Multiply, 10);
                        shift(&mut relaxed.high, Operator::Multiply, 10);
                    }
                },
            );
        }
        if variable.total.is_some() {
            for (suffix, operator, by) in [
                ("just-over-total", Operator::Add, 1),
                ("over-total", Operator::Multiply, 2),
            ] {
                let raise = |relaxed: &mut Variable| {
                    relaxed
                        .total
                        .iter_mut()
                        .for_each(|total| shift(total, operator, by))
                };
                derive(suffix, Rule::Total(slot), Some(Limit::Max(0)), &raise);
            }
        }
        if variable.distinct {
            derive("repeated", Rule::Distinct(slot), None, &|relaxed| {
                relaxed.distinct = false
            });
        }
        if variable.order.is_some() {
            derive("unsorted", Rule::Sorted(slot), None, &|relaxed| {
                relaxed.order = None
            });
        }
    }

    fn table(&mut self, table: &Table) {
        let (slot, graph) = (table.slot, table.graph.unwrap_or_default());
        // With one edge fewer than vertices, a graph that falls apart has a cycle, which is reported first.
        let tree = graph == Graph::TREE;
        let forest = graph.acyclic && !graph.directed;
        let relaxations = [
            (table.distinct, "repeated", Rule::Distinct(slot), graph),
            (
                graph.simple,
                "not-simple",
                Rule::Simple(slot),
                Graph {
                    simple: false,
                    acyclic: graph.acyclic && !forest,
                    connected: graph.connected && !tree,
                    ..graph
                },
            ),
            (
                graph.connected && !tree,
                "disconnected",
                Rule::Connected(slot),
                Graph {
                    connected: false,
                    ..graph
                },
            ),
            (
                graph.acyclic,
                "cyclic",
                Rule::Acyclic(slot),
                Graph {
                    acyclic: false,
                    connected: graph.connected && !tree,
                    ..graph
                },
            ),
        ];
        for (_, suffix, rule, relaxed) in relaxations.into_iter().filter(|relaxation| relaxation.0)
        {
            self.derive(
                format!("{}-{suffix}", self.format.names[slot]),
                rule,
                None,
                |item| match item {
                    Item::Table(table) if table.slot == slot => {
                        (table.distinct, table.graph) = (false, table.graph.map(|_| relaxed))
                    }
                    _ => {}
                },
            );
        }
    }

    fn require(&mut self, require: &Require) {
        let text = &require.condition.text;
        let negate = |other: &mut Require| {
            if other.condition.text == *text {
                other.condition.expr = Expr::Not(Box::new(other.condition.expr.clone()));
            }
        };
        self.derive(
            "broken-rule".into(),
            Rule::Require(text.clone()),
            None,
            |item| match item {
                Item::Require(other) => negate(other),
                Item::Choose(choose) => choose
                    .arms
                    .iter_mut()
                    .flat_map(|arm| &mut arm.requires)
                    .for_each(negate),
                _ => {}
            },
        );
    }

    /// Damage to the text itself.
    fn text(&mut self) {
        let Some(valid) = [200, 1 << 20]
            .into_iter()
            .find_map(|size| explore(self.format, size, &mut self.rng))
        else {
            return;
        };
        let valid = String::from_utf8_lossy(&valid);
        let body = valid.strip_suffix('\n').unwrap_or(&valid);
        let first = self
            .format
            .variables()
            .first()
            .map_or(0, |variable| variable.slot);
        let damaged = [
            ("empty", Rule::Structure, String::new()),
            (
                "last-line-missing",
                Rule::Structure,
                body.trim_end_matches(|c| c != '\n').into(),
            ),
            ("extra-line", Rule::Structure, format!("{valid}1\n")),
            ("extra-value", Rule::Structure, format!("{body} 1\n")),
            ("leading-zero", Rule::Spelling(first), format!("0{valid}")),
            ("trailing-space", Rule::Layout, format!("{body} \n")),
            ("blank-line", Rule::Layout, format!("{valid}\n")),
            ("no-final-newline", Rule::Layout, body.into()),
        ];
        for (name, rule, text) in damaged {
            if self
                .format
                .validate(text.as_bytes())
                .is_err_and(|fault| fault.rule == rule)
            {
                self.found.push(Violation {
                    name: name.into(),
                    rule,
                    input: Some(text.into_bytes()),
                });
            }
        }
    }
}
