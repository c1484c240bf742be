//! Turns the TeX of a statement into Markdown. Formulas stay as they are.
//!
//! The text is cut into [`tokens`], its [`macros`] are expanded, and what is left becomes [`pieces`]
//! of Markdown. A command that is not known here is never guessed at: it is kept as code, with its
//! arguments, and its name is reported.

mod commands;
mod environments;
mod macros;
mod pieces;
#[cfg(test)]
mod tests;
mod tokens;

use casewright_problem::statement::fenced;
use casewright_problem::statement::formula::Formula;
use pieces::Piece;
use std::collections::BTreeSet;
use tokens::{Rest, Token};

/// Groups that nest deeper are kept as code, so that no input exhausts the stack.
const MAX_DEPTH: usize = 50;

#[rustfmt::skip]
const LIGATURES: [(&str, &str); 7] = [
    ("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("<<", "«"), (">>", "»"), ("`", "‘"),
];

#[derive(Default)]
pub(super) struct Converted {
    pub(super) title: Option<String>,
    /// The Markdown on each side of the samples.
    pub(super) before_samples: String,
    pub(super) after_samples: String,
    /// Whether it shows samples from files, for which those of the problem stand in.
    pub(super) names_sample_files: bool,
    /// The commands, environments and formulas whose effect is lost.
    pub(super) unknown: BTreeSet<String>,
}

/// `find_picture` gives the file for a name that may lack its ending.
pub(super) fn to_markdown(tex: &str, find_picture: &dyn Fn(&str) -> Option<String>) -> Converted {
    let tokens = macros::expand(&tokens::read(tex));
    let marker = |tokens: &[Token], wanted| tokens.iter().position(|it| *it == wanted);
    let start = marker(&tokens, Token::Begin("document".into()));
    let body = &tokens[start.map_or(0, |start| start + 1)..];
    let end = marker(body, Token::End("document".into()));
    let mut converter = Converter {
        find_picture,
        result: Converted::default(),
        pieces: Vec::new(),
        depth: 0,
        is_code: false,
        is_cell: false,
    };
    let pieces = converter.converted(&body[..end.unwrap_or(body.len())]);
    let samples = pieces.iter().position(|piece| *piece == Piece::Samples);
    let (before, after) = pieces.split_at(samples.unwrap_or(pieces.len()));
    Converted {
        before_samples: pieces::markdown(before),
        after_samples: pieces::markdown(after),
        ..converter.result
    }
}

struct Converter<'a> {
    find_picture: &'a dyn Fn(&str) -> Option<String>,
    result: Converted,
    pieces: Vec<Piece>,
    depth: usize,
    /// Whether the text at hand is typewritten.
    is_code: bool,
    /// Whether it is in a table, where Markdown has no blocks.
    is_cell: bool,
}

impl Converter<'_> {
    fn push(&mut self, piece: Piece) {
        pieces::push(&mut self.pieces, piece);
    }

    fn push_text(&mut self, text: &str) {
        if self.is_code {
            self.push(Piece::Code(text.into()));
        } else {
            self.push(Piece::Text(text.into()));
        }
    }

    fn push_space(&mut self, space: char) {
        match self.pieces.last_mut() {
            Some(Piece::Code(code)) if self.is_code => code.push(' '),
            _ => self.push(Piece::Space(space)),
        }
    }

    fn end_paragraph(&mut self) {
        self.push(Piece::Block(String::new()));
    }

    /// Notes something whose effect is lost.
    fn report(&mut self, name: String) {
        self.result.unknown.insert(name);
    }

    /// Keeps TeX that cannot be converted in sight, as code.
    fn keep_source(&mut self, name: String, source: String) {
        self.report(name);
        self.push(Piece::Code(source));
    }

    /// Converts `tokens` apart from what has been converted so far.
    fn converted(&mut self, tokens: &[Token]) -> Vec<Piece> {
        let outer = std::mem::take(&mut self.pieces);
        self.convert(tokens);
        std::mem::replace(&mut self.pieces, outer)
    }

    fn convert(&mut self, tokens: &[Token]) {
        if self.depth == MAX_DEPTH {
            let name = format!("groups nested more than {MAX_DEPTH} deep");
            return self.keep_source(name, tokens::source(tokens));
        }
        self.depth += 1;
        let mut rest = Rest(tokens);
        loop {
            if !self.is_code
                && let Some((_, sign)) = LIGATURES.iter().find(|(written, _)| rest.take(written))
            {
                self.push_text(sign);
                continue;
            }
            match rest.next() {
                Some(Token::Char('$')) => {
                    let is_display = rest.take("$");
                    let formula = rest.until(|token| *token == Token::Char('$'));
                    if is_display {
                        rest.take("$");
                    }
                    self.formula(formula, is_display);
                }
                Some(Token::Char('~')) => self.push_space(' '),
                Some(Token::Char(character)) => self.push_text(&character.to_string()),
                Some(Token::Space(space)) => self.push_space(*space),
                Some(Token::Command(name)) => self.command(name, &mut rest),
                Some(Token::Open) => self.convert(rest.group()),
                Some(Token::Begin(name)) => self.environment(name, &mut rest),
                Some(Token::Verbatim(code)) if !code.is_empty() => {
                    self.push(Piece::Code(code.clone()))
                }
                Some(Token::Listing(code)) => self.listing(code),
                Some(Token::Close | Token::End(_) | Token::Verbatim(_)) => {}
                None => break,
            }
        }
        self.depth -= 1;
    }

    fn formula(&mut self, tokens: &[Token], is_display: bool) {
        let mut kept = Vec::new();
        let mut rest = Rest(tokens);
        while let Some(token) = rest.next() {
            match token {
                Token::Command(name) => match name.as_str() {
                    "label" => rest.skip_arguments(1),
                    "ensuremath" | "nonumber" | "num" | "par" | "xspace" => {}
                    // Markdown would read `\|` in a table as one bar, and no formula may end in a blank.
                    "|" => kept.push(Token::Command("Vert".into())),
                    " " => kept.push(Token::Char('~')),
                    _ => kept.push(token.clone()),
                },
                _ => kept.push(token.clone()),
            }
        }
        let tex = tokens::source(&kept);
        let tex = tex.trim();
        if tex.is_empty() {
            return self.push_space(' ');
        }
        if Formula::new(tex, is_display).tree().is_err() {
            self.report(format!("${}$", &tex[..tex.floor_char_boundary(40)]));
        }
        let dollars = if is_display { "$$" } else { "$" };
        self.push(Piece::Markup(format!("{dollars}{tex}{dollars}")));
    }

    fn listing(&mut self, code: &str) {
        if !self.is_cell {
            return self.push(Piece::Block(fenced(code)));
        }
        for line in code.lines() {
            if !line.is_empty() {
                self.pieces.push(Piece::Code(line.into()));
            }
            self.pieces.push(Piece::LineBreak);
        }
    }
}
