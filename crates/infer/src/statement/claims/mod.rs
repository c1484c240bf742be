//! Turns a sentence into claims, by the phrases that it holds and the comparisons that are left.

mod meanings;

use super::phrases::{self, CUES, Cue, Found, Meaning, PHRASES, Section, Values};
use super::sentence::Sentence;
use super::term::{Chain, Name, Term};
use super::unchecked::Weight;
use crate::guess::Side;
use crate::rules::Use;
use casewright_validators::Int;
use casewright_validators::format::Operator::{
    Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual,
};
use casewright_validators::format::{Operator, Order, Property};
use std::ops::Range;

/// What stands in a skeleton for the words that a phrase has taken.
const TAKEN: &str = "~";

/// Something that a statement says of the values. It may be misread, so the samples have the last word.
#[derive(Clone, Debug)]
pub(super) enum Claim {
    Chain(Chain),
    /// One of these holds.
    Either(Vec<Chain>),
    /// It holds with each of these values in the place of `x`.
    Every(Values, Chain),
    /// It holds for some element.
    Exists(Chain),
    /// It holds for so many.
    ExistsTimes(Chain, Int),
    Word(Name),
    Letters(Name, Vec<u8>),
    Starts(Name, Vec<u8>),
    StartsOtherwise(Name, u8),
    Lacks(Name, u8),
    /// The word has one of these texts at that end.
    Affix(Name, Side, Vec<String>),
    /// With the greatest value.
    Covering(Name, Term),
    /// As written, so dots tell whole lists from single values.
    Distinct(Vec<Term>),
    DistinctLetters(Name),
    DistinctPoints,
    /// Each value of its range occurs so often.
    Tally(Name, Operator, Term),
    Sorted(Name, Order, bool),
    Permutation(Name),
    /// The fewest and the most.
    Decimals(Int, Int),
    Is(Name, Property),
    Graph(Property, Option<Term>),
    Tree,
    Matrix(Name),
    Polygon(Property),
    /// These two are about the forms that the reading has the tags of.
    Asked,
    Query(Use),
    /// No format can say it.
    Answer(AnswerPromise),
}

/// What a statement promises of the answer to every input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerPromise {
    /// There is one.
    Exists,
    /// It is a number, and no greater than this.
    AtMost(Int),
}

/// All that was made of one sentence.
#[derive(Clone, Default)]
pub(super) struct Reading {
    pub(super) text: String,
    pub(super) claims: Vec<Claim>,
    /// Where the claims hold, if not everywhere.
    pub(super) guards: Vec<Chain>,
    /// The tags of the forms that they are about, if not about all.
    pub(super) tags: Vec<String>,
    pub(super) names: Vec<Name>,
    /// The letters in its subscripts.
    pub(super) indices: Vec<String>,
    pub(super) speaks_of_cases: bool,
    pub(super) remainder: Remainder,
    /// What it demands, if it is a rule that goes unused.
    pub(super) weight: Weight,
    /// Whether it only tells the story, so that nothing is missed if it goes unused.
    pub(super) is_story: bool,
}

/// What a sentence says beyond its claims.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Remainder {
    #[default]
    Nothing,
    /// Most likely it explains what the values mean.
    Talk,
    Rule,
}

impl Reading {
    /// What its last comparison bounds, for a pronoun in the next sentence.
    pub(super) fn last_bounded(&self) -> Vec<Term> {
        let bounded = |claim: &Claim| match claim {
            Claim::Chain(Chain { terms, .. }) if terms.len() == 3 => terms[1].name().cloned(),
            _ => None,
        };
        Vec::from_iter(self.claims.iter().rev().find_map(bounded).map(Term::Name))
    }

    pub(super) fn unread(section: Section, text: &str) -> Self {
        Self {
            text: text.into(),
            remainder: Remainder::Talk,
            is_story: !section.has_rules(),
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
    /// What a pronoun stands for.
    earlier_subject: &'a [Term],
    /// Each with its place in the skeleton.
    claims: Vec<(usize, Claim)>,
    reading: Reading,
}

/// `tags` are those of the forms that the sentence is about in any case.
pub(super) fn read(sentence: &Sentence, tags: Vec<String>, earlier_subject: &[Term]) -> Reading {
    let terms = sentence.all_terms();
    let section = match sentence.promise() {
        Some(_) if !sentence.section.has_rules() => Section::Input,
        _ => sentence.section,
    };
    let is_story = !section.has_rules();
    let mut reader = Reader {
        sentence,
        rest: sentence.skeleton.clone(),
        shared: Vec::new(),
        subject: Vec::new(),
        earlier_subject,
        claims: Vec::new(),
        reading: Reading {
            text: sentence.text.clone(),
            indices: terms
                .iter()
                .flat_map(Term::indices)
                .map(String::from)
                .collect(),
            names: terms.iter().flat_map(Term::names).cloned().collect(),
            tags,
            weight: Weight::of(sentence),
            is_story,
            ..Reading::default()
        },
    };
    for phrase in PHRASES.iter().filter(|it| it.meaning.is_for(section)) {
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

/// The bases of the names that are bounded or called words, apart from those that number others.
pub(super) fn subjects(readings: &[Reading]) -> Vec<String> {
    let mut bases = Vec::new();
    for reading in readings {
        for claim in &reading.claims {
            let names = match claim {
                Claim::Chain(chain) => chain.terms.iter().flat_map(Term::names).collect(),
                Claim::Word(name) | Claim::Letters(name, _) => vec![name],
                _ => Vec::new(),
            };
            let is_index = |name: &Name| {
                ["i", "j"].contains(&&name.base[..]) && reading.indices.contains(&name.base)
            };
            bases.extend(
                names
                    .into_iter()
                    .filter(|it| !is_index(it))
                    .map(|it| it.base.clone()),
            );
        }
    }
    bases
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
            Meaning::Subject | Meaning::Word | Meaning::Cases => {}
            Meaning::Query(step) if step.is_change() => {}
            // The properties of a graph share their words, as in "a simple connected graph".
            Meaning::Graph(_) => self.shared.push(span),
            _ => self.remove(span),
        }
    }

    fn remove(&mut self, span: Range<usize>) {
        // It keeps its length in bytes, so that places in the skeleton still hold.
        let blank = TAKEN.repeat(span.len() - 1) + " ";
        self.rest.replace_range(span, &blank);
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
        self.claims.retain(|&(start, ref claim)| {
            let scope = if is_constraint {
                &self.rest
            } else {
                &self.rest[..start]
            };
            // What a query may remove is not safe to count on.
            matches!(claim, Claim::Query(Use::Removes)) || !scope.split(' ').any(phrases::is_hedge)
        });
        self.reading.remainder = self.remainder(before);
        self.reading.claims = self.claims.into_iter().map(|(_, claim)| claim).collect();
        self.reading
    }

    /// `found` claims were made, of which those after a hedge are gone.
    fn remainder(&self, found: usize) -> Remainder {
        let is_idle = |part: &str| part.split_whitespace().all(|word| self.is_idle(word));
        let is_whole = self.claims.len() == found;
        let rule_if = |condition| match condition {
            true => Remainder::Rule,
            false => Remainder::Nothing,
        };
        if self.sentence.section == Section::Constraints {
            return rule_if(!is_whole || !is_idle(&self.rest));
        }
        if let Some(promise) = self.sentence.promise() {
            // What is said again in formulas need not be understood in words.
            let again = self.sentence.find(Cue::Restates, promise.start);
            let restated = again
                .map(|it| it.end..promise.end)
                .filter(|it| self.claims.iter().any(|(at, _)| it.contains(at)));
            return rule_if(!is_whole || !is_idle(&self.rest[restated.unwrap_or(promise)]));
        }
        let warns =
            |word: &str| phrases::is_warning(word) && !(found > 0 && phrases::is_filler(word));
        if self.rest.split_whitespace().any(warns) {
            return Remainder::Rule;
        }
        let mut cues = CUES.iter().filter(|it| it.meaning.is_of_layout());
        let is_layout = cues.any(|cue| cue.find(&self.sentence.skeleton, 0).is_some());
        let has_only_names = self
            .sentence
            .all_terms()
            .iter()
            .all(|it| it.name().is_some());
        let describes = is_layout || has_only_names || !self.claims.is_empty();
        match is_whole && (describes || is_idle(&self.rest)) {
            true => Remainder::Nothing,
            false => Remainder::Talk,
        }
    }

    /// Whether a word that no phrase has taken says nothing.
    fn is_idle(&self, word: &str) -> bool {
        let is_named = |term: &Term| matches!(term, Term::Name(_) | Term::Tuple(_) | Term::Dots);
        let terms = self.sentence.terms(word);
        phrases::is_filler(word) && (terms.contains(&Term::Dots) || terms.iter().all(is_named))
    }
}

/// For `(P_1, …, P_N) != (1, …, N)`, and for `p_i` not in `{a_1, …, a_N}`.
fn difference(left: &Term, right: &Term) -> Option<Claim> {
    let element = |list: &[Term], index: &str| {
        let index = Term::Name(Name::plain(index));
        match list.first().filter(|_| list.contains(&Term::Dots))? {
            Term::Number(1) => Chain::within(&index, list).map(|_| index),
            Term::Name(first) if first.subscripts == [Term::Number(1)] => Some(first.at(index)),
            _ => None,
        }
    };
    let differ = |left: &Term, right: &Term| Chain::pair(left, NotEqual, right);
    match (left, right) {
        (Term::Tuple(left), Term::Tuple(right)) => Some(Claim::Exists(differ(
            &element(left, "i")?,
            &element(right, "i")?,
        ))),
        (Term::Name(_), Term::Set(list)) if list[0].name().is_some() => {
            Some(Claim::Chain(differ(left, &element(list, "j")?)))
        }
        _ => None,
    }
}

/// `1 <= A_1 < … < A_N <= 9` is an order of `A`, and `1 <= A_i <= 9`.
fn unfolded(mut chain: Chain) -> Vec<Claim> {
    if let ([subject, Term::Set(values)], [Equal]) = (&chain.terms[..], &chain.relations[..])
        && let Some(range) = Chain::within(subject, values)
    {
        return vec![Claim::Chain(range)];
    }
    if let ([left, right], [NotEqual]) = (&chain.terms[..], &chain.relations[..])
        && let Some(claim) = difference(left, right)
    {
        return vec![claim];
    }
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
    // `A_N < … < A_1` runs from the end.
    let counts_down = chain.terms[dots + 1..]
        .iter()
        .filter_map(Term::name)
        .any(|it| it.base == list.base && it.subscripts.last() == Some(&Term::Number(1)));
    let order = match order {
        _ if !counts_down => order,
        Order::Ascending => Order::Descending,
        Order::Descending => Order::Ascending,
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
