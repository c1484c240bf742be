//! The Markdown says what the TeX said, or the loss is reported.

use super::to_markdown;

#[track_caller]
fn assert_converts(examples: &[(&str, &str)]) {
    for (tex, markdown) in examples {
        let converted = to_markdown(tex, &|_| None);
        assert_eq!(converted.before_samples, *markdown, "{tex}");
        assert_eq!(Vec::from_iter(converted.unknown), [""; 0], "{tex}");
    }
}

#[test]
fn what_tex_hides_stays_hidden() {
    assert_converts(&[
        (r"worth \phantom{1}7", "worth 7"),
        ("$a % secret\n+ b$", "$a + b$"),
        (r"a \iffalse \ifx b \else c \fi \else d\fi", "a d"),
        (r"a\begin{comment}secret\end{comment}", "a"),
        (r"\title{T}\begin{document}a\end{document}secret", "a"),
        (
            r"\newenvironment{aside}{\begin{mdframed}[linewidth=1pt]}{\end{mdframed}}\begin{aside}a\end{aside}",
            "a",
        ),
        (
            r"\parindent=2cm \makebox[2cm][l]{a} \raisebox{1pt}{b}",
            "a b",
        ),
    ]);
}

#[test]
fn words_are_neither_joined_nor_parted() {
    assert_converts(&[
        (r"\textbf{Note: }the \emph{ list}", "**Note:** the *list*"),
        (r"1\hspace{1cm}2\quad3", "1 2 3"),
        (r"Stra\ss e, caf\'e, \c{c}a", "Straße, café, ça"),
        (r"the \textbf{$k$}th", "the **$k$**&#116;h"),
        ("{\\bf a\n\nb} c", "**a**\n\n**b** c"),
    ]);
}

#[test]
fn text_does_not_turn_into_markdown() {
    assert_converts(&[
        ("In\n2019. Then 5\n- 3", "In\n2019\\. Then 5\n\\- 3"),
        (r"\&lt; \textasciitilde\textasciitilde{}a", r"\&lt; \~\~a"),
        (r"\texttt{a--b ``c''}", "``` a--b ``c'' ```"),
        (
            r"\verb|50% {| \url{http://a.b/%20_}",
            "`50% {` <http://a.b/%20_>",
        ),
        (
            "\\begin{verbatim}\na\n\n\n```\n\\end{verbatim}",
            "````\na\n\n\n```\n````",
        ),
    ]);
}

#[test]
fn cells_keep_their_columns() {
    let table = |rows| format!(r"\begin{{tabular}}{{ll}}{rows}\end{{tabular}}");
    let matrix = r"$\begin{pmatrix}1 & 2 \\ 3 & 4\end{pmatrix}$";
    assert_converts(&[
        (
            &table(format!("a & {matrix}")),
            &format!("| a | {matrix} |\n| --- | --- |"),
        ),
        (
            &table(r"\multicolumn{2}{c}{a} & b \\[2pt] & $\|c\|$ & d \\ \hline".into()),
            "| a |  | b |\n| --- | --- | --- |\n|  | $\\Vert c\\Vert$ | d |",
        ),
    ]);
}

#[test]
fn a_macro_holds_until_it_is_defined_again() {
    assert_converts(&[
        (
            r"\newcommand{\n}{10^5}\def\m{2\cdot\n}$\n, \m, \ne$\renewcommand\n{7}\n",
            r"$10^5, 2\cdot10^5, \ne$7",
        ),
        (
            r"\newcommand{\p}[2][x]{(#2, #1)}\p{a} \p[b]{c}",
            "(a, x) (c, b)",
        ),
        (r"\def\p#1#2{#2#1}\let\q=\p\q12", "21"),
        (
            r"\begin{enumerate}[start=0]\item a\item b\end{enumerate}",
            "0. a\n1. b",
        ),
    ]);
}

#[test]
fn what_is_not_known_is_kept_in_sight_and_reported() {
    for (tex, markdown, name) in [
        (r"1\mystery[a]{2}3", r"1`\mystery[a]{2}`3", r"\mystery"),
        (r"\def\a{x\a}\a", r"x`\a`", r"\a"),
        (r"$\mystery$", r"$\mystery$", r"$\mystery$"),
        (
            r"a\begin{solution}secret\end{solution}",
            "a",
            r"\begin{solution}",
        ),
    ] {
        let converted = to_markdown(tex, &|_| None);
        assert_eq!(converted.before_samples, markdown);
        assert_eq!(Vec::from_iter(converted.unknown), [name]);
    }
}

#[test]
fn expansion_ends() {
    let tex = format!(r"\def\a#1{{\a{{{}}}}}\a{{x}}", "#1".repeat(2000));
    assert!(to_markdown(&tex, &|_| None).unknown.contains(r"\a"));
}

#[test]
fn the_samples_keep_their_place() {
    let tex = r"a\Examples\begin{example}\exmpfile{1.in}{1.out}\end{example}\Note b";
    let converted = to_markdown(tex, &|_| None);
    assert_eq!(converted.before_samples, "a\n\n## Examples");
    assert_eq!(converted.after_samples, "## Note\n\nb");
}
