//! New inputs for a problem that has a validator but no format: its own small tests, with lines and tokens moved about.
//!
//! Nothing here knows what is valid. Most edits keep the look of a test, and the validator refuses the rest.

use super::Candidates;
use crate::context::Context;
use anyhow::Result;
use casewright_generators::kit::Rng;

/// So many of the suite's small tests are drawn on.
const MAX_PARENTS: usize = 100;

/// A test, as the tokens of each line.
type Lines = Vec<Vec<String>>;

/// The tests to splice. There are none where a format serves better, or no validator can be trusted with the result.
pub(crate) struct Stock(Vec<Lines>);

impl Stock {
    pub(crate) const EMPTY: Self = Self(Vec::new());

    pub(crate) fn of(context: &Context<'_>) -> Result<Self> {
        let problem = context.jury.problem;
        if problem.format.is_some()
            || problem.validators.is_empty()
            || !problem.unchecked.is_empty()
        {
            return Ok(Self::EMPTY);
        }
        let mut tests = Vec::new();
        for test in context.small_tests().take(MAX_PARENTS) {
            if let Ok(text) = String::from_utf8(context.suite.input(test)?) {
                tests.push(text.lines().map(tokens).collect::<Lines>());
            }
        }
        tests.retain(|lines| !lines.is_empty());
        // A validator that lets the last line go missing, and takes stray text too, checks next to nothing.
        if let Some(first) = tests.first() {
            let cut = text(&first[..first.len() - 1]);
            let padded = [text(first), b"\x01 ? ?\n".into()].concat();
            if context.widest().admits(&cut)? && context.widest().admits(&padded)? {
                return Ok(Self::EMPTY);
            }
        }
        Ok(Self(tests))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn any_line(&self, rng: &mut Rng) -> &Vec<String> {
        let test = rng.pick(&self.0);
        rng.pick(test)
    }

    /// An edit that does not suit the lines that it has drawn changes nothing.
    fn edit(&self, lines: &mut Lines, rng: &mut Rng) {
        let at = rng.below(lines.len());
        let other = match rng.chance(50) {
            true => rng.pick(lines).clone(),
            false => self.any_line(rng).clone(),
        };
        match rng.below(6) {
            0 if looks_like(&lines[at], &other) => lines[at] = other,
            1 => {
                let to = rng.below(lines.len());
                if looks_like(&lines[at], &lines[to]) {
                    lines.swap(at, to);
                }
            }
            2 if looks_like(&lines[at], &other) && recount(&mut lines[..at], 1, rng) => {
                lines.insert(at, other);
            }
            3 if recount(&mut lines[..at], -1, rng) => drop(lines.remove(at)),
            4 | 5 => {
                let place = rng.below(lines[at].len());
                let donor = rng.pick(&other);
                change(&mut lines[at][place], donor, rng);
            }
            _ => {}
        }
    }
}

pub(super) fn spliced<'a>(context: &Context<'_>) -> Candidates<'a> {
    let stock = context.stock.clone();
    Box::new(move |draw| {
        if stock.is_empty() {
            return Ok(None);
        }
        let rng = &mut draw.rng;
        let mut lines = rng.pick(&stock.0).clone();
        for _ in 0..*rng.pick(&[1, 2, 3, 5, 8]) {
            stock.edit(&mut lines, rng);
        }
        Ok(Some(draw.space.candidate(text(&lines))))
    })
}

/// An empty line is one empty token, so that the text can be put together again as it was.
fn tokens(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

fn text(lines: &[Vec<String>]) -> Vec<u8> {
    lines
        .iter()
        .flat_map(|line| (line.join(" ") + "\n").into_bytes())
        .collect()
}

fn number(token: &str) -> Option<i64> {
    token.parse().ok()
}

/// Lines of words are all alike. Lines of numbers are if they have as many.
fn looks_like(one: &[String], other: &[String]) -> bool {
    let is_numeric = |line: &[String]| line.iter().all(|it| number(it).is_some());
    match (is_numeric(one), is_numeric(other)) {
        (true, true) => one.len() == other.len(),
        (one, other) => one == other,
    }
}

/// Changes a number that may count the lines below, most likely on the last line that has any. Says whether there was one.
fn recount(above: &mut [Vec<String>], step: i64, rng: &mut Rng) -> bool {
    let mut counting: Vec<_> = above
        .iter_mut()
        .filter(|it| number(&it[0]).is_some())
        .collect();
    let line = match rng.chance(60) {
        true => counting.pop(),
        false => counting.into_iter().next(),
    };
    let Some(line) = line else {
        return false;
    };
    let place = rng.below(line.len());
    let Some(count) = number(&line[place]) else {
        return false;
    };
    line[place] = count.saturating_add(step).to_string();
    true
}

fn change(token: &mut String, donor: &str, rng: &mut Rng) {
    match (number(token), number(donor)) {
        (Some(own), donated) => {
            let values = [
                own.saturating_add(1),
                own.saturating_sub(1),
                own / 2,
                donated.unwrap_or(0),
            ];
            *token = rng.pick(&values).to_string();
        }
        (None, Some(_)) => {}
        (None, None) => match rng.below(3) {
            0 if token.chars().nth(1).is_some() => drop(token.pop()),
            1 => token.extend(donor.chars().next()),
            _ => donor.clone_into(token),
        },
    }
}
