//! The phases of `harden`, in their order, and the work that each may do.

use super::{Hardener, Settings};
use crate::deadline::Deadline;
use crate::effort::Effort;
use anyhow::Result;

struct Phase {
    name: &'static str,
    /// Its work for each unit of effort: so many runs, inputs or mutants. `None` if it needs no search.
    work: Option<usize>,
    /// Under a time limit, the most that it takes of the time then left.
    time_share: f64,
    run: fn(&mut Hardener<'_>, Effort) -> Result<()>,
}

/// The first four give every subtask some tests, on which most mutants then fail at once.
const PHASES: [Phase; 12] = [
    Phase {
        name: "largest cases",
        work: Some(1),
        time_share: 0.3,
        run: |it, effort| it.add_largest_cases(effort),
    },
    Phase {
        name: "small cases",
        work: Some(100),
        time_share: 0.25,
        run: |it, effort| it.add_small_cases(effort),
    },
    Phase {
        name: "random cases",
        work: Some(40),
        time_share: 0.15,
        run: |it, effort| it.add_random_cases(effort),
    },
    Phase {
        name: "tight cases",
        work: Some(4),
        time_share: 0.1,
        run: |it, effort| it.add_tight_cases(effort),
    },
    Phase {
        name: "mutants",
        work: Some(8),
        time_share: 0.45,
        run: |it, effort| it.test_mutants(effort),
    },
    Phase {
        name: "worst cases",
        work: Some(8),
        time_share: 0.5,
        run: |it, effort| it.add_worst_cases(effort),
    },
    Phase {
        name: "wrong solutions",
        work: Some(4000),
        time_share: 0.4,
        run: |it, effort| it.reject_wrong_solutions(effort),
    },
    Phase {
        name: "extreme cases",
        work: Some(15),
        time_share: 0.4,
        run: |it, effort| it.add_extreme_cases(effort),
    },
    Phase {
        name: "other answers",
        work: Some(25),
        time_share: 0.4,
        run: |it, effort| it.add_other_answers(effort),
    },
    Phase {
        name: "more random cases",
        work: None,
        time_share: 1.0,
        run: |it, _| it.fill_room(),
    },
    Phase {
        name: "surviving mutants",
        work: Some(2000),
        time_share: 0.7,
        run: |it, effort| it.reject_mutants(effort),
    },
    Phase {
        name: "bounds",
        work: Some(60),
        time_share: 1.0,
        run: |it, effort| it.meet_bounds(effort),
    },
];

impl Hardener<'_> {
    /// The checks before and after the phases keep the problem sound, so they have no limit.
    pub(super) fn run(&mut self, settings: Settings<'_>, deadline: Deadline) -> Result<()> {
        self.vote_on_earlier_tests()?;
        let mut has_compared = false;
        for phase in &PHASES {
            self.seed = format!("{} {}", settings.seed, phase.name);
            let effort = Effort {
                runs: phase.work.unwrap_or(0) * settings.effort,
                deadline: deadline.share(phase.time_share),
            };
            tracing::debug!("phase: {}", phase.name);
            (phase.run)(self, effort)?;
            let is_late = phase.work.is_some() && effort.deadline.has_passed();
            if self.left_out.take_cut() || is_late {
                self.result.cut_short.push(phase.name);
            }
            if !has_compared && self.saver.has_seen_dissent() {
                has_compared = true;
                if let Some(dispute) = self.saver.dispute()? {
                    return self.give_up(&dispute);
                }
            }
        }
        self.list_gaps()
    }
}
