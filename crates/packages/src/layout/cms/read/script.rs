//! `gen/GEN` and `gen/cases.gen`, which list the subtasks and say how each test is made.

use crate::import::{Result, Source};
use std::collections::BTreeMap;

pub(super) const CASES: &str = "gen/cases.gen";
pub(super) const GEN: &str = "gen/GEN";

pub(super) enum Line {
    Copy(String),
    /// The path of the generator, if it is not the task's usual one, and its arguments.
    Run(Option<String>, Vec<String>),
}

#[derive(Default)]
pub(super) struct Subtask {
    pub(super) name: Option<String>,
    /// `None` for tests that come before any subtask.
    pub(super) points: Option<f64>,
    /// Names, or `*` for all subtasks.
    pub(super) depends: Vec<String>,
    pub(super) lines: Vec<Line>,
}

#[derive(Default)]
pub(super) struct Script {
    pub(super) subtasks: Vec<Subtask>,
    /// The path and arguments of the default validator, if `cases.gen` names one.
    pub(super) validator: Option<Vec<String>>,
    /// The commands that have no effect here.
    pub(super) ignored: Vec<String>,
    /// The paths of the generators that `cases.gen` has declared so far, by name.
    generators: BTreeMap<String, String>,
    /// The generator called `default`, or else the first.
    usual: String,
    /// The generator that the current subtask uses instead.
    chosen: Option<String>,
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

impl Subtask {
    fn worth(text: &str) -> Result<Self, String> {
        let wrong = |_| format!("{text:?} is not a number of points");
        Ok(Self {
            points: Some(text.parse().map_err(wrong)?),
            ..Self::default()
        })
    }
}

impl Script {
    pub(super) fn read(source: &Source) -> Result<Self> {
        let mut script = Self::default();
        let Some(file) = [CASES, GEN].into_iter().find(|file| source.has(file)) else {
            return Ok(script);
        };
        for (line, number) in source.text(file)?.lines().zip(1..) {
            let read = match file {
                CASES => script.line_of_cases(without_comment(line)),
                _ => script.line_of_gen(line),
            };
            read.map_err(|reason| source.malformed(file, format!("line {number}: {reason}")))?;
        }
        Ok(script)
    }

    fn current(&mut self) -> &mut Subtask {
        if self.subtasks.is_empty() {
            self.subtasks.push(Subtask::default());
        }
        let last = self.subtasks.len() - 1;
        &mut self.subtasks[last]
    }

    fn line_of_gen(&mut self, line: &str) -> Result<(), String> {
        let arguments = words(without_comment(line));
        if !arguments.is_empty() {
            self.current().lines.push(Line::Run(None, arguments));
            return Ok(());
        }
        let comment = line.trim().trim_start_matches('#');
        let (command, operand) = without_comment(comment).split_once(':').unwrap_or_default();
        let operand = operand.trim();
        match command {
            "ST" => self.subtasks.push(Subtask::worth(operand)?),
            "STNAME" => self.current().name = Some(operand.into()),
            "STDEP" => self.current().depends.extend(words(operand)),
            "COPY" => self.current().lines.push(Line::Copy(operand.into())),
            _ => {}
        }
        Ok(())
    }

    fn line_of_cases(&mut self, line: &str) -> Result<(), String> {
        let command = line.strip_prefix(':');
        let all = shlex::split(command.unwrap_or(line)).ok_or("a quote is never closed")?;
        let Some((first, operands)) = all.split_first() else {
            return Ok(());
        };
        match (command.map(|_| first.as_str()), operands) {
            (None, _) => self.run(&self.chosen.clone().unwrap_or(self.usual.clone()), &all)?,
            (Some("RUN"), [name, arguments @ ..]) => self.run(name, arguments)?,
            (Some("COPY"), [path]) => self.current().lines.push(Line::Copy(path.clone())),
            (Some("GEN"), [name]) => self.chosen = Some(name.clone()),
            (Some("GEN"), [name, path, ..]) => {
                if name == "default" || self.generators.is_empty() {
                    self.usual.clone_from(name);
                }
                self.generators.insert(name.clone(), path.clone());
            }
            (Some("VAL"), [name, call @ ..])
                if !call.is_empty() && (name == "default" || self.validator.is_none()) =>
            {
                self.validator = Some(call.to_vec());
            }
            (Some("STDEP"), names) => self.current().depends.extend_from_slice(names),
            (Some("SUBTASK"), [score, name @ ..]) => {
                self.chosen = None;
                self.subtasks.push(Subtask::worth(score)?);
                self.current().name = (!name.is_empty()).then(|| name.join("-"));
            }
            _ => self.ignored.push(format!("{CASES}: its `:{first}` lines")),
        }
        Ok(())
    }

    fn run(&mut self, name: &str, arguments: &[String]) -> Result<(), String> {
        let path = self.generators.get(name).cloned();
        let path = path.ok_or_else(|| format!("there is no generator `{name}`"))?;
        self.current()
            .lines
            .push(Line::Run(Some(path), arguments.to_vec()));
        Ok(())
    }
}
