//! The checkers to which line breaks matter.

use super::mismatch::{Mismatch, common_prefix, expected_and_found, line_at};
use crate::diagnostic::quoted;

pub(super) fn exact(output: &[u8], answer: &[u8]) -> Result<(), Mismatch> {
    let [output, answer] = [output, answer].map(|text| text.strip_suffix(b"\n").unwrap_or(text));
    if output == answer {
        return Ok(());
    }
    let position = common_prefix(output, answer, |_, _| false);
    let before = output[..position].iter().rev();
    let column = before.take_while(|&&byte| byte != b'\n').count() + 1;
    let [expected, found] = [answer, output].map(|text| {
        let rest_of_line = text[position..]
            .split_inclusive(|&byte| byte == b'\n')
            .next();
        rest_of_line.map_or("the end".into(), quoted)
    });
    let line = line_at(output, position);
    Err(Mismatch(format!(
        "line {line}, column {column}: expected {expected}, found {found}"
    )))
}

fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end)
}

pub(super) fn trimmed(output: &[u8], answer: &[u8]) -> Result<(), Mismatch> {
    let mut outputs = trimmed_lines(output);
    let mut answers = trimmed_lines(answer);
    let mut line = 0;
    let problem = loop {
        line += 1;
        break match (outputs.next(), answers.next()) {
            (None, None) => return Ok(()),
            (found, expected) if found == expected => continue,
            (None, Some(expected)) => {
                format!("the output ends where {} was expected", quoted(expected))
            }
            (Some(_), None) => "extra output after the end of the answer".into(),
            (Some(found), Some(expected)) => expected_and_found(
                expected,
                found,
                common_prefix(expected, found, |_, _| false),
            ),
        };
    };
    Err(Mismatch(format!("line {line}: {problem}")))
}
