//! Tests the mutants of all accepted solutions, a stretch at a time.

use crate::context::Context;
use crate::deadline::Deadline;
use crate::mutants::{Original, Status, accepted_sources};
use crate::objectives::Survivor;
use anyhow::Result;
use casewright_run::process;
use casewright_run::program::Source;
use std::collections::VecDeque;

pub(super) struct Mutants<'a> {
    context: &'a Context<'a>,
    /// The accepted solutions whose mutants have not been made yet.
    sources: VecDeque<Source>,
    /// The solution that has mutants left to test, and how many of them are done.
    current: Option<(Original<'a>, usize)>,
    /// How many have compiled and been run.
    pub(super) tested: usize,
}

impl<'a> Mutants<'a> {
    pub(super) fn of(context: &'a Context<'a>) -> Result<Self> {
        Ok(Self {
            context,
            sources: accepted_sources(context.jury)?.into(),
            current: None,
            tested: 0,
        })
    }

    pub(super) fn are_left(&self) -> bool {
        !self.sources.is_empty() || self.current.is_some()
    }

    /// Runs further mutants on the suite until `turn` ends, and returns those that pass it.
    pub(super) fn test(&mut self, turn: Deadline) -> Result<Vec<Survivor>> {
        let mut survivors = Vec::new();
        let mut tested = 0;
        while !turn.has_passed() && self.are_left() {
            let Some((original, done)) = &mut self.current else {
                self.start_next_source()?;
                continue;
            };
            let statuses = original.test(*done, Some(turn))?;
            let mutants = &original.mutants[*done..];
            *done += statuses.len();
            for (mutant, status) in mutants.iter().zip(statuses) {
                tested += usize::from(!matches!(status, Status::DoesNotCompile));
                if let Status::Survived(solver) = status {
                    survivors.push(Survivor::of_mutant(solver, mutant.clone()));
                }
            }
            if *done == original.mutants.len() {
                self.current = None;
            }
        }
        // They count only now, since an interrupt would have lost the survivors among them.
        self.tested += tested;
        Ok(survivors)
    }

    fn start_next_source(&mut self) -> Result<()> {
        let Some(source) = self.sources.pop_front() else {
            return Ok(());
        };
        match Original::new(self.context, source) {
            Ok(original) => self.current = Some((original, 0)),
            Err(error) if process::interrupted() => return Err(error),
            // One missing compiler is no reason to lose the other solutions' mutants.
            Err(error) => {
                let warning = format!("{error:#}; its mutants are left out");
                self.context.jury.env.progress.warn(&warning);
            }
        }
        Ok(())
    }
}
