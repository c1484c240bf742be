//! The Problem Package Format: its legacy and 2025-09 versions, and the dialect of DOMjudge.

mod read;

use super::Reader;

pub(super) const READER: Reader = Reader {
    markers: &["problem.yaml", "domjudge-problem.ini"],
    read: read::read,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Legacy,
    Of2025,
    Domjudge,
}

/// A line in the `run` script of a wrapped program. The protocol of the program itself follows.
const WRAPS: &str = "# The program's own protocol: ";
/// The argument that tells a wrapped checker what a perfect test scores.
const WORTH: &str = "test_worth=";
/// The grader that adds up subtasks that depend on each other.
const GRADER: &str = "graders/subtasks.cpp";
