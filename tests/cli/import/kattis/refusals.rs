//! What is refused or only listed.

use super::*;

#[test]
fn what_is_not_carried_is_listed() {
    let sandbox = legacy_with_subtasks();
    sandbox.write("package/submissions/accepted/right.unheard", "?");
    sandbox.write("package/submissions/loose.py", RIGHT);
    sandbox.write("package/notes/ideas.txt", "");
    sandbox.write("package/data/secret/a/9.ans", "");
    import(&sandbox)
        .exits(0)
        .says("since the language is unknown: submissions/accepted/right.unheard")
        .says("since no verdict is expected: submissions/loose.py")
        .says("tests of data/secret/a that have an answer but no input")
        .says("no place in a problem: data/secret/a/9.ans, notes/");
}

#[test]
fn what_would_change_a_verdict_or_a_score_is_refused() {
    let (secret, a) = ("data/secret/testdata.yaml", "data/secret/a/testdata.yaml");
    for (files, words) in [
        (
            &[(secret, "grading: custom\n")][..],
            "`grading: custom` needs exactly one program",
        ),
        (&[(a, "accept_score: -1\n")], "a negative `accept_score`"),
        (&[(a, "accept_score: many\n")], "not a finite number"),
        (
            &[(
                "data/testdata.yaml",
                "grader_flags: always_accept ignore_sample\n",
            )],
            "samples whose points count only if they fail",
        ),
        (
            &[(a, "output_validator_flags: x\ngrader_flags: min\n")],
            "the flag \"x\"",
        ),
        (
            &[(a, "output_validator_flags: {name: a, flags: x}\n")],
            "flags for only one of the output validators",
        ),
        (
            &[("data/secret/a/1.files/x", "")],
            "the files that a test puts beside a solution",
        ),
        (
            &[("include/cpp/words.txt", "")],
            "a file that solutions read as they run",
        ),
        (
            &[("include/cpp/runner.cpp", "int child = fork();\n")],
            "a grader that starts processes",
        ),
        (
            &[("include/python3/own/main.py", "child = os.fork()\n")],
            "a grader that starts processes",
        ),
        (
            &[("include/c/a.h", "1"), ("include/cpp/a.h", "2")],
            "in place of include/cpp/a.h",
        ),
        (
            &[("static_validator/a.py", "")],
            "a validator of the submitted source",
        ),
        (
            &[("domjudge-problem.ini", "special_compare = float\n")],
            "the judge's own script `float`",
        ),
        (
            &[
                ("problem.yaml", "validation: custom interactive\n"),
                ("output_validators/a.py", ""),
                ("output_validators/b.py", ""),
            ],
            "a second output validator",
        ),
    ] {
        let sandbox = legacy_with_subtasks();
        add_test(&sandbox, "data/secret/a/2", 8);
        for (file, text) in files {
            sandbox.write(&format!("package/{file}"), text);
        }
        refuses(&sandbox, words);
    }
}

#[test]
fn a_misspelt_word_does_not_change_scores_in_silence() {
    for (file, right, wrong) in [
        ("problem.yaml", "scoring", "Scoring"),
        ("data/secret/a/testdata.yaml", "min", "minimum"),
    ] {
        let sandbox = legacy_with_subtasks();
        sandbox.edit(&format!("package/{file}"), right, wrong);
        import(&sandbox)
            .exits(2)
            .says(&format!("has {wrong:?}, which is none of"));
    }
}

#[test]
fn a_mistake_in_yaml_is_placed() {
    let sandbox = package(&[("problem.yaml", "name: x\nlimits:\n  memory: much\n")]);
    import(&sandbox)
        .exits(2)
        .says("problem.yaml")
        .says("line 3");
    assert!(!sandbox.path().join("twice").exists());
}

#[test]
#[cfg(unix)]
fn judging_says_which_tests_are_missing() {
    let sandbox = package(&[
        STATEMENT,
        ("problem.yaml", "name: Twice\n"),
        (".timelimit", "5\n"),
        ("submissions/accepted/right.py", RIGHT),
    ]);
    add_test(&sandbox, "data/sample/1", 1);
    let judge = || sandbox.run(&["judge", "package"]).exits(0);
    judge().says("data/secret has no tests");
    add_test(&sandbox, "data/secret/2", 2);
    let link = sandbox.path().join("package/data/secret/3.in");
    std::os::unix::fs::symlink("gone.in", link).unwrap();
    judge().says("inputs are missing (1 in all), such as data/secret/3.in");
}
