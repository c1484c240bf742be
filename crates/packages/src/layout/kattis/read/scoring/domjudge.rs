//! DOMjudge's scores. A folder counts only if it and all above it have settings, and inherits none.

use super::{Builder, Folder, Node, name_of, scoring_by, top_of, yaml};
use crate::import::{Group, Result, Scoring, Total};
use casewright_problem::OnReject;

const FLAGS: [&str; 5] = ["sum", "avg", "min", "max", "ignore_sample"];

fn flags(folder: &Folder) -> Vec<String> {
    yaml::words(folder.own("grader_flags"))
}

fn has_settings(folder: &Folder) -> bool {
    !folder.own.is_empty()
}

/// Whether the package is written for DOMjudge's way of scoring, and not for that of Kattis.
pub(super) fn can_score(data: &Folder) -> bool {
    let needs_kattis = |folder: &Folder| {
        let is_known = |flag: &String| FLAGS.contains(&flag.as_str());
        folder.own("grading") == "custom" || !flags(folder).iter().all(is_known)
    };
    has_settings(data) && has_settings(data.secret()) && !data.any(&needs_kattis)
}

impl Builder<'_, '_> {
    pub(super) fn domjudge(&mut self, data: &Folder) -> Result<Vec<Node>> {
        Ok(vec![self.counted(data, true)?])
    }

    /// DOMjudge goes on judging until `data` has a result. So `on_reject: break` leaves tests out only
    /// in a folder that `is_decisive`: one whose failure gives `data` its result at once.
    fn counted(&mut self, folder: &Folder, is_decisive: bool) -> Result<Node> {
        let breaks = folder.own("on_reject") != "continue";
        let on_reject = if breaks && is_decisive {
            OnReject::Break
        } else {
            OnReject::Continue
        };
        let scoring = scoring_by(&flags(folder));
        let ignores_samples = flags(folder).iter().any(|flag| flag == "ignore_sample");
        let counts = |it: &Folder| has_settings(it) && !(ignores_samples && it.path == "sample");
        let is_leaf = !folder.folders().any(has_settings);
        if let Some(empty) = folder.folders().find(|it| counts(it) && !it.has_tests())
            && matches!(scoring, Scoring::Min | Scoring::Mean)
        {
            return Err(self.refusal(empty, "a group without tests", "remove it"));
        }
        if is_leaf {
            return self.leaf(folder, scoring, on_reject);
        }
        let last = folder.folders().rfind(|it| counts(it) && it.has_tests());
        let parts = self.items(
            folder,
            false,
            |_, group| Ok(Node::Uncounted(vec![group])),
            |this, inner| {
                let is_last = last.is_some_and(|last| last.path == inner.path);
                if counts(inner) {
                    this.counted(inner, is_decisive && (breaks || is_last))
                } else {
                    this.joined(inner).map(Node::Uncounted)
                }
            },
        )?;
        let mut total = Total {
            name: name_of(&folder.path),
            scoring,
            ..Total::default()
        };
        if parts
            .iter()
            .filter(|it| !matches!(it, Node::Uncounted(_)))
            .count()
            > 1
        {
            total.rules.on_reject = on_reject;
        } else {
            total.scoring = Scoring::Sum;
        }
        Ok(Node::total(total, parts, folder.own("range")))
    }

    fn leaf(&mut self, folder: &Folder, scoring: Scoring, on_reject: OnReject) -> Result<Node> {
        if let Some(inner) = folder.folders().find(|it| it.has_tests()) {
            let what = "tests that DOMjudge leaves out of their group's score";
            return Err(self.refusal(inner, what, "give the folder a testdata.yaml"));
        }
        let mut group: Group = self.group(folder, folder.all_tests(), true)?;
        let accepted = yaml::number(folder.own("accept_score"));
        if !self.gives_scores {
            // It is given once, for all the tests.
            group.points = Some(accepted.unwrap_or(0.0));
            return Ok(Node::Group(group));
        }
        // A run that leaves no score is left out, and the validator runs even after a crash.
        if group.tests.len() > 1 && matches!(scoring, Scoring::Min | Scoring::Mean) {
            let what = "the least or the mean of those scores that the validator happens to write";
            return Err(self.refusal(folder, what, "use `sum`, or one folder for each test"));
        }
        group.points = Some(top_of(folder.own("range")).unwrap_or(f64::INFINITY));
        group.scoring = scoring;
        group.rules.on_reject = on_reject;
        group.each_test.from_checker = true;
        Ok(Node::Group(group))
    }
}
