//! Tells Python 2, which old packages are full of, from Python 3.

use tree_sitter::Parser;

/// Whether a source asks for Python 2 in its first line, or prints without brackets.
pub(super) fn is_version_2(source: &str) -> bool {
    let first = source.lines().next().unwrap_or_default();
    let asks = first.starts_with("#!") && (first.contains("python2") || first.contains("pypy2"));
    asks || has_print_statement(source)
}

fn has_print_statement(source: &str) -> bool {
    let mut parser = Parser::new();
    let ready = parser.set_language(&tree_sitter_python::LANGUAGE.into());
    let Some(tree) = ready.ok().and_then(|()| parser.parse(source, None)) else {
        return false;
    };
    let mut nodes = vec![tree.root_node()];
    while let Some(node) = nodes.pop() {
        if node.kind() == "print_statement" {
            return true;
        }
        nodes.extend(node.children(&mut node.walk()));
    }
    false
}

#[cfg(test)]
mod tests {
    use super::is_version_2;

    #[test]
    fn only_a_real_print_statement_counts() {
        for old in ["if a: print 'Ja'\n", "print x, y\n", "#!/usr/bin/python2\n"] {
            assert!(is_version_2(old), "{old}");
        }
        for new in [
            "print (a)\n",
            "print (a, b)\n",
            "print (*a, sep='')\n",
            "'''\nprint the answer\n'''\n",
            "out = print\nprint\n",
        ] {
            assert!(!is_version_2(new), "{new}");
        }
    }
}
