//! `pdf`. What the pages say is checked by `.ci/contest`, which has a reader of PDF.

use super::contest;
use crate::common::repository;

#[test]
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
fn every_kind_of_markup_is_set_and_none_is_run() {
    let problem = repository("tests/fixtures/typeset");
    let outcome = contest().run(&["pdf", &problem, "--out", "a.pdf"]).exits(0);
    assert_eq!(outcome.stderr.matches("warning").count(), 1, "{outcome:?}");
    outcome.says(r"the formula $\nosuch{x}$ is not understood");
}

#[test]
fn a_missing_font_is_named() {
    let sandbox = contest();
    sandbox.write("fonts/none", "");
    for text in ["두 배", "`두`", r"$\text{두}$"] {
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
fn what_is_missing_or_damaged_is_named() {
    let sandbox = contest();
    sandbox
        .line("pdf twice --out a.pdf --language ko")
        .exits(2)
        .says("no statement.ko.md");
    sandbox
        .line("pdf . --out a.pdf --language ko")
        .exits(0)
        .says("and is in en");
    sandbox.write("twice/statement.en.md", "![map](map.png)");
    sandbox
        .line("pdf twice --out a.pdf")
        .exits(2)
        .says("cannot read twice/map.png");
    sandbox.write("twice/map.png", "no picture");
    sandbox
        .line("pdf . --out b.pdf")
        .exits(2)
        .says("twice/map.png")
        .says("B  again  ok");
    assert!(!sandbox.path().join("b.pdf").exists());
}
