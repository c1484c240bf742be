//! The Problem Package Format: its legacy and 2025-09 versions, and the dialect of DOMjudge.

pub(super) mod contest;
mod read;
mod write;

use super::{Reader, Writer};
use crate::export::TaskType::{Graders, Interactive, OutputOnly, Passes};

pub(super) const READER: Reader = Reader {
    markers: &["problem.yaml", "domjudge-problem.ini"],
    read: read::read,
};

pub(super) const LEGACY_WRITER: Writer = Writer {
    name: "kattis",
    about: "The Problem Package Format, legacy version",
    task_types: &[Interactive, Graders],
    write: |package| write::write(package, Dialect::Legacy),
};

pub(super) const WRITER_2025: Writer = Writer {
    name: "kattis-2025",
    about: "The Problem Package Format, version 2025-09",
    task_types: &[Interactive, Passes, Graders, OutputOnly],
    write: |package| write::write(package, Dialect::Of2025),
};

pub(super) const DOMJUDGE_WRITER: Writer = Writer {
    name: "domjudge",
    about: "What DOMjudge imports",
    task_types: &[Interactive, Passes],
    write: |package| write::write(package, Dialect::Domjudge),
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Legacy,
    Of2025,
    Domjudge,
}

/// The grader that adds up subtasks that depend on each other.
const GRADER: &str = "graders/subtasks.cpp";
