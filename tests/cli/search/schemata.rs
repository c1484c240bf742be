//! Many mutants in one build.

use super::{MAXIMUM, weak_problem};
use crate::common::Sandbox;
use serde_json::Value;

/// The score of `source`, and how often `compiler` built a program for it.
fn audit(sandbox: &Sandbox, source: &str, compiler: &str) -> (Value, usize) {
    let arguments = ["audit", "max", "--mutants", "--source", source];
    let options = ["--time", "0", "--json", "--verbose"];
    let outcome = sandbox.run(&[&arguments[..], &options].concat());
    let is_build = |line: &&str| line.contains(compiler) && line.contains("-o program");
    let builds = outcome.stderr.lines().filter(is_build).count();
    (outcome.json()["mutants"][0].take(), builds)
}

#[test]
fn a_schema_rejects_the_same_mutants_as_a_build_of_each() {
    let sandbox = weak_problem().with_own_cache();
    let (together, few) = audit(&sandbox, "max/max.c", "gcc");
    // With no place for the runtime, there is no schema.
    let manifest = sandbox.read("max/problem.toml") + "\n[languages.c]\nlink_flags = ''\n";
    sandbox.write("max/problem.toml", manifest);
    std::fs::remove_dir_all(sandbox.cache()).unwrap();
    let (apart, many) = audit(&sandbox, "max/max.c", "gcc");
    assert!(2 * few < many, "{few} builds against {many}");
    assert_eq!(together["made"], apart["made"]);
    let survivor = "if (a «> → >=» best)";
    for score in [together, apart] {
        assert!(score["no_difference_found"].to_string().contains(survivor));
        assert!(score["rejected"].as_u64().unwrap() > 5, "{score}");
    }
}

#[test]
fn an_included_header_is_mutated_too() {
    let sandbox = weak_problem().with_own_cache();
    let header = "static int greater(int a, int b) {\n    if (a > b) return a;\n    return b;\n}\n";
    sandbox.write("max/greater.h", header);
    let main = MAXIMUM.replace("if (a > best) best = a;", "best = greater(a, best);");
    sandbox.write("max/split.c", format!("#include \"greater.h\"\n{main}"));
    let (score, _) = audit(&sandbox, "max/split.c", "gcc");
    let mut survivors = score["no_difference_found"].as_array().unwrap().iter();
    assert!(survivors.any(|it| it["file"] == "max/greater.h" && it["line"] == 2));
}

#[test]
fn rust_mutants_share_a_build() {
    let sandbox = weak_problem().with_own_cache();
    let source = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i32> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let (mut best, mut i) = (-1000, 1);
    while i < a.len() {
        if a[i] > best {
            best = a[i];
        }
        i = i + 1;
    }
    println!("{best}");
}"#;
    sandbox.write("mine.rs", source);
    let (score, builds) = audit(&sandbox, "mine.rs", "rustc");
    let made = score["made"].as_u64().unwrap();
    assert!(builds > 0 && 2 * builds < made as usize, "{builds} {made}");
    assert!(score["rejected"].as_u64().unwrap() > made / 3, "{score}");
}

#[test]
fn python_mutants_share_a_build_and_each_gets_its_own_verdict() {
    let sandbox = weak_problem().with_own_cache();
    let source = "def main():
    best = -1000
    def see(a):
        nonlocal best
        if a > best:
            best = a
    input()
    for a in input().split():
        see(int(a))
    print(best)
main()
";
    sandbox.edit("max/problem.toml", "time = 0.2", "time = 5");
    sandbox.write("mine.py", source);
    let arguments = "audit max --mutants --source mine.py --time 0 --json --verbose";
    let outcome = sandbox.run(&Vec::from_iter(arguments.split(' ')));
    let builds = outcome.stderr.matches("tracebacklimit").count();
    let score = outcome.json()["mutants"][0].take();
    // Without its first line, the program does not compile. That mutant is left out, and built alone.
    assert!(builds <= 5, "{builds} builds");
    assert!(!score.to_string().contains("«best = -1000"), "{score}");
    assert!(score["rejected"].as_u64().unwrap() >= 4, "{score}");
    let survivors = score["no_difference_found"].to_string();
    assert!(survivors.contains("if a «> → >=» best"), "{survivors}");
    assert!(!survivors.contains("print"), "{survivors}");
}
