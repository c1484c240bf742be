//! The layouts of other tools' packages. Each module holds the reader and the writer of one.

mod cms;
mod kattis;
mod library_checker;
mod plain;
mod polygon;

use crate::import::{ImportError, Outline, Reading, Result, Source, file_name};
use crate::program::Languages;

/// A layout that can be read.
#[derive(Clone, Copy)]
struct Reader {
    /// Files by which it is recognised.
    markers: &'static [&'static str],
    /// Fills the outline, and returns the name of the layout or of its dialect.
    read: fn(&mut Reading<'_>) -> Result<&'static str>,
}

/// Where a folder has the markers of several, the first wins.
const READERS: [Reader; 4] = [
    polygon::READER,
    kattis::READER,
    cms::READER,
    library_checker::READER,
];

/// Recognises the layout and reads the package. Returns the layout's name too.
pub(crate) fn read(source: &mut Source, languages: &Languages) -> Result<(&'static str, Outline)> {
    let (root, reader) = recognise(source)?;
    source.enter(&root);
    let mut reading = Reading::new(source, languages);
    let layout = (reader.read)(&mut reading)?;
    Ok((layout, reading.finish()?))
}

/// The problem may lie in a folder of the source, as it does in most zips.
fn recognise(source: &Source) -> Result<(String, Reader)> {
    let files = source.files_below("");
    let mut found: Vec<(&str, Reader)> = Vec::new();
    for reader in READERS {
        let markers = files
            .iter()
            .filter(|file| reader.markers.contains(&file_name(file)));
        let folders = markers.map(|file| file.rsplit_once('/').map_or("", |(folder, _)| folder));
        found.extend(folders.map(|folder| (folder, reader)));
    }
    found.sort_by_key(|(folder, _)| *folder);
    found.dedup_by(|(inner, _), (outer, _)| {
        outer.is_empty() || format!("{inner}/").starts_with(&format!("{outer}/"))
    });
    match found[..] {
        [] => Ok((plain::root(source), plain::READER)),
        [(folder, reader)] => Ok((folder.into(), reader)),
        _ => Err(ImportError::Several {
            place: source.show(""),
            found: found.iter().map(|(folder, _)| (*folder).into()).collect(),
        }),
    }
}
