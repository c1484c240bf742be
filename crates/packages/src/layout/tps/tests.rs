//! The tests of each subtask: those that `tps gen` has left in `tests/`, or else those of `gen/data`.

use super::{Kind, jury_program};
use crate::import::{Content, Input, ProgramOutline, Reading, Result, Source, Test};
use casewright_run::files::without_mark;
use std::collections::{BTreeMap, BTreeSet};

const DATA: &str = "gen/data";
const MAPPING: &str = "tests/mapping";
const SUMMARY: &str = "tests/gen_summary";

#[derive(Default)]
pub(super) struct Plan {
    /// The names of the tests, by subtask.
    pub subtasks: BTreeMap<String, BTreeSet<String>>,
    /// The line that makes each test, by its name.
    commands: BTreeMap<String, String>,
    is_generated: bool,
}

impl Plan {
    pub(super) fn read(source: &Source, kind: Kind) -> Result<Self> {
        if !source.has(MAPPING) {
            return Self::of_data(source, kind);
        }
        source.pass_over(DATA);
        let mut plan = Self {
            is_generated: true,
            ..Self::default()
        };
        for (line, number) in source.text(MAPPING)?.lines().zip(1..) {
            match Vec::from_iter(line.split_whitespace())[..] {
                [] => {}
                [subtask, test] => {
                    let tests = plan.subtasks.entry(subtask.into()).or_default();
                    tests.insert(test.into());
                }
                _ => {
                    let reason = format!("line {number} is not a subtask and a test");
                    return Err(source.malformed(MAPPING, reason));
                }
            }
        }
        if source.has(SUMMARY) {
            for line in source.text(SUMMARY)?.lines() {
                if let [test, _, command] = Vec::from_iter(line.splitn(3, '\t'))[..] {
                    plan.commands.insert(test.into(), command.into());
                }
            }
        }
        Ok(plan)
    }

    fn of_data(source: &Source, kind: Kind) -> Result<Self> {
        if !source.has(DATA) {
            let reason = format!("this TPS task has neither it nor {MAPPING}; run `tps gen`");
            return Err(source.malformed(DATA, reason));
        }
        let text = source.text(DATA)?;
        let mut plan = Self::default();
        let mut testsets = BTreeMap::<&str, BTreeSet<String>>::new();
        let mut subtasks = Vec::new();
        let mut current = None;
        // What the names of the current tests start with, and how many there are.
        let mut prefix = String::new();
        let mut count = 0;
        for (line, number) in text.lines().zip(1..) {
            let mistake = |what: &str| source.malformed(DATA, format!("line {number}: {what}"));
            let words = Vec::from_iter(line.split_whitespace());
            match (&words[..], current) {
                ([], _) => {}
                ([first, ..], _) if first.starts_with('#') => {}
                (&[command @ ("@subtask" | "@testset"), name, ..], _) => {
                    prefix = name.into();
                    if command == "@subtask" {
                        prefix = subtasks.len().to_string();
                        subtasks.push(name);
                    }
                    testsets.insert(name, BTreeSet::new());
                    current = Some(name);
                    count = 0;
                }
                (_, None) => return Err(mistake("no @subtask or @testset has begun")),
                (["@include", others @ ..], Some(name)) => {
                    for other in others {
                        let unknown = || mistake(&format!("there is no earlier testset {other}"));
                        let tests = testsets.get(other).ok_or_else(unknown)?.clone();
                        testsets.entry(name).or_default().extend(tests);
                    }
                }
                ([first, ..], _) if first.starts_with('@') => {
                    return Err(mistake(&format!("{first} is unknown, or lacks its name")));
                }
                (_, Some(name)) => {
                    count += 1;
                    let test = match kind {
                        Kind::OutputOnly => format!("{:02}", plan.commands.len() + 1),
                        _ => format!("{prefix}-{count:02}"),
                    };
                    plan.commands.insert(test.clone(), line.into());
                    testsets.entry(name).or_default().insert(test);
                }
            }
        }
        testsets.retain(|name, _| subtasks.contains(name));
        let owned = testsets.into_iter().map(|(name, it)| (name.into(), it));
        plan.subtasks = owned.collect();
        Ok(plan)
    }

    pub(super) fn test(&self, reading: &mut Reading<'_>, name: &str) -> Result<Test> {
        let source = reading.source;
        let input = format!("tests/{name}.in");
        let answer = format!("tests/{name}.out");
        if self.is_generated && source.has(&input) {
            return reading.stored_test(name, &input, &answer);
        }
        source.pass_over(&answer);
        let words = self.commands.get(name).and_then(|line| shlex::split(line));
        let Some((command, arguments)) = words.as_deref().and_then(<[_]>::split_first) else {
            return Err(reading.refusal(&input, "this missing test", "run `tps gen`"));
        };
        let frame = Frame::read(source)?;
        let file = match (&**command, arguments) {
            ("manual", [file]) => format!("gen/manual/{file}"),
            ("copy", [file]) => format!("gen/{file}"),
            _ => {
                let generator = frame.generator(reading, command)?;
                return Ok(reading.generated_test(name, &generator, arguments));
            }
        };
        let mut test = reading.stored_test(name, &file, "")?;
        if let Input::Stored { input, .. } = &mut test.input
            && !frame.is_empty()
        {
            let body = source.read(input, &file)?;
            *input = Content::Made([frame.header, body, frame.footer].concat());
        }
        Ok(test)
    }
}

/// What TPS puts before and after every input, such as the secret that a grader asks for.
struct Frame {
    header: Vec<u8>,
    footer: Vec<u8>,
}

impl Frame {
    fn read(source: &Source) -> Result<Self> {
        let bytes = |file| source.has(file).then(|| source.bytes(file)).transpose();
        Ok(Self {
            header: bytes("gen/input.header")?.unwrap_or_default(),
            footer: bytes("gen/input.footer")?.unwrap_or_default(),
        })
    }

    fn is_empty(&self) -> bool {
        self.header.is_empty() && self.footer.is_empty()
    }

    /// The generator that a command runs, or a copy of it that prints the frame too.
    fn generator(&self, reading: &mut Reading<'_>, command: &str) -> Result<ProgramOutline> {
        let source = reading.source;
        let path = |ending: &str| format!("gen/{command}.{ending}");
        let mut endings = ["sh", "py", "cpp"].into_iter();
        let ending = endings.find(|it| source.has(&path(it))).unwrap_or("cpp");
        let Some(mut program) = jury_program(reading, &path(ending))? else {
            let remedy = "add its source, or run `tps gen`";
            return Err(reading.refusal(&path(ending), "the tests of this generator", remedy));
        };
        if !self.is_empty() {
            let text = without_mark(source.bytes(&program.source)?);
            program.source = path(&format!("framed.{ending}"));
            let framed = [self.prologue(ending).as_bytes(), &text].concat();
            reading.put(&program.source, Content::Made(framed));
        }
        Ok(program)
    }

    fn prologue(&self, ending: &str) -> String {
        let header = escaped(&self.header);
        let footer = escaped(&self.footer);
        let about = "Prints input.header first, and input.footer last.";
        match ending {
            "sh" => format!("# {about}\nprintf '{header}'\ntrap \"printf '{footer}'\" EXIT\n"),
            "py" => format!(
                "# {about}\nimport atexit, os, sys\nos.write(1, b'{header}')\n\
                 atexit.register(os.write, 1, b'{footer}')\natexit.register(sys.stdout.flush)\n"
            ),
            _ => format!(
                "// {about}\n#include <cstdio>\n#include <iostream>\n\
                 static void print_frame(const char* text) {{ std::fputs(text, stdout); std::fflush(stdout); }}\n\
                 __attribute__((constructor(101))) static void print_header() {{ print_frame(\"{header}\"); }}\n\
                 __attribute__((destructor)) static void print_footer() {{ std::cout.flush(); print_frame(\"{footer}\"); }}\n"
            ),
        }
    }
}

/// With the octal escapes that C++, Python and `printf` share.
fn escaped(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    bytes.iter().map(escape).collect()
}
