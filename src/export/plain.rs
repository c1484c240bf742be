//! The plain zip that most judges take: `1.in`, `1.out`, `2.in`, ...

use super::losses::Part;
use super::package::Package;

pub(super) fn fill(package: &mut Package<'_>) {
    for (test, number) in (0..package.suite.len()).zip(1..) {
        package.add_test(test, format!("{number}.in"), format!("{number}.out"));
    }
    package.has_no_place_for(&Part::ALL_BUT_TESTS);
    if package.problem.is_scored() {
        let span = |group: &crate::problem::Group| {
            let tests = package.tests_of(group);
            let (first, last) = (tests.first()? + 1, tests.last()? + 1);
            Some(format!(
                "{} is tests {first} to {last}, for {} points",
                group.name,
                group.points.unwrap_or_default()
            ))
        };
        let spans: Vec<_> = package.problem.groups.iter().filter_map(span).collect();
        package.warn(format!(
            "set the subtasks on the judge: {}",
            spans.join("; ")
        ));
    }
}
