//! Ties the cached copy of another tool's package to the files that the user knows.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf, absolute};

#[derive(Debug)]
pub struct Package {
    /// The argument that names it in a command.
    pub path: PathBuf,
    /// Where its files start. This may be a folder below `path`, also inside a zip.
    pub root: PathBuf,
    /// The path below `root` of each file and folder of the copy that comes from there.
    pub origins: BTreeMap<String, String>,
}

impl Package {
    /// A file that only the copy has keeps its bare name.
    pub(super) fn show(&self, name: &str) -> String {
        let Some(origin) = self.origins.get(name) else {
            return name.into();
        };
        let root = self.root.strip_prefix(".").unwrap_or(&self.root);
        root.join(origin).display().to_string()
    }

    /// What the copy calls one of the package's files or folders.
    pub fn name_in_copy(&self, path: &Path) -> Option<&str> {
        let look_up = |resolve: fn(&Path) -> std::io::Result<PathBuf>| {
            let (path, root) = (resolve(path).ok()?, resolve(&self.root).ok()?);
            let inside = path.strip_prefix(root).ok()?;
            let is_it = |(_, origin): &(&String, &String)| Path::new(origin) == inside;
            let found = self.origins.iter().filter(is_it);
            // Of several copies of a file, the one that has kept its name is the program.
            let (name, _) = found.min_by_key(|(name, origin)| name != origin)?;
            Some(name.as_str())
        };
        // A path through a zip has no canonical form, and that of a link names another file.
        look_up(|it| absolute(it)).or_else(|| look_up(Path::canonicalize))
    }
}
