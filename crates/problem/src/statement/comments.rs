//! Takes a statement's comments out before anything else reads it, so that none can reach a contestant.
//!
//! Markdown's own rule is too narrow for that: it prints a comment that starts within a line and holds a blank line.

use casewright_validators::Diagnostic;
use pulldown_cmark::{Event, Parser, Tag};
use std::ops::Range;

pub(super) struct Uncommented {
    pub(super) text: String,
    /// For each line end that was taken out, the line of `text` that follows it.
    lost_line_ends: Vec<usize>,
}

impl Uncommented {
    pub(super) fn of(source: &str) -> Result<Self, Diagnostic> {
        let mut text = String::new();
        let mut lost_line_ends = Vec::new();
        let mut code = code_ranges(source, 0);
        let mut copied = 0;
        let mut line = 1;
        for (start, _) in source.match_indices("<!--") {
            if start < copied || is_within(&code, start) || source[..start].ends_with('\\') {
                continue;
            }
            let Some(length) = source[start + 2..].find("-->") else {
                let message = "this comment has no `-->` to end it";
                return Err(Diagnostic::at(source, start, message));
            };
            let comment = with_own_lines(source, start..start + 2 + length + 3);
            let kept = &source[copied..comment.start];
            text += kept;
            line += kept.matches('\n').count();
            copied = comment.end;
            lost_line_ends.extend(source[comment].matches('\n').map(|_| line));
            // A backquote within the comment must not turn what follows into code.
            if is_within(&code, copied) {
                code = code_ranges(source, copied);
            }
        }
        text += &source[copied..];
        Ok(Self {
            text,
            lost_line_ends,
        })
    }

    /// Turns a place in `text` into the place in the file.
    pub(super) fn in_source(&self, mut mistake: Diagnostic) -> Diagnostic {
        let lost = &self.lost_line_ends;
        mistake.line += lost.partition_point(|&line| line <= mistake.line);
        mistake
    }
}

/// The spans and blocks of code from the offset `from` on.
fn code_ranges(source: &str, from: usize) -> Vec<Range<usize>> {
    let events = Parser::new(&source[from..]).into_offset_iter();
    // Markdown would take an indented comment for a block of code.
    let is_comment = |code: &str| code.trim().starts_with("<!--") && code.trim().ends_with("-->");
    events
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))))
        .map(|(_, range)| from + range.start..from + range.end)
        .filter(|range| !is_comment(&source[range.clone()]))
        .collect()
}

fn is_within(ranges: &[Range<usize>], offset: usize) -> bool {
    let next = ranges.get(ranges.partition_point(|range| range.end <= offset));
    next.is_some_and(|range| range.contains(&offset))
}

/// A comment that has lines to itself takes them along, so that it splits no table or list.
fn with_own_lines(source: &str, comment: Range<usize>) -> Range<usize> {
    let before = source[..comment.start].trim_end_matches([' ', '\t']);
    let after = source[comment.end..].trim_start_matches([' ', '\t']);
    if (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
        return before.len()..source.len() - after.len() + 1;
    }
    comment
}
