//! The groups of a testset: their points, policies and dependencies.

use super::testset::number;
use super::{Element, XML, all, assets, attribute};
use crate::import::{Group, Reading, Result, Scoring, Test};
use casewright_problem::TestPoints;
use itertools::Itertools;

/// A test with what Polygon says of it.
pub(super) struct Entry<'a> {
    pub(super) test: Test,
    pub(super) group: &'a str,
    pub(super) points: f64,
    pub(super) is_sample: bool,
}

/// One of Polygon's groups. The tests that are in none make one without a name.
struct Described<'a> {
    name: &'a str,
    members: Vec<&'a Entry<'a>>,
    points: f64,
    /// Whether it earns its points as a whole, and not test by test.
    is_complete: bool,
    needs: Vec<&'a str>,
}

/// The samples come first.
pub(super) fn of<'a>(
    reading: &Reading<'_>,
    testset: Element<'a>,
    entries: &'a [Entry<'a>],
) -> Result<Vec<Group>> {
    let described = in_order(reading, describe(reading, testset, entries)?)?;
    let is_scored = described.iter().any(|group| group.points > 0.0);
    let each_test = meaning_of_quitp(reading, testset, &described, is_scored)?;
    let asks_for_group = assets::checker_asks_for_group(reading)?;
    let samples = || entries.iter().filter(|entry| entry.is_sample);
    let are_samples_together = samples().map(|entry| entry.group).all_equal();
    let mut groups = vec![group_of(Group::SAMPLES, samples())];
    // The groups that each of Polygon's became.
    let mut became: Vec<(&str, String)> = Vec::new();
    for old in &described {
        let name = old.name;
        let is_needed = described.iter().any(|other| other.needs.contains(&name));
        // A sample is repeated in its group only if it counts there.
        let keeps_samples = (old.is_complete && old.points > 0.0)
            || (is_needed && !(are_samples_together && old.needs.is_empty()))
            || each_test.from_checker;
        let mut members = old.members.clone();
        members.retain(|it| keeps_samples || !it.is_sample || it.points > 0.0);
        if members.len() < old.members.len() {
            became.push((name, Group::SAMPLES.into()));
        }
        let own_name = match name {
            "" => "tests",
            Group::SAMPLES => "scored-samples",
            _ => name,
        };
        let whole = |points, scoring| Group {
            points,
            scoring,
            ..group_of(own_name, members.iter().copied())
        };
        let parts = match (is_scored, old.is_complete) {
            (false, _) if each_test.from_checker => vec![whole(Some(f64::INFINITY), Scoring::Sum)],
            (false, _) => vec![whole(None, Scoring::Min)],
            (true, true) => vec![whole(Some(old.points), Scoring::Min)],
            (true, false) if each_test.percent && !old.needs.is_empty() => {
                one_by_one(own_name, &members)
            }
            (true, false) => by_worth(own_name, &members),
        };
        let needed = became.iter().filter(|(it, _)| old.needs.contains(it));
        let depends: Vec<_> = needed.map(|(_, new)| new.clone()).collect();
        for mut part in parts {
            part.depends = depends.clone();
            if !reading.problem.validators.is_empty() && !name.is_empty() {
                part.validator_args = vec!["--group".into(), name.into()];
            }
            if asks_for_group && !name.is_empty() {
                part.checker_args = vec!["--group".into(), name.into()];
            }
            became.push((name, part.name.clone()));
            groups.push(part);
        }
    }
    for group in &mut groups {
        group.each_test = each_test;
    }
    Ok(groups)
}

fn describe<'a>(
    reading: &Reading<'_>,
    testset: Element<'a>,
    entries: &'a [Entry<'a>],
) -> Result<Vec<Described<'a>>> {
    let elements = all(testset, "groups/group");
    let mut groups = Vec::new();
    for name in entries.iter().map(|entry| entry.group).unique() {
        let members: Vec<_> = entries.iter().filter(|entry| entry.group == name).collect();
        let mut group = Described {
            name,
            points: members.iter().map(|entry| entry.points).sum(),
            members,
            is_complete: false,
            needs: Vec::new(),
        };
        if let Some(&element) = elements.iter().find(|it| attribute(**it, "name") == name) {
            group.is_complete = attribute(element, "points-policy") == "complete-group";
            let stated = number(reading.source, element, element.attribute("points"))?;
            if group.is_complete && group.points == 0.0 {
                group.points = stated.unwrap_or(0.0);
            }
            let dependencies = all(element, "dependencies/dependency").into_iter();
            group.needs = dependencies.map(|it| attribute(it, "group")).collect();
        }
        groups.push(group);
    }
    Ok(groups)
}

/// Puts each group after those that it depends on.
fn in_order<'a>(reading: &Reading<'_>, mut rest: Vec<Described<'a>>) -> Result<Vec<Described<'a>>> {
    let mut ordered: Vec<Described<'_>> = Vec::new();
    while let Some(first) = rest.first() {
        let is_placed = |need: &&str| ordered.iter().any(|group| group.name == *need);
        let Some(ready) = rest.iter().position(|it| it.needs.iter().all(is_placed)) else {
            let what = format!("the dependencies of group {}", first.name);
            let remedy = "let none lead in a circle, or to a group without tests";
            return Err(reading.refusal(XML, what, remedy));
        };
        ordered.push(rest.remove(ready));
    }
    Ok(ordered)
}

/// `quitp` gives points, or a percentage if the package says so.
fn meaning_of_quitp(
    reading: &Reading<'_>,
    testset: Element<'_>,
    groups: &[Described<'_>],
    is_scored: bool,
) -> Result<TestPoints> {
    let mut each_test = TestPoints::default();
    if is_scored && let Some(path) = assets::judge_with(reading, &["_pc("])? {
        let what = "`_pc`, which Polygon does not define in points";
        return Err(reading.refusal(&path, what, "use `quitp`"));
    }
    // Without points on the tests, a mere message about points must not make a score.
    let words: &[&str] = match is_scored {
        true => &["quitp", "(_points", "\"points ", "'points "],
        false => &["quitp", "(_points"],
    };
    let Some(path) = assets::judge_with(reading, words)? else {
        return Ok(each_test);
    };
    let flag = "treat-points-from-checker-as-percent";
    each_test.percent = testset.ancestors().any(|it| attribute(it, flag) == "true");
    each_test.from_checker = !each_test.percent;
    let is_joined =
        |it: &Described<'_>| (it.is_complete && it.points > 0.0) || !it.needs.is_empty();
    if each_test.from_checker && groups.iter().any(is_joined) {
        let what = "points from `quitp` beside complete groups or dependencies, \
                    for which Polygon states no rule";
        return Err(reading.refusal(&path, what, "let Polygon treat them as a percentage"));
    }
    Ok(each_test)
}

fn group_of<'e>(name: &str, members: impl IntoIterator<Item = &'e Entry<'e>>) -> Group {
    let tests = members.into_iter().map(|entry| entry.test.clone());
    Group::new(name, tests.collect())
}

/// Each test earns the least of its own percentage and those of the tests that it depends on.
fn one_by_one(name: &str, members: &[&Entry<'_>]) -> Vec<Group> {
    let alone = |entry: &&Entry<'_>| Group {
        points: Some(entry.points),
        ..group_of(&format!("{name}-{}", entry.test.name), [*entry])
    };
    members.iter().map(alone).collect()
}

/// The tests of a group that adds up are worth the same, so each worth gets a group of its own.
fn by_worth(name: &str, members: &[&Entry<'_>]) -> Vec<Group> {
    let mut parts = Vec::new();
    let mut rest = members.to_vec();
    while let Some(first) = rest.first() {
        let worth = first.points;
        let own = rest.extract_if(.., |entry| entry.points.total_cmp(&worth).is_eq());
        let mut part = group_of(name, own);
        if !parts.is_empty() {
            part.name += &format!("-worth-{worth}");
        }
        part.points = Some(worth * part.tests.len() as f64);
        part.scoring = Scoring::Sum;
        parts.push(part);
    }
    parts
}
