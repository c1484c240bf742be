//! Writes many mutants into one text, with a switch at each site that picks one as the program runs.

use super::edits::Edit;
use super::sites::{Form, Site};
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    C,
    Rust,
}

impl Syntax {
    pub(super) fn of(language: &str) -> Option<Self> {
        match language {
            "c" | "cpp" => Some(Self::C),
            "rust" => Some(Self::Rust),
            _ => None,
        }
    }

    /// What a file that is compiled gets before and after its text, to see the runtime's variable.
    /// `int` may be a macro.
    pub(super) fn declaration(self) -> [&'static str; 2] {
        match self {
            Self::C => [
                "#ifdef __cplusplus\nextern \"C\"\n#else\nextern\n#endif\nsigned casewright_variant;\n",
                "",
            ],
            Self::Rust => [
                "",
                "\nunsafe extern \"C\" {\n    safe static casewright_variant: i32;\n}\n",
            ],
        }
    }

    fn variable(self) -> &'static str {
        match self {
            Self::C => "casewright_variant",
            Self::Rust => "crate::casewright_variant",
        }
    }
}

/// One mutant in a switch.
pub(super) struct Branch<'a> {
    pub(super) variant: u32,
    pub(super) edit: &'a Edit,
    pub(super) site: &'a Site,
}

pub(super) struct Switched {
    pub(super) text: String,
    /// The bytes that stand for some variants: a branch, or a whole switch.
    pub(super) places: Vec<(Range<usize>, Vec<u32>)>,
}

struct Writer<'a> {
    source: &'a str,
    syntax: Syntax,
    out: Switched,
}

/// `source` after `prefix`, with these branches. Those of one site have to be a run of rising variants.
pub(super) fn write(
    prefix: &str,
    source: &str,
    syntax: Syntax,
    mut branches: Vec<Branch<'_>>,
) -> Switched {
    branches.sort_by_key(|it| (it.site.range.start, Reverse(it.site.range.end)));
    let switches: Vec<_> = branches.chunk_by(|a, b| a.site == b.site).collect();
    let out = Switched {
        text: prefix.into(),
        places: Vec::new(),
    };
    let mut writer = Writer {
        source,
        syntax,
        out,
    };
    writer.original(0..source.len(), &switches);
    writer.out
}

impl Writer<'_> {
    /// A stretch of the source, and the switches that lie in it.
    fn original(&mut self, range: Range<usize>, mut switches: &[&[Branch<'_>]]) {
        let mut done = range.start;
        while let [switch, later @ ..] = switches {
            let site = &switch[0].site.range;
            let inner = later.partition_point(|it| it[0].site.range.start < site.end);
            self.out.text += &self.source[done..site.start];
            self.switch(switch, &later[..inner]);
            (done, switches) = (site.end, &later[inner..]);
        }
        self.out.text += &self.source[done..range.end];
    }

    /// The original comes first, so that a compiler blames a clash of types on a mutant.
    fn switch(&mut self, branches: &[Branch<'_>], inner: &[&[Branch<'_>]]) {
        let (Site { range, form }, variable) = (branches[0].site, self.syntax.variable());
        let ([start, end], [open, close]) = self.brackets(form);
        let is_ternary = self.syntax == Syntax::C && *form != Form::Statements;
        let ask = |test: String| match is_ternary {
            true => format!("{test} ? {open}"),
            false => format!("if ({test}) {open}"),
        };
        let otherwise = if is_ternary { " : " } else { " else " };
        let variants: Vec<_> = branches.iter().map(|branch| branch.variant).collect();
        let (first, last) = (variants[0], variants[variants.len() - 1]);
        let is_elsewhere = format!("{variable} < {first} || {variable} > {last}");

        let whole = self.out.text.len();
        self.out.text += &format!("{start}{}", ask(is_elsewhere));
        self.original(range.clone(), inner);
        for (index, Branch { variant, edit, .. }) in branches.iter().enumerate() {
            let is_last = index + 1 == branches.len();
            let asked = if is_last {
                open.clone()
            } else {
                ask(format!("{variable} == {variant}"))
            };
            // Each mutant has lines of its own, since a compiler names lines.
            self.out.text += &format!("\n{close}{otherwise}{asked}\n");
            let own = self.out.text.len();
            self.out.text += &self.source[range.start..edit.range.start];
            self.out.text += &edit.replacement;
            self.out.text += &self.source[edit.range.end..range.end];
            self.out
                .places
                .push((own..self.out.text.len(), vec![*variant]));
        }
        self.out.text += &format!("\n{close}{end}");
        self.out.places.push((whole..self.out.text.len(), variants));
    }

    /// Around the whole switch, and around each branch.
    fn brackets(&self, form: &Form) -> ([&'static str; 2], [String; 2]) {
        let (whole, open, close) = match (form, self.syntax) {
            (Form::Statements, _) => (["{", "}"], "{".into(), "}"),
            (_, Syntax::Rust) => (["(", ")"], "{".into(), "}"),
            (Form::Condition, Syntax::C) => (["(", ")"], "!!(".into(), ")"),
            (Form::Value(kind), Syntax::C) => (["(", ")"], format!("({kind})("), ")"),
        };
        (whole, [open, close.into()])
    }
}
