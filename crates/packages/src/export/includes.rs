//! Joins a C or C++ source and its local headers into the single file that judges take.

use anyhow::{Result, ensure};
use casewright_run::files::{MAX_TEXT, without_mark};
use casewright_run::program::{Source, resolve, split};

/// Headers whose name ends in `kept` stay as `#include "kept"`. Every other line keeps its bytes.
pub(super) fn inline<'a>(
    source: &'a Source,
    file: &'a str,
    kept: Option<&'a str>,
) -> Result<Vec<u8>> {
    if source.files.len() == 1 {
        return Ok(source.files[file].clone());
    }
    let mut joiner = Joiner {
        source,
        kept,
        text: Vec::new(),
        open: Vec::new(),
        done: Vec::new(),
    };
    joiner.file(file)?;
    Ok(joiner.text)
}

struct Joiner<'a> {
    source: &'a Source,
    kept: Option<&'a str>,
    text: Vec<u8>,
    /// The files that are being copied, the outermost first.
    open: Vec<&'a str>,
    /// Files with `#pragma once` that the compiler is sure to have seen at this point.
    done: Vec<&'a str>,
}

/// The words after `#`, if the line is a directive.
fn directive(line: &str) -> Option<&str> {
    Some(line.trim_start().strip_prefix('#')?.trim())
}

fn is_pragma_once(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    directive(&line).is_some_and(|words| words.split_whitespace().take(2).eq(["pragma", "once"]))
}

impl<'a> Joiner<'a> {
    fn file(&mut self, name: &'a str) -> Result<()> {
        if self.open.contains(&name) || self.done.contains(&name) {
            return Ok(());
        }
        let text = without_mark(self.source.files[name].clone());
        let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
        let guarded = !self.open.is_empty() && lines.iter().copied().any(is_pragma_once);
        if guarded {
            let names = self.source.files.keys();
            let number = names.take_while(|other| *other != name).count();
            let guard = format!("INCLUDED_HEADER_{number}");
            self.text
                .extend(format!("#ifndef {guard}\n#define {guard}\n").bytes());
            self.done.push(name);
        }
        self.open.push(name);
        // What one branch of an `#if` includes may be missing after it.
        let mut branches = Vec::new();
        for line in lines.into_iter().filter(|line| !is_pragma_once(line)) {
            let text = String::from_utf8_lossy(line);
            let words = directive(&text).unwrap_or_default();
            if words.starts_with("if") {
                branches.push(self.done.len());
            } else if words.starts_with("el") {
                self.done.truncate(branches.last().copied().unwrap_or(0));
            } else if words.starts_with("endif") {
                self.done.truncate(branches.pop().unwrap_or(0));
            }
            match self.included(name, &text) {
                Some((header, rest)) => self.header(header, rest)?,
                None => self.text.extend(line),
            }
        }
        self.open.pop();
        if !self.text.ends_with(b"\n") {
            self.text.push(b'\n');
        }
        if guarded {
            self.text.extend(b"#endif\n");
        }
        let fits = self.text.len() as u64 <= MAX_TEXT;
        ensure!(fits, "{} is too large with its headers", self.source.label);
        Ok(())
    }

    /// Replaces a line that includes `header`, and has `rest` after that.
    fn header(&mut self, header: &'a str, rest: &str) -> Result<()> {
        let name = split(header).1;
        if self.kept == Some(name) {
            self.text
                .extend(format!("#include \"{name}\"{rest}").bytes());
        } else {
            self.file(header)?;
            self.text.extend(rest.trim_start().bytes());
        }
        Ok(())
    }

    /// The local file that `line` includes, and the rest of the line.
    fn included<'l>(&self, file: &str, line: &'l str) -> Option<(&'a str, &'l str)> {
        let words = line.trim_start().strip_prefix('#')?.trim_start();
        let operand = words.strip_prefix("include")?.trim_start();
        let (wanted, rest) = operand.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
        let find = |folder| self.source.files.get_key_value(&resolve(folder, wanted)?);
        let (header, _) = find(split(file).0).or_else(|| find(""))?;
        Some((header, rest))
    }
}
