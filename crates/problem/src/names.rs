//! Names and paths that cannot lead out of the folder they are used in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

#[derive(Debug, thiserror::Error)]
pub enum NameError {
    #[error(
        "{0:?} cannot be a name: use up to 100 ASCII letters, digits, `-` and `_`, starting with a letter or digit"
    )]
    Name(String),
    #[error("{0:?} is not a path inside the problem's folder")]
    Path(String),
    #[error("{0:?} is not GROUP/TEST")]
    Test(String),
}

/// Letters, digits, `-` and `_`, starting with a letter or digit.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String")]
pub struct Name(String);

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        let plain = text.starts_with(|c: char| c.is_ascii_alphanumeric())
            && text
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        if plain && text.len() <= 100 {
            return Ok(Self(text));
        }
        Err(NameError::Name(text))
    }
}

impl Name {
    /// The nearest name to any text.
    pub fn like(text: &str) -> Self {
        let words = text
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let name: String = words
            .collect::<Vec<_>>()
            .join("-")
            .chars()
            .take(80)
            .collect();
        Self(if name.is_empty() { "test".into() } else { name })
    }
}

/// A path inside the problem's folder, with `/` between its parts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct InnerPath(String);

impl TryFrom<String> for InnerPath {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        let path = text.replace('\\', "/");
        let parts: Vec<_> = path
            .split('/')
            .filter(|part| !["", "."].contains(part))
            .collect();
        if path.starts_with('/')
            || path.contains([':', '\0'])
            || parts.is_empty()
            || parts.contains(&"..")
        {
            return Err(NameError::Path(text));
        }
        Ok(Self(parts.join("/")))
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
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        let (group, test) = text
            .split_once('/')
            .ok_or_else(|| NameError::Test(text.clone()))?;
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
