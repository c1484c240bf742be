//! Writes the plain zip that most judges take: `1.in`, `1.out`, `2.in`, ...

use crate::export::{Package, Part};
use anyhow::Result;
use casewright_problem::Group;

pub(super) fn write(package: &mut Package<'_>) -> Result<()> {
    for (test, number) in (0..package.suite.len()).zip(1..) {
        package.add_test(test, format!("{number}.in"), format!("{number}.out"));
    }
    package.has_no_place_for(&Part::ALL_BUT_TESTS);
    if package.problem.is_scored() {
        let span = |group: &Group| {
            let (name, points) = (&group.name, group.points.unwrap_or_default());
            let (first, last) = (group.tests.start + 1, group.tests.end);
            format!("{name} is tests {first} to {last}, for {points} points")
        };
        let spans: Vec<_> = package.problem.groups.iter().map(span).collect();
        package.warn(format!(
            "set the subtasks on the judge: {}",
            spans.join("; ")
        ));
    }
    Ok(())
}
