//! Turns what was seen into what is claimed. Every claim holds in all the files; the question is always whether it
//! holds by rule or by chance.

mod graphs;
mod limits;
mod parts;
pub(super) mod round;
mod words;

pub(super) use limits::Limit;
pub(super) use parts::{Part, has_parts};

use super::measure::{Extent, Id, Measure, Repeats, Role, Survey, Table, Values};
use casewright_validators::Int;
use casewright_validators::format::Order;

/// With this many files, or values of one variable, the extremes seen are close to the real bounds.
const MANY_FILES: usize = 5;
const MANY_VALUES: u64 = 200;
/// A thing that chance would have made this often, and that never occurs, is ruled out.
const TELLING: f64 = 3.0;
/// The steps in one direction that make a list sorted. Samples are often `1 2 3 4 5` for no reason.
const TELLING_STEPS: u64 = 7;

/// Which of the properties that always held are claimed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Claims {
    /// Those that chance does not explain.
    Evident,
    /// Those, and any order, within lists and within rows.
    Order,
    /// Those, and that nothing repeats.
    Distinctness,
    All,
}

impl Claims {
    fn include(self, kind: Self) -> bool {
        self == kind || self == Self::All
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Integer,
    Real {
        least_decimals: Int,
        most_decimals: Int,
    },
    Word {
        alphabet: Vec<u8>,
        balanced: bool,
    },
    OneOf(Vec<String>),
    Parts(Vec<Part>),
}

/// What is claimed of one variable. The limits of a word are on its length.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Domain {
    pub(super) kind: Kind,
    pub(super) low: Limit,
    pub(super) high: Limit,
    pub(super) prime: bool,
    pub(super) distinct: bool,
    pub(super) order: Option<Order>,
    pub(super) total: Option<Int>,
    /// What the first element always is.
    pub(super) first: Option<Int>,
}

/// The evidence, and how readily it is believed.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub(super) survey: &'a Survey,
    pub(super) claims: Claims,
}

impl<'a> Evidence<'a> {
    pub(super) fn values(self, id: Id) -> &'a Values {
        &self.survey.variables[id].values
    }

    pub(super) fn has_many_files(self) -> bool {
        self.survey.files >= MANY_FILES
    }

    fn is_plentiful(self, id: Id) -> bool {
        self.has_many_files() || self.values(id).count >= MANY_VALUES
    }

    fn is_integer(self, id: Id) -> bool {
        match self.survey.variables[id].role {
            Role::Index => true,
            Role::Difference(of, less) => self.is_integer(of) && self.is_integer(less),
            _ => self.values(id).decimals.max <= 0 && !self.is_word(id),
        }
    }

    /// Whether a count reads it, or it is the length of a word.
    pub(super) fn is_size(self, id: Id) -> bool {
        let mut others = id + 1..self.survey.variables.len();
        self.survey.variables[id].is_count
            || others.any(|word| self.is_word(word) && self.stated_length(word) == Some(id))
    }

    /// Whether a bound or a count reads this index, so that it has to be written.
    pub(super) fn is_read(self, index: Id, domains: &[Domain]) -> bool {
        let is_it = |&(id, _): &(Id, Int)| match self.survey.variables[id].role {
            Role::Difference(of, _) => of == index,
            _ => id == index,
        };
        let reads = |domain: &Domain| domain.high.relative.iter().any(is_it);
        self.survey.variables[index].is_count || domains.iter().any(reads)
    }

    /// The quantity that the limits of a variable are on.
    pub(super) fn measure(self, id: Id) -> &'a Measure {
        let values = self.values(id);
        if self.is_word(id) {
            &values.lengths
        } else {
            &values.numbers
        }
    }

    fn is_telling(self, expected: f64) -> bool {
        expected >= TELLING || (self.claims.include(Claims::Distinctness) && expected > 0.0)
    }

    pub(super) fn never_repeats(self, repeats: &Repeats) -> bool {
        repeats.all_distinct && self.is_telling(repeats.expected)
    }

    pub(super) fn domains(self) -> Vec<Domain> {
        let mut domains = Vec::new();
        for id in 0..self.survey.variables.len() {
            let kind = self.kind(id);
            let (low, high) = self.limits(id, &kind, &domains);
            let is_integer = kind == Kind::Integer;
            domains.push(Domain {
                prime: is_integer && self.is_prime(id),
                distinct: self.is_distinct(id, &kind),
                order: self.order(id).filter(|_| is_integer),
                total: None,
                first: self.first(id).filter(|_| {
                    is_integer && !high.relative.iter().any(|&(other, _)| self.is_index(other))
                }),
                kind,
                low,
                high,
            });
        }
        for id in 0..domains.len() {
            domains[id].total = self.total(id, &domains);
        }
        domains
    }

    fn kind(self, id: Id) -> Kind {
        let decimals = self.values(id).decimals;
        if let Some(parts) = self.parts(id) {
            Kind::Parts(parts)
        } else if self.is_word(id) {
            self.word_kind(id)
        } else if decimals.max > 0 {
            Kind::Real {
                least_decimals: decimals.min,
                most_decimals: decimals.max,
            }
        } else {
            Kind::Integer
        }
    }

    fn is_distinct(self, id: Id, kind: &Kind) -> bool {
        let values = self.values(id);
        // A shuffled run of numbers is a permutation even in one small sample.
        let is_shuffled_run = values.repeats.all_distinct
            && values.rises.min(values.falls) > 0
            && values.repeats.expected >= 1.5
            && values.numbers.all.size() <= values.count as f64;
        match kind {
            Kind::Integer => is_shuffled_run || self.never_repeats(&values.repeats),
            Kind::Word { .. } => {
                self.survey.variables[id].role != Role::Cell && self.never_repeats(&values.repeats)
            }
            // `1.5` and `1.50` are one value in two spellings.
            Kind::Real { .. } | Kind::OneOf(_) | Kind::Parts(_) => false,
        }
    }

    fn is_prime(self, id: Id) -> bool {
        let values = self.values(id);
        let Extent { min, max } = values.numbers.all;
        values.all_prime
            && min < max
            && (values.count >= 8 && max > 10 || values.count >= 2 && max > 1000)
    }

    fn order(self, id: Id) -> Option<Order> {
        let values = self.values(id);
        let needed = if self.claims.include(Claims::Order) {
            2
        } else {
            TELLING_STEPS
        };
        match (values.rises, values.falls) {
            _ if self.survey.variables[id].role == Role::Cell => None,
            (rises, 0) if rises >= needed => Some(Order::Ascending),
            (0, falls) if falls >= needed => Some(Order::Descending),
            _ => None,
        }
    }

    /// A limit on the sum over a file, where sizes in a block are never all large at once.
    fn total(self, id: Id, domains: &[Domain]) -> Option<Int> {
        let variable = &self.survey.variables[id];
        let measure = self.measure(id);
        let is_repeated = variable.depth > 0 || variable.role != Role::Single;
        let is_size = if self.is_word(id) {
            self.stated_length(id).is_none() && variable.role != Role::Cell
        } else {
            self.is_size(id) && variable.role != Role::Index || self.counts_vertices(id, domains)
        };
        if !(is_repeated && is_size && self.has_many_files()) || measure.all.is_empty() {
            return None;
        }
        let high = domains[id].high.constant.unwrap_or(0);
        let total = round::up_a_little(measure.total).max(high);
        let per_file = Int::from(variable.values.count) / self.survey.files as Int;
        (total * 2 < measure.all.max.saturating_mul(per_file)).then_some(total)
    }

    /// Whether it is a single value that two columns stay under, as the ends of edges do.
    fn counts_vertices(self, id: Id, domains: &[Domain]) -> bool {
        let variables = &self.survey.variables;
        let is_end =
            |&other: &Id| variables[other].role == Role::Column && domains[other].high.reads(id);
        variables[id].role == Role::Single && (0..domains.len()).filter(is_end).count() >= 2
    }

    fn first(self, id: Id) -> Option<Int> {
        let values = self.values(id);
        let is_array = self.survey.variables[id].role == Role::Element;
        let stands_out = values.lists >= 8 && values.numbers.all.size() > 10.0;
        let is_fixed = values.firsts.min == values.firsts.max && self.order(id).is_none();
        (is_array && stands_out && is_fixed).then_some(values.firsts.min)
    }

    /// A limit on the product of a size and another value that are never both large.
    pub(super) fn product(self, ids: [Id; 2], seen: Int) -> Option<Int> {
        let has_size = ids.iter().any(|&id| self.is_size(id));
        let are_integers = ids.iter().all(|&id| self.is_integer(id));
        if !has_size || !are_integers || !self.has_many_files() {
            return None;
        }
        let [first, second] = ids.map(|id| self.values(id).numbers.all.max);
        let limit = round::up_a_little(seen);
        (limit.saturating_mul(8) <= first.saturating_mul(second)).then_some(limit)
    }

    pub(super) fn has_distinct_rows(self, table: &Table, domains: &[Domain]) -> bool {
        let is_plain =
            |&id: &Id| !domains[id].distinct && !matches!(domains[id].kind, Kind::Real { .. });
        self.never_repeats(&table.rows) && table.columns.iter().all(is_plain)
    }
}
