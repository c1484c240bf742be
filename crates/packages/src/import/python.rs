//! Tells Python 2, which old packages are full of, from Python 3.

use tree_sitter::Parser;

/// Functions that only Python 2 has.
const OLD_FUNCTIONS: [&str; 2] = ["xrange", "raw_input"];

/// Whether a source asks for Python 2 in its first line, or could not run under Python 3. A judge that
/// does not obey that line looks only for `python2` in it.
pub(super) fn is_version_2(source: &str, obeys_shebang: bool) -> bool {
    let first = source.lines().next().unwrap_or_default().trim_end();
    let command = first.strip_prefix("#!").unwrap_or_default();
    // Without a number, `pypy` is the one for Python 2, while `python` may be either.
    let names_old_pypy = command.contains("pypy2") || command.ends_with("pypy");
    let asks = command.contains("python2") || obeys_shebang && names_old_pypy;
    asks || (!command.contains('3') && has_old_words(source))
}

/// A `print` without brackets, or an old function that is only ever called. A program for both
/// versions would also define it or look for it.
fn has_old_words(source: &str) -> bool {
    let mut parser = Parser::new();
    let ready = parser.set_language(&tree_sitter_python::LANGUAGE.into());
    let Some(tree) = ready.ok().and_then(|()| parser.parse(source, None)) else {
        return false;
    };
    let mut calls_old = false;
    let mut provides_old = source.contains("NameError") || source.contains("version_info");
    let mut nodes = vec![(tree.root_node(), "")];
    while let Some((node, parent)) = nodes.pop() {
        match node.kind() {
            "print_statement" => return true,
            "identifier" if OLD_FUNCTIONS.contains(&&source[node.byte_range()]) => match parent {
                "call" => calls_old = true,
                _ => provides_old = true,
            },
            kind => nodes.extend(node.children(&mut node.walk()).map(|child| (child, kind))),
        }
    }
    calls_old && !provides_old
}

#[cfg(test)]
mod tests {
    use super::is_version_2;

    #[test]
    fn only_what_python_3_cannot_run_counts() {
        for old in [
            "if a: print 'Ja'\n",
            "print x, y\n",
            "#!/usr/bin/python2\n",
            "#!/usr/bin/env pypy\n",
            "n = int(raw_input())\n",
        ] {
            assert!(is_version_2(old, true), "{old}");
        }
        for new in [
            "#!/usr/bin/env pypy3\n",
            "xrange = range\nxrange(3)\n",
            "print (a)\n",
            "print (a, b)\n",
            "print (*a, sep='')\n",
            "'''\nprint the answer\n'''\n",
            "out = print\nprint\n",
        ] {
            assert!(!is_version_2(new, true), "{new}");
        }
    }

    #[test]
    fn pypy_alone_says_nothing_to_a_judge_that_chooses_the_interpreter() {
        assert!(!is_version_2(
            "#!/usr/bin/env pypy\nprint(input())\n",
            false
        ));
        assert!(is_version_2("#!/usr/bin/env pypy\nprint 1\n", false));
        assert!(is_version_2("#!/usr/bin/env python2\nprint(1)\n", false));
    }
}
