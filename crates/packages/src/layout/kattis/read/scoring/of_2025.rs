//! The scores of version 2025-09, in which each group states the most that it can earn.

use super::{Builder, Folder, Node, name_of, yaml};
use crate::import::{Group, Result, Scoring, Total};
use std::collections::BTreeMap;

/// The names of the groups that each folder has become, by its path.
type Names = BTreeMap<String, Vec<String>>;

/// What a folder takes from the one above it.
struct Inherited {
    /// What it is worth if it does not say.
    points: f64,
    /// Whether that holds even if it does say.
    is_fixed: bool,
    depends: Vec<String>,
}

fn max_score(folder: &Folder) -> Option<f64> {
    let stated = folder.own("max_score");
    (stated == "unbounded")
        .then_some(f64::INFINITY)
        .or(yaml::number(stated))
}

fn names(groups: &[Group]) -> Vec<String> {
    groups.iter().map(|group| group.name.clone()).collect()
}

impl Builder<'_, '_> {
    pub(super) fn of_2025(&mut self, data: &Folder) -> Result<Vec<Node>> {
        let mut samples = self.joined(data.sample())?;
        for group in &mut samples {
            // A sample only has to be accepted, whatever the validator thinks it is worth.
            group.each_test.from_checker = self.gives_scores;
        }
        let mut known = Names::from([("sample".into(), names(&samples))]);
        let inherited = Inherited {
            points: 100.0,
            is_fixed: false,
            depends: Vec::new(),
        };
        let mut nodes: Vec<_> = samples.into_iter().map(Node::Group).collect();
        nodes.push(self.scored(data.secret(), &inherited, &mut known)?);
        Ok(nodes)
    }

    fn scored(&mut self, folder: &Folder, above: &Inherited, known: &mut Names) -> Result<Node> {
        let points = match max_score(folder) {
            Some(stated) if !above.is_fixed => stated,
            _ => above.points,
        };
        let mut depends = above.depends.clone();
        for needed in yaml::words(folder.own("require_pass")) {
            let Some(names) = known.get(&needed) else {
                let reason = format!("`require_pass` names {needed}, which is no earlier group");
                let place = format!("data/{}", folder.path);
                return Err(self.reading.source.malformed(&place, reason));
            };
            depends.extend_from_slice(names);
        }
        let usual = if folder.path == "secret" {
            "sum"
        } else {
            "pass-fail"
        };
        let aggregation = folder.own("score_aggregation").as_str().unwrap_or(usual);
        let scoring = match aggregation {
            "sum" => Scoring::Sum,
            _ => Scoring::Min,
        };
        let mut parts = Vec::new();
        if folder.folders().any(|inner| inner.is_group) {
            if folder.items.iter().any(|item| item.test().is_some()) {
                let what = "tests beside groups";
                return Err(self.refusal(folder, what, "move them into a group"));
            }
            let inherited = Inherited {
                points: match scoring {
                    Scoring::Sum => share_of_the_rest(folder, points),
                    _ => points,
                },
                is_fixed: aggregation == "pass-fail",
                depends,
            };
            for inner in folder.folders() {
                parts.push(self.scored(inner, &inherited, known)?);
            }
        } else {
            let groups = self.subtask(folder, points, scoring, &depends)?;
            known.insert(folder.path.clone(), names(&groups));
            parts.extend(groups.into_iter().map(Node::Group));
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let total = Total {
            name: name_of(&folder.path),
            scoring,
            ..Total::default()
        };
        Ok(Node::Total(total, parts))
    }

    /// One group, or several if its tests differ in their arguments.
    fn subtask(
        &mut self,
        folder: &Folder,
        points: f64,
        scoring: Scoring,
        depends: &[String],
    ) -> Result<Vec<Group>> {
        if points.is_infinite() && !self.gives_scores {
            let what = "a score that has no bound, and no validator to give it";
            return Err(self.refusal(folder, what, "give it a `max_score`"));
        }
        let mut groups = self.joined(folder)?;
        if groups.is_empty() {
            groups.push(Group::new(&name_of(&folder.path), Vec::new()));
        }
        let count: usize = groups.iter().map(|group| group.tests.len()).sum();
        for group in &mut groups {
            group.points = Some(match scoring {
                Scoring::Sum if count > 0 => points * group.tests.len() as f64 / count as f64,
                _ => points,
            });
            group.scoring = scoring;
            group.each_test.from_checker = points.is_infinite();
            group.depends = depends.into();
        }
        Ok(groups)
    }
}

/// Drafts of this version divide what is left among the groups that state no `max_score`.
fn share_of_the_rest(folder: &Folder, points: f64) -> f64 {
    if points.is_infinite() {
        return points;
    }
    let stated: Vec<_> = folder.folders().filter_map(max_score).collect();
    let silent = (folder.folders().count() - stated.len()).max(1);
    (points - stated.iter().sum::<f64>()).max(0.0) / silent as f64
}
