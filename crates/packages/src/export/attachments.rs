//! The files that contestants download, such as a testing tool.

use super::Package;
use anyhow::Result;
use casewright_problem::ATTACHMENTS;

impl Package<'_> {
    /// Copies them into `folder`, and returns their paths there.
    pub(crate) fn add_attachments(&mut self, folder: &str) -> Result<Vec<String>> {
        let mut paths = Vec::new();
        for file in self.problem.attachments() {
            let path = format!("{folder}{}", &file[ATTACHMENTS.len()..]);
            self.add_attachment(&file, &path)?;
            paths.push(path);
        }
        Ok(paths)
    }

    /// The same, for a judge that offers only the files that lie directly in `folder`.
    pub(crate) fn add_flat_attachments(&mut self, folder: &str) -> Result<Vec<String>> {
        let mut paths = Vec::new();
        for file in self.problem.attachments() {
            let name = file[ATTACHMENTS.len() + 1..].replace('/', "-");
            let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
            let path = self.vacant(folder, stem, ending);
            if path[folder.len()..] != file[ATTACHMENTS.len()..] {
                self.warn(format!("the attachment {file} becomes {path}"));
            }
            self.add_attachment(&file, &path)?;
            paths.push(path);
        }
        Ok(paths)
    }

    fn add_attachment(&mut self, file: &str, path: &str) -> Result<()> {
        match String::from_utf8(self.problem.read(file)?) {
            Ok(text) if text.starts_with("#!") => self.add_script(path, text),
            Ok(text) => self.add(path, text),
            Err(binary) => self.add(path, binary.into_bytes()),
        }
        Ok(())
    }
}
