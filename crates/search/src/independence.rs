//! Whether the rounds of a `repeat` are independent cases, where the format does not say so.
//!
//! They are if the answer to several of them is the answers to each alone, one after another.

use super::space::Structure;
use anyhow::Result;
use casewright_generators::{Cases, kit::Rng};
use casewright_validators::InputFormat;

/// How many files have to agree, and how many cases each holds.
const FILES: usize = 3;
const CASES: usize = 4;
/// Draws may be refused, or too slow.
const ATTEMPTS: usize = 12;
const CASE_BYTES: usize = 300;

/// `answer` gives `None` for an input that it cannot solve.
pub(super) fn is_seen(
    format: &InputFormat,
    answer: impl Fn(Vec<u8>) -> Result<Option<Vec<u8>>>,
) -> Result<bool> {
    let Some(cases) = Cases::guessed(format) else {
        return Ok(false);
    };
    let (structure, mut rng) = (Structure::new(format, Some(cases)), Rng::new(0));
    let (least, most) = cases.capacity();
    let mut agreeing = 0;
    for _ in 0..ATTEMPTS {
        let Some(joined) = draw_file(&structure, CASES.clamp(least, most), &mut rng) else {
            continue;
        };
        let alone = |case: &Vec<u8>| structure.alone(case).map_or(Ok(None), &answer);
        let parts = structure.split(&joined);
        let answers = parts.iter().take(CASES).map(alone);
        let answers = answers.collect::<Result<Option<Vec<_>>>>()?;
        let Some((answers, whole)) = answers.zip(answer(joined)?) else {
            continue;
        };
        if !starts_with_each(&whole, &answers, least) {
            return Ok(false);
        }
        agreeing += usize::from(answers.len() > 1);
        if agreeing == FILES {
            return Ok(true);
        }
    }
    Ok(false)
}

fn draw_file(structure: &Structure<'_>, count: usize, rng: &mut Rng) -> Option<Vec<u8>> {
    let mut parts = Vec::new();
    for _ in 0..CASES {
        let input = structure.explorer.explore(CASE_BYTES, rng)?;
        parts.extend(structure.split(&input).into_iter().next());
    }
    structure.join(&parts.iter().cycle().take(count).collect::<Vec<_>>())
}

/// Each of `answers` is to `copies` of one case. A label such as `#1` may count on.
fn starts_with_each(whole: &[u8], answers: &[Vec<u8>], copies: usize) -> bool {
    let whole = String::from_utf8_lossy(whole);
    let mut found = whole.split_whitespace();
    answers.iter().zip(1..).all(|(answer, number)| {
        let answer = String::from_utf8_lossy(answer);
        let tokens: Vec<_> = answer.split_whitespace().collect();
        let own = &tokens[..tokens.len() / copies];
        let follows = |token: &&str| {
            let numbered = || token.replacen('1', &usize::to_string(&number), 1);
            let next = found.next();
            next.is_some_and(|it| it == *token || it == numbered())
        };
        !own.is_empty() && own.iter().all(follows)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_seen_for(solve: fn(&[i64]) -> String) -> bool {
        let format = InputFormat::parse("line N in 1..1000  repeat N { line x in 1..9 }").unwrap();
        let answer = |input: Vec<u8>| {
            let text = String::from_utf8(input).unwrap();
            let numbers: Vec<_> = text.lines().map(|it| it.parse().unwrap()).collect();
            Ok(Some(solve(&numbers[1..]).into_bytes()))
        };
        is_seen(&format, answer).unwrap()
    }

    #[test]
    fn numbered_answers_are_cases() {
        assert!(is_seen_for(|values| {
            let line = |(x, number): (&i64, usize)| format!("Case #{number}: {}\n", x * x);
            values.iter().zip(1..).map(line).collect()
        }));
    }

    #[test]
    fn a_sum_and_running_sums_are_not() {
        let sum = |values: &[i64]| values.iter().sum::<i64>().to_string();
        assert!(!is_seen_for(sum));
        assert!(!is_seen_for(|values| {
            let line = |end| format!("{}\n", values[..end].iter().sum::<i64>());
            (1..=values.len()).map(line).collect()
        }));
    }
}
