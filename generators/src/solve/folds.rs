//! Goes through the terms of a fold, without doing again what an earlier pass has done.
//!
//! [`Knowledge::work`] decides when the sampler retries, and so decides bytes. A shortcut here is
//! therefore charged the work of the long way.

use super::growing::{Alike, Purpose};
use super::{Interval, Knowledge};
use crate::expr::operands;
use casewright_validators::Int;
use casewright_validators::eval::{Keyed, LONG_FOLD, Memo};
use casewright_validators::format::{Expr, Fold, Operator};
use std::ops::ControlFlow;

/// A longer fold is left to the `require` itself, which knows the limit on steps.
const MAX_FOLD: Int = 1 << 24;
/// Building an index costs about as much as this many passes without one.
const PASSES_BEFORE_INDEX: usize = 4;

/// What earlier passes have found.
#[derive(Default)]
pub(super) struct Shortcuts {
    /// Of the folds that read no list being filled, or that watch its changes.
    progress: Memo<Progress>,
    /// By a key, such as `p[i]`.
    indexes: Memo<Index>,
    /// How often a formula has read an element or a word that may not be final.
    pub(super) guesses: u64,
}

/// What a fold has come to by one of its counters, having read only elements that are drawn.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    last: Int,
    value: Interval,
    work: u64,
}

enum Index {
    /// So many passes could have used it.
    Wanted(usize),
    /// Each value of the key with the counter that gives it, in rising order.
    Built(Vec<(Int, Int)>),
}

impl Knowledge<'_> {
    /// The values that a fold's counter is sure to take, and whether it takes no others.
    pub(super) fn sure_counters(&mut self, parts: &[Expr; 3]) -> (Interval, bool) {
        let first = self.evaluate(&parts[0]);
        let last = self.evaluate(&parts[1]);
        let sure = Interval::new(first.high, last.low);
        if sure.size() > MAX_FOLD {
            return (Interval::EMPTY, false);
        }
        (sure, first.only().is_some() && last.only().is_some())
    }

    /// What `whole`, a fold of this kind with these parts, can still come to.
    pub(super) fn fold(&mut self, whole: &Expr, fold: Fold, parts: &[Expr; 3]) -> Interval {
        if fold == Fold::Sum
            && let Some(count) = self.cells_equal(parts)
        {
            return count;
        }
        let body = &parts[2];
        let (counters, known) = self.sure_counters(parts);
        let start = match (fold, known) {
            (Fold::All, true) => Interval::TRUE,
            (Fold::Any, true) => Interval::FALSE,
            (Fold::All | Fold::Any, false) => Interval::MAYBE,
            (_, false) => return Interval::ALL,
            (Fold::Sum, true) => Interval::point(0),
            (_, true) if counters.is_empty() => return Interval::EMPTY,
            (Fold::Min, true) => Interval::point(Interval::ALL.high),
            (Fold::Max, true) => Interval::point(Interval::ALL.low),
        };
        if counters.size() < LONG_FOLD {
            return self.combine(fold, body, counters, start);
        }
        let last_settled = match Keyed::of(fold, body, self.counters.len()) {
            // An index answers it sooner than it could be looked up.
            Some(keyed) if keyed.rest.is_empty() && self.growing.has_all_keys(&keyed) => {
                return self.combine(fold, body, counters, start);
            }
            Some(_) => None,
            None => self.last_settled_counter(body),
        };
        let settled = self.settled_part(whole, (fold, body), counters, start, last_settled);
        let rest = Interval::new(settled.last + 1, counters.high);
        self.combine(fold, body, rest, settled.value)
    }

    /// Takes a long fold as far as its terms can no longer change, from where it stopped the last time.
    /// A prefix sum thus costs one term for each new row. Without a `last_settled` counter it takes them all.
    fn settled_part(
        &mut self,
        whole: &Expr,
        (fold, body): (Fold, &Expr),
        counters: Interval,
        start: Interval,
        last_settled: Option<Int>,
    ) -> Progress {
        let (last, unwatched) = match last_settled {
            Some(last) => (
                last.clamp(counters.low - 1, counters.high),
                &self.growing.lists[..],
            ),
            None => (counters.high, &[][..]),
        };
        let mut inputs = self.scope.inputs_but(unwatched, body, &self.counters);
        inputs.extend([counters.low, start.low, start.high]);
        body.walk(|part| {
            if let Expr::Number(slot) = part {
                inputs.extend([self.ranges[*slot].low, self.ranges[*slot].high]);
            }
        });
        let remembered = self
            .progress(last_settled.is_some())
            .recall(whole, &inputs)
            .copied();
        let before = remembered.filter(|it| it.last <= last).unwrap_or(Progress {
            last: counters.low - 1,
            value: start,
            work: 0,
        });

        let guesses = self.shortcuts.guesses;
        let work = self.work;
        self.work += before.work;
        let value = self.combine(
            fold,
            body,
            Interval::new(before.last + 1, last),
            before.value,
        );
        let progress = Progress {
            last,
            value,
            work: self.work - work,
        };
        if self.shortcuts.guesses == guesses && last > before.last {
            self.progress(last_settled.is_some())
                .remember(whole, inputs, progress);
        }
        progress
    }

    fn progress(&mut self, has_unwatched_lists: bool) -> &mut Memo<Progress> {
        match has_unwatched_lists {
            true => &mut self.growing.progress,
            false => &mut self.shortcuts.progress,
        }
    }

    /// Takes `result` on through the terms at `counters`.
    fn combine(
        &mut self,
        fold: Fold,
        body: &Expr,
        counters: Interval,
        mut result: Interval,
    ) -> Interval {
        let is_decided = |result| {
            matches!(
                (fold, result),
                (Fold::All, Interval::FALSE) | (Fold::Any, Interval::TRUE)
            )
        };
        if counters.is_empty() || is_decided(result) {
            return result;
        }
        let step = |knowledge: &mut Self, alike: &Alike| {
            let mut term = knowledge.evaluate(body);
            if fold == Fold::Sum && alike.count > 1 {
                term = term.times(Interval::point(alike.count.into()));
            }
            result = Interval::apply(fold.operator(), result, term);
            match is_decided(result) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        self.each_term((fold, body), counters, Purpose::Evaluate, step);
        result
    }

    /// Calls `step` under each of `counters`. It may pass over terms that change nothing, and let
    /// one term stand for others that are alike.
    pub(super) fn each_term(
        &mut self,
        (fold, body): (Fold, &Expr),
        counters: Interval,
        purpose: Purpose,
        mut step: impl FnMut(&mut Self, &Alike) -> ControlFlow<()>,
    ) {
        let mut visit = |knowledge: &mut Self, alike: &Alike| {
            knowledge.work += 1;
            let start = knowledge.work;
            knowledge.counters.push(alike.counter);
            let flow = step(knowledge, alike);
            knowledge.counters.pop();
            flow?;
            knowledge.work += (alike.count - 1) * (knowledge.work - start);
            ControlFlow::Continue(())
        };
        let telling = if counters.size() < LONG_FOLD {
            None
        } else {
            let telling = self.telling_terms((fold, body), counters, purpose);
            telling.or_else(|| self.selected(fold, body, counters))
        };
        let Some(telling) = telling else {
            let _ = (counters.low..=counters.high).try_for_each(|it| visit(self, &Alike::one(it)));
            return;
        };
        let mut next = counters.low;
        for alike in &telling {
            self.work += (alike.counter - next) as u64;
            next = alike.counter + 1;
            if visit(self, alike).is_break() {
                return;
            }
        }
        self.work += (counters.high + 1 - next) as u64;
    }

    /// The counters of the terms that matter, where an equation such as `x[j] == x` rules out the
    /// others. A rule also takes that form where it reaches the element at hand through another
    /// list, as in `h[p[i]]`.
    fn selected(&mut self, fold: Fold, body: &Expr, counters: Interval) -> Option<Vec<Alike>> {
        let (key, wanted) = selector(fold, body, self.counters.len())?;
        let wanted = self.evaluate(wanted);
        if wanted.is_empty() {
            return None;
        }
        let mut inputs = self.scope.inputs(key, &self.counters);
        inputs.extend([counters.low, counters.high]);
        let next = match self.shortcuts.indexes.recall(key, &inputs) {
            None => Some(Index::Wanted(1)),
            Some(Index::Wanted(times @ ..PASSES_BEFORE_INDEX)) => Some(Index::Wanted(times + 1)),
            Some(Index::Wanted(_)) => Some(Index::Built(self.index(key, counters)?)),
            Some(Index::Built(_)) => None,
        };
        if let Some(next) = next {
            self.shortcuts.indexes.remember(key, inputs.clone(), next);
        }
        let Index::Built(index) = self.shortcuts.indexes.recall(key, &inputs)? else {
            return None;
        };
        let start = index.partition_point(|&(value, _)| value < wanted.low);
        let end = index.partition_point(|&(value, _)| value <= wanted.high);
        if 2 * (end - start) > index.len() {
            return None;
        }
        let mut matching: Vec<_> = index[start..end].iter().map(|it| it.1).collect();
        matching.sort_unstable();
        Some(matching.into_iter().map(Alike::one).collect())
    }

    /// `None` unless the key is settled under every counter.
    fn index(&mut self, key: &Expr, counters: Interval) -> Option<Vec<(Int, Int)>> {
        // Only the elements that it reads are watched for changes, and reading them takes no work.
        let is_intricate = |part: &Expr| {
            matches!(
                part,
                Expr::Number(_) | Expr::Fold(..) | Expr::Call(..) | Expr::Has(..)
            )
        };
        if key.contains(&is_intricate) {
            return None;
        }
        let guesses = self.shortcuts.guesses;
        let mut index = Vec::new();
        // A list that is being filled lacks its end, so starting there finds that out at once.
        for counter in (counters.low..=counters.high).rev() {
            self.counters.push(counter);
            let value = self.evaluate(key);
            self.counters.pop();
            if self.shortcuts.guesses != guesses {
                return None;
            }
            index.push((value.only()?, counter));
        }
        index.sort_unstable();
        Some(index)
    }
}

/// A key that reads the counter at `depth`, and a value that does not, such that a term leaves its
/// fold as it is unless the two are equal.
fn selector(fold: Fold, body: &Expr, depth: usize) -> Option<(&Expr, &Expr)> {
    let connective = match fold {
        Fold::All => Operator::Or,
        Fold::Any | Fold::Sum => Operator::And,
        Fold::Min | Fold::Max => return None,
    };
    for part in operands(body, connective) {
        if let Some(sides) = equated(part, fold == Fold::All) {
            let varies = |side: &Expr| side.contains(&|part| *part == Expr::Counter(depth));
            for [key, value] in [sides, [sides[1], sides[0]]] {
                let is_fixed = matches!(value, Expr::Literal(_));
                if varies(key) && !varies(value) && !is_fixed && is_simple(value) {
                    return Some((key, value));
                }
            }
        }
        if !is_simple(part) {
            break;
        }
    }
    None
}

/// The two sides, if `condition` says that they are equal, or with `is_denied`, that they differ.
fn equated(condition: &Expr, is_denied: bool) -> Option<[&Expr; 2]> {
    match (condition, is_denied) {
        (Expr::Not(inner), _) => equated(inner, !is_denied),
        (Expr::Binary(Operator::Equal, left, right), false)
        | (Expr::Binary(Operator::NotEqual, left, right), true) => Some([left, right]),
        _ => None,
    }
}

/// Whether `expr` has a value and takes no work, so that passing over it changes nothing.
fn is_simple(expr: &Expr) -> bool {
    !expr.contains(&|part| match part {
        Expr::Binary(operator, ..) => {
            !part.is_condition() && !matches!(operator, Operator::Add | Operator::Subtract)
        }
        _ => matches!(part, Expr::Fold(..) | Expr::Call(..) | Expr::Has(..)),
    })
}
