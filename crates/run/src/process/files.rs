//! File operations that the standard library has no portable call for.

use std::path::Path;
use std::{fs, io};

/// Lets the owner, and whoever else may read `path`, execute it.
pub(crate) fn make_executable(path: &Path) -> io::Result<()> {
    change_mode(path, |mode| mode | 0o500 | (mode & 0o044) >> 2)
}

/// Lets the owner list and empty `folder`, whatever mode it was created with.
pub(super) fn unlock_folder(folder: &Path) -> io::Result<()> {
    change_mode(folder, |mode| mode | 0o700)
}

#[cfg(unix)]
fn change_mode(path: &Path, change: fn(u32) -> u32) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let mode = fs::metadata(path)?.permissions().mode() & 0o777;
    if change(mode) == mode {
        Ok(())
    } else {
        fs::set_permissions(path, fs::Permissions::from_mode(change(mode)))
    }
}

#[cfg(not(unix))]
fn change_mode(path: &Path, _change: fn(u32) -> u32) -> io::Result<()> {
    fs::metadata(path).map(drop)
}

/// Swaps two folders in three steps. A failed step undoes the earlier ones, and nothing is ever deleted.
pub(super) fn exchange_by_renaming(a: &Path, b: &Path) -> io::Result<()> {
    let Some(parent) = a.parent() else {
        return Err(io::Error::other("a root folder cannot be moved"));
    };
    let spare = tempfile::TempDir::with_prefix_in(".exchange-", parent)?.keep();
    let parked = spare.join("folder");
    let result = rename_all(&[(a, &parked), (b, a), (&parked, b)]);
    // This fails, and so keeps the folder, if an undo left it parked.
    let _ = fs::remove_dir(&spare);
    result
}

fn rename_all(steps: &[(&Path, &Path)]) -> io::Result<()> {
    for (done, (from, to)) in steps.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            for (from, to) in steps[..done].iter().rev() {
                fs::rename(to, from)?;
            }
            return Err(error);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_holding(root: &Path, name: &str) -> std::path::PathBuf {
        let folder = root.join(name);
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("name"), name).unwrap();
        folder
    }

    #[test]
    fn both_ways_of_exchanging_swap_the_contents() {
        for exchange in [exchange_by_renaming, super::super::exchange_folders] {
            let root = tempfile::tempdir().unwrap();
            let a = folder_holding(root.path(), "a");
            let b = folder_holding(root.path(), "b");
            exchange(&a, &b).unwrap();
            assert_eq!(fs::read_to_string(a.join("name")).unwrap(), "b");
            assert_eq!(fs::read_to_string(b.join("name")).unwrap(), "a");
            assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
        }
    }

    #[test]
    fn a_failed_exchange_puts_the_first_folder_back() {
        let root = tempfile::tempdir().unwrap();
        let a = folder_holding(root.path(), "a");
        assert!(exchange_by_renaming(&a, &root.path().join("missing")).is_err());
        assert_eq!(fs::read_to_string(a.join("name")).unwrap(), "a");
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    }
}
