//! Joins a C or C++ source and its local headers into the single file that judges take.

use anyhow::{Result, ensure};
use casewright_run::files::MAX_TEXT;
use casewright_run::program::{Source, resolve};

/// Headers whose name ends in `kept` stay as `#include "kept"`.
pub(super) fn inline<'a>(
    source: &'a Source,
    file: &'a str,
    kept: Option<&'a str>,
) -> Result<String> {
    let mut joiner = Joiner {
        source,
        kept,
        text: String::new(),
        open: Vec::new(),
        done: Vec::new(),
    };
    joiner.file(file)?;
    Ok(joiner.text)
}

struct Joiner<'a> {
    source: &'a Source,
    kept: Option<&'a str>,
    text: String,
    /// The files that are being copied, the outermost first.
    open: Vec<&'a str>,
    /// Files with `#pragma once` that the compiler is sure to have seen at this point.
    done: Vec<&'a str>,
}

/// The words after `#`, if the line is a directive.
fn directive(line: &str) -> Option<&str> {
    Some(line.trim_start().strip_prefix('#')?.trim())
}

fn is_pragma_once(line: &str) -> bool {
    directive(line).is_some_and(|words| words.split_whitespace().take(2).eq(["pragma", "once"]))
}

impl<'a> Joiner<'a> {
    fn file(&mut self, name: &'a str) -> Result<()> {
        if self.open.contains(&name) || self.done.contains(&name) {
            return Ok(());
        }
        let text = String::from_utf8_lossy(&self.source.files[name]);
        let guarded = !self.open.is_empty() && text.lines().any(is_pragma_once);
        if guarded {
            let number = self
                .source
                .files
                .keys()
                .take_while(|other| *other != name)
                .count();
            self.text +=
                &format!("#ifndef INCLUDED_HEADER_{number}\n#define INCLUDED_HEADER_{number}\n");
            self.done.push(name);
        }
        self.open.push(name);
        // What one branch of an `#if` includes may be missing after it.
        let mut branches = Vec::new();
        for line in text.lines().filter(|line| !is_pragma_once(line)) {
            match directive(line) {
                Some(words) if words.starts_with("if") => branches.push(self.done.len()),
                Some(words) if words.starts_with("el") => {
                    self.done.truncate(branches.last().copied().unwrap_or(0))
                }
                Some(words) if words.starts_with("endif") => {
                    self.done.truncate(branches.pop().unwrap_or(0))
                }
                _ => {}
            }
            self.line(name, line)?;
        }
        self.open.pop();
        self.text += if guarded { "#endif\n" } else { "" };
        ensure!(
            self.text.len() as u64 <= MAX_TEXT,
            super::ExportError::TooLarge(self.source.label.clone())
        );
        Ok(())
    }

    fn line(&mut self, file: &str, line: &str) -> Result<()> {
        match (self.included(file, line), self.kept) {
            (Some((header, rest)), Some(kept)) if header.rsplit('/').next() == Some(kept) => {
                self.text += &format!("#include \"{kept}\"{rest}\n");
            }
            (Some((header, rest)), _) => {
                self.file(header)?;
                self.text
                    .extend((!rest.trim().is_empty()).then(|| format!("{}\n", rest.trim())));
            }
            (None, _) => self.text.extend([line, "\n"]),
        }
        Ok(())
    }

    /// The local file that `line` includes, and the rest of the line.
    fn included<'l>(&self, file: &str, line: &'l str) -> Option<(&'a str, &'l str)> {
        let operand = directive(line)?
            .strip_prefix("include")?
            .trim_start()
            .strip_prefix(['"', '<'])?;
        let (wanted, rest) = operand.split_once(['"', '>'])?;
        let beside = file.rsplit_once('/').map_or("", |(folder, _)| folder);
        let find = |folder| self.source.files.get_key_value(&resolve(folder, wanted)?);
        [beside, ""]
            .into_iter()
            .find_map(find)
            .map(|(header, _)| (header.as_str(), rest))
    }
}
