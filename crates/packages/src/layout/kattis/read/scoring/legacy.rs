//! The legacy format, in which a grader gives each folder a verdict and a score from those of its items.
//!
//! Settings that can make no difference are dropped, so that a usual subtask needs only its points.

use super::{Builder, Folder, Node, name_of, scoring_by, top_of, yaml};
use crate::import::{Group, Result, Scoring, Total};
use casewright_problem::{OnReject, Points, Rules, VerdictRule, is_default};

fn flags(folder: &Folder) -> Vec<String> {
    yaml::words(folder.setting("grader_flags"))
}

fn is_custom(folder: &Folder) -> bool {
    folder.setting("grading") == "custom"
}

/// How a folder's grader joins `count` results.
fn grading(folder: &Folder, count: usize, is_scored: bool) -> (Scoring, Rules) {
    let flags = flags(folder);
    let mut rules = Rules::default();
    if folder.setting("on_reject") != "continue" && count > 1 {
        rules.on_reject = OnReject::Break;
    }
    if is_custom(folder) {
        rules.scorer_args = flags;
        return (Scoring::Program, rules);
    }
    let meets_one_failure = rules.on_reject == OnReject::Break || count <= 1;
    let modes = ["worst_error", "no_errors", "first_error", "always_accept"];
    let mode = flags.iter().rfind(|flag| modes.contains(&flag.as_str()));
    rules.verdict = match mode.map(String::as_str) {
        Some("always_accept") => VerdictRule::Accepted,
        Some("first_error") => VerdictRule::First,
        _ if meets_one_failure => VerdictRule::First,
        _ => VerdictRule::Worst,
    };
    rules.accept_if_any = count > 1
        && rules.verdict != VerdictRule::Accepted
        && flags.iter().any(|flag| flag == "accept_if_any_accepted");
    if !is_scored && !rules.accept_if_any {
        rules.on_reject = OnReject::Continue;
    }
    if is_scored && count > 1 {
        (scoring_by(&flags), rules)
    } else {
        (Scoring::Sum, rules)
    }
}

impl Builder<'_, '_> {
    pub(super) fn legacy(&mut self, data: &Folder) -> Result<Vec<Node>> {
        if data.any(&|it| is_custom(it) && it.has_tests()) {
            self.read_grader()?;
        }
        let is_scored = self.metadata.is("scoring");
        let ignores_samples =
            !is_custom(data) && flags(data).iter().any(|it| it == "ignore_sample");
        let mut nodes = Vec::new();
        let mut root = if !ignores_samples || !data.sample().has_tests() {
            self.folder(data, is_scored)?
        } else if data.setting("on_reject") == "continue" {
            nodes.push(Node::Uncounted(self.joined(data.sample())?));
            let secret = self.folder(data.secret(), is_scored)?;
            self.total(data, vec![secret], is_scored)
        } else {
            self.stopping_at_samples(data, is_scored)?
        };
        if is_scored {
            // Only an accepted solution has a score.
            if let Node::Group(Group { rules, .. }) | Node::Total(Total { rules, .. }, _) =
                &mut root
            {
                rules.forfeit = rules.verdict != VerdictRule::Accepted;
            }
            if self.metadata.wants_least_score() {
                root = without_best(root);
            }
        }
        nodes.push(root);
        Ok(nodes)
    }

    fn read_grader(&mut self) -> Result<()> {
        let graders = self.reading.source.entries_in("graders");
        let program = match &graders[..] {
            [only] => self.reading.jury_program(only)?,
            _ => None,
        };
        if program.is_none() {
            let reason = "`grading: custom` needs exactly one program here, in a language that \
                          casewright knows";
            return Err(self.reading.source.malformed("graders", reason));
        }
        self.reading.problem.scorer = program;
        Ok(())
    }

    /// Under `ignore_sample` the grader takes the last result, which is that of the samples if they
    /// fail and judging stops there.
    fn stopping_at_samples(&mut self, data: &Folder, is_scored: bool) -> Result<Node> {
        let (_, mut rules) = grading(data, 1, is_scored);
        let sample = data.sample();
        let is_worthless = |it: &Folder| {
            yaml::number(it.setting("accept_score")) == Some(0.0) && reject_score(it) == 0.0
        };
        let needs_points = rules.verdict == VerdictRule::Accepted || sample.any(&is_custom);
        if is_scored && needs_points && (self.gives_scores || sample.any(&|it| !is_worthless(it))) {
            let what = "samples whose points count only if they fail";
            return Err(self.refusal(data, what, "set `on_reject: continue`"));
        }
        if is_scored {
            rules.on_reject = OnReject::Break;
        }
        let parts = vec![
            self.folder(sample, false)?,
            self.folder(data.secret(), is_scored)?,
        ];
        let total = Total {
            name: name_of(&data.path),
            scoring: Scoring::Sum,
            rules,
            ..Total::default()
        };
        Ok(Node::total(total, parts, data.setting("range")))
    }

    fn folder(&mut self, folder: &Folder, is_scored: bool) -> Result<Node> {
        // Beside folders, each test is a part of its own wherever more than a verdict is passed on.
        let has_folders = folder.folders().any(Folder::has_tests);
        let apart = has_folders && (is_scored || is_custom(folder));
        let parts = self.items(
            folder,
            apart,
            |this, mut group| {
                (group.scoring, group.rules) = if apart {
                    Default::default()
                } else {
                    grading(folder, group.tests.len(), is_scored)
                };
                if is_scored {
                    this.give_points(folder, &mut group)?;
                }
                Ok(Node::Group(simplified(group)))
            },
            |this, inner| this.folder(inner, is_scored),
        )?;
        Ok(match <[Node; 1]>::try_from(parts) {
            Ok([only]) if !has_folders => only,
            Ok(only) => self.total(folder, only.into(), is_scored),
            Err(parts) => self.total(folder, parts, is_scored),
        })
    }

    fn total(&self, folder: &Folder, mut parts: Vec<Node>, is_scored: bool) -> Node {
        let (scoring, rules) = grading(folder, parts.len(), is_scored);
        if parts.len() == 1 && scoring != Scoring::Program && is_default(&rules) {
            return parts.remove(0);
        }
        let total = Total {
            name: name_of(&folder.path),
            scoring,
            rules,
            ..Total::default()
        };
        Node::total(total, parts, folder.setting("range"))
    }

    fn give_points(&self, folder: &Folder, group: &mut Group) -> Result<()> {
        let accepted = yaml::number(folder.setting("accept_score")).unwrap_or(1.0);
        if accepted < 0.0 {
            let remedy = "let an accepted test earn 0 or more";
            return Err(self.refusal(folder, "a negative `accept_score`", remedy));
        }
        let is_open = self.gives_scores || group.scoring == Scoring::Program;
        group.points = Some(match group.scoring {
            _ if is_open => top_of(folder.setting("range")).unwrap_or(f64::INFINITY),
            Scoring::Sum => accepted * group.tests.len() as f64,
            _ => accepted,
        });
        group.each_test.rejected = reject_score(folder);
        group.each_test.from_checker = self.gives_scores;
        // Under `validation: custom score`, every accepted test has a score from the validator.
        if is_open && !(self.gives_scores && self.metadata.is("score")) {
            group.each_test.accepted = Some(Points(accepted));
        }
        Ok(())
    }
}

fn reject_score(folder: &Folder) -> f64 {
    yaml::number(folder.setting("reject_score")).unwrap_or(0.0)
}

/// The same group in the plainest terms.
fn simplified(mut group: Group) -> Group {
    let has_plain_tests = is_default(&group.each_test);
    let is_worthless = has_plain_tests && group.points.is_none_or(|points| points == 0.0);
    let counts_all = group.rules.on_reject == OnReject::Continue;
    group.scoring = match group.scoring {
        Scoring::Program => Scoring::Program,
        _ if is_worthless || group.tests.len() == 1 => Scoring::Min,
        Scoring::Mean if has_plain_tests && counts_all => Scoring::Sum,
        scoring => scoring,
    };
    if group.scoring == Scoring::Min && has_plain_tests && !group.rules.accept_if_any {
        group.rules.on_reject = OnReject::Continue;
    }
    group
}

/// Where the least score wins, having the most is no sign of a right solution.
fn without_best(root: Node) -> Node {
    let total = Total {
        name: "cost".into(),
        points: Some(f64::INFINITY),
        scoring: Scoring::Sum,
        ..Total::default()
    };
    Node::Total(total, vec![root])
}
