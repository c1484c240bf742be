//! Snapshots of what the commands print. `INSTA_UPDATE=always cargo test --test cli printed` renews them.

#![cfg(target_os = "linux")]

use crate::common::Sandbox;
use insta::assert_snapshot;
use regex_lite::Regex;

const WRONG: &str = "read -r n\necho $((n > 10 ? 0 : 2 * n))\n";

/// What is measured, and what stands in its place.
const MEASURED: [(&str, &str); 5] = [
    (r" +\d+\.\d\d s +\d+ MB", "  [time and memory]"),
    (r"\d+\.\d\d s, \d+% of", "[time], [share] of"),
    (r"Tried \d+ inputs? in .* second\)", "Tried [some inputs]"),
    (r"(slowest accepted: .*\(\S+ on )[^)]+", "$1[test]"),
    (r"\d+ KB", "[size]"),
];

/// Runs each line in a shell, and shows it as a terminal would, with standard error marked.
fn transcript(sandbox: &Sandbox, lines: &[&str]) -> String {
    let mut text = String::new();
    for line in lines {
        let outcome = sandbox.shell(line);
        text += &format!("$ {line}\n{}", outcome.stdout);
        text.extend(outcome.stderr.lines().map(|line| format!("! {line}\n")));
        text += &format!("[exit {}]\n\n", outcome.code);
    }
    for (pattern, stand_in) in MEASURED {
        let pattern = Regex::new(pattern).unwrap();
        text = pattern.replace_all(&text, stand_in).into_owned();
    }
    text
}

fn twice_and_wrong() -> Sandbox {
    let sandbox = Sandbox::with_twice();
    sandbox.write("wrong.sh", WRONG);
    sandbox
}

#[test]
fn list_and_new() {
    let lines = [
        "cd twice && casewright list",
        "cd twice && casewright list --json",
        "casewright new copy --from twice",
        "casewright new copy",
        "casewright new 'a b'",
    ];
    assert_snapshot!(transcript(&Sandbox::with_twice(), &lines));
}

#[test]
fn build_verify_and_export() {
    let lines = [
        "casewright build twice",
        "casewright verify twice",
        "casewright export twice --format zip --out twice.zip",
        "sed -i 's/fixed 10/fixed 11/' twice/problem.toml && casewright verify twice",
        "casewright build twice --json",
    ];
    assert_snapshot!(transcript(&Sandbox::with_twice(), &lines));
}

#[test]
fn judge() {
    let sandbox = twice_and_wrong();
    sandbox.write("김민수.sh", sandbox.read("twice/twice.sh"));
    sandbox.write("class/ann/main.sh", WRONG);
    sandbox.write("class/bob/essay.docx", "");
    sandbox.write("class/민수/main.sh", sandbox.read("twice/twice.sh"));
    let lines = [
        "casewright judge twice",
        "casewright judge twice wrong.sh 김민수.sh",
        "casewright judge twice wrong.sh --all",
        "casewright judge twice wrong.sh --test secret/ten",
        "casewright judge twice class",
    ];
    assert_snapshot!(transcript(&sandbox, &lines));
}

#[test]
fn a_checker_that_rejects_in_silence_is_named() {
    let sandbox = twice_and_wrong();
    sandbox.declare("checker = 'same.sh'");
    let checker = "read -r found < \"$2\"; read -r wanted < \"$3\"; [ \"$found\" = \"$wanted\" ]";
    sandbox.write("twice/same.sh", checker);
    assert_snapshot!(transcript(&sandbox, &["casewright judge twice wrong.sh"]));
}

#[test]
fn gen_validate_solve_and_check() {
    let lines = [
        "casewright gen twice random N=7",
        "casewright gen twice --test secret/twenty",
        "casewright gen twice --list",
        "echo 0 > low.in && casewright validate twice twice/sample.in low.in",
        "printf '5\\r\\n' | casewright validate twice",
        "casewright solve twice twice/sample.in",
        "echo 6 | casewright check twice twice/sample.in -",
        "echo 7 | casewright check twice twice/sample.in -",
    ];
    assert_snapshot!(transcript(&Sandbox::with_twice(), &lines));
}

#[test]
fn time_stress_and_audit() {
    let sandbox = twice_and_wrong();
    sandbox.write("twice/wrong.sh", WRONG);
    sandbox.declare("solutions = [{ source = 'wrong.sh', expect = 'WA' }]");
    let lines = [
        "casewright time twice",
        "casewright stress twice wrong.sh --seed 1 --time 600",
        "casewright audit twice",
    ];
    assert_snapshot!(transcript(&sandbox, &lines));
}

#[test]
fn a_contest() {
    let sandbox = Sandbox::with_twice();
    sandbox.run(&["new", "again", "--from", "twice"]).exits(0);
    sandbox.write("twice/wrong.sh", WRONG);
    sandbox.declare("solutions = [{ source = 'wrong.sh', expect = 'AC' }]");
    let problems = "[{ label = 'A', path = 'twice' }, { label = 'B', path = 'again' }]";
    let contest = format!("version = 1\nname = 'spring'\nproblems = {problems}");
    sandbox.write("contest.toml", contest);
    let lines = [
        "casewright list",
        "casewright build",
        "casewright verify .",
        "casewright judge contest.toml",
        "casewright audit . | tail -n 3",
        "casewright time . 2>&1 | tail -n 3",
    ];
    assert_snapshot!(transcript(&sandbox, &lines));
}

#[test]
fn common_errors() {
    let lines = [
        "casewright judge twise",
        "casewright judge wrong.sh twice",
        "casewright judge twice absent.sh",
        "casewright judge twice wrong.sh --test secret/tne",
        "casewright judge twice twice/sample.in",
        "mkdir empty && casewright judge twice empty",
        "casewright judge twice --csv wrong.sh twice/twice.sh",
        "casewright report twice --out twice/sample.in",
        "casewright gen twice randon",
        "sed -i s/memory/memroy/ twice/problem.toml && casewright build twice",
    ];
    assert_snapshot!(transcript(&twice_and_wrong(), &lines));
}
