//! Cuts a stream into lines and tokens in constant memory, forgiving layout but noting it.

use super::fault::Layout;
use std::io::{self, Read};

const BUFFER: usize = 1 << 16;
/// Bytes that the quick path may look at: a separator, a sign, 24 digits and what follows them.
pub(super) const LOOKAHEAD: usize = 32;
/// The longest line that can be looked at before it is taken.
const SHORT_LINE: usize = 256;

/// A place in the decoded text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    pub(super) line: usize,
    pub(super) line_start: u64,
    pub(super) offset: u64,
}

enum Next {
    Blank(usize, Option<Layout>),
    LineEnd(usize, Option<Layout>),
    Letter,
    End,
}

pub(super) struct Scanner<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    position: usize,
    filled: usize,
    /// Bytes dropped from the front of the buffer.
    passed: u64,
    exhausted: bool,
    line_start: u64,
    /// The last line that held a token, or 0.
    pub(super) last_full_line: usize,
    pub(super) line: usize,
    /// Tokens taken from this line.
    pub(super) tokens: usize,
    /// The first deviation of each kind.
    pub(super) notes: Vec<(Layout, Mark)>,
    /// Receives the canonical form, if wanted.
    pub(super) echo: Option<Vec<u8>>,
    /// A failed read, which looks like the end of the file until the caller checks here.
    pub(super) failure: Option<io::Error>,
}

impl<'a> Scanner<'a> {
    /// `size` is the expected length, which spares small inputs a large buffer.
    pub(super) fn new(source: &'a mut dyn Read, size: u64) -> Self {
        Self {
            source,
            buffer: vec![0; size.min(BUFFER as u64) as usize + SHORT_LINE + LOOKAHEAD],
            position: 0,
            filled: 0,
            passed: 0,
            exhausted: false,
            line_start: 0,
            last_full_line: 0,
            line: 1,
            tokens: 0,
            notes: Vec::new(),
            echo: None,
            failure: None,
        }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            line: self.line,
            line_start: self.line_start,
            offset: self.passed + self.position as u64,
        }
    }

    /// Whether no token has been taken since `mark`, which is at the start of a line.
    pub(super) fn only_blanks_since(&self, mark: Mark) -> bool {
        self.last_full_line < mark.line
    }

    pub(super) fn note(&mut self, layout: Layout, mark: Mark) {
        if self.notes.iter().all(|(seen, _)| *seen != layout) {
            self.notes.push((layout, mark));
        }
    }

    #[inline]
    pub(super) fn add_to_echo(&mut self, bytes: &[u8]) {
        if let Some(echo) = &mut self.echo {
            echo.extend_from_slice(bytes);
        }
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.copy_within(self.position..self.filled, 0);
        self.passed += self.position as u64;
        self.filled -= self.position;
        self.position = 0;
        let capacity = self.buffer.len() - LOOKAHEAD;
        while self.filled < SHORT_LINE && !self.exhausted {
            match self.source.read(&mut self.buffer[self.filled..capacity]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => self.filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.failure, self.exhausted) = (Some(error), true),
            }
        }
        self.buffer[self.filled..][..LOOKAHEAD].fill(0);
    }

    #[inline]
    fn top_up(&mut self) {
        if self.filled - self.position < LOOKAHEAD && !self.exhausted {
            self.refill();
        }
    }

    #[inline]
    fn next(&mut self) -> Next {
        self.top_up();
        match self.buffer[self.position..self.filled] {
            [b'!'..=b'~', ..] => Next::Letter,
            [b'\n', ..] => Next::LineEnd(1, None),
            [b' ', ..] => Next::Blank(1, None),
            [] => Next::End,
            [b'\r', b'\n', ..] => Next::LineEnd(2, Some(Layout::Crlf)),
            [b'\r', ..] => Next::LineEnd(1, Some(Layout::CarriageReturn)),
            [b'\t', ..] => Next::Blank(1, Some(Layout::Tab)),
            [0xc2, 0xa0, ..] => Next::Blank(2, Some(Layout::NoBreakSpace)),
            [0xef, 0xbb, 0xbf, ..] => Next::Blank(3, Some(Layout::ByteOrderMark)),
            // Vertical tab, form feed, and the Ctrl-Z with which DOS tools end a file.
            [0x0b | 0x0c | 0x1a, ..] => Next::Blank(1, Some(Layout::UnusualSpace)),
            // U+2000 to U+200B, U+202F and the ideographic space.
            [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => {
                Next::Blank(3, Some(Layout::UnusualSpace))
            }
            _ => Next::Letter,
        }
    }

    /// Moves to the next token of this line, if there is one.
    #[inline]
    pub(super) fn has_token(&mut self) -> bool {
        let start = self.mark();
        let mut spaces = 0;
        loop {
            let layout = match self.next() {
                Next::Blank(length, layout) => {
                    if let Some(layout) = layout {
                        self.note(layout, self.mark());
                    }
                    spaces += usize::from(layout.is_none());
                    self.position += length;
                    continue;
                }
                Next::Letter if spaces <= usize::from(self.tokens > 0) => return true,
                Next::Letter if self.tokens == 0 => Layout::LeadingSpace,
                Next::Letter => Layout::ExtraSpace,
                Next::LineEnd(..) | Next::End if spaces == 0 => return false,
                Next::LineEnd(..) | Next::End => Layout::TrailingSpace,
            };
            self.note(layout, start);
            return layout != Layout::TrailingSpace;
        }
    }

    /// Takes the line end that the scanner stands at. False at the end of the file.
    #[inline]
    pub(super) fn take_line_end(&mut self) -> bool {
        let Next::LineEnd(length, layout) = self.next() else {
            return false;
        };
        if let Some(layout) = layout {
            self.note(layout, self.mark());
        }
        self.position += length;
        self.line += 1;
        self.line_start = self.mark().offset;
        self.tokens = 0;
        true
    }

    /// Moves past blank lines to the first token of a line. False at the end of the file.
    #[inline]
    pub(super) fn begin_line(&mut self) -> bool {
        while !self.has_token() {
            let mark = self.mark();
            if !self.take_line_end() {
                return false;
            }
            self.note(Layout::BlankLine, mark);
        }
        true
    }

    /// Ends a line. False if it has more tokens. A line with no values may be missing altogether.
    #[inline]
    pub(super) fn end_line(&mut self) -> bool {
        let more = self.has_token();
        let empty = self.tokens == 0;
        if more && !empty {
            return false;
        }
        if !empty {
            self.last_full_line = self.line;
        }
        if more || !self.take_line_end() {
            if empty {
                self.note(Layout::MissingEmptyLine, self.mark());
            } else {
                self.note(Layout::NoFinalNewline, self.mark());
                self.line += 1;
            }
            self.tokens = 0;
        }
        self.add_to_echo(b"\n");
        true
    }

    /// Hands the token that the scanner stands at to `visit` in pieces, while that says true.
    pub(super) fn token(&mut self, mut visit: impl FnMut(&[u8]) -> bool) {
        if self.tokens > 0 {
            self.add_to_echo(b" ");
        }
        self.tokens += 1;
        while let Next::Letter = self.next() {
            let rest = &self.buffer[self.position..self.filled];
            let plain = rest[1..].iter().take_while(|byte| byte.is_ascii_graphic());
            let piece = &rest[..1 + plain.count()];
            if let Some(echo) = &mut self.echo {
                echo.extend_from_slice(piece);
            }
            self.position += piece.len();
            if !visit(piece) {
                return;
            }
        }
    }

    /// Takes the tokens that are left on this line.
    pub(super) fn skip_tokens(&mut self) {
        while self.has_token() {
            self.token(|_| true);
        }
    }

    /// The start of the token that the scanner stands at: enough for any number, tag or message.
    pub(super) fn short_token(&mut self) -> Vec<u8> {
        let mut text = Vec::new();
        self.token(|piece| {
            text.extend(piece.iter().take(64));
            text.len() < 64
        });
        text
    }

    /// Whether this line has another token. A clean space before it is left for the quick path.
    pub(super) fn line_goes_on(&mut self) -> bool {
        let clean = self.tokens > 0 && matches!(self.window(), [b' ', b'!'..=b'~', ..]);
        clean || self.has_token()
    }

    pub(super) fn at_end(&mut self) -> bool {
        matches!(self.next(), Next::End)
    }

    /// Moves past lines that hold nothing, not even a space.
    pub(super) fn skip_empty_lines(&mut self) {
        let mark = self.mark();
        while self.take_line_end() {
            self.note(Layout::BlankLine, mark);
        }
    }

    /// The rest of this line, if it is short. Takes nothing.
    pub(super) fn peek_line(&mut self) -> Option<&[u8]> {
        if self.filled - self.position < SHORT_LINE && !self.exhausted {
            self.refill();
        }
        let rest = &self.buffer[self.position..self.filled.min(self.position + SHORT_LINE)];
        match line_end(rest) {
            Some(end) => Some(&rest[..end]),
            None => (rest.len() < SHORT_LINE).then_some(rest),
        }
    }

    /// Takes a whole line as it stands, or its first `most` bytes and some more. It counts as one
    /// token, which the caller has to echo.
    pub(super) fn text_line(&mut self, most: usize) -> Vec<u8> {
        let mut text = Vec::new();
        while text.len() <= most && !matches!(self.next(), Next::LineEnd(..) | Next::End) {
            let rest = &self.buffer[self.position..self.filled];
            let length = line_end(rest).unwrap_or(rest.len());
            text.extend_from_slice(&rest[..length]);
            self.position += length;
        }
        self.tokens += usize::from(!text.is_empty());
        text
    }

    /// The bytes that are at hand: at least [`LOOKAHEAD`], since zeros follow the last one.
    #[inline(always)]
    pub(super) fn window(&mut self) -> &[u8] {
        self.top_up();
        let padding = if self.exhausted { LOOKAHEAD } else { 0 };
        &self.buffer[self.position..self.filled + padding]
    }

    /// Takes the start of the [`window`](Self::window), which holds `tokens` tokens laid out cleanly.
    #[inline(always)]
    pub(super) fn take_clean(&mut self, length: usize, tokens: usize) {
        if let Some(echo) = &mut self.echo {
            echo.extend_from_slice(&self.buffer[self.position..][..length]);
        }
        self.position += length;
        self.tokens += tokens;
    }
}

fn line_end(text: &[u8]) -> Option<usize> {
    text.iter().position(|byte| b"\r\n".contains(byte))
}
