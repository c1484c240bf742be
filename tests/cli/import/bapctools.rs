//! Kattis packages whose tests are listed in BAPCtools' `generators.yaml`.

use super::*;
use serde_json::json;

#[test]
fn tests_that_bapctools_would_generate_become_recipes() {
    let listing = "data:\n  sample:\n    data:\n      - ~: {in: '1', ans: '2'}\n  secret:\n    data:\n      \
                   - each: {generate: 'echo.py {count}', count: 2}\n      - seeded: echo.py 5 {seed}\n";
    let sandbox = package(&[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n",
        ),
        ("generators/generators.yaml", listing),
        ("generators/echo.py", GENERATOR),
        ("submissions/accepted/right.py", RIGHT),
    ]);
    import(&sandbox).exits(0);
    assert_eq!(sandbox.read("twice/tests/samples/test.in"), "1\n");
    let recipes: Vec<_> = (0..3)
        .map(|test| of_groups(&sandbox, "tests")[1][test]["generate"].clone())
        .collect();
    assert_eq!(recipes, ["echo 1", "echo 2", "echo 5 1999322945"]);
    judge(&sandbox);
}

/// A package of BAPCtools with the generator `echo.py`, one sample, and this under `secret`.
fn with_listing(secret: &str) -> Sandbox {
    let listing = format!("generators:\n  alias: [echo.py]\ndata:\n  secret: {secret}\n");
    let sandbox = package(&[
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n",
        ),
        ("generators/generators.yaml", &listing),
        ("generators/echo.py", GENERATOR),
        ("submissions/accepted/right.py", RIGHT),
    ]);
    add_test(&sandbox, "data/sample/01-first", 7);
    sandbox
}

#[test]
fn bapctools_commands_keep_their_counts_quotes_and_aliases() {
    let sandbox = with_listing(
        r#"{data: [{a: {generate: "echo.py {count}", count: [4, -2]}},
                   {b: {generate: "alias {count}", count: -1..=0}},
                   {c: "echo.py 3 'two words'"}]}"#,
    );
    import(&sandbox).exits(0).never_says("Not carried");
    let tests = &of_groups(&sandbox, "tests")[1];
    let recipes: Vec<_> = (0..5).map(|test| &tests[test]["generate"]).collect();
    assert_eq!(
        recipes,
        [
            "echo 4",
            "echo -2",
            "echo -1",
            "echo 0",
            "echo 3 'two words'"
        ]
    );
    judge(&sandbox);
}

#[test]
fn a_bapctools_entry_that_cannot_be_followed_is_named() {
    for (entry, cause) in [
        ("{generate: echo.py, count: 101}", "the `count` of `odd`"),
        ("{generate: echo.py, count: 3..=1}", "the `count` of `odd`"),
        ("{generate: echo.py, count: [x]}", "the `count` of `odd`"),
        ("{include: [absent]}", "`absent`, which secret/odd includes"),
        (
            "{generate: echo.py 1, solution: /generators/absent.py}",
            "answers that no one program",
        ),
        ("\"echo.py 'open\"", "a quote in the command of `odd`"),
    ] {
        let sandbox = with_listing(&format!("{{data: {{odd: {entry}}}}}"));
        import(&sandbox).exits(2).says(cause);
    }
}

#[test]
fn a_bapctools_folder_includes_earlier_tests_and_folders() {
    let sandbox = with_listing(
        "{data: [{a: {data: {one: echo.py 1}}}, {b: {include: [first, a], data: {two: echo.py 2}}}]}",
    );
    import(&sandbox).exits(0);
    assert_eq!(
        of_groups(&sandbox, "tests")[2],
        json!([
            {"file": "tests/samples/01-first.in"},
            {"name": "one", "generate": "echo 1"},
            {"name": "two", "generate": "echo 2"},
        ])
    );
}

#[test]
fn answers_may_be_hints_from_a_program_or_from_the_listing() {
    let sandbox = with_listing(
        "{solution: /generators/hint.py, data: {a: echo.py 3, b: {generate: echo.py 4, ans: about 8}}}",
    );
    sandbox.write(
        "package/generators/hint.py",
        "print('hint', 2 * int(input()))\n",
    );
    let validator =
        "read -r n; [ \"$(awk '{ print $NF }' \"$2\")\" = \"$n\" ] && exit 42; exit 43\n";
    sandbox.write("package/output_validator/last.sh", validator);
    import(&sandbox).exits(0);
    sandbox.run(&["build", "twice", "--out", "suite"]).exits(0);
    assert_eq!(sandbox.read("suite/package/secret/a.ans"), "hint 6\n");
    assert_eq!(sandbox.read("suite/package/secret/b.ans"), "about 8\n");
    judge(&sandbox);
}

#[test]
fn the_submission_that_writes_the_answers_is_the_reference() {
    let sandbox = with_listing("{solution: /submissions/accepted/z.py, data: {a: echo.py 3}}");
    sandbox.write("package/submissions/accepted/z.py", RIGHT);
    import(&sandbox).exits(0);
    let manifest = manifest(&sandbox);
    assert_eq!(manifest["reference"]["source"], "submissions/accepted/z.py");
    assert_eq!(manifest["answerer"], json!(null));
}

#[test]
fn a_generator_that_writes_a_file_is_refused() {
    let sandbox = with_listing("{data: {printed: echo.py 1, written: write.py}}");
    let writer = "open('testcase.in', 'w').write('1')\n";
    sandbox.write("package/generators/write.py", writer);
    refuses(&sandbox, "`written`, whose generator does not print it");
}

#[test]
fn a_validator_is_not_run_without_the_arguments_of_a_single_test() {
    let sandbox = with_listing("{data: {one: echo.py 1}}");
    let validator = "import sys\nsys.exit(42 if sys.argv[1:] else 43)\n";
    sandbox.write("package/input_validators/strict.py", validator);
    let settings = "input_validator_args: [loose]\n";
    sandbox.write("package/data/sample/01-first.yaml", settings);
    import(&sandbox)
        .exits(0)
        .says("since single tests give it arguments: input_validators/strict.py");
    judge(&sandbox);
}
