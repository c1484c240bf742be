//! Which cases the single SWEA file keeps.

use crate::common::Sandbox;

/// A program that answers each case N with `formula`, in which `last` is the case before.
fn solution(formula: &str) -> String {
    format!(
        r##"#include <stdio.h>
int main() {{
    int cases, n, last = 0;
    scanf("%d", &cases);
    for (int t = 1; t <= cases; t++, last = n) {{
        scanf("%d", &n);
        printf("#%d %d\n", t, {formula});
    }}
}}
"##
    )
}

/// Exports the two tests below under the given limits on T and N, and returns the warnings and the cases kept.
fn choose(count: &str, total: u32) -> (String, Vec<u32>) {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.write(
        "echo/input.format",
        format!("line T in {count} repeat T {{ line N in 1..99 total <= {total} }}"),
    );
    sandbox.write("echo/a.in", "4\n2\n1\n42\n3\n");
    sandbox.write("echo/b.in", "4\n4\n30\n31\n5\n");
    sandbox.edit(
        "echo/problem.toml",
        "{ generate = \"random N=7\" }",
        "{ file = \"a.in\" }, { file = \"b.in\" }",
    );
    sandbox.set(r#"solutions = [{ source = "rare.c", expect = "WA" }, { source = "stale.c", expect = "WA" }]"#);
    sandbox.write("echo/echo.c", solution("n"));
    sandbox.write("echo/rare.c", solution("n == 42 ? 0 : n"));
    sandbox.write("echo/stale.c", solution("last == 30 && n == 31 ? 0 : n"));
    let warnings = sandbox.export("echo", "swea").stderr;
    sandbox
        .run(&["validate", "echo", "swea/input.txt", "--strict"])
        .exits(0);
    sandbox
        .run(&["check", "echo", "swea/input.txt", "swea/output.txt"])
        .exits(0);
    (
        warnings,
        sandbox
            .read("swea/input.txt")
            .lines()
            .skip(1)
            .map(|line| line.parse().unwrap())
            .collect(),
    )
}

#[test]
fn it_keeps_what_rejects_and_then_what_reaches_bounds() {
    let (warnings, cases) = choose("1..4", 200);
    assert_eq!(cases, [1, 42, 30, 31]);
    assert!(
        warnings.contains("keeps 4 of the suite's 8 cases, and rejects 2 of 2"),
        "{warnings}"
    );
}

#[test]
fn it_keeps_to_a_total_and_a_fixed_count_and_says_what_is_lost() {
    let (warnings, cases) = choose("4..4", 70);
    assert_eq!(cases.len(), 4);
    assert!(
        warnings.contains("gets AC on input.txt") && warnings.contains("rejects 1 of 2"),
        "{warnings}"
    );
}
