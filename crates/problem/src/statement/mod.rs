//! Statements, with their limits and samples filled in from the format and the suite so that they
//! cannot drift.
//!
//! A statement's file loses its comments, has its placeholders filled in as Markdown, and is then
//! parsed once into the tree of [`document`]. Every output is written from that tree.

mod comments;
pub mod document;
pub mod formula;
pub mod html;
mod limits;
mod marks;
mod parse;
mod template;
#[cfg(test)]
mod tests;
pub mod typesetter;

use crate::jury::Jury;
use crate::problem::Problem;
use crate::suite::Suite;
use anyhow::{Context, Result};
use casewright_validators::prose::{Language, fence};
use std::collections::BTreeMap;
use template::{Filling, fill};

pub struct Statement {
    /// A code such as `en`.
    pub language: String,
    pub title: String,
    /// Its file, as messages name it.
    pub file: String,
    /// Without the title.
    pub blocks: Vec<document::Block>,
}

/// What becomes of `{{samples}}`.
#[derive(Clone, Copy)]
pub enum Samples<'a> {
    From(&'a Jury<'a>, &'a Suite),
    /// For judges that show the samples themselves. A heading just above the placeholder goes with it.
    Omitted,
    /// Becomes [`document::Inline::Samples`], for a caller that lays the samples out itself.
    Marked,
}

/// A character that Unicode keeps for a program's inner use.
const SAMPLES_MARK: char = '\u{fdd0}';

pub enum Sample {
    Files {
        input: String,
        answer: String,
    },
    /// `<` starts a line of the judge's, and `>` one of the solution's.
    Dialogue(String),
}

impl Sample {
    /// For an input, an output and a dialogue.
    pub fn headings(language: Language) -> [&'static str; 3] {
        language.pick(
            ["Sample input", "Sample output", "Sample dialogue"],
            ["예제 입력", "예제 출력", "예제 대화"],
        )
    }
}

pub fn samples(jury: &Jury<'_>, suite: &Suite) -> Result<Vec<Sample>> {
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let sample = |test| match suite.dialogue(jury, test)? {
        Some(dialogue) => Ok(Sample::Dialogue(dialogue)),
        None => Ok(Sample::Files {
            input: text(suite.input(test)?),
            answer: text(suite.answer(test)?),
        }),
    };
    let tests = (0..suite.len()).filter(|&test| jury.problem.group_of(test).is_sample());
    tests.map(sample).collect()
}

/// Every `statement.LANGUAGE.md` of the problem, English first.
pub fn statements(problem: &Problem, samples: Samples<'_>) -> Result<Vec<Statement>> {
    let mut found = Vec::new();
    for (language, file) in problem.statement_files() {
        let text = problem.folder.text(&file)?.replace("\r\n", "\n");
        let file = problem.folder.show(&file);
        let source = comments::Uncommented::of(&text).map_err(|mistake| mistake.in_file(&file))?;
        let markdown = fill(&source.text, &placeholders(problem, &language, samples)?)
            .map_err(|mistake| source.in_source(mistake).in_file(&file))?;
        found.push(Statement {
            title: problem.title(&language).into(),
            language,
            blocks: parse::blocks(&markdown).with_context(|| file.clone())?,
            file,
        });
    }
    found.sort_by_key(|statement| statement.language != "en");
    Ok(found)
}

fn placeholders(
    problem: &Problem,
    code: &str,
    samples: Samples<'_>,
) -> Result<BTreeMap<String, Filling>> {
    let language = Language::from_code(code);
    let limits = &problem.stated_limits;
    let plural = if limits.time == 1.0 { "" } else { "s" };
    let unit = language.pick(format!(" second{plural}"), "초".into());
    let samples = match samples {
        Samples::From(jury, suite) => sample_blocks(jury, suite, language)?,
        Samples::Omitted => String::new(),
        Samples::Marked => SAMPLES_MARK.into(),
    };
    let texts = [
        ("time_limit", format!("{}{unit}", limits.time)),
        ("memory_limit", format!("{} MB", limits.memory)),
        ("samples", samples),
        ("subtasks", limits::subtasks(problem, code)),
    ];
    let mut values = BTreeMap::new();
    if let Some(format) = &problem.format {
        values = limits::of_format(format, language);
    }
    for (name, text) in texts {
        values.insert(name.into(), Filling::Markdown(text));
    }
    Ok(values)
}

fn sample_blocks(jury: &Jury<'_>, suite: &Suite, language: Language) -> Result<String> {
    let [.., dialogue] = Sample::headings(language);
    let legend = language.pick(
        "your program reads the lines after `<` and writes those after `>`",
        "`<`는 읽는 줄, `>`는 출력하는 줄",
    );
    let mut blocks = Vec::new();
    for (sample, number) in samples(jury, suite)?.iter().zip(1..) {
        match sample {
            Sample::Dialogue(text) => {
                let text = fenced(text);
                blocks.push(format!("**{dialogue} {number}** ({legend})\n\n{text}"));
            }
            Sample::Files { input, answer } => blocks.push(pair([input, answer], number, language)),
        }
    }
    Ok(blocks.join("\n\n"))
}

/// Inputs and outputs in Markdown, as `{{samples}}` shows them in the language with this code.
pub fn sample_files(samples: &[[String; 2]], code: &str) -> String {
    let show = |(texts, number): (&[String; 2], _)| {
        pair(texts.each_ref(), number, Language::from_code(code))
    };
    Vec::from_iter(samples.iter().zip(1..).map(show)).join("\n\n")
}

fn pair([input, output]: [&String; 2], number: usize, language: Language) -> String {
    let [input_heading, output_heading, _] = Sample::headings(language);
    let block = |heading, text| format!("**{heading} {number}**\n\n{}", fenced(text));
    block(input_heading, input) + "\n\n" + &block(output_heading, output)
}

/// A block of code, with a fence that is longer than any run of backquotes in it.
pub fn fenced(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}\n{}\n{fence}", text.trim_end_matches('\n'))
}
