//! The exported validator gives the verdict of `validate --strict`.

use crate::common::{Sandbox, repository};
use casewright_generators::kit::Rng;
use casewright_generators::{Cases, Explorer};
use casewright_validators::InputFormat;

const SCRAPS: [&str; 16] = [
    " ",
    "\n",
    "\r",
    "\t",
    "0",
    "1",
    "9",
    "-",
    "+",
    ".",
    "e",
    "a",
    "\0",
    "é",
    "-0",
    "99999999999999999999",
];

/// One small change: to a byte, a number, or the order of tokens or lines.
fn damage(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    let text = String::from_utf8_lossy(input);
    let cuts: &[char] = if rng.chance(25) {
        &['\n']
    } else {
        &[' ', '\n']
    };
    let mut pieces: Vec<String> = text.split_inclusive(cuts).map(String::from).collect();
    let [at, other] = [(); 2].map(|()| rng.below(pieces.len()));
    let (token, donor) = (
        pieces[at].trim_end().to_owned(),
        pieces[other].trim_end().to_owned(),
    );
    match (rng.below(8), token.parse::<i128>()) {
        (0, _) => drop(pieces.remove(at)),
        (1, _) => pieces.swap(at, other),
        (2, _) => {
            pieces[at].insert_str(rng.below(token.len() + 1), SCRAPS[rng.below(SCRAPS.len())])
        }
        (3..=5, Ok(number)) => {
            let changed = *rng.pick(&[number + 1, number - 1, -number, number / 2]);
            pieces[at].replace_range(..token.len(), &changed.to_string());
        }
        (3, _) => drop(pieces[at].remove(rng.below(token.len() + 1))),
        _ => pieces[at].replace_range(..token.len(), &donor),
    }
    pieces.concat().into_bytes()
}

fn near_valid(format: &InputFormat) -> Vec<Vec<u8>> {
    let rng = &mut Rng::new(1);
    let explorer = Explorer::new(format, Cases::guessed(format));
    let mut inputs: Vec<_> = explorer
        .violations()
        .into_iter()
        .filter_map(|violation| violation.input)
        .collect();
    for _ in 0..12 {
        let Some(valid) = explorer.explore(400, rng) else {
            continue;
        };
        inputs.extend(explorer.mutate(&format.record(&valid).unwrap(), 400, rng));
        inputs.extend((0..10).map(|_| damage(&valid, rng)));
        inputs.push(valid);
    }
    inputs
}

/// Compares the verdicts for the whole problem and, if there are `constraints`, for a subtask that has them.
fn agrees(path: &str, constraints: &[&str]) {
    let (sandbox, text) = (
        Sandbox::new(),
        std::fs::read_to_string(repository(path)).unwrap(),
    );
    let format = InputFormat::parse(&text).unwrap();
    let narrow = constraints
        .iter()
        .fold(format.clone(), |format, constraint| {
            format.constrained(constraint).unwrap()
        });
    let mut inputs = near_valid(&format);
    inputs.extend(if constraints.is_empty() {
        Vec::new()
    } else {
        near_valid(&narrow)
    });

    sandbox.echo_problem();
    sandbox.write("echo/input.format", text);
    sandbox.write(
        "echo/echo.c",
        "#include <stdio.h>\nint main() { puts(\"0\"); }\n",
    );
    sandbox.write(
        "echo/one.in",
        inputs
            .iter()
            .find(|input| narrow.validate(input).is_ok())
            .unwrap(),
    );
    let group =
        format!("points = 1, constraints = {constraints:?}, tests = [{{ file = \"one.in\" }}]");
    sandbox.edit(
        "echo/problem.toml",
        "tests = [{ generate = \"random N=7\" }]",
        &group,
    );
    sandbox.export("echo", "kattis");
    sandbox.compile("kattis/echo/input_validators/format.cpp", "validator");

    let runs = [(&format, &[][..]), (&narrow, &["--group", "tests"])];
    for (format, arguments) in runs
        .into_iter()
        .take(if constraints.is_empty() { 1 } else { 2 })
    {
        let mut valid = 0;
        for input in &inputs {
            let (ours, theirs) = (
                format.validate(input),
                sandbox.execute("./validator", arguments, input),
            );
            let [shown, said] = [input, &theirs.stderr].map(|bytes| String::from_utf8_lossy(bytes));
            let wanted = if ours.is_ok() { 42 } else { 43 };
            assert_eq!(
                theirs.status.code(),
                Some(wanted),
                "{arguments:?} {shown:?}\n{said}{:?}",
                ours.err()
            );
            valid += usize::from(wanted == 42);
        }
        assert!(
            valid >= 10 && inputs.len() - valid >= 30,
            "{valid} of {} inputs are valid",
            inputs.len()
        );
    }
}

macro_rules! formats {
    ($($name:ident in $folder:literal: $constraints:expr;)+) => {$(
        #[test]
        fn $name() {
            agrees(concat!($folder, "/", stringify!($name), ".format"), &$constraints);
        }
    )+};
}

formats! {
    arrays in "generators/tests/formats": ["N <= 6", "0 <= a < 1000"];
    cases in "generators/tests/formats": ["W * H <= 12"];
    graphs in "generators/tests/formats": [];
    queries in "generators/tests/formats": ["w == 1", "x + value >= 0"];
    rows in "generators/tests/formats": [];
    totals in "generators/tests/formats": [];
    wide in "generators/tests/formats": ["x > 0.25"];
    words in "generators/tests/formats": ["len(name) <= 3"];
    formulas in "tests/fixtures/export": [];
    names in "tests/fixtures/export": [];
}

#[test]
fn a_validator_program_gets_only_subtasks_and_the_judges_exit_codes() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.set("validator = \"tools/odd.py\"");
    sandbox.edit(
        "echo/problem.toml",
        "name = \"tests\",",
        "name = \"tests\", points = 5,",
    );
    sandbox.write("echo/tools/limit.py", "SMALL = 9\n");
    sandbox.write(
        "echo/tools/odd.py",
        "import sys\nfrom limit import SMALL\nn = int(input())\nassert n % 2 and (n <= SMALL or not sys.argv[1:])\n",
    );
    sandbox.export("echo", "kattis");
    sandbox.succeed("kattis/echo/input_validators/program/build", &[]);
    for (group, input, code) in [
        ("tests", "7\n", 42),
        ("tests", "8\n", 43),
        ("tests", "11\n", 43),
        ("x", "11\n", 42),
    ] {
        let run = sandbox.execute(
            "kattis/echo/input_validators/program/run",
            &["--group", group],
            input,
        );
        assert_eq!(run.status.code(), Some(code), "{group} {input}");
    }
}
