//! `build` and `verify`: a suite is a pure function of the problem and the seed.

#![cfg(target_os = "linux")]

use crate::common::{Sandbox, repository};

const MANIFEST: &str = "twice/problem.toml";

#[test]
fn an_empty_folder_gets_the_committed_suites_without_a_compiler() {
    let sandbox = Sandbox::new();
    let built = crate::common::Outcome::from(
        sandbox
            .command()
            .arg("build")
            .env("PATH", "")
            .output()
            .unwrap(),
    )
    .exits(0);
    assert_eq!(built.stderr, "");
    for (problem, most) in [("brick-breaker", 30), ("castle-defense", 150)] {
        let suite = sandbox.files(&format!("suites/{problem}"));
        assert_eq!(
            suite["suite.lock"],
            sandbox.read(&repository(&format!("problems/{problem}/suite.lock")))
        );
        let tests = suite.len() / 2;
        assert!(tests <= most);
        assert!(
            built
                .stdout
                .contains(&format!("{problem}: {tests} tests in suites/{problem}\n")),
            "{built:?}"
        );
        sandbox
            .shell(&format!(
                "casewright validate {problem} --strict suites/{problem}/*/*.in"
            ))
            .exits(0);
    }
    sandbox
        .run(&["verify"])
        .exits(0)
        .says("brick-breaker: the lock holds")
        .says("castle-defense: the lock holds");
}

#[test]
fn jobs_folder_and_locale_change_no_byte() {
    let (first, second) = (Sandbox::new(), Sandbox::new());
    first
        .shell("LC_ALL=C casewright build castle-defense --seed finals -j 1")
        .exits(0);
    second
        .shell("LC_ALL=tr_TR.UTF-8 TZ=Asia/Seoul casewright build boj-17135 --seed finals -j 7 --out '시험 a/b'")
        .exits(0);
    assert_eq!(first.files("suites"), second.files("시험 a/b"));
}

#[test]
fn another_seed_keeps_the_design_and_the_problems_lock() {
    let sandbox = Sandbox::with_twice_built();
    let problem = sandbox.files("twice");
    sandbox
        .run(&["build", "twice", "--seed", "finals", "--out", "finals"])
        .exits(0)
        .never_says("note");
    assert_eq!(sandbox.files("twice"), problem);
    let (usual, other) = (sandbox.files("suites/twice"), sandbox.files("finals/twice"));
    assert!(usual.keys().eq(other.keys()));
    let changed: Vec<_> = usual
        .keys()
        .filter(|file| file.ends_with(".in") && usual[*file] != other[*file])
        .collect();
    assert_eq!(changed, ["secret/any-1.in", "secret/any-2.in"]);
}

#[test]
fn a_lock_reproduces_its_suite_even_after_the_recipes_change() {
    let sandbox = Sandbox::with_twice();
    sandbox
        .run(&["build", "twice", "--seed", "it's \"final\"\n"])
        .exits(0);
    sandbox.edit(MANIFEST, "N=100..max", "N=100..200");
    for (lock, out) in [
        ("suites/twice/suite.lock", "by-file"),
        ("suites/twice", "by-folder"),
    ] {
        sandbox
            .run(&["build", "--from", lock, "--out", out])
            .exits(0);
        assert_eq!(sandbox.files(out), sandbox.files("suites"));
    }
}

#[test]
fn a_lock_that_cannot_be_reproduced_writes_nothing() {
    let sandbox = Sandbox::with_twice_built();
    sandbox.write("twice/sample.in", "4\n");
    let outcome = sandbox
        .run(&["build", "--from", "twice/suite.lock", "--out", "again"])
        .exits(1);
    outcome
        .says("samples/sample: the input differs")
        .never_says("secret/");
    assert!(sandbox.files("again").is_empty());
}

#[test]
fn the_lock_of_another_problem_is_pointed_out() {
    let outcome =
        Sandbox::with_twice_built().run(&["verify", "castle-defense", "--suite", "suites/twice"]);
    outcome
        .exits(1)
        .says("warning: the lock is of twice, not of castle-defense");
}

#[test]
fn build_says_when_it_changes_the_lock() {
    let sandbox = Sandbox::with_twice();
    sandbox
        .run(&["verify", "twice"])
        .exits(2)
        .says("`casewright build twice` writes it");
    sandbox
        .run(&["build", "twice"])
        .exits(0)
        .says("note: wrote twice/suite.lock");
    assert_eq!(
        sandbox.run(&["build", "twice", "--json"]).json()["problems"][0]["lock_changed"],
        false
    );
    sandbox.edit(MANIFEST, "fixed 10", "fixed 11");
    sandbox
        .run(&["build", "twice"])
        .exits(0)
        .says("note: updated twice/suite.lock: secret/ten\n");
    assert_eq!(
        sandbox.read("twice/suite.lock"),
        sandbox.read("suites/twice/suite.lock")
    );
}

#[test]
fn removing_and_renaming_tests_changes_no_input() {
    let sandbox = Sandbox::with_twice_built();
    let before = sandbox.files("suites/twice");
    sandbox.edit(MANIFEST, "{ name = \"ten\", generate = \"fixed 10\" },", "");
    sandbox.edit(MANIFEST, "\"any\"", "\"some\"");
    sandbox.edit(MANIFEST, "\"secret\"", "\"hidden\"");
    sandbox.run(&["build", "twice"]).exits(0);
    assert_eq!(
        sandbox.read("suites/twice/hidden/some-2.in"),
        before["secret/any-2.in"]
    );
    assert!(!sandbox.path().join("suites/twice/secret").exists());
}

#[test]
fn verify_names_tests_that_differ_are_missing_or_are_extra() {
    let sandbox = Sandbox::with_twice_built();
    sandbox.edit(MANIFEST, "fixed 10", "fixed 11");
    sandbox.edit(MANIFEST, "\"twenty\"", "\"score\"");
    sandbox.edit("twice/twice.sh", "2 * n", "n == 3 ? 0 : 2 * n");
    let outcome = sandbox
        .run(&["verify", "twice"])
        .exits(1)
        .says("twice: 4 differences");
    let outcome = outcome
        .says("samples/sample: the answer differs")
        .says("secret/ten: the input differs");
    outcome
        .says("secret/twenty: missing")
        .says("secret/score: extra");
}

#[test]
fn verify_names_files_that_differ_are_missing_or_are_extra() {
    let sandbox = Sandbox::with_twice_built();
    sandbox.run(&["verify", "--suite", "suites/twice"]).exits(0);
    sandbox
        .shell("cd suites/twice/secret && echo 0 > ten.ans && mv twenty.in mine.in")
        .exits(0);
    let outcome = sandbox
        .run(&["verify", "--suite", "suites/twice"])
        .exits(1)
        .says("twice: 3 differences");
    let outcome = outcome
        .says("secret/ten.ans: the file differs")
        .says("secret/twenty.in: the file is missing");
    outcome.says("secret/mine.in: the file is extra");
}

#[test]
fn whatever_enters_a_suite_is_canonical() {
    let sandbox = Sandbox::with_twice();
    sandbox.write("twice/sample.in", "\u{feff}3 \r\n\r\n");
    sandbox.write("twice/fixed.sh", "printf ' %s' \"$1\"\n");
    sandbox.write(
        "twice/twice.sh",
        "read -r n; printf '%s \\r\\n' $((2 * n))\n",
    );
    sandbox.run(&["build", "twice"]).exits(0);
    assert_eq!(
        sandbox.files("suites"),
        Sandbox::with_twice_built().files("suites")
    );
}

#[test]
fn duplicate_tests_are_only_a_warning() {
    let sandbox = Sandbox::with_twice();
    sandbox.edit(MANIFEST, "\"fixed 20\"", "\"fixed 20\", count = 2");
    let outcome = sandbox.run(&["build", "twice"]).exits(0);
    outcome
        .says("warning: duplicate tests: secret/twenty-1, secret/twenty-2")
        .says("the generator ignores its seed");
}

#[test]
fn a_validator_program_can_stand_in_for_the_format() {
    let sandbox = Sandbox::with_twice();
    sandbox.shell("rm twice/input.format").exits(0);
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("nothing describes the input");
    sandbox.declare("validator = 'valid.sh'");
    sandbox.write(
        "twice/valid.sh",
        "read -r n; [ \"$n\" != 0 ] || { echo 'N is zero' >&2; exit 1; }\n",
    );
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("the generator `random` needs an input.format");

    sandbox.edit(MANIFEST, "\"random N=100..max\", count = 2", "\"fixed 30\"");
    sandbox.write("twice/sample.in", "\u{feff}3\n");
    sandbox
        .run(&["build", "twice"])
        .exits(0)
        .says("twice has no input.format, so it does without");
    assert_eq!(sandbox.read("suites/twice/samples/sample.in"), "3\n");
    sandbox.run(&["judge", "twice"]).exits(0);
    sandbox
        .feed(&["validate", "twice"], "0\n")
        .exits(1)
        .says("twice/valid.sh says: N is zero");
    assert_eq!(
        sandbox.feed(&["solve", "twice"], "4\r\n").exits(0).stdout,
        "8\n"
    );
}

#[test]
fn a_validator_program_beside_the_format_learns_the_subtask() {
    let sandbox = Sandbox::with_twice();
    sandbox.declare("validator = 'valid.sh'");
    sandbox.write(
        "twice/valid.sh",
        "read -r n; [ \"$*\" != '--group secret' ] || [ \"$n\" -ge 10 ]\n",
    );
    sandbox.edit(
        MANIFEST,
        "name = \"secret\"",
        "name = \"secret\"\npoints = 100",
    );
    sandbox
        .feed(&["validate", "twice"], "10\n")
        .exits(0)
        .says("valid, fits secret");
    sandbox
        .feed(&["validate", "twice"], "9\n")
        .exits(0)
        .says("valid, but fits no subtask");
    sandbox
        .feed(&["validate", "twice"], "0\n")
        .exits(1)
        .says("N is 0, outside");
}
