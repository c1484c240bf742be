//! Sorts the files of a class by student, and lays out each student's files in a folder.

use super::listing::{Item, Kind, Lister, Room, Usable, is_lack_of_room};
use super::names::{self, ProblemNames, stem};
use super::{Options, Skipped, project};
use crate::task::needs;
use anyhow::{Context, Result};
use casewright_run::digest::Digest;
use casewright_run::process;
use casewright_run::program::split;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// How many zips may lie one within another, inside the class.
const MAX_DEPTH: usize = 3;
/// The endings of files that lie beside the students' work, and are nobody's submission.
const NOTES: [&str; 18] = [
    "", "ans", "class", "csv", "exe", "format", "in", "json", "lock", "log", "md", "o", "out",
    "toml", "tsv", "xlsx", "yaml", "yml",
];

#[derive(Default)]
pub(super) struct Student {
    pub name: String,
    /// The path of their folder or first file, as a command line would name it.
    pub label: String,
    /// Where their files are laid out. Loose sources share one, with the headers beside them.
    pub folder: PathBuf,
    pub files: Vec<Handed>,
    /// The files that could not be read, each with the reason.
    pub faults: Vec<Skipped>,
    /// The names of the files that are neither code nor outputs.
    pub others: Vec<String>,
}

/// A file that a student has handed in.
pub(super) struct Handed {
    /// Its path in [`Student::folder`].
    pub name: String,
    pub label: String,
    pub kind: Kind,
}

impl Student {
    /// The sources and outputs.
    pub(super) fn work(&self) -> impl Iterator<Item = &Handed> {
        self.files.iter().filter(|it| it.kind != Kind::Header)
    }

    pub(super) fn headers(&self) -> impl Iterator<Item = &Handed> {
        self.files.iter().filter(|it| it.kind == Kind::Header)
    }
}

impl Handed {
    /// Its name without any folder.
    pub(super) fn base(&self) -> &str {
        split(&self.name).1
    }
}

/// The files of one student before they are laid out, each with the student's own name for it.
#[derive(Default)]
struct Pile {
    student: String,
    place: String,
    is_loose: bool,
    items: Vec<(String, Item)>,
}

pub(super) struct Sorter<'a> {
    pub lister: Lister<'a>,
    /// The folder or zip of the class.
    pub top: &'a Path,
    pub names: &'a ProblemNames,
    pub options: &'a Options,
    pub skipped: Vec<Skipped>,
}

impl Sorter<'_> {
    /// In natural order.
    pub(super) fn students(&mut self, items: Vec<Item>) -> Result<Vec<Student>> {
        let shared = self.lister.store.join("loose");
        let (piles, notes) = self.piles(items);
        let mut beside = Student {
            folder: shared.clone(),
            ..Student::default()
        };
        for (name, item) in notes {
            self.lay_out(&mut beside, &name, item, &mut { Room::STUDENT }, MAX_DEPTH)?;
        }
        self.skipped.append(&mut beside.faults);
        let mut students = Vec::new();
        for (number, pile) in piles.into_iter().enumerate() {
            process::check_interrupt()?;
            let folder = match pile.is_loose {
                true => shared.clone(),
                false => self.lister.store.join(format!("student-{number}")),
            };
            let mut student = Student {
                name: pile.student,
                label: self.label(&pile.place),
                folder,
                ..Student::default()
            };
            let mut room = Room::STUDENT;
            for (name, item) in pile.items {
                self.lay_out(&mut student, &name, item, &mut room, 0)?;
            }
            students.push(student);
        }
        Ok(students)
    }

    fn label(&self, path: &str) -> String {
        let whole = self.top.join(path).display().to_string();
        whole.trim_end_matches(['/', '\\']).into()
    }

    /// Also returns the files at the top that belong to nobody.
    fn piles(&self, mut items: Vec<Item>) -> (Vec<Pile>, Vec<(String, Item)>) {
        items.sort_by(|a, b| natord::compare(&a.path, &b.path));
        let (root, is_one_student) = self.root(&items);
        let below = |item: &Item| Some(item.path.strip_prefix(&root)?.to_owned());
        let paths = items.iter().filter_map(|it| it.path.strip_prefix(&root));
        let paths: Vec<_> = paths.filter(|path| !is_note(path)).collect();
        let is_canvas = names::are_from_canvas(&paths);
        let mut piles: BTreeMap<(String, bool), Pile> = BTreeMap::new();
        let mut notes = Vec::new();
        for item in items {
            let Some(path) = below(&item).filter(|path| !path.is_empty()) else {
                notes.push((split(&item.path).1.to_owned(), item));
                continue;
            };
            let owner = match is_one_student {
                true => Some((self.name_of_whole(&root), path.clone())),
                false => self.owner(&path, item.kind, is_canvas),
            };
            let Some((student, name)) = owner else {
                notes.push((path, item));
                continue;
            };
            let is_named_by_student = name == path && !is_one_student;
            let is_loose =
                is_named_by_student && item.kind == Kind::Source && !self.options.is_contest;
            // `sum.c` and `sum.py` side by side are two solutions.
            let key = if is_loose { &path } else { &student };
            let pile = piles.entry((key.clone(), is_loose)).or_default();
            if pile.items.is_empty() {
                let first = path.split('/').next().unwrap_or_default();
                pile.place = root.clone() + if is_one_student { "" } else { first };
                pile.student = student;
                pile.is_loose = is_loose;
            }
            pile.items.push((name, item));
        }
        let mut piles: Vec<_> = piles.into_values().collect();
        // A report that lies beside a loose source of the same name is no further student.
        let loose = piles.iter().filter(|pile| pile.is_loose);
        let loose: BTreeSet<_> = loose.map(|pile| pile.student.clone()).collect();
        let is_report = |pile: &mut Pile| {
            let is_unread = pile.items.iter().all(|(_, it)| it.kind == Kind::Other);
            is_unread && loose.contains(&pile.student)
        };
        notes.extend(piles.extract_if(.., is_report).flat_map(|pile| pile.items));
        piles.sort_by(|a, b| natord::compare(&a.place, &b.place));
        if is_canvas {
            piles.iter_mut().for_each(|it| self.restore_names(it));
        }
        (piles, notes)
    }

    /// The student whose file this is, and its name among their files.
    fn owner(&self, path: &str, kind: Kind, is_canvas: bool) -> Option<(String, String)> {
        let upload = match is_canvas {
            true => names::from_canvas(path),
            false => names::from_moodle(path),
        };
        if let Some(upload) = upload {
            return Some((upload.student, upload.file.into()));
        }
        if let Some((folder, file)) = path.split_once('/') {
            return Some((folder.into(), file.into()));
        }
        if kind == Kind::Header || (kind != Kind::Source && is_note(path)) {
            return None;
        }
        let mut student = stem(self.lister.without_txt(path));
        if self.options.is_contest {
            student = self.names.strip_from(student);
        }
        Some((student.into(), path.into()))
    }

    /// Programs refer to their files by the names that those had before Canvas numbered them.
    fn restore_names(&self, pile: &mut Pile) {
        let mut taken: BTreeSet<_> = pile.items.iter().map(|it| it.0.clone()).collect();
        for (name, _) in &mut pile.items {
            let plain = names::without_upload_number(name);
            if self.names.called(stem(name)).is_none() && taken.insert(plain.clone()) {
                *name = plain;
            }
        }
    }

    /// The path of the folder in which the students begin, past any that only wrap them, and
    /// whether that folder is all one student's work.
    fn root<'i>(&self, items: &'i [Item]) -> (String, bool) {
        let mut root = String::new();
        loop {
            let below = |item: &'i Item| Some((item.path.strip_prefix(&root)?, item));
            let mut inside: Vec<_> = items.iter().filter_map(below).collect();
            inside.retain(|(path, _)| !path.is_empty());
            if self.is_one_students_work(&inside) {
                return (root, true);
            }
            let is_work =
                |(path, item): &(&str, &Item)| item.kind == Kind::Source || !is_note(path);
            let work = inside.into_iter().filter(is_work);
            let tops = work.filter_map(|(path, _)| path.split_inclusive('/').next());
            let tops: BTreeSet<_> = tops.collect();
            match Vec::from_iter(tops)[..] {
                [only] if only.ends_with('/') && names::from_moodle(only).is_none() => root += only,
                _ => return (root, false),
            }
        }
    }

    fn is_one_students_work(&self, inside: &[(&str, &Item)]) -> bool {
        let of_kind = |kind| inside.iter().filter(move |(_, item)| item.kind == kind);
        let is_output_at_top = |path: &str| {
            let mut problems = self.lister.problems.iter();
            problems.any(|it| needs::folder_of_output(it, path) == Some(""))
        };
        if of_kind(Kind::Output).any(|(path, _)| is_output_at_top(path)) {
            return true;
        }
        let sources: Vec<_> = of_kind(Kind::Source).map(|(path, _)| *path).collect();
        if sources.is_empty() || of_kind(Kind::Zip).next().is_some() {
            return false;
        }
        let mut tops = sources.iter().filter_map(|path| path.split('/').next());
        if self.options.is_contest {
            return tops.all(|top| self.names.called(stem(top)).is_some());
        }
        if tops.all(|top| ["src", "test", "tests"].contains(&top)) {
            return true;
        }
        let is_main =
            |path: &&str| stem(self.lister.without_txt(path)).eq_ignore_ascii_case("main");
        let has_header = |path: &&str| {
            !path.contains('/') && of_kind(Kind::Header).any(|(it, _)| stem(it) == stem(path))
        };
        // Names alone would take a class for a project, if one student called a file `main.c`.
        let stored = of_kind(Kind::Source).filter_map(|(path, item)| {
            let bytes = item.bytes.as_ref()?.as_deref().ok()?;
            Some((self.lister.without_txt(path), bytes))
        });
        (sources.iter().any(is_main) || sources.iter().any(has_header))
            && project::is_one_program(&stored.collect::<Vec<_>>())
    }

    fn name_of_whole(&self, root: &str) -> String {
        let whole = self.top.join(root);
        let whole = whole.canonicalize().unwrap_or(whole);
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        name.strip_suffix(".zip").unwrap_or(&name).into()
    }

    /// Puts a file, or the files of a zip, into the student's folder.
    fn lay_out(
        &mut self,
        student: &mut Student,
        name: &str,
        item: Item,
        room: &mut Room,
        depth: usize,
    ) -> Result<()> {
        let file = self.label(&item.path);
        let outcome = match item.bytes {
            None if item.kind == Kind::Folder => Ok(()),
            None => {
                student.others.push(name.into());
                let reason = "it is no source in a known language".into();
                self.skipped.push(Skipped { file, reason });
                return Ok(());
            }
            Some(Err(reason)) => Err(reason),
            Some(Ok(_)) if item.kind == Kind::Zip && depth == MAX_DEPTH => {
                Err(format!("it lies inside {MAX_DEPTH} other zips"))
            }
            Some(Ok(zip)) if item.kind == Kind::Zip => match self.lister.zip(&zip, room)? {
                Ok(items) => {
                    for mut inner in items {
                        let name = format!("{name}/{}", inner.path);
                        inner.path = format!("{}/{}", item.path, inner.path);
                        self.lay_out(student, &name, inner, room, depth + 1)?;
                    }
                    Ok(())
                }
                Err(reason) => Err(reason),
            },
            Some(Ok(bytes)) => {
                let name = self.lister.without_txt(name).replace([':', '\\'], "_");
                let placed = self.place(&bytes, &student.folder.join(&name))?;
                let (label, kind) = (file.clone(), item.kind);
                if placed.is_ok() && student.files.iter().all(|it| it.name != name) {
                    student.files.push(Handed { name, label, kind });
                }
                placed
            }
        };
        if let Err(reason) = outcome {
            student.faults.push(Skipped { file, reason });
        }
        Ok(())
    }

    /// The inner error is the file's own fault.
    fn place(&self, from: &Path, to: &Path) -> Result<Usable<()>> {
        let place = || {
            if to.exists() && Digest::of_file(from)? != Digest::of_file(to)? {
                return Err(io::Error::other("two different files have this name"));
            }
            fs::create_dir_all(to.parent().unwrap_or(to))?;
            match from.starts_with(self.lister.store) {
                true => fs::rename(from, to),
                false => fs::copy(from, to).map(drop),
            }
        };
        match place() {
            Err(error) if is_lack_of_room(&error) => {
                Err(error).with_context(|| format!("cannot write {}", to.display()))
            }
            placed => Ok(placed.map_err(|error| error.to_string())),
        }
    }
}

/// Whether a path at the top of the class names one of the teacher's own files.
fn is_note(path: &str) -> bool {
    let lower = path.to_lowercase();
    let ending = lower.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_about_folder = ["readme", "index", "cmakelists"].contains(&stem(&lower));
    let is_upload = names::from_moodle(path).is_some() || names::from_canvas(path).is_some();
    !path.contains('/') && !is_upload && (NOTES.contains(&ending) || is_about_folder)
}
