//! `gen/GEN` and `gen/cases.gen`, which list the subtasks and say how each test is made.

use crate::import::{Result, Source};
use std::collections::BTreeMap;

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
    /// Names, or `*` for all earlier subtasks.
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
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn points(source: &Source, file: &str, line: usize, text: &str) -> Result<Option<f64>> {
    let wrong = |_| {
        source.malformed(
            file,
            format!("line {line}: {text:?} is not a number of points"),
        )
    };
    text.parse().map(Some).map_err(wrong)
}

impl Script {
    pub(super) fn read(source: &Source) -> Result<Self> {
        let mut script = Self::default();
        if source.has("gen/cases.gen") {
            script.read_cases(source, "gen/cases.gen")?;
        } else if source.has("gen/GEN") {
            script.read_gen(source, "gen/GEN")?;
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

    fn read_gen(&mut self, source: &Source, file: &str) -> Result<()> {
        for (line, number) in source.text(file)?.lines().zip(1..) {
            if !without_comment(line).is_empty() {
                self.current()
                    .lines
                    .push(Line::Run(None, words(without_comment(line))));
                continue;
            }
            let comment = line.trim().trim_start_matches('#');
            let (command, operand) = without_comment(comment).split_once(':').unwrap_or_default();
            let operand = operand.trim();
            match command {
                "ST" => self.subtasks.push(Subtask {
                    points: points(source, file, number, operand)?,
                    ..Subtask::default()
                }),
                "STNAME" => self.current().name = Some(operand.into()),
                "STDEP" => self.current().depends.extend(words(operand)),
                "COPY" => self.current().lines.push(Line::Copy(operand.into())),
                _ => {}
            }
        }
        Ok(())
    }

    fn read_cases(&mut self, source: &Source, file: &str) -> Result<()> {
        let mut generators = BTreeMap::<String, String>::new();
        // The generator called `default` is the usual one, or else the first.
        let mut usual = String::new();
        let mut chosen: Option<String> = None;
        for (line, number) in source.text(file)?.lines().map(without_comment).zip(1..) {
            let wrong = |reason: &str| source.malformed(file, format!("line {number}: {reason}"));
            let command = line.strip_prefix(':');
            let all = shlex::split(command.unwrap_or(line))
                .ok_or_else(|| wrong("a quote is never closed"))?;
            let run = |name: &str, arguments: &[String]| match generators.get(name) {
                Some(path) => Ok(Line::Run(Some(path.clone()), arguments.to_vec())),
                None => Err(wrong(&format!("there is no generator `{name}`"))),
            };
            let Some((first, operands)) = all.split_first() else {
                continue;
            };
            match (command.map(|_| first.as_str()), operands) {
                (None, _) => self
                    .current()
                    .lines
                    .push(run(chosen.as_ref().unwrap_or(&usual), &all)?),
                (Some("RUN"), [name, arguments @ ..]) => {
                    self.current().lines.push(run(name, arguments)?)
                }
                (Some("COPY"), [path]) => self.current().lines.push(Line::Copy(path.clone())),
                (Some("GEN"), [name]) => chosen = Some(name.clone()),
                (Some("GEN"), [name, path, ..]) => {
                    if name == "default" || generators.is_empty() {
                        usual.clone_from(name);
                    }
                    generators.insert(name.clone(), path.clone());
                }
                (Some("VAL"), [name, call @ ..])
                    if !call.is_empty() && (name == "default" || self.validator.is_none()) =>
                {
                    self.validator = Some(call.to_vec());
                }
                (Some("STDEP"), names) => self.current().depends.extend_from_slice(names),
                (Some("SUBTASK"), [score, name @ ..]) => {
                    chosen = None;
                    self.subtasks.push(Subtask {
                        name: (!name.is_empty()).then(|| name.join("-")),
                        points: points(source, file, number, score)?,
                        ..Subtask::default()
                    });
                }
                _ => self.ignored.push(format!("{file}: its `:{first}` lines")),
            }
        }
        Ok(())
    }
}
