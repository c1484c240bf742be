//! The text of counts, limits and domains in the format language.

use super::guess::{Domain, Kind, Limit, Order, Part, round};
use super::names::Names;
use super::structure::Count;
use casewright_validators::Int;

/// `N`, `N-1` or `N+1`.
fn with_offset(text: &str, plus: impl Into<Int>) -> String {
    match plus.into() {
        0 => text.into(),
        plus => format!("{text}{plus:+}"),
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

pub(super) fn count(count: Count, names: &Names) -> String {
    match count {
        Count::Fixed(count) => count.to_string(),
        Count::Linear { times: 1, of, plus } => with_offset(&names[of], plus),
        Count::Linear { times, of, plus } => with_offset(&format!("{times}*{}", names[of]), plus),
        Count::Sum(a, b) => format!("{}+{}", names[a], names[b]),
        Count::Difference { of, less, plus } => {
            with_offset(&format!("{}-{}", names[of], names[less]), plus)
        }
        Count::Product(a, b) => format!("{}*{}", names[a], names[b]),
        Count::PowerOfTwo(of) => format!("2^{}", names[of]),
    }
}

/// `tightest` is the function that joins several bounds.
fn limit(limit: &Limit, tightest: &str, names: &Names) -> String {
    let relative = limit
        .relative
        .iter()
        .map(|&(id, plus)| with_offset(&names[id], plus));
    let bounds: Vec<_> = relative.chain(limit.constant.map(round::spell)).collect();
    match &bounds[..] {
        [only] => only.clone(),
        _ => format!("{tightest}({})", bounds.join(", ")),
    }
}

pub(super) fn ends(domain: &Domain, names: &Names) -> [String; 2] {
    [
        limit(&domain.low, "max", names),
        limit(&domain.high, "min", names),
    ]
}

/// Sorted letters, with runs as `a-z`. A hyphen goes last, where it means itself.
pub(super) fn alphabet(letters: &[u8]) -> String {
    let others: Vec<_> = letters
        .iter()
        .copied()
        .filter(|&letter| letter != b'-')
        .collect();
    let mut text = String::new();
    for run in others.chunk_by(|&letter, &next| {
        next == letter + 1 && letter.is_ascii_alphanumeric() == next.is_ascii_alphanumeric()
    }) {
        match *run {
            [first, _, _, .., last] => text.extend([first, b'-', last].map(char::from)),
            _ => text.extend(run.iter().copied().map(char::from)),
        }
    }
    if others.len() < letters.len() {
        text.push('-');
    }
    quoted(&text)
}

/// The name of the number at this position among the parts of the token `name`.
pub(super) fn part_name(name: &str, position: usize) -> String {
    format!("{name}_{}", position / 2 + 1)
}

/// The same for a mark that varies.
pub(super) fn mark_name(name: &str, position: usize) -> String {
    format!("{name}_mark{}", position / 2 + 1)
}

fn token(name: &str, parts: &[Part]) -> String {
    let spell = |(position, part): (usize, &Part)| match *part {
        Part::Marks(ref marks) => quoted(marks),
        Part::AnyMark(ref marks) => format!("{} of {}", mark_name(name, position), alphabet(marks)),
        Part::Number { low, high, digits } => {
            let (name, high) = (part_name(name, position), round::spell(high));
            let digits = digits.map_or(String::new(), |width| format!(" digits {width}"));
            format!("{name} in {low}..{high}{digits}")
        }
    };
    let parts: Vec<_> = parts.iter().enumerate().map(spell).collect();
    format!("token({})", parts.join(", "))
}

/// A variable with its domain. `name` includes the sizes of an array or a grid, and `length` is that
/// of a list that can be a permutation.
pub(super) fn variable(name: &str, domain: &Domain, length: Option<&str>, names: &Names) -> String {
    let [low, high] = ends(domain, names);
    let range = |low: &str, high: &str| {
        if low == high {
            low.into()
        } else {
            format!("{low}..{high}")
        }
    };
    let is_permutation =
        domain.distinct && domain.order.is_none() && low == "1" && length == Some(&high);
    let values = match &domain.kind {
        Kind::Parts(parts) => return token(name, parts),
        Kind::Integer if is_permutation => return format!("{name} permutation"),
        Kind::Integer => format!("in {low}..{high}"),
        Kind::Real {
            least_decimals,
            most_decimals,
        } => {
            let decimals = range(&least_decimals.to_string(), &most_decimals.to_string());
            format!("in {low}..{high} decimals {decimals}")
        }
        Kind::Word {
            alphabet: letters, ..
        } if high == "1" => format!("of {}", alphabet(letters)),
        Kind::Word {
            alphabet: letters,
            balanced,
        } => {
            let balanced = if *balanced { " balanced" } else { "" };
            format!(
                "of {} length {}{balanced}",
                alphabet(letters),
                range(&low, &high)
            )
        }
        Kind::OneOf(words) => {
            let words: Vec<_> = words.iter().map(|word| quoted(word)).collect();
            return format!("{name} of {{{}}}", words.join(", "));
        }
    };
    let mut text = format!("{name} {values}");
    if domain.prime {
        text += " prime";
    }
    if domain.distinct {
        text += " distinct";
    }
    match domain.order {
        Some(Order::Ascending) => text += " sorted",
        Some(Order::Descending) => text += " sorted descending",
        None => {}
    }
    if let Some(total) = domain.total {
        text += &format!(" total <= {}", round::spell(total));
    }
    text
}
