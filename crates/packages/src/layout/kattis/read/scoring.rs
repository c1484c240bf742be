//! Flattens the tree of folders into groups that give the same scores.

use super::data::Folder;
use super::metadata::Metadata;
use super::yaml;
use crate::import::{Group, Reading, Scoring};
use crate::layout::kattis::{Dialect, GRADER};
use serde_json::Value;

/// How the scores in a folder make its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aggregation {
    Sum,
    Mean,
    Min,
}

pub(super) fn groups(
    reading: &mut Reading<'_>,
    data: &Folder,
    metadata: &Metadata,
    dialect: Dialect,
) -> Vec<Group> {
    let mut flattener = Flattener {
        reading,
        metadata,
        dialect,
    };
    let (sample, secret) = (&data.folders[0], &data.folders[1]);
    let mut samples = flattener.unscored(sample);
    for inner in samples.split_off(samples.len().min(1)) {
        samples[0].tests.extend(inner.tests);
    }
    samples
        .iter_mut()
        .for_each(|group| group.name = Group::SAMPLES.into());
    // Drafts of the later version still score as the legacy one does.
    let has_legacy_keys = |folder: &Folder| {
        ["accept_score", "grader_flags"]
            .iter()
            .any(|key| folder.own.contains_key(*key))
    };
    let mut secrets = if !metadata.is("scoring") {
        flattener.unscored(secret)
    } else if dialect == Dialect::Of2025
        && !secret.folders.iter().chain([secret]).any(has_legacy_keys)
    {
        flattener.of_2025(secret, 100.0)
    } else {
        flattener.legacy(secret)
    };
    if data.setting("grading") == "custom" && secret.setting("grading") != "custom" {
        let loss = "the grader program of data/; its scores are added up instead";
        flattener.reading.lose(loss.to_owned());
    }
    if metadata.is("scoring") && dialect == Dialect::Legacy && !has_flag(data, "ignore_sample") {
        samples = flattener.legacy(sample);
        if stops_at_failure(data) {
            depend_on(&mut secrets, &samples);
        }
    }
    samples.extend(secrets);
    samples
}

fn has_flag(folder: &Folder, flag: &str) -> bool {
    yaml::words(folder.setting("grader_flags"))
        .iter()
        .any(|word| word == flag)
}

fn stops_at_failure(folder: &Folder) -> bool {
    folder.setting("on_reject") != "continue"
}

fn depend_on(groups: &mut [Group], earlier: &[Group]) {
    for group in groups {
        group
            .depends
            .extend(earlier.iter().map(|earlier| earlier.name.clone()));
    }
}

fn group_name(path: &str) -> String {
    match path.strip_prefix("secret/").unwrap_or(path) {
        _ if path == "sample" => Group::SAMPLES.into(),
        Group::SAMPLES => "secret-samples".into(),
        name => name.into(),
    }
}

struct Flattener<'f, 'a> {
    reading: &'f mut Reading<'a>,
    metadata: &'f Metadata,
    dialect: Dialect,
}

impl Flattener<'_, '_> {
    /// The tests that lie directly in a folder.
    fn group(&mut self, folder: &Folder) -> Group {
        let either = |keys: [&str; 2]| {
            keys.map(|key| folder.setting(key))
                .into_iter()
                .find(|value| !value.is_null())
        };
        let mut group = Group::new(&group_name(&folder.path), folder.tests.clone());
        let input = either(["input_validator_args", "input_validator_flags"]);
        group.validator_args = input
            .map(|value| self.validator_arguments(value))
            .unwrap_or_default();
        group.checker_args = yaml::words(&self.metadata.validator_flags);
        let output = either(["output_validator_args", "output_validator_flags"]);
        group
            .checker_args
            .extend(output.into_iter().flat_map(yaml::words));

        if !folder.setting("args").is_null() {
            self.reading
                .lose("the arguments that solutions get (`args`)");
        }
        group
    }

    /// A table gives each validator arguments of its own, where a group has one list for all.
    fn validator_arguments(&mut self, value: &Value) -> Vec<String> {
        let Some(table) = value.as_object() else {
            return yaml::words(value);
        };
        let validators = self.reading.source.entries_in("input_validators");
        match table.values().next() {
            Some(only) if table.len() == 1 && validators.len() == 1 => yaml::words(only),
            _ => {
                self.reading
                    .lose("arguments that a group gives to only some of the input validators");
                Vec::new()
            }
        }
    }

    fn unscored(&mut self, folder: &Folder) -> Vec<Group> {
        let mut groups = Vec::from_iter((!folder.tests.is_empty()).then(|| self.group(folder)));
        for inner in &folder.folders {
            groups.extend(self.unscored(inner));
        }
        groups
    }

    /// Joins the groups of each part of a folder under its aggregation.
    fn combine(
        &mut self,
        folder: &Folder,
        mut parts: Vec<Vec<Group>>,
        how: Aggregation,
    ) -> Vec<Group> {
        parts.retain(|part| !part.is_empty());
        let count = parts.len() as f64;
        let mut groups = parts.concat();
        match how {
            Aggregation::Mean => {
                let points = groups.iter_mut().filter_map(|group| group.points.as_mut());
                points.for_each(|points| *points /= count);
            }
            Aggregation::Min if count > 1.0 => return self.least(folder, parts),
            _ => {}
        }
        groups
    }

    /// The least of several scores is the last one, provided that the others are earned in full.
    fn least(&mut self, folder: &Folder, mut parts: Vec<Vec<Group>>) -> Vec<Group> {
        let total = |part: &Vec<Group>| part.iter().filter_map(|group| group.points).sum::<f64>();
        let least = parts.iter().map(total).reduce(f64::min).unwrap_or(0.0);
        let is_divisible = |part: &Vec<Group>| {
            let mut paid = part.iter().filter(|group| group.points.is_some());
            paid.next()
                .is_some_and(|first| first.scoring == Scoring::Sum || paid.next().is_some())
        };
        let mut last = parts.pop().unwrap_or_default();
        let own = total(&last);
        if parts.iter().any(is_divisible) || (is_divisible(&last) && own > least + 1e-6) {
            let path = &folder.path;
            self.reading.lose(format!(
                "data/{path} takes the least of several sums, which is only approximated"
            ));
        }
        let mut groups = parts.concat();
        for group in &mut groups {
            (group.points, group.scoring) = (None, Scoring::Min);
        }
        let points = last.iter_mut().filter_map(|group| group.points.as_mut());
        points
            .filter(|_| own > least)
            .for_each(|points| *points *= least / own);
        depend_on(&mut last, &groups);
        groups.extend(last);
        groups
    }

    fn legacy(&mut self, folder: &Folder) -> Vec<Group> {
        let path = &folder.path;
        let is_custom = folder.setting("grading") == "custom";
        let is_ours = is_custom && self.reading.source.has(GRADER);
        if is_ours {
            self.reading.source.pass_over(GRADER);
        } else if is_custom {
            self.reading.lose(format!(
                "the grader program of data/{path}; its scores are added up instead"
            ));
        } else if has_flag(folder, "max") {
            self.reading.lose(format!(
                "data/{path} takes the best score, and the mean instead"
            ));
        }
        let how = match () {
            _ if is_custom => Aggregation::Sum,
            _ if has_flag(folder, "min") => Aggregation::Min,
            _ if has_flag(folder, "avg") || has_flag(folder, "max") => Aggregation::Mean,
            _ => Aggregation::Sum,
        };
        let mut parts = Vec::from_iter(
            (!folder.tests.is_empty()).then(|| vec![self.legacy_tests(folder, how)]),
        );
        for inner in &folder.folders {
            let mut groups = self.legacy(inner);
            if stops_at_failure(folder) && self.dialect != Dialect::Domjudge {
                depend_on(&mut groups, &parts.concat());
            }
            parts.push(groups);
        }
        if is_ours {
            add_grader_dependencies(&mut parts, &yaml::words(folder.setting("grader_flags")));
        }
        self.combine(folder, parts, how)
    }

    fn legacy_tests(&mut self, folder: &Folder, how: Aggregation) -> Group {
        let accepted = yaml::number(folder.setting("accept_score"));
        let range = yaml::words(folder.setting("range"));
        let best = range
            .get(1)
            .and_then(|high| yaml::number(&high.as_str().into()));
        let is_domjudge = self.dialect == Dialect::Domjudge;
        let by_checker = self.metadata.is("score") || (is_domjudge && accepted.is_none());
        let mut group = self.group(folder);
        let (each, count) = (accepted.unwrap_or(1.0), folder.tests.len() as f64);
        (group.points, group.scoring) = match how {
            Aggregation::Min if by_checker => (best.or(accepted), Scoring::Min),
            _ if by_checker => (best.or(accepted), Scoring::Sum),
            // DOMjudge gives `accept_score` once, for all the tests.
            _ if is_domjudge => (accepted, Scoring::Min),
            Aggregation::Min => (Some(each), Scoring::Min),
            Aggregation::Mean => (Some(each), Scoring::Sum),
            Aggregation::Sum => (Some(each * count), Scoring::Sum),
        };
        let path = &folder.path;
        if group.points.is_none() {
            self.reading.lose(format!(
                "the score of data/{path} has no bound, and is taken to be 100"
            ));
            group.points = Some(100.0);
        }
        if group.points == Some(0.0) {
            group.scoring = Scoring::Min;
        }
        if group.scoring == Scoring::Sum && stops_at_failure(folder) && count > 1.0 {
            self.reading.lose(format!(
                "data/{path} stops at a failed test; here later tests earn points too"
            ));
        }
        if yaml::number(folder.setting("reject_score")).is_some_and(|score| score != 0.0) {
            self.reading
                .lose("`reject_score`: a failed test earns nothing");
        }
        group
    }

    /// `share` is what the folder is worth if it does not say.
    fn of_2025(&mut self, folder: &Folder, share: f64) -> Vec<Group> {
        if folder.own("max_score") == "unbounded" {
            let path = &folder.path;
            self.reading.lose(format!(
                "the score of data/{path} has no bound, and is taken to be {share}"
            ));
        }
        let points = yaml::number(folder.own("max_score")).unwrap_or(share);
        let usual = if folder.path == "secret" {
            "sum"
        } else {
            "pass-fail"
        };
        let is_sum = folder.own("score_aggregation").as_str().unwrap_or(usual) == "sum";
        let mut groups = if folder.folders.iter().any(|inner| inner.is_group) {
            let stated: Vec<_> = folder
                .folders
                .iter()
                .filter_map(|inner| yaml::number(inner.own("max_score")))
                .collect();
            let silent = (folder.folders.len() - stated.len()).max(1) as f64;
            let rest = (points - stated.iter().sum::<f64>()).max(0.0) / silent;
            let share = if is_sum { rest } else { points };
            let mut parts = vec![Vec::from_iter(
                (!folder.tests.is_empty()).then(|| self.group(folder)),
            )];
            parts.extend(
                folder
                    .folders
                    .iter()
                    .map(|inner| self.of_2025(inner, share)),
            );
            self.combine(
                folder,
                parts,
                if is_sum {
                    Aggregation::Sum
                } else {
                    Aggregation::Min
                },
            )
        } else {
            let mut group = self.group(folder);
            group.tests = self
                .unscored(folder)
                .into_iter()
                .flat_map(|part| part.tests)
                .collect();
            group.points = Some(points);
            group.scoring = if is_sum { Scoring::Sum } else { Scoring::Min };
            vec![group]
        };
        for needed in yaml::words(folder.own("require_pass")) {
            groups
                .iter_mut()
                .for_each(|group| group.depends.push(group_name(&needed)));
        }
        groups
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
