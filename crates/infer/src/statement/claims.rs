//! Turns a sentence into claims, by the phrases that it holds and the comparisons that are left.

use super::parser::comparison;
use super::phrases::{self, CUES, Found, Meaning, PHRASES, Section};
use super::sentence::Sentence;
use super::term::{Chain, Name, Term, members};
use casewright_validators::format::Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual};
use casewright_validators::format::{Order, Property};
use std::ops::Range;

/// What stands in a skeleton for the words that a phrase has taken.
const TAKEN: &str = "~";

/// Something that a statement says of the values. It may be misread, so the samples have the last word.
#[derive(Clone, Debug)]
pub(super) enum Claim {
    Chain(Chain),
    /// One of these holds.
    Either(Vec<Chain>),
    Word(Name),
    Letters(Name, Vec<u8>),
    /// As written, so dots tell whole lists from single values.
    Distinct(Vec<Term>),
    Sorted(Name, Order, bool),
    Permutation(Name),
    Is(Name, Property),
    Graph(Property, Option<Term>),
    Tree,
    Polygon(Property),
}

/// All that was made of one sentence.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) text: String,
    pub(super) claims: Vec<Claim>,
    /// Where the claims hold, if not everywhere.
    pub(super) guards: Vec<Chain>,
    /// The tags of the forms that they are about, if not about all.
    pub(super) tags: Vec<String>,
    /// The letters in its subscripts.
    pub(super) indices: Vec<String>,
    /// Whether it may say more than the claims do.
    pub(super) has_more: bool,
    /// Whether it only tells the story, so that nothing is missed if it goes unused.
    pub(super) is_story: bool,
}

impl Reading {
    pub(super) fn unread(section: Section, text: &str) -> Self {
        Self {
            text: text.into(),
            has_more: true,
            is_story: section == Section::Story,
            ..Self::default()
        }
    }
}

struct Reader<'a> {
    sentence: &'a Sentence,
    /// The skeleton, less what has been understood.
    rest: String,
    /// The words that go once every phrase has been tried.
    shared: Vec<Range<usize>>,
    subject: Vec<Term>,
    /// Each with its place in the skeleton.
    claims: Vec<(usize, Claim)>,
    reading: Reading,
}

pub(super) fn read(sentence: &Sentence) -> Reading {
    let terms = sentence.all_terms();
    let is_story = sentence.section == Section::Story;
    let mut reader = Reader {
        sentence,
        rest: sentence.skeleton.clone(),
        shared: Vec::new(),
        subject: Vec::new(),
        claims: Vec::new(),
        reading: Reading {
            text: sentence.text.clone(),
            indices: terms
                .iter()
                .flat_map(Term::indices)
                .map(String::from)
                .collect(),
            is_story,
            ..Reading::default()
        },
    };
    for phrase in PHRASES.iter() {
        if is_story
            && !matches!(
                phrase.meaning,
                Meaning::Graph(_) | Meaning::Tree | Meaning::Nothing
            )
        {
            continue;
        }
        let skeleton = reader.rest.clone();
        let mut start = 0;
        while let Some(found) = phrase.find(&skeleton, start) {
            start = found.span.end;
            reader.take(phrase.meaning, &found);
        }
    }
    for span in std::mem::take(&mut reader.shared) {
        reader.remove(span);
    }
    if !is_story {
        reader.take_comparisons();
    }
    reader.finish()
}

impl Reader<'_> {
    fn take(&mut self, meaning: Meaning, found: &Found<'_>) {
        let Some(claims) = self.meant(meaning, found) else {
            return;
        };
        let span = found.span.clone();
        self.claims
            .extend(claims.into_iter().map(|claim| (span.start, claim)));
        match meaning {
            Meaning::Subject | Meaning::Word => {}
            // The properties of a graph share their words, as in "a simple connected graph".
            Meaning::Graph(_) => self.shared.push(span),
            _ => self.remove(span),
        }
    }

    fn remove(&mut self, span: Range<usize>) {
        let blank = TAKEN.repeat(span.len() - 1) + " ";
        self.rest.replace_range(span, &blank);
    }

    /// `None` if the formulas do not suit the phrase.
    fn meant(&mut self, meaning: Meaning, found: &Found<'_>) -> Option<Vec<Claim>> {
        let sentence = self.sentence;
        let mut written = sentence.terms(found.part("x"));
        if written.is_empty() {
            written = self.subject.clone();
        }
        if written.is_empty() {
            written.push(Term::Name(Name::default()));
        }
        let subjects = members(&written);
        let names = || {
            subjects
                .iter()
                .map(|it| it.name().cloned())
                .collect::<Option<Vec<_>>>()
        };
        let each = |claim: &dyn Fn(Name) -> Claim| Some(names()?.into_iter().map(claim).collect());
        let term = |placeholder| sentence.terms(found.part(placeholder)).into_iter().next();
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
            Meaning::Says(template) => {
                let values = sentence.terms(found.part("values"));
                let is_value = |it: &Term| matches!(it, Term::Text(_)) || it.value().is_some();
                let is_named = subjects.iter().all(|it| !it.names().is_empty());
                (is_named && values.iter().all(is_value)).then_some(())?;
                let placeholder = |name: &str| match name {
                    "values" => Some(Term::Set(values.clone())),
                    _ => sentence.terms(found.part(name)).into_iter().next(),
                };
                filled(template, &subjects, &placeholder)
            }
            Meaning::Occurs(template) => {
                let letter = letter_of(&term("n")?)?;
                let counts = names()?
                    .into_iter()
                    .map(|name| Term::Occurrences(name, letter));
                filled(template, &Vec::from_iter(counts), &|_| None)
            }
            Meaning::Letters => {
                let letters = self.alphabet(found)?;
                each(&|name| Claim::Letters(name, letters.clone()))
            }
            Meaning::Distinct => Some(vec![Claim::Distinct(written)]),
            Meaning::Sorted(order, is_strict) => {
                each(&|name| Claim::Sorted(name, order, is_strict))
            }
            Meaning::Permutation => each(&Claim::Permutation),
            Meaning::Is(property) => each(&|name| Claim::Is(name, property)),
            Meaning::Graph(property) => Some(vec![Claim::Graph(property, term("high"))]),
            Meaning::Tree => Some(vec![Claim::Tree]),
            Meaning::Polygon(property) => Some(vec![Claim::Polygon(property)]),
            Meaning::Either => Some(vec![Claim::Either(
                sentence.chains(&self.rest[found.span.clone()]),
            )]),
            Meaning::Given => {
                self.reading
                    .guards
                    .extend(sentence.chains(found.part("condition")));
                Some(Vec::new())
            }
            Meaning::Forms => {
                let words = &self.rest[found.span.clone()];
                let numbers = sentence
                    .terms(words)
                    .into_iter()
                    .filter_map(|it| it.value());
                let ordinals = words.split(' ').filter_map(phrases::ordinal);
                self.reading.tags.extend(numbers.map(|it| it.to_string()));
                self.reading.tags.extend(ordinals.map(|it| it.to_string()));
                (!self.reading.tags.is_empty()).then(Vec::new)
            }
            Meaning::Nothing => Some(Vec::new()),
        }
    }

    /// The letters that a phrase names or quotes. `a` to `e` narrows whatever else it names.
    fn alphabet(&self, found: &Found<'_>) -> Option<Vec<u8>> {
        let part = found.part("letters");
        let mut letters = Vec::new();
        for word in self.rest[found.span.clone()].split(' ') {
            for [first, last] in phrases::alphabets(word) {
                letters.extend(first..=last);
            }
        }
        let terms = self.sentence.terms(part);
        let quoted: Vec<_> = terms.iter().filter_map(letter_of).collect();
        match quoted[..] {
            [first, last] if part.split(' ').any(phrases::is_range) => {
                letters = (first..=last).collect()
            }
            _ if terms.contains(&Term::Dots) => letters.extend(*quoted.first()?..=*quoted.last()?),
            _ => letters.extend(quoted),
        }
        letters.sort_unstable();
        letters.dedup();
        (letters.len() >= 2).then_some(letters)
    }

    fn take_comparisons(&mut self) {
        let mut start = 0;
        for word in self.rest.split(' ') {
            let claims = self.sentence.chains(word).into_iter().flat_map(unfolded);
            self.claims.extend(claims.map(|claim| (start, claim)));
            start += word.len() + 1;
        }
    }

    fn finish(mut self) -> Reading {
        let is_constraint = self.sentence.section == Section::Constraints;
        let before = self.claims.len();
        self.claims.retain(|&(start, _)| {
            let scope = if is_constraint {
                &self.rest
            } else {
                &self.rest[..start]
            };
            !scope.split(' ').any(phrases::is_hedge)
        });
        let is_layout = CUES
            .iter()
            .any(|cue| cue.find(&self.sentence.skeleton, 0).is_some());
        let describes = !is_constraint && (is_layout || !self.claims.is_empty());
        let mut words = self.rest.split_whitespace();
        let says_more = match describes {
            true => words
                .any(|word| phrases::is_warning(word) && !(before > 0 && phrases::is_filler(word))),
            false => !words.all(|word| self.is_idle(word)),
        };
        self.reading.has_more = says_more || self.claims.len() < before;
        self.reading.claims = self.claims.into_iter().map(|(_, claim)| claim).collect();
        self.reading
    }

    /// Whether a word that no phrase has taken says nothing.
    fn is_idle(&self, word: &str) -> bool {
        let is_named = |term: &Term| matches!(term, Term::Name(_) | Term::Tuple(_) | Term::Dots);
        let terms = self.sentence.terms(word);
        phrases::is_filler(word) && (terms.contains(&Term::Dots) || terms.iter().all(is_named))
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
        for mut chain in comparison(template)? {
            chain.terms = chain
                .terms
                .iter()
                .map(|it| it.substituted(&replacement))
                .collect();
            claims.push(Claim::Chain(chain));
        }
    }
    Some(claims)
}

/// `1 <= A_1 < … < A_N <= 9` is an order of `A`, and `1 <= A_i <= 9`.
fn unfolded(mut chain: Chain) -> Vec<Claim> {
    let Some(dots) = chain.terms.iter().position(|term| *term == Term::Dots) else {
        return vec![Claim::Chain(chain)];
    };
    let Some(list) = chain.terms[..dots]
        .last()
        .and_then(Term::name)
        .map(Name::generic)
    else {
        return vec![Claim::Chain(chain)];
    };
    let relation = chain.relations[dots - 1];
    let (order, loose) = match relation {
        Less | LessOrEqual => (Order::Ascending, LessOrEqual),
        Greater | GreaterOrEqual => (Order::Descending, GreaterOrEqual),
        _ => return vec![Claim::Chain(chain)],
    };
    let is_element = |term: &&Term| term.name().is_some_and(|it| it.base == list.base);
    let first = dots
        - chain.terms[..dots]
            .iter()
            .rev()
            .take_while(is_element)
            .count();
    let last = dots
        + chain.terms[dots + 1..]
            .iter()
            .take_while(is_element)
            .count();
    let mut claims = vec![Claim::Sorted(list.clone(), order, relation != loose)];
    for link in [first.checked_sub(1), Some(last)].into_iter().flatten() {
        if chain.relations.get(link) == Some(&Equal) {
            claims.push(Claim::Chain(chain.link(link)));
            chain.relations[link] = loose;
        }
    }
    chain.terms.splice(first..=last, [Term::Name(list)]);
    chain.relations.drain(first..last);
    claims.push(Claim::Chain(chain));
    claims
}
