//! Just enough XML to write a description: elements, attributes and text.

use crate::export::escape;
use std::fmt::Display;

pub(super) struct Element {
    name: &'static str,
    attributes: String,
    text: String,
    children: Vec<Self>,
}

pub(super) fn element(name: &'static str) -> Element {
    Element {
        name,
        attributes: String::new(),
        text: String::new(),
        children: Vec::new(),
    }
}

impl Element {
    pub(super) fn set(mut self, key: &'static str, value: impl Display) -> Self {
        self.attributes += &format!(" {key}=\"{}\"", escape::xml(&value.to_string()));
        self
    }

    pub(super) fn set_some(self, key: &'static str, value: Option<impl Display>) -> Self {
        value
            .into_iter()
            .fold(self, |element, value| element.set(key, value))
    }

    pub(super) fn text(self, text: impl Display) -> Self {
        Self {
            text: escape::xml(&text.to_string()),
            ..self
        }
    }

    pub(super) fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub(super) fn document(&self) -> String {
        format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"no\"?>\n{}",
            self.lines(0)
        )
    }

    fn lines(&self, depth: usize) -> String {
        let (
            Self {
                name,
                attributes,
                text,
                children,
            },
            indent,
        ) = (self, "    ".repeat(depth));
        match (text.is_empty(), children.is_empty()) {
            (true, true) => format!("{indent}<{name}{attributes}/>\n"),
            (false, true) => format!("{indent}<{name}{attributes}>{text}</{name}>\n"),
            (_, false) => {
                let inside: String = children
                    .iter()
                    .map(|child| child.lines(depth + 1))
                    .collect();
                format!("{indent}<{name}{attributes}>{text}\n{inside}{indent}</{name}>\n")
            }
        }
    }
}
