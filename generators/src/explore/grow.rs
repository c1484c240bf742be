//! Makes a valid input larger in ways that tend to keep its answer possible.

use super::Explorer;
use super::axis::{Edit, append, descend, edit_axis, number, paths};
use crate::kit::Rng;
use casewright_validators::Record;

impl Explorer<'_> {
    /// Two inputs side by side, as two graphs are two parts of one. That keeps most rules which speak only of
    /// neighbours. `None` if it led nowhere.
    pub fn join(
        &self,
        [first, second]: [&Record; 2],
        max_bytes: usize,
        rng: &mut Rng,
    ) -> Option<Vec<u8>> {
        let mut draft = first.clone();
        append(self.format, &mut draft, second.clone())?;
        self.follow(&draft, max_bytes, rng)
    }

    /// `parent` with one of its sizes up to twice as large, in at most about `max_bytes`; `None` if
    /// that led nowhere. What is new is copied from what is there.
    pub fn grow(&self, parent: &Record, max_bytes: usize, rng: &mut Rng) -> Option<Vec<u8>> {
        let mut draft = parent.clone();
        let mut axes = Vec::new();
        for path in paths(parent) {
            let record = descend(&mut draft, &path)?;
            for &slot in &self.sizes {
                let size = number(record, slot).filter(|_| Some(slot) != self.case_count());
                let room = self.rules.extents[slot].high - size.unwrap_or(0);
                if let (Some(size @ 1..), 1..) = (size, room) {
                    axes.push((path.clone(), slot, size, size.min(room)));
                }
            }
        }
        let (path, slot, size, most) = axes.get(rng.below(axes.len()))?;
        let (size, most) = (usize::try_from(*size).ok()?, usize::try_from(*most).ok()?);
        let added = rng.range(most.div_ceil(4)..=most);
        let start = rng.range(0..=size - added);
        // Stretching keeps what touches together, as the paths of a maze need.
        let edit = match rng.chance(60) {
            true => Edit::Stretch(start..start + added),
            false => Edit::Double(start..start + added),
        };
        edit_axis(self.format, descend(&mut draft, path)?, *slot, &edit);
        self.follow(&draft, max_bytes, rng)
    }
}
