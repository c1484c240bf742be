//! A formula: the TeX that its author wrote, and the tree that MathML and Typst are written from.

mod mathml;
mod read;

pub use pulldown_latex::event::{Font, ScriptPosition, Style};

use super::document::Alignment;
use anyhow::{Result, anyhow};

pub struct Formula {
    /// Without its comments.
    pub tex: String,
    /// Whether it has a line of its own.
    pub is_display: bool,
    /// The reason, if the TeX is not understood here. A judge's own TeX may still know it.
    tree: Result<Node, String>,
}

pub enum Node {
    Row(Vec<Node>),
    /// One letter or sign.
    Symbol(Class, String),
    Number(String),
    Text(String),
    /// A name such as `log`.
    Function(String),
    /// A bracket, with its height in ems.
    Tall(char, f32),
    /// In ems.
    Space(f32),
    /// The brackets grow with what is between them.
    Fenced(Option<char>, Box<Node>, Option<char>),
    Matrix {
        /// They repeat if there are more columns.
        columns: Vec<Alignment>,
        rows: Vec<Vec<Node>>,
    },
    /// Lines of equations, cut at the points that stand below each other.
    Aligned(Vec<Vec<Node>>),
    Fraction(Box<Node>, Box<Node>),
    /// A fraction without its bar.
    Stack(Box<Node>, Box<Node>),
    /// What is under the sign, and the index.
    Root(Box<Node>, Option<Box<Node>>),
    /// A base, with what is set below it and above it.
    Scripts(Box<Node>, [Option<Box<Node>>; 2], ScriptPosition),
    Changed(Change, Box<Node>),
}

/// The part that a sign plays, which decides the space around it.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Ordinary,
    /// A sum or a product, or the name of a function.
    Operator,
    Binary,
    Relation,
    Opening,
    Closing,
    Punctuation,
}

#[derive(Clone, Copy)]
pub enum Change {
    Font(Font),
    Size(Style),
    Color(u8, u8, u8),
    Class(Class),
    /// The sign as it stands alone, and as a combining character.
    Accent(char, char),
    Overline,
    Underline,
    Overbrace,
    Underbrace,
    Struck,
    Framed,
    /// It takes its room, and is not seen.
    Hidden,
}

impl Formula {
    pub fn new(source: &str, is_display: bool) -> Self {
        let tex = without_comments(source);
        let tree = match &tex {
            Some(tex) => read::tree(tex, 0),
            None => Err("write a percent sign as \\%".into()),
        };
        Self {
            tex: tex.unwrap_or_else(|| source.into()),
            is_display,
            tree,
        }
    }

    pub fn tree(&self) -> Result<&Node> {
        self.tree.as_ref().map_err(|reason| {
            let start: String = self.tex.trim().chars().take(80).collect();
            anyhow!("the formula ${start}$ cannot be set: {reason}")
        })
    }

    /// The TeX for a judge to set. A `%` on its last line would hide the end of the formula.
    pub fn tex_for_judge(&self) -> Result<&str> {
        if without_comments(&self.tex).is_none() {
            self.tree()?;
        }
        Ok(&self.tex)
    }
}

/// `None` if the last line has a comment.
fn without_comments(source: &str) -> Option<String> {
    let mut tex = String::new();
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => tex.extend([character].into_iter().chain(characters.next())),
            '%' => {
                characters.find(|&it| it == '\n')?;
                tex.push(' ');
            }
            _ => tex.push(character),
        }
    }
    Some(tex)
}

impl Node {
    fn class(&self) -> Class {
        match self {
            Self::Symbol(class, _) | Self::Changed(Change::Class(class), _) => *class,
            Self::Function(_) => Class::Operator,
            Self::Scripts(base, ..) => base.class(),
            _ => Class::Ordinary,
        }
    }

    fn changed(self, change: Change) -> Self {
        Self::Changed(change, Box::new(self))
    }
}
