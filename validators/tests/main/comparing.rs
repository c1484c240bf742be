//! What the built-in checkers forgive, and what they say about the rest.

use casewright_validators::Checker;

#[track_caller]
fn assert_reasons(checker: Checker, answer: &str, table: &[(&str, &str)]) {
    for (output, expected) in table {
        let reason = checker
            .check(output.as_bytes(), answer.as_bytes())
            .err()
            .map(|mismatch| mismatch.to_string())
            .unwrap_or_default();
        assert_eq!(reason, *expected, "{output:?}");
    }
}

#[test]
fn tokens_forgive_layout_and_nothing_else() {
    assert_reasons(
        Checker::Tokens,
        "12 yes\n7\n",
        &[
            ("12\tyes\r\n\r\n7", ""),
            ("12 YES\n7\n", "line 1: expected `yes`, found `YES`"),
            ("12 yes\n07\n", "line 2: expected `7`, found `07`"),
            ("12 yes\n78\n", "line 2: expected `7`, found `78`"),
            ("12 yes\n", "line 2: the output ends where `7` was expected"),
            (
                "12 yes\n7\n8",
                "line 3: extra output `8` after the end of the answer",
            ),
            (" \n", "the output is empty; expected `12`"),
            (
                "\0\0",
                "line 1: expected `12`, found bytes that are not text",
            ),
        ],
    );
    assert_reasons(
        Checker::CaseBlind,
        "Yes\n",
        &[("yES", ""), ("no", "line 1: expected `Yes`, found `no`")],
    );
}

#[test]
fn a_difference_is_found_at_every_offset() {
    let answer = "123 45\n".repeat(100);
    for offset in 0..answer.len() {
        let mut output = answer.clone().into_bytes();
        output[offset] = b'9';
        assert!(
            Checker::Tokens.check(&output, answer.as_bytes()).is_err(),
            "{offset}"
        );
    }
}

#[test]
fn exact_forgives_only_the_final_newline() {
    assert_reasons(
        Checker::Exact,
        "a b\nc\n",
        &[
            ("a b\nc", ""),
            (
                "a b \nc\n",
                "line 1, column 4: expected `\\n`, found ` \\n`",
            ),
        ],
    );
}

#[test]
fn cases_are_named() {
    assert_reasons(
        Checker::Cases,
        "#1 5\n#2 6\n",
        &[
            ("#1 5\n#2 7\n", "case 2: expected `6`, found `7`"),
            ("5\n6\n", "case 1: the label `#1` is missing; found `5`"),
            (
                "#0 5\n#1 6\n",
                "case 1: the label is `#0` where `#1` was expected",
            ),
            ("#1 5\n", "case 2: the output ends where `#2` was expected"),
        ],
    );
}

#[test]
fn floats_have_a_tolerance_and_integers_none() {
    let accepts = |output: &str, answer: &str| {
        Checker::Floats {
            absolute: 1e-6,
            relative: 1e-6,
        }
        .check(output.as_bytes(), answer.as_bytes())
        .is_ok()
    };
    for (output, answer) in [
        ("0.500001", "0.5"),
        ("1000000.9", "1000000.0"),
        ("1.0000001e300", "1e300"),
        ("2", "2.0"),
        ("5.000001", "5"),
    ] {
        assert!(accepts(output, answer), "{output} {answer}");
    }
    for (output, answer) in [
        ("0.500002", "0.5"),
        ("10000001", "10000000"),
        ("10000001.0", "10000000"),
        ("nan", "1.0"),
        ("1.0", "inf"),
        ("1.0", "nan"),
        ("1e999", "1e998"),
    ] {
        assert!(!accepts(output, answer), "{output} {answer}");
    }
}
