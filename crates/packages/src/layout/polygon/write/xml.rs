//! A tree of elements, which `quick-xml` writes out.

use anyhow::Result;
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::fmt::Display;

pub(super) struct Element {
    name: &'static str,
    /// Its attributes as `@name` and its text as `$text`, which is how `quick-xml` tells them apart.
    values: Vec<(String, String)>,
    children: Vec<Self>,
}

pub(super) fn element(name: &'static str) -> Element {
    Element {
        name,
        values: Vec::new(),
        children: Vec::new(),
    }
}

/// XML 1.0 has no way to write these.
fn is_forbidden(c: char) -> bool {
    matches!(c, ..' ' | '\u{fffe}' | '\u{ffff}') && !matches!(c, '\t' | '\n' | '\r')
}

impl Element {
    pub(super) fn set(mut self, key: &str, value: impl Display) -> Self {
        let value = value.to_string().replace(is_forbidden, "\u{fffd}");
        self.values.push((format!("@{key}"), value));
        self
    }

    pub(super) fn set_some(self, key: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.set(key, value),
            None => self,
        }
    }

    pub(super) fn text(mut self, text: impl Display) -> Self {
        self.values.push(("$text".into(), text.to_string()));
        self
    }

    pub(super) fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub(super) fn document(&self) -> Result<String> {
        let mut text =
            String::from("<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"no\"?>\n");
        let mut serializer = quick_xml::se::Serializer::with_root(&mut text, Some(self.name))?;
        serializer.indent(' ', 4);
        self.serialize(serializer)?;
        Ok(text + "\n")
    }
}

impl Serialize for Element {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut entries = to.serialize_map(None)?;
        for (key, value) in &self.values {
            entries.serialize_entry(key, value)?;
        }
        for child in &self.children {
            entries.serialize_entry(child.name, child)?;
        }
        entries.end()
    }
}
