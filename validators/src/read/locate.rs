//! Goes over an input again to place a rejection, so that valid inputs pay nothing for that.

use super::fault::{Fault, Rule};
use super::rejection::{Expectation, Rejection, TokenPlace};
use super::scanner::{Mark, Scanner};
use crate::diagnostic::{CONTEXT, Diagnostic};
use std::io::{self, Read, Seek};

/// The text from the start, in UTF-8 and without a byte-order mark.
pub(super) fn decoded(source: &mut (impl Read + Seek)) -> io::Result<impl Read> {
    source.rewind()?;
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build_with_buffer(source, [0; 512])
}

struct Survey {
    mark: Mark,
    tokens: usize,
    first_token: Vec<u8>,
}

fn survey(scanner: &mut Scanner<'_>, place: TokenPlace) -> Survey {
    let skip_line = |scanner: &mut Scanner<'_>| {
        while scanner.has_token() {
            scanner.token(|_| true);
        }
        scanner.take_line_end()
    };
    while scanner.line < place.line && skip_line(scanner) {}
    for _ in 0..place.below {
        skip_line(scanner);
        scanner.begin_line();
    }
    let start = scanner.mark();
    let mut mark = place.in_text.then_some(Mark {
        offset: start.offset + place.letter as u64,
        ..start
    });
    let mut first_token = Vec::new();
    while scanner.has_token() {
        if scanner.tokens == place.token && !place.in_text {
            mark = Some(Mark {
                offset: scanner.mark().offset + place.letter as u64,
                ..scanner.mark()
            });
        }
        let first = scanner.tokens == 0;
        scanner.token(|piece| {
            first_token.extend(piece.iter().take(if first {
                10_000 - first_token.len()
            } else {
                0
            }));
            true
        });
    }
    Survey {
        mark: mark.unwrap_or(scanner.mark()),
        tokens: scanner.tokens,
        first_token,
    }
}

fn miscount(
    survey: &Survey,
    Expectation {
        count,
        wording,
        letters,
    }: Expectation,
) -> Option<String> {
    let line = survey.mark.line;
    let found = survey.tokens;
    let token = &survey.first_token;
    let digits_joined = token.len() == count && token.iter().all(u8::is_ascii_digit);
    let listed = token
        .split(|byte| b",;".contains(byte))
        .filter(|part| !part.is_empty())
        .count()
        == count;
    Some(match found {
        _ if found == count || found == 0 || token.contains(&0) => return None,
        1 if digits_joined || listed => format!("the {count} values must be separated by spaces"),
        _ if letters == Some(found) => {
            format!("the {found} letters of a row must not be separated by spaces")
        }
        1 => format!("line {line} has 1 value where {wording}"),
        _ => format!("line {line} has {found} values where {wording}"),
    })
}

pub(super) fn locate(
    source: &mut (impl Read + Seek),
    rejection: Rejection,
    case: Option<usize>,
) -> io::Result<Fault> {
    let survey = survey(
        &mut Scanner::new(&mut decoded(source)?, 1 << 12),
        rejection.place,
    );
    let (rule, message) = match rejection
        .expectation
        .and_then(|expectation| miscount(&survey, expectation))
    {
        Some(message) => (Rule::Structure, message),
        None => (rejection.rule, rejection.message),
    };
    let mut diagnostic = excerpt(source, survey.mark, message)?;
    diagnostic.case = case;
    diagnostic.undecided = rejection.undecided;
    Ok(Fault { rule, diagnostic })
}

pub(super) fn excerpt(
    source: &mut (impl Read + Seek),
    mark: Mark,
    message: String,
) -> io::Result<Diagnostic> {
    let reach = 4 * CONTEXT as u64;
    let start = mark.offset.saturating_sub(reach).max(mark.line_start);
    let mut text = decoded(source)?;
    io::copy(&mut text.by_ref().take(start), &mut io::sink())?;
    let mut take = |length: u64| {
        let mut bytes = Vec::new();
        text.by_ref()
            .take(length)
            .read_to_end(&mut bytes)
            .map(|_| String::from_utf8_lossy(&bytes).into_owned())
    };
    let before = take(mark.offset - start)?;
    let after = take(reach)?;
    let column = (start - mark.line_start) as usize + before.chars().count() + 1;
    Ok(Diagnostic::between(
        message, mark.line, column, &before, &after,
    ))
}
