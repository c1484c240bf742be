//! What a statement and `--where` add to the samples. The statements here are made up.

use super::*;
use casewright_infer::Statement;

pub(super) fn followed(statement: &str, files: &[&str]) -> Inference {
    let statement = Statement::read(statement);
    let samples = samples(files);
    let mut inference = statement.infer(&samples).unwrap();
    inference.follow(&statement, &samples).unwrap();
    inference
}

/// The format of a statement that is understood in full.
pub(super) fn read(statement: &str, files: &[&str]) -> String {
    let inference = followed(statement, files);
    assert_eq!(inference.unread(), [], "{}", inference.format());
    checked(&inference, files)
}

pub(super) fn unchecked_rules(inference: &Inference) -> Vec<String> {
    let read = |text: &str| {
        casewright_validators::InputFormat::parse(text)
            .unwrap()
            .unchecked_rules()
    };
    let text = inference.format();
    assert_eq!(
        read(&text.replace('\n', "\r").replace(' ', "\u{a0}")),
        read(&text)
    );
    read(&text)
}

pub(super) fn markdown(constraints: &[&str], rows: &[&str]) -> String {
    let constraints = constraints.join("\n- ");
    let rows = rows.join("\n> ");
    format!("## Constraints\n- {constraints}\n## Input\n> {rows}\n## Output\n$1 \\le N \\le 1$")
}

#[test]
fn a_picture_of_the_input_settles_what_a_sample_cannot() {
    let statement = markdown(
        &[
            r"$2 \le N, M \le 1.5 \times 10^5$",
            r"$1 \le l_i &lt; r_i \le N$",
        ],
        &["$N$ $M$", "$l_1$ $r_1$", r"$\vdots$", "$l_M$ $r_M$"],
    );
    assert_eq!(
        read(&statement, &["3 3\n1 2\n2 3\n1 3\n"]),
        "line N in 2..150000, M in 2..150000 rows items[M]: l in 1..N-1, r in l+1..N"
    );
}

#[test]
fn line_ends_spaces_and_composed_letters_make_no_difference() {
    let statement = "입력\n첫째 줄에 N이 주어진다.\n제한\n3 ≤ N ≤ 15\n";
    for saved in [
        statement.replace('\n', "\r"),
        statement.replace('\n', "\r\n"),
        statement.replace(' ', "\u{a0}"),
        statement.replace('제', "\u{110c}\u{1166}"),
        statement.replace('줄', "\u{110c}\u{116e}\u{11af}"),
    ] {
        assert_eq!(read(&saved, &["5\n"]), "line N in 3..15", "{saved:?}");
    }
}

#[test]
fn constraints_on_a_list_become_its_modifiers() {
    for (constraint, expected) in [
        (
            r"$0 < A_1 < \dots < A_N \le 99$",
            "in 1..99 distinct sorted",
        ),
        (r"$|A_i| \le 10^9$ $(1 \le i \le N)$", "in -10^9..10^9"),
        (
            r"$(A_1, \dots, A_N)$ is a permutation of $(1, \dots, N)$.",
            "permutation",
        ),
        (
            r"$A_i$ is an integer between $0$ and $2^{30}-1$.",
            "in 0..2^30-1",
        ),
    ] {
        let statement = markdown(
            &[r"$1 \le N \le 50$", constraint],
            &["$N$", r"$A_1$ $\dots$ $A_N$"],
        );
        let expected = format!("line N in 1..50 line A[N] {expected}");
        assert_eq!(read(&statement, &["3\n1 2 3\n"]), expected);
    }
}

#[test]
fn a_graph_has_all_the_properties_that_are_named() {
    let statement = markdown(
        &[
            r"$2 \le N \le 9$",
            r"$N-1 \le M \le \frac{N(N-1)}{2}$",
            r"$1 \le u_i, v_i \le N$",
            "It is a connected simple graph.",
        ],
        &["$N$ $M$", "$u_1$ $v_1$", r"$\vdots$", "$u_M$ $v_M$"],
    );
    assert_eq!(
        read(&statement, &["3 2\n1 2\n3 2\n"]),
        "line N in 2..9, M in N-1..N*(N-1)/2 graph edges[M] on 1..N simple connected: u, v"
    );
}

#[test]
fn prose_reads_alike_in_tex_html_and_pasted_text() {
    let tex = r"\section*{Input}
        The first line contains the number of test cases $t$ ($1 \le t \le 10\,000$).

        The first line of each test case contains an integer $n$ ($1 \le n \le 2 \cdot 10^5$).
        The second line contains a string $s$ of length $n$ consisting of the
        characters \texttt{0} and \texttt{1}. % or 2

        The sum of $n$ over all test cases does not exceed $2 \cdot 10^5$.
        \section*{Output}";
    let pasted = "Input
        The first line contains the number of test cases t (1≤t≤10000).
        The first line of each test case contains an integer n (1≤n≤2⋅105).
        The second line contains a string s of length n consisting of the characters '0' and '1'.
        The sum of n over all test cases does not exceed 2⋅105.
        Output";
    let html = pasted
        .replace("105", "10<sup>5</sup>")
        .replace('≤', " &le; ")
        .replace('\n', "</div><div>");
    for statement in [tex, pasted, &html] {
        assert_eq!(
            read(statement, &["2\n2\n10\n1\n1\n"]),
            r#"cases t in 1..10000 { line n in 1..2*10^5 total <= 2*10^5 line s of "01" length n }"#
        );
    }
}

#[test]
fn digits_that_are_written_together_are_compared_as_letters() {
    let statement = markdown(
        &[r"$1 \le N \le 9$", r"$1 \le A_i \le 8$"],
        &["$N$", r"$A_1A_2\dots A_N$"],
    );
    let format = InputFormat::parse(&read(&statement, &["3\n182\n"])).unwrap();
    assert!(format.validate(b"2\n81\n").is_ok());
    assert!(format.validate(b"2\n10\n").is_err());
}

#[test]
fn korean_is_read() {
    let statement = "입력
        첫째 줄에 N과 M이 주어진다. (3 ≤ N, M ≤ 15)
        둘째 줄부터 M개의 줄에 r, c, d가 주어진다. (1 ≤ r ≤ N, 1 ≤ c ≤ N)
        d는 1 이상 4 이하이다.
        출력";
    assert_eq!(
        read(statement, &["3 3\n1 2 1\n3 3 2\n2 1 1\n"]),
        "line N in 3..15, M in 3..15 rows items[M]: r in 1..N, c in 1..N, d in 1..4"
    );
}

#[test]
fn what_is_not_understood_or_not_true_is_listed() {
    let unread = [
        r"$N \le 2$",
        "An answer exists.",
        r"Unless it rains, $N \le 7$.",
    ];
    let constraints = [&[r"$1 \le N$"], &unread[..]].concat();
    let inference = followed(&markdown(&constraints, &["$N$"]), &["5\n"]);
    assert_eq!(unchecked_rules(&inference), unread);
    let format = inference.format();
    assert!(
        format.starts_with("line N in 1..10  # statement; guessed from N = 5\n"),
        "{format}"
    );
    assert!(
        format.contains("# unchecked rule: An answer exists.\n"),
        "{format}"
    );
}

#[test]
fn no_part_of_a_statement_leads_to_a_format_that_refuses_a_sample() {
    let constraints = [
        r"$1 \le N \le 10^{99}$ 이하",
        r"$A_i \ne A_{i+1}$, `x",
        r"$\sum_{i=1}^N A_i \le 9^{9^9}$ (((|",
    ];
    let statement = markdown(&constraints, &["$N$", r"$A_1$ $\dots$ $A_N$"]);
    for (end, _) in statement.char_indices().step_by(5) {
        let files = ["2\n4 7\n"];
        checked(&followed(&statement[..end], &files), &files);
    }
}

#[test]
fn a_condition_widens_a_guess_or_adds_a_rule() {
    let files = ["3\n1 70 20\n"];
    let mut inference = inference(&files).unwrap();
    for condition in ["N in 2..1000", "a[0] == 1"] {
        inference.assume(condition, &samples(&files)).unwrap();
    }
    assert_eq!(
        checked(&inference, &files),
        "line N in 2..1000 line a[N] in 1..100 require a[0] == 1"
    );
    assert_eq!(inference.format().matches("# --where").count(), 2);
    for (condition, cause) in [("N <= 2", "0.in breaks it"), ("Z > 1", "`Z` is not known")] {
        let error = inference.assume(condition, &samples(&files)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn things_are_kept_to_the_cells_that_a_statement_allows() {
    let constraints = [
        r"$1 \le r \le H \le 9$",
        r"$1 \le c \le W \le 9$",
        "$S_{r,c}$ is not `#`.",
    ];
    let picture = [
        "$H$ $W$",
        r"$S_{1,1}\dots S_{1,W}$",
        r"$\vdots$",
        r"$S_{H,1}\dots S_{H,W}$",
        "$r$ $c$",
    ];
    let format = read(&markdown(&constraints, &picture), &["2 3\n.#.\n#..\n2 3\n"]);
    assert!(format.ends_with("require S[r-1][c-1] != '#'"), "{format}");
}

#[test]
fn the_story_says_which_queries_store_and_take() {
    let constraints = [
        r"$1 \le Q, x \le 99$",
        "When a query of the second type is given, $x$ is in the box.",
        "There is at least one query of type $2$.",
    ];
    let picture = ["$Q$", r"$query_1$", r"$\vdots$", r"$query_Q$"];
    let story = "- `1 x`: Put $x$ into the box.\n- `2 x`: Remove $x$ from the box.\n";
    let format = read(
        &(story.to_owned() + &markdown(&constraints, &picture)),
        &["2\n1 5\n2 5\n"],
    );
    let format = InputFormat::parse(&format).unwrap();
    assert!(format.validate(b"3\n1 7\n1 8\n2 7\n").is_ok());
    assert!(format.validate(b"3\n1 7\n2 7\n2 7\n").is_err());
    assert!(format.validate(b"1\n1 7\n").is_err());

    let story =
        "- `1 x`: If $x$ is in the box, remove it. Otherwise, add it.\n- `2 x`: Print it.\n";
    let statement = story.to_owned() + &markdown(&constraints, &picture);
    let format = read(&statement, &["2\n1 5\n2 5\n"]);
    assert!(format.contains("if has(stored, x) { remove x"), "{format}");
}

#[test]
fn a_hyphen_before_a_number_is_no_minus() {
    let statement = markdown(
        &["$S$ is a length-$3$ string consisting of `a` and `b`."],
        &["$S$"],
    );
    assert_eq!(read(&statement, &["aba\n"]), r#"line S of "ab" length 3"#);
}

#[test]
fn a_condition_may_hold_for_exactly_one_element() {
    let statement = markdown(
        &[
            r"$1 \le N, K, A_i \le 9$",
            "There is exactly one $i$ such that $A_i = K$.",
        ],
        &["$N$ $K$", r"$A_1$ $\ldots$ $A_N$"],
    );
    let format = read(&statement, &["3 2\n1 2 1\n"]);
    assert!(
        format.ends_with("require count(i in 0..N-1: A[i] == K) == 1"),
        "{format}"
    );
}

#[test]
fn three_words_that_are_a_permutation_are_no_anagram() {
    let statement = markdown(
        &["$S_1, S_2, S_3$ are a permutation of `x`, `y`, `z`."],
        &["$S_1$ $S_2$ $S_3$"],
    );
    let format = checked(&followed(&statement, &["x y z\n"]), &["z x y\n"]);
    assert!(!format.contains("count"), "{format}");
}

#[test]
fn a_pattern_of_the_samples_goes_if_they_break_it_under_the_statement() {
    let statement = markdown(
        &[
            r"$2 \le N \le 16$, $0 \le M \le 99$",
            r"$1 \le A_i, B_i, C_i \le N$",
            r"$(A_i, B_i) \neq (A_j, B_j)$ if $i \neq j$.",
            "Nobody contradicts the others.",
        ],
        &[
            "$N$ $M$",
            "$A_1$ $B_1$ $C_1$",
            r"$\vdots$",
            "$A_M$ $B_M$ $C_M$",
        ],
    );
    let files = [
        "6 2\n2 3 3\n6 4 2\n",
        "4 0\n",
        "9 5\n6 7 3\n9 1 8\n4 5 1\n7 2 2\n6 2 5\n",
    ];
    checked(&followed(&statement, &files), &files);
}

#[test]
fn a_word_with_limits_of_its_own_is_not_drawn_from_a_list() {
    let names = r#"line N in 2..9  line S[N] of "a-z" length 2..3 distinct  line M in 3..9  line T[M] from S"#;
    let tests = suite(names, &["", "N=max", "M=max", "N=min"]);
    let files = Vec::from_iter(tests.iter().map(|it| str::from_utf8(it.as_ref()).unwrap()));
    let format_with = |longest: u32| {
        let own = format!(r"$1 \le |T_i| \le {longest}$");
        let rows = [
            "$N$",
            r"$S_1$ $\ldots$ $S_N$",
            "$M$",
            r"$T_1$ $\ldots$ $T_M$",
        ];
        followed(&markdown(&[r"$1 \le |S_i| \le 9$", &own], &rows), &files).format()
    };
    assert!(format_with(9).contains("from S"), "{}", format_with(9));
    assert!(!format_with(3).contains("from S"));
}

#[test]
fn quoted_letters_narrow_their_set_and_a_pronoun_looks_back() {
    let statement = r"## Input
        The first line contains an integer $n$ ($1 \le n \le 9$).
        The second line contains a string $s$ of uppercase letters `A` or `B` of length $n$.
        Each of the next $n$ lines contains an integer $d$ ($1 \le d \le 1 \, 000$).
        They are listed in strictly increasing order.";
    assert_eq!(
        read(statement, &["2\nAB\n3\n7\n"]),
        r#"line n in 1..9 line s of "AB" length n rows items[n]: d in 1..1000 distinct sorted"#
    );
}

#[test]
fn things_that_share_nothing_are_distinct() {
    let statement = r"## Input
        The first line contains an integer $n$ ($1 \le n \le 9$).
        Each of the next $n$ lines contains an integer $t$ ($1 \le t \le 99$).
        No two trains have the same speed.";
    assert_eq!(
        read(statement, &["2\n7\n3\n"]),
        "line n in 1..9 rows items[n]: t in 1..99 distinct"
    );
}

#[test]
fn values_without_names_take_what_their_own_sentences_say() {
    let statement = r"## Input
The first line has two positive integers $P \le 40$ and $Q \le 70$.
Each of the next $P$ lines contains a city. It is non-empty, and has a length of at most $20$. It only contains lowercase letters.
This is followed by $Q$ lines, each with a positive integer not exceeding $900$.";
    assert_eq!(
        read(statement, &["2 1\nrome\nbern\n5\n"]),
        r#"line P in 1..40, Q in 1..70 rows items[P]: s of "a-z" length 1..20 rows items2[Q]: x in 1..900"#
    );
}

#[test]
fn one_sentence_may_tell_of_two_lines_or_of_every_value() {
    let statement = r"## Input
The first line has an integer $n$ ($2 \le n \le 30$), followed by $n$ lines with integers $x$ and $y$.
All coordinates are at most $500$ in absolute value.
The last line has $a$ and $b$ ($1 \le a \ne b \le n$).";
    assert_eq!(
        read(statement, &["2\n1 -4\n3 3\n2 1\n"]),
        "line n in 2..30 rows items[n]: x in -500..500, y in -500..500 line a in 1..n, b in 1..n require a != b"
    );
}

#[test]
fn columns_may_be_called_i_and_j() {
    let statement = r"## Input
The first line has $n$ ($2 \le n \le 9$). Then follow $n$ lines with integers $i$, $j$ ($1 \le i, j \le 7$, $j \ne i$).";
    let format = read(statement, &["2\n1 4\n3 2\n"]);
    assert!(
        format.ends_with("i in 1..7, j in 1..7 require all(at in 0..n-1: j[at] != i[at])"),
        "{format}"
    );
}

#[test]
fn a_second_table_may_use_the_names_of_the_first() {
    let statement = r"## Input
The first line has $n$ and $m$ ($1 \le n, m \le 9$).
Each of the next $n$ lines has two integers $x$ and $r$ ($0 \le x \le 50$, $1 \le r \le 60$).
Each of the next $m$ lines has two integers $x$ and $h$ ($0 \le x \le 70$, $1 \le h \le 80$).";
    assert_eq!(
        read(statement, &["1 1\n20 40\n30 25\n"]),
        "line n in 1..9, m in 1..9 rows items[n]: x in 0..50, r in 1..60 rows items2[m]: x2 in 0..70, h in 1..80"
    );
}
