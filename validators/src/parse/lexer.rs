//! Cuts a format into tokens. Line breaks mean nothing, and `#` or `//` starts a comment.

use super::error::{ParseError, Parsed};
use crate::value::Int;

const SYMBOLS: [&str; 24] = [
    "..", ".total", "<=", ">=", "==", "!=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")",
    "[", "]", "{", "}", ",", ":", ";",
];

pub(super) const MAX_DECIMALS: u32 = 18;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Lexeme {
    /// A name, a keyword or a symbol; the token's text says which.
    Plain,
    Number {
        value: Int,
        decimals: u32,
    },
    Text(String),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub(super) lexeme: Lexeme,
    pub(super) text: &'a str,
    pub(super) offset: usize,
}

impl Token<'_> {
    pub(super) fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.offset, message)
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.lexeme, Lexeme::Text(_))
    }

    pub(super) fn is_name(&self) -> bool {
        self.text
            .starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
    }
}

/// A cursor over the tokens of one source.
#[derive(Clone, Debug)]
pub(super) struct Tokens<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    pub(super) position: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: &'a str) -> Parsed<Self> {
        let mut tokens = Vec::new();
        let mut rest = source;
        loop {
            rest = rest.trim_start_matches(|c: char| {
                c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
            });
            let offset = source.len() - rest.len();
            if rest.starts_with('#') || rest.starts_with("//") {
                rest = rest.trim_start_matches(|c| c != '\n' && c != '\r');
            } else if rest.is_empty() {
                tokens.push(Token {
                    lexeme: Lexeme::End,
                    text: "",
                    offset: source.trim_end().len(),
                });
                return Ok(Self {
                    source,
                    tokens,
                    position: 0,
                });
            } else {
                let (lexeme, length) =
                    lex(rest).map_err(|error| ParseError::new(offset, error.to_string()))?;
                tokens.push(Token {
                    lexeme,
                    text: &rest[..length],
                    offset,
                });
                rest = &rest[length..];
            }
        }
    }

    pub(super) fn ahead(&self, distance: usize) -> &Token<'a> {
        &self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    pub(super) fn peek(&self) -> &Token<'a> {
        self.ahead(0)
    }

    pub(super) fn at_end(&self) -> bool {
        self.peek().lexeme == Lexeme::End
    }

    pub(super) fn advance(&mut self) -> Token<'a> {
        let token = self.peek().clone();
        self.position += 1;
        token
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.position += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{text}`")))
        }
    }

    pub(super) fn name(&mut self) -> Parsed<Token<'a>> {
        if self.peek().is_name() {
            Ok(self.advance())
        } else {
            Err(self.unexpected("a name"))
        }
    }

    pub(super) fn text(&mut self, what: &str) -> Parsed<String> {
        let Lexeme::Text(text) = self.peek().lexeme.clone() else {
            return Err(self.unexpected(what));
        };
        self.position += 1;
        Ok(text)
    }

    /// Text in quotes that an input could hold as one token.
    pub(super) fn word(&mut self, what: &str) -> Parsed<String> {
        let start = self.peek().clone();
        let text = self.text(what)?;
        if (1..=40).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Ok(text);
        }
        Err(start.error("fixed text must be one token of 1 to 40 visible ASCII letters"))
    }

    pub(super) fn unexpected(&self, wanted: &str) -> ParseError {
        let found = if self.at_end() {
            "the end".into()
        } else {
            format!("`{}`", self.peek().text)
        };
        self.error(format!("expected {wanted}, found {found}"))
    }

    pub(super) fn error(&self, message: impl Into<String>) -> ParseError {
        self.peek().error(message)
    }

    /// The source from token `start` to the last one taken, on one line and without comments.
    pub(super) fn spelling(
        &self,
        start: usize,
        replace: impl Fn(&str) -> Option<String>,
    ) -> String {
        let mut text = String::new();
        for (index, token) in self
            .tokens
            .iter()
            .enumerate()
            .take(self.position)
            .skip(start)
        {
            if index > start && self.source[..token.offset].ends_with(char::is_whitespace) {
                text.push(' ');
            }
            let replaceable = token.is_name() && self.tokens[index + 1].text != "(";
            let replacement = replaceable.then(|| replace(token.text)).flatten();
            text += replacement.as_deref().unwrap_or(token.text);
        }
        text
    }
}

#[derive(Debug, thiserror::Error)]
enum LexError {
    #[error("`{}` has no meaning here{}", .0.escape_debug(), advice(*.0))]
    Stray(char),
    #[error("`{0}` is not a number of at most 36 digits and 18 decimals")]
    Number(String),
    #[error(r#"inside quotes, a backslash must be followed by `"` or `\`"#)]
    Backslash,
    #[error("this text has no closing quote on its line")]
    OpenQuote,
}

fn lex(rest: &str) -> Result<(Lexeme, usize), LexError> {
    match *rest.as_bytes() {
        [b'0'..=b'9', ..] => number(rest),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Ok((Lexeme::Plain, word_length(rest))),
        [b'"', ..] => text(rest),
        [b'\'', letter @ b' '..=b'~', b'\'', ..] => Ok((
            Lexeme::Number {
                value: letter.into(),
                decimals: 0,
            },
            3,
        )),
        _ => match SYMBOLS.iter().find(|symbol| rest.starts_with(*symbol)) {
            Some(symbol) => Ok((Lexeme::Plain, symbol.len())),
            None => Err(LexError::Stray(rest.chars().next().unwrap_or_default())),
        },
    }
}

fn advice(found: char) -> &'static str {
    match found {
        '&' => "; write `and`",
        '|' => "; write `or`, `abs(x)` or `len(s)`",
        '!' => "; write `not`",
        '≤' => "; write `<=`",
        '≥' => "; write `>=`",
        '−' | '–' | '—' => "; write `-`",
        '…' | '~' | '.' => "; a range is written `1..9`",
        '“' | '”' | '‘' | '’' | '\'' => "; text goes in straight double quotes",
        _ => "",
    }
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .unwrap_or(text.len())
}

/// `200_000`, `0.25`, `2e5` or `1e-6`.
fn number(rest: &str) -> Result<(Lexeme, usize), LexError> {
    let mut length = word_length(rest);
    if let [b'.', b'0'..=b'9', ..] = rest.as_bytes()[length..] {
        length += 1 + word_length(&rest[length + 1..]);
    }
    if rest[..length].ends_with(['e', 'E']) && rest[length..].starts_with('-') {
        length += 1 + word_length(&rest[length + 1..]);
    }
    let digits = rest[..length].replace('_', "");
    let (mantissa, exponent) = digits.split_once(['e', 'E']).unwrap_or((&digits, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let parse = || {
        let (value, exponent) = (
            format!("{whole}{fraction}").parse::<Int>().ok()?,
            exponent.parse::<i16>().ok()?,
        );
        let shift = i64::from(exponent) - fraction.len() as i64;
        let value = value.checked_mul(Int::checked_pow(10, shift.max(0) as u32)?)?;
        let decimals = (-shift).max(0) as u32;
        (value <= Int::pow(10, 36) && decimals <= MAX_DECIMALS)
            .then_some((Lexeme::Number { value, decimals }, length))
    };
    parse().ok_or_else(|| LexError::Number(rest[..length].into()))
}

fn text(rest: &str) -> Result<(Lexeme, usize), LexError> {
    let mut text = String::new();
    let mut characters = rest.char_indices().skip(1);
    while let Some((offset, character)) = characters.next() {
        match character {
            '"' => return Ok((Lexeme::Text(text), offset + 1)),
            '\n' | '\r' => break,
            '\\' => match characters.next() {
                Some((_, escaped @ ('"' | '\\'))) => text.push(escaped),
                _ => return Err(LexError::Backslash),
            },
            _ => text.push(character),
        }
    }
    Err(LexError::OpenQuote)
}
