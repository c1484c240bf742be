//! What each layout makes of a statement.

use crate::common::Sandbox;

const TEX: &str = "kattis/echo/problem_statement/problem.en.tex";
const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>"#;

fn with_statement(markdown: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.write("echo/statement.en.md", markdown);
    sandbox
}

#[test]
fn no_package_holds_a_comment() {
    let sandbox = with_statement("Echo. <!-- SECRET\n\n{{SECRET}} -->\n\n$$a % SECRET\n$$\n");
    for format in ["kattis", "kattis-2025", "domjudge", "polygon", "cms"] {
        sandbox.export("echo", format);
        let files = sandbox.files(format);
        assert!(files.values().any(|text| text.contains("Echo.")));
        for (name, text) in files {
            assert!(!text.contains("SECRET"), "{format}/{name}");
        }
    }
}

#[test]
fn tex_says_what_the_markdown_says() {
    let sandbox = with_statement(
        "H<sub>2</sub>O, ~~old~~, `a  b`, 10^9\n\n0. zero\n1. one\n\n\
         | $|s|$ | a<br>b |\n|-|-:|\n\n$$\\begin{align*}a &= b\\end{align*}$$\n",
    );
    sandbox.export("echo", "kattis");
    insta::assert_snapshot!(sandbox.read(TEX), @r"
    %% plainproblemname: echo
    \problemname{echo}

    H\textsubscript{2}O, \sout{old}, \texttt{a~~b}, $10^{9}$

    \begin{enumerate}
    \item[0.] zero
    \item[1.] one
    \end{enumerate}

    \begin{tabular}{|l|r|}
    \hline
    $|s|$ & \begin{tabular}{l}a \\{} b\end{tabular} \\ \hline
    \end{tabular}

    \begin{align*}a &= b\end{align*}
    ");
}

#[test]
fn a_picture_is_shipped_or_the_export_is_refused() {
    let sandbox = with_statement("![map](my%20map.png)");
    sandbox.write("echo/my map.png", "map");
    sandbox.export("echo", "domjudge");
    sandbox.holds(
        "domjudge/problem.html",
        "src=\"data:image/png;base64,bWFw\"",
    );
    sandbox.export("echo", "kattis");
    let tex = sandbox.read(TEX);
    let name = tex.rsplit(['{', '}']).nth(1).unwrap();
    assert_eq!(
        sandbox.read(&format!("kattis/echo/problem_statement/{name}")),
        "map"
    );

    sandbox.write("echo/statement.en.md", "![map](../map.png)");
    for format in ["domjudge", "kattis"] {
        sandbox
            .run(&["export", "echo", "--format", format, "--out", "no.zip"])
            .exits(2)
            .says("statement.en.md: the picture ../map.png is not in the problem's folder");
    }
}

#[test]
fn an_unknown_formula_is_left_to_tex_and_refused_in_html() {
    let sandbox = with_statement(r"$\unheard{x}$");
    sandbox.export("echo", "kattis");
    sandbox.holds(TEX, r"$\unheard{x}$");
    sandbox
        .run(&["export", "echo", "--format", "domjudge", "--out", "no.zip"])
        .exits(2)
        .says(r"the command \unheard is not known");
    sandbox
        .run(&["report", "echo", "--out", "page.html"])
        .exits(0)
        .says(r"the command \unheard is not known");
}

#[test]
fn without_the_typesetter_an_svg_is_named() {
    let sandbox = with_statement("![](floor.svg)");
    sandbox.write("echo/floor.svg", SVG);
    sandbox
        .shell("CASEWRIGHT_PDF=./none casewright export echo --format kattis --out out.zip")
        .exits(0)
        .says("TeX cannot read the picture floor.svg")
        .says("cargo install");
}

#[test]
#[ignore = "needs casewright-pdf"]
fn an_svg_becomes_a_pdf_for_tex() {
    let sandbox = with_statement("![](floor.svg)");
    sandbox.write("echo/floor.svg", SVG);
    sandbox.export("echo", "kattis").never_says("floor.svg");
    sandbox.holds(TEX, r"\includegraphics{floor-svg.pdf}");
    let picture = sandbox
        .path()
        .join("kattis/echo/problem_statement/floor-svg.pdf");
    assert!(std::fs::read(picture).unwrap().starts_with(b"%PDF-"));
}
