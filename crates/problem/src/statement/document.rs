//! The tree of a statement. The PDF, the HTML and the TeX are all written from it.

use super::formula::Formula;
use crate::names::InnerPath;
use anyhow::{Result, bail};
use casewright_run::files::MAX_TEXT;
use casewright_run::program::Folder;
use percent_encoding::percent_decode_str;

pub enum Block {
    Paragraph(Vec<Inline>),
    Heading {
        /// From 2, since the first level is the problem's title.
        level: usize,
        words: Vec<Inline>,
    },
    Quote(Vec<Block>),
    List {
        /// The number of the first item, unless the items have bullets.
        first: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    /// Its lines, without the last line's end.
    Code(String),
    Table {
        columns: Vec<Alignment>,
        /// The head comes first. Each row has a cell for every column.
        rows: Vec<Vec<Vec<Inline>>>,
    },
    Rule,
}

pub enum Inline {
    Text(String),
    /// A line end in the source, which is no line break on the page.
    Space,
    Code(String),
    Formula(Formula),
    Styled(Style, Vec<Inline>),
    Link {
        words: Vec<Inline>,
        address: String,
    },
    Picture(Picture),
    LineBreak,
    /// The place of the samples, under [`Samples::Marked`](super::Samples::Marked).
    Samples,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Emphasis,
    Strong,
    Struck,
    Subscript,
    Superscript,
}

/// CSS and Typst use the same words, and TeX uses their first letters.
#[derive(Clone, Copy, strum::AsRefStr)]
#[strum(serialize_all = "lowercase")]
pub enum Alignment {
    Left,
    Center,
    Right,
}

pub struct Picture {
    pub address: String,
    pub description: String,
}

pub struct PictureFile {
    pub path: InnerPath,
    /// In lower case.
    pub ending: String,
    pub bytes: Vec<u8>,
}

impl Picture {
    /// Nothing is fetched, so the address must name a file in the problem's `folder`.
    pub fn read(&self, folder: &Folder) -> Result<PictureFile> {
        let address = &self.address;
        let name = percent_decode_str(address).decode_utf8_lossy();
        let Ok(path) = InnerPath::try_from(name.into_owned()) else {
            bail!("the picture {address} is not in the problem's folder; copy it there");
        };
        let ending = path.rsplit('.').next().unwrap_or_default();
        Ok(PictureFile {
            ending: ending.to_ascii_lowercase(),
            bytes: folder.read(&path, MAX_TEXT)?,
            path,
        })
    }
}

/// The words alone, without their styles.
pub fn plain_text(inlines: &[Inline]) -> String {
    let text = |inline: &Inline| match inline {
        Inline::Text(text) | Inline::Code(text) => text.clone(),
        Inline::Formula(formula) => formula.tex.clone(),
        Inline::Styled(_, words) | Inline::Link { words, .. } => plain_text(words),
        Inline::Picture(picture) => picture.description.clone(),
        Inline::Space | Inline::LineBreak | Inline::Samples => " ".into(),
    };
    inlines.iter().map(text).collect()
}
