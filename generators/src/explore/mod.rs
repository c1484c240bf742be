//! Makes the inputs that a search tries. They all come from editing values carelessly, and letting
//! the sampler turn the result into the nearest valid input.
//!
//! Take `line N in 1..9, K in 1..N  line a[N] in 0..9`, and the input `3 3` and `4 0 7`.
//!
//! 1. The input is read into a record of its values.
//! 2. `shrink` or `mutate` edits the record. N is an *axis*, a number that counts something, so
//!    `axis` can remove its second position from every list that it counts: N is 2, and `a` is `4 7`.
//!    K is still 3, which is out of bounds.
//! 3. [`Explorer::follow`] gives that draft to the sampler, which keeps each value that is allowed and
//!    moves K to 2. The result is `2 2` and `4 7`.
//!
//! `steps` makes the smallest edits at a bound, and `draw` makes fresh inputs under random settings.
//! `grow` enlarges an input. `invalid` draws from a copy of the format in which one rule is relaxed.
//!
//! No lock depends on any of this, so it is free to improve.

mod axis;
mod draw;
mod events;
mod grow;
mod invalid;
mod mutate;
mod relax;
mod shrink;
mod steps;
mod theme;
mod traits;

pub use invalid::Violation;
pub use shrink::Retest;
pub use steps::BoundaryStep;

use crate::kit::Rng;
use crate::multicase::Cases;
use crate::recipe::{self, Key, Settings};
use crate::rules::Rules;
use crate::sample::Job;
use casewright_validators::format::{If, Item, Property, Slot};
use casewright_validators::{InputFormat, Record};

/// What has been worked out about a format, so that each input costs little. Build it once.
pub struct Explorer<'a> {
    pub(crate) format: &'a InputFormat,
    cases: Option<Cases<'a>>,
    plain: Settings,
    rules: Rules<'a>,
    pub(crate) keys: Vec<Key<'a>>,
    /// The numbers that decide how large an input is.
    pub(crate) sizes: Vec<Slot>,
    branches: Vec<&'a If>,
    /// Whether the format keeps a set or a multiset.
    has_collections: bool,
    /// Whether a draft can break a property that only the reader can check.
    needs_reading: bool,
}

impl<'a> Explorer<'a> {
    /// With `cases`, each input that it draws has as few of them as the format allows.
    pub fn new(format: &'a InputFormat, cases: Option<Cases<'a>>) -> Self {
        let plain = Settings::plain(format);
        let is_polygon = |item: &Item| matches!(item, Item::Table(table) if table.properties.has(Property::Polygon));
        let items = format.items();
        let branches = items.iter().filter_map(|item| match item {
            Item::If(branches) => Some(branches),
            _ => None,
        });
        Self {
            format,
            cases,
            rules: Rules::of(format, &plain),
            plain,
            keys: recipe::keys(format),
            sizes: axis::size_slots(format),
            branches: branches.collect(),
            has_collections: items.iter().any(|item| matches!(item, Item::Change(_))),
            needs_reading: items.into_iter().any(is_polygon),
        }
    }

    /// The single values of a case, at most 16.
    pub fn header(&self) -> Vec<Slot> {
        recipe::header(self.format, self.cases)
    }

    pub(crate) fn case_count(&self) -> Option<Slot> {
        self.cases.map(|cases| cases.count().slot)
    }

    fn job<'j>(&'j self, settings: &'j Settings, max_bytes: usize) -> Job<'j> {
        let mut job = Job::new(self.format, &self.rules, settings);
        job.max_bytes = max_bytes;
        // Other settings are a better hope than many attempts with these.
        job.patience = 2000 + max_bytes.min(1 << 20) as u64 / 8;
        job
    }

    /// The valid input that is closest to a draft.
    fn follow(&self, draft: &Record, max_bytes: usize, rng: &mut Rng) -> Option<Vec<u8>> {
        let mut job = self.job(&self.plain, max_bytes);
        job.draft = Some(draft);
        let input = job.attempt(rng).ok()?;
        (!self.needs_reading || self.format.validate(&input).is_ok()).then_some(input)
    }
}
