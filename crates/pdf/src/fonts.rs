//! The fonts that are built in, and those of the machine.

use std::path::PathBuf;
use std::sync::OnceLock;
use typst_kit::fonts::{self, FontStore};

pub(crate) struct Fonts {
    /// Takes the place of the system's folders.
    folder: Option<PathBuf>,
    /// They cover Latin, Greek, Cyrillic and mathematics, alike on every machine.
    pub(super) built_in: FontStore,
    all: OnceLock<FontStore>,
}

fn built_in() -> FontStore {
    let mut store = FontStore::new();
    store.extend(fonts::embedded());
    store
}

impl Fonts {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            built_in: built_in(),
            all: OnceLock::new(),
        }
    }

    /// The first call reads every font of the machine, which may take seconds.
    pub(super) fn all(&self) -> &FontStore {
        self.all.get_or_init(|| {
            let mut store = built_in();
            match &self.folder {
                Some(folder) => store.extend(fonts::scan(folder)),
                None => store.extend(fonts::system()),
            }
            store
        })
    }
}

/// A font that has this character.
pub(super) fn advice(character: char) -> &'static str {
    match character {
        '\u{1100}'..='\u{11ff}' | '\u{3130}'..='\u{318f}' | '\u{ac00}'..='\u{d7ff}' => {
            "Noto Serif CJK KR (on Debian or Ubuntu: apt install fonts-noto-cjk)"
        }
        '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}' => {
            "Noto Serif CJK (on Debian or Ubuntu: apt install fonts-noto-cjk)"
        }
        '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}' => {
            "Noto Color Emoji (on Debian or Ubuntu: apt install fonts-noto-color-emoji)"
        }
        _ => "the Noto font of that script (on Debian or Ubuntu: apt install fonts-noto-core)",
    }
}
