//! Turns what was seen into what is claimed. Every claim holds in all the files; the question is always whether it
//! holds by rule or by chance.

mod graphs;
mod limits;
mod pattern;
pub(super) mod round;
mod words;

pub(super) use graphs::Graph;
pub(super) use limits::Limit;
pub(super) use pattern::{Side, WordPattern};
pub(super) use words::has_parts;

use super::measure::{Claims, Extent, Id, Measure, Part, Repeats, Role, Survey, Table, Values};
use casewright_validators::Int;
use casewright_validators::format::{LongRange, Order, TableLayout};

/// With this many files, or values of one variable, the extremes seen are close to the real bounds.
pub(super) const MANY_FILES: usize = 5;
const MANY_VALUES: u64 = 200;
/// A thing that chance would have made this often, and that never occurs, is ruled out.
pub(super) const TELLING: f64 = 3.0;
/// The steps in one direction that make a list sorted. Samples are often `1 2 3 4 5` for no reason.
const TELLING_STEPS: u64 = 7;

impl Claims {
    fn include(self, kind: Self) -> bool {
        self == kind || self == Self::All
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Integer,
    /// With the least and the most decimals.
    Real(Extent),
    /// With its alphabet.
    Word(Vec<u8>),
    OneOf(Vec<String>),
    Parts(Vec<Part>),
    /// An integer of more digits than a formula can hold.
    Long(LongRange),
}

/// What is claimed of one variable. The limits of a word are on its length.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Domain {
    pub(super) kind: Kind,
    pub(super) low: Limit,
    pub(super) high: Limit,
    pub(super) prime: bool,
    /// Whether a word is of matching brackets.
    pub(super) balanced: bool,
    pub(super) pattern: Option<WordPattern>,
    /// The earlier list that holds each of its words.
    pub(super) source: Option<Id>,
    pub(super) distinct: bool,
    pub(super) order: Option<Order>,
    pub(super) total: Option<Int>,
    /// What the first element always is.
    pub(super) first: Option<Int>,
}

impl Survey {
    pub(super) fn values(&self, id: Id) -> &Values {
        &self.variables[id].values
    }

    /// The extent of a variable as a number.
    fn seen(&self, id: Id) -> Extent {
        self.values(id).numbers.all
    }

    pub(super) fn has_many_files(&self) -> bool {
        self.files >= MANY_FILES
    }

    fn is_plentiful(&self, id: Id) -> bool {
        self.has_many_files() || self.values(id).count >= MANY_VALUES
    }

    fn is_integer(&self, id: Id) -> bool {
        match self.role(id) {
            Role::Index => true,
            Role::Difference(of, less) => self.is_integer(of) && self.is_integer(less),
            _ => self.values(id).decimals.max <= 0 && !self.is_word(id),
        }
    }

    /// Whether a count reads it, or it is the length of a word.
    pub(super) fn is_size(&self, id: Id) -> bool {
        let mut others = id + 1..self.variables.len();
        self.variables[id].is_count
            || others.any(|word| self.is_word(word) && self.stated_length(word) == Some(id))
    }

    /// Whether a bound or a count reads this index, so that it has to be written.
    pub(super) fn is_read(&self, index: Id, domains: &[Domain]) -> bool {
        let is_it = |&(id, _): &(Id, Int)| match self.role(id) {
            Role::Difference(of, _) => of == index,
            _ => id == index,
        };
        let reads = |domain: &Domain| domain.high.relative.iter().any(is_it);
        self.variables[index].is_count || domains.iter().any(reads)
    }

    /// The quantity that the limits of a variable are on.
    pub(super) fn measure(&self, id: Id) -> &Measure {
        let values = self.values(id);
        if self.is_word(id) {
            &values.lengths
        } else {
            &values.numbers
        }
    }

    fn is_telling(&self, expected: f64) -> bool {
        expected >= TELLING || (self.claims.include(Claims::Distinctness) && expected > 0.0)
    }

    pub(super) fn never_repeats(&self, repeats: &Repeats) -> bool {
        repeats.all_distinct && self.is_telling(repeats.expected)
    }

    pub(super) fn domains(&self) -> Vec<Domain> {
        let mut domains = Vec::new();
        for id in 0..self.variables.len() {
            let kind = self.kind(id);
            let (low, high) = self.limits(id, &kind, &domains);
            let is_integer = kind == Kind::Integer;
            let is_indexed = high.relative.iter().any(|&(other, _)| self.is_index(other));
            let has_first = is_integer && !is_indexed;
            domains.push(Domain {
                prime: is_integer && self.is_prime(id),
                balanced: self.is_balanced(id),
                pattern: None,
                source: self.source(id, &kind, &domains),
                distinct: self.is_distinct(id, &kind),
                order: if is_integer { self.order(id) } else { None },
                total: None,
                first: if has_first { self.first(id) } else { None },
                kind,
                low,
                high,
            });
        }
        for id in 0..domains.len() {
            domains[id].total = self.total(id, &domains);
            self.guess_pattern(id, &mut domains[id]);
        }
        domains
    }

    fn kind(&self, id: Id) -> Kind {
        let decimals = self.values(id).decimals;
        if let Some(parts) = self.parts(id) {
            Kind::Parts(parts)
        } else if let Some(range) = self.long_range(id) {
            Kind::Long(range)
        } else if self.is_word(id) {
            self.word_kind(id)
        } else if decimals.max > 0 {
            Kind::Real(decimals)
        } else {
            Kind::Integer
        }
    }

    fn is_distinct(&self, id: Id, kind: &Kind) -> bool {
        let values = self.values(id);
        // A shuffled run of numbers is a permutation even in one small sample.
        let is_shuffled_run = values.repeats.all_distinct
            && values.rises.min(values.falls) > 0
            && values.repeats.expected >= 1.5
            && values.numbers.all.size() <= values.count as f64;
        match kind {
            Kind::Integer => is_shuffled_run || self.never_repeats(&values.repeats),
            Kind::Word(_) | Kind::Long(_) => {
                self.role(id) != Role::Cell && self.never_repeats(&values.repeats)
            }
            // `1.5` and `1.50` are one value in two spellings.
            Kind::Real(_) | Kind::OneOf(_) | Kind::Parts(_) => false,
        }
    }

    fn is_prime(&self, id: Id) -> bool {
        let values = self.values(id);
        let Extent { min, max } = values.numbers.all;
        values.all_prime
            && min < max
            && (values.count >= 8 && max > 10 || values.count >= 2 && max > 1000)
    }

    fn order(&self, id: Id) -> Option<Order> {
        let values = self.values(id);
        let is_eager = self.claims.include(Claims::Order);
        let needed = if is_eager { 2 } else { TELLING_STEPS };
        match (values.rises, values.falls) {
            _ if self.role(id) == Role::Cell => None,
            (rises, 0) if rises >= needed => Some(Order::Ascending),
            (0, falls) if falls >= needed => Some(Order::Descending),
            _ => None,
        }
    }

    /// A limit on the sum over a file, where sizes in a block are never all large at once.
    fn total(&self, id: Id, domains: &[Domain]) -> Option<Int> {
        let variable = &self.variables[id];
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
        let per_file = Int::from(variable.values.count) / self.files as Int;
        (total * 2 < measure.all.max.saturating_mul(per_file)).then_some(total)
    }

    /// Whether it is a single value that two columns stay under, as the ends of edges do.
    fn counts_vertices(&self, id: Id, domains: &[Domain]) -> bool {
        let is_end = |&end: &Id| self.role(end) == Role::Column && domains[end].high.reads(id);
        self.role(id) == Role::Single && (0..domains.len()).filter(is_end).count() >= 2
    }

    fn first(&self, id: Id) -> Option<Int> {
        let values = self.values(id);
        let is_array = self.role(id) == Role::Element;
        let stands_out = values.lists >= 8 && values.numbers.all.size() > 10.0;
        let is_fixed = values.firsts.min == values.firsts.max && self.order(id).is_none();
        (is_array && stands_out && is_fixed).then_some(values.firsts.min)
    }

    /// A limit on the product of a size and another value that are never both large.
    pub(super) fn product(&self, ids: [Id; 2], seen: Int) -> Option<Int> {
        let has_size = ids.iter().any(|&id| self.is_size(id));
        let are_integers = ids.iter().all(|&id| self.is_integer(id));
        if !has_size || !are_integers || !self.has_many_files() {
            return None;
        }
        let [first, second] = ids.map(|id| self.seen(id).max);
        let limit = round::up_a_little(seen);
        (limit.saturating_mul(8) <= first.saturating_mul(second)).then_some(limit)
    }

    /// Whether the columns of every line of records are unlike, so that it is no plain array.
    pub(super) fn has_true_records(&self) -> bool {
        let differ = |pair: &[Id]| {
            let [left, right] = [pair[0], pair[1]].map(|id| self.values(id));
            let [a, b] = [left, right].map(|it| it.numbers.all.size());
            let is_ordered = right.numbers.gap(pair[0]).is_some_and(|gap| gap.min >= 0);
            // In a sorted array each of its columns would be sorted too.
            let is_range = is_ordered && left.falls > 0;
            left.has_words != right.has_words
                || left.count >= 20 && (is_range || 4.0 * a.min(b) < a.max(b))
        };
        let mut records = self.tables().filter(|it| it.layout != TableLayout::Rows);
        records.all(|table| table.columns.windows(2).any(differ))
    }

    pub(super) fn has_distinct_rows(&self, table: &Table, domains: &[Domain]) -> bool {
        let is_plain =
            |&id: &Id| !domains[id].distinct && !matches!(domains[id].kind, Kind::Real(_));
        self.never_repeats(&table.rows) && table.columns.iter().all(is_plain)
    }
}
