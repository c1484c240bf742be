//! The small slips that a programmer might make in a source, found in its syntax tree.

use std::ops::Range;
use tree_sitter::{Language, Node, Parser, Tree};

/// A change within one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Edit {
    pub(super) range: Range<usize>,
    pub(super) replacement: String,
}

impl Edit {
    pub(super) fn applied_to(&self, source: &str) -> String {
        let mut text = source.to_owned();
        text.replace_range(self.range.clone(), &self.replacement);
        text
    }
}

/// Nodes whose operator may be mistyped, in any of the five grammars.
const OPERATIONS: [&str; 8] = [
    "binary_expression",
    "comparison_operator",
    "binary_operator",
    "boolean_operator",
    "assignment_expression",
    "augmented_assignment",
    "compound_assignment_expr",
    "range_expression",
];

const OPERATORS: [(&str, &str); 20] = [
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("==", "!="),
    ("!=", "=="),
    ("&&", "||"),
    ("||", "&&"),
    ("and", "or"),
    ("or", "and"),
    ("+", "-"),
    ("-", "+"),
    ("*", "+"),
    ("|", "&"),
    ("+=", "="),
    ("-=", "+="),
    ("|=", "="),
    ("in", "not in"),
    ("..", "..="),
    ("..=", ".."),
];

/// Pairs of words that are taken for each other.
const OPPOSITES: [(&str, &str); 6] = [
    ("min", "max"),
    ("true", "false"),
    ("True", "False"),
    ("break", "continue"),
    ("lower_bound", "upper_bound"),
    ("bisect_left", "bisect_right"),
];

const NARROWER: [(&str, &str); 14] = [
    ("long long", "int"),
    ("unsigned long long", "unsigned"),
    ("long", "int"),
    ("int64_t", "int"),
    ("uint64_t", "unsigned"),
    ("__int128", "long long"),
    ("__int128", "long double"),
    ("long double", "double"),
    ("double", "float"),
    ("i64", "i32"),
    ("u64", "u32"),
    ("i128", "i64"),
    ("u128", "u64"),
    ("f64", "f32"),
];

const NUMBERS: [&str; 5] = [
    "number_literal",
    "decimal_integer_literal",
    "integer",
    "integer_literal",
    "preproc_arg",
];

/// Nodes that introduce several names at once; those are the ones that get mixed up.
const DECLARATIONS: [&str; 10] = [
    "declaration",
    "field_declaration",
    "local_variable_declaration",
    "structured_binding_declarator",
    "pattern_list",
    "tuple_pattern",
    "parameter_list",
    "formal_parameters",
    "parameters",
    "closure_parameters",
];

/// Nodes that end the life of the names declared in them.
const SCOPES: [&str; 7] = [
    "compound_statement",
    "block",
    "function_definition",
    "function_item",
    "method_declaration",
    "closure_expression",
    "for_range_loop",
];

pub(super) fn grammar(language: &str) -> Option<Language> {
    let grammar = match language {
        "c" => tree_sitter_c::LANGUAGE,
        "cpp" => tree_sitter_cpp::LANGUAGE,
        "java" => tree_sitter_java::LANGUAGE,
        "python" => tree_sitter_python::LANGUAGE,
        "rust" => tree_sitter_rust::LANGUAGE,
        _ => return None,
    };
    Some(grammar.into())
}

pub(super) fn parse(source: &str, language: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&grammar(language)?).ok()?;
    parser.parse(source, None)
}

/// Every edit of `source`, in the order of the text.
pub(super) fn edits(source: &str, language: &str) -> Vec<Edit> {
    let Some(tree) = parse(source, language) else {
        return Vec::new();
    };
    let nothing = match language {
        "python" => "pass",
        "rust" => "{}",
        _ => ";",
    };
    let mut finder = Finder {
        source,
        nothing,
        edits: Vec::new(),
    };
    let nodes = descendants(tree.root_node());
    for &node in &nodes {
        finder.range(node);
        finder.operator(node);
        finder.constant(node);
        finder.word(node);
        finder.statement(node);
        finder.swap_names(node, &nodes);
    }
    let mut edits = finder.edits;
    edits.sort_by_cached_key(|it| (it.range.start, it.range.end, it.replacement.clone()));
    edits.dedup();
    edits
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

/// Type annotations in Python have no effect, so they are left out.
fn descendants(root: Node<'_>) -> Vec<Node<'_>> {
    let (mut found, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        found.push(node);
        waiting.extend(children(node).iter().filter(|it| it.kind() != "type"));
    }
    found
}

struct Finder<'s> {
    source: &'s str,
    /// The language's empty statement.
    nothing: &'static str,
    edits: Vec<Edit>,
}

impl<'s> Finder<'s> {
    fn text(&self, node: Node<'_>) -> &'s str {
        &self.source[node.byte_range()]
    }

    fn replace(&mut self, node: Node<'_>, replacement: impl Into<String>) {
        if !self.text(node).contains('\n') {
            self.edits.push(Edit {
                range: node.byte_range(),
                replacement: replacement.into(),
            });
        }
    }

    /// Replaces a node by what a table gives for its text.
    fn look_up(&mut self, node: Node<'_>, table: impl IntoIterator<Item = (&'s str, &'s str)>) {
        let text = self.text(node);
        for (_, replacement) in table.into_iter().filter(|(from, _)| *from == text) {
            self.replace(node, replacement);
        }
    }

    /// Adds or takes away one.
    fn shift(&mut self, node: Node<'_>, sign: char) {
        self.replace(node, format!("{} {sign} 1", self.text(node)));
    }

    /// The arguments of Python's `range`.
    fn range(&mut self, node: Node<'_>) {
        if node.kind() != "call" || node.child(0).is_none_or(|it| self.text(it) != "range") {
            return;
        }
        let arguments = node.child_by_field_name("arguments");
        for argument in arguments.into_iter().flat_map(children) {
            if argument.is_named() && argument.kind() != "integer" {
                self.shift(argument, '+');
                self.shift(argument, '-');
            }
        }
    }

    fn operator(&mut self, node: Node<'_>) {
        if !OPERATIONS.contains(&node.kind()) {
            return;
        }
        for operator in children(node).into_iter().filter(|part| !part.is_named()) {
            self.look_up(operator, OPERATORS);
            let sides = (operator.prev_named_sibling(), operator.next_named_sibling());
            let (Some(left), Some(right)) = sides else {
                continue;
            };
            match self.text(operator) {
                "&&" | "||" | "and" | "or" => {
                    self.replace(node, self.text(left));
                    self.replace(node, self.text(right));
                }
                // These two are what narrower types are elsewhere: slips that show only in large numbers.
                "//" => {
                    let [left, right] = [left, right].map(|it| self.text(it));
                    self.replace(node, format!("int({left} / {right})"));
                }
                "%" if node.kind() == "binary_operator" => self.replace(node, self.text(left)),
                // A number is moved both ways as a constant.
                _ if self.number(right).is_some() => {}
                // The swap of the operator moves the bound one way, and this moves it the other.
                "<" | ">=" | ".." => self.shift(right, '-'),
                "<=" | ">" | "..=" => self.shift(right, '+'),
                _ => {}
            }
        }
    }

    /// The magnitude and the suffix of a decimal integer.
    fn number(&self, node: Node<'_>) -> Option<(u64, &'s str)> {
        if !NUMBERS.contains(&node.kind()) {
            return None;
        }
        let text = self.text(node).trim_end().trim_start_matches('-');
        let suffix = text.trim_start_matches(|c: char| c.is_ascii_digit() || "_'".contains(c));
        let digits = text.strip_suffix(suffix)?.replace(['_', '\''], "");
        let is_integer = suffix.is_empty() || suffix.starts_with(['l', 'L', 'u', 'U', 'i']);
        is_integer.then_some((digits.parse().ok()?, suffix))
    }

    fn constant(&mut self, node: Node<'_>) {
        let Some((value, suffix)) = self.number(node) else {
            return;
        };
        // C's grammar takes the sign for part of the number.
        let is_negative = self.text(node).starts_with('-');
        let sign = if is_negative { "-" } else { "" };
        // Arrays usually have a little slack, which a step of one would not use up.
        let smaller = [
            value.checked_sub(1),
            (value >= 8).then(|| value - 2),
            (value >= 8).then_some(value / 2),
        ];
        for other in smaller.into_iter().chain([value.checked_add(1)]).flatten() {
            self.replace(node, format!("{sign}{other}{suffix}"));
        }
        if suffix.eq_ignore_ascii_case("ll") || suffix.eq_ignore_ascii_case("l") {
            self.replace(node, format!("{sign}{value}"));
        }
    }

    fn word(&mut self, node: Node<'_>) {
        let (kind, outer) = (node.kind(), node.parent().map(|it| it.kind()));
        if kind.contains("type") && outer != Some("sized_type_specifier") {
            self.look_up(node, NARROWER);
        }
        if node.child_count() == 0 && !kind.contains("string") && !kind.contains("comment") {
            self.look_up(node, OPPOSITES);
            self.look_up(node, OPPOSITES.map(|(a, b)| (b, a)));
        }
    }

    fn statement(&mut self, node: Node<'_>) {
        let droppable = match node.kind() {
            "expression_statement" => node.child(0).is_some_and(|first| first.kind() != "string"),
            "break_statement" | "continue_statement" => true,
            "if_statement" => node.child_by_field_name("alternative").is_none(),
            _ => false,
        };
        if droppable && self.text(node) != self.nothing {
            self.replace(node, self.nothing);
        }
    }

    /// Replaces each use of a name by its neighbours in the declaration.
    fn swap_names(&mut self, declaration: Node<'_>, nodes: &[Node<'_>]) {
        if !DECLARATIONS.contains(&declaration.kind()) {
            return;
        }
        let declared = children(declaration).into_iter().filter_map(declared_name);
        let names: Vec<_> = declared.map(|name| self.text(name)).collect();
        if names.len() < 2 {
            return;
        }
        let mut ancestors = std::iter::successors(declaration.parent(), Node::parent);
        let scope = ancestors.find(|outer| SCOPES.contains(&outer.kind()));
        let life = declaration.end_byte()..scope.map_or(self.source.len(), |it| it.end_byte());
        let is_use = |it: &&Node<'_>| it.kind() == "identifier" && life.contains(&it.start_byte());
        for &node in nodes.iter().filter(is_use) {
            let Some(position) = names.iter().position(|name| *name == self.text(node)) else {
                continue;
            };
            let neighbours = [position.wrapping_sub(1), position + 1].map(|it| names.get(it));
            for neighbour in neighbours.into_iter().flatten() {
                self.replace(node, *neighbour);
            }
        }
    }
}

/// The plain variable that one part of a declaration introduces. Arrays are seldom mistaken for numbers.
fn declared_name(part: Node<'_>) -> Option<Node<'_>> {
    let field = |name| part.child_by_field_name(name);
    match part.kind() {
        "identifier" => Some(part),
        "typed_parameter" => declared_name(part.named_child(0)?),
        "array_declarator" | "function_declarator" => None,
        _ => declared_name(field("declarator").or(field("name")).or(field("pattern"))?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_makes(language: &str, source: &str, expected: &[&str]) {
        let apply = |edit: &Edit| edit.applied_to(source);
        let mutants: Vec<_> = edits(source, language).iter().map(apply).collect();
        assert!(mutants.iter().all(|mutant| mutant != source));
        for fragment in expected {
            assert!(
                mutants.iter().any(|mutant| mutant.contains(fragment)),
                "no mutant has `{fragment}`"
            );
        }
    }

    #[test]
    fn c_and_cpp_get_every_kind_of_slip() {
        let source = "int a[100];\nint f(int n, int m) {\nlong long s = 0;\nif (n < m && m) s += min(n, 2);\nreturn s;\n}\n";
        let slips = [
            "n <= m",
            "n < m - 1",
            "a[98]",
            "a[50]",
            "max(n",
            "min(m",
            "\nint s",
            "if (m)",
            "m) ;",
            "s = min",
            "n, 3)",
        ];
        assert_makes("c", source, &slips);
        assert_makes("cpp", source, &slips);
    }

    #[test]
    fn java_python_and_rust_get_theirs() {
        assert_makes(
            "java",
            "class A { long f(int n, int m) { g(); return Math.max(n, 1); } }",
            &["int f(", "Math.min", "max(m", "{ ; r"],
        );
        assert_makes(
            "python",
            "def f(n: int, m: int):\n    for i in range(n):\n        g(i < m)\n",
            &["range(n - 1)", "range(m)", "i <= m", "pass"],
        );
        assert_makes(
            "python",
            "print(a // 2 % m, a in b, bisect_left(b, a))\n",
            &[
                "(int(a / 2) % m,",
                "(a // 2, a",
                "a not in b",
                "bisect_right(",
            ],
        );
        assert_makes(
            "rust",
            "fn f(n: i64, m: i64) { for i in 0..n { g(i.min(m)); } }",
            &["n: i32", "0..=n", "1..n", "0..m", "i.max("],
        );
    }

    #[test]
    fn templates_strings_and_comments_are_left_alone() {
        let source =
            "#include <vector>\nstd::vector<int> v; // min 1 < 2\nconst char* s = \"max\";\n";
        assert_eq!(edits(source, "cpp"), []);
    }
}
