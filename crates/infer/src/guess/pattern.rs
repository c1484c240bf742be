//! Words in which not every letter may stand everywhere.

use super::{Domain, Kind, TELLING};
use crate::measure::{Id, Role, Survey};
use itertools::Itertools;

/// What `matching` says beyond the alphabet of a word.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WordPattern {
    /// The first letter is one of these. The alphabet is that of the others.
    First(Vec<u8>),
    /// One of the first texts starts the word, and one of the others ends it. Either list may be empty.
    Affixes([Vec<String>; 2]),
    /// This letter stands only between two others.
    Separated(u8),
    /// A regular expression, as a validator has it.
    Told(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Start,
    End,
}

impl WordPattern {
    pub(crate) fn source(&self, alphabet: &[u8]) -> String {
        match self {
            Self::First(first) => format!("{}{}*", class(first), class(alphabet)),
            Self::Affixes([starts, ends]) => {
                format!("{}{}*{}", one_of(starts), class(alphabet), one_of(ends))
            }
            Self::Separated(mark) => {
                let others = alphabet.iter().copied().filter(|it| it != mark);
                let part = class(&Vec::from_iter(others));
                format!("{part}+({}{part}+)*", class(&[*mark]))
            }
            Self::Told(source) => source.clone(),
        }
    }
}

/// `(er|ist)`
fn one_of(texts: &[String]) -> String {
    let spell = |letter: u8| match letter.is_ascii_alphanumeric() {
        true => char::from(letter).to_string(),
        false => class(&[letter]),
    };
    let mut choices = texts.iter().map(|text| text.bytes().map(spell).join(""));
    match texts.len() {
        0 | 1 => choices.join(""),
        _ => format!("({})", choices.join("|")),
    }
}

/// `[a-z_]`
fn class(letters: &[u8]) -> String {
    let letters: Vec<_> = letters.iter().copied().sorted().collect();
    let spell = |&letter: &u8| match letter {
        b'\\' | b'[' | b']' | b'^' | b'-' | b'&' | b'~' => format!("\\{}", char::from(letter)),
        _ => char::from(letter).to_string(),
    };
    let mut runs = letters.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, _, .., last] => format!("{}-{}", spell(first), spell(last)),
        _ => run.iter().map(spell).collect(),
    });
    format!("[{}]", runs.join(""))
}

impl Domain {
    /// Lets every letter stand anywhere.
    pub(crate) fn drop_pattern(&mut self) {
        if let (Some(WordPattern::First(first)), Kind::Word(alphabet)) =
            (self.pattern.take(), &mut self.kind)
        {
            alphabet.extend(first);
            alphabet.sort_unstable();
            alphabet.dedup();
        }
    }
}

impl Survey {
    /// Names, numbers of a stated length, and lists within one token.
    pub(super) fn guess_pattern(&self, id: Id, domain: &mut Domain) {
        let values = self.values(id);
        let spellings = &values.spellings;
        let is_map = self.role(id) != Role::Single && self.stated_length(id).is_some();
        let Kind::Word(alphabet) = &mut domain.kind else {
            return;
        };
        if is_map || domain.balanced {
            return;
        }
        let count = values.count as f64;
        let all_letters = values.letters.iter().sum::<u64>() as f64;
        // How often chance would have put a letter at the start.
        let expected =
            |letter: u8| count * values.letters[usize::from(letter)] as f64 / all_letters;
        let is_name = spellings.first.all(u8::is_ascii_uppercase)
            && spellings.later.all(u8::is_ascii_lowercase);
        let is_number = alphabet.iter().all(u8::is_ascii_digit) && !spellings.first.has(b'0');
        let marks = alphabet.iter().copied().filter(u8::is_ascii_punctuation);
        if is_name && count >= TELLING {
            let first = alphabet
                .extract_if(.., |it| it.is_ascii_uppercase())
                .collect();
            domain.pattern = Some(WordPattern::First(first));
        } else if is_number && expected(b'0') >= TELLING {
            domain.pattern = Some(WordPattern::First(alphabet[1..].into()));
        } else if let Ok(mark) = marks.exactly_one()
            && ![spellings.first, spellings.last, spellings.doubled]
                .iter()
                .any(|it| it.has(mark))
            && expected(mark) >= TELLING
            && values.decimals.is_empty()
        {
            domain.pattern = Some(WordPattern::Separated(mark));
        }
    }
}
