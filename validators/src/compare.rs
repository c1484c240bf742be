//! The built-in checkers.

use crate::diagnostic::quoted;

/// A way to compare an output with the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    /// The same tokens, whatever the white space between them.
    Tokens,
    /// The same bytes, except that the final newline may be missing.
    Exact,
    /// The same tokens, whatever their ASCII case.
    CaseBlind,
    /// The same tokens, where `#1`, `#2`, ... begin the cases that a message names.
    Cases,
    /// The same tokens, but a real may be off by either tolerance. No other integer passes for a whole answer.
    Floats {
        /// The largest difference.
        absolute: f64,
        /// The largest difference as a share of the answer.
        relative: f64,
    },
}

fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') < 5)
}

/// How far both texts have the same whole tokens at the same offsets. Blocks without branches become vector code.
#[inline]
fn alike(a: &[u8], b: &[u8]) -> usize {
    let same = |(a, b): &(&[u8; 32], &[u8; 32])| {
        a.iter().zip(*b).fold(true, |same, (&a, &b)| {
            same & ((a == b) | (is_space(a) & is_space(b)))
        })
    };
    let length = 32
        * a.as_chunks()
            .0
            .iter()
            .zip(b.as_chunks().0)
            .take_while(same)
            .count();
    a[..length]
        .iter()
        .rposition(|&byte| is_space(byte))
        .unwrap_or(0)
}

struct Cursor<'a> {
    text: &'a [u8],
    position: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    fn token(&mut self) -> &'a [u8] {
        let start = self.position
            + self.text[self.position..]
                .iter()
                .take_while(|&&byte| is_space(byte))
                .count();
        self.position = start
            + self.text[start..]
                .iter()
                .take_while(|&&byte| !is_space(byte))
                .count();
        &self.text[start..self.position]
    }

    fn line(&self) -> usize {
        1 + self.text[..self.position]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count()
    }
}

/// A finite number in decimal or scientific notation.
fn real(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token)
        .ok()?
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
}

fn is_label(token: &[u8]) -> bool {
    matches!(token, [b'#', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

impl Comparison {
    /// Accepts `output`, or says where and how it differs from `answer`. O(n), with no allocation on success.
    pub fn compare(self, output: &[u8], answer: &[u8]) -> Result<(), String> {
        if self == Self::Exact {
            return exact(output, answer);
        }
        let (mut output, mut answer) = (
            Cursor {
                text: output,
                position: 0,
            },
            Cursor {
                text: answer,
                position: 0,
            },
        );
        loop {
            let skipped = alike(
                &output.text[output.position..],
                &answer.text[answer.position..],
            );
            (output.position, answer.position) =
                (output.position + skipped, answer.position + skipped);
            let (found, expected) = (output.token(), answer.token());
            if found != expected && !self.forgives(found, expected) {
                return Err(self.explain(&output, &answer, found, expected));
            }
            if expected.is_empty() {
                return Ok(());
            }
        }
    }

    fn forgives(self, found: &[u8], expected: &[u8]) -> bool {
        match self {
            Self::CaseBlind => found.eq_ignore_ascii_case(expected),
            Self::Floats { absolute, relative } => {
                let has_fraction = |token: &[u8]| token.iter().any(|byte| b".eE".contains(byte));
                // A whole answer may be a real that was printed short, but no other integer is close to it.
                let cap = match (has_fraction(expected), has_fraction(found)) {
                    (true, _) => f64::INFINITY,
                    (false, true) => 0.25,
                    (false, false) => return false,
                };
                // The slack lets a difference of exactly the tolerance pass despite binary rounding.
                let close = |(found, expected): (f64, f64)| {
                    (found - expected).abs()
                        <= absolute.max(relative * expected.abs()).min(cap) * (1.0 + 1e-9)
                };
                real(found).zip(real(expected)).is_some_and(close)
            }
            _ => false,
        }
    }

    fn explain(
        self,
        output: &Cursor<'_>,
        answer: &Cursor<'_>,
        found: &[u8],
        expected: &[u8],
    ) -> String {
        let (shown, wanted) = (quoted(found), quoted(expected));
        if output.text.iter().all(|&byte| is_space(byte)) {
            return format!("the output is empty; expected {wanted}");
        }
        if expected.is_empty() {
            return format!(
                "line {}: extra output {shown} after the end of the answer",
                output.line()
            );
        }
        let label = answer.text[..answer.position]
            .rsplit(|&byte| is_space(byte))
            .find(|token| is_label(token));
        let place = match label.filter(|_| self == Self::Cases) {
            Some(label) => format!("case {}", String::from_utf8_lossy(&label[1..])),
            None => format!(
                "line {}",
                if found.is_empty() {
                    answer.line()
                } else {
                    output.line()
                }
            ),
        };
        let label_expected = self == Self::Cases && is_label(expected);
        match found {
            [] => format!("{place}: the output ends where {wanted} was expected"),
            _ if found.contains(&0) || std::str::from_utf8(found).is_err() => {
                format!("{place}: expected {wanted}, found bytes that are not text")
            }
            [b'#', ..] if label_expected => {
                format!("{place}: the label is {shown} where {wanted} was expected")
            }
            _ if label_expected => format!("{place}: the label {wanted} is missing; found {shown}"),
            _ => format!("{place}: expected {wanted}, found {shown}"),
        }
    }
}

fn exact(output: &[u8], answer: &[u8]) -> Result<(), String> {
    let [output, answer] = [output, answer].map(|text| text.strip_suffix(b"\n").unwrap_or(text));
    if output == answer {
        return Ok(());
    }
    let position = output
        .iter()
        .zip(answer)
        .take_while(|(a, b)| a == b)
        .count();
    let column = output[..position]
        .iter()
        .rev()
        .take_while(|&&byte| byte != b'\n')
        .count()
        + 1;
    let rest = |text: &[u8]| match text[position..]
        .split_inclusive(|&byte| byte == b'\n')
        .next()
    {
        Some(line) => quoted(line),
        None => "the end".into(),
    };
    let line = Cursor {
        text: output,
        position,
    }
    .line();
    Err(format!(
        "line {line}, column {column}: expected {}, found {}",
        rest(answer),
        rest(output)
    ))
}
