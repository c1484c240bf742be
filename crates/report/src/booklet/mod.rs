//! Statements and booklets as PDF, set by Typst.
//!
//! The modules here write Typst source that calls the functions of `style.typ`. Whatever an author
//! wrote enters it only through [`quoted`], so it is never code.

mod formula;
mod markup;

use anyhow::{Context, Result, bail, ensure};
use casewright_problem::jury::Jury;
use casewright_problem::statement::typesetter::{Typeset, TypesetError, Typesetter};
use casewright_problem::statement::{self, Sample, Samples};
use casewright_problem::suite::Suite;
use casewright_problem::task::needs;
use casewright_problem::{DEFAULT_SEED, Problem};
use casewright_run::cache::Files;
use casewright_validators::prose::Language;

const STYLE: &str = include_str!("style.typ");
/// Of one side of a sample. More would fill pages that nobody reads.
const MAX_SAMPLE_LINES: usize = 2000;
const MAX_SAMPLE_BYTES: usize = 50_000;

/// One problem's statement, ready to be set.
pub struct Chapter {
    /// The code of the statement that was chosen.
    pub language: String,
    /// The statement's file, for messages.
    file: String,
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
        let Some(statement) = chosen.or(statements.first()) else {
            let name = &problem.name;
            bail!("{name} has no statement.en.md, nor one in another language");
        };
        let words = Language::from_code(&statement.language);

        let suite = Suite::prepare(jury, DEFAULT_SEED)?;
        let samples = statement::samples(jury, &suite)?.into_iter().zip(1..);
        let samples = samples.map(|(it, number)| sample(&it, number, words));
        let samples = samples.collect::<Result<String>>()?;
        let (body, pictures) = markup::body(problem, &statement.blocks, &samples)
            .with_context(|| statement.file.clone())?;

        let [label, title, limits] = [label, &statement.title, &limits(problem, words)].map(quoted);
        let code = quoted(&language_code(&statement.language));
        Ok(Self {
            language: statement.language.clone(),
            file: statement.file.clone(),
            source: format!("#problem({label}, {title}, {limits}, {code})[{body}]\n"),
            entry: format!("({label}, {title}, {limits}),"),
            pictures,
        })
    }
}

/// With the title of a `booklet`, there is a cover, and each page names the contest.
pub fn typeset(
    booklet: Option<&str>,
    chapters: &[Chapter],
    typesetter: &Typesetter,
) -> Result<Typeset> {
    let mut source = String::from(STYLE);
    let mut pictures = Files::new();
    if let Some(title) = booklet {
        let entries: String = chapters.iter().map(|chapter| &*chapter.entry).collect();
        source += &format!("#show: booklet.with({}, ({entries}))\n", quoted(title));
    }
    for chapter in chapters {
        source += &chapter.source;
        pictures.extend(chapter.pictures.clone());
    }
    let mistake = match typesetter.run(&source, &pictures) {
        Err(mistake @ TypesetError::Refused(_)) => mistake,
        result => return Ok(result?),
    };
    if let (None, [only]) = (booklet, chapters) {
        return Err(mistake).context(only.file.clone());
    }
    // Each is set alone, so that the mistake is put down to its statement.
    for chapter in chapters.chunks(1) {
        typeset(None, chapter, typesetter)?;
    }
    Err(mistake.into())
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
    match language.split(|it: char| !it.is_ascii_alphabetic()).next() {
        Some(letters) if matches!(letters.len(), 2 | 3) => letters.to_lowercase(),
        _ => "en".into(),
    }
}

fn limits(problem: &Problem, words: Language) -> String {
    let limits = &problem.stated_limits;
    let task = &problem.task;
    if !needs::is_timed(problem) {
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

fn sample(sample: &Sample, number: usize, words: Language) -> Result<String> {
    let shown = |text: &str| {
        ensure!(
            text.len() <= MAX_SAMPLE_BYTES && text.lines().count() <= MAX_SAMPLE_LINES,
            "sample {number} is too long to print, with over {MAX_SAMPLE_LINES} lines or {MAX_SAMPLE_BYTES} bytes; \
             move it out of the group `samples`"
        );
        Ok(quoted(text.trim_end_matches('\n')))
    };
    let [input_heading, output_heading, dialogue_heading] =
        Sample::headings(words).map(|heading| quoted(&format!("{heading} {number}")));
    Ok(match sample {
        Sample::Files { input, answer } => {
            let texts = [shown(input)?, shown(answer)?].join(", ");
            format!("#sample({input_heading}, {output_heading}, {texts});")
        }
        Sample::Dialogue(text) => {
            let sides = words.pick(["Judge", "Your program"], ["채점기", "프로그램"]);
            let [judge, program] = sides.map(quoted);
            let text = shown(text)?;
            format!("#dialogue({dialogue_heading}, {judge}, {program}, {text});")
        }
    })
}
