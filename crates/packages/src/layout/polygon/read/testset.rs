//! The limits, the tests, and their groups and points.

use super::{Element, XML, all, assets, numbered, text};
use crate::import::{Group, Reading, Result, Scoring, Source, Test, stem};

/// A test with what Polygon says of it.
struct Entry<'a> {
    test: Test,
    group: &'a str,
    points: Option<f64>,
    is_sample: bool,
}

pub(super) fn read(
    reading: &mut Reading<'_>,
    problem: Element<'_>,
    judging: Element<'_>,
) -> Result<()> {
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
    limits.memory = limit("memory-limit", 1_048_576.0)?;

    let main = entries(reading, problem, testset)?;
    reading.problem.groups = groups(reading, testset, &main)?;
    // A solution must pass the other testsets too, such as the pretests. They earn no points.
    let has_samples = main.iter().any(|entry| entry.is_sample);
    for &other in others {
        let name = other.attribute("name").unwrap_or_default();
        let mut group = Group::new(name, Vec::new());
        for entry in entries(reading, problem, other)? {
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

fn entries<'a>(
    reading: &mut Reading<'_>,
    problem: Element<'_>,
    testset: Element<'a>,
) -> Result<Vec<Entry<'a>>> {
    let mut entries = Vec::new();
    for (element, position) in all(testset, "tests/test").into_iter().zip(1..) {
        let mut test = test(reading, problem, testset, element, position)?;
        let about = element
            .attribute("description")
            .or(element.attribute("cmd"));
        test.about = about.unwrap_or_default().into();
        entries.push(Entry {
            test,
            group: element.attribute("group").unwrap_or_default(),
            points: number(reading.source, element, element.attribute("points"))?,
            is_sample: element.attribute("sample") == Some("true"),
        });
    }
    Ok(entries)
}

fn number(source: &Source, at: Element<'_>, text: Option<&str>) -> Result<Option<f64>> {
    let parse = |text: &str| {
        text.parse().map_err(|_| {
            let line = at.document().text_pos_at(at.range().start).row;
            source.malformed(
                XML,
                format!("{text:?} in the element at line {line} is not a number"),
            )
        })
    };
    text.map(parse).transpose()
}

fn test(
    reading: &mut Reading<'_>,
    problem: Element<'_>,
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
    let words = shlex::split(test.attribute("cmd").unwrap_or_default()).unwrap_or_default();
    let is_called = |executable: &Element<'_>| {
        let path = super::first(*executable, "source").and_then(|source| source.attribute("path"));
        path.is_some_and(|path| words.first().is_some_and(|word| stem(word) == stem(path)))
    };
    let executable = all(problem, "files/executables/executable")
        .into_iter()
        .find(is_called);
    let generator = executable
        .map(|executable| assets::program(reading, executable))
        .transpose()?;
    let obstacle = match generator.flatten() {
        _ if test.has_attribute("from-file") => "its generator writes several tests at once",
        Some(generator) => return Ok(reading.generated_test(&name, &generator, &words[1..])),
        None => "no generator of the package makes it",
    };
    let what = format!("test {position}, since it is missing and {obstacle}");
    Err(reading.refusal(&input, what, "download the full package"))
}

fn groups(
    reading: &mut Reading<'_>,
    testset: Element<'_>,
    entries: &[Entry<'_>],
) -> Result<Vec<Group>> {
    let described = all(testset, "groups/group");
    let describe = |name: &str| {
        described
            .iter()
            .find(|group| group.attribute("name") == Some(name))
            .copied()
    };
    let is_scored = entries
        .iter()
        .any(|entry| entry.points.is_some_and(|points| points > 0.0));
    if is_scored {
        assets::refuse_shares(reading)?;
    }
    let asks_for_group = assets::checker_asks_for_group(reading)?;
    let mut names: Vec<&str> = Vec::new();
    for entry in entries {
        names.extend((!names.contains(&entry.group)).then_some(entry.group));
    }
    let samples = entries.iter().filter(|entry| entry.is_sample);
    let mut groups = vec![Group::new(
        Group::SAMPLES,
        samples.map(|entry| entry.test.clone()).collect(),
    )];
    // The groups that each of Polygon's became.
    let mut became: Vec<(&str, String)> = Vec::new();
    for name in names {
        let element = describe(name);
        let mut members: Vec<_> = entries.iter().filter(|entry| entry.group == name).collect();
        let is_complete =
            element.is_some_and(|group| group.attribute("points-policy") == Some("complete-group"));
        let stated = element
            .map(|group| number(reading.source, group, group.attribute("points")))
            .transpose()?;
        let sum: f64 = members.iter().filter_map(|entry| entry.points).sum();
        let points = stated.flatten().filter(|_| sum == 0.0).unwrap_or(sum);
        // A sample is repeated in its group only if it counts there.
        members.retain(|entry| {
            !entry.is_sample
                || (is_complete && points > 0.0)
                || entry.points.is_some_and(|points| points > 0.0)
        });
        if members.len() < entries.iter().filter(|entry| entry.group == name).count() {
            became.push((name, Group::SAMPLES.into()));
        }
        let own_name = match name {
            "" => "tests",
            Group::SAMPLES => "scored-samples",
            _ => name,
        };
        let parts = if is_complete || !is_scored {
            let tests = members.iter().map(|entry| entry.test.clone()).collect();
            vec![Group {
                points: (is_scored || points > 0.0).then_some(points),
                ..Group::new(own_name, tests)
            }]
        } else {
            by_worth(own_name, &members)
        };
        let needs = element
            .map(|group| all(group, "dependencies/dependency"))
            .unwrap_or_default();
        let needs: Vec<_> = needs
            .iter()
            .filter_map(|need| need.attribute("group"))
            .collect();
        let is_earlier = |need: &str| became.iter().any(|(known, _)| *known == need);
        if let Some(need) = needs.iter().find(|need| !is_earlier(need)) {
            let what = format!("the dependency of group {name} on {need}");
            return Err(reading.refusal(XML, what, "put the tests of that group first"));
        }
        let depends: Vec<_> = became
            .iter()
            .filter(|(old, _)| needs.contains(old))
            .map(|(_, new)| new.clone())
            .collect();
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

/// The tests of a group that adds up are worth the same, so each worth gets a group of its own.
fn by_worth(name: &str, members: &[&Entry<'_>]) -> Vec<Group> {
    let mut parts: Vec<(f64, Group)> = Vec::new();
    for entry in members {
        let worth = entry.points.unwrap_or(0.0);
        let place = parts
            .iter()
            .position(|(own, _)| *own == worth)
            .unwrap_or_else(|| {
                let suffix = if parts.is_empty() {
                    String::new()
                } else {
                    format!("-worth-{worth}")
                };
                parts.push((worth, Group::new(&format!("{name}{suffix}"), Vec::new())));
                parts.len() - 1
            });
        let group = &mut parts[place].1;
        group.tests.push(entry.test.clone());
        (group.points, group.scoring) = (Some(worth * group.tests.len() as f64), Scoring::Sum);
    }
    parts.into_iter().map(|(_, group)| group).collect()
}
