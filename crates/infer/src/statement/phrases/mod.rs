//! All that is known of human languages: one table for each, and no word anywhere else.
//!
//! A phrase is a regular expression over the [skeleton](super::sentence) of a sentence, in lower case. Every word
//! ends with a space, also the last, so an optional word is written `(?:word )?`. These stand for formulas:
//!
//! | Placeholder | Stands for |
//! |---|---|
//! | `{x}` | The names that the phrase is about. Without it, that is the sentence's [subject](Meaning::Subject) |
//! | `{low}`, `{high}`, `{n}` | One term |
//! | `{count}` | One term, or a number in words |
//! | `{at}` | The position of one letter in `{x}` |
//! | `{form}` | The language's words for one `form` of a query |
//! | `{values}` | Some numbers or quoted texts |
//! | `{letters}` | Quoted letters, digits and the language's `alphabets` |
//! | `{condition}`, `{other}` | A comparison, or several that all hold |
//! | `{named}` | The same in the place of `{x}`, which is then the first name of each |
//!
//! Phrases are tried in order, and each takes its words out of the sentence. So a longer phrase goes before one that
//! it contains. To add a language, write a table like the others and list it in [`LANGUAGES`].

mod english;
mod korean;

use crate::guess::Side;
use crate::rules::Use;
use casewright_validators::format::{Operator, Order, Property};
use regex_lite::{Captures, Regex};
use std::ops::Range;
use std::sync::LazyLock;

const LANGUAGES: &[Language] = &[english::ENGLISH, korean::KOREAN];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Section {
    /// All that comes before the other sections. Only its promises and what it says of graphs, cases and queries are taken from it.
    Story,
    Input,
    Constraints,
    /// Only its promises are taken from it.
    Output,
    Other,
}

impl Section {
    pub(super) fn has_rules(self) -> bool {
        matches!(self, Self::Input | Self::Constraints)
    }
}

/// The values that a sentence speaks of as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Values {
    Reals,
    /// Those that are called x, y or z.
    Coordinates,
}

/// What a phrase says of the values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    /// A comparison of the phrase's placeholders, such as `low <= len(x) <= high`, or two with `or`.
    Says(&'static str),
    /// `{x}` is what the other phrases of the sentence are about. The words stay in the sentence.
    Subject,
    /// The same, and `{x}` is a word even if it looks like a number.
    Word,
    /// `{x}` is made of `{letters}`.
    Letters,
    /// `{x}` is made of the digits 0 to 9.
    Digits,
    /// `{x}` starts with one of `{letters}`.
    Starts,
    /// It does not start with `{n}`, or without that with a zero.
    StartsOtherwise,
    /// It has one of the texts `{values}` at that end.
    Affix(Side),
    /// The only grid has this letter, which stands by custom for what the phrase names.
    Shows(u8),
    /// It lacks the letter or digit `{n}`.
    Lacks,
    /// Each letter of `{values}` occurs in `{x}` as often as this comparison of `x` and `count` says. A `{condition}`
    /// such as `S_i = 'a'` may name them both instead.
    Occurs(&'static str),
    /// This comparison of `x` holds for some element of `{x}`.
    Has(&'static str),
    /// No element or letter of `{x}` equals the next.
    Varies,
    /// The comparisons of `{named}` hold.
    Holds,
    /// This comparison of `x` holds for every value of a kind.
    Every(Values, &'static str),
    /// `{condition}` holds for some element.
    Exists,
    /// It holds for exactly `{count}`.
    ExistsTimes,
    /// It holds for none.
    Never,
    /// `{x}`, or the left side of `{other}`, has every value up to the last term of `{condition}` or `{values}`.
    Covering,
    /// How often each value occurs in `{x}`, or in the left side of `{condition}`, stands so to `{count}`.
    Tally(Operator),
    Distinct,
    /// Within each word.
    DistinctLetters,
    /// `{x}` has the letters of `{n}`, in any order.
    Anagram,
    /// Of the rows that are points.
    DistinctPoints,
    /// With whether the order is strict.
    Sorted(Order, bool),
    Permutation,
    /// Reals have `{count}` decimals: exactly, or else at most.
    Decimals(bool),
    /// Of the value `{x}`.
    Is(Property),
    /// Of the rows that are edges. A limit is `{high}`.
    Graph(Property),
    Tree,
    /// `{x}` is the matrix of a graph.
    Matrix,
    /// Of the rows that are points.
    Polygon(Property),
    /// `{condition}` or `{other}` holds, or the left side of the first is one of `{values}`.
    Either,
    /// The rest of the sentence holds only where `{condition}` does.
    Given,
    /// The rest of the sentence is about the forms of a query that the phrase numbers.
    Forms,
    /// Those forms occur.
    Asked,
    /// What those forms do with the things that are stored. `{count}` says how many are needed.
    Query(Use),
    /// The input has independent cases.
    Cases,
    /// Every input has an answer.
    Solvable,
    /// The answer is at most `{high}`, less this much. Without `{high}`, it fits a signed integer of `{n}` bits.
    AnswerAtMost(i8),
    /// The sentence is about what the one before it has bounded.
    Pronoun,
    /// All of these at once.
    All(&'static [Meaning]),
    /// Words that only look like a rule.
    Nothing,
}

impl Meaning {
    pub(super) fn is_for(self, section: Section) -> bool {
        match self {
            Self::Query(step) if step.is_change() => section != Section::Constraints,
            Self::Graph(_)
            | Self::Tree
            | Self::Forms
            | Self::Cases
            | Self::Solvable
            | Self::Nothing => true,
            _ => section != Section::Story,
        }
    }
}

/// What a phrase says of the layout, or of the sentence as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cue {
    /// All that follows is one of several cases.
    Cases,
    /// `{n}` like lines start here.
    Rows,
    /// They are not those that were spoken of before.
    Further,
    /// From here on, the sentence tells of another line.
    Turns,
    /// The line holds `{count}` values.
    Singles,
    /// It holds two.
    Pair,
    /// The sentence goes on with the line before.
    SameLine,
    NewLine,
    /// The line holds `{n}` numbers.
    Array,
    /// It holds `{n}` pairs.
    Pairs,
    /// `{x}` is spoken of, but stands on another line.
    Mentions,
    /// The sentence speaks of how values are written.
    Describes,
    /// The names in the sentence are values of the input.
    Holds,
    /// What follows, or else the group `promised`, is true of every input, in whichever section it stands.
    Promises,
    /// The same, except in the story, where it may as well be a rule of the game.
    Assumes,
    /// A promise with these words is about the solution or about chance, which validators seldom check.
    Deep,
    /// The sentence only asks whether something is sure, or tells what a person is sure of.
    Asks,
    /// What follows says the same again.
    Restates,
}

impl Cue {
    /// Whether a sentence that has it tells how the input is written.
    pub(super) fn is_of_layout(self) -> bool {
        !matches!(
            self,
            Self::Promises
                | Self::Assumes
                | Self::Deep
                | Self::Asks
                | Self::Restates
                | Self::Mentions
        )
    }
}

/// Lists of words are separated by spaces.
struct Language {
    /// Titles in lower case, as a regular expression.
    headings: &'static [(Section, &'static str)],
    phrases: &'static [(Meaning, &'static str)],
    cues: &'static [(Cue, &'static str)],
    /// The words for sets of letters, each with the first and the last letter.
    alphabets: &'static [(&'static str, [u8; 2])],
    /// The other words that may stand among `{letters}`.
    among_letters: &'static str,
    /// Those of them that make two letters the ends of a range.
    ranges: &'static str,
    /// What may stand between two names or values, besides a comma.
    joiners: &'static str,
    /// What joins two comparisons that both hold.
    and: &'static str,
    /// From one on, with `|` between words for the same number.
    numbers: &'static str,
    /// One form of a query, as a regular expression. Its number is a term, or one of the `{ordinal}`s.
    form: &'static str,
    /// From the first on.
    ordinals: &'static str,
    /// A constraint of which only these words are left has been understood.
    fillers: &'static str,
    /// After one of these, a comparison may hold only sometimes.
    hedges: &'static str,
    /// A sentence about the layout that has one of these left may hold a rule as well.
    warnings: &'static str,
}

pub(super) struct Phrase<T> {
    pub(super) meaning: T,
    pattern: Regex,
}

/// Where a phrase stands in a skeleton, and what its placeholders stand for.
pub(super) struct Found<'a> {
    pub(super) span: Range<usize>,
    captures: Captures<'a>,
}

impl Found<'_> {
    /// Where a group stands, if the phrase has it.
    pub(super) fn span_of(&self, group: &str) -> Option<Range<usize>> {
        self.captures.name(group).map(|it| it.range())
    }

    /// Empty if the phrase has no such placeholder.
    pub(super) fn part(&self, placeholder: &str) -> &str {
        self.captures.name(placeholder).map_or("", |it| it.as_str())
    }
}

impl<T> Phrase<T> {
    /// The first place from `start` on where it begins with a word of `skeleton`.
    pub(super) fn find<'a>(&self, skeleton: &'a str, mut start: usize) -> Option<Found<'a>> {
        loop {
            let captures = self.pattern.captures_at(skeleton, start)?;
            let span = captures.get(0)?.range();
            if span.start == 0 || skeleton[..span.start].ends_with(' ') {
                return Some(Found { span, captures });
            }
            start = span.start + skeleton[span.start..].find(' ')? + 1;
        }
    }
}

pub(super) static PHRASES: LazyLock<Vec<Phrase<Meaning>>> =
    LazyLock::new(|| compile(|it| it.phrases));
pub(super) static CUES: LazyLock<Vec<Phrase<Cue>>> = LazyLock::new(|| compile(|it| it.cues));

fn compile<T: Copy + 'static>(
    table: fn(&Language) -> &'static [(T, &'static str)],
) -> Vec<Phrase<T>> {
    let mut phrases = Vec::new();
    for language in LANGUAGES {
        let placeholders = language.placeholders();
        for &(meaning, pattern) in table(language) {
            let mut pattern = pattern.to_owned();
            for (name, expansion) in &placeholders {
                pattern =
                    pattern.replace(&format!("{{{name}}} "), &format!("(?<{name}>{expansion})"));
            }
            let pattern = regex(&pattern);
            phrases.push(Phrase { meaning, pattern });
        }
    }
    phrases
}

impl Language {
    fn placeholders(&self) -> [(&'static str, String); 12] {
        let any_of = |words: &str| words.split_whitespace().collect::<Vec<_>>().join("|");
        let term = r"@\d+ ";
        let list = format!("{term}(?:(?:(?:,|{}) )+{term})*", any_of(self.joiners));
        let comparisons = format!(r"#\d+ (?:(?:{}) #\d+ )*", self.and);
        let alphabets: Vec<_> = self
            .alphabets
            .iter()
            .map(|(words, _)| any_of(words))
            .collect();
        let letters = format!(
            "(?:{term}|(?:,|{}|{}) )+",
            alphabets.join("|"),
            any_of(self.among_letters)
        );
        [
            ("x", list.clone()),
            ("values", list),
            ("letters", letters),
            ("low", term.into()),
            ("high", term.into()),
            ("n", term.into()),
            ("at", term.into()),
            ("count", format!("{term}|(?:{}) ", any_of(self.numbers))),
            (
                "form",
                self.form
                    .replace("{ordinal}", &format!("(?:{})", any_of(self.ordinals))),
            ),
            ("condition", comparisons.clone()),
            ("named", comparisons.clone()),
            ("other", comparisons),
        ]
    }
}

/// For a pattern that is part of this program.
pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are fixed, and reading any statement compiles them")
}

pub(super) fn section(title: &str) -> Option<Section> {
    static HEADINGS: LazyLock<Vec<(Section, Regex)>> = LazyLock::new(|| {
        let headings = LANGUAGES.iter().flat_map(|language| language.headings);
        headings
            .map(|&(section, titles)| (section, regex(&format!("^(?:{titles})$"))))
            .collect()
    });
    let found = HEADINGS.iter().find(|(_, titles)| titles.is_match(title));
    found.map(|&(section, _)| section)
}

fn position(words: &str, word: &str) -> Option<usize> {
    words
        .split_whitespace()
        .position(|it| it.split('|').any(|it| it == word))
}

fn is_among(list: fn(&Language) -> &str, word: &str) -> bool {
    LANGUAGES
        .iter()
        .any(|language| position(list(language), word).is_some())
}

pub(super) fn is_filler(word: &str) -> bool {
    !word.contains(char::is_alphabetic) && !"<=>!?".contains(word)
        || is_among(|it| it.fillers, word)
}

pub(super) fn is_hedge(word: &str) -> bool {
    is_among(|it| it.hedges, word)
}

pub(super) fn is_warning(word: &str) -> bool {
    is_among(|it| it.warnings, word)
}

pub(super) fn ordinal(word: &str) -> Option<usize> {
    let found = LANGUAGES.iter().find_map(|it| position(it.ordinals, word));
    found.map(|position| position + 1)
}

pub(super) fn number(word: &str) -> Option<usize> {
    let found = LANGUAGES.iter().find_map(|it| position(it.numbers, word));
    found.map(|position| position + 1)
}

pub(super) fn is_range(word: &str) -> bool {
    is_among(|it| it.ranges, word)
}

/// The first and the last letter of each set that a word names.
pub(super) fn alphabets(word: &str) -> impl Iterator<Item = [u8; 2]> {
    let all = LANGUAGES.iter().flat_map(|language| language.alphabets);
    let named = all.filter(move |(words, _)| position(words, word).is_some());
    named.map(|&(_, ends)| ends)
}
