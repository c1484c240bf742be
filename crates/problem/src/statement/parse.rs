//! Reads Markdown into the tree of a statement.

use super::SAMPLES_MARK;
use super::document::{Alignment, Block, Inline, Picture, Style, plain_text};
use super::formula::Formula;
use super::marks::{self, unmarked};
use anyhow::{Result, ensure};
use pulldown_cmark::{DefaultBrokenLinkCallback, Event, LinkType, OffsetIter, Options, Parser};
use pulldown_cmark::{Tag, TagEnd};
use std::iter::Peekable;

/// Of lists, quotations and styles. Typst gives up not far beyond.
const MAX_DEPTH: usize = 24;
/// More would not be legible on a page.
const MAX_COLUMNS: usize = 64;

const LINE_BREAKS: [&str; 3] = ["<br>", "<br/>", "<br />"];

/// `markdown` has its placeholders filled in, and no comments.
pub(super) fn blocks(markdown: &str) -> Result<Vec<Block>> {
    let source = marks::marked(markdown);
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let events = Parser::new_ext(&source, options).into_offset_iter();
    let mut reader = Reader {
        source: &source,
        events: events.peekable(),
        offset: 0,
    };
    reader.blocks(0)
}

struct Reader<'a> {
    source: &'a str,
    events: Peekable<OffsetIter<'a, DefaultBrokenLinkCallback>>,
    /// Where the last event starts.
    offset: usize,
}

impl<'a> Reader<'a> {
    fn next_if(&mut self, is_wanted: impl Fn(&Event<'_>) -> bool) -> Option<Event<'a>> {
        let (event, range) = self.events.next_if(|(event, _)| is_wanted(event))?;
        self.offset = range.start;
        Some(event)
    }

    /// The next event within the open element. Takes the element's end if there is none.
    fn child(&mut self) -> Option<Event<'a>> {
        let event = self.next_if(|_| true);
        event.filter(|event| !matches!(event, Event::End(_)))
    }

    fn rest_of_line(&self) -> &'a str {
        let mut lines = self.source[self.offset..].lines();
        lines.next().unwrap_or_default()
    }

    /// The text at the last event, for a message.
    fn place(&self) -> String {
        let start: String = self.rest_of_line().chars().take(60).collect();
        unmarked(&start)
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        ensure!(
            depth <= MAX_DEPTH,
            "the text is nested more than {MAX_DEPTH} deep at `{}`",
            self.place()
        );
        Ok(())
    }

    fn blocks(&mut self, depth: usize) -> Result<Vec<Block>> {
        self.check_depth(depth)?;
        let mut blocks = Vec::new();
        loop {
            // The items of a tight list hold their words without a paragraph.
            let words = self.inlines(depth, None)?;
            if !words.is_empty() {
                blocks.push(Block::Paragraph(words));
            }
            match self.child() {
                Some(Event::Start(tag)) => blocks.push(self.block(tag, depth + 1)?),
                Some(_) => blocks.push(Block::Rule),
                None => return Ok(blocks),
            }
        }
    }

    fn block(&mut self, tag: Tag<'_>, depth: usize) -> Result<Block> {
        Ok(match tag {
            Tag::Heading { level, .. } => Block::Heading {
                level: (level as usize).max(2),
                words: self.content(depth)?,
            },
            Tag::BlockQuote(_) => Block::Quote(self.blocks(depth)?),
            Tag::List(first) => {
                let mut items = Vec::new();
                while self.child().is_some() {
                    items.push(self.blocks(depth)?);
                }
                Block::List { first, items }
            }
            Tag::CodeBlock(_) => {
                let mut code = String::new();
                while let Some(Event::Text(text)) = self.child() {
                    code += &self.verbatim(&text)?;
                }
                Block::Code(code.trim_end_matches('\n').into())
            }
            Tag::HtmlBlock => {
                let mut words = Vec::new();
                while let Some(Event::Text(line) | Event::Html(line)) = self.child() {
                    if !LINE_BREAKS.contains(&line.trim()) {
                        push_text(&unmarked(line.trim()), &mut words);
                        words.push(Inline::Space);
                    }
                }
                Block::Paragraph(words)
            }
            Tag::Table(alignments) => self.table(&alignments, depth)?,
            _ => Block::Paragraph(self.content(depth)?),
        })
    }

    fn table(&mut self, alignments: &[pulldown_cmark::Alignment], depth: usize) -> Result<Block> {
        let width = alignments.len();
        ensure!(
            width <= MAX_COLUMNS,
            "the table at `{}` has {width} columns, and the most is {MAX_COLUMNS}",
            self.place()
        );
        let mut rows = Vec::new();
        while self.child().is_some() {
            // The parser drops the cells that are too many.
            let count = marks::cell_count(self.rest_of_line());
            ensure!(
                count <= width,
                "the row `{}` has {count} cells, and its table has {width} columns; write a bar within a cell as \\|",
                self.place()
            );
            let mut cells = Vec::new();
            while self.child().is_some() {
                cells.push(self.content(depth)?);
            }
            rows.push(cells);
        }
        let column = |alignment: &pulldown_cmark::Alignment| match alignment {
            pulldown_cmark::Alignment::Center => Alignment::Center,
            pulldown_cmark::Alignment::Right => Alignment::Right,
            _ => Alignment::Left,
        };
        let columns = alignments.iter().map(column).collect();
        Ok(Block::Table { columns, rows })
    }

    /// The words of the open element, and its end.
    fn content(&mut self, depth: usize) -> Result<Vec<Inline>> {
        let words = self.inlines(depth + 1, None)?;
        self.child();
        Ok(words)
    }

    /// The words up to the next block or the end of the open element, or up to the HTML tag `closer`.
    fn inlines(&mut self, depth: usize, closer: Option<&str>) -> Result<Vec<Inline>> {
        self.check_depth(depth)?;
        let mut inlines = Vec::new();
        while let Some(event) = self.next_if(is_inline) {
            match event {
                Event::Text(text) => {
                    let mut text = text.into_string();
                    while let Some(Event::Text(more)) = self.next_if(is_text) {
                        text += &more;
                    }
                    push_text(&unmarked(&text), &mut inlines);
                }
                Event::InlineHtml(tag) if Some(&*tag) == closer => break,
                event => inlines.push(self.inline(event, depth)?),
            }
        }
        Ok(inlines)
    }

    fn inline(&mut self, event: Event<'_>, depth: usize) -> Result<Inline> {
        let mut up_to = |closer| self.inlines(depth + 1, Some(closer));
        Ok(match event {
            Event::Code(code) => Inline::Code(self.verbatim(&code)?),
            Event::InlineMath(tex) => Inline::Formula(Formula::new(&self.verbatim(&tex)?, false)),
            Event::DisplayMath(tex) => Inline::Formula(Formula::new(&self.verbatim(&tex)?, true)),
            Event::HardBreak => Inline::LineBreak,
            // These are the tags that Markdown has no other way to say. Any other is text.
            Event::InlineHtml(tag) => match &*tag {
                "<sub>" => Inline::Styled(Style::Subscript, up_to("</sub>")?),
                "<sup>" => Inline::Styled(Style::Superscript, up_to("</sup>")?),
                tag if LINE_BREAKS.contains(&tag) => Inline::LineBreak,
                tag => Inline::Text(self.verbatim(tag)?),
            },
            Event::Start(tag) => element(tag, self.content(depth)?),
            _ => Inline::Space,
        })
    }

    fn verbatim(&self, text: &str) -> Result<String> {
        ensure!(
            !text.contains(SAMPLES_MARK),
            "{{{{samples}}}} cannot stand in code, HTML or a formula"
        );
        Ok(unmarked(text))
    }
}

fn is_text(event: &Event<'_>) -> bool {
    matches!(event, Event::Text(_))
}

fn is_inline(event: &Event<'_>) -> bool {
    use TagEnd::{Emphasis, Image, Link, Strikethrough, Strong};
    match event {
        Event::Start(tag) => [Emphasis, Strong, Strikethrough, Link, Image].contains(&tag.to_end()),
        event => !matches!(event, Event::End(_) | Event::Rule),
    }
}

fn element(tag: Tag<'_>, words: Vec<Inline>) -> Inline {
    match tag {
        Tag::Link {
            link_type,
            dest_url,
            ..
        } => {
            let is_bare = matches!(link_type, LinkType::Autolink | LinkType::Email);
            Inline::Link {
                words: if is_bare { Vec::new() } else { words },
                address: unmarked(&dest_url),
            }
        }
        Tag::Image { dest_url, .. } => Inline::Picture(Picture {
            address: unmarked(&dest_url),
            description: plain_text(&words),
        }),
        Tag::Strong => Inline::Styled(Style::Strong, words),
        Tag::Strikethrough => Inline::Styled(Style::Struck, words),
        _ => Inline::Styled(Style::Emphasis, words),
    }
}

/// Makes a formula of a power such as `10^9`. Another `^` may mean exclusive or.
fn push_text(text: &str, inlines: &mut Vec<Inline>) {
    let push_words = |words: &str, inlines: &mut Vec<Inline>| {
        for (index, piece) in words.split(SAMPLES_MARK).enumerate() {
            if index > 0 {
                inlines.push(Inline::Samples);
            }
            if !piece.is_empty() {
                inlines.push(Inline::Text(piece.into()));
            }
        }
    };
    let mut copied = 0;
    for (start, base) in text.match_indices("10^") {
        let after = &text[start + base.len()..];
        let exponent = after.split(|it: char| !it.is_ascii_digit()).next();
        let exponent = exponent.unwrap_or_default();
        if !exponent.is_empty()
            && !text[..start].ends_with(|it: char| it.is_ascii_digit() || it == '^')
        {
            push_words(&text[copied..start], inlines);
            let power = Formula::new(&format!("10^{{{exponent}}}"), false);
            inlines.push(Inline::Formula(power));
            copied = start + base.len() + exponent.len();
        }
    }
    push_words(&text[copied..], inlines);
}
