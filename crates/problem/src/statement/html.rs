//! A statement as HTML that can neither run nor fetch anything. Its pictures are embedded.

use super::Statement;
use super::document::{Alignment, Block, Inline, Picture, Style};
use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use casewright_run::program::Folder;

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    /// The title is an `h3`, and no link can be clicked.
    Report,
    /// The title is an `h1`.
    Judge,
}

pub struct Html {
    pub markup: String,
    /// The formulas and pictures that could not be shown. Their source stands in their place.
    pub mistakes: Vec<String>,
}

impl Html {
    /// Without the title. Pictures are taken from `folder` alone.
    pub fn of(statement: &Statement, folder: &Folder, page: Page) -> Self {
        let mut writer = Writer {
            folder,
            page,
            mistakes: Vec::new(),
        };
        let markup = writer.blocks(&statement.blocks);
        let in_file = |mistake| format!("{}: {mistake:#}", statement.file);
        let mistakes = writer.mistakes.iter().map(in_file).collect();
        Self { markup, mistakes }
    }
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

struct Writer<'a> {
    folder: &'a Folder,
    page: Page,
    mistakes: Vec<anyhow::Error>,
}

impl Writer<'_> {
    fn blocks(&mut self, blocks: &[Block]) -> String {
        blocks.iter().map(|it| self.block(it) + "\n").collect()
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Paragraph(words) => format!("<p>{}</p>", self.inlines(words)),
            Block::Heading { level, words } => {
                let level = match self.page {
                    Page::Report => (level + 2).min(6),
                    Page::Judge => *level,
                };
                format!("<h{level}>{}</h{level}>", self.inlines(words))
            }
            Block::Quote(blocks) => format!("<blockquote>\n{}</blockquote>", self.blocks(blocks)),
            Block::List { first, items } => {
                let items: String = items.iter().map(|item| self.item(item)).collect();
                match first {
                    Some(first) => format!("<ol start=\"{first}\">\n{items}</ol>"),
                    None => format!("<ul>\n{items}</ul>"),
                }
            }
            Block::Code(code) => format!("<pre><code>{}\n</code></pre>", escaped(code)),
            Block::Table { columns, rows } => self.table(columns, rows),
            Block::Rule => "<hr>".into(),
        }
    }

    fn item(&mut self, blocks: &[Block]) -> String {
        let content = match blocks {
            [Block::Paragraph(words), rest @ ..] => self.inlines(words) + &self.blocks(rest),
            _ => self.blocks(blocks),
        };
        format!("<li>{content}</li>\n")
    }

    fn table(&mut self, columns: &[Alignment], rows: &[Vec<Vec<Inline>>]) -> String {
        let mut markup = String::from("<table>\n");
        for (index, row) in rows.iter().enumerate() {
            let tag = if index == 0 { "th" } else { "td" };
            markup += "<tr>";
            for (cell, alignment) in row.iter().zip(columns) {
                let side = alignment.as_ref();
                let words = self.inlines(cell);
                markup += &format!("<{tag} style=\"text-align: {side}\">{words}</{tag}>");
            }
            markup += "</tr>\n";
        }
        markup + "</table>"
    }

    fn inlines(&mut self, inlines: &[Inline]) -> String {
        inlines.iter().map(|inline| self.inline(inline)).collect()
    }

    fn inline(&mut self, inline: &Inline) -> String {
        match inline {
            Inline::Text(text) => escaped(text),
            Inline::Space => "\n".into(),
            Inline::Code(code) => format!("<code>{}</code>", escaped(code)),
            Inline::Formula(formula) => formula.mathml().unwrap_or_else(|mistake| {
                self.mistakes.push(mistake);
                format!("<code>${}$</code>", escaped(&formula.tex))
            }),
            Inline::Styled(style, words) => {
                let tag = match style {
                    Style::Emphasis => "em",
                    Style::Strong => "strong",
                    Style::Struck => "del",
                    Style::Subscript => "sub",
                    Style::Superscript => "sup",
                };
                format!("<{tag}>{}</{tag}>", self.inlines(words))
            }
            Inline::Link { words, address } => self.link(words, &escaped(address)),
            Inline::Picture(picture) => self.picture(picture).unwrap_or_else(|mistake| {
                self.mistakes.push(mistake);
                let source = format!("{} ({})", picture.description, picture.address);
                escaped(&format!("[image not shown: {source}]"))
            }),
            Inline::LineBreak => "<br>".into(),
            Inline::Samples => String::new(),
        }
    }

    fn link(&mut self, words: &[Inline], address: &str) -> String {
        let words = self.inlines(words);
        let is_web = address.starts_with("https://") || address.starts_with("http://");
        match (self.page == Page::Judge && is_web, words.is_empty()) {
            (true, true) => format!("<a href=\"{address}\">{address}</a>"),
            (true, false) => format!("<a href=\"{address}\">{words}</a>"),
            (false, true) => address.into(),
            (false, false) => format!("{words} ({address})"),
        }
    }

    /// An SVG is safe among these, since as an image it may not run scripts or load other files.
    fn picture(&self, picture: &Picture) -> Result<String> {
        let file = picture.read(self.folder)?;
        let path = &file.path;
        let kind = match &*file.ending {
            "jpg" | "jpeg" => "jpeg",
            "svg" => "svg+xml",
            kind @ ("png" | "gif" | "webp") => kind,
            _ => bail!("a web page cannot show {path}; use PNG, JPEG, GIF, WebP or SVG"),
        };
        let data = BASE64_STANDARD.encode(file.bytes);
        let description = escaped(&picture.description);
        Ok(format!(
            "<img src=\"data:image/{kind};base64,{data}\" alt=\"{description}\">"
        ))
    }
}
