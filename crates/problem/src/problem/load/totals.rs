//! Totals, with their parts and the most that each can earn.

use super::{Checked, Loader};
use crate::names::Name;
use crate::problem::manifest::TotalEntry;
use crate::problem::{Branch, Problem, Scoring, Total};
use casewright_validators::did_you_mean;
use toml::Spanned;

impl Loader<'_> {
    /// `name` is that of the group or total that is scored so.
    pub(super) fn check_scoring(&self, name: &Spanned<Name>, scoring: Scoring) -> Checked<()> {
        if scoring == Scoring::Program && self.manifest.scorer.is_none() {
            return Err(self.mistake(name, r#"`scoring = "program"` needs a `scorer`"#));
        }
        Ok(())
    }

    pub(super) fn add_totals(&self, problem: &mut Problem) -> Checked<()> {
        for entry in &self.manifest.totals {
            let total = self.total(problem, entry)?;
            problem.totals.push(total);
        }
        Ok(())
    }

    fn total(&self, problem: &Problem, entry: &TotalEntry) -> Checked<Total> {
        let name = entry.name.get_ref();
        if branches(problem).any(|(other, _)| other == name) {
            let message = format!("there is already a group or total `{name}`");
            return Err(self.mistake(&entry.name, message));
        }
        if entry.of.is_empty() {
            return Err(self.mistake(&entry.name, format!("the total `{name}` has no parts")));
        }
        let mut parts = Vec::new();
        for wanted in &entry.of {
            let part = self.branch(problem, wanted)?;
            let mut taken = problem.totals.iter().flat_map(|it| &it.parts).chain(&parts);
            if taken.any(|other| *other == part) {
                let message = format!("`{}` is already a part of a total", wanted.get_ref());
                return Err(self.mistake(wanted, message));
            }
            parts.push(part);
        }
        let scoring = entry.scoring.unwrap_or(Scoring::Sum);
        self.check_scoring(&entry.name, scoring)?;
        let of_parts: Vec<_> = parts.iter().map(|&it| problem.points_of(it)).collect();
        let points = entry.points.unwrap_or_else(|| scoring.most(&of_parts));
        if scoring == Scoring::Product && points.0.is_infinite() {
            return Err(self.mistake(&entry.name, "a product needs `points` that are finite"));
        }
        Ok(Total {
            name: name.clone(),
            parts,
            points,
            scoring,
            rules: entry.rules.clone(),
        })
    }

    fn branch(&self, problem: &Problem, wanted: &Spanned<Name>) -> Checked<Branch> {
        let name = wanted.get_ref();
        let found = branches(problem).find(|(other, _)| *other == name);
        found.map(|(_, branch)| branch).ok_or_else(|| {
            let advice = did_you_mean(name, branches(problem).map(|(other, _)| &**other));
            let message = format!("no group or earlier total is called `{name}`{advice}");
            self.mistake(wanted, message)
        })
    }
}

fn branches(problem: &Problem) -> impl Iterator<Item = (&Name, Branch)> {
    let groups = problem.groups.iter().enumerate();
    let totals = problem.totals.iter().enumerate();
    groups
        .map(|(index, group)| (&group.name, Branch::Group(index)))
        .chain(totals.map(|(index, total)| (&total.name, Branch::Total(index))))
}
