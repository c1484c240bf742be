//! Chooses few patterns that between them hold every classic alternative, and the pairs that matter.

use super::alternative::{Part, PartKind, Rank};
use crate::kit::Rng;
use std::collections::HashSet;

/// For each part, the index of an alternative.
type Picks = Vec<usize>;

/// How many random patterns compete for each place among the combinations.
const CONTENDERS: usize = 50;

/// About `count` or more, the most telling first. Some may come to the same recipe.
pub(super) fn of(parts: &[Part], count: usize) -> Vec<Picks> {
    let mut chosen = extremes(parts);
    let mut queues = [
        shapes(parts, PartKind::Data),
        shapes(parts, PartKind::Rows),
        sizes(parts),
        shapes(parts, PartKind::Setting),
    ]
    .map(Vec::into_iter);
    // In turns, so that a small budget gets some of each.
    while queues.iter().any(|queue| queue.len() > 0) {
        for index in [0, 2, 0, 1, 3] {
            chosen.extend(queues[index].next());
        }
    }
    add_combinations(parts, &mut chosen, 2 * count);
    chosen
}

/// Each part at the rank that its kind is given, or else plain.
fn aligned(parts: &[Part], rank: impl Fn(PartKind) -> Rank) -> Picks {
    let pick = |part: &Part| part.ranked(|it| it == rank(part.kind)).first().copied();
    parts.iter().map(|part| pick(part).unwrap_or(0)).collect()
}

fn extremes(parts: &[Part]) -> Vec<Picks> {
    use Rank::{Few, High, Low, Plain, Zero};
    // The ranks of rows, data, settings and sizes, in the order of `PartKind`.
    let ranks = [
        [High, High, High, Plain],
        [Plain, Plain, Plain, Plain],
        [Low, Low, Low, Low],
        [Plain, Low, Low, Plain],
        [Plain, High, Plain, Plain],
        [Plain, Zero, Zero, Plain],
        [Plain, Few, Few, Plain],
        [High, Low, High, Plain],
        [High, High, High, Low],
    ];
    let pattern = |ranks: [Rank; 4]| aligned(parts, |kind| ranks[kind as usize]);
    ranks.into_iter().map(pattern).collect()
}

/// Takes the parts of one kind through their classic alternatives side by side.
fn shapes(parts: &[Part], kind: PartKind) -> Vec<Picks> {
    let classics = |part: &Part| match part.kind == kind {
        true => part.ranked(|rank| matches!(rank, Rank::Few | Rank::Core | Rank::Classic)),
        false => Vec::new(),
    };
    let lists: Vec<_> = parts.iter().map(classics).collect();
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    let pattern = |turn: usize| {
        let pick = |list: &Vec<usize>| list.get(turn % list.len().max(1)).copied().unwrap_or(0);
        lists.iter().map(pick).collect()
    };
    (0..longest).map(pattern).collect()
}

/// Each other choice of sizes with plain data and with few values, and the core ones with the
/// greatest data too.
fn sizes(parts: &[Part]) -> Vec<Picks> {
    let mut patterns = Vec::new();
    let sizes = parts.iter().enumerate();
    for (index, part) in sizes.filter(|(_, part)| part.kind == PartKind::Sizes) {
        for (others, last) in [
            (Rank::Plain, Rank::Classic),
            (Rank::Few, Rank::Classic),
            (Rank::High, Rank::Core),
        ] {
            for pick in part.ranked(|rank| (Rank::Core..=last).contains(&rank)) {
                let mut picks = aligned(parts, |_| others);
                picks[index] = pick;
                patterns.push(picks);
            }
        }
    }
    patterns
}

/// Greedily adds the patterns in which most core alternatives meet for the first time.
fn add_combinations(parts: &[Part], chosen: &mut Vec<Picks>, count: usize) {
    let core = |part: &Part| match part.kind {
        PartKind::Sizes => vec![0],
        _ => part.ranked(|rank| rank <= Rank::Core),
    };
    let cores: Vec<_> = parts.iter().map(core).collect();
    let mut rng = Rng::new(0);
    let mut met: HashSet<_> = chosen.iter().flat_map(|picks| pairs(picks)).collect();
    while chosen.len() < count {
        let contenders = (0..CONTENDERS).map(|_| cores.iter().map(|it| *rng.pick(it)).collect());
        let gain = |picks: &Picks| pairs(picks).filter(|pair| !met.contains(pair)).count();
        let Some(best) = contenders.max_by_key(gain).filter(|best| gain(best) > 0) else {
            return;
        };
        met.extend(pairs(&best));
        chosen.push(best);
    }
}

/// Of each part with its next few, since a format may have hundreds.
fn pairs(picks: &[usize]) -> impl Iterator<Item = [usize; 4]> {
    (0..picks.len()).flat_map(move |first| {
        let later = (first + 1..picks.len()).take(8);
        later.map(move |second| [first, picks[first], second, picks[second]])
    })
}
