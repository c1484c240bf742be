//! Converted text, and the Markdown that reads as that text and as nothing else.

use casewright_validators::prose::fence;
use itertools::Itertools;
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, PartialEq)]
pub(super) enum Piece {
    Text(String),
    Code(String),
    /// Markdown within a line, such as a formula.
    Markup(String),
    /// The marks around emphasis, such as `**`.
    Open(&'static str),
    Close(&'static str),
    Space(char),
    LineBreak,
    /// Markdown that has lines of its own. An empty one only ends a paragraph.
    Block(String),
    Samples,
}

impl Piece {
    fn is_block(&self) -> bool {
        matches!(self, Self::Block(_) | Self::Samples)
    }
}

/// From the first word to the last. It is empty if there are only blanks and blocks.
fn words(pieces: &[Piece]) -> Range<usize> {
    let is_word = |it: &Piece| !it.is_block() && !matches!(it, Piece::Space(_) | Piece::LineBreak);
    let start = pieces.iter().position(is_word).unwrap_or(0);
    start..pieces.iter().rposition(is_word).map_or(0, |last| last + 1)
}

/// Appends a piece, and joins it to the last if they are of one kind.
pub(super) fn push(pieces: &mut Vec<Piece>, piece: Piece) {
    match (pieces.last_mut(), piece) {
        (Some(Piece::Text(text)), Piece::Text(more))
        | (Some(Piece::Code(text)), Piece::Code(more)) => *text += &more,
        (Some(Piece::Space(_) | Piece::LineBreak), Piece::Space(_)) => {}
        (Some(Piece::Close(closed)), Piece::Open(mark)) if *closed == mark => _ = pieces.pop(),
        (Some(last @ Piece::Space(_)), Piece::LineBreak) => *last = Piece::LineBreak,
        (_, piece) => pieces.push(piece),
    }
}

/// Puts `mark` around each stretch of words. Markdown wants the blanks at its ends outside.
pub(super) fn emphasised(mark: &'static str, inner: &[Piece]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for stretch in inner.split_inclusive(Piece::is_block) {
        let words = words(stretch);
        if words.is_empty() {
            pieces.extend_from_slice(stretch);
            continue;
        }
        let is_other =
            |piece: &&Piece| !matches!(piece, Piece::Open(own) | Piece::Close(own) if *own == mark);
        pieces.extend_from_slice(&stretch[..words.start]);
        pieces.push(Piece::Open(mark));
        pieces.extend(stretch[words.clone()].iter().filter(is_other).cloned());
        pieces.push(Piece::Close(mark));
        pieces.extend_from_slice(&stretch[words.end..]);
    }
    pieces
}

pub(super) fn markdown(pieces: &[Piece]) -> String {
    let mut blocks = Vec::new();
    for stretch in pieces.split_inclusive(Piece::is_block) {
        blocks.push(paragraph(stretch, "\\\n"));
        if let Some(Piece::Block(block)) = stretch.last() {
            blocks.push(block.clone());
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}

/// For a heading or a cell.
pub(super) fn one_line(pieces: &[Piece]) -> String {
    let mut flat = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Space(_) => push(&mut flat, Piece::Space(' ')),
            Piece::Block(block) if block.is_empty() => push(&mut flat, Piece::LineBreak),
            Piece::Block(block) => flat.push(Piece::Markup(block.replace('\n', " "))),
            piece => push(&mut flat, piece.clone()),
        }
    }
    paragraph(&flat, "<br>")
}

/// For a title, which is no Markdown.
pub(super) fn plain(pieces: &[Piece]) -> String {
    let text = pieces.iter().map(|piece| match piece {
        Piece::Text(text) | Piece::Code(text) | Piece::Markup(text) => text,
        Piece::Open(_) | Piece::Close(_) => "",
        _ => " ",
    });
    let text: String = String::from_iter(text).nfc().collect();
    text.split_whitespace().join(" ")
}

fn paragraph(pieces: &[Piece], line_break: &str) -> String {
    let mut markdown = String::new();
    // The marks of emphasis since the last text.
    let mut marks = String::new();
    let mut is_opening = false;
    for piece in &pieces[words(pieces)] {
        let mut next = match piece {
            Piece::Open(mark) | Piece::Close(mark) => {
                marks += mark;
                is_opening = matches!(piece, Piece::Open(_));
                continue;
            }
            Piece::Text(text) => escaped(text, markdown.is_empty() || markdown.ends_with('\n')),
            Piece::Code(code) => code_span(code),
            Piece::Markup(markup) => markup.clone(),
            Piece::Space(space) => space.to_string(),
            Piece::LineBreak => line_break.into(),
            Piece::Block(_) | Piece::Samples => continue,
        };
        // A mark between a sign within and a letter without has no effect, unless the letter is spelled as an entity.
        let is_sign = |it: char| !it.is_alphanumeric();
        let entity = |letter: char| format!("&#{};", u32::from(letter));
        if !marks.is_empty() {
            if is_opening && next.starts_with(is_sign) && markdown.ends_with(char::is_alphanumeric)
            {
                let letter = markdown.pop();
                markdown.extend(letter.map(entity));
            } else if !is_opening
                && markdown.ends_with(is_sign)
                && next.starts_with(char::is_alphanumeric)
            {
                next = entity(next.remove(0)) + &next;
            }
        }
        markdown += &std::mem::take(&mut marks);
        markdown += &next;
    }
    markdown + &marks
}

/// `word` holds no blanks.
fn escaped(word: &str, starts_line: bool) -> String {
    let word: String = word.nfc().collect();
    let number_end = word.trim_start_matches(|it: char| it.is_ascii_digit());
    let is_rule = word.chars().all(|it| "-+=".contains(it));
    let mut markdown = String::new();
    for (index, character) in word.char_indices() {
        let is_special = match character {
            '\\' | '`' | '*' | '_' | '<' | '[' | ']' | '#' | '|' | '$' | '~' => true,
            '&' => word.len() > index + 1,
            '>' => starts_line && index == 0,
            '-' | '+' | '=' => starts_line && index == 0 && is_rule,
            '.' | ')' => starts_line && index > 0 && number_end.len() == 1,
            _ => false,
        };
        markdown.extend(is_special.then_some('\\'));
        markdown.push(character);
    }
    markdown
}

fn code_span(code: &str) -> String {
    let code: String = code.replace('\n', " ").nfc().collect();
    let fence = fence(&code, 1);
    // Markdown takes a space off each end if both have one.
    let is_padded = code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
    let needs_padding = is_padded || code.contains('`');
    let padding = if needs_padding { " " } else { "" };
    format!("{fence}{padding}{code}{padding}{fence}")
}
