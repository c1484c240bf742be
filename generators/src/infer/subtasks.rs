//! What sets some of the files apart from the rest.

use super::Inference;
use super::guess::{Kind, round};
use super::measure::{Extent, Role};

impl Inference {
    /// The `constraints` of a subtask whose tests are the samples at these positions, such as `N <= 1000`.
    /// Only upper bounds that are far below those of the format are given, since the rest may be chance.
    pub fn constraints(&self, samples: &[usize]) -> Vec<String> {
        let evidence = self.evidence();
        let mut constraints = Vec::new();
        for (id, domain) in self.domains.iter().enumerate() {
            let (name, measure) = (&self.names[id], evidence.measure(id));
            let mut seen = Extent::default();
            for extent in samples
                .iter()
                .filter_map(|sample| measure.by_file.get(sample))
            {
                seen.merge(*extent);
            }
            let role = self.survey.variables[id].role;
            // A position in a list follows the list's size by itself.
            let is_free =
                domain.high.relative.is_empty() || role == Role::Single && evidence.is_size(id);
            if seen.is_empty() || seen.max < 0 || name.is_empty() || role == Role::Tally || !is_free
            {
                continue;
            }
            let high = round::up_a_little(seen.max);
            let subject = match domain.kind {
                Kind::Integer => name.clone(),
                Kind::Word { .. } if role == Role::Single => format!("len({name})"),
                _ => continue,
            };
            if high < measure.all.max
                && high.saturating_mul(2) <= measure.all.max
                && !self.is_edge_end(id)
            {
                let relation = if seen.min == high && samples.len() > 2 {
                    "=="
                } else {
                    "<="
                };
                constraints.push(format!("{subject} {relation} {}", round::spell(high)));
            }
        }
        constraints
    }
}
