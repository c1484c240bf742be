//! A task for the `italy_yaml` loader of CMS, which is also the layout of task-maker.

pub(super) mod contest;
mod read;
mod write;

use super::{Reader, Writer};
use crate::export::TaskType::{Graders, Interactive, NamedFiles, OutputOnly};
use casewright_problem::Protocol;

pub(super) const READER: Reader = Reader {
    markers: &["task.yaml", "task.yaml.orig"],
    read: read::read,
};

pub(super) const WRITER: Writer = Writer {
    name: "cms",
    about: "A task for the italy_yaml loader of CMS",
    task_types: &[Interactive, Graders, NamedFiles, OutputOnly],
    write: write::write,
};

/// Where an export keeps a checker that is wrapped in scripts.
const WRAPPED: &str = "check/wrapped";
/// Where an export keeps the C that makes its interactor a manager.
const ADAPTER: &str = "check/one_process.c";

fn adapter(protocol: Protocol) -> String {
    let speaks_kattis = u8::from(protocol == Protocol::Kattis);
    let text = include_str!("one_process.c");
    format!("#define SPEAKS_KATTIS {speaks_kattis}\n{text}")
}
