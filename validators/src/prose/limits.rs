//! The list of a format's limits.

use super::notation::{Language, condition, has_written_fold, rule};
use crate::format::{
    Arm, Choose, InputFormat, Item, Kind, Order, Properties, Property, Set, Span, Variable,
};
use crate::value::alphabet_text;

/// Bounds, and every other guarantee that can be put in few words, as lines of plain text. A rule
/// whose fold is written out is left to the author's own prose.
pub fn limits(format: &InputFormat, language: Language) -> Vec<String> {
    let mut lines = Vec::new();
    for line in (Wording { format, language }).block(&format.body) {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}

/// The constraints that have been added to `format`, as plain text.
pub fn constraints(format: &InputFormat, language: Language) -> Vec<String> {
    let word = |text: &String| match text.split_once(".total") {
        Some((name, limit))
            if let Some(variable) = format.variables().iter().find(|found| found.name == name) =>
        {
            sum_of(variable, language) + &condition(limit, language)
        }
        _ => rule(text, language),
    };
    format.expanded_constraints.iter().map(word).collect()
}

fn sum_of(variable: &Variable, language: Language) -> String {
    let name = &variable.name;
    let size = if variable.kind.is_word() {
        format!("|{name}|")
    } else {
        name.clone()
    };
    language.pick(
        format!("the sum of {size} in one input"),
        format!("한 입력에서 {size}의 합"),
    )
}

struct Wording<'a> {
    format: &'a InputFormat,
    language: Language,
}

/// A sentence in English and in Korean, of which only the one that is wanted is formatted.
macro_rules! say {
    ($wording:expr, $english:literal, $korean:literal) => {
        match $wording.language {
            Language::English => format!($english),
            Language::Korean => format!($korean),
        }
    };
}

impl Wording<'_> {
    fn block(&self, body: &[Item]) -> Vec<String> {
        body.iter().flat_map(|item| self.item(item)).collect()
    }

    fn item(&self, item: &Item) -> Vec<String> {
        if let Item::Choose(choose) = item {
            return choose
                .arms
                .iter()
                .flat_map(|arm| self.arm(choose, arm))
                .collect();
        }
        let variables = item.variables().into_iter();
        let mut lines: Vec<_> = variables
            .flat_map(|variable| self.variable(variable))
            .collect();
        match item {
            Item::Grid(grid) => lines.extend(self.properties(&grid.cell.name, &grid.properties)),
            Item::Table(table) => {
                let (name, mut properties) =
                    (&self.format.names[table.slot], table.properties.clone());
                if table.distinct {
                    lines.push(say!(
                        self,
                        "the rows of {name} are distinct",
                        "{name}의 행은 서로 다르다"
                    ));
                }
                if properties.is_tree() {
                    lines.push(say!(self, "the edges form a tree", "간선은 트리를 이룬다"));
                    Properties::tree()
                        .iter()
                        .for_each(|implied| properties.remove(implied));
                }
                lines.extend(self.properties(name, &properties));
            }
            Item::Repeat(repeat) => lines.extend(self.block(&repeat.body)),
            Item::Require(require) if !has_written_fold(&require.condition.text) => {
                lines.push(condition(&require.condition.expanded, self.language));
            }
            Item::Set(set) => lines.push(self.state(set)),
            _ => {}
        }
        lines
    }

    /// Bounds and rules may name a `var`, so its course has to be told.
    fn state(&self, set: &Set) -> String {
        let (name, value) = (&self.format.names[set.slot], &set.value.expanded);
        if set.declares {
            say!(
                self,
                "{name} starts at {value}",
                "{name}의 처음 값: {value}"
            )
        } else {
            say!(self, "{name} becomes {value}", "{name}의 다음 값: {value}")
        }
    }

    /// A line names its form if it is a rule, or if another form gives its variable other limits.
    fn arm(&self, choose: &Choose, arm: &Arm) -> Vec<String> {
        let tag = &arm.tag;
        let only_here = |line| {
            say!(
                self,
                "in a line that begins with {tag}: {line}",
                "{tag}(으)로 시작하는 줄에서 {line}"
            )
        };
        let fields = choose.arms.iter().flat_map(|arm| &arm.fields);
        let all: Vec<_> = fields.flat_map(|field| field.variables()).collect();
        let mut lines = Vec::new();
        for variable in arm.fields.iter().flat_map(|field| field.variables()) {
            let own = self.variable(variable);
            let mut namesakes = all.iter().filter(|other| other.name == variable.name);
            if namesakes.all(|other| self.variable(other) == own) {
                lines.extend(own);
            } else {
                lines.extend(own.into_iter().map(only_here));
            }
        }
        lines.extend(self.block(&arm.after).into_iter().map(only_here));
        lines
    }

    fn variable(&self, variable: &Variable) -> Vec<String> {
        let name = &variable.name;
        let mut lines = Vec::new();
        if !variable.kind.is_listed() {
            lines.push(variable.limits());
        }
        lines.extend(self.meaning_of_count(variable));
        lines.extend(self.kind(name, &variable.kind));
        if let Some(digits) = variable.digits {
            lines.push(say!(
                self,
                "{name} is padded with zeros to {digits} digits",
                "{name}: 앞을 0으로 채운 {digits}자리"
            ));
        }
        lines.extend(self.properties(name, &variable.properties));
        if variable.distinct || variable.distinct_rounds.is_some() {
            lines.push(say!(
                self,
                "the values of {name} are distinct",
                "{name}의 값은 서로 다르다"
            ));
        }
        if let Some(list) = variable.distinct_rounds.and_then(|rounds| rounds.list) {
            let list = &self.format.names[list];
            lines.push(say!(
                self,
                "{name} is none of the values of {list}",
                "{name}: {list}에 없는 값"
            ));
        }
        lines.extend(variable.order.map(|order| match order {
            Order::Ascending => say!(self, "{name} is in ascending order", "{name}: 오름차순"),
            Order::Descending => say!(self, "{name} is in descending order", "{name}: 내림차순"),
        }));
        if let Some(total) = &variable.total {
            lines.push(format!(
                "{} ≤ {}",
                sum_of(variable, self.language),
                variable.bound_text(total)
            ));
        }
        lines
    }

    /// What `variable` counts, if it is not written in the input.
    fn meaning_of_count(&self, variable: &Variable) -> Option<String> {
        let name = &variable.name;
        let counts = |span: &&Span| {
            span.count()
                .is_some_and(|count| count.slot == variable.slot)
        };
        let mut items = self.format.items().into_iter();
        Some(match items.find(|item| item.spans().iter().any(counts))? {
            Item::Repeat(repeat) if repeat.cases => {
                say!(
                    self,
                    "{name} is the number of cases, and is not given",
                    "{name}: 테스트 케이스의 수 (주어지지 않는다)"
                )
            }
            Item::Repeat(_) => {
                say!(
                    self,
                    "{name} is the number of repetitions, and is not given",
                    "{name}: 반복 횟수 (주어지지 않는다)"
                )
            }
            _ => say!(
                self,
                "{name} is the length of its list, and is not given",
                "{name}: 나열된 값의 수 (주어지지 않는다)"
            ),
        })
    }

    fn kind(&self, name: &str, kind: &Kind) -> Option<String> {
        Some(match kind {
            Kind::Number {
                most_decimals: 0, ..
            } => return None,
            &Kind::Number {
                least_decimals: least,
                most_decimals: most,
            } => {
                let unit = if most == 1 { "decimal" } else { "decimals" };
                match least {
                    0 => say!(
                        self,
                        "{name} has at most {most} {unit}",
                        "{name}: 소수점 아래 최대 {most}자리"
                    ),
                    _ if least == most => say!(
                        self,
                        "{name} has exactly {most} {unit}",
                        "{name}: 소수점 아래 정확히 {most}자리"
                    ),
                    _ => say!(
                        self,
                        "{name} has {least} to {most} {unit}",
                        "{name}: 소수점 아래 {least}자리 이상 {most}자리 이하"
                    ),
                }
            }
            Kind::Word(alphabet) => {
                let letters = self.letters(alphabet);
                say!(
                    self,
                    "{name} consists of {letters}",
                    "{name}의 문자: {letters}"
                )
            }
            Kind::OneOf(words) => {
                let words = words.join(", ");
                say!(self, "{name} is one of {words}", "{name}: {words} 중 하나")
            }
            Kind::From(list) => {
                let list = &self.format.names[*list];
                say!(
                    self,
                    "{name} is one of the words in {list}",
                    "{name}: {list}에 있는 단어 중 하나"
                )
            }
        })
    }

    fn letters(&self, alphabet: &[u8]) -> String {
        let visible: Vec<_> = alphabet
            .iter()
            .copied()
            .filter(u8::is_ascii_graphic)
            .collect();
        let text = match visible.len() {
            0 => return say!(self, "spaces", "공백"),
            94 => say!(self, "visible ASCII characters", "출력 가능한 ASCII 문자"),
            _ => alphabet_text(&visible),
        };
        if visible.len() == alphabet.len() {
            text
        } else {
            say!(self, "{text} and spaces", "{text} 및 공백")
        }
    }

    fn properties(&self, name: &str, properties: &Properties) -> Vec<String> {
        let word = |property: Property| {
            let definition = property.definition();
            let argument = match (properties.limit(property), properties.letters(property)) {
                (Some(limit), _) => limit.expanded.clone(),
                (_, letters) => format!("\"{}\"", alphabet_text(letters.unwrap_or_default())),
            };
            let sentence = self.language.pick(definition.english, definition.korean);
            sentence
                .replace("{name}", name)
                .replace("{argument}", &argument)
        };
        properties.iter().map(word).collect()
    }
}
