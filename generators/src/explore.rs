//! Inputs for search: each is drawn from a distribution that is itself drawn at random.
//!
//! Uniform values hide most mistakes, which want a lopsided size, a rare value or a nearly constant array.

use crate::axis::size_slots;
use crate::kit::Rng;
use crate::plan::{Knob, Plan, Shuffle, knobs};
use crate::pool::{Choice, Limit};
use casewright_validators::{Format, Int};

/// A valid input of at most about `max_bytes`, with as few cases as the format allows; `None` if none turned up.
pub fn explore(format: &Format, max_bytes: usize, rng: &mut Rng) -> Option<Vec<u8>> {
    (0..20).find_map(|_| varied(format, max_bytes, rng).generate(rng).ok())
}

/// Like [`explore`], but with nearly every size at its maximum.
pub fn explore_largest(format: &Format, max_bytes: usize, rng: &mut Rng) -> Option<Vec<u8>> {
    let cases = format.cases().map(|(count, _)| count.slot);
    let lengths = knobs(format)
        .into_iter()
        .filter(|knob| matches!(knob.2, Knob::Length(_)))
        .map(|knob| knob.1);
    let sizes: Vec<_> = size_slots(format)
        .into_iter()
        .chain(lengths)
        .filter(|&slot| Some(slot) != cases)
        .collect();
    (0..20).find_map(|_| {
        let mut plan = varied(format, max_bytes, rng);
        for &slot in sizes.iter().filter(|_| rng.chance(90)) {
            plan.settings[slot].values = vec![Choice::only(Limit::Max(0), 1)];
        }
        plan.generate(rng).ok()
    })
}

pub(crate) fn varied<'a>(format: &'a Format, max_bytes: usize, rng: &mut Rng) -> Plan<'a> {
    let mut plan = Plan {
        max_bytes,
        ..Plan::uniform(format)
    };
    let sizes = size_slots(format);
    // One scale for the whole input, so that it is often small in every direction at once.
    let scale = Int::pow(
        2,
        rng.range(1..=(max_bytes / 16).max(2).ilog2() as usize) as u32,
    );
    for (_, slot, knob) in knobs(format) {
        let setting = &mut plan.settings[slot];
        let span = format
            .extent(slot)
            .map_or(scale, |(low, high)| high - low)
            .max(1);
        match knob {
            Knob::Values(_) if sizes.contains(&slot) => {
                setting.values = vec![size(span, scale, max_bytes, rng)]
            }
            Knob::Length(_) => setting.values = vec![size(span, scale, max_bytes, rng)],
            Knob::Values(_) => {
                setting.values = mixture(
                    span,
                    format.extent(slot).is_some_and(|(low, _)| low < 0),
                    rng,
                )
            }
            Knob::Letters(word) => {
                setting.letters = mixture(
                    word.kind.alphabet().map_or(0, <[_]>::len) as Int - 1,
                    false,
                    rng,
                )
            }
            Knob::Arms(choose) => {
                setting.values = mixture(choose.arms.len() as Int - 1, false, rng)
            }
            Knob::Shape(shapes) => setting.shape = rng.chance(35).then(|| rng.pick(shapes).1),
            Knob::Shuffle => {
                setting.shuffle = Some(Shuffle {
                    labels: rng.chance(60),
                    edges: rng.chance(60),
                })
            }
        }
    }
    if let Some((count, _)) = format.cases() {
        plan.settings[count.slot].values = vec![Choice::only(
            Limit::Min(Int::from(
                format.extent(count.slot).is_some_and(|(low, _)| low < 1),
            )),
            1,
        )];
    }
    plan
}

fn size(span: Int, scale: Int, max_bytes: usize, rng: &mut Rng) -> Choice {
    // A small range is cheap at its top, whatever the scale.
    let top = if span <= 32 || (span < max_bytes as Int / 8 && rng.chance(30)) {
        span
    } else {
        scale
    };
    match rng.below(10) {
        0 => Choice::between(Limit::Min(0), Limit::Min(1), 1),
        1..=3 => Choice::between(Limit::Min(0), Limit::Min(scale.min(top / 2 + 1)), 1),
        4..=6 => Choice::between(Limit::Min(0), Limit::Min(top), 1),
        7 => Choice::between(Limit::Min(top - 1), Limit::Min(top), 1),
        _ => Choice::only(Limit::Min(top), 1),
    }
}

/// A few narrow ranges with very uneven weights.
fn mixture(span: Int, signed: bool, rng: &mut Rng) -> Vec<Choice> {
    if rng.chance(20) {
        return Vec::new();
    }
    let part = |rng: &mut Rng| {
        let weight = 1 << rng.below(6);
        let reach = Int::pow(2, rng.range(0..=span.max(1).ilog2() as usize) as u32);
        let anywhere = Limit::Min(crate::pool::uniform(rng, 0, span));
        match rng.below(8) {
            0 | 1 => Choice::only(Limit::Min(rng.below(2) as Int), weight),
            2 => Choice::only(Limit::Max(0), weight),
            3 => Choice::only(anywhere, weight),
            4 => Choice::between(Limit::Max(rng.below(4) as Int), Limit::Max(0), weight),
            5 if signed => Choice::between(
                Limit::Fixed(-reach.min(5)),
                Limit::Fixed(reach.min(5)),
                weight,
            ),
            5 | 6 => Choice::between(Limit::Min(0), Limit::Min(reach), weight),
            _ => Choice {
                weight,
                ..Choice::ALL
            },
        }
    };
    let mut parts: Vec<_> = (0..rng.range(1..=3)).map(|_| part(rng)).collect();
    parts.extend(rng.chance(60).then_some(Choice::ALL));
    parts
}
