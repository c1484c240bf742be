//! What holds for the archive, whatever its format.

use crate::common::Sandbox;
use std::fs;

#[test]
fn the_bytes_depend_only_on_the_problem_and_the_seed() {
    let [first, second] = [(); 2].map(|()| Sandbox::new());
    let bytes = |sandbox: &Sandbox, format, options: &[&str]| {
        sandbox
            .run(
                &[
                    &["export", "echo", "--format", format, "--out", "out.zip"],
                    options,
                ]
                .concat(),
            )
            .exits(0);
        fs::read(sandbox.path().join("out.zip")).unwrap()
    };
    for sandbox in [&first, &second] {
        sandbox.echo_problem();
        sandbox.edit(
            "echo/problem.toml",
            "\"random N=7\"",
            "\"random\", count = 3",
        );
    }
    for format in ["zip", "kattis", "kattis-2025", "domjudge", "polygon", "cms"] {
        assert!(
            bytes(&first, format, &["-j1"]) == bytes(&second, format, &["-j3"]),
            "{format}"
        );
    }
    assert!(bytes(&first, "zip", &["--seed", "other"]) != bytes(&second, "zip", &[]));
}

#[test]
fn only_scripts_are_executable_and_every_date_is_fixed() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.set("checker = \"lenient.py\"");
    sandbox.write("echo/lenient.py", "pass\n");
    sandbox.export("echo", "domjudge");
    let mut archive =
        zip::ZipArchive::new(fs::File::open(sandbox.path().join("out.zip")).unwrap()).unwrap();
    for (path, mode) in [
        ("output_validators/checker/build", 0o100755),
        ("output_validators/checker/run", 0o100755),
        ("output_validators/checker/main.py", 0o100644),
        ("data/secret/1-random.in", 0o100644),
    ] {
        let entry = archive.by_name(path).unwrap();
        assert_eq!(
            (entry.unix_mode(), entry.last_modified()),
            (Some(mode), Some(zip::DateTime::default())),
            "{path}"
        );
    }
}

#[test]
fn a_failed_export_leaves_the_old_file_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.write("out/old.zip", "old");
    let fails = |format, reason| {
        sandbox
            .run(&["export", "echo", "--format", format, "--out", "out/old.zip"])
            .exits(2)
            .says(reason);
        assert_eq!(sandbox.read("out/old.zip"), "old");
        assert_eq!(fs::read_dir(sandbox.path().join("out")).unwrap().count(), 1);
    };
    fails("swea", "one case a file");
    sandbox.write("echo/fine.in", "5\n");
    sandbox.set("invalid = [\"fine.in\"]");
    fails("polygon", "fine.in");
    sandbox.write("echo/statement.en.md", "{{N.maximum}}");
    fails("kattis", "no placeholder");
    sandbox.write("echo/echo.c", "int main() { return 1; }");
    fails("zip", "reference solution");
}

#[test]
fn json_lists_the_files_and_what_was_lost() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    let report = sandbox
        .run(&[
            "export", "echo", "--format", "zip", "--out", "a.zip", "--json",
        ])
        .exits(0)
        .json();
    assert_eq!(report["files"], serde_json::json!(["1.in", "1.out"]));
    assert_eq!(
        report["bytes"],
        fs::metadata(sandbox.path().join("a.zip")).unwrap().len()
    );
    assert!(
        report["warnings"][0]
            .as_str()
            .unwrap()
            .contains("the limits (1 s, 64 MB); solutions; the validator")
    );
}

/// Sixteen tests of 8 MB that do not compress quickly.
#[cfg(target_os = "linux")]
fn with_large_tests() -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest = "version = 2\nname = \"large\"\nlimits = { time = 1, memory = 64 }\n\
                    groups = [{ name = \"tests\", tests = [{ files = \"*.in\" }] }]\n";
    sandbox.write("large/problem.toml", manifest);
    let mut state = 1_u64;
    let mut letter = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        b'0' + (state >> 58) as u8
    };
    let mut input: Vec<_> = (0..4 << 20).map(|_| letter()).collect();
    input.push(b'\n');
    for test in 0..16 {
        sandbox.write(&format!("large/{test}.in"), &input);
        sandbox.write(&format!("large/{test}.ans"), "0\n");
    }
    sandbox
}

#[cfg(target_os = "linux")]
#[test]
fn packing_is_streamed_and_stops_at_an_interrupt() {
    let sandbox = with_large_tests();
    sandbox.write("out/old.zip", "old");
    let arguments = [
        "export",
        "large",
        "--format",
        "zip",
        "--out",
        "out/old.zip",
        "-j1",
    ];
    let mut child = sandbox.command().args(arguments).spawn().unwrap();
    let written = || {
        let entries = fs::read_dir(sandbox.path().join("out")).unwrap().flatten();
        entries
            .filter_map(|entry| Some(entry.metadata().ok()?.len()))
            .sum::<u64>()
    };
    while written() < 30 << 20 {
        assert!(
            child.try_wait().unwrap().is_none(),
            "it ended before it could be interrupted"
        );
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    sandbox.succeed("sh", &["-c", &format!("kill -INT {}", child.id())]);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(written(), 3);
    assert_eq!(sandbox.read("out/old.zip"), "old");
    // What it allocated, without the pages of the binary, is less than it had already packed.
    let held = status
        .lines()
        .find_map(|line| line.strip_prefix("RssAnon:"))
        .unwrap();
    let kilobytes: u64 = held.trim().trim_end_matches(" kB").parse().unwrap();
    assert!(kilobytes < 28 << 10, "{held}");
}
