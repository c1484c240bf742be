//! The layout that a statement gives the input: its lines, what counts them, and the name of each value.

mod display;
mod prose;

pub(super) use display::{Row, displayed};
pub(super) use prose::described;

use super::term::{Name, Term};
use crate::measure::{Id, Node, Role, Survey};
use crate::structure::{Count, Ending, Form, Item, Length, Line};
use casewright_validators::Int;
use casewright_validators::format::Operator;

/// What a statement calls one variable.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Label {
    /// Empty if it has no name.
    pub(super) base: String,
    /// The subscripts that belong to the name, such as `_1` where `x_1` and `x_2` are two variables.
    pub(super) suffix: String,
    /// How many subscripts select one number or one word.
    pub(super) rank: usize,
    /// The subscript of the first element or row, where that is not 1.
    pub(super) first: Option<Int>,
    /// The length of a word that is written as its letters.
    pub(super) length: Option<Term>,
    /// The position of the sentence that brings it in, unless a picture does.
    pub(super) told_in: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    label: Label,
    /// `None` for a single value.
    count: Option<Term>,
    /// Whether its values take turns with those of the other such fields, as in `x_1 y_1 … x_N y_N`.
    is_in_record: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Line(Vec<Field>),
    Repeat(Term, Vec<Shape>),
    /// Each form with its tag, in the order of the tags.
    Choice(Vec<(String, Vec<Field>)>),
}

pub(super) struct Layout(Vec<Shape>);

impl Field {
    fn new(label: Label, count: Option<Term>) -> Self {
        Self {
            label,
            count,
            is_in_record: false,
        }
    }
}

impl Label {
    pub(crate) fn plain(name: &str) -> Self {
        Self::of_single(&Name::plain(name))
    }

    /// For a name that stands for one value, whatever its subscripts.
    fn of_single(name: &Name) -> Self {
        let spelling = name.spelling().unwrap_or_default();
        Self {
            base: name.base.clone(),
            suffix: spelling.get(name.base.len()..).unwrap_or("").into(),
            ..Self::default()
        }
    }

    /// For a name whose subscripts count rows or elements.
    fn of_list(name: &Name) -> Self {
        Self {
            base: name.base.clone(),
            rank: name.subscripts.len(),
            ..Self::default()
        }
    }

    pub(crate) fn name_if_unnamed(&mut self, name: &str) {
        if self.base.is_empty() {
            self.base = name.into();
        }
    }

    pub(crate) fn name(&self) -> String {
        format!("{}{}", self.base, self.suffix)
    }
}

/// How many numbers there are from `first` to `last`.
fn count_between(first: &Term, last: &Term) -> Term {
    let before = first.clone().join(Operator::Subtract, Term::Number(1));
    match before.value() {
        Some(0) => last.clone(),
        _ => last.clone().join(Operator::Subtract, before),
    }
}

impl Layout {
    /// `None` if a structure cannot say it.
    pub(super) fn structure(&self) -> Option<Vec<Item>> {
        items(&self.0, &mut Vec::new()).filter(|items| !items.is_empty())
    }

    /// The label of each variable of a survey. If that has another structure, the values are matched by their order.
    /// If their numbers differ too, only a first line of the same width is named.
    pub(super) fn labels(&self, survey: &Survey) -> Vec<Option<Label>> {
        let is_read = |&id: &Id| {
            matches!(
                survey.role(id),
                Role::Single | Role::Element | Role::Cell | Role::Column
            )
        };
        let ids: Vec<_> = (0..survey.variables.len()).filter(is_read).collect();
        let mut fields = fields(&self.0);
        if fields.len() != ids.len() {
            fields.truncate(match (self.0.first(), survey.nodes.first()) {
                (Some(Shape::Line(stated)), Some(Node::Line(read)))
                    if stated.len() == read.leading.len() =>
                {
                    stated.len()
                }
                _ => 0,
            });
        }
        let mut labels = vec![None; survey.variables.len()];
        for (id, field) in ids.into_iter().zip(fields) {
            if field.count.is_some() && survey.role(id) == Role::Single {
                break;
            }
            labels[id] = Some(field.label.clone())
                .filter(|label| !label.base.is_empty() || label.told_in.is_some());
        }
        labels
    }
}

fn fields(shapes: &[Shape]) -> Vec<&Field> {
    let mut found = Vec::new();
    for shape in shapes {
        match shape {
            Shape::Line(line) => found.extend(line),
            Shape::Repeat(_, body) => found.extend(fields(body)),
            Shape::Choice(forms) => found.extend(forms.iter().flat_map(|(_, line)| line)),
        }
    }
    found
}

/// `scope` has a label for each position that a [`Count`] can read.
fn items(shapes: &[Shape], scope: &mut Vec<Label>) -> Option<Vec<Item>> {
    let mut found = Vec::new();
    for shape in shapes {
        let outer = scope.len();
        match shape {
            Shape::Line(fields) if fields.is_empty() => return None,
            Shape::Line(fields) => found.push(Item::Line(line(fields, scope)?)),
            Shape::Repeat(rounds, body) => {
                let ending = Ending::Counted(count(rounds, scope)?);
                scope.push(Label::default());
                found.push(Item::Repeat(ending, items(body, scope)?));
                scope.truncate(outer);
            }
            Shape::Choice(stated) => {
                let mut forms = Vec::new();
                for (tag, fields) in stated {
                    let line = line(fields, scope).filter(|it| it.record.is_none())?;
                    forms.push(Form::new(tag, vec![line]));
                    scope.truncate(outer);
                }
                found.push(Item::Choose(forms));
            }
        }
    }
    Some(found)
}

fn line(fields: &[Field], scope: &mut Vec<Label>) -> Option<Line> {
    let mut line = Line::default();
    let width = fields.iter().rev().take_while(|it| it.is_in_record).count();
    line.record = (width > 1).then_some(width);
    for field in &fields[..fields.len() - width.saturating_sub(1)] {
        match (&field.count, line.array) {
            (None, None) => {
                line.leading += 1;
                scope.push(field.label.clone());
            }
            (None, Some(_)) => line.trailing += 1,
            (Some(length), None) => line.array = Some(Length::Counted(count(length, scope)?)),
            (Some(_), Some(_)) => return None,
        }
    }
    Some(line)
}

fn count(term: &Term, scope: &[Label]) -> Option<Count> {
    let position = |name: &Name| {
        let exact = scope
            .iter()
            .rposition(|it| Some(it.name()) == name.spelling());
        exact.or(scope.iter().rposition(|it| it.base == name.base))
    };
    let operand = |term: &Term| position(term.name()?);
    match term {
        Term::Binary(Operator::Multiply, parts)
            if let [Some(a), Some(b)] = parts.each_ref().map(operand) =>
        {
            return Some(Count::Product(a, b));
        }
        Term::Binary(Operator::Power, parts) if parts[0] == Term::Number(2) => {
            return Some(Count::PowerOfTwo(operand(&parts[1])?, 0));
        }
        Term::Binary(operator @ (Operator::Add | Operator::Subtract), parts)
            if let Some(Count::PowerOfTwo(of, plus)) = count(&parts[0], scope) =>
        {
            let step = i16::try_from(parts[1].value()?).ok()?;
            let step = if *operator == Operator::Add {
                i32::from(step)
            } else {
                -i32::from(step)
            };
            return Some(Count::PowerOfTwo(of, plus + step));
        }
        _ => {}
    }
    let linear = term.linear(&position)?;
    let plus = linear.constant.try_into().ok()?;
    Some(match Vec::from_iter(linear.multiples)[..] {
        [] => Count::Fixed(plus),
        [(of, times @ 1..100)] => Count::Linear {
            times: times as i32,
            of,
            plus,
        },
        [(a, 1), (b, 1)] if plus == 0 => Count::Sum(a, b),
        [(a, 1), (b, -1)] | [(b, -1), (a, 1)] => Count::Difference(a, b, plus),
        _ => return None,
    })
}
