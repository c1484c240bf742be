//! Cuts a stream into lines and tokens in constant memory, forgiving layout but noting it.

use super::fault::Layout;
use std::io::{self, Read};

const BUFFER: usize = 1 << 16;
/// Bytes that the quick path may look at: a separator, a sign, 24 digits and what follows them.
const LOOKAHEAD: usize = 32;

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
    last_full_line: usize,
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
            buffer: vec![0; size.min(BUFFER as u64) as usize + 2 * LOOKAHEAD],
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

    #[cold]
    fn refill(&mut self) {
        self.buffer.copy_within(self.position..self.filled, 0);
        self.passed += self.position as u64;
        (self.filled, self.position) = (self.filled - self.position, 0);
        let capacity = self.buffer.len() - LOOKAHEAD;
        while self.filled < LOOKAHEAD && !self.exhausted {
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
        let (start, mut spaces) = (self.mark(), 0);
        loop {
            let layout = match self.next() {
                Next::Blank(length, layout) => {
                    layout
                        .into_iter()
                        .for_each(|layout| self.note(layout, self.mark()));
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
        layout
            .into_iter()
            .for_each(|layout| self.note(layout, self.mark()));
        self.position += length;
        (self.line, self.line_start, self.tokens) = (self.line + 1, self.mark().offset, 0);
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

    /// Ends a line. False if it has more tokens. A line that holds no values may be missing altogether.
    #[inline]
    pub(super) fn end_line(&mut self) -> bool {
        let (more, empty) = (self.has_token(), self.tokens == 0);
        if more && !empty {
            return false;
        }
        if !empty {
            self.last_full_line = self.line;
        }
        if more || !self.take_line_end() {
            self.note(
                if empty {
                    Layout::MissingEmptyLine
                } else {
                    Layout::NoFinalNewline
                },
                self.mark(),
            );
            (self.line, self.tokens) = (self.line + usize::from(!empty), 0);
        }
        self.echo.iter_mut().for_each(|echo| echo.push(b'\n'));
        true
    }

    /// Hands the token that the scanner stands at to `visit`, in pieces, until it ends or `visit` says false.
    pub(super) fn token(&mut self, mut visit: impl FnMut(&[u8]) -> bool) {
        self.echo
            .iter_mut()
            .filter(|_| self.tokens > 0)
            .for_each(|echo| echo.push(b' '));
        self.tokens += 1;
        while let Next::Letter = self.next() {
            let rest = &self.buffer[self.position..self.filled];
            let piece = &rest[..1 + rest[1..]
                .iter()
                .take_while(|byte| byte.is_ascii_graphic())
                .count()];
            self.echo
                .iter_mut()
                .for_each(|echo| echo.extend_from_slice(piece));
            self.position += piece.len();
            if !visit(piece) {
                return;
            }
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

    /// Takes the next token if it is a clean integer of at most 18 digits, cleanly spaced. Else takes nothing.
    #[inline(always)]
    pub(super) fn quick_integer(&mut self) -> Option<i64> {
        self.top_up();
        let window: &[u8; LOOKAHEAD] = self.buffer[self.position..].first_chunk()?;
        let gap = usize::from(self.tokens > 0);
        let negative = window[gap] == b'-';
        let start = gap + usize::from(negative);
        let (magnitude, digits) = leading_digits(&window[start..])?;
        let clean = (gap == 0 || window[0] == b' ')
            && (window[start] != b'0' || (digits == 1 && !negative))
            && matches!(window.get(start + digits), Some(b' ' | b'\n' | b'\r'));
        if !clean {
            return None;
        }
        if let Some(echo) = &mut self.echo {
            echo.extend_from_slice(&window[..start + digits]);
        }
        self.position += start + digits;
        self.tokens += 1;
        Some(if negative { -magnitude } else { magnitude })
    }
}

/// The value and count of the 1 to 18 digits that `bytes` starts with, taken eight at a time.
#[inline(always)]
fn leading_digits(bytes: &[u8]) -> Option<(i64, usize)> {
    const POWERS: [u64; 9] = [
        1,
        10,
        100,
        1000,
        10_000,
        100_000,
        1_000_000,
        10_000_000,
        100_000_000,
    ];
    let (mut value, mut count) = (0u64, 0);
    for chunk in 0..3 {
        let word = u64::from_le_bytes(*bytes[8 * chunk..].first_chunk()?) ^ 0x3030_3030_3030_3030;
        let others = (word.wrapping_add(0x0606_0606_0606_0606) | word) & 0xf0f0_f0f0_f0f0_f0f0;
        let digits = others.trailing_zeros() as usize / 8;
        // Shifting the digits to the top pads them with leading zeros; neighbours then merge in three steps.
        let mut merged = word.unbounded_shl(64 - 8 * digits as u32);
        merged = (merged * 10 + (merged >> 8)) & 0x00ff_00ff_00ff_00ff;
        merged = (merged * 100 + (merged >> 16)) & 0x0000_ffff_0000_ffff;
        merged = (merged.wrapping_mul(10_000) + (merged >> 32)) & 0xffff_ffff;
        (value, count) = (
            value.wrapping_mul(POWERS[digits]).wrapping_add(merged),
            count + digits,
        );
        if digits < 8 {
            break;
        }
    }
    (1..=18).contains(&count).then_some((value as i64, count))
}
