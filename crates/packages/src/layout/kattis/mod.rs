//! The Problem Package Format: its legacy and 2025-09 versions, and the dialect of DOMjudge.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Legacy,
    Of2025,
    Domjudge,
}

/// The grader that adds up subtasks that depend on each other.
const GRADER: &str = "graders/subtasks.cpp";
