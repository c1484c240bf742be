//! Numbers, times, lists and excerpts as the page words them.

use casewright_problem::Verdict;
use casewright_problem::task::Outcome;
use itertools::Itertools;
use std::time::Duration;

/// "1 test", "200,000 vertices".
pub(super) fn counted(count: usize, thing: &str) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    let number = groups.map(String::from_utf8_lossy).join(",");
    let things = match thing {
        _ if count == 1 => thing.into(),
        "vertex" => "vertices".into(),
        "leaf" => "leaves".into(),
        _ => format!("{thing}s"),
    };
    format!("{number} {things}")
}

/// "first 10 of 25 words", or only the count if all are shown.
pub(super) fn part_of(lead: &str, shown: usize, count: usize, thing: &str) -> String {
    if shown >= count {
        return counted(count, thing);
    }
    format!("{lead}{shown} of {}", counted(count, thing))
}

/// The first few names, and how many more there are.
pub(super) fn listed(names: &[String]) -> String {
    casewright_problem::names::listed(names.iter(), 5)
}

pub(super) fn size(bytes: u64) -> String {
    match bytes {
        ..1024 => format!("{bytes} B"),
        1024..1_048_576 => format!("{:.1} KB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MB", bytes as f64 / 1_048_576.0),
    }
}

/// A run's time, worded so that a stopped run is not taken for a finished one. With it comes the
/// limit, where that is worth saying and has not been said.
pub(super) fn time(outcome: &Outcome, limit: Duration) -> (String, Option<String>) {
    let seconds = outcome.seconds;
    let has_passed_limit = seconds > limit.as_secs_f64();
    let limit = format!("{} s", limit.as_millis() as f64 / 1000.0);
    let taken = match seconds {
        ..1.0 => format!("{:.0} ms", 1000.0 * seconds),
        _ => format!("{seconds:.2} s"),
    };
    match outcome.verdict {
        Verdict::TimeLimit if has_passed_limit => (format!("over {limit}"), None),
        Verdict::TimeLimit => ("stopped by the wall clock".into(), None),
        Verdict::MemoryLimit | Verdict::OutputLimit => (format!("stopped at {taken}"), None),
        _ => (taken, Some(limit)),
    }
}

/// The top left corner of a file, with `…` wherever something is left out.
pub(super) fn excerpt(bytes: &[u8], lines: usize, columns: usize) -> String {
    let clip = |line: &[u8]| {
        // No character is longer than four bytes.
        let text = String::from_utf8_lossy(&line[..line.len().min(4 * (columns + 1))]);
        let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
        let mut start: String = characters.by_ref().take(columns).collect();
        start.extend(characters.next().map(|_| '…'));
        start
    };
    let mut rest = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
    let mut shown: Vec<_> = rest.by_ref().take(lines).map(clip).collect();
    shown.extend(rest.next().map(|_| "…".into()));
    shown.join("\n")
}

/// A file of up to `whole` bytes as it is, and otherwise its top left corner.
pub(super) fn preview(bytes: &[u8], whole: usize) -> String {
    match bytes.len() <= whole {
        true => excerpt(bytes, whole, whole),
        false => excerpt(bytes, 17, 60),
    }
}

/// The first two lines and the last, since Java gives the cause of a crash first and Python last.
pub(super) fn reason(text: &str) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    if lines.len() > 4 {
        lines.splice(2..lines.len() - 1, ["  | …"]);
    }
    excerpt(lines.join("\n").as_bytes(), 4, 200)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_marks_what_it_leaves_out() {
        assert_eq!(
            excerpt("가나다라\nab\ncd\n".as_bytes(), 2, 3),
            "가나다…\nab\n…"
        );
        assert_eq!(excerpt(b"abc\nab\n", 2, 3), "abc\nab");
    }
}
