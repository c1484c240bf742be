//! Creates a problem folder: the small starter, or a copy of another problem.

use crate::cache::Files;
use crate::files;
use crate::lock::{self, Lock};
use crate::names::Name;
use crate::problem::{MANIFEST, Problem};
use anyhow::{Context, Result, anyhow, ensure};
use std::fs;
use std::path::Path;
use toml_edit::DocumentMut;

pub(crate) const SCHEMA: &str = "problem.schema.json";

const STARTER: [(&str, &str); 6] = [
    (MANIFEST, include_str!("starter/problem.toml")),
    ("input.format", include_str!("starter/input.format")),
    ("statement.en.md", include_str!("starter/statement.en.md")),
    (
        "solutions/reference.cpp",
        include_str!("starter/solutions/reference.cpp"),
    ),
    (
        "solutions/overflow.cpp",
        include_str!("starter/solutions/overflow.cpp"),
    ),
    ("tests/sample.in", include_str!("starter/tests/sample.in")),
];

/// Makes the folder `path`, which must be new or empty. The problem takes the folder's name.
pub(crate) fn scaffold(path: &Path, original: Option<&Problem>) -> Result<()> {
    let absolute = std::path::absolute(path)?;
    let name = absolute
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let name = Name::try_from(name).map_err(|reason| anyhow!(reason))?;
    let vacant = !path.exists()
        || path
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_none());
    ensure!(vacant, "{} already exists", path.display());
    let mut contents: Files = match original.map(|problem| &problem.folder) {
        Some(folder) => folder
            .list()
            .into_iter()
            .map(|file| Ok((file.clone(), folder.read(&file, files::MAX_DATA)?)))
            .collect::<Result<_>>()?,
        None => STARTER
            .map(|(file, text)| (file.into(), text.into()))
            .into(),
    };
    let mut manifest: DocumentMut = files::decode(&contents[MANIFEST], MANIFEST)?
        .parse()
        .context(MANIFEST)?;
    let decor = manifest["name"]
        .as_value()
        .map(|value| value.decor().clone())
        .unwrap_or_default();
    manifest["name"] = toml_edit::value(&*name);
    manifest["name"]
        .as_value_mut()
        .into_iter()
        .for_each(|value| *value.decor_mut() = decor.clone());
    manifest.remove("aliases");
    let text = manifest.to_string();
    let pointer = if text.contains("#:schema") {
        String::new()
    } else {
        format!("#:schema ./{SCHEMA}\n")
    };
    contents.insert(MANIFEST.into(), (pointer + &text).into());
    contents.insert(SCHEMA.into(), crate::problem::schema()?.into());
    if let Some(mut lock) = contents
        .remove(lock::FILE_NAME)
        .and_then(|text| Lock::parse(&files::decode(&text, lock::FILE_NAME).ok()?).ok())
    {
        lock.problem = name;
        contents.insert(lock::FILE_NAME.into(), lock.text()?.into());
    }
    write_all_or_none(path, &contents)
}

/// Half a problem would make the next attempt fail with "already exists".
fn write_all_or_none(folder: &Path, contents: &Files) -> Result<()> {
    let write =
        |(file, bytes): (&String, &Vec<u8>)| files::write_atomically(&folder.join(file), bytes);
    contents.iter().try_for_each(write).inspect_err(|_| {
        for file in contents.keys().map(|file| folder.join(file)) {
            let _ = fs::remove_file(&file);
            for parent in file
                .ancestors()
                .skip(1)
                .take_while(|parent| *parent != folder)
            {
                let _ = fs::remove_dir(parent);
            }
        }
    })
}
