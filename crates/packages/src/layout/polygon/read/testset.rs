//! The limits, the tests, and their groups and points.

use super::{Element, XML, all, assets, attribute, numbered, text};
use crate::import::{Group, Reading, Result, Scoring, Source, Test, stem};
use itertools::Itertools;

/// A test with what Polygon says of it.
struct Entry<'a> {
    test: Test,
    group: &'a str,
    points: f64,
    is_sample: bool,
}

pub(super) fn read(reading: &mut Reading<'_>, judging: Element<'_>) -> Result<()> {
    let source = reading.source;
    let mut testsets = all(judging, "testset");
    testsets.sort_by_key(|testset| testset.attribute("name") != Some("tests"));
    let Some((&testset, others)) = testsets.split_first() else {
        return Err(source.malformed(XML, "there is no <testset> element"));
    };
    let limits = &mut reading.problem.limits;
    let limit = |name, unit: f64| -> Result<_> {
        Ok(number(source, testset, text(testset, name))?.map(|amount| amount / unit))
    };
    limits.time = limit("time-limit", 1000.0)?;
    limits.needs_stated_time = true;
    limits.memory = limit("memory-limit", 1_048_576.0)?;
    if limits.memory.is_none() {
        return Err(source.malformed(XML, "the testset has no <memory-limit>"));
    }

    let main = entries(reading, testset)?;
    reading.problem.groups = groups(reading, testset, &main)?;
    // A solution must pass the other testsets too, such as the pretests. They earn no points.
    let has_samples = main.iter().any(|entry| entry.is_sample);
    for &other in others {
        let name = attribute(other, "name");
        let mut group = Group::new(name, Vec::new());
        for entry in entries(reading, other)? {
            if entry.is_sample && !has_samples {
                reading.problem.groups[0].tests.push(entry.test);
            } else {
                group.tests.push(entry.test);
            }
        }
        if !reading.problem.validators.is_empty() {
            group.validator_args = vec!["--testset".into(), name.into()];
        }
        reading.problem.groups.push(group);
    }
    Ok(())
}

fn entries<'a>(reading: &mut Reading<'_>, testset: Element<'a>) -> Result<Vec<Entry<'a>>> {
    let mut entries = Vec::new();
    for (element, position) in all(testset, "tests/test").into_iter().zip(1..) {
        let mut test = test(reading, testset, element, position)?;
        let description = element.attribute("description");
        test.about = description.unwrap_or(attribute(element, "cmd")).into();
        entries.push(Entry {
            test,
            group: attribute(element, "group"),
            points: number(reading.source, element, element.attribute("points"))?.unwrap_or(0.0),
            is_sample: element.attribute("sample") == Some("true"),
        });
    }
    Ok(entries)
}

fn number(source: &Source, at: Element<'_>, text: Option<&str>) -> Result<Option<f64>> {
    let parse = |text: &str| {
        text.parse().map_err(|_| {
            let line = at.document().text_pos_at(at.range().start).row;
            let reason = format!("{text:?} in the element at line {line} is not a number");
            source.malformed(XML, reason)
        })
    };
    text.map(parse).transpose()
}

fn test(
    reading: &mut Reading<'_>,
    testset: Element<'_>,
    test: Element<'_>,
    position: usize,
) -> Result<Test> {
    let path = |pattern, usual| numbered(text(testset, pattern).unwrap_or(usual), position);
    let input = path("input-path-pattern", "tests/%02d");
    let name = format!("{position:02}");
    if reading.source.has(&input) {
        let answer = path("answer-path-pattern", "tests/%02d.a");
        return reading.stored_test(&name, &input, &answer);
    }
    let words = shlex::split(attribute(test, "cmd")).unwrap_or_default();
    let is_called = |executable: &Element<'_>| {
        let path = assets::of_source(*executable, "path");
        path.is_some_and(|path| words.first().is_some_and(|word| stem(word) == stem(path)))
    };
    let problem = test.document().root_element();
    let executables = all(problem, "files/executables/executable");
    let generator = match executables.into_iter().find(is_called) {
        Some(executable) => assets::program(reading, executable)?,
        None => None,
    };
    let obstacle = match generator {
        _ if test.has_attribute("from-file") => "its generator writes several tests at once",
        Some(generator) => return Ok(reading.generated_test(&name, &generator, &words[1..])),
        None => "no generator of the package makes it",
    };
    let what = format!("test {position}, since it is missing and {obstacle}");
    Err(reading.refusal(&input, what, "download the full package"))
}

fn groups(
    reading: &Reading<'_>,
    testset: Element<'_>,
    entries: &[Entry<'_>],
) -> Result<Vec<Group>> {
    let is_scored = entries.iter().any(|entry| entry.points > 0.0);
    if is_scored {
        assets::refuse_shares(reading)?;
    }
    let asks_for_group = assets::checker_asks_for_group(reading)?;
    let described = all(testset, "groups/group");
    let samples = entries.iter().filter(|entry| entry.is_sample);
    let mut groups = vec![group_of(Group::SAMPLES, samples)];
    // The groups that each of Polygon's became.
    let mut became: Vec<(&str, String)> = Vec::new();
    for name in entries.iter().map(|entry| entry.group).unique() {
        let mut members: Vec<_> = entries.iter().filter(|entry| entry.group == name).collect();
        let mut points: f64 = members.iter().map(|entry| entry.points).sum();
        let mut is_complete = false;
        let mut needs = Vec::new();
        if let Some(&element) = described
            .iter()
            .find(|it| it.attribute("name") == Some(name))
        {
            is_complete = attribute(element, "points-policy") == "complete-group";
            let stated = number(reading.source, element, element.attribute("points"))?;
            if points == 0.0 {
                points = stated.unwrap_or(points);
            }
            let dependencies = all(element, "dependencies/dependency");
            needs.extend(dependencies.iter().filter_map(|it| it.attribute("group")));
        }
        // A sample is repeated in its group only if it counts there.
        let stays =
            |it: &&Entry<'_>| !it.is_sample || (is_complete && points > 0.0) || it.points > 0.0;
        if !members.iter().all(stays) {
            became.push((name, Group::SAMPLES.into()));
        }
        members.retain(stays);
        let own_name = match name {
            "" => "tests",
            Group::SAMPLES => "scored-samples",
            _ => name,
        };
        let parts = if is_complete || !is_scored {
            vec![Group {
                points: (is_scored || points > 0.0).then_some(points),
                ..group_of(own_name, members)
            }]
        } else {
            by_worth(own_name, &members)
        };
        let is_earlier = |need: &str| became.iter().any(|(known, _)| *known == need);
        if let Some(need) = needs.iter().find(|need| !is_earlier(need)) {
            let what = format!("the dependency of group {name} on {need}");
            return Err(reading.refusal(XML, what, "put the tests of that group first"));
        }
        let needed = became.iter().filter(|(old, _)| needs.contains(old));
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
    Ok(groups)
}

fn group_of<'e>(name: &str, members: impl IntoIterator<Item = &'e Entry<'e>>) -> Group {
    let tests = members.into_iter().map(|entry| entry.test.clone());
    Group::new(name, tests.collect())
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
