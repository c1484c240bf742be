//! The claims that one phrase makes, from what its placeholders stand for.

use super::{AnswerPromise, Claim, Reader, unfolded};
use crate::rules::Use;
use crate::statement::parser::comparison;
use crate::statement::phrases::{self, Found, Meaning};
use crate::statement::term::{Chain, Name, Term, members};
use casewright_validators::Int;
use casewright_validators::format::Operator::{Add, Equal, NotEqual};
use itertools::Itertools;

impl Reader<'_> {
    /// `None` if the formulas do not suit the phrase.
    pub(super) fn meant(&mut self, meaning: Meaning, found: &Found<'_>) -> Option<Vec<Claim>> {
        // In "a string of `a` and `b`", the first letter is no count.
        if let Some(Term::Text(_)) = self.term(found, "count") {
            return None;
        }
        let sentence = self.sentence;
        let written = self.written(found);
        let subjects = members(&written);
        let names = || {
            subjects
                .iter()
                .map(|it| it.name().cloned())
                .collect::<Option<Vec<_>>>()
        };
        let each = |claim: &dyn Fn(Name) -> Claim| Some(names()?.into_iter().map(claim).collect());
        let conditions = || sentence.chains(found.part("condition"));
        match meaning {
            Meaning::Subject | Meaning::Word => {
                names()?;
                if self.subject.is_empty() {
                    self.subject = written;
                }
                if meaning == Meaning::Word {
                    each(&Claim::Word)
                } else {
                    None
                }
            }
            Meaning::Says(template) => self.says(template, subjects, found),
            Meaning::Occurs(template) => self.occurs(template, &written, found),
            Meaning::Letters => {
                let letters = self.alphabet(found)?;
                each(&|name| Claim::Letters(name, letters.clone()))
            }
            Meaning::Digits => each(&|name| Claim::Letters(name, (b'0'..=b'9').collect())),
            Meaning::Starts => {
                let letters = self.alphabet(found)?;
                each(&|name| Claim::Starts(name, letters.clone()))
            }
            Meaning::StartsOtherwise => {
                let letter = self.term(found, "n").and_then(|it| letter_of(&it));
                each(&|name| Claim::StartsOtherwise(name, letter.unwrap_or(b'0')))
            }
            Meaning::Affix(side) => {
                let text = |term| match term {
                    Term::Text(text) => Some(text),
                    _ => None,
                };
                let values = sentence.terms(found.part("values")).into_iter();
                let texts: Vec<_> = values.map(text).collect::<Option<_>>()?;
                each(&|name| Claim::Affix(name, side, texts.clone()))
            }
            Meaning::Shows(letter) => {
                let count = Term::Occurrences(Name::default(), letter);
                filled("x >= 1", &[count], &|_| None)
            }
            Meaning::Has(template) => {
                let element = subjects.first()?.name()?.at(Term::index());
                match filled(template, &[element], &|name| self.term(found, name))?.pop()? {
                    Claim::Chain(chain) => Some(vec![Claim::Exists(chain)]),
                    _ => None,
                }
            }
            Meaning::Varies => each(&|name| {
                let next = Term::index().join(Add, Term::Number(1));
                let [this, next] = [Term::index(), next].map(|it| name.at(it));
                Claim::Chain(Chain::pair(&this, NotEqual, &next))
            }),
            Meaning::Lacks => {
                let letter = letter_of(&self.term(found, "n")?)?;
                each(&|name| Claim::Lacks(name, letter))
            }
            Meaning::Holds => Some(
                sentence
                    .chains(found.part("named"))
                    .into_iter()
                    .flat_map(unfolded)
                    .collect(),
            ),
            Meaning::Every(values, template) => {
                let each = [Term::Name(Name::plain("x"))];
                match filled(template, &each, &|name| self.term(found, name))?.pop()? {
                    Claim::Chain(chain) => Some(vec![Claim::Every(values, chain)]),
                    _ => None,
                }
            }
            Meaning::Exists => Some(vec![Claim::Exists(
                conditions().into_iter().exactly_one().ok()?,
            )]),
            Meaning::ExistsTimes => {
                let chain = conditions().into_iter().exactly_one().ok()?;
                let times = self.term(found, "count")?.value()?;
                Some(vec![Claim::ExistsTimes(chain, times)])
            }
            Meaning::Never => {
                let (left, right) = equation(&conditions())?;
                Some(vec![Claim::Chain(Chain::pair(&left, NotEqual, &right))])
            }
            Meaning::Covering => {
                let range = conditions()
                    .pop()
                    .map_or(sentence.terms(found.part("values")), |it| it.terms);
                let list = match &sentence.chains(found.part("other"))[..] {
                    [] => subjects.first()?.clone(),
                    other => {
                        equation(other)
                            .filter(|(_, value)| range.contains(value))?
                            .0
                    }
                };
                Some(vec![Claim::Covering(
                    list.name()?.clone(),
                    range.last()?.clone(),
                )])
            }
            Meaning::Distinct => Some(vec![Claim::Distinct(written)]),
            Meaning::Tally(relation) => {
                let (list, value) = equation(&conditions()).unzip();
                let list = list.or(subjects.first().cloned())?.name()?.clone();
                let count = self.term(found, "count")?;
                value
                    .is_none_or(|it| it.letter().is_some())
                    .then(|| vec![Claim::Tally(list, relation, count)])
            }
            Meaning::DistinctLetters => each(&Claim::DistinctLetters),
            Meaning::Anagram => anagram(subjects.first()?.name()?, &self.term(found, "n")?),
            Meaning::DistinctPoints => Some(vec![Claim::DistinctPoints]),
            Meaning::Sorted(order, is_strict) => {
                each(&|name| Claim::Sorted(name, order, is_strict))
            }
            Meaning::Permutation => each(&Claim::Permutation),
            Meaning::Decimals(is_exact) => {
                let most = self.term(found, "count")?.value()?;
                Some(vec![Claim::Decimals(if is_exact { most } else { 0 }, most)])
            }
            Meaning::Is(property) => each(&|name| Claim::Is(name, property)),
            Meaning::Graph(property) => {
                Some(vec![Claim::Graph(property, self.term(found, "high"))])
            }
            Meaning::Tree => Some(vec![Claim::Tree]),
            Meaning::Matrix => each(&Claim::Matrix),
            Meaning::Polygon(property) => Some(vec![Claim::Polygon(property)]),
            Meaning::Either => self.either(found).map(|claim| vec![claim]),
            Meaning::Given => {
                self.reading.guards.extend(conditions());
                Some(Vec::new())
            }
            Meaning::Forms => self.note_forms(found).then(Vec::new),
            Meaning::Asked => Some(vec![Claim::Asked]),
            Meaning::Query(step) => {
                let is_of_a_form = !self.reading.tags.is_empty() || !self.reading.guards.is_empty();
                let step = match self.term(found, "count") {
                    Some(count) => Use::Needs(count.value()?),
                    None => step,
                };
                is_of_a_form.then(|| vec![Claim::Query(step)])
            }
            Meaning::Cases => {
                self.reading.speaks_of_cases = true;
                None
            }
            Meaning::Solvable => Some(vec![Claim::Answer(AnswerPromise::Exists)]),
            Meaning::AnswerAtMost(less) => {
                let high = match self.term(found, "n") {
                    Some(bits) => 1 << (bits.value().filter(|it| (2..=64).contains(it))? - 1),
                    None => self.term(found, "high")?.value()?,
                };
                Some(vec![Claim::Answer(AnswerPromise::AtMost(
                    high - Int::from(less),
                ))])
            }
            Meaning::Pronoun => {
                self.subject = self.earlier_subject.to_vec();
                None
            }
            Meaning::All(meanings) => {
                let claims = meanings.iter().map(|&it| self.meant(it, found));
                Some(claims.collect::<Option<Vec<_>>>()?.concat())
            }
            Meaning::Nothing => Some(Vec::new()),
        }
    }

    /// What a phrase is about.
    fn written(&self, found: &Found<'_>) -> Vec<Term> {
        let own = self.sentence.terms(found.part("x"));
        let compared = self.sentence.chains(found.part("named")).into_iter();
        let first_name = |chain: Chain| chain.terms.into_iter().find(|it| it.name().is_some());
        let known = [
            own,
            compared.filter_map(first_name).collect(),
            self.subject.clone(),
        ]
        .into_iter()
        .find(|it| !it.is_empty());
        known.unwrap_or(vec![Term::Name(Name::default())])
    }

    fn term(&self, found: &Found<'_>, placeholder: &str) -> Option<Term> {
        let part = found.part(placeholder);
        let spelt = phrases::number(part.trim_end()).map(|it| Term::Number(it as Int));
        spelt.or_else(|| self.sentence.terms(part).into_iter().next())
    }

    fn says(
        &self,
        template: &str,
        mut subjects: Vec<Term>,
        found: &Found<'_>,
    ) -> Option<Vec<Claim>> {
        let values = self.sentence.terms(found.part("values"));
        if values.contains(&Term::Dots) {
            return subjects
                .iter()
                .map(|it| Chain::within(it, &values).map(Claim::Chain))
                .collect();
        }
        let is_named = subjects.iter().all(|it| !it.names().is_empty());
        (is_named && values.iter().all(is_value)).then_some(())?;
        for subject in &mut subjects {
            if let Term::Name(name) = subject {
                name.subscripts.extend(self.term(found, "at"));
            }
        }
        let placeholder = |name: &str| match name {
            "values" => Some(Term::Set(values.clone())),
            _ => self.term(found, name),
        };
        filled(template, &subjects, &placeholder)
    }

    fn occurs(&self, template: &str, written: &[Term], found: &Found<'_>) -> Option<Vec<Claim>> {
        let (mut subjects, letters) = match equation(&self.sentence.chains(found.part("condition")))
        {
            Some((word, letter)) => (vec![word], vec![letter]),
            None => (members(written), self.sentence.terms(found.part("values"))),
        };
        if let [Term::Name(rows)] = &mut subjects[..]
            && written.contains(&Term::Dots)
        {
            rows.subscripts.clear();
        }
        let count = |(word, letter): (&Term, &Term)| {
            Some(Term::Occurrences(word.name()?.clone(), letter_of(letter)?))
        };
        let counts: Option<Vec<_>> = subjects
            .iter()
            .cartesian_product(&letters)
            .map(count)
            .collect();
        filled(template, &counts?, &|name| self.term(found, name))
    }

    fn either(&self, found: &Found<'_>) -> Option<Claim> {
        let mut choices = Vec::new();
        for part in ["condition", "other"].map(|it| found.part(it)) {
            let chains = self.sentence.chains(part);
            // Several that hold together are no single choice.
            (chains.len() <= 1).then_some(())?;
            choices.extend(chains);
        }
        for value in self.sentence.terms(found.part("values")) {
            let (left, _) = equation(&choices[..1]).filter(|_| is_value(&value))?;
            choices.push(Chain::pair(&left, Equal, &value));
        }
        let equations: Option<Vec<_>> = choices.chunks(1).map(equation).collect();
        let (lefts, values): (Vec<_>, Vec<_>) = equations.into_iter().flatten().unzip();
        Some(match lefts.iter().all_equal_value() {
            Ok(left) if values.iter().all(is_value) => {
                Claim::Chain(Chain::pair(left, Equal, &Term::Set(values)))
            }
            _ => Claim::Either(choices),
        })
    }

    /// Returns whether the phrase names any.
    fn note_forms(&mut self, found: &Found<'_>) -> bool {
        let words = &self.rest[found.span.clone()];
        let tag = |term: Term| match term {
            Term::Text(form) => form.split(' ').next().map(String::from),
            _ => term.value().map(|it| it.to_string()),
        };
        let numbers = self.sentence.terms(words).into_iter().filter_map(tag);
        let ordinals = words.split(' ').filter_map(phrases::ordinal);
        let tags: Vec<_> = numbers.chain(ordinals.map(|it| it.to_string())).collect();
        let has_any = !tags.is_empty();
        self.reading.tags = self.reading.tags.drain(..).chain(tags).unique().collect();
        has_any
    }

    /// The letters that a phrase names or quotes. `a` to `e` narrows the set that they are from.
    fn alphabet(&self, found: &Found<'_>) -> Option<Vec<u8>> {
        let mut sets = Vec::new();
        let mut letters = Vec::new();
        let mut is_range = false;
        for word in self.rest[found.span.clone()].split(' ') {
            sets.extend(phrases::alphabets(word));
        }
        for word in found.part("letters").split(' ') {
            is_range |= phrases::is_range(word);
            for term in self.sentence.terms(word) {
                is_range |= term == Term::Dots;
                let Some(letter) = letter_of(&term) else {
                    continue;
                };
                let first = letters.last().copied().filter(|_| is_range);
                if first.is_some() {
                    sets.retain(|&[low, high]| !(low..=high).contains(&letter));
                }
                letters.extend(first.unwrap_or(letter)..=letter);
                is_range = false;
            }
        }
        // So do "the uppercase letters `A` and `B`".
        sets.retain(|&[low, high]| {
            letters
                .iter()
                .filter(|it| (low..=high).contains(it))
                .count()
                < 2
        });
        letters.extend(sets.into_iter().flat_map(|[first, last]| first..=last));
        letters.sort_unstable();
        letters.dedup();
        (letters.len() >= 2).then_some(letters)
    }
}

fn anagram(name: &Name, original: &Term) -> Option<Vec<Claim>> {
    let Term::Text(text) = original else {
        return None;
    };
    let equals =
        |term, count: usize| Claim::Chain(Chain::pair(&term, Equal, &Term::Number(count as Int)));
    let letters: Vec<_> = text.bytes().unique().collect();
    let mut claims = vec![
        Claim::Letters(name.clone(), letters.clone()),
        equals(Term::Length(Term::Name(name.clone()).into()), text.len()),
    ];
    for letter in letters {
        let count = text.bytes().filter(|&it| it == letter).count();
        claims.push(equals(Term::Occurrences(name.clone(), letter), count));
    }
    Some(claims)
}

fn is_value(term: &Term) -> bool {
    matches!(term, Term::Text(_)) || term.value().is_some()
}

/// The two sides, if there is just one comparison and that is `=`.
fn equation(chains: &[Chain]) -> Option<(Term, Term)> {
    match chains {
        [chain] if chain.relations == [Equal] => chain.terms.iter().cloned().collect_tuple(),
        _ => None,
    }
}

fn letter_of(term: &Term) -> Option<u8> {
    match term {
        Term::Text(text) if text.len() == 1 => text.bytes().next().filter(u8::is_ascii_graphic),
        Term::Number(digit @ 0..=9) => Some(b'0' + *digit as u8),
        _ => None,
    }
}

/// The comparison `template` for each subject, which takes the place of `x`.
fn filled(
    template: &str,
    subjects: &[Term],
    placeholder: &dyn Fn(&str) -> Option<Term>,
) -> Option<Vec<Claim>> {
    let mut claims = Vec::new();
    for subject in subjects {
        let replacement = |name: &Name| match &name.base[..] {
            "x" => Some(subject.clone()),
            other => placeholder(other),
        };
        let mut choices = Vec::new();
        for choice in template.split(" or ") {
            let mut chain = comparison(choice)?.pop()?;
            chain.terms = chain
                .terms
                .iter()
                .map(|it| it.substituted(&replacement))
                .collect();
            choices.push(chain);
        }
        claims.push(match &choices[..] {
            [only] => Claim::Chain(only.clone()),
            _ => Claim::Either(choices),
        });
    }
    Some(claims)
}
