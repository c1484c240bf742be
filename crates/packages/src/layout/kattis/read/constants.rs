//! The `constants` of version 2025-09, which stand for `{{name}}` everywhere but in test data.

use super::metadata::Metadata;
use super::yaml;
use crate::import::{Content, Reading, Result};
use serde_json::Value;

const PROGRAM_FOLDERS: [&str; 5] = [
    "submissions",
    "include",
    "input_validators",
    "output_validator",
    "generators",
];

/// Each name with its value. A table gives `name.key` for each key, and `name` for `value`.
pub(super) struct Constants(Vec<(String, String)>);

impl Constants {
    pub(super) fn of(metadata: &Metadata) -> Self {
        let mut all = Vec::new();
        for (name, value) in metadata.constants.iter().flatten() {
            let mut add = |name: String, value: &Value| {
                all.extend(yaml::text(value).map(|text| (name, text)))
            };
            for (key, variant) in value.as_object().into_iter().flatten() {
                add(format!("{name}.{key}"), variant);
            }
            let plain = value.get("value").unwrap_or(value);
            add(name.clone(), plain);
            add(format!("{name}.value"), plain);
        }
        Self(all)
    }

    pub(super) fn fill(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (name, value) in &self.0 {
            text = text.replace(&format!("{{{{{name}}}}}"), value);
            text = text.replace(&format!("\\constant{{{name}}}"), value);
        }
        text
    }

    /// Puts the filled programs in place, where a later copy leaves them alone.
    pub(super) fn fill_programs(&self, reading: &mut Reading<'_>) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let source = reading.source;
        for file in PROGRAM_FOLDERS
            .iter()
            .flat_map(|folder| source.files_below(folder))
        {
            if reading.language_of(&file).is_none() && !Reading::is_header(&file) {
                continue;
            }
            if let Ok(text) = String::from_utf8(source.bytes(&file)?) {
                reading.put(&file, Content::Made(self.fill(&text).into_bytes()));
            }
        }
        Ok(())
    }
}
