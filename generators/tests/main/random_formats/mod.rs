//! Over random formats: what is generated is valid, and the C++ validator agrees with the reader.

mod damage;
mod draw;

use casewright_generators::{Cases, Explorer, Generator, Version, kit::Rng};
use casewright_validators::cpp::{self, Convention};
use casewright_validators::{InputFormat, ReadOptions};
use std::fs::{self, File};
use std::ops::Range;
use std::path::Path;
use std::process::Command;

const MAX_BYTES: usize = 2000;

struct Subject {
    seed: u64,
    format: InputFormat,
}

impl Subject {
    /// Every third one has a subtask's constraint.
    fn new(seed: u64) -> Self {
        let (text, constraint) = draw::format(&mut Rng::new(seed));
        let format = InputFormat::parse(&text).and_then(|format| match constraint {
            Some(constraint) if seed.is_multiple_of(3) => format.constrained(&constraint),
            _ => Ok(format),
        });
        let format = format.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        Self { seed, format }
    }

    fn show(&self, input: &[u8]) -> String {
        let (seed, source, constraints) =
            (self.seed, self.format.source(), self.format.constraints());
        let input = String::from_utf8_lossy(input);
        format!("seed {seed}:\n{source}\nunder {constraints:?}, on {input:?}")
    }

    fn explorer(&self) -> Explorer<'_> {
        Explorer::new(&self.format, Cases::stated(&self.format))
    }

    /// From both generators, the explorer and the mutator. Empty if `random` makes nothing.
    fn generated(&self, rounds: usize, rng: &mut Rng) -> Vec<Vec<u8>> {
        let [random, boundary] = Generator::NAMES
            .map(|name| Generator::new(&self.format, Version::Two, name, &[]).unwrap());
        let (explorer, mut inputs) = (self.explorer(), Vec::new());
        for _ in 0..rounds {
            let Ok(input) = random.generate(rng, &|| false) else {
                break;
            };
            if let Ok(record) = self.format.record(&input) {
                inputs.extend(explorer.mutate(&record, MAX_BYTES, rng));
            }
            inputs.push(input);
            inputs.extend(boundary.generate(rng, &|| false));
            inputs.extend(explorer.explore(MAX_BYTES, rng));
        }
        inputs
    }
}

/// Returns the subjects for which something was generated.
fn check_generated(seeds: Range<u64>) -> Vec<Subject> {
    let mut subjects: Vec<_> = seeds.map(Subject::new).collect();
    subjects.retain(|subject| {
        let inputs = subject.generated(3, &mut Rng::new(subject.seed));
        for input in &inputs {
            if let Err(fault) = subject.format.validate(input) {
                panic!("{}\n{}", subject.show(input), fault.diagnostic);
            }
            let saved = format!("\u{feff}{}", String::from_utf8_lossy(input)).replace('\n', "\r\n");
            let options = ReadOptions {
                canonical: true,
                ..ReadOptions::default()
            };
            let reading = subject.format.read_bytes(saved.as_bytes(), options);
            let canonical = reading.ok().map(|reading| reading.canonical);
            assert!(canonical.as_ref() == Some(input), "{}", subject.show(input));
        }
        !inputs.is_empty()
    });
    subjects
}

/// One program for all, in which each format is the group named after its seed.
fn compile(subjects: &[Subject], folder: &Path) {
    let names: Vec<_> = subjects.iter().map(|it| it.seed.to_string()).collect();
    let formats = subjects.iter().map(|subject| &subject.format);
    let groups: Vec<_> = names.iter().map(String::as_str).zip(formats).collect();
    let source = cpp::validator("random", groups[0].1, &groups, Convention::Kattis);
    fs::write(folder.join("validator.cpp"), source).unwrap();
    let mut compiler = Command::new("g++");
    compiler.args([
        "-std=c++17",
        "-Wall",
        "-Werror",
        "-ovalidator",
        "validator.cpp",
    ]);
    let output = compiler.current_dir(folder).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
}

/// Returns how many inputs both accept, and how many both refuse.
fn compare_with_cpp(subjects: &[Subject]) -> (usize, usize) {
    let folder = tempfile::tempdir().unwrap();
    let [program, path] = ["validator", "input"].map(|name| folder.path().join(name));
    compile(subjects, folder.path());
    let (mut accepted, mut refused) = (0, 0);
    for subject in subjects {
        let rng = &mut Rng::new(subject.seed);
        let mut inputs = subject.generated(2, rng);
        for index in 0..5 * inputs.len() {
            inputs.push(damage::damage(&inputs[index / 5], rng));
        }
        for input in inputs {
            fs::write(&path, &input).unwrap();
            let mut validator = Command::new(&program);
            validator.args(["--group", &subject.seed.to_string()]);
            let theirs = validator
                .stdin(File::open(&path).unwrap())
                .output()
                .unwrap();
            let fault = subject.format.validate(&input).err();
            let (count, code) = match fault {
                None => (&mut accepted, 42),
                Some(_) => (&mut refused, 43),
            };
            *count += 1;
            assert_eq!(
                theirs.status.code(),
                Some(code),
                "{}\nours: {:?}\ntheirs: {}",
                subject.show(&input),
                fault.map(|fault| fault.diagnostic.message),
                String::from_utf8_lossy(&theirs.stderr)
            );
        }
    }
    (accepted, refused)
}

#[track_caller]
fn assert_every_construct_is_among(subjects: &[Subject]) {
    let is_used = |construct: &&str| {
        let mut sources = subjects.iter().map(|subject| subject.format.source());
        sources.any(|source| source.contains(construct))
    };
    let unused: Vec<_> = draw::CONSTRUCTS
        .into_iter()
        .filter(|it| !is_used(it))
        .collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn what_is_generated_is_valid() {
    let subjects = check_generated(0..300);
    assert!(subjects.len() >= 280, "only {} generate", subjects.len());
    assert_every_construct_is_among(&subjects);
}

#[test]
fn the_exported_validator_agrees_with_the_reader() {
    // Compiling takes most of the time, so only a format that brings a new construct is kept.
    let mut unseen = draw::CONSTRUCTS.to_vec();
    let mut subjects = check_generated(0..60);
    subjects.retain(|subject| {
        let before = unseen.len();
        unseen.retain(|construct| !subject.format.source().contains(construct));
        unseen.len() < before
    });
    assert_every_construct_is_among(&subjects);
    let (accepted, refused) = compare_with_cpp(&subjects);
    assert!(accepted >= 100 && refused >= 200, "{accepted}, {refused}");
}

#[test]
fn the_exported_validator_agrees_on_disjoint_ranges() {
    let text = "line N in 0..6, M in 1..20  rows ranges[N] disjoint: l in 1..M, r in 1..M";
    let subject = |seed| Subject {
        seed,
        format: InputFormat::parse(text).unwrap(),
    };
    let (accepted, refused) = compare_with_cpp(&Vec::from_iter((0..5).map(subject)));
    assert!(accepted >= 25 && refused >= 50, "{accepted}, {refused}");
}

#[test]
#[ignore = "takes minutes"]
fn both_hold_over_thousands_of_formats() {
    for start in (0..3000).step_by(100) {
        let subjects = check_generated(start..start + 100);
        let (accepted, refused) = compare_with_cpp(&subjects);
        println!(
            "{} formats: {accepted} accepted, {refused} refused",
            subjects.len()
        );
    }
}
