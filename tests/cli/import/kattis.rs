//! The three dialects of the Problem Package Format.

use super::*;
use serde_json::json;

pub(super) const STATEMENT: (&str, &str) =
    ("problem_statement/problem.en.tex", "\\problemname{Twice}\n");
const VALIDATOR: &str = "import sys\nlimit = int(sys.argv[1]) if sys.argv[1:] else 1000\n\
                         sys.exit(42 if 1 <= int(input()) <= limit else 43)\n";

pub(super) fn legacy_with_subtasks() -> Sandbox {
    let sandbox = package(&[
        STATEMENT,
        ("problem.yaml", "type: scoring\nlimits: {memory: 300}\n"),
        (".timelimit", "1.5\n"),
        ("input_validators/check.py", VALIDATOR),
        (
            "data/testdata.yaml",
            "on_reject: continue\ngrader_flags: ignore_sample\n",
        ),
        (
            "data/secret/testdata.yaml",
            "grader_flags: accept_if_any_accepted\n",
        ),
        (
            "data/secret/a/testdata.yaml",
            "accept_score: 30\ngrader_flags: min\ninput_validator_flags: '9'\n",
        ),
        (
            "data/secret/b/testdata.yaml",
            "accept_score: 70\ngrader_flags: min\n",
        ),
        ("submissions/accepted/right.py", RIGHT),
        ("submissions/partially_accepted/small.py", SMALL),
    ]);
    add_test(&sandbox, "data/sample/1", 1);
    add_test(&sandbox, "data/secret/a/1", 7);
    add_test(&sandbox, "data/secret/b/2", 512);
    sandbox
}

#[test]
fn legacy_subtasks_keep_their_points_and_validator_flags() {
    let sandbox = legacy_with_subtasks();
    import(&sandbox)
        .exits(0)
        .says("(kattis)")
        .never_says("Not carried");
    let manifest = manifest(&sandbox);
    assert_eq!(manifest["title"], json!({"en": "Twice"}));
    assert_eq!(manifest["checker"], "case-blind");
    assert_eq!(manifest["limits"]["time"], 1.5);
    assert_eq!(manifest["limits"]["memory"], 300);
    assert_eq!(manifest["solutions"][0]["expect"], "PC");
    let rules = json!({"verdict": "worst", "accept_if_any": true, "forfeit": true});
    let total = json!({"name": "secret", "of": ["a", "b"], "rules": rules});
    assert_eq!(manifest["totals"], json!([total]));
    assert_eq!(of_groups(&sandbox, "points"), json!([null, 30, 70]));
    assert_eq!(
        of_groups(&sandbox, "validator_args"),
        json!([null, ["9"], null])
    );
    judge(&sandbox);
}

#[test]
fn a_validator_that_does_not_compile_is_listed_and_left_out() {
    let sandbox = legacy_with_subtasks();
    sandbox.write("package/input_validators/old.c", "int main() { x; }\n");
    import_and_study(&sandbox)
        .exits(0)
        .says("does not compile: input_validators/old.c (input_validators/old.c:1:");
    let validator = &manifest(&sandbox)["validator"];
    assert_eq!(validator["source"], "input_validators/check.py");
    judge(&sandbox);
}

#[cfg(unix)]
#[test]
fn a_group_that_links_to_all_of_another_depends_on_it() {
    let sandbox = legacy_with_subtasks();
    for ending in ["in", "ans"] {
        let link = sandbox
            .path()
            .join(format!("package/data/secret/b/1.{ending}"));
        std::os::unix::fs::symlink(format!("../a/1.{ending}"), link).unwrap();
    }
    import(&sandbox).exits(0);
    assert_eq!(of_groups(&sandbox, "depends"), json!([null, null, ["a"]]));
    assert_eq!(
        of_groups(&sandbox, "tests")[2],
        json!([{"file": "tests/b/2.in"}])
    );
}

#[test]
fn nested_groups_of_domjudge_give_the_tagged_score() {
    let tagged = format!("# @EXPECTED_RESULTS@: WRONG-ANSWER\n# @EXPECTED_SCORE@: 12.5\n{SMALL}");
    let sandbox = package(&[
        ("problem.yaml", "type: scoring\n"),
        ("domjudge-problem.ini", "timelimit = '3'\nname = Twice\n"),
        ("data/testdata.yaml", "on_reject: continue\n"),
        ("data/secret/testdata.yaml", "on_reject: continue\n"),
        ("data/secret/mean/testdata.yaml", "grader_flags: avg\n"),
        (
            "data/secret/mean/a/testdata.yaml",
            "accept_score: 25\ngrader_flags: sum\n",
        ),
        (
            "data/secret/mean/b/testdata.yaml",
            "accept_score: 75\ngrader_flags: sum\n",
        ),
        (
            "data/secret/min/testdata.yaml",
            "grader_flags: min\naccept_score: 50\n",
        ),
        ("submissions/accepted/right.py", RIGHT),
        ("submissions/partial/small.py", &tagged),
    ]);
    for (stem, number) in [
        ("mean/a/1", 1),
        ("mean/a/2", 2),
        ("mean/b/1", 30),
        ("min/1", 40),
        ("min/2", 5),
    ] {
        add_test(&sandbox, &format!("data/secret/{stem}"), number);
    }
    import(&sandbox).exits(0).says("(domjudge)");
    assert_eq!(of_groups(&sandbox, "points"), json!([25, 75, 50]));
    assert_eq!(manifest(&sandbox)["solutions"][0]["score"], 12.5);
    assert_eq!(manifest(&sandbox)["limits"]["time"], 3);
    judge(&sandbox);
}

#[test]
fn version_2025_brings_constants_expectations_and_a_checker_of_several_files() {
    let checker = "import sys\nfrom same import same\nassert sys.argv[4:] == ['no', '{{factor}}']\n\
                   sys.exit(42 if same(input(), open(sys.argv[2]).read()) else 43)\n";
    let sandbox = package(&[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: [scoring]\nname: {de: Doppelt}\n\
                          credits: {authors: [A, {name: B}]}\nconstants: {factor: 2}\nlimits: {time_limit: 2}\n",
        ),
        (
            "statement/problem.de.md",
            "Gib $N \\cdot {{factor}}$ aus.\n",
        ),
        ("output_validator/main.py", checker),
        (
            "output_validator/same.py",
            "def same(a, b):\n    return a.split() == b.split()\n",
        ),
        (
            "data/secret/test_group.yaml",
            "output_validator_args: [no, '{{factor}}']\n",
        ),
        (
            "data/secret/a/test_group.yaml",
            "max_score: 40\nscore_aggregation: sum\n",
        ),
        (
            "data/secret/b/test_group.yaml",
            "max_score: 60\nrequire_pass: secret/a\n",
        ),
        ("data/secret/b/1.yaml", "description: The largest\n"),
        (
            "submissions/submissions.yaml",
            "other/*.{py,c}:\n  required: [WA]\n  score: 20\n  secret/b: {permitted: [WA]}\n",
        ),
        (
            "submissions/accepted/right.py",
            "print({{factor}} * int(input()))\n",
        ),
        ("submissions/other/small.py", SMALL),
    ]);
    for (stem, number) in [("a/1", 1), ("a/2", 20), ("b/1", 300)] {
        add_test(&sandbox, &format!("data/secret/{stem}"), number);
    }
    import(&sandbox).exits(0).says("(kattis-2025)");
    let manifest = manifest(&sandbox);
    assert_eq!(manifest["author"], "A, B");
    let small = &manifest["solutions"][1];
    assert_eq!(small["source"], "submissions/other/small.py");
    assert_eq!(
        json!([small["expect"], small["score"], small["groups"]]),
        json!([["AC", "WA"], 20, {"b": "WA"}])
    );
    assert_eq!(of_groups(&sandbox, "depends"), json!([null, ["a"]]));
    assert_eq!(of_groups(&sandbox, "tests")[1][0]["about"], "The largest");
    assert!(
        sandbox
            .read("twice/statement.de.md")
            .starts_with("Gib $N \\cdot 2$ aus.")
    );
    judge(&sandbox);
}

#[test]
fn flags_choose_the_built_in_checker() {
    for (flags, checker) in [("case_sensitive", json!(null)), ("''", json!("case-blind"))] {
        let sandbox = package(&[
            STATEMENT,
            ("problem.yaml", &format!("validator_flags: {flags}\n")),
        ]);
        add_test(&sandbox, "data/secret/1", 1);
        import(&sandbox).exits(0);
        assert_eq!(manifest(&sandbox)["checker"], checker);
    }
}

#[test]
fn flags_that_no_built_in_checker_follows_go_to_a_program() {
    // Each group's flags and answer, an output that they accept, and one that they reject.
    let groups = [
        (
            "float_tolerance 0.01",
            "1 inf NaN",
            "1.005 INF nan",
            "1 -inf nan",
        ),
        (
            "float_absolute_tolerance 2",
            "100 Yes",
            "102 YES",
            "103 Yes",
        ),
        (
            "float_relative_tolerance 0.1",
            "-100 0",
            "-109 0.0",
            "-100 0.01",
        ),
        ("case_sensitive", "Yes", " Yes", "yes"),
        ("space_change_sensitive", "a b", "A b", "a  b"),
        ("", "1", "1", "1 1"),
    ];
    let sandbox = package(&[STATEMENT, ("problem.yaml", "name: Echo\n")]);
    let (mut right, mut wrong) = (Vec::new(), Vec::new());
    for (index, (flags, answer, accepted, rejected)) in groups.into_iter().enumerate() {
        let folder = format!("package/data/secret/g{index}");
        let settings = format!("output_validator_flags: '{flags}'\n");
        sandbox.write(&format!("{folder}/testdata.yaml"), settings);
        sandbox.write(&format!("{folder}/1.in"), format!("{index}\n"));
        sandbox.write(&format!("{folder}/1.ans"), format!("{answer}\n"));
        right.push(accepted);
        wrong.push(rejected);
    }
    let printing = |outputs| format!("print({outputs:?}[int(input())])\n");
    sandbox.write("package/submissions/accepted/right.py", printing(right));
    sandbox.write("wrong.py", printing(wrong));
    import(&sandbox).exits(0).never_says("Not carried");
    judge(&sandbox);
    let judged = sandbox.run(&["judge", "twice", "wrong.py", "--all"]);
    judged.exits(1).says("WWWWWW");
}

#[test]
fn a_tolerance_covers_integers_and_leaves_words_in_any_case() {
    let sandbox = package(&[
        STATEMENT,
        ("problem.yaml", "validator_flags: float_tolerance 1e-6\n"),
        ("data/secret/1.in", "1\n"),
        ("data/secret/1.ans", "impossible 10000000\n"),
        (
            "submissions/accepted/loud.py",
            "print('IMPOSSIBLE 10000001')\n",
        ),
    ]);
    import(&sandbox).exits(0);
    judge(&sandbox);
}

#[test]
fn what_is_not_carried_is_listed() {
    let sandbox = legacy_with_subtasks();
    sandbox.write("package/submissions/accepted/right.unheard", "?");
    sandbox.write("package/submissions/loose.py", RIGHT);
    sandbox.write("package/attachments/tool.txt", "");
    sandbox.write("package/data/secret/a/9.ans", "");
    import(&sandbox)
        .exits(0)
        .says("since the language is unknown: submissions/accepted/right.unheard")
        .says("since no verdict is expected: submissions/loose.py")
        .says("tests of data/secret/a that have an answer but no input")
        .says("no place in a problem: attachments/");
}

#[test]
fn a_solution_that_shows_itself_as_python_2_is_listed_and_left_out() {
    let sandbox = legacy_with_subtasks();
    sandbox.write("package/submissions/accepted/a.py", "print 2 * input()\n");
    import(&sandbox)
        .exits(0)
        .says("since Python 2 is needed: submissions/accepted/a.py");
    judge(&sandbox);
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
fn a_rejected_solution_has_no_score() {
    let sandbox = legacy_with_subtasks();
    sandbox.write("package/data/secret/testdata.yaml", "grader_flags: sum\n");
    import(&sandbox).exits(0);
    assert_eq!(result_of(&sandbox, "small.py", SMALL), "WA 0");
    assert_eq!(result_of(&sandbox, "right.py", RIGHT), "AC 100");
}

#[test]
fn a_test_may_have_arguments_of_its_own_and_a_solution_a_library() {
    let sandbox = package(&[
        ("problem.yaml", "problem_format_version: 2025-09\n"),
        (
            "data/secret/2.yaml",
            "output_validator_args: [float_absolute_tolerance, '1']\n",
        ),
        ("include/python3/lib.py", "def twice(n): return 2 * n\n"),
    ]);
    add_test(&sandbox, "data/secret/1", 1);
    add_test(&sandbox, "data/secret/2", 2);
    import(&sandbox).exits(0);
    let off_at = |n| {
        format!(
            "import lib\nif __name__ == '__main__':\n    n = int(input())\n    print(lib.twice(n) + (n == {n}))\n"
        )
    };
    assert_eq!(result_of(&sandbox, "a.py", &off_at(2)), "AC null");
    assert_eq!(result_of(&sandbox, "b.py", &off_at(1)), "WA null");
}

#[test]
fn domjudge_runs_an_undeclared_validator_that_its_build_script_makes() {
    let sandbox = package(&[
        ("domjudge-problem.ini", "timelimit = 1\n"),
        (
            "output_validators/any/build",
            "#!/bin/sh\ncc -DCODE=42 any.c -o run\nchmod +x run\n",
        ),
        (
            "output_validators/any/any.c",
            "int main() { return CODE; }\n",
        ),
    ]);
    add_test(&sandbox, "data/secret/1", 12);
    import(&sandbox).exits(0);
    assert_eq!(result_of(&sandbox, "small.py", SMALL), "AC null");
}

#[test]
fn an_odd_submission_does_not_stop_the_others() {
    let sandbox = legacy_with_subtasks();
    for name in ["a\\b.py", "two/a.py", "two/b.py", "old.py3"] {
        sandbox.write(&format!("package/submissions/accepted/{name}"), RIGHT);
    }
    import(&sandbox)
        .exits(0)
        .says("a\\b.py: a problem's file cannot have this name")
        .says("no one file starts the program: submissions/accepted/two");
    judge(&sandbox).says("old.py3");
}

#[test]
fn an_accepted_solution_may_earn_part_of_a_score() {
    let checker = "import sys\nwith open(sys.argv[3] + 'score.txt', 'w') as file: file.write('4')\n\
                   sys.exit(42)\n";
    let sandbox = package(&[
        STATEMENT,
        ("problem.yaml", "type: scoring\nvalidation: custom score\n"),
        ("data/testdata.yaml", "grader_flags: ignore_sample\n"),
        ("data/secret/testdata.yaml", "range: 0 10\n"),
        ("output_validators/check.py", checker),
        ("submissions/accepted/right.py", RIGHT),
    ]);
    add_test(&sandbox, "data/secret/1", 1);
    import(&sandbox).exits(0).says("1 solution\n");
    let report = sandbox.run(&["judge", "twice", "--json"]).exits(0).json();
    assert_eq!(report["solutions"][0]["score"], 4);
    let export = ["export", "twice", "--format", "kattis", "--out", "out.zip"];
    sandbox
        .run(&[&export[..], &["--json"]].concat())
        .says("submissions/accepted/right.py");
}

#[test]
fn a_checker_of_scripts_builds_its_sources_and_survives_an_export() {
    let checker =
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); return 42 + (n != 24); }\n";
    let sandbox = package(&[
        STATEMENT,
        (
            "problem.yaml",
            "validation: custom\nlimits: {time_limit: 5}\n",
        ),
        (
            "output_validators/own/build",
            "#!/bin/sh\ncc check.c -o check\nchmod +x run\n",
        ),
        (
            "output_validators/own/run",
            "#!/bin/sh\n\"$(dirname \"$0\")\"/check\n",
        ),
        ("output_validators/own/check.c", checker),
        ("submissions/accepted/right.py", RIGHT),
        ("submissions/wrong_answer/small.py", SMALL),
    ]);
    add_test(&sandbox, "data/secret/1", 12);
    import(&sandbox).exits(0);
    judge(&sandbox);
    sandbox
        .run(&[
            "export",
            "twice",
            "--format",
            "kattis-2025",
            "--out",
            "out.zip",
        ])
        .exits(0);
    sandbox
        .run(&["import", "out.zip", "--out", "again", "--copy-only"])
        .exits(0);
    sandbox.run(&["judge", "again"]).exits(0).says("small.py");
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
fn constants_reach_the_files_that_are_included_with_submissions() {
    let sandbox = package(&[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nconstants: {factor: 2}\nlimits: {time_limit: 2}\n",
        ),
        ("statement/problem.en.md", "Double it.\n"),
        ("include/cpp/factor.h", "const int FACTOR = {{factor}};\n"),
        (
            "submissions/accepted/right.cpp",
            "#include <cstdio>\n#include \"factor.h\"\n\
             int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", FACTOR * n); }\n",
        ),
    ]);
    add_test(&sandbox, "data/secret/1", 7);
    import(&sandbox).exits(0);
    judge(&sandbox);
}
