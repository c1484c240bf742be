//! What each environment becomes.

use super::Converter;
use super::commands::look_up;
use super::pieces::{self, Piece};
use super::tokens::{self, Rest, Token};
use itertools::Itertools;

/// Environments that only place their content, each with the number of its arguments.
#[rustfmt::skip]
const FRAMES: [(&str, usize); 13] = [
    ("center", 0), ("figure", 0), ("flushleft", 0), ("flushright", 0), ("framed", 0), ("mdframed", 0),
    ("minipage", 1), ("multicols", 1), ("samepage", 0), ("small", 0), ("subfigure", 1), ("table", 0),
    ("wrapfigure", 2),
];

/// A statement that is Markdown has room for no more.
const MAX_COLUMNS: usize = 64;

impl Converter<'_> {
    pub(super) fn environment(&mut self, name: &str, rest: &mut Rest<'_>) {
        let mut body = Rest(rest.until(|token| matches!(token, Token::End(_))));
        let kind = name.trim_end_matches('*');
        let begin = format!("\\begin{{{name}}}");
        match kind {
            "math" => self.formula(body.0, false),
            "equation" | "displaymath" => self.formula(body.0, true),
            "align" | "eqnarray" => self.lines_of_formula("aligned", body.0),
            "gather" | "multline" => self.lines_of_formula("gathered", body.0),
            "itemize" | "description" | "enumerate" => self.list(kind, body),
            "list" => {
                body.skip_arguments(2);
                self.list(kind, body);
            }
            "quote" | "quotation" if !self.is_cell => {
                let text = pieces::markdown(&self.converted(body.0));
                self.push(Piece::Block(format!("> {}", text.replace('\n', "\n> "))));
            }
            "tabular" | "tabularx" | "longtable" => {
                let has_width = name == "tabularx" || name == "tabular*";
                body.skip_arguments(if has_width { 2 } else { 1 });
                self.table(body);
            }
            "Input" | "Output" | "Interaction" => {
                self.push(Piece::Block(format!("## {name}")));
                self.own_paragraph(body.0);
            }
            "example" => self.examples(body),
            // An editorial is not for contestants, and the source of a drawing tells them nothing.
            "solution" => self.report(begin),
            "tikzpicture" => self.keep_source(begin.clone(), begin + "…"),
            _ => {
                if let Some(count) = look_up(&FRAMES, kind) {
                    while kind != "center" && body.option().is_some() {}
                    body.skip_arguments(count);
                } else {
                    self.report(begin);
                }
                self.own_paragraph(body.0);
            }
        }
    }

    fn lines_of_formula(&mut self, environment: &str, body: &[Token]) {
        let begin = [Token::Begin(environment.into())];
        let end = [Token::End(environment.into())];
        self.formula(&[&begin, body, &end].concat(), true);
    }

    /// The samples of `olymp.sty`, which may be written out as `\exmp{input}{output}`.
    fn examples(&mut self, mut body: Rest<'_>) {
        self.convert(body.until(|token| token.is_command("exmp")));
        while !body.0.is_empty() {
            for side in [body.argument(), body.argument()] {
                if side.iter().any(|it| it.is_command("verbatiminput")) {
                    self.own_paragraph(side);
                    continue;
                }
                let lines = side.split(|it| *it == Token::Space('\n') || it.is_command("par"));
                let outer = std::mem::replace(&mut self.is_code, true);
                let mut lines = lines.map(|line| pieces::plain(&self.converted(line)));
                let code = lines.join("\n");
                self.is_code = outer;
                self.listing(code.trim_matches('\n'));
            }
            self.convert(body.until(|token| token.is_command("exmp")));
        }
    }

    fn list(&mut self, kind: &str, mut body: Rest<'_>) {
        let is_item = |token: &Token| token.is_command("item");
        let options = body.option().map(tokens::source).unwrap_or_default();
        let mut number = 1;
        for option in options.split(',').map(str::trim) {
            match option.strip_prefix("start=").map(str::parse::<u32>) {
                Some(Ok(start)) => number = u64::from(start),
                _ if kind != "enumerate" || option.is_empty() || option.contains("sep") => {}
                _ => self.report(format!("\\begin{{enumerate}}[{option}]")),
            }
        }
        self.convert(body.until(is_item));
        let mut lines = Vec::new();
        while !body.0.is_empty() {
            let label = body.option().map(|label| self.converted(label));
            let mut item = pieces::emphasised("**", &label.unwrap_or_default());
            pieces::push(&mut item, Piece::Space(' '));
            for piece in self.converted(body.until(is_item)) {
                pieces::push(&mut item, piece);
            }
            let marker = match kind {
                "enumerate" => format!("{number}. "),
                _ => "- ".into(),
            };
            number += 1;
            if self.is_cell {
                self.push(Piece::LineBreak);
                self.push(Piece::Markup(marker + &pieces::one_line(&item)));
                continue;
            }
            let text = pieces::markdown(&item);
            for (index, line) in text.split('\n').enumerate() {
                lines.push(match index {
                    0 => format!("{marker}{line}"),
                    _ if line.is_empty() => String::new(),
                    _ => " ".repeat(marker.len()) + line,
                });
            }
        }
        self.push(Piece::Block(lines.join("\n")));
    }

    fn table(&mut self, mut body: Rest<'_>) {
        let is_inner = std::mem::replace(&mut self.is_cell, true);
        let mut rows = Vec::new();
        while !body.0.is_empty() {
            let row = body.until(|it| it.is_command("\\") || it.is_command("tabularnewline"));
            if let Some(Token::Char('[')) = body.0.first() {
                body.option();
            }
            rows.push(self.cells(Rest(row)));
        }
        self.is_cell = is_inner;
        // Rules may follow the last row.
        rows.pop_if(|row| row.len() <= 1 && row.iter().all(String::is_empty));
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if is_inner || width > MAX_COLUMNS {
            for row in rows {
                self.push(Piece::Markup(row.join(" ")));
                self.push(Piece::LineBreak);
            }
        } else if width > 0 {
            rows.insert(1, vec!["---".into(); width]);
            let escaped = |cell: &String| cell.replace("\\|", "|").replace('|', "\\|");
            let line = |mut cells: Vec<String>| {
                cells.resize(width, String::new());
                format!("| {} |", cells.iter().map(escaped).join(" | "))
            };
            self.push(Piece::Block(rows.into_iter().map(line).join("\n")));
        }
    }

    /// A cell that spans several columns is followed by empty ones, so that the next keeps its column.
    fn cells(&mut self, mut row: Rest<'_>) -> Vec<String> {
        let mut cells = Vec::new();
        while !row.0.is_empty() {
            let mut cell = Rest(row.until(|token| *token == Token::Char('&')));
            let mut span = 1;
            // Nothing is left of a cell that has no such command.
            let mut after = cell;
            after.until(|token| token.is_command("multicolumn"));
            if let Ok(count) = tokens::source(after.argument()).parse::<u8>() {
                after.skip_arguments(1);
                span = usize::from(count).max(1);
                cell = after;
            }
            cells.push(pieces::one_line(&self.converted(cell.0)));
            cells.resize(cells.len() + span - 1, String::new());
        }
        cells
    }
}
