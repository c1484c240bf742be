//! Goes over an input again to place a rejection, so that valid inputs pay nothing for that.

use super::fault::{Fault, Rule};
use super::rejection::{Expectation, Rejection, TokenPlace};
use super::scanner::{Mark, Scanner};
use crate::diagnostic::{CONTEXT, Diagnostic};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Read, Seek};

/// The text from the start, in UTF-8 and without a byte-order mark.
pub(super) fn decoded<R: Read + Seek>(
    mut source: R,
) -> io::Result<DecodeReaderBytes<R, [u8; 512]>> {
    source.rewind()?;
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build_with_buffer(source, [0; 512])
}

/// Where a rejection is, and what its line holds.
struct Survey {
    mark: Mark,
    tokens: usize,
    first_token: Vec<u8>,
}

fn survey(mut scanner: Scanner<'_>, place: TokenPlace) -> Survey {
    let skip_line = |scanner: &mut Scanner<'_>| {
        scanner.skip_tokens();
        scanner.take_line_end()
    };
    while scanner.line < place.line && skip_line(&mut scanner) {}
    for _ in 0..place.below {
        skip_line(&mut scanner);
        scanner.begin_line();
    }
    let mut start = place.in_text.then_some(scanner.mark());
    let mut first_token = Vec::new();
    while scanner.has_token() {
        if scanner.tokens == place.token {
            start.get_or_insert(scanner.mark());
        }
        let is_first = scanner.tokens == 0;
        scanner.token(|piece| {
            if is_first {
                first_token.extend(piece.iter().take(10_000 - first_token.len()));
            }
            true
        });
    }
    if let Some(start) = &mut start {
        start.offset += place.letter as u64;
    }
    Survey {
        mark: start.unwrap_or(scanner.mark()),
        tokens: scanner.tokens,
        first_token,
    }
}

/// What to say instead, if the line has the wrong number of tokens.
fn miscount(survey: &Survey, expectation: Expectation) -> Option<String> {
    let Expectation { count, wording, .. } = expectation;
    let line = survey.mark.line;
    let found = survey.tokens;
    let token = &survey.first_token;
    let digits_joined = token.len() == count && token.iter().all(u8::is_ascii_digit);
    let parts = token.split(|byte| b",;".contains(byte));
    let listed = parts.filter(|part| !part.is_empty()).count() == count;
    Some(match found {
        _ if found == count || found == 0 || token.contains(&0) => return None,
        1 if digits_joined || listed => format!("the {count} values must be separated by spaces"),
        _ if expectation.letters == Some(found) => {
            format!("the {found} letters of a row must not be separated by spaces")
        }
        1 => format!("line {line} has 1 value where {wording}"),
        _ => format!("line {line} has {found} values where {wording}"),
    })
}

pub(super) fn locate(mut source: impl Read + Seek, rejection: Rejection) -> io::Result<Fault> {
    let mut text = decoded(&mut source)?;
    let survey = survey(Scanner::new(&mut text, 1 << 12), rejection.place);
    match rejection.expectation.and_then(|it| miscount(&survey, it)) {
        Some(message) => fault_at(source, survey.mark, Rule::Structure, message),
        None => fault_at(source, survey.mark, rejection.rule, rejection.message),
    }
}

/// A fault that shows the text around `mark`.
pub(super) fn fault_at(
    source: impl Read + Seek,
    mark: Mark,
    rule: Rule,
    message: String,
) -> io::Result<Fault> {
    let reach = 4 * CONTEXT as u64;
    let start = mark.offset.saturating_sub(reach).max(mark.line_start);
    let mut text = decoded(source)?;
    io::copy(&mut text.by_ref().take(start), &mut io::sink())?;
    let mut take = |length: u64| {
        let mut bytes = Vec::new();
        text.by_ref().take(length).read_to_end(&mut bytes)?;
        io::Result::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    let before = take(mark.offset - start)?;
    let after = take(reach)?;
    let column = (start - mark.line_start) as usize + before.chars().count() + 1;
    let diagnostic = Diagnostic::between(message, mark.line, column, [&before, &after]);
    Ok(Fault { rule, diagnostic })
}
