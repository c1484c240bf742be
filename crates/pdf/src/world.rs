//! Runs Typst on one source. It can read that source's pictures, and nothing else.

use super::fonts::{self, Fonts};
use crate::Pictures;
use std::collections::BTreeSet;
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::layout::{Frame, FrameItem};
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook, FontVariant};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, WorldExt};
use typst_kit::fonts::FontStore;
use typst_layout::PagedDocument;

pub(crate) struct Typeset {
    pub(crate) bytes: Vec<u8>,
    pub(crate) pages: usize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TypesetError {
    #[error("no font has {shown}; install {advice}, or name a folder of fonts with --fonts")]
    MissingFont { shown: String, advice: &'static str },
    #[error("cannot typeset `{near}`: {message}")]
    Refused { near: String, message: String },
}

struct World<'a> {
    library: LazyHash<Library>,
    fonts: &'a FontStore,
    source: Source,
    pictures: &'a Pictures,
}

pub(super) fn compile(
    source: &str,
    pictures: &Pictures,
    fonts: &Fonts,
) -> Result<Typeset, TypesetError> {
    let mut world = World {
        library: LazyHash::new(Library::default()),
        fonts: &fonts.built_in,
        source: Source::detached(source),
        pictures,
    };
    let document = match world.lay_out() {
        Err(TypesetError::MissingFont { .. }) => {
            world.fonts = fonts.all();
            world.lay_out()?
        }
        document => document?,
    };
    let bytes = typst_pdf::pdf(&document, &typst_pdf::PdfOptions::default());
    Ok(Typeset {
        bytes: bytes.map_err(|errors| world.refusal(&errors))?,
        pages: document.pages().len(),
    })
}

impl World<'_> {
    fn lay_out(&self) -> Result<PagedDocument, TypesetError> {
        let document = typst::compile::<PagedDocument>(self).output;
        let document = document.map_err(|errors| self.refusal(&errors))?;
        let mut missing = BTreeSet::new();
        for page in document.pages() {
            find_missing(&page.frame, &mut missing);
        }
        let book = self.fonts.book();
        let is_missing = |letter: &char| {
            let font = book.select_fallback(None, FontVariant::default(), &letter.to_string());
            font.is_none()
        };
        let drawn = self.pictures.values().filter_map(|bytes| svg_text(bytes));
        missing.extend(String::from_iter(drawn).chars().filter(is_missing));
        let Some(&first) = missing.first() else {
            return Ok(document);
        };
        let name = |&it: &char| format!("{it} (U+{:04X})", u32::from(it));
        let mut shown = Vec::from_iter(missing.iter().take(3).map(name)).join(", ");
        if missing.len() > 3 {
            shown += &format!(" and {} more characters", missing.len() - 3);
        }
        let advice = fonts::advice(first);
        Err(TypesetError::MissingFont { shown, advice })
    }

    fn refusal(&self, errors: &[SourceDiagnostic]) -> TypesetError {
        let range = errors.first().and_then(|error| self.range(error.span));
        let near = range.and_then(|range| self.source.text().get(range));
        TypesetError::Refused {
            near: near.unwrap_or_default().chars().take(80).collect(),
            message: errors
                .first()
                .map_or(String::new(), |it| it.message.to_string()),
        }
    }
}

/// The letters that a picture shows, if it is an SVG. Typst leaves out in silence those that no font has.
fn svg_text(bytes: &[u8]) -> Option<String> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let svg = roxmltree::Document::parse_with_options(str::from_utf8(bytes).ok()?, options).ok()?;
    let is_shown = |node: &roxmltree::Node<'_, '_>| {
        node.is_text() && node.ancestors().any(|it| it.has_tag_name("text"))
    };
    let texts = svg
        .descendants()
        .filter(is_shown)
        .filter_map(|it| it.text());
    Some(
        texts
            .flat_map(str::chars)
            .filter(|it| it.is_alphanumeric())
            .collect(),
    )
}

/// Glyph 0 is the box that a font draws for what it lacks.
fn find_missing(frame: &Frame, missing: &mut BTreeSet<char>) {
    for (_, item) in frame.items() {
        match item {
            FrameItem::Group(group) => find_missing(&group.frame, missing),
            FrameItem::Text(run) => {
                let boxes = run.glyphs.iter().filter(|glyph| glyph.id == 0);
                let texts = boxes.filter_map(|glyph| run.text.get(glyph.range()));
                missing.extend(texts.flat_map(str::chars));
            }
            _ => {}
        }
    }
}

impl typst::World for World<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        self.fonts.book()
    }

    fn main(&self) -> FileId {
        self.source.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        let is_main = id == self.source.id();
        is_main
            .then(|| self.source.clone())
            .ok_or(FileError::AccessDenied)
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        let picture = self.pictures.get(id.get().vpath().get_without_slash());
        picture
            .cloned()
            .map(Bytes::new)
            .ok_or(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.font(index)
    }

    /// No date, so that the same statement gives the same bytes.
    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
