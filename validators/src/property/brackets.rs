//! `balanced`

use super::definition::{Breach, Check, Definition, Parameter, Verdict};

pub(super) const BALANCED: Definition = Definition {
    keyword: "balanced",
    parameter: Parameter::Pairs,
    check: Check::Word(check),
    english: "{name} is a balanced sequence of brackets",
    korean: "{topic} 올바른 괄호 문자열이다",
    cpp: Some(("require_balanced", include_str!("brackets.cpp"))),
};

fn check(word: &[u8], pairs: &[u8]) -> Verdict {
    let mut closer_of = [None; 256];
    for &[opener, closer] in pairs.as_chunks().0 {
        closer_of[usize::from(opener)] = Some(closer);
    }
    let mut open = Vec::new();
    for (position, &letter) in word.iter().enumerate() {
        if let Some(closer) = closer_of[usize::from(letter)] {
            open.push((position, closer));
            continue;
        }
        let problem = match open.pop() {
            Some((_, closer)) if closer == letter => continue,
            Some((_, closer)) => format!("stands where `{}` is due", char::from(closer)),
            None => "closes nothing".into(),
        };
        let message = format!("is not balanced: `{}` {problem}", char::from(letter));
        return Breach::at(0, position, message);
    }
    let Some((position, _)) = open.pop() else {
        return Ok(());
    };
    let opener = char::from(word[position]);
    let message = format!("is not balanced: `{opener}` is never closed");
    Breach::at(0, position, message)
}
