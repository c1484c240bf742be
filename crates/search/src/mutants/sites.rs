//! The smallest piece of code around an edit that a running program can choose between.

use std::ops::Range;
use tree_sitter::Node;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// One statement or more.
    Statements,
    /// An expression that is only tested for truth.
    Condition,
    /// An expression, which C and C++ have to convert to this type.
    Value(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Site {
    pub(super) range: Range<usize>,
    pub(super) form: Form,
}

const BLOCKS: [&str; 2] = ["compound_statement", "block"];
const FUNCTIONS: [&str; 2] = ["function_definition", "function_item"];
const DECLARATIONS: [&str; 2] = ["declaration", "let_declaration"];
const STATEMENTS: [&str; 10] = [
    "expression_statement",
    "return_statement",
    "break_statement",
    "continue_statement",
    "if_statement",
    "for_statement",
    "for_range_loop",
    "while_statement",
    "do_statement",
    "switch_statement",
];
const PLAIN_TYPES: [&str; 3] = ["primitive_type", "sized_type_specifier", "type_identifier"];

/// `None` for an edit outside the body of a function, or in one that runs while compiling.
pub(super) fn site_of(root: Node<'_>, source: &str, edit: &Range<usize>) -> Option<Site> {
    let start = root.descendant_for_byte_range(edit.start, edit.end)?;
    let ancestors: Vec<_> = std::iter::successors(Some(start), Node::parent).collect();
    let function = ancestors.iter().find(|it| FUNCTIONS.contains(&it.kind()))?;
    let body = function.child_by_field_name("body")?;
    let head = &source[function.start_byte()..body.start_byte()];
    let runs_early = ["constexpr", "consteval", "const fn"];
    if runs_early.iter().any(|word| head.contains(word)) {
        return None;
    }
    let is_inside = |node: &Node<'_>| node.start_byte() >= body.start_byte();
    let mut inside = ancestors.into_iter().take_while(is_inside);
    inside.find_map(|node| site_at(node, source))
}

fn site_at(node: Node<'_>, source: &str) -> Option<Site> {
    let (parent, range) = (node.parent()?, node.byte_range());
    let is_in_block = BLOCKS.contains(&parent.kind());
    let (range, form) = if BLOCKS.contains(&node.kind()) && parent.kind() != "switch_statement" {
        (range.start + 1..range.end - 1, Form::Statements)
    } else if !is_well_read(node) {
        return None;
    } else if STATEMENTS.contains(&node.kind()) {
        (range, Form::Statements)
    } else if DECLARATIONS.contains(&node.kind()) && is_in_block {
        // Its names live to the end of the block.
        (range.start..parent.end_byte() - 1, Form::Statements)
    } else if is_condition(node, source) {
        (range, Form::Condition)
    } else {
        (range, Form::Value(type_of_value(node, source)?))
    };
    Some(Site { range, form })
}

/// A macro such as `rep(i, n)` leaves the parser unsure where statements begin and end.
fn is_well_read(node: Node<'_>) -> bool {
    let around = [Some(node), node.prev_sibling(), node.next_sibling()];
    let is_in_error = node.parent().is_some_and(|it| it.is_error());
    !is_in_error && around.into_iter().flatten().all(|it| !it.has_error())
}

fn is_field(node: Node<'_>, field: &str) -> bool {
    node.parent().and_then(|it| it.child_by_field_name(field)) == Some(node)
}

fn is_condition(node: Node<'_>, source: &str) -> bool {
    // C and C++ have brackets around the condition of all but a `for`.
    let is_bracketed =
        |it: &Node<'_>| ["condition_clause", "parenthesized_expression"].contains(&it.kind());
    let holds_only_it = |it: &Node<'_>| is_bracketed(it) && it.named_child_count() == 1;
    let whole = node.parent().filter(holds_only_it).unwrap_or(node);
    let owner = whole.parent().filter(|_| is_field(whole, "condition"));
    let declares = ["declaration", "let_condition", "let_chain"].contains(&node.kind());
    owner.is_some_and(|owner| {
        let head = &source[owner.start_byte()..node.start_byte()];
        let is_tested = owner.kind() != "switch_statement" && !head.contains("constexpr");
        let is_statement = owner.kind() != "conditional_expression";
        node.is_named() && !is_bracketed(&node) && !declares && is_tested && is_statement
    })
}

/// If `node` is the first value of a plain variable, the type of that; Rust needs none.
fn type_of_value(node: Node<'_>, source: &str) -> Option<String> {
    let parent = node.parent().filter(|_| is_field(node, "value"))?;
    if parent.kind() == "let_declaration" {
        return Some(String::new());
    }
    let declaration = parent.parent()?;
    let kind = declaration.child_by_field_name("type")?;
    let is_plain = parent.kind() == "init_declarator"
        && PLAIN_TYPES.contains(&kind.kind())
        // Nothing, such as `const`, stands before or after the type.
        && kind.start_byte() == declaration.start_byte()
        && kind.next_named_sibling()?.kind() != "type_qualifier"
        && parent.child_by_field_name("declarator")?.kind() == "identifier"
        && !["initializer_list", "argument_list"].contains(&node.kind());
    is_plain.then(|| source[kind.byte_range()].to_owned())
}
