//! A package of Codeforces Polygon.

mod read;

use super::Reader;

pub(super) const READER: Reader = Reader {
    markers: &["problem.xml"],
    read: read::read,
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
