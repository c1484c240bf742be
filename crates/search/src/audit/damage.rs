//! Wrong texts that are made from a right one.

/// Longer than any integer type or double can hold.
pub(super) const HUGE_DIGITS: usize = 400;

pub(super) struct Damaged {
    pub(super) kind: &'static str,
    pub(super) text: Vec<u8>,
    /// A changed number may be another right answer, or within a tolerance.
    pub(super) is_surely_wrong: bool,
}

impl Damaged {
    pub(super) fn new(kind: &'static str, text: impl Into<Vec<u8>>) -> Self {
        Self {
            kind,
            text: text.into(),
            is_surely_wrong: true,
        }
    }
}

pub(super) const EXTRA_TOKEN: &str = "extra token";

pub(super) fn damage(right: &[u8]) -> Vec<Damaged> {
    let text = String::from_utf8_lossy(right);
    let trimmed = text.trim_end();
    let start = trimmed.trim_end_matches(|it: char| !it.is_whitespace());
    let last = &trimmed[start.len()..];
    let with_last = |kind, token: &str| Damaged::new(kind, format!("{start}{token}\n"));
    let mut damaged = vec![
        Damaged::new(EXTRA_TOKEN, format!("{start}{last}\n0\n")),
        Damaged::new("binary", [0, 0xff, 0xfe, 0]),
    ];
    if !last.is_empty() {
        damaged.extend([
            Damaged::new("empty", ""),
            with_last("truncated", ""),
            with_last("word for the last token", "casewright"),
            with_last("nan for the last token", "nan"),
            with_last("huge number for the last token", &"9".repeat(HUGE_DIGITS)),
        ]);
    }
    damaged.extend(last.parse::<i64>().map(|number| Damaged {
        is_surely_wrong: false,
        ..with_last("last number changed", &(i128::from(number) + 1).to_string())
    }));
    damaged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_token_changes_whatever_surrounds_it() {
        let text_of = |right: &str, kind| {
            let mut all = damage(right.as_bytes()).into_iter();
            String::from_utf8(all.find(|it| it.kind == kind).unwrap().text).unwrap()
        };
        assert_eq!(text_of("1 2\n", "last number changed"), "1 3\n");
        assert_eq!(text_of("a\u{a0}7", "truncated"), "a\u{a0}\n");
        assert_eq!(text_of("7", EXTRA_TOKEN), "7\n0\n");
    }
}
