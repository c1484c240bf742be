//! What the `KEY=VALUE` arguments of a recipe mean to version 1.

use super::choice::{Choice, Limit};
use super::conditions::Conditions;
use super::{cases, covers};
use crate::recipe::{Corners, MAX_HEADER, Shuffle, ValueError, named};
use crate::shapes::Shape;
use casewright_validators::format::{Choose, Field, Item, Kind, Property, Slot, Table, Variable};
use casewright_validators::{InputFormat, Int};

/// Lists the shapes of one kind that version 1 knows. Later ones follow them in their enum.
type Shapes = fn() -> Vec<Shape>;

const SEQUENCES: Shapes = || Shape::all(Shape::Sequence).take(8).collect();
const GRIDS: Shapes = || Shape::all(Shape::Grid).take(9).collect();
const TREES: Shapes = || Shape::all(Shape::Tree).take(6).collect();
const GRAPHS: Shapes = || Shape::all(Shape::Graph).take(3).collect();
const SHUFFLES: [&str; 4] = ["yes", "no", "labels", "edges"];

/// What a recipe says about one name.
#[derive(Clone, Debug, Default)]
pub(super) struct Setting {
    /// For a number its values, for a word its lengths, for a `choose` its arms.
    pub(super) values: Vec<Choice>,
    /// Positions in the alphabet.
    pub(super) letters: Vec<Choice>,
    pub(super) shape: Option<Shape>,
    pub(super) shuffle: Option<Shuffle>,
}

/// A recipe that version 1 accepts, ready to make any number of inputs.
#[derive(Clone, Debug)]
pub(crate) struct Plan<'a> {
    pub(super) format: &'a InputFormat,
    pub(super) settings: Vec<Setting>,
    pub(super) corners: Option<Corners>,
    pub(super) conditions: Conditions,
    /// Arguments that one form of a `choose` took and another did not, each with the reason.
    pub(crate) ignored: Vec<(String, ValueError)>,
}

/// What one key of a recipe sets.
#[derive(Clone, Copy)]
enum Role<'a> {
    /// The values of a number, or the length of a word.
    Values(&'a Variable),
    Letters(&'a Variable),
    Arms(&'a Choose),
    Shape(&'static [Shapes]),
    Shuffle,
}

/// Every key of `format`, with the slot that it sets. The arms of a `choose` may share a key.
fn keys(format: &InputFormat) -> Vec<(String, Slot, Role<'_>)> {
    let mut keys = Vec::new();
    let mut add = |slot: Slot, suffix: &str, role| {
        keys.push((format!("{}{suffix}", format.names[slot]), slot, role))
    };
    for item in format.items() {
        let mut variables = item.variables();
        match item {
            Item::Choose(choose) => add(choose.slot, "", Role::Arms(choose)),
            Item::Table(table) if table.graph => {
                let shapes: &[_] = if is_tree(table) {
                    &[TREES]
                } else {
                    &[TREES, GRAPHS]
                };
                add(table.slot, ".shape", Role::Shape(shapes));
                add(table.slot, ".shuffle", Role::Shuffle);
                // The ends of the edges have no keys of their own.
                variables.drain(..2);
            }
            _ => {}
        }
        let is_grid = matches!(item, Item::Grid(_));
        for variable in variables {
            let slot = variable.slot;
            let is_word = variable.kind.is_word();
            if is_word {
                add(slot, "", Role::Letters(variable))
            } else {
                add(slot, "", Role::Values(variable))
            }
            if is_word && !is_grid {
                add(slot, ".length", Role::Values(variable));
            }
            if is_grid {
                add(slot, ".shape", Role::Shape(&[GRIDS]));
            } else if is_word || !singles(item).contains(&slot) {
                add(slot, ".shape", Role::Shape(&[SEQUENCES]));
            }
        }
    }
    keys
}

/// Whether a graph has just the properties that `tree` gives it.
pub(super) fn is_tree(table: &Table) -> bool {
    table.properties.is_tree() && table.properties.has(Property::Simple)
}

fn singles(item: &Item) -> Vec<Slot> {
    let slot = |field: &Field| match field {
        Field::Single(single) => Some(single.slot),
        _ => None,
    };
    let fields = item.lines().into_iter().flatten();
    fields.filter_map(slot).collect()
}

/// The slots that the bits of a corner stand for: the first single values of a case.
pub(crate) fn header(format: &InputFormat) -> Vec<Slot> {
    let body = cases(format).map_or(&format.body, |(_, block)| &block.body);
    let lines = body.iter().filter(|item| matches!(item, Item::Line(_)));
    lines.flat_map(singles).take(MAX_HEADER).collect()
}

impl<'a> Plan<'a> {
    /// Every value uniform within its bounds, except as `arguments` say. `None` if version 1 does
    /// not know the format or an argument.
    pub(crate) fn random(format: &'a InputFormat, arguments: &[&str]) -> Option<Self> {
        if !covers(format) {
            return None;
        }
        let keys = keys(format);
        let mut settings = vec![Setting::default(); format.names.len()];
        let mut ignored = Vec::new();
        for &argument in arguments {
            let (name, value) = argument.split_once('=')?;
            let mut is_taken = false;
            let mut refusal = None;
            for &(_, slot, role) in keys.iter().filter(|(key, ..)| key == name) {
                match settings[slot].set(format, role, value) {
                    Ok(()) => is_taken = true,
                    Err(reason) => refusal = refusal.or(Some(reason)),
                }
            }
            if !is_taken {
                return None;
            }
            ignored.extend(refusal.map(|reason| (argument.to_owned(), reason)));
        }
        Some(Self {
            format,
            conditions: Conditions::of(format, &settings),
            settings,
            corners: None,
            ignored,
        })
    }

    /// Like [`random`](Self::random), with each value of the header at its minimum or maximum, and
    /// half of all other numbers at theirs.
    pub(crate) fn boundary(format: &'a InputFormat, arguments: &[&str]) -> Option<Self> {
        let (corners, others) = Corners::split(arguments);
        let mut plan = Self::random(format, &others)?;
        let corners = Corners::new(header(format), &corners).ok()?;
        let case_count = cases(format).map(|(count, _)| count.slot);
        for variable in format.variables() {
            let values = &mut plan.settings[variable.slot].values;
            if !values.is_empty() || corners.header.contains(&variable.slot) {
                continue;
            }
            *values = if case_count == Some(variable.slot) {
                vec![Choice::only(Limit::Min(corners.cases_needed() - 1))]
            } else {
                let [least, greatest] = [Limit::Min(0), Limit::Max(0)].map(Choice::only);
                vec![least, greatest, Choice::ALL, Choice::ALL]
            };
        }
        plan.corners = Some(corners);
        Some(plan)
    }
}

impl Setting {
    fn set(&mut self, format: &InputFormat, role: Role<'_>, text: &str) -> Result<(), ValueError> {
        match role {
            Role::Values(variable) => {
                self.values = weighted(text, |range| Ok(vec![numbers(range, variable, format)?]))?;
            }
            Role::Letters(word) => self.letters = weighted(text, |it| positions(it, word))?,
            Role::Arms(choose) => {
                self.values = weighted(text, |tag| {
                    let tags = choose.arms.iter().map(|arm| arm.tag.as_str());
                    Ok(vec![Choice::only(Limit::Fixed(named(tag, tags.zip(0..))?))])
                })?;
            }
            Role::Shape(tables) => {
                let known = tables.iter().flat_map(|list| list());
                self.shape = Some(named(text, known.map(|it| (it.name(), it)))?);
            }
            Role::Shuffle => {
                let known = Shuffle::NAMED.into_iter();
                self.shuffle = Some(named(text, known.filter(|it| SHUFFLES.contains(&it.0)))?);
            }
        }
        Ok(())
    }
}

/// `part:weight,part:weight`, where a missing weight is 1.
fn weighted(
    text: &str,
    part: impl Fn(&str) -> Result<Vec<Choice>, ValueError>,
) -> Result<Vec<Choice>, ValueError> {
    let mut choices = Vec::new();
    for piece in text.split(',') {
        let (values, weight) = match piece.rsplit_once(':') {
            None | Some(("", _)) => (piece, "1"),
            Some(parts) => parts,
        };
        let bad_weight = |_| ValueError::Weight(weight.into());
        let weight = weight.parse().map_err(bad_weight)?;
        choices.extend(part(values)?.into_iter().map(|it| Choice { weight, ..it }));
    }
    if choices.iter().any(|choice| choice.weight > 0) {
        Ok(choices)
    } else {
        Err(ValueError::Weightless)
    }
}

/// `5`, `2..7`, `min`, `max-1` or `100..max`.
fn numbers(text: &str, variable: &Variable, format: &InputFormat) -> Result<Choice, ValueError> {
    let number = |text: &str| {
        scaled(text, &variable.kind)
            .ok_or_else(|| ValueError::NotFixed(text.into(), variable.name.clone()))
    };
    let limit = |text: &str| match (text, text.strip_prefix("min+"), text.strip_prefix("max-")) {
        ("min", ..) => Ok(Limit::Min(0)),
        ("max", ..) => Ok(Limit::Max(0)),
        (_, Some(above), _) => number(above).map(Limit::Min),
        (_, _, Some(below)) => number(below).map(Limit::Max),
        _ => match (number(text)?, format.extent(variable.slot)) {
            (value, Some((low, high))) if value < low || value > high => {
                let [low, high] = [low, high].map(|bound| variable.show(bound));
                Err(ValueError::Outside(text.into(), low, high))
            }
            (value, _) => Ok(Limit::Fixed(value)),
        },
    };
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    match (limit(from)?, limit(to)?) {
        (Limit::Fixed(from), Limit::Fixed(to)) if from > to => {
            Err(ValueError::EmptyRange(text.into()))
        }
        (from, to) => Ok(Choice::between(from, to)),
    }
}

/// A fixed number as a format would write it, such as `2*10^5` or `0.25`, times 10^decimals.
fn scaled(text: &str, kind: &Kind) -> Option<Int> {
    let decimals = kind.decimals();
    let source = format!("line x in ({text})..({text}) decimals {decimals}");
    let format = InputFormat::parse(&source).ok().filter(covers)?;
    format.variables().first()?.low.fixed()
}

fn positions(letters: &str, word: &Variable) -> Result<Vec<Choice>, ValueError> {
    let alphabet = word.kind.alphabet().unwrap_or_default();
    let position = |letter: char| {
        let found = alphabet.iter().position(|&it| char::from(it) == letter);
        let choice = found.map(|position| Choice::only(Limit::Fixed(position as Int)));
        choice.ok_or_else(|| ValueError::Letter(letter, word.alphabet_text()))
    };
    match *letters.as_bytes() {
        [first, b'-', last] if !alphabet.contains(&b'-') => {
            (first..=last).map(char::from).map(position).collect()
        }
        _ => letters.chars().map(position).collect(),
    }
}
