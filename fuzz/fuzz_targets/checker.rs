//! The checkers agree with a naive comparison of tokens, and accept any answer as its own output.

#![no_main]

use casewright_validators::Checker;

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(|byte| b" \t\n\x0b\x0c\r".contains(byte))
        .filter(|token| !token.is_empty())
        .collect()
}

libfuzzer_sys::fuzz_target!(|texts: (&[u8], &[u8])| {
    let (output, answer) = texts;
    let same = tokens(output) == tokens(answer);
    let accepts = |checker: Checker| checker.check(output, answer).is_ok();
    assert_eq!(accepts(Checker::Tokens), same);
    assert_eq!(accepts(Checker::Cases), same);
    let floats = Checker::Floats {
        absolute: 1e-6,
        relative: 1e-6,
    };
    for lenient in [Checker::CaseBlind, floats] {
        assert!(accepts(lenient) || !same);
    }
    for strict in [Checker::Exact, Checker::Lines] {
        assert!(!accepts(strict) || same);
        assert!(strict.check(answer, answer).is_ok());
    }
});
