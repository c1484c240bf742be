//! The spread of a suite's answers.

use casewright_problem::suite::Survey;
use serde::Serialize;
use serde_json::{Value, json};

const COMMONEST: usize = 6;
const BINS: usize = 40;

#[derive(Serialize)]
struct Histogram<'a> {
    least: &'a str,
    most: &'a str,
    /// How many answers fall in each of several equal ranges.
    bins: Vec<usize>,
}

pub(super) fn spread(survey: &Survey) -> Value {
    let answers = &survey.answers;
    json!({
        "count": survey.answer_count(),
        "different": answers.len(),
        "commonest": answers[..answers.len().min(COMMONEST)],
        "histogram": if answers.len() > COMMONEST { Histogram::of(answers) } else { None },
    })
}

impl<'a> Histogram<'a> {
    /// `None` unless every answer is one number.
    fn of(answers: &'a [(String, usize)]) -> Option<Self> {
        let mut numbers = Vec::new();
        for (text, count) in answers {
            let value = text.parse::<f64>().ok().filter(|value| value.is_finite())?;
            numbers.push((value, text.as_str(), *count));
        }
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let &(low, least, _) = numbers.first()?;
        let &(high, most, _) = numbers.last()?;
        // Ranges of a fractional width would hold unequal numbers of integers, and draw a comb.
        let (width, length) = if numbers.iter().all(|(value, ..)| value.fract() == 0.0) {
            let width = ((high - low + 1.0) / BINS as f64).ceil();
            (width, BINS.min(((high - low) / width) as usize + 1))
        } else {
            ((high - low) / BINS as f64, BINS)
        };
        let mut bins = vec![0; length];
        for (value, _, count) in numbers {
            bins[(((value - low) / width) as usize).min(length - 1)] += count;
        }
        Some(Self { least, most, bins })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bins(answers: &[(&str, usize)]) -> Option<Vec<usize>> {
        let answers: Vec<_> = answers
            .iter()
            .map(|&(text, count)| (text.to_owned(), count))
            .collect();
        Histogram::of(&answers).map(|histogram| histogram.bins)
    }

    #[test]
    fn close_integers_get_a_bin_each_and_words_get_none() {
        assert_eq!(
            bins(&[("2", 5), ("-1", 2), ("0", 1)]),
            Some(vec![2, 1, 0, 5])
        );
        assert_eq!(bins(&[("2", 5), ("NO", 2)]), None);
    }
}
