//! Reads words, which may be too long to keep.

use super::reader::Reader;
use super::rejection::Checked;
use super::series::Series;
use crate::diagnostic::{did_you_mean, quoted};
use crate::format::Kind;
use crate::property::Check;
use crate::value::{Int, Slot, word_bytes, word_codes};

/// How far past its greatest length a word is followed, to say how long it is.
pub(super) const OVERRUN: Int = 1000;

/// A word that arrives in pieces.
struct PartialWord {
    allowed: [bool; 256],
    keep: bool,
    letters: Vec<u8>,
    length: usize,
    /// The first letter that is not allowed, which `length` stops at.
    stranger: Option<u8>,
}

impl PartialWord {
    fn new(series: &Series<'_>) -> Self {
        let variable = series.variable;
        let mut allowed = [variable.kind.is_listed(); 256];
        for &letter in variable.kind.alphabet().unwrap_or_default() {
            allowed[usize::from(letter)] = true;
        }
        Self {
            allowed,
            keep: series.keep || variable.kind.is_listed() || !variable.properties.is_empty(),
            letters: Vec::new(),
            length: 0,
            stranger: None,
        }
    }

    fn add(&mut self, piece: &[u8]) {
        let allowed = |letter: &&u8| self.allowed[usize::from(**letter)];
        let good = piece.iter().take_while(allowed).count();
        self.length += good;
        self.stranger = piece.get(good).copied();
        if self.keep {
            self.letters.extend_from_slice(piece);
        }
    }
}

impl Reader<'_, '_> {
    pub(super) fn read_word(&mut self, series: &mut Series<'_>) -> Checked<()> {
        let mut word = PartialWord::new(series);
        self.scanner.token(|piece| {
            word.add(piece);
            word.stranger.is_none() && word.length as Int <= series.bounds.high + OVERRUN
        });
        self.check_word(series, &word)
    }

    pub(super) fn accept_word(&mut self, series: &mut Series<'_>, text: &[u8]) -> Checked<()> {
        let mut word = PartialWord::new(series);
        word.add(text);
        self.check_word(series, &word)
    }

    fn check_word(&mut self, series: &mut Series<'_>, word: &PartialWord) -> Checked<()> {
        self.check_spelling(series, word)?;
        let length = word.length as Int;
        if !series.bounds.contains(length) {
            let followed = series.bounds.high + OVERRUN;
            let shown = match length {
                1 => "has 1 letter".into(),
                _ if length > followed => format!("has over {} letters", length - 1),
                _ => format!("has {length} letters"),
            };
            return Err(series.outside(length, &shown));
        }
        let properties = &series.variable.properties;
        for property in properties.iter() {
            if let Check::Word(check) = property.definition().check {
                let argument = properties.letters(property).unwrap_or_default();
                check(&word.letters, argument).map_err(|breach| series.lacks(property, breach))?;
            }
        }
        if series.keep {
            series.words.push(word_codes(&word.letters));
        }
        self.accept(series, length)
    }

    fn check_spelling(&mut self, series: &Series<'_>, word: &PartialWord) -> Checked<()> {
        if let Some(letter) = word.stranger {
            let shown = if letter.is_ascii() {
                quoted(&[letter])
            } else {
                "a character that is not ASCII".into()
            };
            let alphabet = series.variable.alphabet_text();
            let complaint = format!("has {shown}, which is not in \"{alphabet}\"");
            return Err(series.misspelt(word.length, complaint));
        }
        let problem = match &series.variable.kind {
            Kind::OneOf(words) if words.iter().all(|other| other.as_bytes() != word.letters) => {
                let typed = String::from_utf8_lossy(&word.letters);
                let advice = did_you_mean(&typed, words.iter().map(String::as_str));
                format!("not one of the choices{advice}")
            }
            &Kind::From(list) if !self.is_among(list, &word.letters) => {
                format!("not among {}", self.format.names[list])
            }
            _ => return Ok(()),
        };
        let shown = quoted(&word.letters);
        Err(series.misspelt(0, format!("is {shown}, which is {problem}")))
    }

    fn is_among(&mut self, list: Slot, word: &[u8]) -> bool {
        let words = &self.scope.values[list];
        let rows = (0..words.count()).map(|row| word_bytes(words.entry(row)));
        let set = self.word_sets.entry(list).or_insert_with(|| rows.collect());
        set.contains(word)
    }
}
