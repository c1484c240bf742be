//! `pdf`. Most tests put a script in the place of `casewright-pdf`. What real pages say is checked by
//! `.ci/contest`, which has a reader of PDF.

use super::contest;
use crate::common::{Outcome, Sandbox, repository};

/// Gives the Typst source back as the document.
const COPIES: &str = "cat > document.pdf; echo 1";

/// Runs `pdf` with a typesetter that runs `script`.
fn pdf_by(sandbox: &Sandbox, script: &str, arguments: &str) -> Outcome {
    sandbox.write("typesetter.txt", format!("#!/bin/sh\n{script}\n"));
    sandbox.shell(&format!(
        "install typesetter.txt typesetter && export CASEWRIGHT_PDF=./typesetter CASEWRIGHT_FONTS=. HOME=/home/$$ \
         && exec casewright pdf {arguments}"
    ))
}

#[test]
fn a_missing_or_unfit_typesetter_gets_the_command_that_installs_it() {
    let sandbox = contest();
    let missing = sandbox.shell("CASEWRIGHT_PDF=./none casewright pdf twice --out a.pdf");
    let other = pdf_by(
        &sandbox,
        "echo other version >&2; exit 3",
        "twice --out a.pdf",
    );
    let silent = pdf_by(&sandbox, "true", "twice --out a.pdf");
    for outcome in [missing, other, silent] {
        outcome
            .exits(2)
            .says("install it with: cargo install --locked --path ")
            .says(&repository("crates/pdf"));
    }
    assert!(!sandbox.path().join("a.pdf").exists());
}

#[test]
fn what_an_author_wrote_is_never_typst_code() {
    let sandbox = contest();
    let markdown = "#panic(\"a\") ]<!-- no --> a<sub>i</sub> $x_1\\ y$\n\n- `\\`\n";
    sandbox.write("twice/statement.en.md", markdown);
    pdf_by(&sandbox, COPIES, "twice --out a.pdf").exits(0);
    let source = sandbox.read("a.pdf");
    insta::assert_snapshot!(source.lines().last().unwrap(), @r##"#problem("", "twice", "1 s · 64 MB", "en")[#"#panic(\"a\") ] a";#sub[#"i";];#" ";#math.equation[#math.attach([#symbol("x");], b: [#"1";], t: none);#h(0.330em);#symbol("y");];#parbreak();#list([#raw("\\");],);#sample("Sample input 1", "Sample output 1", "3", "6");]"##);
}

#[test]
fn a_booklet_is_typeset_once_and_with_the_users_fonts() {
    let sandbox = contest();
    let log = sandbox.path().join("log");
    let script = format!("echo \"${{HOME%/*}} $2\" >> '{}'; {COPIES}", log.display());
    pdf_by(&sandbox, &script, ". --out a.pdf --language ko")
        .exits(0)
        .says("twice has no statement.ko.md, and is in en");
    let fonts = sandbox.path().canonicalize().unwrap();
    assert_eq!(
        sandbox.read("log").trim_end_matches(['/', '\n']),
        format!("/home {}", fonts.display())
    );
    assert_eq!(sandbox.read("a.pdf").matches("\n#problem(").count(), 2);
}

#[test]
fn a_mistake_in_a_booklet_is_put_down_to_its_statement() {
    let sandbox = contest();
    sandbox.write("again/statement.en.md", "faulty");
    let script = "grep -q faulty && { echo damaged >&2; exit 1; }; touch document.pdf; echo 1";
    pdf_by(&sandbox, script, ". --out a.pdf")
        .exits(2)
        .says("again/statement.en.md: damaged");
}

#[test]
fn an_interrupt_or_a_lack_of_memory_leaves_the_old_file() {
    let sandbox = contest();
    sandbox.write("a.pdf", "old");
    // The last part of HOME is the number of casewright's process.
    pdf_by(
        &sandbox,
        "kill -TERM ${HOME##*/}; exec sleep 600",
        "twice --out a.pdf",
    )
    .exits(130);
    let starved = "echo memory allocation of 9 bytes failed >&2; exit 134";
    pdf_by(&sandbox, starved, "twice --out a.pdf")
        .exits(2)
        .says("stopped at its limit of 4 GB of memory");
    assert_eq!(sandbox.read("a.pdf"), "old");
}

#[test]
fn what_cannot_be_printed_as_written_is_refused() {
    let sandbox = contest();
    pdf_by(&sandbox, COPIES, "twice --out a.pdf --language ko")
        .exits(2)
        .says("no statement.ko.md");
    for (markdown, reason) in [
        ("![map](map.png)", "cannot read twice/map.png"),
        (
            "![map](https://example.invalid/map.png)",
            "is not in the problem's folder",
        ),
        (r"$\nosuch{x}$", r"the formula $\nosuch{x}$ cannot be set"),
        ("`{{samples}}`", "{{samples}} cannot stand in code"),
    ] {
        sandbox.write("twice/statement.en.md", markdown);
        pdf_by(&sandbox, COPIES, "twice --out a.pdf")
            .exits(2)
            .says(reason);
    }
    assert!(!sandbox.path().join("a.pdf").exists());
}

#[test]
fn a_sample_is_printed_whole_or_not_at_all() {
    let sandbox = contest();
    let print_lines = |count: usize| {
        sandbox.write(
            "twice/twice.sh",
            format!("echo '{}end'\n", "1\n".repeat(count - 1)),
        );
        pdf_by(&sandbox, COPIES, "twice --out a.pdf")
    };
    print_lines(2000).exits(0);
    assert!(sandbox.read("a.pdf").contains(r#"\n1\nend""#));
    print_lines(2001)
        .exits(2)
        .says("sample 1 is too long to print");
}

#[test]
#[ignore = "needs casewright-pdf"]
fn a_booklet_has_a_cover_and_the_same_bytes_each_time() {
    let sandbox = contest();
    let bytes = ["a.pdf", "b.pdf"].map(|name| {
        sandbox
            .run(&["pdf", ".", "--out", name])
            .exits(0)
            .says("spring: 3 pages");
        std::fs::read(sandbox.path().join(name)).unwrap()
    });
    assert!(bytes[0].starts_with(b"%PDF-") && bytes[0] == bytes[1]);
}

#[test]
#[ignore = "needs casewright-pdf"]
fn every_kind_of_markup_is_set_with_the_built_in_fonts() {
    let sandbox = contest();
    sandbox.write("fonts/none", "");
    for problem in [&repository("tests/fixtures/typeset"), "castle-defense"] {
        sandbox
            .run(&["pdf", problem, "--out", "a.pdf", "--fonts", "fonts"])
            .exits(0)
            .never_says("warning");
    }
}

#[test]
#[ignore = "needs casewright-pdf"]
fn a_missing_font_is_named() {
    let sandbox = contest();
    sandbox.write("fonts/none", "");
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="9">두</text></svg>"#;
    sandbox.write("twice/two.svg", svg);
    for text in ["두 배", "`두`", r"$\text{두}$", "![](two.svg)"] {
        sandbox.write("twice/statement.en.md", text);
        let outcome = sandbox.line("pdf twice --out a.pdf --fonts fonts").exits(2);
        outcome
            .says("no font has 두 (U+B450)")
            .says("Noto Serif CJK KR");
    }
    assert!(!sandbox.path().join("a.pdf").exists());
    sandbox.write("twice/statement.en.md", "Удвойте число $N$.");
    sandbox.line("pdf twice --out a.pdf --fonts fonts").exits(0);
}

#[test]
#[ignore = "needs casewright-pdf"]
fn a_damaged_picture_is_named() {
    let sandbox = contest();
    sandbox.write("twice/statement.en.md", "![map](map.png)");
    sandbox.write("twice/map.png", "no picture");
    sandbox
        .line("pdf . --out a.pdf")
        .exits(2)
        .says("twice/statement.en.md")
        .says("twice/map.png");
    assert!(!sandbox.path().join("a.pdf").exists());
}
