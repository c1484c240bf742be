//! Commands on a package, or a folder of them, with no `import`.

use super::*;
use serde_json::json;
use std::io::Write;

/// Accepts only these inputs.
const PICKY: &str = "import sys\nsys.exit(42 if input() in ('1', '7', '512') else 43)\n";
const VALIDATOR: &str = "import sys\nsys.exit(42 if 1 <= int(input()) <= 999 else 43)\n";

fn write_kattis(sandbox: &Sandbox, folder: &str) {
    for (name, text) in [
        ("problem.yaml", "name: Twice\n"),
        (".timelimit", "5\n"),
        ("problem_statement/problem.en.tex", "\\problemname{Twice}\n"),
        ("submissions/accepted/right.py", RIGHT),
        ("submissions/wrong_answer/small.py", SMALL),
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "2\n"),
        ("data/secret/large.in", "512\n"),
        ("data/secret/large.ans", "1024\n"),
    ] {
        sandbox.write(&format!("{folder}/{name}"), text);
    }
}

fn kattis() -> Sandbox {
    let sandbox = Sandbox::new().with_own_cache();
    write_kattis(&sandbox, "package");
    sandbox
}

/// Packs a folder's files below `top`.
fn zip(sandbox: &Sandbox, folder: &str, top: &str, name: &str) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(sandbox.path().join(name)).unwrap());
    for (file, text) in sandbox.files(folder) {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(format!("{top}{file}"), options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn copies(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let entries = std::fs::read_dir(sandbox.cache().join("packages")).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn every_command_leaves_a_package_as_it_was_and_names_its_files() {
    let sandbox = kattis();
    sandbox.write("package/input_validators/check.py", VALIDATOR);
    let before = sandbox.files("package");
    let cache = sandbox.cache().to_string_lossy();
    let judged = sandbox.run(&["judge", "package"]).exits(0);
    judged
        .says("package/data/secret/large.in: ")
        .says("2 solutions, all as expected")
        .never_says(&cache);
    let timed = sandbox.run(&["time", "package"]).exits(0);
    timed.says("package/submissions/accepted/right.py");
    let audit = sandbox.run(&["audit", "package", "--json"]).json();
    assert_eq!(audit["package"]["layout"], "kattis");
    assert_eq!(audit["tests"], 2);
    let small = "package/submissions/wrong_answer/small.py";
    let flags = ["--seed", "1", "--time", "600", "--out", "found.in"];
    let stress = [&["stress", "package", small], &flags[..]].concat();
    sandbox.run(&stress).exits(1);
    assert_eq!(sandbox.read("found.in"), "10\n");
    let report = ["report", "package", "--out", "page.html"];
    sandbox.run(&report).exits(0);
    let page = sandbox.read("page.html");
    assert!(page.contains("large.in") && page.contains("casewright gen package --test"));
    assert_eq!(sandbox.files("package"), before);
}

#[test]
fn commands_that_are_offered_work_as_typed() {
    let sandbox = kattis();
    sandbox.write("package/submissions/accepted/so so.py", SMALL);
    zip(&sandbox, "package", "inner/", "one.zip");
    for (argument, root) in [("package", "package"), ("one.zip", "one.zip/inner")] {
        let command = sandbox.run(&["judge", argument]).exits(1).reproduction();
        let source = format!("'{root}/submissions/accepted/so so.py'");
        let expected = format!("casewright judge {argument} {source} --test secret/large");
        assert_eq!(command, expected);
        let again = sandbox.shell(&command).exits(1);
        again.says(&format!("{root}/data/secret/large.in: "));
    }
    let inside = sandbox.shell("cd package && casewright judge .").exits(1);
    let command = format!("cd package && {}", inside.reproduction());
    sandbox
        .shell(&command)
        .exits(1)
        .says("  data/secret/large.in");
    let pipe = "casewright gen one.zip --test secret/large | casewright solve one.zip";
    assert_eq!(sandbox.shell(pipe).exits(0).stdout, "1024\n");
}

#[test]
fn a_source_is_judged_against_a_package_or_plain_pairs() {
    let sandbox = kattis();
    sandbox.write("pairs/1.in", "512\n");
    sandbox.write("pairs/1.out", "1024\n");
    sandbox.write("right.py", RIGHT);
    sandbox.write("small.py", SMALL);
    for (package, file) in [
        ("package", "package/data/secret/large.in"),
        ("pairs", "pairs/1.in"),
    ] {
        sandbox.run(&["judge", package, "right.py"]).exits(0);
        let judged = sandbox.run(&["judge", package, "small.py", "--json"]);
        assert_eq!(
            judged.exits(1).json()["solutions"][0]["failure"]["file"],
            file
        );
    }
}

#[test]
fn nothing_may_be_written_into_a_package() {
    let sandbox = kattis();
    sandbox.write("package/problem.html", "<!doctype html>");
    sandbox.write("small.py", SMALL);
    zip(&sandbox, "package", "", "one.zip");
    std::os::unix::fs::symlink("package/data", sandbox.path().join("link")).unwrap();
    let before = sandbox.files("package");
    for line in [
        "report package --out package/problem.html",
        "report package --out new/../package/page.html",
        "judge package --csv package/marks.csv",
        "stress package small.py --out link/secret/new.in",
        "stress one.zip small.py --out one.zip",
    ] {
        let refused = sandbox.shell(&format!("casewright {line}")).exits(2);
        refused.says("would change the package");
    }
    for line in [
        "stress package small.py --save",
        "harden package",
        "build package",
    ] {
        let refused = sandbox.shell(&format!("casewright {line}")).exits(2);
        refused.says("`casewright import`");
    }
    assert_eq!(sandbox.files("package"), before);
}

#[test]
fn the_copy_is_kept_until_the_package_changes_and_is_pruned() {
    let sandbox = kattis();
    sandbox.write("package/input_validators/check.py", PICKY);
    sandbox.run(&["judge", "package"]).exits(0);
    let [copy] = &copies(&sandbox)[..] else {
        panic!("one package makes one copy");
    };
    assert!(!copy.join("input.format").exists());

    // A copy that is made anew has a new file here.
    let manifest = copy.join("problem.toml");
    let kept = std::fs::File::open(&manifest).unwrap();
    let inode = |file: std::fs::Metadata| std::os::unix::fs::MetadataExt::ino(&file);
    sandbox.write("package/notes.txt", "Nothing reads this.");
    sandbox.run(&["judge", "package"]).exits(0);
    assert_eq!(
        inode(kept.metadata().unwrap()),
        inode(manifest.metadata().unwrap())
    );

    std::fs::write(copy.join("tests/secret/large.ans"), "10\n").unwrap();
    sandbox.run(&["judge", "package"]).exits(0);
    sandbox.write("package/data/secret/large.ans", "1025\n");
    sandbox.run(&["judge", "package"]).exits(1);
    sandbox.write("package/data/secret/large.in", "513\n");
    let invalid = sandbox.run(&["judge", "package"]).exits(2);
    invalid.says("package/data/secret/large.in");

    assert_eq!(copies(&sandbox).len(), 3);
    let pruned = sandbox.run(&["cache", "--prune", "0", "--json"]).json();
    assert_eq!(pruned["entries"], 0);
    assert!(copies(&sandbox).is_empty());
}

#[test]
fn one_refused_package_of_a_folder_stops_no_other() {
    let sandbox = Sandbox::new();
    for folder in ["day1/a", "day1/b", "day2/a", ".old/a"] {
        write_kattis(&sandbox, &format!("jury/{folder}"));
    }
    sandbox.write("jury/day1/b/problem.yaml", "validation: custom\n");
    sandbox.write("jury/day2/a/submissions/accepted/small.py", SMALL);
    zip(&sandbox, "jury/day1/a", "", "jury/z.zip");
    let judged = sandbox.run(&["judge", "jury"]).exits(2);
    assert!(
        judged
            .stdout
            .ends_with("4 problems: 2 ok, 1 wrong, 1 failed\n")
    );
    let json = sandbox.run(&["judge", "jury", "--json"]).exits(2).json();
    let rows = json["problems"].as_array().unwrap().iter();
    let rows = rows.map(|it| json!([it["path"], it["exit_code"], it["error"].is_string()]));
    let expected = json!([
        ["jury/day1/a", 0, false],
        ["jury/day1/b", 2, true],
        ["jury/day2/a", 1, false],
        ["jury/z.zip", 0, false]
    ]);
    assert_eq!(Value::from_iter(rows), expected);

    sandbox
        .run(&["report", "jury", "--out", "jury/all.html"])
        .exits(2);
    assert!(sandbox.path().join("jury/all-day2-a.html").is_file());
    let into_refused = ["report", "jury", "--out", "jury/day1/b/all.html"];
    sandbox.run(&into_refused).exits(2).says("would change");

    let own = "jury/day2/a/submissions/accepted/right.py";
    sandbox.run(&["judge", "jury", own]).exits(0);
    sandbox.write("mine.py", RIGHT);
    for command in ["judge", "stress"] {
        let refused = sandbox.run(&[command, "jury", "mine.py"]).exits(2);
        refused.says("name one of them, such as jury/day1/a");
    }
    zip(&sandbox, "jury/day1", "", "day1.zip");
    let zipped = sandbox.run(&["judge", "day1.zip"]).exits(2);
    zipped.says("day1.zip/a  ok").says("day1.zip/b  failed");
}

#[test]
fn programs_that_are_not_run_are_named_in_every_run() {
    let sandbox = kattis();
    sandbox.write("package/submissions/accepted/old.xyz", "?\n");
    std::fs::remove_file(sandbox.path().join("package/.timelimit")).unwrap();
    for _ in 0..2 {
        let judged = sandbox.run(&["judge", "package"]).exits(0);
        judged.says("old.xyz").says("has no time limit");
    }
}

#[test]
fn only_a_bound_that_a_validator_confirms_can_be_missed() {
    let sandbox = kattis();
    let guessed = sandbox.run(&["audit", "package"]).exits(0);
    guessed.says("waived: it is a guess");
    sandbox.write("package/input_validators/check.py", VALIDATOR);
    let confirmed = sandbox.run(&["audit", "package"]).exits(1);
    confirmed.says("= 999  missed");
}

#[test]
fn audit_counts_an_accepted_solution_that_fails_a_stored_test() {
    let sandbox = kattis();
    sandbox.write("package/submissions/accepted/small.py", SMALL);
    let audit = sandbox.run(&["audit", "package", "--inputs", "1"]).exits(1);
    audit
        .says("accepted/small.py is declared to be accepted, but gets WA on the test secret/large")
        .says("--test secret/large");
}

#[test]
fn new_tests_of_a_package_stay_within_bounds_that_are_only_guessed() {
    let sandbox = kattis();
    let harden = [
        "harden",
        "package",
        "--out",
        "new",
        "--effort",
        "1",
        "--max-tests",
        "6",
    ];
    sandbox.run(&harden).exits(0);
    let mut inputs = sandbox.files("new");
    inputs.retain(|name, _| name.ends_with(".in"));
    let values = inputs.values().map(|it| it.trim().parse::<u32>().unwrap());
    assert!(values.max().unwrap() <= 512);
}

#[test]
fn a_folder_of_problems_is_not_taken_for_plain_pairs() {
    let sandbox = Sandbox::with_twice_built();
    let judged = sandbox.run(&["judge", "."]).exits(2);
    judged.says("has no problem.toml");
}
