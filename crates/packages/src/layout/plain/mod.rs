//! Plain pairs of inputs and answers, such as `1.in` and `1.out`.

mod read;
mod write;

use super::{Reader, Writer};

pub(super) use read::root;
pub(super) use write::add_checker;

/// It has no marker: it is what is left when no other layout is recognised.
pub(super) const READER: Reader = Reader {
    markers: &[],
    read: read::read,
};

pub(super) const WRITER: Writer = Writer {
    name: "zip",
    about: "1.in, 1.out, 2.in, ..., and a checker where one is needed",
    task_types: &[],
    write: write::write,
};
