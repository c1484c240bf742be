//! Reads a student, or a problem, from the name of a file.

use crate::problem::Problem;
use itertools::Itertools;
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Moodle writes `NAME_ID_assignsubmission_PLUGIN`, and then `/FILE`, `_/FILE` or `_FILE`.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([^/]+?)_assignsubmission_[a-z0-9]+(?:_?/|_)(.*)$"));
/// Canvas writes `[name_][LATE_]USER_ATTACHMENT_FILE`, or ends with `USER_text.html` or `USER_link.html`.
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^([^/A-Z]*?_)??(?:LATE_|late_)?(anon_[[:alnum:]]+|\d+)_(?:\d+_([^/]+)|((?:text|link)\.html))$",
    )
});
/// Canvas adds `-1`, `-2` and so on to the name of a file that the student has uploaded before.
static UPLOAD_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"-\d+((?:\.[[:alnum:]+]+)+)$"));

pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a constant")
}

/// A file that a learning platform has named.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Upload<'a> {
    /// With the platform's number for them, since two students may share a name.
    pub student: String,
    /// What the student called it.
    pub file: &'a str,
}

pub(super) fn from_moodle(path: &str) -> Option<Upload<'_>> {
    let found = MOODLE.captures(path)?;
    Some(Upload {
        student: found[1].into(),
        file: found.get(2)?.as_str(),
    })
}

pub(super) fn from_canvas(path: &str) -> Option<Upload<'_>> {
    let found = CANVAS.captures(path)?;
    let name = found.get(1).map_or("", |it| it.as_str());
    Some(Upload {
        student: format!("{name}{}", &found[2]),
        file: found.get(3).or(found.get(4))?.as_str(),
    })
}

/// Whether these are the names of a download from Canvas. People also write `hw_1_2024_ann.py`,
/// which would make all of them one student with a small number.
pub(super) fn are_from_canvas(paths: &[&str]) -> bool {
    let uploads: Vec<_> = paths.iter().filter_map(|it| from_canvas(it)).collect();
    let students: BTreeSet<_> = uploads.iter().map(|it| &*it.student).collect();
    let has_long_number = |student: &&str| student.rsplit('_').take(1).any(|it| it.len() > 2);
    let are_students = students.len() > 1 || students.iter().any(has_long_number);
    are_students && 2 * uploads.len() > paths.len()
}

pub(super) fn without_upload_number(file: &str) -> String {
    UPLOAD_NUMBER.replace(file, "$1").into_owned()
}

/// A file's name without its last ending.
pub(super) fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// Lower case, with one space around each word, so that `contains` finds whole words.
fn words(text: &str) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    format!(" {} ", words.filter(|word| !word.is_empty()).join(" "))
}

/// The labels, names and aliases under which students may hand in each problem.
pub(super) struct ProblemNames(Vec<(String, String)>);

impl ProblemNames {
    pub(super) fn of(problems: &[(&str, &Problem)]) -> Self {
        let mut names = Vec::new();
        for &(label, problem) in problems {
            let aliases = problem.aliases.iter().map(|alias| &**alias);
            for name in [label, &*problem.name].into_iter().chain(aliases) {
                if !name.is_empty() {
                    names.push((words(name), problem.name.to_string()));
                }
            }
        }
        Self(names)
    }

    /// The name of the problem that is called exactly so.
    pub(super) fn called(&self, text: &str) -> Option<&str> {
        let text = words(text);
        let found = self.0.iter().find(|(name, _)| *name == text);
        found.map(|(_, problem)| &**problem)
    }

    /// The problem that a path names: by a whole part of it, as in `A/main.py`, or else by words
    /// in a part, as in `hw3_A.py`.
    pub(super) fn in_path(&self, path: &str) -> Option<&str> {
        let parts = || path.split('/').map(stem);
        let mentioned = |part: &str| {
            let part = words(part);
            let found = self.0.iter().filter(|(name, _)| part.contains(name));
            let problems = found.map(|(_, problem)| &**problem);
            problems.unique().exactly_one().ok()
        };
        let whole = parts().find_map(|part| self.called(part));
        whole.or_else(|| parts().rev().find_map(mentioned))
    }

    /// `ann` for `ann_A`.
    pub(super) fn strip_from<'a>(&self, text: &'a str) -> &'a str {
        let mut breaks = text.match_indices(['_', '-', ' ', '.']).map(|(at, _)| at);
        let end = breaks.find(|&at| self.called(&text[at..]).is_some());
        &text[..end.unwrap_or(text.len())]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn platforms_name_the_student_and_the_file() {
        let moodle = [
            ("Al B_7_assignsubmission_file/a/b.c", "Al B_7", "a/b.c"),
            ("Al B_7_assignsubmission_file_/b.c", "Al B_7", "b.c"),
            ("Al B_7_assignsubmission_file_my_b.c", "Al B_7", "my_b.c"),
            ("Team_assignsubmission_onlinetext/o.html", "Team", "o.html"),
        ];
        for (path, student, file) in moodle {
            let student = student.into();
            assert_eq!(from_moodle(path), Some(Upload { student, file }));
        }
        let canvas = [
            ("leeann_12_345_a_1_2_b.py", "leeann_12", "a_1_2_b.py"),
            ("leeann_LATE_12_345_Main-1.java", "leeann_12", "Main-1.java"),
            ("김민수_12_text.html", "김민수_12", "text.html"),
            ("anon_x7Qa2_345_a.py", "anon_x7Qa2", "a.py"),
            ("LATE_anon_x7Qa2_345_a.py", "anon_x7Qa2", "a.py"),
        ];
        for (path, student, file) in canvas {
            let student = student.into();
            assert_eq!(from_canvas(path), Some(Upload { student, file }));
        }
        assert!(!are_from_canvas(&["hw_1_24_ann.py", "hw_1_25_bob.py"]));
        assert_eq!(without_upload_number("add-12.py.txt"), "add.py.txt");
    }
}
