//! The checkers agree with a naive comparison of tokens, and accept any answer as its own output.

#![no_main]

use casewright_validators::Comparison;

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(|byte| b" \t\n\x0b\x0c\r".contains(byte))
        .filter(|token| !token.is_empty())
        .collect()
}

libfuzzer_sys::fuzz_target!(|texts: (&[u8], &[u8])| {
    let (output, answer) = texts;
    let same = tokens(output) == tokens(answer);
    assert_eq!(Comparison::Tokens.compare(output, answer).is_ok(), same);
    assert_eq!(Comparison::Cases.compare(output, answer).is_ok(), same);
    for lenient in [
        Comparison::CaseBlind,
        Comparison::Floats {
            absolute: 1e-6,
            relative: 1e-6,
        },
    ] {
        assert!(lenient.compare(output, answer).is_ok() || !same);
    }
    assert!(Comparison::Exact.compare(output, answer).is_err() || same);
    assert!(Comparison::Exact.compare(answer, answer).is_ok());
});
