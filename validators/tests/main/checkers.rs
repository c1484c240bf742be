//! The checkers of lines and reals, and conditions on an answer.

use casewright_validators::{AnswerCondition, Checker, InputFormat};

const FLOATS: Checker = Checker::Floats {
    absolute: 1e-6,
    relative: 1e-6,
};

/// Empty if the output is accepted.
fn reason(checker: Checker, output: &str, answer: &str) -> String {
    let verdict = checker.check(output.as_bytes(), answer.as_bytes());
    verdict
        .err()
        .map(|mismatch| mismatch.to_string())
        .unwrap_or_default()
}

#[test]
fn lines_forgive_only_trailing_space() {
    for (output, expected) in [
        ("1 2\n\n 3", ""),
        ("1 2 \t\r\n\r\n 3\r\n\r\n \n", ""),
        ("1\n2\n\n 3\n", "line 1: expected `1 2`, found `1`"),
        ("1  2\n\n 3\n", "line 1: expected `1 2`, found `1  2`"),
        ("1 2\n 3\n", "line 2: expected ``, found ` 3`"),
        ("1 2\n\n3\n", "line 3: expected ` 3`, found `3`"),
        ("", "line 1: the output ends where `1 2` was expected"),
        (
            "1 2\n\n 3\n4\n",
            "line 4: extra output after the end of the answer",
        ),
    ] {
        assert_eq!(reason(Checker::Lines, output, "1 2\n\n 3\n"), expected);
    }
}

#[test]
fn a_real_near_a_whole_answer_gets_the_relative_tolerance() {
    let accepts = |output| reason(FLOATS, output, "1000000000000").is_empty();
    for output in [
        "1000000000000.4",
        "1000000999999.5",
        "1e12",
        "1000000000000.00",
    ] {
        assert!(accepts(output), "{output}");
    }
    for output in ["1000001000001.5", "1000000000001", "1000000000001.00"] {
        assert!(!accepts(output), "{output}");
    }
}

#[test]
fn an_answer_that_is_not_finite_is_refused() {
    for token in ["nan", "-nan", "NaN", "-nan(ind)", "inf", "-inf", "Infinity"] {
        let answer = format!("1.5\n2 {token}\r\n");
        let error = FLOATS.check_answer(answer.as_bytes()).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("line 2: `{token}` is not a finite number")
        );
        assert!(Checker::Tokens.check_answer(answer.as_bytes()).is_ok());
    }
    assert!(FLOATS.check_answer(b"INF banana 1e300\n").is_ok());
}

#[test]
fn a_difference_deep_in_a_token_is_shown() {
    let with = |letter: &str, middle: &str| format!("{}{middle}zz", letter.repeat(99_990));
    let shown = "line 1: at letter 99991, expected `…aaaaaaaaaabzz`, found `…aaaaaaaaaaczz`";
    for checker in [Checker::Tokens, Checker::Lines, Checker::CaseBlind, FLOATS] {
        assert_eq!(reason(checker, &with("a", "c"), &with("a", "b")), shown);
    }
    assert!(reason(Checker::CaseBlind, &with("A", "c"), &with("a", "b")).contains("letter 99991"));
    assert_eq!(
        reason(Checker::Tokens, &with("가", "각"), &with("가", "간")),
        "line 1: at letter 99991, expected `…가가가간zz`, found `…가가가각zz`"
    );
    let short = reason(Checker::Tokens, &"a".repeat(50), &"a".repeat(51));
    assert_eq!(
        short,
        "line 1: at letter 51, expected `…aaaaaaaaaaa`, found `…aaaaaaaaaa`"
    );
}

#[test]
fn an_answer_is_a_number_or_a_word() {
    let format = InputFormat::parse("line N in 1..9  line a[N] in 1..9").unwrap();
    let huge = "7".repeat(60);
    for (text, answer, expected) in [
        ("answer != -1", "-1", false),
        ("answer != -1", "-1.000", false),
        ("answer != -1", "NO", true),
        ("answer == \"YES\"", "YES", true),
        ("answer == \"YES\"", "7", false),
        ("answer > 0", "NO", false),
        ("answer <= 0", "", false),
        ("0 < answer < 0.5", "0.4999999999999999999999", true),
        ("answer > 100", "1.5e+10", true),
        ("0 < answer", &huge, true),
        ("answer % 2 == 0", "NO", false),
        ("answer == \"NO\" or answer % 2 == 0", "NO", true),
        ("answer > N", "3", true),
        ("answer == sum(a)", "12", false),
        ("answer == sum(a)", "11", true),
    ] {
        let condition = AnswerCondition::parse(Some(&format), text).unwrap();
        assert_eq!(
            condition.holds(b"2\n5 6\n", answer),
            Ok(expected),
            "{text}, {answer}"
        );
    }
    let without_format = AnswerCondition::parse(None, "answer > 1").unwrap();
    assert_eq!(without_format.holds(b"", "2"), Ok(true));
    let error = AnswerCondition::parse(Some(&format), "answer > n").unwrap_err();
    assert_eq!(
        error.message,
        "`n` is not known at this point; did you mean `N`?"
    );
}
