//! A statement's Markdown as Typst source.

use super::{formula, quoted};
use anyhow::{Context, Result, ensure};
use casewright_problem::Problem;
use casewright_problem::names::InnerPath;
use casewright_problem::statement::SAMPLES_MARK;
use casewright_run::cache::Files;
use casewright_run::files::MAX_TEXT;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Alignment, Event, LinkType, Options, Parser, Tag};

/// Of lists and quotations. Typst gives up not far beyond.
const MAX_DEPTH: usize = 24;

#[derive(Default)]
pub(super) struct Body {
    pub(super) source: String,
    pub(super) pictures: Files,
    pub(super) warnings: Vec<String>,
}

pub(super) struct Converter<'a> {
    problem: &'a Problem,
    /// For messages.
    file: &'a str,
    /// As Typst source.
    samples: String,
    has_shown_samples: bool,
    body: Body,
}

impl<'a> Converter<'a> {
    pub(super) fn new(problem: &'a Problem, file: &'a str, samples: String) -> Self {
        Self {
            problem,
            file,
            samples,
            has_shown_samples: false,
            body: Body::default(),
        }
    }

    /// A statement that has no place for its samples gets them at its end.
    pub(super) fn convert(mut self, markdown: &str) -> Result<Body> {
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
        let source = self.children(&mut Parser::new_ext(markdown, options), 0);
        self.body.source = source.with_context(|| self.file.to_owned())?;
        if !self.has_shown_samples {
            self.body.source += &self.samples;
        }
        Ok(self.body)
    }

    /// All up to the end of the element that is open.
    fn children(&mut self, events: &mut Parser<'_>, depth: usize) -> Result<String> {
        ensure!(
            depth <= MAX_DEPTH,
            "it is nested more than {MAX_DEPTH} deep"
        );
        // Raw tags need not pair up, so brackets are counted.
        let (mut source, mut open_scripts) = (String::new(), 0);
        while let Some(event) = events.next() {
            source += &match event {
                Event::End(_) => break,
                Event::Start(tag) => self.element(tag, events, depth + 1)?,
                Event::InlineHtml(tag) => inline_tag(&tag, &mut open_scripts),
                Event::Text(words) | Event::Html(words) => self.text(&words),
                Event::Code(code) => format!("#raw({});", quoted(&code)),
                Event::InlineMath(tex) => self.formula(&tex, false),
                Event::DisplayMath(tex) => self.formula(&tex, true),
                Event::SoftBreak => " ".into(),
                Event::HardBreak => "#linebreak();".into(),
                Event::Rule => "#line(length: 100%, stroke: rule);".into(),
                Event::FootnoteReference(_) | Event::TaskListMarker(_) => String::new(),
            };
        }
        Ok(source + &"];".repeat(open_scripts))
    }

    fn element(&mut self, tag: Tag<'_>, events: &mut Parser<'_>, depth: usize) -> Result<String> {
        if matches!(tag, Tag::CodeBlock(_) | Tag::HtmlBlock) {
            return Ok(listing(&tag, events));
        }
        let inner = self.children(events, depth)?;
        Ok(match tag {
            Tag::Paragraph if is_one_picture(&inner) => format!("#align(center)[{inner}];"),
            Tag::Paragraph => format!("#parbreak();{inner}#parbreak();"),
            // The first level is the problem's title.
            Tag::Heading { level, .. } => {
                format!("#heading(level: {})[{inner}];", (level as usize).max(2))
            }
            Tag::BlockQuote(_) => format!("#quote(block: true)[{inner}];"),
            Tag::List(None) => format!("#list({inner});"),
            Tag::List(Some(first)) => format!("#enum(start: {first}, {inner});"),
            Tag::Item | Tag::TableCell => format!("[{inner}],"),
            Tag::Table(alignments) => {
                let aligns: String = alignments.iter().map(alignment).collect();
                format!("#grid-of(({aligns}), {inner});")
            }
            Tag::TableHead => format!("({inner}),"),
            Tag::Emphasis => format!("#emph[{inner}];"),
            Tag::Strong => format!("#strong[{inner}];"),
            Tag::Strikethrough => format!("#strike[{inner}];"),
            Tag::Link {
                link_type: LinkType::Autolink | LinkType::Email,
                ..
            } => inner,
            Tag::Link { dest_url, .. } => inner + &plain(&format!(" ({dest_url})")),
            Tag::Image { dest_url, .. } => self.picture(&dest_url)?.unwrap_or(inner),
            _ => inner,
        })
    }

    fn text(&mut self, words: &str) -> String {
        self.has_shown_samples |= words.contains(SAMPLES_MARK);
        let pieces: Vec<_> = words.split(SAMPLES_MARK).map(with_powers).collect();
        pieces.join(&self.samples)
    }

    fn formula(&mut self, tex: &str, is_display: bool) -> String {
        formula::from_tex(tex, is_display).unwrap_or_else(|| {
            let file = self.file;
            let warning =
                format!("{file}: the formula ${tex}$ is not understood, and is printed as it is");
            self.body.warnings.push(warning);
            format!("#raw({});", quoted(tex))
        })
    }

    /// `None` if it is no file of the problem's.
    fn picture(&mut self, address: &str) -> Result<Option<String>> {
        let Ok(path) =
            InnerPath::try_from(percent_decode_str(address).decode_utf8_lossy().into_owned())
        else {
            let file = self.file;
            let warning = format!(
                "{file}: the picture {address} is left out, as it is no file in the problem's folder"
            );
            self.body.warnings.push(warning);
            return Ok(None);
        };
        let name = format!("{}/{path}", self.problem.name);
        let source = format!("#picture(image({}));", quoted(&name));
        (self.body.pictures).insert(name, self.problem.folder.read(&path, MAX_TEXT)?);
        Ok(Some(source))
    }
}

fn plain(text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("#{};", quoted(text)),
    }
}

/// Raises the exponent of `10^9`, as `{{limits}}` writes it. Another `^` may mean exclusive or.
fn with_powers(text: &str) -> String {
    let mut pieces = text.split("10^");
    let mut source = plain(pieces.next().unwrap_or_default());
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        source += &match &piece[..piece.len() - rest.len()] {
            "" => plain("10^"),
            digits => format!("{}#super[{digits}];", plain("10")),
        };
        source += &plain(rest);
    }
    source
}

fn is_one_picture(source: &str) -> bool {
    source.starts_with("#picture(") && source.matches(';').count() == 1
}

/// Code as it is, and so is a block of HTML, unless it is a comment.
fn listing(tag: &Tag<'_>, events: &mut Parser<'_>) -> String {
    let mut code = String::new();
    while let Some(Event::Text(text) | Event::Html(text)) = events.next() {
        code += &text;
    }
    if *tag == Tag::HtmlBlock && is_comment(&code) {
        return String::new();
    }
    format!("#listing({});", quoted(code.trim_end_matches('\n')))
}

fn is_comment(html: &str) -> bool {
    html.trim().starts_with("<!--") && html.trim().ends_with("-->")
}

/// The tags that Markdown has no other way to say. Any other is text.
fn inline_tag(tag: &str, open_scripts: &mut usize) -> String {
    match tag {
        "<br>" | "<br/>" | "<br />" => "#linebreak();".into(),
        "<sub>" | "<sup>" if *open_scripts < 4 => {
            *open_scripts += 1;
            if tag == "<sub>" { "#sub[" } else { "#super[" }.into()
        }
        "</sub>" | "</sup>" if *open_scripts > 0 => {
            *open_scripts -= 1;
            "];".into()
        }
        _ if is_comment(tag) => String::new(),
        _ => plain(tag),
    }
}

fn alignment(alignment: &Alignment) -> &'static str {
    match alignment {
        Alignment::None | Alignment::Left => "left,",
        Alignment::Center => "center,",
        Alignment::Right => "right,",
    }
}
