//! A package of Codeforces Polygon.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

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
