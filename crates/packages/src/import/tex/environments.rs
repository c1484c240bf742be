//! What each environment becomes.

use super::scan::{argument, balanced, option, until};
use super::{Converter, one_line};

impl Converter<'_> {
    pub(super) fn environment(&mut self, rest: &mut &str) -> String {
        let name = argument(rest);
        let mut body = balanced(
            rest,
            &format!("\\begin{{{name}}}"),
            &format!("\\end{{{name}}}"),
        );
        let block = match name.trim_end_matches('*') {
            "verbatim" | "lstlisting" => format!("```\n{}\n```", body.trim_matches('\n')),
            "equation" | "displaymath" => format!("$${}$$", one_line(body)),
            "align" | "eqnarray" => {
                format!("$$\\begin{{aligned}}{}\\end{{aligned}}$$", one_line(body))
            }
            "itemize" | "description" => self.list("- ", body),
            "enumerate" => self.list("1. ", body),
            "quote" | "quotation" => format!("> {}", self.text(body).trim().replace('\n', "\n> ")),
            "tabular" => {
                argument(&mut body);
                self.table(body)
            }
            "Input" | "Output" | "Interaction" => {
                format!("## {name}\n\n{}", self.text(body).trim())
            }
            "center" | "figure" | "table" | "flushleft" | "flushright" => {
                option(&mut body);
                self.text(body)
            }
            _ => {
                self.result.unknown.insert(format!("\\begin{{{name}}}"));
                self.text(body)
            }
        };
        format!("\n\n{}\n\n", block.trim())
    }

    fn list(&mut self, marker: &'static str, mut body: &str) -> String {
        option(&mut body);
        // No text holds this, so it tells the items of this list from those of lists inside it.
        let outer = std::mem::replace(&mut self.marker, "\0");
        let text = self.text(body);
        self.marker = outer;
        let indent = format!("\n{}", " ".repeat(marker.len()));
        let items = text
            .split('\0')
            .map(str::trim)
            .filter(|item| !item.is_empty());
        items
            .map(|item| format!("{marker}{}\n", item.replace('\n', &indent)))
            .collect()
    }

    fn table(&mut self, mut body: &str) -> String {
        let mut rows: Vec<Vec<String>> = Vec::new();
        while !body.is_empty() {
            let (mut row, mut cells) = (until(&mut body, "\\\\"), Vec::new());
            while !row.is_empty() {
                let cell = one_line(&self.text(until(&mut row, "&")));
                cells.push(cell.replace("\\|", "|").replace('|', "\\|"));
            }
            if cells.iter().any(|cell| !cell.is_empty()) {
                rows.push(cells);
            }
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        rows.insert(rows.len().min(1), vec!["---".into(); width]);
        let line = |mut cells: Vec<String>| {
            cells.resize(width, String::new());
            format!("| {} |\n", cells.join(" | "))
        };
        rows.into_iter().map(line).collect()
    }
}
