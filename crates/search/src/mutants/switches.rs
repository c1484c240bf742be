//! Writes many mutants into one text, with a switch at each site that picks one as the program runs.

use super::Mutant;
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
    fn declaration(self) -> [&'static str; 2] {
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
    /// Its place among the mutants that the schema is built from.
    pub(super) index: usize,
    pub(super) mutant: &'a Mutant,
    pub(super) site: Site,
}

/// A source that is being written out with its switches.
pub(super) struct Switched {
    source: String,
    syntax: Syntax,
    pub(super) text: String,
    /// The bytes that stand for some variants: a branch, or a whole switch.
    pub(super) places: Vec<(Range<usize>, Vec<u32>)>,
}

impl Switched {
    /// The branches of one site have to be a run of rising variants. Only a file that is compiled,
    /// and not one that is included, is a unit and declares the variable.
    pub(super) fn new(
        source: &str,
        syntax: Syntax,
        is_unit: bool,
        mut all: Vec<&Branch<'_>>,
    ) -> Self {
        let [before, after] = match is_unit {
            true => syntax.declaration(),
            false => ["", ""],
        };
        all.sort_by_key(|it| (it.site.range.start, Reverse(it.site.range.end)));
        let switches: Vec<_> = all.chunk_by(|a, b| a.site == b.site).collect();
        let mut switched = Self {
            source: source.into(),
            syntax,
            text: before.into(),
            places: Vec::new(),
        };
        switched.original(0..source.len(), &switches);
        switched.text += after;
        switched
    }

    /// A stretch of the source, and the switches that lie in it.
    fn original(&mut self, range: Range<usize>, mut switches: &[&[&Branch<'_>]]) {
        let mut done = range.start;
        while let [switch, later @ ..] = switches {
            let site = &switch[0].site.range;
            let inner = later.partition_point(|it| it[0].site.range.start < site.end);
            self.text += &self.source[done..site.start];
            self.switch(switch, &later[..inner]);
            (done, switches) = (site.end, &later[inner..]);
        }
        self.text += &self.source[done..range.end];
    }

    /// The original comes first, so that a compiler blames a clash of types on a mutant.
    fn switch(&mut self, branches: &[&Branch<'_>], inner: &[&[&Branch<'_>]]) {
        let (Site { range, form }, variable) = (&branches[0].site, self.syntax.variable());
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

        let whole = self.text.len();
        self.text += &format!("{start}{}", ask(is_elsewhere));
        self.original(range.clone(), inner);
        for branch in branches {
            let (variant, edit) = (branch.variant, &branch.mutant.edit);
            let asked = if variant == last {
                open.clone()
            } else {
                ask(format!("{variable} == {variant}"))
            };
            // Each mutant has lines of its own, since a compiler names lines.
            self.text += &format!("\n{close}{otherwise}{asked}\n");
            let own = self.text.len();
            self.text += &self.source[range.start..edit.range.start];
            self.text += &edit.replacement;
            self.text += &self.source[edit.range.end..range.end];
            self.places.push((own..self.text.len(), vec![variant]));
        }
        self.text += &format!("\n{close}{end}");
        self.places.push((whole..self.text.len(), variants));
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
