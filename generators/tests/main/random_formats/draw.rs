//! Writes the text of a random format. It always parses, and nearly always has a small valid input.

use casewright_generators::kit::Rng;

/// Each of these turns up in some format.
pub(crate) const CONSTRUCTS: [&str; 40] = [
    "reachable",
    "distinct from",
    "cases",
    "repeat",
    "until eof",
    "until eol",
    "until \"",
    "choose",
    "of {",
    " from ",
    "text ",
    "token(",
    "digits",
    "decimals",
    "var ",
    "set ",
    " prime",
    "is_prime(",
    "gcd(",
    "balanced",
    "permutation",
    "distinct",
    "sorted",
    "descending",
    "total",
    "tree",
    "simple",
    "loopless",
    "directed",
    "acyclic",
    "connected:",
    "bipartite",
    "degree",
    "connected \"",
    "convex",
    "polygon",
    "all(",
    "any(",
    "count(",
    "sum(",
];

/// A format, and a subtask's constraint on it.
pub(crate) fn format(rng: &mut Rng) -> (String, Option<String>) {
    let mut writer = Writer {
        rng,
        names: 0,
        visible: Visible::default(),
        constraints: Vec::new(),
    };
    let text = writer.file();
    let constraint = writer.rng.below(writer.constraints.len());
    (text, writer.constraints.into_iter().nth(constraint))
}

/// The names that a formula may use at this point.
#[derive(Clone, Default)]
struct Visible {
    /// Integers within 1..6.
    counts: Vec<String>,
    integers: Vec<String>,
    /// Lists of integers that are counted from 0 and never empty, with their lengths.
    lists: Vec<(String, String)>,
    words: Vec<String>,
    word_lists: Vec<String>,
    states: Vec<String>,
}

struct Writer<'a> {
    rng: &'a mut Rng,
    names: usize,
    visible: Visible,
    constraints: Vec<String>,
}

fn any(rng: &mut Rng, names: &[String], otherwise: &str) -> String {
    let name = names.get(rng.below(names.len()));
    name.map_or(otherwise, String::as_str).into()
}

impl Writer<'_> {
    fn pick(&mut self, texts: &[&str]) -> String {
        (*self.rng.pick(texts)).into()
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn count(&mut self) -> String {
        let fixed = self.pick(&["1", "2", "3", "5"]);
        any(self.rng, &self.visible.counts, &fixed)
    }

    fn integer(&mut self) -> String {
        let count = self.count();
        any(self.rng, &self.visible.integers, &count)
    }

    fn file(&mut self) -> String {
        match self.rng.below(8) {
            0 | 1 => {
                let ending = self.pick(&["", "", "until eof", "until \"0\"", "until \"THE END\""]);
                format!("cases T in 1..3 {ending} {}", self.block(1))
            }
            2 => {
                let header = self.statements(1);
                format!("{header}repeat K in 0..3 until eof {}", self.block(1))
            }
            _ => self.statements(0),
        }
    }

    fn block(&mut self, depth: usize) -> String {
        let outer = self.visible.clone();
        let body = self.statements(depth);
        self.visible = outer;
        format!("{{\n{body}}}")
    }

    fn statements(&mut self, depth: usize) -> String {
        let first = if self.rng.chance(60) {
            self.header()
        } else {
            self.reading(depth)
        };
        let mut statements = vec![first];
        for _ in 0..self.rng.range(1..=4 - depth) {
            statements.push(match self.rng.below(10) {
                0 | 1 => self.require(),
                2 => self.state(),
                _ => self.reading(depth),
            });
        }
        statements.join("\n") + "\n"
    }

    fn reading(&mut self, depth: usize) -> String {
        match self.rng.below(14) {
            0 => self.text(),
            1 | 2 => self.grid(),
            3 => self.rows(),
            4 | 5 => self.graph(),
            6 => self.polygon(),
            7 => self.choose(),
            8 | 9 if depth < 2 => self.repeat(depth),
            _ => format!("line {}", self.fields()),
        }
    }

    fn header(&mut self) -> String {
        let (name, limits) = (self.name("N"), self.pick(&["1..6", "2..6", "1..3", "3..5"]));
        let total = self.pick(&["", "", " total <= 40"]);
        let constraint = self.pick(&["<= 4", "!= 3", "== 3", "% 2 == 1", ".total <= 30"]);
        let constraint = format!("{name} {constraint}").replace(" .", ".");
        self.constraints.push(constraint);
        self.visible.counts.push(name.clone());
        format!("line {name} in {limits}{total}")
    }

    fn fields(&mut self) -> String {
        let mut fields: Vec<_> = (0..self.rng.range(1..=3)).map(|_| self.field()).collect();
        if self.rng.chance(15) {
            let (name, count) = (self.name("a"), self.name("K"));
            let (least, limits) = (self.rng.below(2), self.element());
            fields.push(format!("{name}[{count} in {least}..4 until eol] {limits}"));
        }
        fields.join(", ")
    }

    fn field(&mut self) -> String {
        let name = self.name("x");
        match self.rng.below(12) {
            0 => self.pick(&["\"end\"", "\"0\"", "\"-\"", "\"\\\"?\""]),
            1 => self.token(),
            2 => format!("{name} {}", self.real()),
            3 | 4 => {
                let limits = self.word();
                self.visible.words.push(name.clone());
                format!("{name} {limits}")
            }
            5..=7 => {
                let limits = self.whole_number();
                self.visible.integers.push(name.clone());
                format!("{name} {limits}")
            }
            _ => self.array(name),
        }
    }

    fn array(&mut self, name: String) -> String {
        let (count, index) = (self.count(), self.name("i"));
        match self.rng.below(8) {
            0 => format!("{name}[{index} in 2..{count}] in 1..{index}-1"),
            1 => format!("{name}[{count}-1] {}", self.element()),
            2 | 3 => {
                let distinct = self.pick(&["", " distinct"]);
                self.visible.word_lists.push(name.clone());
                format!("{name}[{count}] of \"a-c\" length 1..3{distinct}")
            }
            _ => {
                let limits = self.integer_list();
                self.visible.lists.push((name.clone(), count.clone()));
                format!("{name}[{count}] {limits}")
            }
        }
    }

    fn integer_list(&mut self) -> String {
        if self.rng.chance(40) {
            return self.whole_number();
        }
        self.pick(&[
            "permutation",
            "in -3..9 distinct",
            "in 0..9 sorted",
            "in 1..20 sorted descending distinct",
            "in 2..40 prime distinct",
            "in 0..30 total <= 150",
        ])
    }

    fn element(&mut self) -> String {
        match self.rng.below(4) {
            0 => self.real(),
            1 => self.word(),
            _ => self.whole_number(),
        }
    }

    fn whole_number(&mut self) -> String {
        let (count, earlier) = (self.count(), self.integer());
        let state = any(self.rng, &self.visible.states, "3");
        self.pick(&[
            "in 0..9",
            "in -5..5",
            "in 1..10^9",
            "in -2^63..2^64-1",
            "in -20..120 digits 2",
            "in 1..60 prime",
            "in 10^18..2^64-1 prime",
            &format!("in 1..{count}"),
            &format!("in {earlier}..{earlier}+4"),
            &format!("in min({earlier}, 0)..abs({earlier}) / 2"),
            &format!("in 0..abs({state})"),
        ])
    }

    fn real(&mut self) -> String {
        self.pick(&[
            "in 0..1 decimals 2",
            "in -1.5..1.5 decimals 1",
            "in -10..10 decimals 0..3",
            "in 0.001..10^9 decimals 3..9",
        ])
    }

    fn word(&mut self) -> String {
        let count = self.count();
        if !self.visible.word_lists.is_empty() && self.rng.chance(60) {
            return format!("from {}", any(self.rng, &self.visible.word_lists, ""));
        }
        self.pick(&[
            "of \"ab\"",
            "of \"a-c\" length 1..4",
            "of \"!-~\" length 2..5",
            "of \"01\" length 1..6 total <= 300",
            "of \"()\" length 2..8 balanced",
            "of \"()[]\" length 1..7 balanced",
            "of {\"a\", \"ab\", \"left\"}",
            &format!("of \"a-z\" length {count}"),
        ])
    }

    fn token(&mut self) -> String {
        let [a, b] = ["p", "q"].map(|stem| self.name(stem));
        let parts = self.pick(&[
            &format!("{a} in 0..23 digits 2, \":\", {b} in 0..59 digits 2"),
            &format!("{a} of \"a-h\", {b} in 1..12"),
            &format!("{a} in 10..99, {b} in 0..{a} digits 3"),
            &format!("\"(\", {a} in -9..9, \"-\", {b} in -1..1 decimals 0..1, \")\""),
            &format!("{a} in 1..99, {b} of {{\"kg\", \"g\"}}"),
        ]);
        format!("token({parts})")
    }

    fn text(&mut self) -> String {
        let name = self.name("t");
        let alphabet = self.pick(&[" -~", " ab", "ab"]);
        self.visible.words.push(name.clone());
        format!(
            "text {name} of \"{alphabet}\" length {}..6",
            self.rng.below(2)
        )
    }

    fn grid(&mut self) -> String {
        let (name, height) = (self.name("g"), self.count());
        let width = self.count() + &self.pick(&["", "", "+1", "-1"]);
        let one_start = format!(
            "of \".#S\"  require count(r in 0..{height}-1, c in 0..{width}-1: {name}[r][c] == 'S') <= 1"
        );
        let cells = self.pick(&[
            "in 0..9",
            "in -30..30 distinct",
            "in 0..99 digits 2",
            "in 0..1 decimals 1",
            "of \".#\"",
            "of \".#\" connected \".\"",
            "of \".#SG\" connected \".SG\"",
            &one_start,
        ]);
        format!("grid {name}[{height}][{width}] {cells}")
    }

    fn rows(&mut self) -> String {
        let ([name, a, b], count) = (["r", "a", "b"].map(|stem| self.name(stem)), self.count());
        let (first, second) = (self.integer_list(), self.element());
        let rest = self.pick(&[
            &format!(": {a} {first}, {b} {second}"),
            &format!(": {a} {first}, {b} in {a}..{a}+9"),
            &format!(" distinct: {a} in 1..3, {b} of \"xyz\""),
        ]);
        self.visible.lists.push((a, count.clone()));
        format!("rows {name}[{count}]{rest}")
    }

    fn graph(&mut self) -> String {
        let [name, n, m, u, v, w] = ["e", "V", "M", "u", "v", "w"].map(|stem| self.name(stem));
        let vertices = self.pick(&[&format!("1..{n}"), &format!("0..{n}-1")]);
        let weight = self.element();
        let weight = self.pick(&["", &format!(", {w} {weight}")]);
        let degree = self.pick(&["", "", "", " degree <= 2", " degree <= 3"]);
        if self.rng.chance(25) {
            return format!(
                "line {n} in 1..7\ntree {name} on {vertices}{degree}: {u}, {v}{weight}"
            );
        }
        let mut properties = vec![
            "directed",
            "simple",
            "loopless",
            "acyclic",
            "bipartite",
            "connected",
        ];
        properties.retain(|_| self.rng.chance(35));
        let mut properties = properties.join(" ");
        if self.rng.chance(25) {
            let root = self.pick(&["1", &format!("{n}-1")]);
            properties = format!("directed reachable from {root} {properties}");
        }
        format!(
            "line {n} in 1..6, {m} in 0..8\n\
             graph {name}[{m}] on {vertices}{degree} {properties}: {u}, {v}{weight}"
        )
    }

    fn polygon(&mut self) -> String {
        let ([name, x, y], count) = (["p", "x", "y"].map(|stem| self.name(stem)), self.count());
        let property = self.pick(&["convex", "polygon"]);
        let range = self.pick(&["0..9", "-4..4", "-10^18..10^18", "0..1 decimals 1"]);
        format!("rows {name}[{count}+2] {property}: {x} in {range}, {y} in {range}")
    }

    fn repeat(&mut self, depth: usize) -> String {
        let (name, count) = (self.name("R"), self.count());
        match self.rng.below(7) {
            5 | 6 => {
                let list = self
                    .visible
                    .lists
                    .last()
                    .map(|(list, _)| format!(" from {list}"));
                let (list, form) = (list.unwrap_or_default(), self.choose());
                format!("repeat {count} {{ line {name} in 0..12 distinct{list} {form} }}")
            }
            0 => format!(
                "repeat {name} in 0..3 until \"0\" {}",
                self.block(depth + 1)
            ),
            1 => {
                self.visible.counts.push(name.clone());
                let block = self.block(depth + 1);
                self.visible.counts.pop();
                format!("repeat {name} in 1..{count} {block}")
            }
            2 => format!("{}\nrepeat {count} {{ {} }}", self.var(), self.choose()),
            _ => format!("repeat {count} {}", self.block(depth + 1)),
        }
    }

    fn choose(&mut self) -> String {
        let name = self.name("query");
        let mut forms = String::new();
        for tag in &["1", "add", "?"][..self.rng.range(2..=3)] {
            let outer = self.visible.clone();
            forms += &format!("  line \"{tag}\"");
            if self.rng.chance(70) {
                forms += &format!(", {}", self.fields());
            }
            if self.rng.chance(25) {
                forms += &format!(" {}", self.require());
            }
            if !self.visible.states.is_empty() {
                forms += &format!(" {}", self.set());
            }
            forms.push('\n');
            self.visible = outer;
        }
        self.constraints.push(format!("{name} != \"add\""));
        format!("choose {name} {{\n{forms}}}")
    }

    fn state(&mut self) -> String {
        if self.visible.states.is_empty() {
            self.var()
        } else {
            self.set()
        }
    }

    fn var(&mut self) -> String {
        let (name, value) = (self.name("s"), self.count());
        self.visible.states.push(name.clone());
        format!("var {name} = {value}")
    }

    fn set(&mut self) -> String {
        let (state, step) = (any(self.rng, &self.visible.states, ""), self.integer());
        self.pick(&[
            &format!("set {state} = {state} + 1"),
            &format!("set {state} = ({state} + {step}) % 7"),
            &format!("require {state} > 0 set {state} = {state} - 1"),
        ])
    }

    fn require(&mut self) -> String {
        let condition = match self.rng.below(6) {
            0 => format!("{} or {}", self.condition(), self.condition()),
            1 => format!("not ({}) or {}", self.condition(), self.condition()),
            _ => self.condition(),
        };
        format!("require {condition}{}", self.pick(&["", " else \"no\""]))
    }

    fn condition(&mut self) -> String {
        let (x, y) = (self.integer(), self.integer());
        if !self.visible.lists.is_empty() && self.rng.chance(60) {
            let (a, n) = self.rng.pick(&self.visible.lists).clone();
            return self.pick(&[
                &format!("all(i in 1..{n}-1: {a}[i] != {a}[i-1])"),
                &format!("all(i in 0..{n}-1, j in 0..i-1: {a}[i] + {a}[j] != 5)"),
                &format!("any(i in 0..{n}-1: {a}[i] % 2 != 0)"),
                &format!("count(i in 0..{n}-1: {a}[i] == {x}) <= 1"),
                &format!("sum({a}) % 3 != 0"),
                &format!("min({a}) == {a}[0] or max({a}) > 2"),
            ]);
        }
        if !self.visible.words.is_empty() && self.rng.chance(60) {
            let [s, t] = [(); 2].map(|()| any(self.rng, &self.visible.words, ""));
            return self.pick(&[
                &format!("{s} != \"a\""),
                &format!("{s} == {t} or len({s}) > 1"),
                &format!("{s}[0] != 'b'"),
                &format!("all(i in 0..len({s})-1: {s}[i] != 'c')"),
            ]);
        }
        self.pick(&[
            &format!("{x} <= {y} + 1"),
            &format!("{x} + {y} != 4"),
            &format!("{x} % 4 != 0"),
            &format!("gcd({x}, {y} + 1) <= 2"),
            &format!("not is_prime({x} + 7)"),
            &format!("-9 <= 12 / {x} < 2 ^ 4"),
        ])
    }
}
