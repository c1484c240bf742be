//! A statement as TeX, with its pictures beside it in forms that TeX can read.

use crate::export::{Package, escape};
use anyhow::{Context, Result};
use casewright_problem::statement::Statement;
use casewright_problem::statement::document::{
    Alignment, Block, Inline, Picture, PictureFile, Style,
};
use casewright_problem::statement::formula::Formula;
use casewright_problem::statement::typesetter::Typesetter;
use casewright_run::cache::Files;
use casewright_run::digest::Digest;
use itertools::Itertools;

/// TeX may set a pixel as a point, and its narrowest usual page holds this many points.
const MAX_PIXELS: usize = 340;
/// They start a displayed formula themselves, and TeX refuses them within `$$`.
const DISPLAYS: [&str; 5] = ["align", "alignat", "equation", "gather", "multline"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tex {
    Latex,
    /// Its sections are its own, and its web pages take fewer commands than LaTeX does.
    Polygon,
}

impl Tex {
    /// Writes some of a statement's `blocks`, and puts a copy of their pictures in each of `folders`.
    pub(crate) fn write<'b>(
        self,
        package: &mut Package<'_>,
        statement: &Statement,
        blocks: impl IntoIterator<Item = &'b Block>,
        folders: &[&str],
    ) -> Result<String> {
        let mut writer = Writer {
            package,
            dialect: self,
            folders,
            open_lists: 0,
        };
        let tex = writer.blocks(blocks);
        Ok(tex.with_context(|| statement.file.clone())? + "\n")
    }
}

struct Writer<'a, 'p> {
    package: &'a mut Package<'p>,
    dialect: Tex,
    folders: &'a [&'a str],
    /// How many numbered lists are open.
    open_lists: usize,
}

impl Writer<'_, '_> {
    fn blocks<'b>(&mut self, blocks: impl IntoIterator<Item = &'b Block>) -> Result<String> {
        let pieces: Result<Vec<_>> = blocks.into_iter().map(|it| self.block(it)).collect();
        Ok(pieces?.join("\n\n"))
    }

    fn block(&mut self, block: &Block) -> Result<String> {
        Ok(match block {
            Block::Paragraph(words) => self.inlines(words)?,
            Block::Heading { level, words } => {
                let command = match (self.dialect, level) {
                    (Tex::Polygon, _) => "textbf",
                    (Tex::Latex, 2) => "section*",
                    (Tex::Latex, _) => "subsection*",
                };
                format!("\\{command}{{{}}}", self.inlines(words)?)
            }
            Block::Quote(blocks) => environment("quote", &self.blocks(blocks)?),
            Block::List { first, items } => self.list(*first, items)?,
            Block::Code(code) if !code.contains("\\end") => environment("verbatim", code),
            // Such code could close a verbatim block.
            Block::Code(code) => {
                let mut lines = code.lines().map(|line| typewritten(line) + "~");
                environment("flushleft", &lines.join("\\\\\n"))
            }
            Block::Table { columns, rows } => self.table(columns, rows)?,
            Block::Rule => "\\noindent\\hrulefill".into(),
        })
    }

    fn list(&mut self, first: Option<u64>, items: &[Vec<Block>]) -> Result<String> {
        let outer_lists = self.open_lists;
        self.open_lists += usize::from(first.is_some());
        let mut lines = Vec::new();
        for (item, index) in items.iter().zip(0..) {
            // TeX counts from 1, and with letters in an inner list.
            let label = match first {
                Some(first) if first != 1 || outer_lists > 0 => format!("[{}.]", first + index),
                _ => String::new(),
            };
            lines.push(format!("\\item{label} {}", self.blocks(item)?));
        }
        self.open_lists = outer_lists;
        let name = first.map_or("itemize", |_| "enumerate");
        Ok(environment(name, &lines.join("\n")))
    }

    fn table(&mut self, columns: &[Alignment], rows: &[Vec<Vec<Inline>>]) -> Result<String> {
        let columns = columns.iter().map(|it| &it.as_ref()[..1]).join("|");
        let mut tex = format!("\\begin{{tabular}}{{|{columns}|}}\n\\hline\n");
        for row in rows {
            let cells: Result<Vec<_>> = row.iter().map(|cell| self.cell(cell)).collect();
            tex += &format!("{} \\\\ \\hline\n", cells?.join(" & "));
        }
        Ok(tex + "\\end{tabular}")
    }

    /// TeX ignores a line break in a cell, so a cell of several lines is a table itself.
    fn cell(&mut self, words: &[Inline]) -> Result<String> {
        let lines = words.split(|it| matches!(it, Inline::LineBreak));
        let lines: Vec<_> = lines.map(|it| self.inlines(it)).try_collect()?;
        let tex = lines.join(" \\\\{} ");
        if lines.len() == 1 {
            return Ok(tex);
        }
        Ok(format!("\\begin{{tabular}}{{l}}{tex}\\end{{tabular}}"))
    }

    fn inlines(&mut self, inlines: &[Inline]) -> Result<String> {
        inlines.iter().map(|inline| self.inline(inline)).collect()
    }

    fn inline(&mut self, inline: &Inline) -> Result<String> {
        Ok(match inline {
            Inline::Space => "\n".into(),
            Inline::Text(text) => escape::tex(text),
            Inline::Code(code) => typewritten(code),
            Inline::Formula(formula) => mathematics(formula)?,
            Inline::Styled(style, words) => {
                let words = self.inlines(words)?;
                match (style, self.dialect) {
                    (Style::Emphasis, _) => format!("\\emph{{{words}}}"),
                    (Style::Strong, _) => format!("\\textbf{{{words}}}"),
                    (Style::Struck, _) => format!("\\sout{{{words}}}"),
                    (Style::Subscript, Tex::Latex) => format!("\\textsubscript{{{words}}}"),
                    (Style::Superscript, Tex::Latex) => format!("\\textsuperscript{{{words}}}"),
                    (Style::Subscript, Tex::Polygon) => format!("{{$_{{\\text{{{words}}}}}$}}"),
                    (Style::Superscript, Tex::Polygon) => format!("{{$^{{\\text{{{words}}}}}$}}"),
                }
            }
            Inline::Link { words, address } if words.is_empty() => typewritten(address),
            Inline::Link { words, address } => {
                format!("{} ({})", self.inlines(words)?, typewritten(address))
            }
            Inline::Picture(picture) => self.picture(picture)?,
            Inline::LineBreak => "\\newline\n".into(),
            Inline::Samples => String::new(),
        })
    }

    fn picture(&mut self, picture: &Picture) -> Result<String> {
        let file = picture.read(&self.package.problem.folder)?;
        let size = imagesize::blob_size(&file.bytes);
        let is_wide = size.is_ok_and(|size| size.width > MAX_PIXELS);
        let options = if is_wide { "[width=12cm]" } else { "" };
        let mut name = plain_name(&file);
        let mut copy = (name.clone(), file.bytes);
        if !["png", "jpg", "jpeg", "pdf"].contains(&&*file.ending) {
            name = name.replace('.', "-") + ".pdf";
            match Typesetter::find(None) {
                Ok(typesetter) => copy = (name.clone(), as_pdf(&typesetter, copy)?),
                Err(missing) => self.package.warn(format!(
                    "TeX cannot read the picture {}, and its statement will not compile without {name}. \
                     `export` converts it, but {missing}",
                    file.path
                )),
            }
        }
        let (copy_name, bytes) = copy;
        for folder in self.folders {
            let path = format!("{folder}/{copy_name}");
            self.package.add(path, bytes.clone());
        }
        Ok(format!("\\includegraphics{options}{{{name}}}"))
    }
}

/// The picture's path if TeX can take that, or else a name made from its content.
fn plain_name(file: &PictureFile) -> String {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "._-/".contains(it);
    if file.path.chars().all(is_plain) {
        return file.path.to_string();
    }
    let digest = Digest::of(&file.bytes).to_string();
    let ending = file.ending.replace(|it| !is_plain(it), "");
    format!("picture-{}.{ending}", &digest[..12])
}

fn as_pdf(typesetter: &Typesetter, (name, bytes): (String, Vec<u8>)) -> Result<Vec<u8>> {
    let source = format!(
        "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#let it = image(\"{name}\")\n\
         #context {{ set image(width: 12cm) if measure(it).width > 12cm; it }}"
    );
    let pictures = Files::from([(name, bytes)]);
    Ok(typesetter.run(&source, &pictures)?.bytes)
}

fn environment(name: &str, body: &str) -> String {
    format!("\\begin{{{name}}}\n{body}\n\\end{{{name}}}")
}

/// TeX would make one space of several.
fn typewritten(code: &str) -> String {
    let mut tex = escape::tex(code);
    if tex.contains("  ") || tex.starts_with(' ') {
        tex = tex.replace(' ', "~");
    }
    format!("\\texttt{{{tex}}}")
}

fn mathematics(formula: &Formula) -> Result<String> {
    let tex = formula.tex_for_judge()?;
    let opened = tex.trim_start().strip_prefix("\\begin{");
    let name = opened.and_then(|rest| rest.split(['*', '}']).next());
    Ok(match name {
        Some(name) if DISPLAYS.contains(&name) => tex.trim().into(),
        _ if formula.is_display => format!("$${tex}$$"),
        _ => format!("${tex}$"),
    })
}
