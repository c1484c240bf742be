//! Reads the values of one variable and holds them to its limits.

use super::fault::{Checked, Objection, Place, Rule, object};
use super::number;
use super::structure::first_repeat;
use super::walk::Reader;
use crate::diagnostic::quoted;
use crate::tree::{Expr, Kind, Order, Variable};
use crate::value::{Int, Value};

/// How the elements of a variable lie in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Arrangement {
    #[default]
    Single,
    Across,
    Down,
    Grid,
}

/// Where the first value of a variable is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin {
    pub(super) place: Place,
    pub(super) arrangement: Arrangement,
    pub(super) word: bool,
}

impl Origin {
    pub(super) fn place_of(self, row: usize, column: usize) -> Place {
        let place = self.place;
        match self.arrangement {
            Arrangement::Single => Place {
                letter: row,
                ..place
            },
            Arrangement::Across => Place {
                token: place.token + row,
                letter: column,
                ..place
            },
            Arrangement::Grid if !self.word => Place {
                below: row,
                token: column,
                ..place
            },
            Arrangement::Down | Arrangement::Grid => Place {
                below: row,
                letter: column,
                ..place
            },
        }
    }
}

/// The values of one variable, while they are being read.
pub(super) struct Series<'a> {
    pub(super) variable: &'a Variable,
    pub(super) origin: Origin,
    pub(super) keep: bool,
    pub(super) first: Int,
    /// For a grid, the values in a row; else 1.
    pub(super) width: usize,
    pub(super) count: usize,
    pub(super) numbers: Vec<Int>,
    pub(super) words: Vec<Vec<Int>>,
}

impl Series<'_> {
    fn position(&self, index: usize) -> (usize, usize) {
        (index / self.width.max(1), index % self.width.max(1))
    }

    fn label(&self, index: usize) -> String {
        let (name, (row, column)) = (&self.variable.name, self.position(index));
        match self.origin.arrangement {
            Arrangement::Single => name.clone(),
            Arrangement::Grid if !self.origin.word => format!("the cell {name}[{row}][{column}]"),
            _ => format!("{name}[{}]", self.first + row as Int),
        }
    }

    #[cold]
    fn object(&self, rule: Rule, index: usize, complaint: String) -> Box<Objection> {
        let (row, column) = self.position(index);
        object(
            rule,
            self.origin.place_of(row, column),
            format!("{} {complaint}", self.label(index)),
        )
    }

    #[cold]
    fn outside(&self, value: Int, shown: String, (low, high): (Int, Int)) -> Box<Objection> {
        let variable = self.variable;
        let range = |low: &str, high: &str| {
            if low == high {
                format!("not {low}")
            } else {
                format!("outside {low}..{high}")
            }
        };
        let mut limits = range(&variable.show(low), &variable.show(high));
        if !matches!(
            (&variable.low.expr, &variable.high.expr),
            (Expr::Literal(_), Expr::Literal(_))
        ) {
            let (low, high) = (&variable.low.text, &variable.high.text);
            limits += &if low == high {
                format!(" ({low})")
            } else {
                format!(" ({low}..{high})")
            };
        }
        let rule = if value < low {
            Rule::Low(variable.slot)
        } else {
            Rule::High(variable.slot)
        };
        self.object(rule, self.count, format!("{shown}, {limits}"))
    }

    /// Checks what needs all the values, and returns those that were kept.
    pub(super) fn finish(self, rows: usize) -> Checked<Value> {
        if self.variable.distinct && self.variable.order.is_none() {
            let repeat = match self.origin.word {
                true => first_repeat(self.count, |index| &self.words[index]),
                false => first_repeat(self.count, |index| self.numbers[index]),
            };
            if let Some((index, earlier)) = repeat {
                let complaint = format!("equals {}, but all must differ", self.label(earlier));
                return Err(self.object(Rule::Distinct(self.variable.slot), index, complaint));
            }
        }
        Ok(match (self.origin.arrangement, self.origin.word) {
            (Arrangement::Single, true) => {
                Value::List(self.words.into_iter().next().unwrap_or_default())
            }
            (_, true) => Value::Rows(self.words),
            (Arrangement::Grid, false) if self.keep => Value::Rows(
                (0..rows)
                    .map(|row| self.numbers[row * self.width..][..self.width].to_vec())
                    .collect(),
            ),
            (_, false) => Value::List(self.numbers),
        })
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn series(
        &self,
        variable: &'a Variable,
        arrangement: Arrangement,
        first: Int,
    ) -> Series<'a> {
        let word = variable.kind.alphabet().is_some();
        let wanted = self.recording
            || self.format.indexed[variable.slot]
            || (variable.distinct && variable.order.is_none());
        Series {
            variable,
            origin: Origin {
                place: self.place(),
                arrangement,
                word,
            },
            keep: wanted && (word || arrangement != Arrangement::Single),
            first,
            width: 1,
            count: 0,
            numbers: Vec::new(),
            words: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn bounds(&mut self, variable: &Variable) -> Checked<(Int, Int)> {
        Ok((
            self.evaluate(&variable.low)?,
            self.evaluate(&variable.high)?,
        ))
    }

    /// Reads the next `count` values of a line, all within the same bounds.
    #[inline]
    pub(super) fn read_run(
        &mut self,
        series: &mut Series<'_>,
        count: usize,
        bounds: (Int, Int),
    ) -> Checked<()> {
        let variable = series.variable;
        let (slot, (low, high)) = (variable.slot, bounds);
        let integer = variable.kind == Kind::INTEGER;
        let unrelated = variable.order.is_none() && variable.total.is_none();
        let mut reach = self.coverage.0[slot];
        let mut last = self.scope.numbers[slot];
        for _ in 0..count {
            let value = match if integer {
                self.scanner.quick_integer()
            } else {
                None
            } {
                Some(value) => Int::from(value),
                None => self.read_slowly(series, bounds)?,
            };
            if value < low || value > high {
                return Err(series.outside(value, format!("is {value}"), bounds));
            }
            if !unrelated {
                self.relate(series, last, value)?;
            }
            if series.keep && !series.origin.word {
                series.numbers.push(value);
            }
            reach.see(value, low, high);
            (last, series.count) = (value, series.count + 1);
        }
        reach.total |= self.coverage.0[slot].total;
        (self.coverage.0[slot], self.scope.numbers[slot]) = (reach, last);
        Ok(())
    }

    /// Holds a value to the order and the total of its variable.
    fn relate(&mut self, series: &Series<'_>, last: Int, value: Int) -> Checked<()> {
        let variable = series.variable;
        let slot = variable.slot;
        if let Some(order) = variable.order.filter(|_| series.count > 0) {
            let broken = match order {
                Order::Ascending if value < last => {
                    Some((Rule::Sorted(slot), "less than", "be sorted"))
                }
                Order::Descending if value > last => {
                    Some((Rule::Sorted(slot), "more than", "be in descending order"))
                }
                _ if value == last && variable.distinct => {
                    Some((Rule::Distinct(slot), "the same as", "differ"))
                }
                _ => None,
            };
            if let Some((rule, relation, demand)) = broken {
                let complaint = format!(
                    "is {}, {relation} the one before, but all must {demand}",
                    variable.show(value)
                );
                return Err(series.object(rule, series.count, complaint));
            }
        }
        if let Some(total) = &variable.total {
            let limit = self.evaluate(total)?;
            let sum = self.sums[slot].saturating_add(value);
            if sum > limit {
                let complaint = format!(
                    "brings its total to {}, above {}",
                    variable.show(sum),
                    variable.show(limit)
                );
                return Err(series.object(Rule::Total(slot), series.count, complaint));
            }
            self.sums[slot] = sum;
            self.coverage.0[slot].total |= sum == limit;
        }
        Ok(())
    }

    /// Any token in any layout. Returns a number's value or a word's length.
    fn read_slowly(&mut self, series: &mut Series<'_>, bounds: (Int, Int)) -> Checked<Int> {
        if !self.scanner.has_token() {
            if series.origin.word && bounds.1 == 0 && series.origin.arrangement == Arrangement::Grid
            {
                series.words.extend(series.keep.then(Vec::new));
                return Ok(0);
            }
            return Err(object(
                Rule::Structure,
                self.place(),
                format!("the line ends before {}", series.label(series.count)),
            ));
        }
        let (value, shown) = match &series.variable.kind {
            Kind::Word(alphabet) => {
                let length = self.read_word(series, alphabet, bounds.1)?;
                let more = if length > bounds.1 + 1000 {
                    "over "
                } else {
                    ""
                };
                (
                    length,
                    (length < bounds.0 || length > bounds.1)
                        .then(|| format!("has {more}{length} letters")),
                )
            }
            &Kind::Number {
                least_decimals,
                most_decimals,
            } => {
                let token = self.scanner.short_token();
                let value =
                    number::parse(&token, least_decimals, most_decimals).map_err(|complaint| {
                        series.object(
                            Rule::Spelling(series.variable.slot),
                            series.count,
                            complaint,
                        )
                    })?;
                (
                    value,
                    (value < bounds.0 || value > bounds.1)
                        .then(|| format!("is {}", quoted(&token).replace('`', ""))),
                )
            }
        };
        shown.map_or(Ok(value), |shown| Err(series.outside(value, shown, bounds)))
    }

    fn read_word(
        &mut self,
        series: &mut Series<'_>,
        alphabet: &[u8],
        longest: Int,
    ) -> Checked<Int> {
        let mut allowed = [false; 256];
        alphabet
            .iter()
            .for_each(|&letter| allowed[usize::from(letter)] = true);
        let (mut length, mut letters, mut stranger) = (0, Vec::new(), None);
        self.scanner.token(|piece| {
            let good = piece
                .iter()
                .take_while(|&&letter| allowed[usize::from(letter)])
                .count();
            length += good;
            stranger = piece.get(good).copied();
            if series.keep {
                letters.extend(piece.iter().copied().map(Int::from));
            }
            stranger.is_none() && length as Int <= longest + 1000
        });
        if let Some(letter) = stranger {
            let shown = if letter.is_ascii() {
                quoted(&[letter])
            } else {
                "a character that is not ASCII".into()
            };
            let complaint = format!(
                "has {shown}, which is not in \"{}\"",
                series.variable.alphabet_text()
            );
            let mut objection = series.object(
                Rule::Spelling(series.variable.slot),
                series.count,
                complaint,
            );
            objection.place.letter = length;
            return Err(objection);
        }
        series.words.extend(series.keep.then_some(letters));
        Ok(length as Int)
    }
}
