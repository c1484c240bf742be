//! Puts hidden marks into Markdown where the parser would otherwise misread what setters write.
//!
//! The marks are characters that Unicode keeps for a program's inner use, and [`unmarked`] undoes them.

use pulldown_cmark::{Event, Options, Parser};

/// Stands for a `|` that does not end a cell.
const BAR: char = '\u{fdd1}';
/// Counts as a letter beside the `**` of emphasis.
const LETTER: char = '\u{fdd2}';

pub(super) fn marked(markdown: &str) -> String {
    mark_bars(&mark_emphasis(markdown))
}

pub(super) fn unmarked(text: &str) -> String {
    text.replace(BAR, "|").replace(LETTER, "")
}

/// Markdown wants a space between `)**` and the next word, where Korean, Chinese and Japanese have none.
fn mark_emphasis(markdown: &str) -> String {
    let is_sign = |it: char| !it.is_alphanumeric() && !it.is_whitespace() && it != '\\';
    let mut marked = String::new();
    let mut rest = markdown;
    while let Some(start) = rest.find(['*', '~']) {
        marked += &rest[..start];
        let after = rest[start..].trim_start_matches(['*', '~']);
        let previous = marked.chars().next_back().unwrap_or(' ');
        let next = after.chars().next().unwrap_or(' ');
        let run = &rest[start..rest.len() - after.len()];
        // A lone tilde gives a range, as in `1~9`.
        let is_emphasis = run != "~";
        if is_emphasis && is_sign(previous) && is_east_asian(next) {
            marked.push(LETTER);
        }
        marked += run;
        if is_emphasis && is_east_asian(previous) && is_sign(next) {
            marked.push(LETTER);
        }
        rest = after;
    }
    marked + rest
}

fn is_east_asian(letter: char) -> bool {
    matches!(letter, '\u{1100}'..='\u{11ff}' | '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{d7ff}')
}

/// Markdown ends a cell at every bar, even in `$|s|$`.
fn mark_bars(markdown: &str) -> String {
    let lines: Vec<_> = markdown.split_inclusive('\n').collect();
    let mut marked = String::new();
    let mut columns = None;
    for (index, line) in lines.iter().enumerate() {
        if line.trim().is_empty() {
            columns = None;
        } else if let Some(next) = lines.get(index + 1).filter(|next| is_under_head(next)) {
            columns = Some(cell_count(next));
        }
        match columns {
            Some(columns) if columns != cell_count(line) => marked += &mark_row(line),
            _ => marked += line,
        }
    }
    marked
}

fn is_under_head(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|it| "|-:> \t\n".contains(it))
}

pub(super) fn cell_count(row: &str) -> usize {
    let row = row.trim_start_matches(['>', ' ', '\t']).trim_end();
    let row = row.replace("\\|", "-");
    let row = row.strip_prefix('|').unwrap_or(&row);
    row.strip_suffix('|').unwrap_or(row).split('|').count()
}

fn mark_row(line: &str) -> String {
    let row = line.trim_start_matches(['>', ' ', '\t']);
    let mut marked = line[..line.len() - row.len()].to_owned();
    let mut copied = 0;
    for (event, range) in Parser::new_ext(row, Options::ENABLE_MATH).into_offset_iter() {
        if let Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_) = event {
            marked += &row[copied..range.start];
            copied = range.end;
            let bare = row[range].replace("\\|", "|");
            marked += &bare.replace('|', &BAR.to_string());
        }
    }
    marked + &row[copied..]
}
