//! A format's constructs, through the commands: messages, bounds, statements and pictures.

use crate::common::{Outcome, Sandbox};

/// The problem `p`, whose one test is `input` and whose reference prints 0.
fn problem(version: u32, format: &str, input: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest = format!(
        r#"version = {version}
name = "p"
reference = "zero.py"
limits = {{ time = 1, memory = 64 }}
groups = [{{ name = "tests", tests = [{{ file = "one.in" }}] }}]
"#
    );
    sandbox.write("p/problem.toml", manifest);
    sandbox.write("p/input.format", format);
    sandbox.write("p/zero.py", "print(0)\n");
    sandbox.write("p/one.in", input);
    sandbox
}

fn report(sandbox: &Sandbox) -> String {
    sandbox.run(&["report", "p", "--out", "p.html"]).exits(0);
    sandbox.read("p.html")
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

const EVERYTHING: &str = r#"
cases T in 1..9 until "end" {
  line N in 3..9, names[2] of "a-z" length 1..5
  text title of " -~" length 0..20
  line token(h in 0..23 digits 2, ":", m in 0..59 digits 2), who from names
  line ways[K in 1..5 until eol] of {"left", "right"}
  line p in 2..99 prime, s of "()" length 2..8 balanced
  graph g[2] on 1..N loopless bipartite degree <= 2: u, v
  grid maze[2][2] of ".#" connected "."
  rows hull[N] convex: x in 0..9, y in 0..9
  var size = 0
  repeat 2 { choose op {
    line "push"  set size = size + 1
    line "get", i in 1..size
  } }
}"#;

const CASE: &str = "3 al bo\na <b> title\n07:30 bo\nleft left right\n7 (())\n1 2\n2 3\n..\n#.\n\
                    0 0\n9 0\n0 9\npush\nget 1\n";

#[test]
fn a_fault_is_placed_in_its_case() {
    let sandbox = problem(2, EVERYTHING, &format!("{CASE}end\n"));
    let second = |old, new| {
        let input = format!("{CASE}{}end\n", CASE.replace(old, new));
        sandbox.feed(&["validate", "p"], input)
    };
    second("\n", "\r\n").exits(0).says("CRLF");
    for (old, new, message, place) in [
        ("07:30", "07:60", "m is 60, outside 0..59", ":17:4 (case 2)"),
        ("30 bo", "30 cy", "not among names", ":17:7 (case 2)"),
        ("7 ((", "9 ((", "not a prime", ":19:1 (case 2)"),
        (
            "get 1",
            "get 2",
            "i is 2, not 1 (1..size)",
            ":28:5 (case 2)",
        ),
    ] {
        second(old, new).exits(1).says(message).says(place);
    }
}

#[test]
fn the_report_draws_every_construct_and_counts_its_bounds() {
    let sandbox = problem(2, EVERYTHING, &format!("{CASE}{CASE}end\n"));
    let page = report(&sandbox);
    let captions = [
        "3 words, 2 different",
        "11 letters",
        "3 rows; x →",
        "2×2",
        "2 lines",
    ];
    assert_holds(&page, &captions);
    let has_bound = |name| page.contains(&format!(r#">{name} <span class="quiet">max<"#));
    assert_eq!(["T", "K", "title", "h"].map(has_bound), [true; 4]);
    assert_eq!(["who", "ways", "size"].map(has_bound), [false; 3]);
}

#[test]
fn the_empty_answers_of_a_dialogue_are_no_finding() {
    let sandbox = problem(2, "line N in 1..9", "1\n");
    let more = r#"{ file = "one.in" }, { generate = "random", count = 5 }"#;
    sandbox.edit("p/problem.toml", r#"{ file = "one.in" }"#, more);
    sandbox.write("p/zero.py", "pass\n");
    assert_holds(&report(&sandbox), &["100% of the answers"]);

    sandbox.write("p/talk.py", "pass\n");
    sandbox.edit(
        "p/problem.toml",
        "limits",
        "interactor = \"talk.py\"\nlimits",
    );
    let page = report(&sandbox);
    assert!(!page.contains("% of the answers"));
    assert!(!page.contains("<h2>Answers</h2>"));
    assert_holds(&page, &["N.max"]);
}

#[test]
fn version_2_guesses_at_no_cases() {
    let format = "line N in 1..9  repeat N { line x in 1..9 }";
    let refusal = |version| -> Outcome {
        let sandbox = problem(version, format, "1\n1\n");
        sandbox.feed(&["validate", "p"], "2\n1\n0\n").exits(1)
    };
    refusal(1).says("(case 2)");
    refusal(2).never_says("case 2");
}

#[test]
fn a_word_that_may_be_empty_is_refused_with_the_reason() {
    let format = r#"line s of "a" length 0..3"#;
    for (version, code, label) in [(1, 0, "warning"), (2, 2, "error")] {
        let sandbox = problem(version, format, "a\n");
        for command in [&["build", "p"][..], &["validate", "p", "p/one.in"]] {
            let said = format!("{label}: a word is never empty");
            sandbox
                .run(command)
                .exits(code)
                .says(&said)
                .says("input.format:1:8");
        }
    }
}

#[test]
fn a_rule_of_too_many_steps_is_no_verdict_on_the_input() {
    let format = "line N in 1..1e6  require all(i in 1..N, j in 1..i: i + j > 1)";
    let outcome = problem(2, format, "1\n").feed(&["validate", "p"], "1000000\n");
    outcome.exits(2).says("steps").never_says("invalid");
}

#[test]
fn limits_give_values_rules_and_exact_decimals() {
    let format = r#"const MAX = 50
        line x in 0..1 decimals 2, N in 1..MAX  require N + x <= MAX
        choose q { line "1", l in 1..N, r in 1..N  require l < r   line "2" }"#;
    let sandbox = problem(2, format, "0.50 2\n2\n");
    for language in ["en", "ko"] {
        sandbox.write(&format!("p/statement.{language}.md"), "{{limits}}\n");
    }
    let page = report(&sandbox);
    let lines = [
        "<mn>50</mn>",
        "In queries of type <code>1</code>, <math",
        "is given with exactly 2 digits after the decimal point.",
        "는 소수점 아래 정확히 2자리로 주어진다.",
    ];
    assert_holds(&page, &lines);
}

#[test]
fn subtasks_publish_words_by_language_and_keep_notes_private() {
    let format = r#"line N in 1..9 repeat N { choose op { line "link" line "cut" } }"#;
    let sandbox = problem(2, format, "1\nlink\n");
    let groups = r#"groups = [
        { name = "easy", points = 1, about = "A union-find is enough", constraints = ['op != "cut"'], tests = [{ generate = "random" }] },
        { name = "short", points = 9, about = { en = "One operation." }, constraints = ["N == 1"], tests = [{ generate = "random" }] },
        "#;
    let manifest = sandbox.read("p/problem.toml");
    sandbox.write("p/problem.toml", manifest.replace("groups = [", groups));
    for language in ["en", "ko"] {
        sandbox.write(&format!("p/statement.{language}.md"), "{{subtasks}}\n");
    }
    let lines = [
        "<li>(1 point) There are no operations of type <code>cut</code>.</li>",
        "<li>(9 points) One operation.</li>",
        "<li>(1점) <code>cut</code> 연산은 주어지지 않는다.</li>",
        "<li>(9점) <math",
    ];
    assert_holds(&report(&sandbox), &lines);
}

#[test]
fn bounds_in_mathematics_are_exported_as_tex() {
    let sandbox = problem(2, "line N in 1..2*10^5, K in 1..10^12", "1 1\n");
    sandbox.write(
        "p/statement.en.md",
        r"$N \le {{N.max}}$ and $K \le {{K.max}}$",
    );
    let export = ["export", "p", "--format", "kattis", "--out", "p.zip"];
    sandbox.run(&export).exits(0);
    sandbox.shell("python3 -m zipfile -e p.zip out").exits(0);
    let files = sandbox.files("out");
    let (_, tex) = files
        .iter()
        .find(|(name, _)| name.ends_with(".tex"))
        .unwrap();
    assert_holds(tex, &[r"$N \le 2 \cdot 10^5$ and $K \le 10^{12}$"]);
}

#[test]
fn checkers_keep_lines_forgive_rounding_and_find_the_letter() {
    let check = |checker: &str, output: &str, answer: &str| {
        let sandbox = problem(2, "line N in 1..9", "1\n");
        sandbox.edit(
            "p/problem.toml",
            "limits",
            &format!("checker = {checker:?}\nlimits"),
        );
        sandbox.write("output", output);
        sandbox.write("answer", answer);
        sandbox.run(&["check", "p", "p/one.in", "output", "answer"])
    };
    check("lines", "1 2 \r\n3", "1 2\n3\n").exits(0);
    check("lines", "1\n2 3\n", "1 2\n3\n")
        .exits(1)
        .says("line 1");
    check("floats", "1000000000000.4", "1000000000000").exits(0);
    let long = "a".repeat(99_999);
    let deep = check("tokens", &format!("{long}b"), &format!("{long}c"));
    deep.exits(1).says("at letter 100000").says("aaab`");
}
