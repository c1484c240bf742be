//! A folder of sources and data, on disk or inside the binary.

use crate::bundle::Bundle;
use crate::files;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub enum Folder {
    Disk(PathBuf),
    Bundled(&'static Bundle),
}

impl Folder {
    pub fn on_disk(&self) -> Option<&Path> {
        match self {
            Self::Disk(path) => Some(path),
            Self::Bundled(_) => None,
        }
    }

    /// How a message names one of its files.
    pub fn show(&self, name: &str) -> String {
        match self {
            Self::Disk(path) if path == Path::new(".") => name.into(),
            Self::Disk(path) => path.join(name).display().to_string(),
            Self::Bundled(bundle) => format!("{}/{name}", bundle.name),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        match self {
            Self::Disk(path) => path.join(name).is_file(),
            Self::Bundled(bundle) => bundle.file(name).is_some(),
        }
    }

    /// Refuses a link that leads out of the folder.
    pub fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        match self {
            Self::Disk(root) => {
                let path = root.join(name);
                if let (Ok(real), Ok(root)) = (path.canonicalize(), root.canonicalize())
                    && !real.starts_with(root)
                {
                    let name = self.show(name);
                    bail!("{name} is a link that leads outside its folder; copy the file instead");
                }
                files::read(&path, limit)
            }
            Self::Bundled(bundle) => bundle
                .file(name)
                .map(Vec::from)
                .with_context(|| format!("there is no {}", self.show(name))),
        }
    }

    pub fn text(&self, name: &str) -> Result<String> {
        let bytes = self.read(name, files::MAX_TEXT)?;
        Ok(files::decode(&bytes, self.show(name))?)
    }

    pub fn has_folder(&self, name: &str) -> bool {
        match self {
            Self::Disk(path) => path.join(name).is_dir(),
            Self::Bundled(_) => !self.list_below(name, usize::MAX).is_empty(),
        }
    }

    /// The relative paths of its files, sorted, without hidden ones and built suites.
    pub fn list(&self) -> Vec<String> {
        self.list_below("", usize::MAX)
    }

    /// Those files of [`Self::list`] that lie in one of its folders, at most `depth` levels down.
    pub fn list_below(&self, folder: &str, depth: usize) -> Vec<String> {
        let root = match self {
            Self::Disk(root) => root,
            Self::Bundled(bundle) => {
                let names = bundle.files.iter().map(|&(name, _)| name);
                let is_below = |name: &&str| Path::new(name).starts_with(folder) && *name != folder;
                return names.filter(is_below).map(Into::into).collect();
            }
        };
        let wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && name != "suites"
        };
        let relative = |entry: walkdir::DirEntry| {
            let path = entry.path().strip_prefix(root).ok()?;
            Some(path.to_str()?.replace('\\', "/"))
        };
        let entries = walkdir::WalkDir::new(root.join(folder))
            .min_depth(1)
            .max_depth(depth)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(wanted);
        let files = entries.flatten().filter(|entry| entry.path().is_file());
        files.filter_map(relative).collect()
    }
}
