//! What the search for a structure needs of a file: the width of each line, and its first few tokens.

use crate::tokens::{MAX_WORD_LENGTH, Spelling, Tokens, Unreadable};
use std::collections::HashMap;

/// The most single values at the start of a line.
pub(super) const HEAD: usize = 8;
/// The most tokens kept of all files together. Once they are used up, an outline stops short.
const MAX_KEPT: usize = 6_000_000;
/// The most words that are told apart.
const MAX_WORDS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Number(i32),
    /// A position in [`Outlines::words`].
    Word(u32),
    /// Neither a count nor a tag.
    Other,
}

#[derive(Default)]
pub(super) struct Outline {
    /// For each line that is not blank, its width and where its tokens start.
    lines: Vec<(u32, u32)>,
    tokens: Vec<Token>,
    /// Whether the file goes on past the last line here.
    pub(super) is_partial: bool,
}

impl Outline {
    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    /// The width and the first tokens of a line.
    pub(super) fn line(&self, index: usize) -> Option<(usize, &[Token])> {
        let &(width, start) = self.lines.get(index)?;
        let width = width as usize;
        let start = start as usize;
        Some((width, &self.tokens[start..start + width.min(HEAD)]))
    }
}

/// The files that a structure has to explain, in the order in which they were added.
#[derive(Default)]
pub(crate) struct Outlines {
    pub(super) files: Vec<Outline>,
    words: Vec<String>,
    positions: HashMap<Vec<u8>, u32>,
    kept: usize,
}

impl Outlines {
    pub(crate) fn add(&mut self, mut source: Tokens) -> Result<(), Unreadable> {
        // No file takes more than half of what is left, so that later ones have a share.
        let allowance = MAX_KEPT.saturating_sub(self.kept) / 2 + 1000;
        let mut outline = Outline::default();
        while source.start_line()? {
            if outline.tokens.len() >= allowance {
                outline.is_partial = true;
                break;
            }
            let start = outline.tokens.len() as u32;
            let mut width = 0u32;
            while let Some(text) = source.next()? {
                if (width as usize) < HEAD {
                    outline.tokens.push(self.token(text, width == 0));
                }
                width = width.saturating_add(1);
            }
            outline.lines.push((width, start));
        }
        self.kept += outline.tokens.len();
        self.files.push(outline);
        Ok(())
    }

    fn token(&mut self, text: &[u8], starts_line: bool) -> Token {
        match Spelling::of(text) {
            Spelling::Integer(value) => value.try_into().map_or(Token::Other, Token::Number),
            Spelling::Word if starts_line && text.len() <= MAX_WORD_LENGTH => self.word(text),
            _ => Token::Other,
        }
    }

    fn word(&mut self, text: &[u8]) -> Token {
        if let Some(&position) = self.positions.get(text) {
            return Token::Word(position);
        }
        if self.words.len() == MAX_WORDS {
            return Token::Other;
        }
        let position = self.words.len() as u32;
        self.positions.insert(text.to_vec(), position);
        self.words.push(String::from_utf8_lossy(text).into_owned());
        Token::Word(position)
    }

    /// The text of a token that could select the form of a line: a digit or a word.
    pub(super) fn tag(&self, token: Token) -> Option<&str> {
        match token {
            Token::Number(digit @ 0..=9) => Some(&"0123456789"[digit as usize..][..1]),
            Token::Word(position) => {
                let word = &self.words[position as usize];
                let is_name = word.starts_with(|letter: char| letter.is_ascii_alphabetic());
                (is_name || word.len() <= 2).then_some(word)
            }
            _ => None,
        }
    }

    /// The text of a line that could end an input: one word, or zeros and minus ones.
    pub(super) fn sentinel(&self, (width, tokens): (usize, &[Token])) -> Option<String> {
        let spell = |&token: &Token| match token {
            Token::Number(0) => Some("0"),
            Token::Number(-1) => Some("-1"),
            Token::Word(_) => self.tag(token),
            _ => None,
        };
        let words: Option<Vec<_>> = tokens.iter().map(spell).collect();
        words.filter(|_| width <= HEAD).map(|words| words.join(" "))
    }

    /// The last line of every whole file, if they agree on one that could end an input.
    pub(super) fn common_sentinel(&self) -> Option<String> {
        let whole = self.files.iter().filter(|file| !file.is_partial);
        let mut ends = whole.map(|file| self.sentinel(file.line(file.len().checked_sub(1)?)?));
        let first = ends.next()??;
        ends.all(|end| end.as_ref() == Some(&first))
            .then_some(first)
    }
}
