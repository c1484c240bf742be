//! Mistakes in a problem's files are placed and explained, and problems are found where the user means them.

use crate::common::Sandbox;

const MANIFEST: &str = "twice/problem.toml";

#[test]
fn a_mistyped_key_shows_its_line_and_the_nearest_key() {
    let sandbox = Sandbox::with_twice();
    sandbox.edit(MANIFEST, "memory", "memroy");
    let expected = "\
error: unknown key `memroy`; did you mean `memory`?
 --> twice/problem.toml:7:1
  |
7 | memroy = 64
  | ^
";
    assert_eq!(sandbox.run(&["build", "twice"]).exits(2).stderr, expected);
}

#[test]
fn mistakes_in_values_are_explained_on_their_line() {
    let group = "name = \"secret\"";
    for (old, new, message) in [
        (
            "version = 1",
            "version = 3",
            "this casewright reads versions 1 to 2, not 3",
        ),
        (
            "time = 1",
            "time = '1s'",
            "expected a number, found the string \"1s\"",
        ),
        ("time = 1", "time =\u{a0}1", "a no-break or wide space"),
        ("time = 1", "time\u{a0}= 1", "a no-break or wide space"),
        ("\"twice.sh\"", "“twice.sh”", "a curly quote"),
        ("time = 1", "time = 0", "0 is outside 0.001..100000"),
        (
            "memory = 64",
            "memory = 268435456",
            "times are in seconds and sizes in MB",
        ),
        (
            "twice.sh",
            "twcie.sh",
            "there is no file twcie.sh; did you mean `twice.sh`?",
        ),
        ("twice.sh", "sample.in", "sample.in is in no known language"),
        (
            "fixed 10",
            "fixd 10",
            "there is no generator `fixd`; did you mean `fixed`?",
        ),
        (
            "fixed 10",
            "fixed '10",
            "a quote in this recipe is never closed",
        ),
        ("N=100..max", "N=0", "0 is outside 1..1000000000"),
        (
            "count = 2",
            "count = -1",
            "expected a whole number from 0 up, found the integer `-1`",
        ),
        ("count = 2", "count = 1000000000", "at most 100000 tests"),
        (
            "fixed 10",
            "fixed {1..99999} {1..99999}",
            "at most 100000 tests",
        ),
        (
            "{ file = \"sample.in\" }",
            "'sample.in'",
            "expected a table such as { generate =",
        ),
        (
            group,
            "name = 'Samples'",
            "there is already a group `Samples`",
        ),
        (
            group,
            "depends = ['sample']\nname = 'a'",
            "no earlier group is called `sample`; did you mean `samples`?",
        ),
        (
            group,
            "constraints = ['M <= 5']\nname = 'a'",
            "`M` is not known",
        ),
    ] {
        let sandbox = Sandbox::with_twice();
        let line = 1 + sandbox
            .read(MANIFEST)
            .lines()
            .position(|line| line.contains(old))
            .unwrap();
        sandbox.edit(MANIFEST, old, new);
        sandbox
            .run(&["build", "twice"])
            .exits(2)
            .says(message)
            .says(&format!("--> {MANIFEST}:{line}:"));
    }
}

#[test]
fn declarations_that_could_not_work_are_refused() {
    for (line, message) in [
        (
            "checker = 'float'",
            "there is no checker `float`; did you mean `floats`?",
        ),
        ("checker = 'sample.in'", "sample.in is in no known language"),
        (
            "tolerance = { absolute = 0.1 }",
            "goes with `checker = \"floats\"`",
        ),
        (
            "title = 'Twice'",
            "expected a table such as { key = value }, found the string \"Twice\"",
        ),
        (
            "waivers = { 'N.mx' = 'too large' }",
            "did you mean `N.max`?",
        ),
        (
            "solutions = [{ source = 'fixed.sh', expect = 'WRONG' }]",
            "expected one of AC, PC, WA",
        ),
        (
            "solutions = [{ source = 'fixed.sh', expect = [] }]",
            "`expect` lists no verdict",
        ),
        (
            "solutions = [{ source = 'fixed.sh', expect = 'WA', score = 5 }]",
            "no group has `points`",
        ),
        (
            "solutions = [{ source = 'twice.sh', expect = 'WA' }]",
            "this is the reference solution",
        ),
    ] {
        let sandbox = Sandbox::with_twice();
        sandbox.declare(line);
        sandbox
            .run(&["build", "twice"])
            .exits(2)
            .says(message)
            .says(&format!("--> {MANIFEST}:4:"));
    }
}

#[test]
fn mistakes_in_the_format_and_the_statement_are_placed() {
    let deep = format!(
        "line N in 1..{}9{}",
        "(".repeat(100_000),
        ")".repeat(100_000)
    );
    for (file, text, message) in [
        (
            "input.format",
            "line size in 1..9\nline a[szie] in 0..1",
            "did you mean `size`?\n --> twice/input.format:2:8",
        ),
        ("input.format", &deep, "--> twice/input.format:1:"),
        (
            "statement.en.md",
            "N is at most\n{{N.mx}}.",
            "did you mean `N.max`?\n --> twice/statement.en.md:2:1",
        ),
    ] {
        let sandbox = Sandbox::with_twice();
        sandbox.write(&format!("twice/{file}"), text);
        sandbox.run(&["build", "twice"]).exits(2).says(message);
    }
}

#[test]
fn files_saved_on_windows_are_read() {
    let sandbox = Sandbox::with_twice();
    let expected = sandbox.run(&["gen", "twice"]).exits(0).stdout;
    for file in [MANIFEST, "twice/input.format"] {
        let text = format!("\u{feff}{}", sandbox.read(file).replace('\n', "\r\n"));
        sandbox.write(
            file,
            text.encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>(),
        );
    }
    assert_eq!(sandbox.run(&["gen", "twice"]).exits(0).stdout, expected);
}

#[test]
fn the_default_is_the_problem_here_then_those_in_problems_then_the_bundled_ones() {
    let sandbox = Sandbox::with_twice();
    sandbox
        .run(&["list"])
        .exits(0)
        .says("castle-defense (boj-17135)")
        .says("3 ≤ N ≤ 15")
        .never_says("twice");
    sandbox
        .shell("cd twice && casewright list")
        .exits(0)
        .says("twice")
        .never_says("castle-defense");
    let listed = sandbox
        .shell("mkdir problems && mv twice problems && casewright list --json")
        .exits(0);
    assert_eq!(
        listed.never_says("castle-defense").json()["problems"][0]["tests"],
        5
    );
}

#[test]
fn an_unknown_problem_gets_advice() {
    let sandbox = Sandbox::new();
    sandbox.write("notes/mine.cpp", "");
    sandbox
        .run(&["build", "castle-defence"])
        .exits(2)
        .says("did you mean `castle-defense`?");
    sandbox
        .run(&["build", "notes"])
        .exits(2)
        .says("the folder notes has no problem.toml");
    sandbox
        .run(&["judge", "notes/mine.cpp"])
        .exits(2)
        .says("is a file; name the problem first");
}

#[test]
fn a_broken_copy_does_not_give_way_to_the_bundled_problem() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["new", "castle-defense", "--from", "castle-defense"])
        .exits(0);
    sandbox.edit("castle-defense/input.format", "line", "lime");
    sandbox
        .shell("cd castle-defense && casewright gen castle-defense")
        .exits(2)
        .says("input.format:1:1");
    sandbox
        .shell("cd castle-defense && casewright gen brick-breaker")
        .exits(0);
}
