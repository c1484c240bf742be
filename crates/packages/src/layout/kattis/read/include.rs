//! `include/LANGUAGE/`, whose files the judge puts beside every submission in that language.

use crate::import::{Reading, Result, file_name, stem};

/// Files for other languages, Python 2 among them, reach no solution that can be judged.
const FOLDERS: [&str; 7] = ["c", "cpp", "java", "kotlin", "python3", "rust", "default"];

pub(super) fn read(reading: &mut Reading<'_>) -> Result<()> {
    let source = reading.source;
    reading.copy_folder("include")?;
    for folder in FOLDERS.map(|name| format!("include/{name}")) {
        for file in source.files_below(&folder) {
            refuse_rival(reading, &folder, &file)?;
            if Reading::is_header(&file) {
                if !reading.problem.include.contains(&folder) {
                    reading.problem.include.push(folder.clone());
                }
            } else if reading.language_of(&file).is_some() {
                reading.problem.graders.push(file);
            } else if !file_name(&file).starts_with('.') {
                let what = "a file that solutions read as they run";
                return Err(reading.refusal(&file, what, "put its contents into a source"));
            }
        }
    }
    start_python(reading);
    Ok(())
}

/// A solution takes the headers beside the sources of its language first, and then those of any folder.
fn refuse_rival(reading: &Reading<'_>, folder: &str, file: &str) -> Result<()> {
    let source = reading.source;
    let is_source = |file: &String| reading.language_of(file).is_some();
    if folder != "include/default" && source.files_in(folder).iter().any(is_source) {
        return Ok(());
    }
    for other in FOLDERS {
        let rival = format!("include/{other}{}", &file[folder.len()..]);
        if source.has(&rival) && source.bytes(&rival)? != source.bytes(file)? {
            let what = format!("a file that only some languages get in place of {rival}");
            return Err(reading.refusal(file, what, "rename one"));
        }
    }
    Ok(())
}

/// A Python program starts from its first grader. That is an included `main.py` if there is one.
/// Other included files are libraries, so a grader is made that only runs the solution.
fn start_python(reading: &mut Reading<'_>) {
    let mut modules = reading.problem.graders.clone();
    modules.retain(|file| reading.language_of(file) == Some("python"));
    let Some(first) = modules.first() else {
        return;
    };
    let folder = first.split('/').take(2).collect::<Vec<_>>().join("/");
    let is_main = |file: &String| ["main", "__main__"].contains(&stem(file));
    let main = modules.into_iter().find(is_main).unwrap_or_else(|| {
        let path = format!("{folder}/main.py");
        let text = "import runpy\n\nrunpy.run_module(\"solution\", run_name=\"__main__\", alter_sys=True)\n";
        reading.put_text(&path, text.into());
        path
    });
    reading.problem.graders.retain(|file| *file != main);
    reading.problem.graders.insert(0, main);
}
