//! The checkers that compare token by token.

use super::{Mismatch, common_prefix, expected_and_found, line_at};
use crate::diagnostic::quoted;
use std::iter::zip;

fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') < 5)
}

/// How far both texts have the same whole tokens at the same offsets. Blocks without branches
/// become vector code.
#[inline]
fn alike(a: &[u8], b: &[u8]) -> usize {
    let same_byte = |(&a, &b): (&u8, &u8)| (a == b) | (is_space(a) & is_space(b));
    let same_block = |(a, b): &(&[u8; 32], &[u8; 32])| {
        zip(*a, *b).fold(true, |same, pair| same & same_byte(pair))
    };
    let blocks = a.as_chunks().0.iter().zip(b.as_chunks().0);
    let length = 32 * blocks.take_while(same_block).count();
    let last_space = a[..length].iter().rposition(|&byte| is_space(byte));
    last_space.unwrap_or(0)
}

struct Cursor<'a> {
    text: &'a [u8],
    position: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    /// Empty at the end.
    #[inline]
    fn token(&mut self) -> &'a [u8] {
        self.take_while(is_space);
        self.take_while(|byte| !is_space(byte))
    }

    #[inline]
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().take_while(|&&byte| test(byte)).count();
        self.position += length;
        &rest[..length]
    }

    fn line(&self) -> usize {
        line_at(self.text, self.position)
    }
}

fn is_label(token: &[u8]) -> bool {
    matches!(token, [b'#', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

/// `forgives` is asked about each token found that is not the one expected.
pub(super) fn compare(
    output: &[u8],
    answer: &[u8],
    labelled: bool,
    forgives: impl Fn(&[u8], &[u8]) -> bool,
) -> Result<(), Mismatch> {
    let [mut output, mut answer] = [output, answer].map(|text| Cursor { text, position: 0 });
    loop {
        let skipped = alike(output.rest(), answer.rest());
        output.position += skipped;
        answer.position += skipped;
        let found = output.token();
        let expected = answer.token();
        if found != expected && !forgives(found, expected) {
            let common = common_prefix(found, expected, forgives);
            let message = explain([&output, &answer], [found, expected], common, labelled);
            return Err(Mismatch(message));
        }
        if expected.is_empty() {
            return Ok(());
        }
    }
}

#[cold]
fn explain(
    [output, answer]: [&Cursor<'_>; 2],
    [found, expected]: [&[u8]; 2],
    common: usize,
    labelled: bool,
) -> String {
    let shown = quoted(found);
    let wanted = quoted(expected);
    if output.text.iter().all(|&byte| is_space(byte)) {
        return format!("the output is empty; expected {wanted}");
    }
    if expected.is_empty() {
        let line = output.line();
        return format!("line {line}: extra output {shown} after the end of the answer");
    }
    let mut earlier = answer.text[..answer.position].rsplit(|&byte| is_space(byte));
    let place = match earlier.find(|token| labelled && is_label(token)) {
        Some(label) => format!("case {}", String::from_utf8_lossy(&label[1..])),
        None if found.is_empty() => format!("line {}", answer.line()),
        None => format!("line {}", output.line()),
    };
    let label_expected = labelled && is_label(expected);
    let problem = match found {
        [] => format!("the output ends where {wanted} was expected"),
        _ if found.contains(&0) || str::from_utf8(found).is_err() => {
            format!("expected {wanted}, found bytes that are not text")
        }
        [b'#', ..] if label_expected => format!("the label is {shown} where {wanted} was expected"),
        _ if label_expected => format!("the label {wanted} is missing; found {shown}"),
        _ => expected_and_found(expected, found, common),
    };
    format!("{place}: {problem}")
}
