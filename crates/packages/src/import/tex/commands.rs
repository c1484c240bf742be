//! What each command becomes.

use super::Converter;
use super::pieces::{self, Piece};
use super::tokens::{self, Rest, Token};

/// Commands that only place or size text, each with the number of its arguments.
#[rustfmt::skip]
const LAYOUT: &[(&str, usize)] = &[
    ("!", 0), ("-", 0), ("/", 0), ("@", 0), ("addtolength", 2), ("bottomrule", 0), ("centering", 0),
    ("cline", 1), ("definecolor", 3), ("documentclass", 1), ("fontsize", 2), ("footnotemark", 0),
    ("footnotesize", 0), ("frenchspacing", 0), ("hline", 0), ("huge", 0), ("Huge", 0), ("indent", 0),
    ("label", 1), ("large", 0), ("Large", 0), ("LARGE", 0), ("lstset", 1), ("makeatletter", 0),
    ("makeatother", 0), ("maketitle", 0), ("midrule", 0), ("noindent", 0), ("nopagebreak", 0),
    ("normalfont", 0), ("normalsize", 0), ("pagestyle", 1), ("protect", 0), ("raggedleft", 0),
    ("raggedright", 0), ("relax", 0), ("rm", 0), ("sc", 0), ("scriptsize", 0), ("selectfont", 0),
    ("setlength", 2), ("sf", 0), ("sffamily", 0), ("small", 0), ("thispagestyle", 1), ("tiny", 0),
    ("toprule", 0), ("usepackage", 1), ("usetikzlibrary", 1), ("vphantom", 1),
];

/// Commands that leave a gap, each with the number of its arguments.
#[rustfmt::skip]
const GAPS: &[(&str, usize)] = &[
    (" ", 0), (",", 0), (":", 0), (";", 0), ("bigskip", 0), ("enspace", 0), ("hfill", 0),
    ("hphantom", 1), ("hspace", 1), ("medskip", 0), ("pagebreak", 0), ("phantom", 1), ("qquad", 0),
    ("quad", 0), ("smallskip", 0), ("space", 0), ("thinspace", 0), ("vfill", 0), ("vspace", 1),
];

/// Commands that show their last argument, each with the number of arguments before it.
#[rustfmt::skip]
const BOXES: &[(&str, usize)] = &[
    ("centerline", 0), ("fbox", 0), ("frame", 0), ("framebox", 0), ("hbox", 0), ("makebox", 0),
    ("mbox", 0), ("multirow", 2), ("num", 0), ("parbox", 1), ("raisebox", 1), ("resizebox", 2),
    ("scalebox", 1), ("text", 0), ("textnormal", 0), ("textrm", 0), ("textsc", 0), ("textsf", 0),
    ("textup", 0),
];

/// Commands that a length follows, as in `\parindent=0pt`.
const LENGTHS: [&str; 7] = [
    "hskip",
    "itemsep",
    "kern",
    "parindent",
    "parskip",
    "tabcolsep",
    "vskip",
];

#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("#", "#"), ("$", "$"), ("%", "%"), ("&", "&"), ("_", "_"), ("{", "{"), ("}", "}"), ("aa", "å"),
    ("AA", "Å"), ("ae", "æ"), ("AE", "Æ"), ("copyright", "©"), ("dots", "…"), ("euro", "€"), ("i", "i"),
    ("l", "ł"), ("L", "Ł"), ("LaTeX", "LaTeX"), ("ldots", "…"), ("o", "ø"), ("O", "Ø"), ("oe", "œ"),
    ("pounds", "£"), ("S", "§"), ("ss", "ß"), ("TeX", "TeX"), ("textasciicircum", "^"),
    ("textasciigrave", "`"), ("textasciitilde", "~"), ("textbackslash", "\\"), ("textbar", "|"),
    ("textdegree", "°"), ("textemdash", "—"), ("textendash", "–"), ("textgreater", ">"),
    ("textless", "<"), ("textquotedbl", "\""), ("textquotesingle", "'"), ("textunderscore", "_"),
];

/// The mark that each accent puts on the next letter.
#[rustfmt::skip]
const ACCENTS: &[(&str, &str)] = &[
    ("`", "\u{300}"), ("'", "\u{301}"), ("^", "\u{302}"), ("~", "\u{303}"), ("=", "\u{304}"),
    ("u", "\u{306}"), (".", "\u{307}"), ("\"", "\u{308}"), ("r", "\u{30a}"), ("H", "\u{30b}"),
    ("v", "\u{30c}"), ("c", "\u{327}"), ("k", "\u{328}"),
];

/// The headings of `olymp.sty` and of the templates for CMS.
#[rustfmt::skip]
const HEADINGS: &[(&str, &str)] = &[
    ("Constraints", "Constraints"), ("Example", "Example"), ("Examples", "Examples"),
    ("Explanation", "Explanation"), ("Implementation", "Implementation"), ("InputFile", "Input"),
    ("Interaction", "Interaction"), ("Note", "Note"), ("Notes", "Notes"), ("OutputFile", "Output"),
    ("Scoring", "Scoring"),
];

pub(super) fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    let entry = table.iter().find(|(known, _)| *known == name);
    entry.map(|(_, value)| *value)
}

impl Converter<'_> {
    pub(super) fn command(&mut self, name: &str, rest: &mut Rest<'_>) {
        let untouched = *rest;
        if tokens::is_word(name) {
            rest.skip_spaces();
        }
        if let "hspace" | "vspace" | "section" | "subsection" | "subsubsection" | "part"
        | "paragraph" | "caption" | "\\" = name
        {
            rest.take("*");
        }
        if let Some(symbol) = look_up(SYMBOLS, name) {
            self.push_text(symbol);
        } else if let Some(count) = look_up(LAYOUT, name) {
            rest.skip_arguments(count);
        } else if let Some(count) = look_up(GAPS, name) {
            rest.skip_arguments(count);
            self.push_space(' ');
        } else if let Some(count) = look_up(BOXES, name) {
            rest.skip_arguments(count);
            while rest.option().is_some() {}
            self.convert(rest.argument());
        } else if let Some(mark) = look_up(ACCENTS, name) {
            let letter = rest.argument();
            self.convert(letter);
            self.push_text(if letter.is_empty() { name } else { mark });
        } else if let Some(heading) = look_up(HEADINGS, name) {
            self.push(Piece::Block(format!("## {heading}")));
        } else if LENGTHS.contains(&name) {
            skip_length(rest);
            self.push_space(' ');
        } else if !self.style(name, rest) && !self.structure(name, rest) {
            *rest = untouched;
            self.keep_command(name, rest);
        }
    }

    /// Returns whether `name` is a style. A switch such as `\bf` holds to the end of its group.
    fn style(&mut self, name: &str, rest: &mut Rest<'_>) -> bool {
        let (mark, words) = match name {
            "emph" | "textit" | "textsl" | "underline" => ("*", rest.argument()),
            "textbf" => ("**", rest.argument()),
            "sout" => ("~~", rest.argument()),
            "texttt" | "t" | "file" => ("`", rest.argument()),
            "em" | "it" | "itshape" | "sl" => ("*", switched(rest)),
            "bf" | "bfseries" => ("**", switched(rest)),
            "tt" | "ttfamily" => ("`", switched(rest)),
            _ => return false,
        };
        if mark == "`" {
            let outer = std::mem::replace(&mut self.is_code, true);
            self.convert(words);
            self.is_code = outer;
        } else {
            self.emphasise(mark, words);
        }
        true
    }

    pub(super) fn emphasise(&mut self, mark: &'static str, words: &[Token]) {
        for piece in pieces::emphasised(mark, &self.converted(words)) {
            self.push(piece);
        }
    }

    /// Returns whether `name` is known.
    fn structure(&mut self, name: &str, rest: &mut Rest<'_>) -> bool {
        match name {
            "par" | "newpage" | "clearpage" => self.end_paragraph(),
            "\\" | "newline" | "linebreak" => {
                rest.option();
                self.push(Piece::LineBreak);
            }
            "(" => self.formula(rest.until(|token| token.is_command(")")), false),
            "[" => self.formula(rest.until(|token| token.is_command("]")), true),
            "ensuremath" => self.formula(rest.argument(), false),
            "xspace" => match rest.0 {
                [Token::Char(next), ..] if ".,;:!?)'-/".contains(*next) => {}
                _ => self.push_space(' '),
            },
            "problemname" | "title" => {
                let title = pieces::plain(&self.converted(rest.argument()));
                self.result.title = Some(title).filter(|title| !title.is_empty());
            }
            "section" | "part" => self.heading("##", rest),
            "subsection" | "subsubsection" => self.heading("###", rest),
            "paragraph" => {
                self.end_paragraph();
                self.emphasise("**", rest.argument());
                self.push_space(' ');
            }
            "caption" => {
                rest.option();
                self.own_paragraph(rest.argument());
            }
            "footnote" | "footnotetext" => {
                rest.option();
                self.push_space(' ');
                self.between("(", rest.argument(), ")");
            }
            "textsubscript" => self.between("<sub>", rest.argument(), "</sub>"),
            "textsuperscript" => self.between("<sup>", rest.argument(), "</sup>"),
            "url" | "href" => {
                let [Token::Verbatim(address)] = rest.argument() else {
                    return false;
                };
                if name == "href" {
                    let target = format!("]({})", destination(address));
                    self.between("[", rest.argument(), &target);
                } else if address.contains("://") {
                    self.push(Piece::Markup(format!("<{address}>")));
                } else {
                    self.push(Piece::Code(address.clone()));
                }
            }
            // The words are kept, and the loss of their colour is reported.
            "color" | "colorbox" | "textcolor" | "cellcolor" | "rowcolor" => {
                self.report(format!("\\{name}"));
                rest.skip_arguments(1);
            }
            "includegraphics" => {
                rest.option();
                self.picture(rest.argument());
            }
            "illustration" => {
                rest.skip_arguments(1);
                self.picture(rest.argument());
                self.own_paragraph(rest.argument());
            }
            "exmpfile" => {
                rest.skip_arguments(2);
                self.result.names_sample_files = true;
                self.push(Piece::Samples);
            }
            "nextsample" | "remainingsamples" => self.push(Piece::Samples),
            // These two hands only point at a remark.
            "ding" => return ["43", "45"].contains(&&*tokens::source(rest.argument())),
            _ => return false,
        }
        true
    }

    fn keep_command(&mut self, name: &str, rest: &mut Rest<'_>) {
        let whole = rest.0;
        rest.take("*");
        loop {
            match rest.0 {
                [Token::Open, ..] => _ = rest.argument(),
                [Token::Char('['), ..] => _ = rest.option(),
                _ => break,
            }
        }
        let arguments = tokens::source(&whole[..whole.len() - rest.0.len()]);
        self.keep_source(format!("\\{name}"), format!("\\{name}{arguments}"));
    }

    fn between(&mut self, before: &str, words: &[Token], after: &str) {
        let words = pieces::one_line(&self.converted(words));
        self.push(Piece::Markup(format!("{before}{words}{after}")));
    }

    pub(super) fn own_paragraph(&mut self, words: &[Token]) {
        self.end_paragraph();
        self.convert(words);
        self.end_paragraph();
    }

    fn heading(&mut self, mark: &str, rest: &mut Rest<'_>) {
        rest.option();
        let words = pieces::one_line(&self.converted(rest.argument()));
        self.push(Piece::Block(format!("{mark} {words}")));
    }

    fn picture(&mut self, name: &[Token]) {
        let name = tokens::source(name).replace(['{', '}', '"'], "");
        let Some(file) = (self.find_picture)(name.trim()) else {
            let source = format!("\\includegraphics{{{name}}}");
            return self.keep_source(source.clone(), source);
        };
        self.push(Piece::Block(format!("![]({})", destination(&file))));
    }
}

fn destination(address: &str) -> String {
    if address.contains([' ', '(', ')']) {
        return format!("<{address}>");
    }
    address.into()
}

/// Takes all that is left of the group.
fn switched<'t>(rest: &mut Rest<'t>) -> &'t [Token] {
    std::mem::take(&mut rest.0)
}

/// Takes `=1.5cm` or `2\baselineskip`.
fn skip_length(rest: &mut Rest<'_>) {
    while let [
        Token::Space(_) | Token::Char('=' | '-' | '.' | '0'..='9'),
        ..,
    ] = rest.0
    {
        rest.next();
    }
    let units = ["pt", "cm", "mm", "em", "ex", "in"];
    let has_unit = units.iter().any(|unit| rest.take(unit));
    if !has_unit && matches!(rest.0.first(), Some(Token::Command(_))) {
        rest.next();
    }
}
