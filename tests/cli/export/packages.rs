//! Where each format keeps subtasks, solutions and users' text.

use crate::common::Sandbox;
use std::fs::File;

/// Samples, then a subtask, then one that depends on it. `small.c` solves only the first.
fn scored() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    let groups = r#"{ name = "samples", tests = [{ generate = "random N=1" }] },
        { name = "small", points = 30, constraints = ["N <= 9"], tests = [{ generate = "random N={2,3}" }] },
        { name = "large", points = 70, depends = ["small"], tests = [{ generate = "random N=500" }] }"#;
    sandbox.edit(
        "echo/problem.toml",
        r#"{ name = "tests", tests = [{ generate = "random N=7" }] }"#,
        groups,
    );
    sandbox.set(r#"solutions = [{ source = "small.c", expect = "WA" }]"#);
    sandbox.write(
        "echo/small.c",
        sandbox.read("echo/echo.c").replace(", n)", ", n % 10)"),
    );
    sandbox
}

#[test]
fn legacy_kattis_grades_dependencies() {
    let sandbox = scored();
    sandbox
        .export("echo", "kattis")
        .says("Kattis derives a time limit");
    sandbox.holds("kattis/echo/.timelimit", "1\n");
    sandbox.holds(
        "kattis/echo/data/secret/1-small/testdata.yaml",
        "accept_score: 30",
    );
    sandbox.holds(
        "kattis/echo/data/secret/testdata.yaml",
        "grader_flags: \"2:1\"\ngrading: custom",
    );
    sandbox.holds(
        "kattis/echo/submissions/partially_accepted/small.c",
        "n % 10",
    );
    sandbox.compile("kattis/echo/graders/subtasks.cpp", "grader");
    for (groups, grade) in [
        ("AC 30\nAC 70\n", "AC 100\n"),
        ("AC 30\nWA 0\n", "AC 30\n"),
        ("TLE 0\nAC 70\n", "TLE 0\n"),
    ] {
        assert_eq!(
            sandbox.execute("./grader", &["2:1"], groups).stdout,
            grade.as_bytes(),
            "{groups}"
        );
    }
}

#[test]
fn subtasks_are_declared_or_spelled_out() {
    let sandbox = scored();
    sandbox.export_with("echo", "kattis-2025", &["--scoring", "pass-fail"]);
    sandbox.holds("kattis-2025/echo/problem.yaml", "type: pass-fail");
    sandbox
        .export("echo", "kattis-2025")
        .says("BAPCtools refuses");
    let large = "require_pass:\n- secret/1-small\nscore_aggregation: pass-fail";
    sandbox.holds(
        "kattis-2025/echo/data/secret/2-large/test_group.yaml",
        large,
    );
    sandbox.holds(
        "kattis-2025/echo/data/invalid_input/2-N-too-high.in",
        "1001",
    );
    sandbox.export("echo", "polygon");
    sandbox.holds("polygon/problem.xml", "<dependency group=\"small\"/>");
    sandbox.holds(
        "polygon/problem.xml",
        "<test group=\"large\" method=\"manual\" points=\"70\"/>",
    );
    sandbox.export("echo", "cms");
    let subtasks = "- - 30.0\n  - (001|002)$\n- - 70.0\n  - (001|002|003)$\n";
    sandbox.holds("cms/echo/task.yaml", subtasks);
    sandbox.holds(
        "cms/echo/task.yaml",
        "score_mode: max_subtask\nscore_precision: 0\n",
    );
    assert_eq!(sandbox.read("cms/echo/input/input3.txt"), "500\n");
    sandbox.export("echo", "domjudge");
    sandbox.holds("domjudge/data/secret/2-large/3-random.in", "500");
    sandbox
        .export("echo", "zip")
        .says("small is tests 2 to 3, for 30 points");

    let options = [
        "export",
        "echo",
        "--format",
        "kattis",
        "--out",
        "a.zip",
        "--scoring",
        "pass-fail",
        "--json",
    ];
    let files = sandbox
        .run(&options)
        .exits(0)
        .says("wrong_answer/small.c")
        .stdout;
    assert!(!files.contains("graders"), "{files}");
}

#[test]
fn solutions_become_what_a_judge_can_compile() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.set(
        r#"solutions = [
            { source = "a/echo.c", expect = "AC" },
            { source = "my list.java", expect = "AC" },
            { source = "heavy.py", expect = ["TLE", "MLE"] },
        ]"#,
    );
    sandbox.write(
        "echo/lib/seven.h",
        "#pragma once\nint seven() { return 7; }\n",
    );
    let includes = "#ifdef NEVER\n#include \"lib/seven.h\"\n#endif\n#include \"../lib/seven.h\"\n#include <lib/seven.h>\n";
    sandbox.write(
        "echo/a/echo.c",
        format!("{includes}int main() {{ return seven() - 7; }}\n"),
    );
    sandbox.write(
        "echo/my list.java",
        "public class Solution { public static void main(String[] words) {} }\n",
    );
    sandbox.write("echo/heavy.py", "print(7)\n");

    sandbox
        .export("echo", "kattis")
        .says("no folder means TLE or MLE, so heavy.py is kept as unjudged/heavy.py");
    sandbox.compile("kattis/echo/submissions/accepted/echo-2.c", "seven");
    sandbox.succeed("./seven", &[]);
    sandbox.holds(
        "kattis/echo/submissions/accepted/my-list/Solution.java",
        "class Solution",
    );
    sandbox.export("echo", "kattis-2025");
    sandbox.holds(
        "kattis-2025/echo/submissions/submissions.yaml",
        "rejected/heavy.py:\n  required:\n  - RTE\n  - TLE",
    );
    sandbox
        .export("echo", "domjudge")
        .says("heavy.py is kept as unjudged/heavy.py");
    let mut archive =
        zip::ZipArchive::new(File::open(sandbox.path().join("out.zip")).unwrap()).unwrap();
    assert!(
        archive
            .by_name("submissions/accepted/my-list/")
            .unwrap()
            .is_dir()
    );
    sandbox.export("echo", "polygon");
    sandbox.holds(
        "polygon/problem.xml",
        "tag=\"time-limit-exceeded-or-memory-limit-exceeded\"",
    );
}

#[test]
fn users_text_stays_text() {
    let (sandbox, text) = (Sandbox::new(), r#""</script> \"a\" & 5% \\end{x}\n#b: 한""#);
    sandbox.echo_problem();
    sandbox.set(&format!("title = {{ en = {text} }}\nsource = {text}"));
    sandbox.edit(
        "echo/problem.toml",
        "N=7\"",
        &format!("N=7\", about = {text}"),
    );
    sandbox.write(
        "echo/statement.en.md",
        "<script>1</script>\n\n50% of $a_i$\n\n```\n\\end{verbatim}\n```\n",
    );
    let tex = r#"\textless{}/script\textgreater{} "a" \& 5\% \textbackslash{}end\{x\} \#b: 한"#;
    let xml = "&lt;/script&gt; &quot;a&quot; &amp; 5% \\end{x}&#10;#b: 한";

    sandbox.export("echo", "kattis");
    // TOML and YAML spell this string alike.
    sandbox.holds("kattis/echo/problem.yaml", &format!("source: {text}\n"));
    let statement = "kattis/echo/problem_statement/problem.en.tex";
    sandbox.holds(
        statement,
        &format!("\\end{{x}} #b: 한\n\\problemname{{{tex}}}\n"),
    );
    sandbox.holds(statement, "50\\% of $a_i$");
    assert!(!sandbox.read(statement).contains("\\end{verbatim}"));
    sandbox.export("echo", "kattis-2025");
    sandbox.holds(
        "kattis-2025/echo/data/secret/1-tests/1-random.yaml",
        &format!("description: {text}\n"),
    );
    sandbox.export("echo", "polygon");
    sandbox.holds("polygon/problem.xml", &format!("value=\"{xml}\""));
    sandbox.holds("polygon/problem.xml", &format!("description=\"{xml}\""));
    sandbox.export("echo", "domjudge");
    let title = xml.replace("&#10;", "\n");
    sandbox.holds("domjudge/problem.html", &format!("<h1>{title}</h1>"));
    assert!(!sandbox.read("domjudge/problem.html").contains("script>"));
}

#[test]
fn cms_subtasks_hold_past_a_thousand_tests() {
    let sandbox = scored();
    sandbox.edit(
        "echo/problem.toml",
        "\"random N=500\"",
        "\"random N={1..1000}\"",
    );
    sandbox.export("echo", "cms");
    // Names are matched from their start, so the `$` keeps 100 apart from 1000.
    sandbox.holds("cms/echo/task.yaml", "|999|1000|1001|1002)$\n");
}

#[test]
fn domjudge_gets_only_what_it_knows() {
    let sandbox = scored();
    sandbox.edit(
        "echo/problem.toml",
        "expect = \"WA\"",
        "expect = \"WA\", score = 30",
    );
    sandbox.export("echo", "domjudge");
    sandbox.holds(
        "domjudge/submissions/partially_accepted/small.c",
        "// @EXPECTED_SCORE@: 30\n",
    );
    for (name, text) in sandbox.files("domjudge/data") {
        let flags = text
            .lines()
            .filter_map(|line| line.strip_prefix("grader_flags: "));
        let mut flags = flags.flat_map(str::split_whitespace);
        assert!(
            flags.all(|flag| ["sum", "min", "ignore_sample"].contains(&flag)),
            "{name}"
        );
    }
}

#[test]
fn polygon_names_java_files_after_their_classes_and_has_properties() {
    let sandbox = scored();
    let java = "public class Main { Main() {} public static void main(String[] a) { System.out.print(\"Main\"); } }\n";
    let solutions = r#"{ source = "a.java", expect = "WA" }, { source = "b.java", expect = "WA" }, { source = "c.rs", expect = "WA" }, "#;
    sandbox.edit(
        "echo/problem.toml",
        "solutions = [",
        &format!("solutions = [{solutions}"),
    );
    sandbox.write("echo/a.java", java);
    sandbox.write("echo/b.java", java);
    sandbox.write("echo/c.rs", "fn main() {}\n");
    sandbox.write("echo/statement.en.md", "Echo.\n\n## Input\n\n$N$\n");
    sandbox.export("echo", "polygon").says("edition 2024");
    assert_eq!(sandbox.read("polygon/solutions/Main.java"), java);
    assert_eq!(
        sandbox.read("polygon/solutions/Main2.java"),
        java.replacen("Main", "Main2", 2)
    );
    let properties = sandbox.read("polygon/statements/english/problem-properties.json");
    let properties: serde_json::Value = serde_json::from_str(&properties).unwrap();
    assert_eq!(
        [
            &properties["input"],
            &properties["sampleTests"][0]["output"]
        ],
        ["$N$", "1\n"]
    );
}

#[test]
fn a_source_keeps_its_bytes_and_its_macros() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.set(r#"solutions = [{ source = "own.c", expect = "WA" }, { source = "local.c", expect = "WA" }]"#);
    let own = "// 한\r\nint main() {\r\n}";
    sandbox.write("echo/own.c", own);
    sandbox.write(
        "echo/local.c",
        "int main() {\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\n}\n",
    );
    for (format, folder) in [
        ("kattis", "submissions/wrong_answer"),
        ("cms", "sol/rejected"),
    ] {
        sandbox.export("echo", format);
        assert_eq!(sandbox.read(&format!("{format}/echo/{folder}/own.c")), own);
        sandbox.compile(&format!("{format}/echo/{folder}/local.c"), "local");
        sandbox.succeed("./local", &[]);
    }
}
