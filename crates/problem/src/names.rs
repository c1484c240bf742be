//! Names and paths that cannot lead out of the folder they are used in.

use anyhow::{Result, bail};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

/// Letters, digits, `-` and `_`, starting with a letter or digit.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String")]
pub struct Name(String);

impl TryFrom<String> for Name {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        let starts_well = text.starts_with(|c: char| c.is_ascii_alphanumeric());
        if starts_well && text.chars().all(is_allowed) && text.len() <= 100 {
            return Ok(Self(text));
        }
        let rule = "up to 100 ASCII letters, digits, `-` and `_`, starting with a letter or digit";
        bail!("{text:?} cannot be a name: use {rule}")
    }
}

impl Name {
    /// The nearest name to any text.
    pub fn like(text: &str) -> Self {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        let mut name = words.filter(|word| !word.is_empty()).join("-");
        name.truncate(80);
        Self(if name.is_empty() { "test".into() } else { name })
    }
}

/// A path inside the problem's folder, with `/` between its parts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct InnerPath(String);

impl TryFrom<String> for InnerPath {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let path = text.replace('\\', "/");
        let parts = path.split('/').filter(|part| !["", "."].contains(part));
        let leads_out = path.starts_with('/') || parts.clone().contains(&"..");
        let inner = parts.collect_vec().join("/");
        if leads_out || inner.is_empty() || path.contains([':', '\0']) {
            bail!("{text:?} is not a path inside the problem's folder");
        }
        Ok(Self(inner))
    }
}

/// `group/test`
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct TestName {
    pub group: Name,
    pub test: Name,
}

impl TryFrom<String> for TestName {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let Some((group, test)) = text.split_once('/') else {
            bail!("{text:?} is not GROUP/TEST");
        };
        Ok(Self {
            group: group.to_owned().try_into()?,
            test: test.to_owned().try_into()?,
        })
    }
}

impl From<TestName> for String {
    fn from(name: TestName) -> Self {
        name.to_string()
    }
}

impl fmt::Display for TestName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{}/{}", self.group, self.test))
    }
}

macro_rules! like_text {
    ($($kind:ty),+) => {$(
        impl Deref for $kind {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.pad(&self.0)
            }
        }
    )+};
}
like_text!(Name, InnerPath);

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

/// The first `shown` of the names, and how many more there are.
pub fn listed(mut names: impl Iterator<Item: fmt::Display>, shown: usize) -> String {
    let first = names.by_ref().take(shown).join(", ");
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// The first of `stem`, `stem-2`, `stem-3` and so on that is free.
pub fn first_free(stem: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2_usize..).map(|number| format!("{stem}-{number}"));
    let mut names = std::iter::once(stem.into()).chain(numbered);
    names.find(|name| is_free(name)).unwrap_or_default()
}
