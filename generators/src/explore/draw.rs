//! Draws each input from a distribution that is itself drawn at random.
//!
//! Uniform values hide most mistakes, which want a lopsided size, a rare value or a nearly
//! constant array.

use super::Explorer;
use super::theme::{Range, Theme};
use crate::kit::Rng;
use crate::recipe::{Choice, FORM_ORDERS, Key, Role, Settings, Shaping, Shuffle};
use crate::shapes::Shape;
use crate::solve::Interval;
use casewright_validators::Int;

/// How many distributions are tried before giving up.
const TRIES: usize = 20;

impl Explorer<'_> {
    /// A valid input of at most about `max_bytes`; `None` if none turned up.
    pub fn explore(&self, max_bytes: usize, rng: &mut Rng) -> Option<Vec<u8>> {
        self.explore_until(&|| false, max_bytes, rng)
    }

    /// Like [`explore`](Self::explore), but it gives up once `stop` says so.
    pub fn explore_until(
        &self,
        stop: &dyn Fn() -> bool,
        max_bytes: usize,
        rng: &mut Rng,
    ) -> Option<Vec<u8>> {
        (0..TRIES).find_map(|_| {
            let settings = self.varied(max_bytes, rng);
            let mut job = self.job(&settings, max_bytes);
            job.stop = stop;
            job.attempt(rng).ok()
        })
    }

    /// Like [`explore`](Self::explore), but with nearly every size at its maximum.
    pub fn explore_largest(&self, max_bytes: usize, rng: &mut Rng) -> Option<Vec<u8>> {
        let is_length = |key: &&Key<'_>| matches!(key.role, Role::Length(_));
        let lengths = self.keys.iter().filter(is_length).map(|key| key.slot);
        let mut sizes: Vec<_> = lengths.chain(self.sizes.iter().copied()).collect();
        sizes.retain(|&slot| Some(slot) != self.case_count());
        (0..TRIES).find_map(|_| {
            let mut settings = self.varied(max_bytes, rng);
            for &slot in &sizes {
                if rng.chance(90) {
                    settings[slot].values = vec![Choice::only(self.rules.slots.below_max(0))];
                }
            }
            self.job(&settings, max_bytes).attempt(rng).ok()
        })
    }

    /// Random preferences for every key.
    pub(super) fn varied(&self, max_bytes: usize, rng: &mut Rng) -> Settings {
        let mut settings = self.plain.clone();
        let slots = self.rules.slots;
        // One scale for the whole input, so that it is often small in every direction at once.
        let scale = 1 << rng.range(1..=(max_bytes / 16).max(2).ilog2() as usize);
        let theme = Theme::any(rng);
        for key in &self.keys {
            let setting = &mut settings[key.slot];
            let extent = self.rules.extents[key.slot];
            let span = (extent.high - extent.low).max(1);
            let is_size = matches!(key.role, Role::Length(_)) || self.sizes.contains(&key.slot);
            let range = Range {
                slots,
                extent,
                is_nominal: !matches!(key.role, Role::Values(_) | Role::Long(..)),
            };
            match &key.role {
                Role::Values(_) | Role::Length(_) if is_size => {
                    // Short words are found in long ones, and few columns leave room for many rows.
                    let scale = if rng.chance(25) {
                        Int::isqrt(scale).max(2)
                    } else {
                        scale
                    };
                    let [from, to] =
                        size(span, scale, max_bytes, rng).map(|above| slots.above_min(above));
                    setting.values = vec![Choice::between(from, to)];
                }
                Role::Words(words) => {
                    let extent = Interval::new(0, words.len() as Int - 1);
                    setting.values = theme.choices(Range { extent, ..range }, rng);
                }
                Role::Shape(shapes, _) => {
                    let shape = rng.chance(theme.shape_share()).then(|| *rng.pick(shapes));
                    // Attacks need room, and are for the worst cases.
                    let shape = shape.filter(|shape| !matches!(shape, Shape::Attack(_)));
                    setting.shaping = shape.map(|shape| Shaping {
                        shape,
                        parameter: None,
                        derived: None,
                        argument: String::new(),
                    });
                }
                Role::ColumnShape(..) => {}
                Role::FormOrder => setting.order = rng.chance(10).then(|| rng.pick(&FORM_ORDERS).1),
                Role::Shuffle => {
                    let labels = rng.chance(60);
                    let edges = rng.chance(60);
                    setting.shuffle = Some(match (labels, edges) {
                        (true, true) => Shuffle::Yes,
                        (true, false) => Shuffle::Labels,
                        (false, true) => Shuffle::Edges,
                        (false, false) => Shuffle::No,
                    });
                }
                // Few forms of a query would leave out the last ones for good.
                Role::Forms(_) if theme != Theme::Mixed => {}
                _ => setting.values = theme.choices(range, rng),
            }
        }
        if let Some(count) = self.case_count() {
            let may_be_none = self.rules.extents[count].low < 1;
            settings[count].values = vec![Choice::only(slots.above_min(may_be_none.into()))];
        }
        settings
    }
}

/// A range of sizes, as distances above the least.
fn size(span: Int, scale: Int, max_bytes: usize, rng: &mut Rng) -> [Int; 2] {
    // A small range is cheap at its top, whatever the scale.
    let is_cheap = span <= 32 || (span < max_bytes as Int / 8 && rng.chance(30));
    let top = if is_cheap { span } else { scale };
    match rng.below(10) {
        0 => [0, 1],
        1..=3 => [0, scale.min(top / 2 + 1)],
        4..=6 => [0, top],
        7 => [top - 1, top],
        _ => [top, top],
    }
}
