//! A folder that is compiled into the binary, with the programs of it that are linked in.

/// A problem folder as it was when the tool was built.
#[derive(Debug)]
pub struct Bundle {
    pub name: &'static str,
    pub files: &'static [(&'static str, &'static [u8])],
    pub linked: &'static [(&'static str, Linked)],
}

/// A Rust program of a bundled problem, callable without a compiler.
#[derive(Clone, Copy, Debug)]
pub enum Linked {
    Solve(fn(&str) -> String),
    Generate(fn(&[String]) -> Result<String, String>),
}

impl Bundle {
    pub fn file(&self, name: &str) -> Option<&'static [u8]> {
        let &(_, bytes) = self.files.iter().find(|(other, _)| *other == name)?;
        Some(bytes)
    }
}
