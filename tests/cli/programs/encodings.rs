//! Sources keep their bytes, whatever their encoding.

use crate::common::Sandbox;

/// 합, in the code page 949.
const SUM: &[u8] = b"\xc7\xd5";

fn with_sum(text: &str) -> Vec<u8> {
    Vec::from_iter(text.split('@').map(str::as_bytes)).join(SUM)
}

#[test]
fn a_literal_is_printed_as_it_is_stored_and_mutants_keep_it() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    let source = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); if (n > 0) printf(\"@ %d\\n\", n); }";
    sandbox.write("echo/echo.c", with_sum(source));
    sandbox.run(&["build", "echo"]).exits(0);
    let answer = std::fs::read(sandbox.path().join("suites/echo/tests/random.ans"));
    assert_eq!(answer.unwrap(), with_sum("@ 7\n"));
    let audit = sandbox
        .shell("casewright audit echo --mutants --time 0 --json")
        .json();
    let survivors = audit["mutants"][0]["no_difference_found"].to_string();
    assert!(survivors.contains("> → >="), "{audit}");
}

#[test]
fn a_legacy_comment_is_harmless_and_an_undeclared_literal_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    let java = |body| format!("class Main {{ public static void main(String[] a) {{ {body}\n}} }}");
    for (file, source, verdict) in [
        ("a.py", "# @\nprint(7)".into(), "AC"),
        (
            "b.py",
            "# coding: cp949\nprint(7 if '@' == '\\ud569' else 0)".into(),
            "AC",
        ),
        ("c.py", "print(7 if '@' else 0)".into(), "CE"),
        (
            "a.rs",
            "fn main() { /* @ */ println!(\"7\"); }".into(),
            "AC",
        ),
        ("A.java", java("System.out.println(7); // @"), "AC"),
        ("B.java", java("System.out.println(\"@\");"), "CE"),
    ] {
        sandbox.write(file, with_sum(&source));
        let judged = sandbox.run(&["judge", "echo", file, "--json"]).json();
        assert_eq!(judged["solutions"][0]["verdict"], verdict, "{file}");
    }
}
