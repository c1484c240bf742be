//! Finds the names that Java ties to a file, since a solution's file may be called anything.

use tree_sitter::{Node, Parser};

pub(crate) struct JavaNames {
    /// What the file has to be called, without `.java`.
    pub(crate) file: String,
    /// The class that has `main`, with its package.
    pub(crate) main_class: String,
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

/// Source that does not parse gets `Main`, and the compiler explains the rest.
pub(crate) fn java_names(source: &str) -> JavaNames {
    let mut parser = Parser::new();
    let tree = parser
        .set_language(&tree_sitter_java::LANGUAGE.into())
        .ok()
        .and_then(|()| parser.parse(source, None));
    let top = tree
        .as_ref()
        .map(|tree| children(tree.root_node()))
        .unwrap_or_default();
    let text = |node: Node<'_>| &source[node.byte_range()];
    let name = |node: &Node<'_>| node.child_by_field_name("name").map(text);
    let is_public = |node: &&Node<'_>| {
        children(**node)
            .into_iter()
            .any(|part| part.kind() == "modifiers" && text(part).contains("public"))
    };
    let has_main = |node: &&Node<'_>| {
        node.child_by_field_name("body").is_some_and(|body| {
            children(body)
                .iter()
                .any(|member| name(member) == Some("main"))
        })
    };
    let package = top
        .iter()
        .find(|node| node.kind() == "package_declaration")
        .and_then(|node| children(*node).pop());
    let main = top
        .iter()
        .filter(has_main)
        .min_by_key(|node| !is_public(node))
        .and_then(name)
        .unwrap_or("Main");
    JavaNames {
        file: top
            .iter()
            .find(is_public)
            .and_then(name)
            .unwrap_or(main)
            .into(),
        main_class: package.map_or_else(
            || main.into(),
            |package| format!("{}.{main}", text(package)),
        ),
    }
}
