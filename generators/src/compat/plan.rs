//! Version 1 of the built-in generators, and what their `KEY=VALUE` arguments mean.

use super::builder::{Builder, Conditions, Obstacle};
use crate::compat::choice::{Choice, Limit};
use crate::kit::Rng;
use crate::recipe::Shuffle;
use crate::sample::Drain;
use crate::shapes::{Named, Shape, graph, grid, sequence, tree};
use casewright_validators::tree::{Expr, Field, Graph, Item, Kind, Slot, Variable};
use casewright_validators::{Format, Int, did_you_mean};

/// The shapes of the first release, which begin their tables.
type Shapes = &'static [&'static [Named]];
const SEQUENCES: Shapes = &[sequence::SHAPES.split_at(8).0];
const GRIDS: Shapes = &[grid::SHAPES.split_at(9).0];
const TREES: Shapes = &[tree::SHAPES.split_at(6).0];
const GRAPHS: Shapes = &[TREES[0], graph::SHAPES.split_at(3).0];

fn released_shuffles() -> [(&'static str, Shuffle); 4] {
    std::array::from_fn(|index| Shuffle::NAMED[index])
}

fn shape_names(shapes: Shapes) -> Vec<(&'static str, Shape)> {
    shapes
        .concat()
        .iter()
        .map(|named| (named.name, named.shape))
        .collect()
}

/// What a recipe says about one name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setting {
    /// For a number its values, for a word its lengths, for a `choose` its arms.
    pub(crate) values: Vec<Choice>,
    /// Positions in the alphabet.
    pub(crate) letters: Vec<Choice>,
    pub(crate) shape: Option<Shape>,
    pub(crate) shuffle: Option<Shuffle>,
}

/// Which of the header's variables are at their maximum, one bit each.
#[derive(Clone, Debug)]
pub(crate) struct Corners {
    pub(crate) header: Vec<Slot>,
    /// `None` walks through all corners, a case at a time.
    pub(crate) fixed: Option<u64>,
}

/// A built-in generator with its arguments, ready to make any number of inputs.
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    pub(crate) format: &'a Format,
    pub(crate) settings: Vec<Setting>,
    pub(crate) corners: Option<Corners>,
    pub(crate) conditions: Conditions,
    /// Arguments that one form of a `choose` took and another did not, each with the reason.
    pub(crate) ignored: Vec<(String, String)>,
}

/// What one key of a recipe sets.
#[derive(Clone, Copy)]
enum Role<'a> {
    Values(&'a Variable),
    Letters(&'a Variable),
    Length(&'a Variable),
    Arms(&'a casewright_validators::tree::Choose),
    Shape(Shapes),
    Shuffle,
}

/// Every key that recipes for `format` may use, with the slot that it sets. Arms of a `choose` may share a key.
fn keys(format: &Format) -> Vec<(String, Slot, Role<'_>)> {
    let mut keys = Vec::new();
    let mut add = |slot: Slot, suffix: &str, role| {
        keys.push((format!("{}{suffix}", format.names[slot]), slot, role))
    };
    for item in format.items() {
        match item {
            Item::Choose(choose) => add(choose.slot, "", Role::Arms(choose)),
            Item::Table(table) if table.graph.is_some() => {
                let tree = table.graph == Some(Graph::TREE);
                add(
                    table.slot,
                    ".shape",
                    Role::Shape(if tree { TREES } else { GRAPHS }),
                );
                add(table.slot, ".shuffle", Role::Shuffle);
            }
            _ => {}
        }
        let ends = if matches!(item, Item::Table(table) if table.graph.is_some()) {
            2
        } else {
            0
        };
        for variable in item.variables().into_iter().skip(ends) {
            let (slot, word, grid) = (
                variable.slot,
                variable.kind.alphabet().is_some(),
                matches!(item, Item::Grid(_)),
            );
            add(
                slot,
                "",
                if word {
                    Role::Letters(variable)
                } else {
                    Role::Values(variable)
                },
            );
            if word && !grid {
                add(slot, ".length", Role::Length(variable));
            }
            let single =
                |field: &Field| matches!(field, Field::Single(single) if single.slot == slot);
            if word || !item.lines().into_iter().flatten().any(single) {
                add(
                    slot,
                    ".shape",
                    Role::Shape(if grid { GRIDS } else { SEQUENCES }),
                );
            }
        }
    }
    keys
}

/// The keys that `random` and `boundary` take for `format`, each with the values that it allows.
pub fn parameters(format: &Format) -> Vec<(String, String)> {
    let mut found: Vec<(String, String)> = Vec::new();
    for (key, _, role) in keys(format) {
        let about = match role {
            Role::Values(variable) | Role::Length(variable) => {
                format!(
                    "{}..{}",
                    variable.bound_text(&variable.low),
                    variable.bound_text(&variable.high)
                )
            }
            Role::Letters(variable) => format!("letters of {}", variable.alphabet_text()),
            Role::Arms(choose) => choose
                .arms
                .iter()
                .map(|arm| arm.tag.as_str())
                .collect::<Vec<_>>()
                .join(", "),
            Role::Shape(shapes) => shape_names(shapes)
                .iter()
                .map(|(name, _)| *name)
                .collect::<Vec<_>>()
                .join(", "),
            Role::Shuffle => released_shuffles().map(|(name, _)| name).join(", "),
        };
        if found.iter().all(|(other, _)| *other != key) {
            found.push((key, about));
        }
    }
    found
}

impl<'a> Plan<'a> {
    /// Every value uniform within its bounds, except as `arguments` say.
    pub fn random(format: &'a Format, arguments: &[&str]) -> Result<Self, String> {
        let mut plan = Self::uniform(format);
        let keys = keys(format);
        for argument in arguments {
            let (key, value) = argument
                .split_once('=')
                .ok_or_else(|| format!("`{argument}` is not KEY=VALUE"))?;
            let outcomes: Vec<_> = keys
                .iter()
                .filter(|role| role.0 == key)
                .map(|&(_, slot, role)| plan.set(slot, role, value))
                .collect();
            let advice = || did_you_mean(key, keys.iter().map(|role| role.0.as_str()));
            let refusals = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
            plan.ignored.extend(
                refusals
                    .take(1)
                    .map(|reason| (argument.to_string(), reason.clone())),
            );
            let outcome = outcomes.into_iter().reduce(Result::or);
            outcome
                .ok_or_else(|| format!("there is no parameter `{key}`{}", advice()))?
                .map_err(|reason| format!("{argument}: {reason}"))?;
        }
        plan.conditions = Conditions::of(format, &plan.settings);
        Ok(plan)
    }

    /// Each variable of the header at its minimum or maximum, and half of all other numbers at theirs.
    /// Bit i of `corner=K` puts the i-th variable at its maximum.
    pub fn boundary(format: &'a Format, arguments: &[&str]) -> Result<Self, String> {
        let (corner, others): (Vec<&str>, Vec<&str>) = arguments
            .iter()
            .partition(|word| word.starts_with("corner="));
        let mut plan = Self::random(format, &others)?;
        let header = Self::header(format);
        let count = 1u64 << header.len();
        let parse = |word: &&str| {
            let corner = word["corner=".len()..]
                .parse()
                .ok()
                .filter(|&corner| corner < count);
            corner.ok_or_else(|| format!("{word}: the corners of this format are 0..{}", count - 1))
        };
        let fixed = corner.last().map(parse).transpose()?;
        let cases = format.cases().map(|(cases, _)| cases.slot);
        for variable in format
            .variables()
            .into_iter()
            .filter(|variable| !header.contains(&variable.slot))
        {
            let values = &mut plan.settings[variable.slot].values;
            if values.is_empty() && cases == Some(variable.slot) {
                *values = vec![Choice::only(
                    Limit::Min(if fixed.is_some() {
                        0
                    } else {
                        Int::from(count) - 1
                    }),
                    1,
                )];
            } else if values.is_empty() {
                *values = vec![
                    Choice::only(Limit::Min(0), 1),
                    Choice::only(Limit::Max(0), 1),
                    Choice::ALL,
                    Choice::ALL,
                ];
            }
        }
        plan.corners = Some(Corners { header, fixed });
        Ok(plan)
    }

    /// The slots that the bits of a corner stand for: the single values of a case, at most 16.
    pub fn header(format: &Format) -> Vec<Slot> {
        let body = format
            .cases()
            .map_or(&format.body, |(_, cases)| &cases.body);
        let fields = body
            .iter()
            .filter(|item| matches!(item, Item::Line(_)))
            .flat_map(Item::lines)
            .flatten();
        fields
            .filter_map(|field| {
                if let Field::Single(single) = field {
                    Some(single.slot)
                } else {
                    None
                }
            })
            .take(16)
            .collect()
    }

    /// One valid input, or why the arguments allow none.
    pub fn generate(&self, rng: &mut Rng) -> Result<Vec<u8>, String> {
        self.run(rng, &|| false, None)
            .map_err(|reason| reason.to_string())
    }

    /// [`generate`](Self::generate), handing the input to `write` in pieces so that a long last array needs no
    /// memory. After an error, nothing has been handed over.
    pub fn stream(&self, rng: &mut Rng, write: &mut dyn FnMut(&[u8])) -> Result<(), String> {
        let rest = self
            .run(rng, &|| false, Some(write))
            .map_err(|reason| reason.to_string())?;
        write(&rest);
        Ok(())
    }

    pub(crate) fn run(
        &self,
        rng: &mut Rng,
        stop: &dyn Fn() -> bool,
        mut drain: Option<Drain<'_>>,
    ) -> Result<Vec<u8>, Obstacle> {
        Builder::new(self, rng, stop, drain.as_mut().map(|drain| drain as _)).input()
    }

    fn uniform(format: &'a Format) -> Self {
        let settings = vec![Setting::default(); format.names.len()];
        Self {
            format,
            conditions: Conditions::of(format, &settings),
            settings,
            corners: None,
            ignored: Vec::new(),
        }
    }

    fn set(&mut self, slot: Slot, role: Role<'_>, text: &str) -> Result<(), String> {
        let setting = &mut self.settings[slot];
        match role {
            Role::Values(variable) | Role::Length(variable) => {
                setting.values = weighted(text, |range| {
                    Ok(vec![numbers(range, variable, self.format)?])
                })?;
            }
            Role::Letters(variable) => {
                setting.letters = weighted(text, |letters| positions(letters, variable))?
            }
            Role::Arms(choose) => {
                let arms: Vec<_> = choose
                    .arms
                    .iter()
                    .zip(0..)
                    .map(|(arm, index)| (arm.tag.as_str(), index))
                    .collect();
                setting.values = weighted(text, |tag| {
                    Ok(vec![Choice::only(Limit::Fixed(named(tag, &arms)?), 1)])
                })?;
            }
            Role::Shape(shapes) => setting.shape = Some(named(text, &shape_names(shapes))?),
            Role::Shuffle => setting.shuffle = Some(named(text, &released_shuffles())?),
        }
        Ok(())
    }
}

fn named<T: Copy>(text: &str, options: &[(&str, T)]) -> Result<T, String> {
    let found = options
        .iter()
        .find(|(name, _)| *name == text)
        .map(|&(_, option)| option);
    found.ok_or_else(|| {
        format!(
            "`{text}` is not known{}",
            did_you_mean(text, options.iter().map(|&(name, _)| name))
        )
    })
}

/// `part:weight,part:weight`, where a missing weight is 1.
fn weighted(
    text: &str,
    part: impl Fn(&str) -> Result<Vec<Choice>, String>,
) -> Result<Vec<Choice>, String> {
    let mut choices = Vec::new();
    for piece in text.split(',') {
        let (values, weight) = piece
            .rsplit_once(':')
            .filter(|(values, _)| !values.is_empty())
            .unwrap_or((piece, "1"));
        let weight = weight
            .parse()
            .map_err(|_| format!("the weight `{weight}` is not a whole number"))?;
        choices.extend(
            part(values)?
                .into_iter()
                .map(|choice| Choice { weight, ..choice }),
        );
    }
    if choices.iter().any(|choice| choice.weight > 0) {
        Ok(choices)
    } else {
        Err("this allows no value".into())
    }
}

/// `5`, `2..7`, `min`, `max-1` or `100..max`.
fn numbers(text: &str, variable: &Variable, format: &Format) -> Result<Choice, String> {
    let number = |text: &str| {
        scaled(text, &variable.kind).ok_or_else(|| {
            format!(
                "`{text}` is not min, max or a value that {} can have",
                variable.name
            )
        })
    };
    let limit = |text: &str| match (text, text.strip_prefix("min+"), text.strip_prefix("max-")) {
        ("min", ..) => Ok(Limit::Min(0)),
        ("max", ..) => Ok(Limit::Max(0)),
        (_, Some(above), _) => number(above).map(Limit::Min),
        (_, _, Some(below)) => number(below).map(Limit::Max),
        _ => match (number(text)?, format.extent(variable.slot)) {
            (value, Some((low, high))) if value < low || value > high => Err(format!(
                "{text} is outside {}..{}",
                variable.show(low),
                variable.show(high)
            )),
            (value, _) => Ok(Limit::Fixed(value)),
        },
    };
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    match (limit(from)?, limit(to)?) {
        (Limit::Fixed(from), Limit::Fixed(to)) if from > to => {
            Err(format!("the range {text} is empty"))
        }
        (from, to) => Ok(Choice::between(from, to, 1)),
    }
}

/// A fixed number as a format would write it, such as `2*10^5` or `0.25`, times 10^decimals.
fn scaled(text: &str, kind: &Kind) -> Option<Int> {
    let format = Format::parse(&format!(
        "line x in ({text})..({text}) decimals {}",
        kind.decimals()
    ))
    .ok()?;
    if let Expr::Literal(value) = format.variables().first()?.low.expr {
        Some(value)
    } else {
        None
    }
}

fn positions(letters: &str, variable: &Variable) -> Result<Vec<Choice>, String> {
    let alphabet = variable.kind.alphabet().unwrap_or_default();
    let position = |letter: char| {
        let found = alphabet
            .iter()
            .position(|&other| char::from(other) == letter);
        let choice = found.map(|position| Choice::only(Limit::Fixed(position as Int), 1));
        choice.ok_or_else(|| format!("`{letter}` is not in \"{}\"", variable.alphabet_text()))
    };
    match *letters.as_bytes() {
        [first, b'-', last] if !alphabet.contains(&b'-') => {
            (first..=last).map(char::from).map(position).collect()
        }
        _ => letters.chars().map(position).collect(),
    }
}
