//! The scores of the legacy format and of DOMjudge, which `grader_flags` and `on_reject` decide.

use super::{Aggregation, Flattener, Folder, UNBOUNDED, depend_on, yaml};
use crate::import::{Group, Result, Scoring};
use crate::layout::kattis::{Dialect, GRADER};

fn is_custom(folder: &Folder) -> bool {
    folder.setting("grading") == "custom"
}

/// Whether it or a folder below may be accepted although a test fails.
fn forgives(folder: &Folder) -> bool {
    let has_flag = has_flag(folder, "accept_if_any_accepted") || has_flag(folder, "always_accept");
    has_flag || is_custom(folder) || folder.folders.iter().any(forgives)
}

/// A folder in which a solution may earn points and still be rejected. It then has no score.
fn forfeiting(folder: &Folder) -> Option<&Folder> {
    if has_flag(folder, "always_accept") || is_custom(folder) {
        return None;
    }
    let has_one_part = folder.tests.len() + folder.folders.len() <= 1;
    let has_no_points =
        folder.folders.is_empty() && yaml::number(folder.setting("accept_score")) == Some(0.0);
    let passes_on = has_flag(folder, "accept_if_any_accepted") || has_flag(folder, "min");
    if has_one_part || has_no_points || passes_on {
        folder.folders.iter().find_map(forfeiting)
    } else {
        Some(folder)
    }
}

/// Gives the last group all the points, on condition that every test is passed.
fn make_all_or_nothing(groups: &mut [Group]) {
    let total = groups.iter().filter_map(|group| group.points).sum();
    for group in groups.iter_mut() {
        group.points = None;
        group.scoring = Scoring::Min;
    }
    let (earlier, last) = groups.split_at_mut(groups.len().saturating_sub(1));
    depend_on(last, earlier);
    last.iter_mut().for_each(|group| group.points = Some(total));
}

fn has_flag(folder: &Folder, flag: &str) -> bool {
    yaml::words(folder.setting("grader_flags"))
        .iter()
        .any(|word| word == flag)
}

fn stops_at_failure(folder: &Folder) -> bool {
    folder.setting("on_reject") != "continue"
}

impl Flattener<'_, '_> {
    /// The grader that an export holds is the only one that is understood.
    pub(super) fn refuse_graders(&self, folder: &Folder) -> Result<()> {
        let source = self.reading.source;
        if is_custom(folder) {
            let ours = include_str!("../../write/grader.cpp");
            if folder.path != "secret" || !source.has(GRADER) || source.text(GRADER)? != ours {
                let remedy = "if `grader_flags` can say the same, set `grading: default`";
                return Err(self.refusal(folder, "the grader program", remedy));
            }
        }
        folder
            .folders
            .iter()
            .try_for_each(|inner| self.refuse_graders(inner))
    }

    /// All the groups of a scored problem. `samples` are taken if those earn nothing.
    pub(super) fn legacy_data(
        &mut self,
        data: &Folder,
        mut samples: Vec<Group>,
    ) -> Result<Vec<Group>> {
        let (sample, secret) = (&data.folders[0], &data.folders[1]);
        let is_domjudge = self.dialect == Dialect::Domjudge;
        // DOMjudge scores only the folders that have settings of their own.
        let has_settings = !is_domjudge || sample.own.contains_key("accept_score");
        let samples_count = has_settings && !has_flag(data, "ignore_sample");
        // Kattis gives a rejected solution no score, while DOMjudge keeps what it has earned.
        self.is_all_or_nothing = !is_domjudge && !self.has_shares && !forgives(data);
        if samples_count {
            samples = self.legacy(sample)?;
        }
        let mut secrets = self.legacy(secret)?;
        let samples_earn = samples.iter().any(|group| group.points > Some(0.0));
        if self.is_all_or_nothing {
            let counted = if samples_count { 0 } else { samples.len() };
            samples.extend(secrets);
            make_all_or_nothing(&mut samples[counted..]);
            return Ok(samples);
        }
        if !is_domjudge {
            let is_lenient = has_flag(data, "always_accept");
            let top = if samples_earn { data } else { secret };
            if !is_lenient && let Some(folder) = forfeiting(top) {
                let what = "points that are lost when another test fails";
                let remedy = "to let them stand, add `accept_if_any_accepted` to `grader_flags`";
                return Err(self.refusal(folder, what, remedy));
            }
            let may_fail = is_lenient || has_flag(data, "accept_if_any_accepted");
            if samples_count && (stops_at_failure(data) || !may_fail) {
                if self.has_shares && samples_earn {
                    self.keep_own_shares(secret, &mut secrets)?;
                }
                depend_on(&mut secrets, &samples);
            }
        }
        samples.extend(secrets);
        Ok(samples)
    }

    fn legacy(&mut self, folder: &Folder) -> Result<Vec<Group>> {
        if has_flag(folder, "max") && folder.tests.len() + folder.folders.len() > 1 {
            return Err(self.refusal(
                folder,
                "the best of several scores",
                "use `sum`, `avg` or `min`",
            ));
        }
        let how = if has_flag(folder, "min") {
            Aggregation::Min
        } else if has_flag(folder, "avg") {
            Aggregation::Mean
        } else {
            Aggregation::Sum
        };
        let mut parts = Vec::new();
        if !folder.tests.is_empty() {
            parts.push(vec![self.legacy_tests(folder, how)?]);
        }
        for inner in &folder.folders {
            let mut groups = self.legacy(inner)?;
            if stops_at_failure(folder) && self.dialect != Dialect::Domjudge && !parts.is_empty() {
                if self.has_shares {
                    self.keep_own_shares(inner, &mut groups)?;
                }
                depend_on(&mut groups, &parts.concat());
            }
            parts.push(groups);
        }
        if is_custom(folder) {
            add_grader_dependencies(&mut parts, &yaml::words(folder.setting("grader_flags")));
        }
        self.combine(folder, parts, how)
    }

    fn legacy_tests(&mut self, folder: &Folder, how: Aggregation) -> Result<Group> {
        let accepted = yaml::number(folder.setting("accept_score"));
        let range = yaml::words(folder.setting("range"));
        let best = range
            .get(1)
            .and_then(|high| yaml::number(&high.as_str().into()));
        let is_domjudge = self.dialect == Dialect::Domjudge;
        let by_checker =
            self.metadata.is("score") || (is_domjudge && (accepted.is_none() || self.has_shares));
        let mut group = self.group(folder)?;
        let each = accepted.unwrap_or(1.0);
        let count = folder.tests.len();
        if how == Aggregation::Mean && count > 1 {
            self.refuse_mean_of_scores(folder)?;
        }
        (group.points, group.scoring) = match how {
            Aggregation::Min if by_checker => (best.or(accepted), Scoring::Min),
            _ if by_checker => (best.or(accepted), Scoring::Sum),
            // DOMjudge gives `accept_score` once, for all the tests.
            _ if is_domjudge => (accepted, Scoring::Min),
            Aggregation::Min => (Some(each), Scoring::Min),
            Aggregation::Mean => (Some(each), Scoring::Sum),
            Aggregation::Sum => (Some(each * count as f64), Scoring::Sum),
        };
        if group.points.is_none() {
            return Err(self.refusal(folder, UNBOUNDED, "give it a `range`"));
        }
        if group.points == Some(0.0) {
            group.scoring = Scoring::Min;
        }
        let stops_early = stops_at_failure(folder) && !is_domjudge && !self.is_all_or_nothing;
        if group.scoring == Scoring::Sum && stops_early && count > 1 {
            let what = "a sum that stops at the first failed test";
            return Err(self.refusal(folder, what, "set `on_reject: continue`"));
        }
        if yaml::number(folder.setting("reject_score")).is_some_and(|score| score != 0.0) {
            return Err(self.refusal(folder, "points for a failed test", "remove `reject_score`"));
        }
        Ok(group)
    }
}

/// The flag `3:1` says that the third folder needs the first.
fn add_grader_dependencies(parts: &mut [Vec<Group>], flags: &[String]) {
    let positions = |flag: &String| {
        let mut numbers = flag.split(':');
        let (group, needed) = (numbers.next()?, numbers.next()?);
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        index(group).zip(index(needed))
    };
    for (group, needed) in flags.iter().filter_map(positions) {
        if let Ok([group, needed]) = parts.get_disjoint_mut([group, needed]) {
            depend_on(group, needed);
        }
    }
}
