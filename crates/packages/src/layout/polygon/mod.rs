//! A package of Codeforces Polygon.

mod read;
mod write;

use super::{Reader, Writer};
use crate::export::TaskType::{Graders, Interactive, NamedFiles};

pub(super) const READER: Reader = Reader {
    markers: &["problem.xml"],
    read: read::read,
};

pub(super) const WRITER: Writer = Writer {
    name: "polygon",
    about: "A Polygon package, with a testlib validator and checker",
    task_types: &[Interactive, Graders, NamedFiles],
    write: write::write,
};

/// Each code with Polygon's name for the language.
const LANGUAGES: [(&str, &str); 10] = [
    ("de", "german"),
    ("en", "english"),
    ("es", "spanish"),
    ("fr", "french"),
    ("ja", "japanese"),
    ("ko", "korean"),
    ("pt", "portuguese"),
    ("ru", "russian"),
    ("uk", "ukrainian"),
    ("zh", "chinese"),
];
