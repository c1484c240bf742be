//! Checkers keep their meaning under each judge's arguments and exit codes.

use crate::common::{Sandbox, repository};
use casewright_validators::Checker as Comparison;

/// Whether it accepts; `None` if it reports a failure of its own.
fn kattis_verdict(sandbox: &Sandbox, checker: &str, output: &str) -> Option<bool> {
    match sandbox
        .execute(checker, &["input", "answer", "./"], output)
        .status
        .code()
    {
        Some(code @ (42 | 43)) => Some(code == 42),
        _ => None,
    }
}

fn cms_verdict(sandbox: &Sandbox, output: &str) -> Option<bool> {
    sandbox.write("output", output);
    let run = sandbox.execute("cms/echo/check/checker", &["input", "answer", "output"], "");
    run.status
        .success()
        .then(|| match (&run.stdout[..], &run.stderr[..]) {
            (b"1.0\n", b"translate:success\n") => true,
            (b"0.0\n", b"translate:wrong\n") => false,
            _ => panic!("{run:?}"),
        })
}

#[test]
fn built_in_checkers_agree_with_the_originals() {
    let floats = "checker = \"floats\"\ntolerance = { absolute = 0.01, relative = 0.001 }";
    let answer = "Yes 3\n0.5 1e3\n";
    let changes = [
        ("", ""),
        ("Yes", "YES"),
        ("3\n0", "3.0\n0"),
        ("\n0", " \r\n\t0"),
        ("e3\n", "e3"),
        ("e3\n", "e3\n\n"),
        ("0.5", "0.51"),
        ("0.5", "0.52"),
        ("0.5", "+.5"),
        ("0.5", "0x0.8"),
        ("0.5", "nan"),
        ("0.5", "0.5\0"),
        ("1e3", "1001"),
        ("1e3", "1002"),
        ("1e3", "1e"),
        ("1e3", "1e3 1"),
        (" 1e3", ""),
        (answer, ""),
    ];
    for (keys, comparison) in [
        ("checker = \"tokens\"", Comparison::Tokens),
        ("checker = \"exact\"", Comparison::Exact),
        ("checker = \"case-blind\"", Comparison::CaseBlind),
        (
            floats,
            Comparison::Floats {
                absolute: 0.01,
                relative: 0.001,
            },
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.echo_problem();
        sandbox.set(keys);
        sandbox.write("answer", answer);
        sandbox.export("echo", "kattis-2025");
        sandbox.compile("kattis-2025/echo/output_validator/checker.cpp", "checker");
        // Only `main` differs between judges, so one comparison is enough to try that of CMS.
        let tries_cms = keys == floats;
        if tries_cms {
            sandbox.export("echo", "cms");
            sandbox.compile("cms/echo/check/checker.cpp", "cms/echo/check/checker");
        }
        for output in changes.map(|(old, new)| answer.replacen(old, new, 1)) {
            let wanted = Some(
                comparison
                    .check(output.as_bytes(), answer.as_bytes())
                    .is_ok(),
            );
            assert_eq!(
                kattis_verdict(&sandbox, "./checker", &output),
                wanted,
                "{keys} {output:?}"
            );
            if tries_cms {
                assert_eq!(cms_verdict(&sandbox, &output), wanted, "{output:?}");
            }
        }
        sandbox.export("echo", "kattis");
        let legacy = match comparison {
            Comparison::Tokens => "validation: default\nvalidator_flags: case_sensitive",
            Comparison::CaseBlind => "validation: default\nvalidator_flags: \"\"",
            _ => "validation: custom",
        };
        sandbox.holds("kattis/echo/problem.yaml", legacy);
    }
}

#[test]
fn checker_programs_are_adapted() {
    for file in ["any_order.c", "any_order.py"] {
        let sandbox = Sandbox::new();
        sandbox.echo_problem();
        sandbox.edit("echo/echo.c", "%d\\n", "%d 1\\n");
        sandbox.set(&format!("checker = \"{file}\""));
        sandbox.write(
            &format!("echo/{file}"),
            std::fs::read(repository(&format!("tests/fixtures/export/{file}"))).unwrap(),
        );
        sandbox.export("echo", "kattis");
        sandbox.succeed("kattis/echo/output_validators/checker/build", &[]);
        sandbox.export("echo", "cms");
        sandbox.succeed("make", &["-C", "cms/echo", "check/checker"]);
        sandbox.write("input", "7\n");
        sandbox.write("answer", "7 1\n");
        for (output, wanted) in [
            ("1 7", Some(true)),
            ("1 8", Some(false)),
            ("", Some(false)),
            ("crash", None),
            ("fail", None),
        ] {
            let kattis = kattis_verdict(
                &sandbox,
                "kattis/echo/output_validators/checker/run",
                output,
            );
            assert_eq!(
                [kattis, cms_verdict(&sandbox, output)],
                [wanted; 2],
                "{file} {output:?}"
            );
        }
    }
}

#[test]
fn a_java_checker_and_validator_run_under_their_scripts() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.set("checker = \"Check.java\"\nvalidator = \"Valid.java\"");
    let class = |name: &str, body: &str| {
        let source = format!(
            "public class {name} {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
        );
        sandbox.write(&format!("echo/{name}.java"), source);
    };
    class(
        "Check",
        "System.exit(new java.io.FileReader(a[1]).read() == '7' ? 0 : 1);",
    );
    class(
        "Valid",
        "int first = System.in.read(); assert first == '7';",
    );
    sandbox.export("echo", "kattis");
    let [checker, validator] =
        ["output_validators/checker", "input_validators/program"].map(|folder| {
            sandbox.succeed(&format!("kattis/echo/{folder}/build"), &[]);
            format!("kattis/echo/{folder}/run")
        });
    sandbox.write("input", "7\n");
    sandbox.write("answer", "7\n");
    for (text, code) in [("7\n", 42), ("8\n", 43)] {
        assert_eq!(kattis_verdict(&sandbox, &checker, text), Some(code == 42));
        assert_eq!(
            sandbox.execute(&validator, &[], text).status.code(),
            Some(code)
        );
    }
}

#[test]
fn a_polygon_checker_without_testlib_also_answers_a_converters_judge() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.edit("echo/echo.c", "%d\\n", "%d 1\\n");
    sandbox.set("checker = \"any_order.c\"");
    let source = std::fs::read(repository("tests/fixtures/export/any_order.c")).unwrap();
    sandbox.write("echo/any_order.c", source);
    sandbox.export("echo", "polygon");
    sandbox.holds("polygon/problem.xml", "<checker>");
    sandbox.succeed("gcc", &["-o", "checker", "polygon/files/check.c"]);
    sandbox.write("input", "7\n");
    sandbox.write("answer", "7 1\n");
    for (output, is_right) in [("1 7", true), ("1 8", false)] {
        assert_eq!(
            kattis_verdict(&sandbox, "./checker", output),
            Some(is_right)
        );
        sandbox.write("output", output);
        let run = sandbox.execute("./checker", &["input", "output", "answer"], "");
        assert_eq!(run.status.code(), Some(i32::from(!is_right)));
    }
}
