//! A task for the `italy_yaml` loader of CMS, which is also the layout of task-maker.

pub(super) mod contest;
mod read;
mod write;

use super::{Reader, Writer};
use crate::export::TaskType::{Graders, Interactive, NamedFiles, OutputOnly};

pub(super) const READER: Reader = Reader {
    markers: &["task.yaml", "task.yaml.orig"],
    read: read::read,
};

pub(super) const WRITER: Writer = Writer {
    name: "cms",
    task_types: &[Interactive, Graders, NamedFiles, OutputOnly],
    write: write::write,
};

/// Where an export keeps a checker or interactor that is wrapped in scripts.
const WRAPPED: &str = "check/wrapped";
