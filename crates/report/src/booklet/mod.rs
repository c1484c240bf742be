//! Statements and booklets as PDF, set by Typst.
//!
//! The modules here write Typst source that calls the functions of `style.typ`. Whatever an author
//! wrote enters it only through [`quoted`], so it is never code.

mod formula;
mod markup;
mod typesetter;

pub use typesetter::{Typeset, Typesetter};

use anyhow::{Context, Result};
use casewright_problem::jury::Jury;
use casewright_problem::statement::{self, Sample, Samples, Statement};
use casewright_problem::suite::Suite;
use casewright_problem::{DEFAULT_SEED, Problem};
use casewright_run::cache::Files;
use casewright_validators::prose::Language;
use markup::Converter;

const STYLE: &str = include_str!("style.typ");
/// Of one side of a sample. More would fill pages that nobody reads.
const MAX_SAMPLE_LINES: usize = 150;
const MAX_SAMPLE_BYTES: usize = 6000;

/// One problem's statement, ready to be set.
pub struct Chapter {
    /// The code of the statement that was chosen.
    pub language: String,
    pub warnings: Vec<String>,
    /// A call of `problem` in `style.typ`.
    source: String,
    /// Its row on the cover.
    entry: String,
    /// By the names that `source` has for them.
    pictures: Files,
}

impl Chapter {
    /// In the `wanted` language if the problem has that. `label` is empty outside a contest.
    pub fn of(jury: &Jury<'_>, label: &str, wanted: Option<&str>) -> Result<Self> {
        let problem = jury.problem;
        let statements = statement::statements(problem, Samples::Marked)?;
        let chosen = statements.iter().find(|it| Some(&*it.language) == wanted);
        let lack = || {
            format!(
                "{} has no statement.en.md, nor one in another language",
                problem.name
            )
        };
        let Statement {
            language,
            title,
            markdown,
        } = chosen.or(statements.first()).with_context(lack)?;
        let words = Language::from_code(language);

        let (suite, mut warnings) = (Suite::prepare(jury, DEFAULT_SEED)?, Vec::new());
        let samples = statement::samples(jury, &suite)?.into_iter().zip(1..);
        let samples = samples.map(|(it, number)| sample(&it, number, words, &mut warnings));
        let samples: String = samples.collect();
        let file = problem.folder.show(&format!("statement.{language}.md"));
        let body = Converter::new(problem, &file, samples).convert(markdown)?;
        warnings.extend(body.warnings);

        let [label, title, limits] = [label, title, &limits(problem, words)].map(quoted);
        let code = quoted(&language_code(language));
        Ok(Self {
            language: language.clone(),
            warnings,
            source: format!(
                "#problem({label}, {title}, {limits}, {code})[{}]\n",
                body.source
            ),
            entry: format!("({label}, {title}, {limits}),"),
            pictures: body.pictures,
        })
    }
}

/// With the title of a `booklet`, there is a cover, and each page names the contest.
pub fn typeset(
    booklet: Option<&str>,
    chapters: &[Chapter],
    typesetter: &Typesetter,
) -> Result<Typeset> {
    let (mut source, mut pictures) = (String::from(STYLE), Files::new());
    if let Some(title) = booklet {
        let entries: String = chapters.iter().map(|chapter| &*chapter.entry).collect();
        source += &format!("#show: booklet.with({}, ({entries}))\n", quoted(title));
    }
    for chapter in chapters {
        source += &chapter.source;
        pictures.extend(chapter.pictures.clone());
    }
    typesetter.run(&source, &pictures)
}

/// A string of Typst's. Tabs become spaces, and other control characters have no glyph.
fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            '\n' => literal += "\\n",
            '\t' => literal += "    ",
            _ if character.is_control() => {}
            _ => literal.push(character),
        }
    }
    literal + "\""
}

/// Typst takes two or three letters, and chooses hyphenation and glyph forms by them.
fn language_code(language: &str) -> String {
    let letters: String = language
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .collect();
    match letters.len() {
        2 | 3 => letters.to_lowercase(),
        _ => "en".into(),
    }
}

fn limits(problem: &Problem, words: Language) -> String {
    let (limits, task) = (&problem.stated_limits, &problem.task);
    if task.output_only {
        return words.pick("output only", "출력 전용").into();
    }
    let seconds = |time: f64| format!("{}{}", (1e3 * time).round() / 1e3, words.pick(" s", "초"));
    let mut parts = vec![seconds(limits.time)];
    let factors = limits.time_factors.iter();
    parts.extend(factors.map(|(name, factor)| format!("{name} {}", seconds(limits.time * factor))));
    parts.push(format!("{} MB", limits.memory));
    parts.extend(task.input_file.iter().chain(&task.output_file).cloned());
    let interactive = words.pick("interactive", "인터랙티브");
    parts.extend(task.interactor.is_some().then(|| interactive.into()));
    parts.join(" · ")
}

fn sample(sample: &Sample, number: usize, words: Language, warnings: &mut Vec<String>) -> String {
    let mut shown = |text: &str| {
        let text = text.trim_end_matches('\n');
        let lines = text.split_inclusive('\n').take(MAX_SAMPLE_LINES);
        let length = lines.map(str::len).sum::<usize>().min(MAX_SAMPLE_BYTES);
        if length == text.len() {
            return text.to_owned();
        }
        warnings.push(format!(
            "sample {number} is too long to print, and is cut short"
        ));
        format!("{}…", &text[..text.floor_char_boundary(length)])
    };
    let [input, output, dialogue] = Sample::headings(words);
    match sample {
        Sample::Files {
            input: given,
            answer,
        } => {
            let [input, output] = [input, output].map(|it| quoted(&format!("{it} {number}")));
            let [given, answer] = [given, answer].map(|text| quoted(&shown(text)));
            format!("#sample({input}, {output}, {given}, {answer});")
        }
        Sample::Dialogue(text) => {
            let [judge, program] = words.pick(["Judge", "Your program"], ["채점기", "프로그램"]);
            let headings = [&format!("{dialogue} {number}"), judge, program].map(quoted);
            format!(
                "#dialogue({}, {});",
                headings.join(", "),
                quoted(&shown(text))
            )
        }
    }
}
