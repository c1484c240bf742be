//! One sentence or notation at a time, and the format that it gives. The statements here are made up.

use super::statements::{followed, markdown, read};

#[test]
fn phrases_become_the_constructs_that_say_them() {
    let list = [r"$N$ $K$", r"$A_1$ $\dots$ $A_N$"];
    let rows = [
        r"$N$ $K$",
        "$x_1$ $y_1$ $w_1$",
        r"$\vdots$",
        "$x_N$ $y_N$ $w_N$",
    ];
    let pairs = [r"$N$ $K$", r"$x_1$ $y_1$ $x_2$ $y_2$ $\dots$ $x_N$ $y_N$"];
    let word = [r"$N$ $K$", "$S$"];
    let matrix = [
        r"$N$ $K$",
        r"$A_{1,1}\dots A_{1,N}$",
        r"$\vdots$",
        r"$A_{N,1}\dots A_{N,N}$",
    ];
    for (picture, sample, constraint, expected) in [
        (
            &list[..],
            "1 2 1",
            r"For each $1 \le i \le K$, there is $j$ such that $A_j = i$.",
            "in 1..K covering",
        ),
        (
            &list,
            "1 -1 3",
            r"$A_i$ is between $1$ and $N$, or $-1$.",
            "A[N] in -1..N require",
        ),
        (
            &list,
            "1 2 1",
            r"$A_1 + \dots + A_N \le N + K$",
            "A[N] in 1..N+K require",
        ),
        (
            &list,
            "1 2 1",
            r"There is at least one $i$ such that $A_i = 2$.",
            "any(i in 0..N-1: A[i] == 2)",
        ),
        (
            &rows,
            "7 8 1\n7 9 1\n8 8 1",
            r"$(x_i, y_i) \ne (x_j, y_j)$",
            "distinct (x, y):",
        ),
        (
            &rows,
            "7 8 1\n7 9 1\n8 8 1",
            "No two cats are at the same point.",
            "distinct (x, y):",
        ),
        (
            &pairs,
            "1 5 2 6 3 7",
            r"$1 \le x_i < y_i \le 9$",
            "[N] of (x in 1..8, y in x+1..9)",
        ),
        (&word, "12", r"$0 \le S < 10^{500}$", "S in 0..10^500-1"),
        (
            &word,
            "120",
            "$S$ is an $N$-digit positive integer.",
            r#"matching "[1-9][0-9]*" length N"#,
        ),
        (
            &word,
            "o#o",
            "$S$ contains exactly $K$ `o`s.",
            "== 'o') == K",
        ),
        (
            &matrix,
            "011\n100\n100",
            "$A$ is the adjacency matrix of a simple graph.",
            "simple as matrix",
        ),
        (
            &list,
            "1 2 1",
            "For each $k$, there are at most $2$ indices $i$ such that $A_i = k$.",
            "A[at] == value) <= 2",
        ),
        (
            &word,
            "oto",
            "$S$ is a permutation of `too`.",
            r#"of "to" length 3 require"#,
        ),
        (
            &word,
            "abc",
            "The letters of $S$ are distinct.",
            "i == j or S[i] != S[j]",
        ),
    ] {
        let statement = markdown(&[r"$1 \le N, K \le 10^5$", constraint], picture);
        let format = read(&statement, &[&format!("3 2\n{sample}\n")]);
        assert!(format.contains(expected), "{constraint}\n{format}");
    }
}

#[test]
fn rules_on_whole_lists_are_not_read_as_rules_on_each_element() {
    let picture = ["$N$", r"$A_1$ $\dots$ $A_N$", r"$B_1$ $\dots$ $B_N$"];
    for (constraint, expected) in [
        (
            r"$(A_1, \dots, A_N) \ne (1, \dots, N)$",
            "any(i in 0..N-1: A[i] != i+1)",
        ),
        (
            r"$(A_1, \dots, A_N) \ne (B_1, \dots, B_N)$",
            "any(i in 0..N-1: A[i] != B[i])",
        ),
        (
            r"$B_i \notin \{A_1, \dots, A_N\}$",
            "j in 0..N-1: B[i] != A[j])",
        ),
        (
            "$B$ contains at least one odd number.",
            "any(i in 0..N-1: B[i] % 2 != 0)",
        ),
        (
            r"$B_i > 5$ for some $1 \le i \le N$.",
            "any(i in 0..N-1: B[i] > 5)",
        ),
        ("The sums of $A$ and $B$ are equal.", "sum(A) == sum(B)"),
        (
            r"$A_i$ $(1 \le i \le N)$ is even.",
            "all(i in 0..N-1: A[i] % 2 == 0)",
        ),
        ("$A_i$ and $B_i$ are coprime.", "gcd(A[i], B[i]) == 1"),
    ] {
        let statement = markdown(&[r"$1 \le N, A_i, B_i \le 10^5$", constraint], &picture);
        let format = read(&statement, &["2\n4 8\n5 7\n"]);
        assert!(format.contains(expected), "{constraint}\n{format}");
    }
}

#[test]
fn a_word_has_the_letters_the_ends_and_the_length_that_are_stated() {
    for (constraints, expected) in [
        (
            &["$S$ is a string consisting of `a`, `b`, `c`, and `?`."][..],
            r#"of "?abc""#,
        ),
        (&["$S$ consists of `a`-`f`."], r#"of "a-f""#),
        (&["$S$ only contains the letters `a-f`."], r#"of "a-f""#),
        (
            &["$S$ consists of `a`-`f`.", "$S$ ends with `ba` or `fed`."],
            r#""[a-f]*(ba|fed)""#,
        ),
        (
            &["$S$ consists of `a`-`f`.", "$S$ starts with `ab`."],
            r#""ab[a-f]*""#,
        ),
        (
            &["No two adjacent letters in $S$ are equal."],
            "S[i] != S[i+1]",
        ),
        (&["$S$ has 2-70 letters."], "length 2..70"),
        (&["$|S| = N$", r"$1 \le N \le 70$"], "length 1..70"),
        (
            &[r"$3 \le N \le 70$", "$S$ is a string of length $N-1$."],
            "length 2..69",
        ),
    ] {
        let format = read(&markdown(constraints, &["$S$"]), &["abcba\n"]);
        assert!(format.contains(expected), "{constraints:?}\n{format}");
    }
}

#[test]
fn a_grid_may_have_two_subscripts_with_no_comma() {
    let picture = [
        "$H$ $W$ $r$ $c$",
        r"$a_{11} \dots a_{1W}$",
        "$.$",
        "$.$",
        r"$a_{H1} \dots a_{HW}$",
    ];
    for (constraint, expected) in [
        ("$a_{r,c}$ is `#`.", "a[r-1][c-1] == '#'"),
        (
            "There is at least one empty cell.",
            "a[row][column] == '.')",
        ),
        (r"$r + c \le H W$", "r + c <= H * W"),
    ] {
        let statement = markdown(
            &[
                r"$1 \le r \le H \le 9$",
                r"$1 \le c \le W \le 9$",
                constraint,
            ],
            &picture,
        );
        let format = read(&statement, &["2 3 1 2\n.#.\n...\n"]);
        assert!(format.contains(expected), "{constraint}\n{format}");
    }
    let deep = "There is at least one path to the exit.";
    let inference = followed(&markdown(&[deep], &picture), &["2 3 1 2\n.#.\n...\n"]);
    assert_eq!(inference.unread()[0].text, deep);
}

#[test]
fn a_bound_may_be_spaced_corrected_or_implied() {
    for (constraint, expected) in [
        (r"$1 \le K \le 20$ $000$", "K in 1..20000"),
        (r"$1 \le K \le 20 \ 000$", "K in 1..20000"),
        (
            r"<s>$1 \le K \le 5$</s> $1 \le K \le 70$ (fixed at 21:30)",
            "K in 1..70",
        ),
        (r"$1 \le K$, $2K - 1 \le N$", "K in 1..N require"),
    ] {
        let statement = markdown(&[r"$1 \le N \le 5000$", constraint], &["$N$ $K$"]);
        let format = read(&statement, &["9 2\n"]);
        assert!(format.contains(expected), "{constraint}\n{format}");
    }
}

#[test]
fn distinct_edges_of_a_directed_graph_may_be_loops() {
    let constraints = [
        r"$1 \le N, M \le 99$",
        r"$1 \le u_i, v_i \le N$",
        r"$(u_i, v_i) \ne (u_j, v_j)$",
    ];
    let picture = ["$N$ $M$", "$u_1$ $v_1$", r"$\vdots$", "$u_M$ $v_M$"];
    let statement =
        "You are given a directed graph.\n".to_owned() + &markdown(&constraints, &picture);
    let format = read(&statement, &["3 3\n1 1\n1 2\n2 1\n"]);
    assert!(
        format.contains("distinct: u in 1..N, v in 1..N"),
        "{format}"
    );
}

#[test]
fn prose_may_mention_a_value_before_its_row() {
    let statement = r"## Input
        The first row contains an odd integer $K$ ($1 \le K \le 99$), the length of the string $s$.
        The second row contains the string $s$.
        The third row contains two integers $x_{min}$ and $x_{max}$ ($0 \le x_{min} < x_{max} \le 50$).
        ## Points
        The first group has $K \le 3$.";
    let format = read(statement, &["3\nabc\n4 9\n"]);
    assert!(
        format.starts_with("line K in 1..99 require K % 2 == 1"),
        "{format}"
    );
    assert!(
        format.ends_with("line xmin in 0..49, xmax in xmin+1..50"),
        "{format}"
    );
}

#[test]
fn a_list_that_does_not_count_up_by_one_is_left_unread() {
    let picture = ["$N$", r"$A_1$ $\dots$ $A_N$", r"$B_1$ $\dots$ $B_N$"];
    for other in [r"(1, 3, \dots, 2N-1)", r"(B_N, \dots, B_1)"] {
        let constraint = format!(r"$(A_1, \dots, A_N) \ne {other}$");
        let inference = followed(&markdown(&[&constraint], &picture), &["2\n4 8\n5 7\n"]);
        assert_eq!(inference.unread()[0].text, constraint);
    }
}
