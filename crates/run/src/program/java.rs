//! Finds the names that Java ties to a file, since a solution's file may be called anything.

use tree_sitter::{Node, Parser};

pub struct JavaNames {
    /// What the file has to be called, without `.java`.
    pub file: String,
    /// The class that has `main`, with its package; `Main` if there is none.
    pub main_class: String,
    pub has_main: bool,
}

/// Source that does not parse gets `Main`, and the compiler explains the rest.
pub fn java_names(source: &str) -> JavaNames {
    let mut parser = Parser::new();
    let ready = parser.set_language(&tree_sitter_java::LANGUAGE.into());
    let tree = ready.ok().and_then(|()| parser.parse(source, None));
    let top = tree.as_ref().map(|tree| children(tree.root_node()));
    let (top, file) = (top.unwrap_or_default(), JavaFile(source));

    if top.iter().any(|node| file.entry(*node).is_some()) {
        // A compact source file is a class that is named for the file, and no class inside may share that name.
        let name = match top.iter().any(|node| file.name(*node) == Some("Main")) {
            true => "CompactMain",
            false => "Main",
        };
        return JavaNames {
            file: name.into(),
            main_class: name.into(),
            has_main: true,
        };
    }
    let types = || top.iter().copied().filter(is_type);
    let public = types().find(|&node| has_modifier(node, "public"));
    let public = public.and_then(|node| file.name(node));
    let mut runnable: Vec<_> = types().flat_map(|node| file.runnable(node)).collect();
    runnable.sort_by_key(|(class, entry)| (*entry, Some(&**class) != public, class != "Main"));
    let main = runnable.first().map_or("Main", |(class, _)| class);

    let first = types().next().and_then(|node| file.name(node));
    let outermost = runnable.first().and_then(|it| it.0.split('$').next());
    let package = top.iter().find(|node| node.kind() == "package_declaration");
    let package = package.and_then(|node| children(*node).pop());
    JavaNames {
        file: public.or(outermost).or(first).unwrap_or("Main").into(),
        main_class: match package {
            Some(package) => format!("{}.{main}", file.text(package)),
            None => main.into(),
        },
        has_main: !runnable.is_empty(),
    }
}

/// A method that can start a program. The likelier kind comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    Classic,
    /// From Java 25 on, `main` needs neither `static` nor a parameter.
    Flexible,
}

#[derive(Clone, Copy)]
struct JavaFile<'a>(&'a str);

impl<'a> JavaFile<'a> {
    fn text(self, node: Node<'_>) -> &'a str {
        &self.0[node.byte_range()]
    }

    fn name(self, node: Node<'_>) -> Option<&'a str> {
        node.child_by_field_name("name").map(|name| self.text(name))
    }

    /// The names by which the JVM knows this type and those inside it, if they can be started.
    fn runnable(self, node: Node<'_>) -> Vec<(String, Entry)> {
        let name = self.name(node).unwrap_or_default();
        let members = members(node);
        let entry = members.iter().filter_map(|it| self.entry(*it)).min();
        let mut found = Vec::from_iter(entry.map(|entry| (name.to_owned(), entry)));
        let inner = members.into_iter().filter(is_type);
        let inner = inner.flat_map(|member| self.runnable(member));
        found.extend(inner.map(|(class, entry)| (format!("{name}${class}"), entry)));
        found
    }

    fn entry(self, member: Node<'_>) -> Option<Entry> {
        let parameters = member.child_by_field_name("parameters")?;
        let takes_strings = self.text(parameters).contains("String");
        if self.name(member) != Some("main") || has_modifier(member, "private") {
            None
        } else if takes_strings && has_modifier(member, "static") {
            Some(Entry::Classic)
        } else {
            (takes_strings || parameters.named_child_count() == 0).then_some(Entry::Flexible)
        }
    }
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

fn is_type(node: &Node<'_>) -> bool {
    let kind = node.kind().strip_suffix("_declaration");
    matches!(kind, Some("class" | "interface" | "enum" | "record"))
}

fn members<'tree>(node: Node<'tree>) -> Vec<Node<'tree>> {
    let body = node.child_by_field_name("body").map(children);
    // An enum keeps its methods one level down.
    let open = |member: Node<'tree>| match member.kind() {
        "enum_body_declarations" => children(member),
        _ => vec![member],
    };
    body.into_iter().flatten().flat_map(open).collect()
}

fn has_modifier(node: Node<'_>, wanted: &str) -> bool {
    let lists = children(node).into_iter();
    lists.filter(|part| part.kind() == "modifiers").any(|list| {
        list.children(&mut list.walk())
            .any(|it| it.kind() == wanted)
    })
}

#[cfg(test)]
mod tests {
    use super::java_names;

    #[test]
    fn every_form_of_main_names_its_class() {
        for (source, class) in [
            ("class Sol { void main() {} }", "Sol"),
            ("class Sol { static void main() {} }", "Sol"),
            (
                "record Pair(int a) {}\nvoid main() { IO.println(1); }",
                "Main",
            ),
            ("class Main {}\nvoid main() {}", "CompactMain"),
            (
                "class Main { void main() {} } class B { static void main(String[] a) {} }",
                "B",
            ),
        ] {
            let names = java_names(source);
            assert_eq!([names.file, names.main_class], [class; 2], "{source}");
        }
    }
}
