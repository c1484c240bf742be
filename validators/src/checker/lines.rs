//! The checkers to which line breaks matter.

use super::{Mismatch, common_prefix, expected_and_found, line_at};
use crate::diagnostic::quoted;
use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::Itertools;

pub(super) fn exact(output: &[u8], answer: &[u8]) -> Result<(), Mismatch> {
    let [output, answer] = [output, answer].map(|text| text.strip_suffix(b"\n").unwrap_or(text));
    if output == answer {
        return Ok(());
    }
    let position = common_prefix(output, answer, |_, _| false);
    let before = output[..position].iter().rev();
    let column = before.take_while(|&&byte| byte != b'\n').count() + 1;
    let [expected, found] = [answer, output].map(|text| {
        let mut lines = text[position..].split_inclusive(|&byte| byte == b'\n');
        lines.next().map_or("the end".into(), quoted)
    });
    let line = line_at(output, position);
    let message = format!("line {line}, column {column}: expected {expected}, found {found}");
    Err(Mismatch(message))
}

fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end)
}

pub(super) fn trimmed(output: &[u8], answer: &[u8]) -> Result<(), Mismatch> {
    let pairs = trimmed_lines(output).zip_longest(trimmed_lines(answer));
    for (pair, line) in pairs.zip(1u64..) {
        let problem = match pair {
            Both(found, expected) if found == expected => continue,
            Both(found, expected) => {
                let common = common_prefix(expected, found, |_, _| false);
                expected_and_found(expected, found, common)
            }
            Left(_) => "extra output after the end of the answer".into(),
            Right(expected) => format!("the output ends where {} was expected", quoted(expected)),
        };
        return Err(Mismatch(format!("line {line}: {problem}")));
    }
    Ok(())
}
