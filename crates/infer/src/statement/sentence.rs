//! A sentence as the phrases see it: its words, with a numbered mark in place of each formula.
//!
//! "Then $n$ integers follow ($1 \le a_i \le 9$)." becomes `then @0 integers follow ( #1 ) . `

use super::lexer::{self, Kind};
use super::parser::{Formula, Parser};
use super::phrases::{CUES, Cue, Section};
use super::term::{Chain, Term};
use std::ops::Range;

/// A longer run of text is no sentence, and is left unread.
const MAX_TOKENS: usize = 600;

#[derive(Clone)]
pub(super) struct Sentence {
    pub(super) section: Section,
    pub(super) text: String,
    /// Each word and mark has one space after it. `@` marks a list and `#` a comparison.
    pub(super) skeleton: String,
    pub(super) formulas: Vec<Formula>,
}

impl Sentence {
    /// `None` if it is too long. Where `lost_powers`, as in pasted text, `105` is taken for `10^5`.
    pub(super) fn new(section: Section, text: &str, lost_powers: bool) -> Option<Self> {
        let mut tokens = lexer::tokens(text);
        if tokens.len() > MAX_TOKENS {
            return None;
        }
        for token in &mut tokens {
            match token.kind {
                Kind::Number(flat @ 104..=109) if lost_powers => {
                    token.kind = power_of_ten(flat - 100)
                }
                Kind::Number(flat @ (1012 | 1015 | 1018)) if lost_powers => {
                    token.kind = power_of_ten(flat - 1000)
                }
                _ => {}
            }
        }
        let mut skeleton = String::new();
        let mut formulas = Vec::new();
        let mut parser = Parser::new(&tokens);
        while let Some((token, rest)) = parser.rest.split_first() {
            if let Some(formula) = parser.formula() {
                let mark = if matches!(formula, Formula::List(_)) {
                    '@'
                } else {
                    '#'
                };
                skeleton += &format!("{mark}{} ", formulas.len());
                if let Formula::List(terms) = &formula {
                    parser.skip_range_of_index(terms);
                }
                formulas.push(formula);
                continue;
            }
            parser.rest = rest;
            skeleton += match &token.kind {
                Kind::Word(word) if word != "@" && word != "#" => word,
                Kind::Sign(sign) => sign,
                _ => "?",
            };
            skeleton.push(' ');
        }
        Some(Self {
            section,
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
            skeleton,
            formulas,
        })
    }

    /// A part of its skeleton, as a sentence of its own.
    pub(super) fn clause(&self, part: Range<usize>) -> Self {
        Self {
            skeleton: self.skeleton[part].into(),
            ..self.clone()
        }
    }

    /// The part of the skeleton that it promises of every input.
    pub(super) fn promise(&self) -> Option<Range<usize>> {
        if self.find(Cue::Asks, 0).is_some() {
            return None;
        }
        let is_promise = |cue: Cue| {
            cue == Cue::Promises || cue == Cue::Assumes && self.section != Section::Story
        };
        let mut cues = CUES.iter().filter(|it| is_promise(it.meaning));
        let found = cues.find_map(|it| it.find(&self.skeleton, 0))?;
        let after = found.span.end..self.skeleton.len();
        Some(found.span_of("promised").unwrap_or(after))
    }

    /// Where a cue first stands from `start` on.
    pub(super) fn find(&self, cue: Cue, start: usize) -> Option<Range<usize>> {
        let mut phrases = CUES.iter().filter(|it| it.meaning == cue);
        phrases.find_map(|it| Some(it.find(&self.skeleton, start)?.span))
    }

    /// The formula that a word of the skeleton marks.
    pub(super) fn formula(&self, word: &str) -> Option<&Formula> {
        self.formulas
            .get(word.strip_prefix(['@', '#'])?.parse::<usize>().ok()?)
    }

    /// The terms of the lists in a part of the skeleton.
    pub(super) fn terms(&self, part: &str) -> Vec<Term> {
        let terms = |word| match self.formula(word) {
            Some(Formula::List(terms)) => terms.clone(),
            _ => Vec::new(),
        };
        part.split(' ').flat_map(terms).collect()
    }

    /// The comparisons in a part of the skeleton.
    pub(super) fn chains(&self, part: &str) -> Vec<Chain> {
        let chains = |word| match self.formula(word) {
            Some(Formula::Chains(chains)) => chains.clone(),
            _ => Vec::new(),
        };
        part.split(' ').flat_map(chains).collect()
    }

    /// Every term of every formula.
    pub(super) fn all_terms(&self) -> Vec<Term> {
        let compared = self
            .chains(&self.skeleton)
            .into_iter()
            .flat_map(|it| it.terms);
        compared.chain(self.terms(&self.skeleton)).collect()
    }
}

fn power_of_ten(exponent: i128) -> Kind {
    Kind::Number(10_i128.pow(exponent as u32))
}
