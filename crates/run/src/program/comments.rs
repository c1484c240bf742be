//! Comments in a legacy encoding are common, and no reason for a compiler that wants UTF-8 to refuse a program.

use super::imports::{ending, is_python};
use tree_sitter::{Language, Parser};

/// The grammar of a file whose compiler insists on UTF-8.
fn grammar(file: &str) -> Option<Language> {
    match &*ending(file) {
        "java" => Some(tree_sitter_java::LANGUAGE.into()),
        "rs" => Some(tree_sitter_rust::LANGUAGE.into()),
        _ if is_python(file) => Some(tree_sitter_python::LANGUAGE.into()),
        _ => None,
    }
}

/// Blanks whatever is not ASCII in the comments of a file that is not UTF-8. Every other byte stays as it is.
pub(super) fn blank_foreign(file: &str, bytes: &mut [u8]) {
    if str::from_utf8(bytes).is_ok() {
        return;
    }
    let blank = |&byte: &u8| if byte.is_ascii() { byte } else { b' ' };
    let blanked: Vec<u8> = bytes.iter().map(blank).collect();
    let parse = |grammar| {
        let mut parser = Parser::new();
        parser.set_language(&grammar).ok()?;
        parser.parse(&blanked, None)
    };
    let Some(tree) = grammar(file).and_then(parse) else {
        return;
    };
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        if node.kind().ends_with("comment") {
            bytes[node.byte_range()].copy_from_slice(&blanked[node.byte_range()]);
        } else {
            pending.extend(node.children(&mut node.walk()));
        }
    }
}
