//! Markdown goes in, and the tree is looked at as HTML.

use super::comments::Uncommented;
use super::formula::Formula;
use super::html::{Html, Page};
use super::{Statement, parse};
use casewright_run::program::Folder;
use casewright_validators::Diagnostic;

fn parsed(markdown: &str) -> anyhow::Result<Statement> {
    Ok(Statement {
        language: "en".into(),
        title: String::new(),
        file: "statement.en.md".into(),
        blocks: parse::blocks(&Uncommented::of(markdown)?.text)?,
    })
}

fn html(markdown: &str) -> String {
    let html = Html::of(
        &parsed(markdown).unwrap(),
        &Folder::Disk("none".into()),
        Page::Judge,
    );
    assert_eq!(html.mistakes, [""; 0]);
    html.markup.trim_end().into()
}

/// The text of some markup, with `_` for each space of a formula.
fn shown(markup: &str) -> String {
    let markup = markup.replace("<mspace", "_<mspace");
    let tags = regex_lite::Regex::new("<[^>]*>").unwrap();
    tags.replace_all(&markup, "").replace('\u{a0}', " ")
}

fn refusal(markdown: &str) -> String {
    parsed(markdown).err().unwrap().to_string()
}

#[test]
fn a_comment_is_hidden_wherever_it_stands() {
    for markdown in [
        "a\n\n<!-- secret -->\n\nb",
        "a <!-- secret\n\nsecret --> b",
        "<!-- secret --> a <!-- secret --> b",
        "a\n\n    <!-- secret -->\n\nb",
        "a <!-- secret\n```\n--> b <!-- secret -->",
        "- a\n  <!-- secret -->\n- b",
        "| a |\n|-|\n<!-- | secret | -->\n| b |",
        "a\n\n[//]: # (secret)\n\nb",
        "$a <!-- secret --> b$",
        "$$a % secret\nb$$",
    ] {
        let text = shown(&html(markdown));
        assert_eq!(text.replace(char::is_whitespace, ""), "ab", "{markdown}");
    }
    assert_eq!(Formula::new("a % secret\nb \\%", true).tex, "a  b \\%");
    assert!(refusal("a\n<!-- secret").contains("no `-->`"));
}

#[test]
fn a_comment_in_code_is_code() {
    for markdown in ["`<!-- a -->`", "```\n<!-- a -->\n```", r"\<!-- a -->"] {
        assert_eq!(shown(&html(markdown)).trim(), "&lt;!-- a --&gt;");
    }
}

#[test]
fn a_mistake_below_a_comment_keeps_its_line() {
    let source = Uncommented::of("a\n<!--\nb\n-->\nc\nd").unwrap();
    let line = |letter| {
        let mistake = Diagnostic::at(&source.text, source.text.find(letter).unwrap(), "");
        source.in_source(mistake).line
    };
    assert_eq!(['a', 'c', 'd'].map(line), [1, 5, 6]);
}

#[test]
fn emphasis_needs_no_space_in_korean() {
    for (markdown, wanted) in [
        ("**밀기(push)**를", "<strong>밀기(push)</strong>를"),
        ("값은**`x`**다", "값은<strong><code>x</code></strong>다"),
        ("~~(a)~~と*「b」*を", "<del>(a)</del>と<em>「b」</em>を"),
        ("`(a)**를`", "<code>(a)**를</code>"),
        ("a*(b+c)*d", "a*(b+c)*d"),
    ] {
        assert_eq!(html(markdown), format!("<p>{wanted}</p>"));
    }
}

#[test]
fn a_bar_in_a_formula_or_in_code_ends_no_cell() {
    let table = html("| $|s|$ | b |\n|-|-|\n| `a|b` | $\\|t\\|$ |\n|$5|$6|");
    assert_eq!(shown(&table).trim(), "|s|b\na|b|t|\n$5$6");
    assert!(refusal("| a |\n|-|\n| b | c |").contains("the row `| b | c |` has 2 cells"));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    for opener in ["<sub>", "> ", "- "] {
        let deep = format!("{}a", opener.repeat(20_000));
        assert!(refusal(&deep).contains("nested more than 24 deep"));
    }
    let wide = format!("{}|\n{}|\n", "|a".repeat(1000), "|-".repeat(1000));
    assert!(refusal(&wide).contains("has 1000 columns, and the most is 64"));
}

#[test]
fn formulas_are_spaced_as_tex_spaces_them() {
    for (tex, wanted) in [
        (r"a \& b", "a&amp;b"),
        (r"a \mathbin{\&} b", "a_&amp;_b"),
        (r"a = -b + c/d", "a_=_−b_+_c/d"),
        (r"200{,}000", "200,000"),
        (r"(a, b)\ c~d", "(a,_b)_c_d"),
        (r"x_{i+1} \bmod (p)", "xi+1_mod_(p)"),
        (r"n \log n \not= \max(a)", "n_log_n_≠_max(a)"),
        (r"\mbox{if $a<b$, \texttt{\#}}", "if a_&lt;_b, #"),
        (r"\text{<script>}", "&lt;script&gt;"),
        (r"\mathbb{Z} \mathcal{O}", "ℤ𝒪"),
    ] {
        assert_eq!(shown(&html(&format!("${tex}$"))), wanted, "{tex}");
    }
}

#[test]
fn formulas_keep_their_shape() {
    for (markdown, wanted) in [
        (r"$\overline{AB}$", "border-top"),
        (
            r"$\phantom{1}7$",
            "<mphantom><mrow><mn>1</mn></mrow></mphantom><mn>7</mn>",
        ),
        (
            r"$\begin{cases} 1 & a \\ 2 & b \end{cases}$",
            "{</mo><mtable><mtr><mtd columnalign=\"left\"",
        ),
        (
            "up to 10^9",
            "<msup><mn>10</mn><mrow><mn>9</mn></mrow></msup>",
        ),
        ("a^b and 110^2", "a^b and 110^2"),
    ] {
        assert!(html(markdown).contains(wanted), "{}", html(markdown));
    }
}

#[test]
fn a_formula_that_cannot_be_set_says_why() {
    let deep = format!("{}a{}", "{".repeat(500), "}".repeat(500));
    for (tex, wanted) in [
        (
            r"\frac{1}{2} + \nosuch{x}",
            r"the command \nosuch is not known",
        ),
        (r"\def\a{\a}\a", "defines a macro"),
        (r"\char é", "lacks a small number"),
        ("50%", r"write a percent sign as \%"),
        (&deep, "nested more than 40 deep"),
        (&"a".repeat(2001), "longer than 2000 bytes"),
    ] {
        let mistake = Formula::new(tex, false).tree().err().unwrap().to_string();
        assert!(mistake.contains(wanted), "{mistake}");
    }
}
