//! Writes a package with all its tests, as other judges import it.

mod assets;
mod statements;
mod xml;

use crate::export::{Package, Part};
use anyhow::Result;
use casewright_problem::{Group, Scoring};
use xml::{Element, element};

pub(in crate::layout) fn write(package: &mut Package<'_>) -> Result<()> {
    // Judges of Polygon packages read a checker's `points` as points or as a percentage.
    if package.has_shares() {
        let what = "a test that earns a part of its points";
        let remedy = "use kattis, domjudge or cms, or add --scoring pass-fail";
        return Err(package.refusal(what, remedy));
    }
    let name = package.problem.name().to_lowercase().replace('_', "-");
    let problem = element("problem")
        .set("revision", 1)
        .set("short-name", name)
        .with(statements::add(package)?)
        .with([judging(package)])
        .with(assets::add(package)?);
    package.add("problem.xml", problem.document()?);
    package.has_no_place_for(&[
        Part::TimeFactors,
        Part::OutputLimit,
        Part::StackLimit,
        Part::Credits,
    ]);
    Ok(())
}

fn judging(package: &mut Package<'_>) -> Element {
    let problem = package.problem;
    let mut tests = Vec::new();
    for group in &problem.groups {
        for test in group.tests.clone() {
            let path = format!("tests/{:02}", test + 1);
            package.add_test(test, path.clone(), path + ".a");
            // A complete group earns the sum of the points of its tests.
            let is_paid = group.scoring == Scoring::Sum || test == group.tests.start;
            let worth = group.points_of_test().unwrap_or(0.0);
            let points = if is_paid { worth } else { 0.0 };
            let about = Some(&problem.tests[test].about).filter(|about| !about.is_empty());
            let entry = element("test")
                .set_some("description", about)
                .set("group", &group.name)
                .set("method", "manual")
                .set_some("points", problem.is_scored().then_some(points))
                .set_some("sample", group.is_sample().then_some(true));
            tests.push(entry);
        }
    }
    let describe = |group: &Group| {
        let need = |needed: &Group| element("dependency").set("group", &needed.name);
        let needs = element("dependencies").with(problem.needed_by(group).map(need));
        let (feedback, policy) = match group.scoring {
            Scoring::Sum => ("complete", "each-test"),
            _ => ("icpc", "complete-group"),
        };
        let has_points = problem.is_scored() && group.scoring == Scoring::Min;
        let points = has_points.then(|| group.points.unwrap_or_default());
        element("group")
            .set("feedback-policy", feedback)
            .set("name", &group.name)
            .set_some("points", points)
            .set("points-policy", policy)
            .with((!group.depends.is_empty()).then_some(needs))
    };
    let testset = element("testset").set("name", "tests").with([
        element("time-limit").text(milliseconds(package)),
        element("memory-limit").text(problem.limits("").memory),
        element("test-count").text(tests.len()),
        element("input-path-pattern").text("tests/%02d"),
        element("answer-path-pattern").text("tests/%02d.a"),
        element("tests").with(tests),
        element("groups").with(problem.groups.iter().map(describe)),
    ]);
    let [input_file, output_file] = package.task.judged_files();
    element("judging")
        .set("input-file", input_file.unwrap_or_default())
        .set("output-file", output_file.unwrap_or_default())
        .with([testset])
}

fn milliseconds(package: &Package<'_>) -> u64 {
    (package.problem.stated_limits.time * 1000.0).round() as u64
}
