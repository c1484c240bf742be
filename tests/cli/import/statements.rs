//! TeX becomes Markdown.

use super::*;

fn with_statement(tex: &str) -> Sandbox {
    let sandbox = package(&[
        ("problem.yaml", ""),
        ("problem_statement/problem.tex", tex),
        ("problem_statement/map.png", "picture"),
    ]);
    add_test(&sandbox, "data/secret/1", 1);
    sandbox
}

#[test]
fn the_usual_markup_is_converted() {
    let tex = r"\problemname{A \& B}
  It's \emph{very {\bf plain}}: 50\% of $a_i
  \le 10^{{9}}$ -- see \texttt{a\_b}. % hidden
\section*{Input}
\begin{enumerate}
  \item One
  \begin{itemize} \item inner \end{itemize}
  \item Two * 2
\end{enumerate}
\begin{tabular}{|l|l|} \hline
  Group & $|s|$ \\ \hline 1 & A \& B \\
\end{tabular}
\begin{verbatim}
a_% {
\end{verbatim}
\includegraphics[width=3cm]{map}
\mystery{kept}";
    let markdown = r"It's *very **plain***: 50% of $a_i \le 10^{{9}}$ – see `a_b`.

## Input

1. One

   - inner
2. Two \* 2

| Group | $\|s\|$ |
| --- | --- |
| 1 | A & B |

```
a_% {
```

![](map.png)

`\mystery{kept}`

{{samples}}
";
    let sandbox = with_statement(tex);
    import(&sandbox)
        .exits(0)
        .says("lacks the effect of this TeX: \\mystery");
    assert_eq!(sandbox.read("twice/statement.en.md"), markdown);
    assert_eq!(manifest(&sandbox)["title"]["en"], "A & B");
    assert_eq!(sandbox.read("twice/map.png"), "picture");
    assert_eq!(
        sandbox.read("twice/original/problem_statement/problem.tex"),
        tex
    );
}

#[test]
fn broken_tex_does_not_stop_an_import() {
    let deep = "{".repeat(5000);
    for tex in [
        "$a",
        "\\",
        "\\verb",
        "\\begin{itemize",
        "}\\end{x}\\é",
        "\\begin{tabular}",
        "\\item[",
        &deep,
    ] {
        import(&with_statement(tex)).exits(0);
    }
}

#[test]
fn a_statement_in_another_encoding_is_kept_as_it_is() {
    let sandbox = with_statement("");
    sandbox.write(
        "package/problem_statement/problem.tex",
        b"ok\n\xc5\xeb\xc7\xe0\n",
    );
    import(&sandbox)
        .exits(0)
        .says("problem.tex:2: this line is not UTF-8");
    let kept = std::fs::read(
        sandbox
            .path()
            .join("twice/original/problem_statement/problem.tex"),
    );
    assert_eq!(kept.unwrap(), b"ok\n\xc5\xeb\xc7\xe0\n");
}

#[test]
fn the_samples_stand_where_the_tex_has_them() {
    let sandbox = with_statement(r"Legend. \remainingsamples \section{Notes} Above.");
    import(&sandbox).exits(0);
    assert_eq!(
        sandbox.read("twice/statement.en.md"),
        "Legend.\n\n{{samples}}\n\n## Notes\n\nAbove.\n"
    );
    import(&with_statement(r"\exmpfile{1.in}{1.out}"))
        .exits(0)
        .says(r"lacks the effect of this TeX: \exmpfile");
}

#[test]
fn the_format_takes_from_the_statement_what_the_tests_meet() {
    let tex = r"\problemname{Twice}
\section*{Input}
The only line contains an integer $k$ ($1 \le k \le 700$). It is guaranteed that $k$ is even.";
    let sandbox = with_statement(tex);
    import(&sandbox).exits(0);
    let format = sandbox.read("twice/input.format");
    assert!(
        format.starts_with("line k in 1..700  # statement\n"),
        "{format}"
    );
    assert!(
        format.contains("# unchecked rule: It is guaranteed that $k$ is even."),
        "{format}"
    );
}

#[test]
fn a_promise_that_an_answer_exists_becomes_a_guarantee() {
    let half = "n = int(input())\nif n % 2:\n    print(-1)\nelse:\n    print(n // 2)\n";
    let sandbox = package(&[
        ("problem.yaml", "name: Half\nlimits:\n  time_limit: 5\n"),
        (
            "problem_statement/problem.en.md",
            "## Input\n\nIt is guaranteed that an answer exists.\n",
        ),
        ("submissions/accepted/half.py", half),
        ("data/secret/1.in", "8\n"),
        ("data/secret/1.ans", "4\n"),
    ]);
    import_and_study(&sandbox).exits(0);
    assert_eq!(manifest(&sandbox)["guarantee"], "answer != -1");
}

#[test]
fn harden_adds_no_test_until_every_promise_is_checked() {
    let statement = "## Input\n\nOne line holds an integer $n$ ($1 \\le n \\le 50$). \
        You may assume that the clock is not at noon after $n$ hours.\n\n\
        ## Output\n\nIt is guaranteed that the answer is at most $40$.\n";
    let sandbox = package(&[
        ("problem.yaml", "name: Twice\nlimits:\n  time_limit: 5\n"),
        ("problem_statement/problem.en.md", statement),
        ("submissions/accepted/twice.py", "print(2 * int(input()))"),
        ("data/secret/1.in", "8\n"),
        ("data/secret/1.ans", "16\n"),
    ]);
    import_and_study(&sandbox).exits(0);
    assert_eq!(manifest(&sandbox)["guarantee"], "answer <= 40");
    let promise = "You may assume that the clock is not at noon after $n$ hours.";
    let harden = || {
        sandbox.run(&[
            "harden", "twice", "--effort", "1", "--inputs", "30", "--seed", "1",
        ])
    };
    harden().exits(2).says(promise).never_says("at most");
    assert!(!sandbox.path().join("twice/hardened.toml").exists());
    sandbox.write("wrong.py", "print(16)");
    let found = sandbox.run(&["stress", "twice", "wrong.py", "--seed", "1"]);
    found.exits(1).says(&format!(
        "not checked against this rule of the statement: {promise}"
    ));

    let line = format!("# unchecked rule: {promise}");
    sandbox.edit("twice/input.format", &line, "require n % 12 != 0");
    harden().says("Added");
    sandbox.run(&["build", "twice"]).exits(0);
}

#[test]
fn a_promise_stays_unchecked_beside_a_validator_that_is_not_seen_to_check_it() {
    let is_unchecked = |promise: &str, validator: (&str, &str)| {
        let statement = format!("## Input\n\nOne line holds an integer $n$, the hour. {promise}\n");
        let sandbox = package(&[
            ("problem.yaml", "name: Twice\nlimits:\n  time_limit: 5\n"),
            ("problem_statement/problem.en.md", &statement),
            ("submissions/accepted/twice.py", "print(2 * int(input()))"),
            ("data/secret/1.in", "1\n"),
            ("data/secret/1.ans", "2\n"),
            ("data/secret/2.in", "49\n"),
            ("data/secret/2.ans", "98\n"),
            validator,
        ]);
        import_and_study(&sandbox).exits(0);
        let line = format!("# unchecked rule: {promise}");
        sandbox.read("twice/input.format").contains(&line)
    };
    let python = |rule| format!("n = int(input())\nexit(42 if 1 <= n <= 50{rule} else 43)\n");
    let (lax, strict) = (python(""), python(" and n % 2"));
    let lax = ("input_validators/check.py", &*lax);
    let strict = ("input_validators/check.py", &*strict);
    let script = ("input_validators/check.ctd", "INT(1, 50) NEWLINE\n");

    let simple = "You may assume that the hour is a lucky one.";
    assert!(is_unchecked(simple, lax) && is_unchecked(simple, script));
    assert!(!is_unchecked(simple, strict));
    assert!(is_unchecked(
        "You may assume that there exists a way home.",
        strict
    ));
    assert!(is_unchecked("It is generated uniformly at random.", strict));
    assert!(!is_unchecked("No hour is the same as another.", lax));
}

#[test]
fn a_solution_at_the_edge_of_the_tolerance_is_not_the_reference() {
    let settings = "name: Third\nvalidator_flags: float_tolerance 1e-4\nlimits:\n  time_limit: 5\n";
    let sandbox = package(&[
        ("problem.yaml", settings),
        (
            "submissions/accepted/a-low.py",
            "print(int(input()) / 3 * 0.99991)",
        ),
        (
            "submissions/accepted/b-high.py",
            "print(int(input()) / 3 * 1.00009)",
        ),
        ("submissions/accepted/c-plain.py", "print(int(input()) / 3)"),
        ("data/secret/1.in", "8\n"),
        ("data/secret/1.ans", "2.666667\n"),
    ]);
    import_and_study(&sandbox).exits(0);
    assert_eq!(
        manifest(&sandbox)["reference"]["source"],
        "submissions/accepted/c-plain.py"
    );
    sandbox.run(&["judge", "twice"]).exits(0).says("a-low.py");
}
