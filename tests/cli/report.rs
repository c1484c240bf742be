//! The `report` command. What only a browser can show is checked by `.ci/report`.

use crate::common::{Sandbox, repository};

fn report(sandbox: &Sandbox, problem: &str) -> String {
    sandbox
        .run(&["report", problem, "--out", "page.html"])
        .exits(0);
    page(sandbox)
}

/// With the slashes that the templates escape put back, so that paths can be searched for.
fn page(sandbox: &Sandbox) -> String {
    sandbox.read("page.html").replace("&#x2f;", "/")
}

#[track_caller]
fn assert_holds(page: &str, texts: &[&str]) {
    let body = page.split_once("<body>").unwrap().1;
    for text in texts {
        assert!(body.contains(text), "no {text:?} in:\n{body}");
    }
}

/// The page of a problem with one test, written as `file = ...` or `generate = ...`.
fn pictured(format: &str, test: &str, input: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.write("echo/input.format", format);
    sandbox.write("echo/given.in", input);
    sandbox.edit("echo/problem.toml", r#"generate = "random N=7""#, test);
    report(&sandbox, "echo")
}

#[test]
fn the_page_holds_the_statement_tests_verdicts_and_bounds() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "sum"]).exits(0);
    let page = report(&sandbox, "sum");
    assert_holds(
        &page,
        &[
            "Add up N integers.",
            "Sample input 1",
            "The sum needs 64 bits",
            "<dd>2 of 2</dd>",
        ],
    );
    assert_holds(
        &page,
        &[
            "overflow.cpp",
            r#"<b class="WA">WA</b>"#,
            r#"<path class="WA""#,
            "<dd>4 of 4</dd>",
        ],
    );
    assert_holds(&page, &["<samp>100000000000000</samp>", "100,000 values"]);

    let last_command = page
        .rsplit_once(r#"<code class="command">casewright "#)
        .unwrap()
        .1
        .split('<')
        .next()
        .unwrap();
    let input = sandbox
        .run(&last_command.split(' ').collect::<Vec<_>>())
        .exits(0)
        .stdout;
    assert!(input.starts_with("100000\n1000000000 1000000000 "));
}

#[test]
fn the_format_chooses_the_picture() {
    let tree = "line N in 1..9\ntree edges on 1..N: u, v";
    let graph = "line N in 1..10^18, M in 0..9\ngraph roads[M] on 1..N directed: u, v";
    let queries =
        "line Q in 1..9\nrepeat Q { choose query { line \"<a>\", x in 1..9\nline \"b\" } }";
    let cases = "line T in 1..9\nrepeat T { grid g[1][2] in 0..9 }";
    let examples = [
        (
            tree,
            "4\n1 2\n2 3\n2 4\n",
            ["tree of edges", "4 vertices, 3 leaves, depth 2"],
        ),
        (
            tree,
            "1\n",
            ["tree of edges", "1 vertex, 0 leaves, depth 0"],
        ),
        (
            "line N in 1..9\nline p[i in 2..N] in 1..i-1",
            "3\n1 2\n",
            ["tree of p", "3 vertices, 2 leaves, depth 2"],
        ),
        (
            graph,
            "4 3\n1 2\n2 3\n3 1\n",
            ["graph of roads", "4 vertices, 3 edges, 2 components"],
        ),
        (
            graph,
            "1000000000000 1\n5 7\n",
            ["degrees of roads", "1 edge, 999,999,999,999 components"],
        ),
        (
            "grid maze[2][3] of \".#<\"",
            ".#<\n##.\n",
            ["grid of maze", ">.#&lt;</text>"],
        ),
        (
            "line a[3] in -1..1 decimals 1",
            "0.5 -0.2 0.0\n",
            ["plot of a", "3 values, -0.2 to 0.5"],
        ),
        (
            "rows points[2]: x in 1..9, y in 1..9",
            "1 2\n3 4\n",
            ["plot of points", "x → 1 to 3, y ↑ 2 to 4"],
        ),
        (
            "line p[2] of (x in 1..9, y in 1..9)",
            "1 2 3 4\n",
            ["plot of p", "x → 1 to 3, y ↑ 2 to 4"],
        ),
        (
            "grid map[2][3] of \".#\"
             rows sharks[3]: d in 1..4, c in 1..3, r in 1..2 where map[r-1][c-1] == '.'",
            "#..\n.##\n4 3 1\n2 1 2\n1 3 1\n",
            ["3 rows on 2 cells of map", "M25 5h0M5 15h0"],
        ),
        (
            "tree t on 1..3 as lists",
            "2 3 2\n1 1\n1 1\n",
            ["tree of t", "3 vertices, 2 leaves, depth 1"],
        ),
        (
            "line K in 0..1  if K == 1 { graph g on 1..4 simple as matrix of \"NY\" }",
            "1\nNYYN\nYNYN\nYYNN\nNNNN\n",
            ["graph of g", "4 vertices, 3 edges, 2 components"],
        ),
        (
            "line n in 0..10^50, a[2] in -10^50..0",
            "12345678901234567890 -123 0\n",
            [
                "1234567890123456… (20 digits)",
                "lengths of 2 numbers, up to 3 digits",
            ],
        ),
        (
            queries,
            "3\n<a> 1\nb\nb\n",
            [">&lt;a&gt;</text>", "3 lines"],
        ),
        (
            cases,
            "5\n1 2\n3 4\n5 6\n7 8\n9 9\n",
            [">78</text>", "First 4 of 5 cases"],
        ),
    ];
    for (format, input, expected) in examples {
        assert_holds(&pictured(format, r#"file = "given.in""#, input), &expected);
    }
}

#[test]
fn large_inputs_are_summarised() {
    let format = "line N in 1..200000\ntree edges on 1..N: u, v\ngrid g[640][640] in 0..9";
    let page = pictured(format, r#"generate = "random N=max edges.shape=path""#, "");
    assert_holds(
        &page,
        &[
            "width by depth: 200,000 vertices",
            "2 leaves",
            "640×640 in blocks of 10×10",
        ],
    );
    assert!(page.len() < 100_000, "the page has {} bytes", page.len());
}

#[test]
fn markup_in_a_problem_stays_text() {
    let page = report(&Sandbox::new(), &repository("tests/fixtures/report/marked"));
    assert_eq!(page.matches("<script").count(), 1);
    assert_eq!(page.matches("</script").count(), 1);
    for markup in [
        "<marquee",
        "<iframe",
        "<img src=x",
        "href=\"javascript",
        "href=\"http",
        "src=\"http",
    ] {
        assert!(!page.contains(markup), "{markup} got into the page");
    }
    assert_eq!(page.matches("<img ").count(), 1);
    assert_holds(
        &page,
        &[
            "<img src=\"data:image/svg+xml;base64,",
            "a<sub>i</sub>",
            "[image not shown: remote",
        ],
    );
    assert_holds(
        &page,
        &[
            "<h1>&lt;/script&gt;&lt;marquee&gt; &quot;title&quot; &amp; 100% \\",
            "표시",
        ],
    );
}

#[test]
fn solutions_that_cannot_run_or_surprise_are_warnings() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    let solutions = r#"solutions = [
  { source = "lost.py", expect = "AC" }, { source = "broken.c", expect = "AC" },
]
languages.python.run = "no-such-python {main}"
limits ="#;
    sandbox.edit("echo/problem.toml", "limits =", solutions);
    sandbox.write("echo/lost.py", "print(7)\n");
    sandbox.write("echo/broken.c", "int main(\n");
    sandbox
        .run(&["report", "echo", "--out", "page.html"])
        .exits(0)
        .says("warning: lost.py not run: `no-such-python` is needed")
        .says("warning: broken.c gets CE, but should get AC")
        .says("warning: no test reaches N.min, N.max");
    let expected = [
        "`no-such-python` is needed",
        "broken.c does not compile",
        "<dd>1 of 3</dd>",
        "the closest is 7",
    ];
    assert_holds(&page(&sandbox), &expected);
}

#[test]
fn a_problem_without_a_format_has_no_pictures() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    std::fs::remove_file(sandbox.path().join("echo/input.format")).unwrap();
    sandbox.edit(
        "echo/problem.toml",
        r#"generate = "random N=7""#,
        r#"file = "given.in""#,
    );
    sandbox.edit(
        "echo/problem.toml",
        "limits =",
        "validator = \"valid.c\"\nlimits =",
    );
    sandbox.write("echo/valid.c", "int main() { return 0; }\n");
    sandbox.write("echo/given.in", "7\n");
    let page = report(&sandbox, "echo");
    assert_holds(&page, &["There are no pictures", "<samp>7</samp>"]);
    assert!(!page.contains("<figure"));
}

#[test]
fn a_failure_leaves_the_old_page() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.write("echo/statement.en.md", "{{limts}}");
    sandbox.write("page.html", "old");
    sandbox
        .run(&["report", "echo", "--out", "page.html"])
        .exits(2)
        .says("there is no placeholder `limts`");
    assert_eq!(sandbox.read("page.html"), "old");
}

/// A problem of 40 cases in one test, whose wrong solutions fail on the 33rd.
fn with_cases() -> Sandbox {
    let sandbox = Sandbox::new();
    let numbers: String = (1..=40).map(|it| format!("{}\n", 100 + it)).collect();
    sandbox.write("deep/down/many.in", format!("40\n{numbers}"));
    sandbox.write(
        "deep/down/input.format",
        "cases T in 1..40 { line N in 1..10^5 }\n",
    );
    sandbox.write("deep/down/statement.en.md", r"Print $\frac{N}{1}$.");
    for (name, value) in [
        ("right", "n"),
        ("wrong", "n + (n == 133)"),
        ("stale", "n + (case == 32)"),
        ("crash", "n // (n != 133)"),
    ] {
        let program = format!(
            "def solve(case, n):\n    return {value}\n\
             for case in range(int(input())):\n    print(solve(case, int(input())))\n"
        );
        sandbox.write(&format!("deep/down/{name}.py"), program);
    }
    sandbox.write("deep/down/busy.py", "while True: pass\n");
    sandbox.write("deep/down/idle.py", "import time\ntime.sleep(99)\n");
    let manifest = r#"version = 2
name = "cases"
reference = "right.py"
limits = { time = 0.25, memory = 256, time_factors = { python = 4 } }
waivers = { "N.min" = "no need" }
solutions = [
  { source = "wrong.py", expect = "WA" }, { source = "stale.py", expect = "WA" },
  { source = "crash.py", expect = "RE" },
  { source = "busy.py", expect = "TLE" }, { source = "idle.py", expect = "TLE" },
]
groups = [{ name = "all", points = 7, constraints = ["N <= 10^3"], tests = [{ file = "many.in" }] }]
"#;
    sandbox.write("deep/down/problem.toml", manifest);
    sandbox
}

#[test]
fn the_page_answers_a_co_setters_questions() {
    let page = report(&with_cases(), "deep/down");
    assert_holds(
        &page,
        &[
            r#"right.py <span class="badge">reference</span>"#,
            r#"<td class="figure AC">7"#,
            "<h5>Case 33 of 40</h5>\n        <pre>133</pre>",
            // The whole file, where a preview would end after 17 lines.
            "\n139\n140</pre>",
            "<h5>Case 33 of 40, which it passes when no case comes before</h5>",
            "| ZeroDivisionError",
            r#"<span class="quiet">of 1 s</span>"#,
            r#"<td class="slowest">over 1 s "#,
            r#"<td class="slowest">stopped by the wall clock "#,
            "0.25 s (python ×4)",
            "N ≤ 10",
            r#"<dd>1 of 3 <span class="quiet">and 1 waived</span>"#,
            "casewright gen cases --test all/many",
            "<mfrac>",
        ],
    );
    assert_eq!(page.matches("<h5>Case 33 of 40").count(), 3);
    assert!(!page.contains("deep/down"));
}
