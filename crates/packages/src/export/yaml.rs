//! Writes YAML that the judges' parsers, of versions 1.1 and 1.2, read alike.

use anyhow::Result;
use serde_json::Value;

/// Keys of the top level whose value is null are left out.
pub(crate) fn text(mut document: Value) -> Result<String> {
    if let Value::Object(keys) = &mut document {
        keys.retain(|_, value| !value.is_null());
    }
    // Symfony, which DOMjudge reads with, and PyYAML both keep every character of a quoted line.
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
    Ok(serde_saphyr::to_string_with_options(&document, options)?)
}
