//! The list of a format's limits, and the constraints of a subtask.

use super::condition::Noun;
use super::math::{Scope, Unit};
use super::phrase::{Phrase, topic};
use super::values::Limit;
use super::{Entry, Prose};
use crate::format::{
    Choose, Expr, Item, Kind, Operator, Properties, Property, Repeat, Restriction, Set, Slot, Table,
};

impl<'a> Prose<'a> {
    /// Every bound and guarantee, each as a formula or a sentence.
    pub fn limits(&self) -> Vec<String> {
        let mut phrases = self.block(&self.format.body, None);
        phrases.extend(self.integers());
        let phrases = without_repeats(phrases).into_iter();
        phrases.map(Phrase::finished).collect()
    }

    /// The limits of the variables or tables called `name`, to stand within a sentence.
    pub fn limits_of(&self, name: &str) -> String {
        let phrases = without_repeats(self.block(&self.format.body, Some(name)));
        self.run_together(phrases).text
    }

    /// All the constraints that have been added to the format, as one formula or sentence.
    pub fn constraints(&self) -> String {
        self.run_together(self.restrictions()).finished()
    }

    pub(super) fn restrictions(&self) -> Vec<Phrase> {
        let word = |restriction: &Restriction| match restriction {
            Restriction::Bounds(slot, low, high) => {
                let entry = self.entries[slot];
                Phrase::formula(self.range(
                    entry,
                    &self.measure(entry),
                    low.as_ref(),
                    high.as_ref(),
                ))
            }
            Restriction::Total(slot, limit) => Phrase::words(self.total(self.entries[slot], limit)),
            Restriction::Words(slot, words) => {
                Phrase::words(self.one_of_words(self.entries[slot], words))
            }
            Restriction::Forms(slot, allowed) => self.forms(*slot, allowed),
            Restriction::Condition(condition) => self.rule(condition),
        };
        self.format.restrictions.iter().map(word).collect()
    }

    /// Names the forms that are left or those that are ruled out, whichever are fewer.
    fn forms(&self, choose: Slot, allowed: &[bool]) -> Phrase {
        let [left, gone] = [true, false].map(|wanted| {
            let tags = self.tags(choose).into_iter().zip(allowed);
            let tags = tags.filter(|(_, is_allowed)| **is_allowed == wanted);
            tags.map(|(tag, _)| tag).collect::<Vec<_>>()
        });
        let Noun { many, korean, .. } = self.noun(choose);
        Phrase::words(
            if gone.is_empty() || !left.is_empty() && left.len() < gone.len() {
                let types = self.types(&left);
                say!(
                    self,
                    "all {many} are {types}",
                    "{types} {korean}만 주어진다"
                )
            } else {
                let types = self.types(&gone);
                let topic = topic(korean);
                say!(
                    self,
                    "there are no {many} {types}",
                    "{types} {topic} 주어지지 않는다"
                )
            },
        )
    }

    /// Bounds alone do not say that a number is whole.
    fn integers(&self) -> Option<Phrase> {
        let kinds = || self.entries.values().map(|entry| &entry.variable.kind);
        if !kinds().any(|kind| *kind == Kind::INTEGER) {
            return None;
        }
        Some(Phrase::words(if kinds().any(|kind| kind.decimals() > 0) {
            say!(
                self,
                "all other numbers in the input are integers",
                "그 밖의 수는 모두 정수이다"
            )
        } else {
            say!(
                self,
                "all numbers in the input are integers",
                "입력으로 주어지는 수는 모두 정수이다"
            )
        }))
    }

    /// With `only`, nothing but the variables and tables of that name is worded.
    fn block(&self, body: &'a [Item], only: Option<&str>) -> Vec<Phrase> {
        body.iter().flat_map(|item| self.item(item, only)).collect()
    }

    fn item(&self, item: &'a Item, mut only: Option<&str>) -> Vec<Phrase> {
        match item {
            Item::Choose(choose) => return self.choose(item, choose, only),
            Item::Table(table) if only == Some(&self.format.names[table.slot]) => only = None,
            _ => {}
        }
        let limits = self.values(&chosen(Entry::of_item(item), only)).into_iter();
        let mut phrases: Vec<_> = limits.map(|limit| limit.phrase).collect();
        match (item, only) {
            (Item::Grid(grid), _) if only.is_none_or(|name| name == grid.cell.name) => {
                let name = self.inline(&self.name(&grid.cell.name, &[]));
                phrases.extend(
                    self.properties(&name, &grid.properties)
                        .into_iter()
                        .map(Phrase::words),
                );
            }
            (Item::Table(table), None) => {
                phrases.extend(self.table(table).into_iter().map(Phrase::words))
            }
            (Item::Repeat(repeat), None) => phrases.extend(self.round_number(repeat)),
            (Item::Require(require), None) if require.condition.fixed().is_none() => {
                phrases.push(self.rule(&require.condition.expr));
            }
            (Item::Set(set), None) => phrases.push(self.state(set)),
            _ => {}
        }
        if let Item::Repeat(repeat) = item {
            phrases.extend(self.block(&repeat.body, only));
        }
        phrases
    }

    /// What the counter of a block is, since the limits inside may name it.
    fn round_number(&self, repeat: &Repeat) -> Option<Phrase> {
        let counter = self.inline(&self.name(&self.format.names[repeat.span.counter?], &[]));
        let topic = topic(&counter);
        let ends = self.index_range(&repeat.span);
        let [first, last] = ends.map(|end| self.inline(&self.integer(&end, &Scope::default())));
        Some(Phrase::words(say!(
            self,
            "{counter} numbers the repetitions from {first} to {last}",
            "{topic} {first}부터 {last}까지의 반복 번호이다"
        )))
    }

    /// Bounds and rules may name a `var`, so its course has to be told.
    fn state(&self, set: &Set) -> Phrase {
        let name = self.inline(&self.name(&self.format.names[set.slot], &[]));
        let amount = |expr: &Expr| {
            let unit = Unit::Scaled(set.decimals);
            self.inline(
                &self
                    .math(&self.renumbered(expr), unit, &Scope::default())
                    .text,
            )
        };
        let value = amount(&set.value.expr);
        Phrase::words(match &set.value.expr {
            _ if set.declares => say!(
                self,
                "{name} is initially {value}",
                "{name}의 처음 값은 {value}이다"
            ),
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), own, step)
                if **own == Expr::Number(set.slot) =>
            {
                let step = amount(step);
                match operator {
                    Operator::Add => say!(
                        self,
                        "{name} then increases by {step}",
                        "{name}의 값이 {step}만큼 늘어난다"
                    ),
                    _ => say!(
                        self,
                        "{name} then decreases by {step}",
                        "{name}의 값이 {step}만큼 줄어든다"
                    ),
                }
            }
            _ => say!(
                self,
                "{name} then becomes {value}",
                "{name}의 다음 값은 {value}이다"
            ),
        })
    }

    /// What the rows form.
    fn table(&self, table: &Table) -> Vec<String> {
        let values = |count: usize| {
            let columns = table.columns.iter().take(count);
            let values: Vec<_> = columns
                .map(|it| self.any_value(self.entries[&it.slot]))
                .collect();
            values.join(", ")
        };
        let mut texts = Vec::new();
        if table.distinct {
            let row = values(table.columns.len());
            let (things, row) = match table.columns.len() {
                1 => ("values of", self.inline(&row)),
                2 => ("pairs", self.inline(&format!("({row})"))),
                _ => ("tuples", self.inline(&format!("({row})"))),
            };
            let topic = topic(&row);
            texts.push(say!(
                self,
                "all {things} {row} are distinct",
                "{topic} 모두 다르다"
            ));
        }
        let mut properties = table.properties.clone();
        let pair = self.inline(&if properties.has(Property::Disjoint) {
            format!("[{}]", values(2))
        } else {
            format!("({})", values(2))
        });
        if properties.is_tree() {
            let topic = topic(&pair);
            texts.push(say!(
                self,
                "the edges {pair} form a tree",
                "간선 {topic} 트리를 이룬다"
            ));
            Properties::tree()
                .iter()
                .for_each(|implied| properties.remove(implied));
        }
        let is_graph = |item: &&Item| matches!(item, Item::Table(table) if table.graph);
        let has_rival = table.graph && self.format.items().into_iter().filter(is_graph).count() > 1;
        for text in self.properties(&pair, &properties) {
            texts.push(if has_rival && !text.contains(&pair) {
                say!(
                    self,
                    "with the edges {pair}, {text}",
                    "간선 {pair}에 대해, {text}"
                )
            } else {
                text
            });
        }
        texts
    }

    /// A phrase names its forms if it is a rule, or if another form gives its variable other limits.
    fn choose(&self, item: &'a Item, choose: &'a Choose, only: Option<&str>) -> Vec<Phrase> {
        let entries = choose
            .arms
            .iter()
            .map(|arm| chosen(Entry::of_line(item, &arm.fields), only));
        let forms: Vec<_> = entries.map(|entries| self.values(&entries)).collect();
        let tags_with = |test: &dyn Fn(&Limit<'_>) -> bool| {
            let arms = choose.arms.iter().zip(&forms);
            let arms = arms.filter(|(_, limits)| limits.iter().any(test));
            arms.map(|(arm, _)| arm.tag.as_str()).collect::<Vec<_>>()
        };
        let mut phrases = Vec::new();
        for (arm, limits) in choose.arms.iter().zip(&forms) {
            for Limit { names, phrase } in limits {
                let agreeing = tags_with(&|other| other.phrase == *phrase);
                let concerned = tags_with(&|other| other.names.iter().any(|it| names.contains(it)));
                phrases.push(if agreeing == concerned {
                    phrase.clone()
                } else {
                    self.only_in(choose, &agreeing, phrase)
                });
            }
            let rules = self.block(&arm.after, only).into_iter();
            phrases.extend(rules.map(|rule| self.only_in(choose, &[&arm.tag], &rule)));
        }
        phrases
    }

    fn only_in(&self, choose: &Choose, tags: &[&str], phrase: &Phrase) -> Phrase {
        let Noun { many, korean, .. } = self.noun(choose.slot);
        let types = self.types(tags);
        let text = &phrase.text;
        let ending = if phrase.has_words { "" } else { "이다" };
        Phrase::words(say!(
            self,
            "in {many} {types}, {text}",
            "{types} {korean}에서 {text}{ending}"
        ))
    }
}

fn chosen<'a>(mut entries: Vec<Entry<'a>>, only: Option<&str>) -> Vec<Entry<'a>> {
    entries.retain(|entry| only.is_none_or(|name| name == entry.variable.name));
    entries
}

fn without_repeats(phrases: Vec<Phrase>) -> Vec<Phrase> {
    let mut kept = Vec::new();
    for phrase in phrases {
        if !kept.contains(&phrase) {
            kept.push(phrase);
        }
    }
    kept
}
