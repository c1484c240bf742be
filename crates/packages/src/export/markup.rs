//! Statements in the markup that judges want. HTML inside Markdown stays text; `$...$` is the author's own TeX.

use super::escape;
use super::package::Package;
use anyhow::Result;
use casewright_problem::names::InnerPath;
use casewright_problem::statement::{self, Samples, Statement, math};
use casewright_run::files::MAX_TEXT;
use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH)
}

/// At least one, since judges refuse a package that has none.
pub(crate) fn statements(
    package: &mut Package<'_>,
    samples: Samples<'_>,
) -> Result<Vec<Statement>> {
    let mut found = statement::statements(package.problem, samples)?;
    if found.is_empty() {
        package
            .warn("there is no statement.en.md, so the package's statement holds only the title");
        let title = package.problem.title("en").into();
        found.push(Statement {
            language: "en".into(),
            title,
            markdown: String::new(),
        });
    }
    Ok(found)
}

pub(crate) fn pictures(markdown: &str) -> impl Iterator<Item = String> {
    parser(markdown).filter_map(|event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    })
}

/// The file behind a picture, if TeX can take its name.
fn local_picture(address: &str) -> Option<InnerPath> {
    let is_plain = address
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "._-/".contains(c));
    InnerPath::try_from(address.to_owned())
        .ok()
        .filter(|_| is_plain)
}

/// Copies the pictures of a statement into its `folder`.
pub(crate) fn add_pictures(
    package: &mut Package<'_>,
    statement: &Statement,
    folder: &str,
) -> Result<()> {
    for address in pictures(&statement.markdown) {
        match local_picture(&address) {
            Some(path) => package.add(
                format!("{folder}/{path}"),
                package.problem.folder.read(&path, MAX_TEXT)?,
            ),
            None => package.warn(format!(
                "the picture {address:?} is left out: it is no plainly named local file"
            )),
        }
    }
    Ok(())
}

/// The text before the first heading, then each heading's words with the Markdown from that heading on.
pub(crate) fn sections(markdown: &str) -> Vec<(String, &str)> {
    let mut starts = vec![(String::new(), 0)];
    for (event, range) in parser(markdown).into_offset_iter() {
        if let Event::Start(Tag::Heading {
            level: HeadingLevel::H1 | HeadingLevel::H2,
            ..
        }) = event
        {
            let line = markdown[range.clone()].lines().next().unwrap_or_default();
            starts.push((line.trim_matches(['#', ' ']).to_lowercase(), range.start));
        }
    }
    let ends: Vec<_> = starts
        .iter()
        .skip(1)
        .map(|&(_, start)| start)
        .chain([markdown.len()])
        .collect();
    starts
        .into_iter()
        .zip(ends)
        .map(|((heading, start), end)| (heading, &markdown[start..end]))
        .collect()
}

/// One page with every language.
pub(crate) fn html(statements: &[Statement]) -> String {
    let title = statements
        .first()
        .map(|statement| escape::xml(&statement.title))
        .unwrap_or_default();
    let mut page = format!("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n");
    for statement in statements {
        let [language, title] =
            [&statement.language, &statement.title].map(|text| escape::xml(text));
        page += &format!("<article lang=\"{language}\">\n<h1>{title}</h1>\n");
        let events = parser(&statement.markdown).filter_map(|event| match event {
            Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
            Event::InlineMath(ref tex) | Event::DisplayMath(ref tex) => {
                let set = math::to_mathml(tex, matches!(event, Event::DisplayMath(_)));
                Some(set.map_or(event, |markup| Event::InlineHtml(markup.into())))
            }
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
            Event::Start(Tag::Link {
                link_type,
                dest_url,
                title,
                id,
            }) if !dest_url.starts_with("http") => Some(Event::Start(Tag::Link {
                link_type,
                dest_url: "#".into(),
                title,
                id,
            })),
            event => Some(event),
        });
        pulldown_cmark::html::push_html(&mut page, events);
        page += "</article>\n";
    }
    page
}

/// How a heading is set.
#[derive(Clone, Copy)]
pub(crate) enum Headings {
    Sections,
    /// For Polygon, whose sections are its own.
    Bold,
}

pub(crate) fn tex(markdown: &str, headings: Headings) -> String {
    let (mut tex, mut events) = (String::new(), parser(markdown));
    // What ends each element that is open.
    let mut closers = Vec::new();
    let mut first_cell = true;
    while let Some(event) = events.next() {
        let piece = match event {
            Event::Start(Tag::CodeBlock(_)) => {
                code_block(&text_until(&mut events, TagEnd::CodeBlock))
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let description = escape::tex(&text_until(&mut events, TagEnd::Image));
                local_picture(&dest_url)
                    .map_or(description, |path| format!("\\includegraphics{{{path}}}"))
            }
            Event::Start(tag) => {
                let (opener, closer) = environment(&tag, headings, first_cell);
                first_cell = matches!(tag, Tag::TableHead | Tag::TableRow);
                closers.push(closer);
                opener
            }
            Event::End(_) => closers.pop().unwrap_or_default(),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => escape::tex(&text),
            Event::Code(text) => format!("\\texttt{{{}}}", escape::tex(&text)),
            Event::InlineMath(formula) => format!("${formula}$"),
            Event::DisplayMath(formula) => format!("$${formula}$$"),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\newline\n".into(),
            Event::Rule => "\\noindent\\hrulefill\n\n".into(),
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => String::new(),
        };
        tex += &piece;
    }
    tex.trim_end().to_owned() + "\n"
}

fn text_until(events: &mut Parser<'_>, end: TagEnd) -> String {
    let inside = events.take_while(|event| *event != Event::End(end));
    inside
        .filter_map(|event| {
            if let Event::Text(text) = event {
                Some(text.into_string())
            } else {
                None
            }
        })
        .collect()
}

fn code_block(code: &str) -> String {
    if !code.contains("\\end") {
        return format!(
            "\\begin{{verbatim}}\n{}\n\\end{{verbatim}}\n\n",
            code.trim_end_matches('\n')
        );
    }
    // Such code could close a verbatim block.
    let lines = code
        .lines()
        .map(|line| format!("\\texttt{{{}}}~", escape::tex(line).replace(' ', "~")));
    format!(
        "\\begin{{flushleft}}\n{}\n\\end{{flushleft}}\n\n",
        lines.collect::<Vec<_>>().join("\\\\\n")
    )
}

fn environment(tag: &Tag<'_>, headings: Headings, first_cell: bool) -> (String, String) {
    let (opener, closer) = match (tag, headings) {
        (Tag::Paragraph | Tag::HtmlBlock, _) => ("", "\n\n"),
        (Tag::Heading { .. }, Headings::Bold) => ("\\textbf{", "}\n\n"),
        (
            Tag::Heading {
                level: HeadingLevel::H1 | HeadingLevel::H2,
                ..
            },
            _,
        ) => ("\\section*{", "}\n\n"),
        (Tag::Heading { .. }, _) => ("\\subsection*{", "}\n\n"),
        (Tag::BlockQuote(_), _) => ("\\begin{quote}\n", "\\end{quote}\n\n"),
        (Tag::List(None), _) => ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
        (Tag::List(Some(0 | 1)), _) => ("\\begin{enumerate}\n", "\\end{enumerate}\n\n"),
        (Tag::List(Some(first)), _) => {
            let opener = format!(
                "\\begin{{enumerate}}\n\\setcounter{{enumi}}{{{}}}\n",
                first - 1
            );
            return (opener, "\\end{enumerate}\n\n".into());
        }
        (Tag::Item, _) => ("\\item ", "\n"),
        (Tag::Emphasis, _) => ("\\emph{", "}"),
        (Tag::Strong, _) => ("\\textbf{", "}"),
        (Tag::Link { dest_url, .. }, _) => {
            return (
                String::new(),
                format!(" (\\texttt{{{}}})", escape::tex(dest_url)),
            );
        }
        (Tag::Table(alignments), _) => {
            let column = |alignment: &Alignment| match alignment {
                Alignment::None | Alignment::Left => "l|",
                Alignment::Center => "c|",
                Alignment::Right => "r|",
            };
            let columns: String = alignments.iter().map(column).collect();
            return (
                format!("\\begin{{tabular}}{{|{columns}}}\n\\hline\n"),
                "\\end{tabular}\n\n".into(),
            );
        }
        (Tag::TableHead | Tag::TableRow, _) => ("", " \\\\ \\hline\n"),
        (Tag::TableCell, _) if !first_cell => (" & ", ""),
        _ => ("", ""),
    };
    (opener.into(), closer.into())
}
