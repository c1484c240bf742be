//! A Polygon package with all its tests, as other judges import it.

mod assets;
mod statements;

use super::losses::Part;
use super::package::Package;
use super::xml::{Element, element};
use crate::problem::Group;
use anyhow::Result;

pub(super) fn fill(package: &mut Package<'_>) -> Result<()> {
    let parts = statements::add(package)?
        .into_iter()
        .chain([judging(package)])
        .chain(assets::add(package)?);
    let name = package.problem.name().to_lowercase().replace('_', "-");
    package.add(
        "problem.xml",
        element("problem")
            .set("revision", 1)
            .set("short-name", name)
            .with(parts)
            .document(),
    );
    package.has_no_place_for(&[Part::TimeFactors, Part::OutputLimit, Part::Credits]);
    Ok(())
}

fn judging(package: &mut Package<'_>) -> Element {
    let (problem, limits) = (package.problem, package.problem.limits(""));
    let mut tests = Vec::new();
    for group in &problem.groups {
        for (position, test) in package.tests_of(group).into_iter().enumerate() {
            package.add_test(
                test,
                format!("tests/{:02}", test + 1),
                format!("tests/{:02}.a", test + 1),
            );
            // A complete group earns the sum of the points of its tests.
            let points = problem
                .is_scored()
                .then(|| group.points.filter(|_| position == 0).unwrap_or_default());
            let about = Some(&problem.tests[test].about).filter(|about| !about.is_empty());
            let entry = element("test")
                .set_some("description", about)
                .set("group", &group.name)
                .set("method", "manual");
            tests.push(
                entry
                    .set_some("points", points)
                    .set_some("sample", group.is_sample().then_some(true)),
            );
        }
    }
    let describe = |group: &Group| {
        let needs = group
            .depends
            .iter()
            .map(|&index| element("dependency").set("group", &problem.groups[index].name));
        element("group")
            .set("feedback-policy", "icpc")
            .set("name", &group.name)
            .set_some(
                "points",
                problem
                    .is_scored()
                    .then(|| group.points.unwrap_or_default()),
            )
            .set("points-policy", "complete-group")
            .with((!group.depends.is_empty()).then(|| element("dependencies").with(needs)))
    };
    let testset = element("testset").set("name", "tests").with([
        element("time-limit").text((problem.stated_limits.time * 1000.0).round()),
        element("memory-limit").text(limits.memory),
        element("test-count").text(tests.len()),
        element("input-path-pattern").text("tests/%02d"),
        element("answer-path-pattern").text("tests/%02d.a"),
        element("tests").with(tests),
        element("groups").with(problem.groups.iter().map(describe)),
    ]);
    element("judging")
        .set("input-file", "")
        .set("output-file", "")
        .with([testset])
}
