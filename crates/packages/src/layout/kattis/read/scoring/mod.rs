//! Flattens the tree of folders into groups that give the same scores, or refuses it.

mod legacy;

use super::data::Folder;
use super::metadata::Metadata;
use super::{validators, yaml};
use crate::export::Shares;
use crate::import::{Group, ImportError, Reading, Result, Scoring};
use crate::layout::kattis::Dialect;
use casewright_problem::Protocol;
use serde_json::Value;

const UNBOUNDED: &str = "a score that has no bound";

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
) -> Result<Vec<Group>> {
    let (sample, secret) = (&data.folders[0], &data.folders[1]);
    // Drafts of the later version still score as the legacy one does.
    let has_legacy_keys = |folder: &Folder| {
        ["accept_score", "grader_flags"]
            .iter()
            .any(|key| folder.own.contains_key(*key))
    };
    let is_of_2025 =
        dialect == Dialect::Of2025 && !secret.folders.iter().chain([secret]).any(has_legacy_keys);
    let mut flattener = Flattener {
        has_shares: metadata.is("score") || (dialect != Dialect::Legacy && gives_shares(reading)?),
        is_all_or_nothing: false,
        reading,
        metadata,
        dialect,
    };
    flattener.refuse_graders(data)?;
    let mut groups = Vec::from_iter(flattener.joined(sample)?);
    if !metadata.is("scoring") {
        groups.extend(flattener.unscored(secret)?);
    } else if is_of_2025 {
        groups.extend(flattener.of_2025(secret, 100.0)?);
    } else {
        return flattener.legacy_data(data, groups);
    }
    Ok(groups)
}

fn gives_shares(reading: &Reading<'_>) -> Result<bool> {
    let source = reading.source;
    for path in validators::output_validators(source) {
        for file in source.files_below(&path).into_iter().chain([path]) {
            // The `run` of an export can pass on a share, whether or not its program gives any.
            let is_source = reading.language_of(&file).is_some() || Reading::is_header(&file);
            if is_source && source.has(&file) {
                let shares = Shares::in_file(&file, &source.bytes(&file)?, Protocol::Kattis);
                if shares != Shares::Never {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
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
    /// Whether a test may earn a part of its worth.
    has_shares: bool,
    /// Whether one failed test leaves a solution without a score.
    is_all_or_nothing: bool,
}

impl Flattener<'_, '_> {
    fn refusal(&self, folder: &Folder, what: &str, remedy: &'static str) -> ImportError {
        self.reading
            .refusal(&format!("data/{}", folder.path), what, remedy)
    }

    /// The tests that lie directly in a folder.
    fn group(&mut self, folder: &Folder) -> Result<Group> {
        let either = |keys: [&str; 2]| {
            keys.map(|key| folder.setting(key))
                .into_iter()
                .find(|value| !value.is_null())
        };
        let mut group = Group::new(&group_name(&folder.path), folder.tests.clone());
        let input = either(["input_validator_args", "input_validator_flags"]);
        validators::set_arguments(&mut group, input.unwrap_or(&Value::Null));
        group.checker_args = yaml::words(&self.metadata.validator_flags);
        let output = either(["output_validator_args", "output_validator_flags"]);
        group
            .checker_args
            .extend(output.into_iter().flat_map(yaml::words));
        if !yaml::words(folder.setting("args")).is_empty() {
            let what = "the arguments that solutions get (`args`)";
            return Err(self.refusal(folder, what, "move them into the input"));
        }
        Ok(group)
    }

    fn unscored(&mut self, folder: &Folder) -> Result<Vec<Group>> {
        let mut groups = Vec::new();
        if !folder.tests.is_empty() {
            groups.push(self.group(folder)?);
        }
        for inner in &folder.folders {
            groups.extend(self.unscored(inner)?);
        }
        Ok(groups)
    }

    /// All the tests in and below a folder as one group, if there are any.
    fn joined(&mut self, folder: &Folder) -> Result<Option<Group>> {
        let mut parts = self.unscored(folder)?.into_iter();
        let Some(mut group) = parts.next() else {
            return Ok(None);
        };
        group.name = group_name(&folder.path);
        for part in parts {
            if part.checker_args != group.checker_args {
                let what = "tests of one group with different `output_validator_args`";
                return Err(self.refusal(folder, what, "give them the same"));
            }
            group.tests.extend(part.tests);
        }
        Ok(Some(group))
    }

    /// Makes the groups of a folder earn nothing unless other tests are accepted. With `depends`, a
    /// group under `min` would take their shares too.
    fn keep_own_shares(&self, folder: &Folder, groups: &mut [Group]) -> Result<()> {
        let is_least =
            |group: &&mut Group| group.scoring == Scoring::Min && group.points > Some(0.0);
        for group in groups.iter_mut().filter(is_least) {
            if group.tests.len() > 1 {
                let what = "a least score that needs other tests only to be accepted";
                return Err(self.refusal(folder, what, "remove that condition"));
            }
            group.scoring = Scoring::Sum;
        }
        Ok(())
    }

    /// Joins the groups of each part of a folder under its aggregation.
    fn combine(
        &self,
        folder: &Folder,
        mut parts: Vec<Vec<Group>>,
        how: Aggregation,
    ) -> Result<Vec<Group>> {
        parts.retain(|part| !part.is_empty());
        let count = parts.len() as f64;
        let mut groups = parts.concat();
        match how {
            _ if count <= 1.0 => {}
            Aggregation::Sum => {}
            Aggregation::Min => return self.least(folder, parts),
            Aggregation::Mean => {
                self.refuse_mean_of_scores(folder)?;
                let points = groups.iter_mut().filter_map(|group| group.points.as_mut());
                points.for_each(|points| *points /= count);
            }
        }
        Ok(groups)
    }

    /// A checker's points are read against the worth of a test, which a mean would make smaller.
    fn refuse_mean_of_scores(&self, folder: &Folder) -> Result<()> {
        if self.has_shares {
            let remedy = "use `sum`, and let the validator divide its scores";
            return Err(self.refusal(folder, "the mean of a validator's scores", remedy));
        }
        Ok(())
    }

    /// The least of several scores is the last one, provided that the others are earned in full.
    fn least(&self, folder: &Folder, mut parts: Vec<Vec<Group>>) -> Result<Vec<Group>> {
        let total = |part: &Vec<Group>| part.iter().filter_map(|group| group.points).sum::<f64>();
        let least = parts.iter().map(total).reduce(f64::min).unwrap_or(0.0);
        let is_divisible = |part: &Vec<Group>| {
            let mut paid = part.iter().filter(|group| group.points.is_some());
            let adds_up = |group: &Group| group.scoring == Scoring::Sum && group.tests.len() > 1;
            paid.next()
                .is_some_and(|first| adds_up(first) || paid.next().is_some())
        };
        let mut last = parts.pop().unwrap_or_default();
        let own = total(&last);
        let is_approximate = self.has_shares
            || parts.iter().any(is_divisible)
            || (is_divisible(&last) && own > least + 1e-6);
        if is_approximate && !self.is_all_or_nothing {
            let remedy = "put its tests in one folder";
            return Err(self.refusal(folder, "the least of several partial scores", remedy));
        }
        let mut groups = parts.concat();
        for group in &mut groups {
            group.points = None;
            group.scoring = Scoring::Min;
        }
        if own > least {
            let points = last.iter_mut().filter_map(|group| group.points.as_mut());
            points.for_each(|points| *points *= least / own);
        }
        depend_on(&mut last, &groups);
        groups.extend(last);
        Ok(groups)
    }

    /// `share` is what the folder is worth if it does not say.
    fn of_2025(&mut self, folder: &Folder, share: f64) -> Result<Vec<Group>> {
        if folder.own("max_score") == "unbounded" {
            return Err(self.refusal(folder, UNBOUNDED, "give it a `max_score`"));
        }
        let points = yaml::number(folder.own("max_score")).unwrap_or(share);
        let usual = if folder.path == "secret" {
            "sum"
        } else {
            "pass-fail"
        };
        let aggregation = folder.own("score_aggregation").as_str().unwrap_or(usual);
        let is_sum = aggregation == "sum";
        let mut groups = if folder.folders.iter().any(|inner| inner.is_group) {
            let stated: Vec<_> = folder
                .folders
                .iter()
                .filter_map(|inner| yaml::number(inner.own("max_score")))
                .collect();
            let silent = (folder.folders.len() - stated.len()).max(1) as f64;
            let rest = (points - stated.iter().sum::<f64>()).max(0.0) / silent;
            let mut parts = Vec::new();
            if !folder.tests.is_empty() {
                parts.push(vec![self.group(folder)?]);
            }
            for inner in &folder.folders {
                parts.push(self.of_2025(inner, if is_sum { rest } else { points })?);
            }
            let how = if is_sum {
                Aggregation::Sum
            } else {
                Aggregation::Min
            };
            self.combine(folder, parts, how)?
        } else {
            let empty = Group::new(&group_name(&folder.path), Vec::new());
            let mut group = self.joined(folder)?.unwrap_or(empty);
            group.points = Some(points);
            group.scoring = if is_sum { Scoring::Sum } else { Scoring::Min };
            vec![group]
        };
        for needed in yaml::words(folder.own("require_pass")) {
            // Any other group that is required is passed or failed, with no share in between.
            if needed == "sample" && self.has_shares && aggregation == "min" {
                self.keep_own_shares(folder, &mut groups)?;
            }
            for group in &mut groups {
                group.depends.push(group_name(&needed));
            }
        }
        Ok(groups)
    }
}
