//! A statement's blocks as Typst source.

use super::{formula, quoted};
use anyhow::Result;
use casewright_problem::Problem;
use casewright_problem::statement::document::{Block, Inline, Picture, Style};
use casewright_run::cache::Files;

/// Returns the source, and the pictures that it names. `samples` is Typst source too, and comes last
/// if the statement has no place for it.
pub(super) fn body(problem: &Problem, blocks: &[Block], samples: &str) -> Result<(String, Files)> {
    let mut writer = Writer {
        problem,
        samples,
        has_shown_samples: false,
        pictures: Files::new(),
    };
    let mut source = writer.blocks(blocks)?;
    if !writer.has_shown_samples {
        source += samples;
    }
    Ok((source, writer.pictures))
}

struct Writer<'a> {
    problem: &'a Problem,
    samples: &'a str,
    has_shown_samples: bool,
    pictures: Files,
}

impl Writer<'_> {
    fn blocks(&mut self, blocks: &[Block]) -> Result<String> {
        let sources: Result<Vec<_>> = blocks.iter().map(|block| self.block(block)).collect();
        Ok(sources?.join("#parbreak();"))
    }

    fn block(&mut self, block: &Block) -> Result<String> {
        Ok(match block {
            Block::Paragraph(words) if let [Inline::Picture(picture)] = &words[..] => {
                format!("#align(center)[{}];", self.picture(picture)?)
            }
            Block::Paragraph(words) => self.inlines(words)?,
            Block::Heading { level, words } => {
                format!("#heading(level: {level})[{}];", self.inlines(words)?)
            }
            Block::Quote(blocks) => format!("#quote(block: true)[{}];", self.blocks(blocks)?),
            Block::List { first, items } => {
                let mut source = match first {
                    Some(first) => format!("#enum(start: {first}, "),
                    None => "#list(".into(),
                };
                for item in items {
                    source += &format!("[{}],", self.blocks(item)?);
                }
                source + ");"
            }
            Block::Code(code) => format!("#listing({});", quoted(code)),
            Block::Table { columns, rows } => {
                let sides: String = columns.iter().flat_map(|it| [it.as_ref(), ","]).collect();
                let mut source = format!("#grid-of(({sides}), ");
                for cell in rows.iter().flatten() {
                    source += &format!("[{}],", self.inlines(cell)?);
                }
                source + ");"
            }
            Block::Rule => "#line(length: 100%, stroke: rule);".into(),
        })
    }

    fn inlines(&mut self, inlines: &[Inline]) -> Result<String> {
        inlines.iter().map(|inline| self.inline(inline)).collect()
    }

    fn inline(&mut self, inline: &Inline) -> Result<String> {
        Ok(match inline {
            Inline::Space => " ".into(),
            Inline::Text(words) => text(words),
            Inline::Code(code) => format!("#raw({});", quoted(code)),
            Inline::Formula(formula) => formula::source(formula)?,
            Inline::Styled(style, words) => {
                let function = match style {
                    Style::Emphasis => "emph",
                    Style::Strong => "strong",
                    Style::Struck => "strike",
                    Style::Subscript => "sub",
                    Style::Superscript => "super",
                };
                format!("#{function}[{}];", self.inlines(words)?)
            }
            Inline::Link { words, address } if words.is_empty() => text(address),
            Inline::Link { words, address } => {
                self.inlines(words)? + &text(&format!(" ({address})"))
            }
            Inline::Picture(picture) => self.picture(picture)?,
            Inline::LineBreak => "#linebreak();".into(),
            Inline::Samples => {
                self.has_shown_samples = true;
                self.samples.into()
            }
        })
    }

    fn picture(&mut self, picture: &Picture) -> Result<String> {
        let file = picture.read(&self.problem.folder)?;
        let name = format!("{}/{}", self.problem.name, file.path);
        let source = format!("#picture(image({}));", quoted(&name));
        self.pictures.insert(name, file.bytes);
        Ok(source)
    }
}

fn text(words: &str) -> String {
    format!("#{};", quoted(words))
}
