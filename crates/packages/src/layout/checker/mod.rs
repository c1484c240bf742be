//! The built-in checkers as C++ in each judge's convention, and an adapter for the problem's own.

use crate::import;
use casewright_validators::Checker;

/// The first line of the C++. The name of the checker and its tolerances follow.
const HEADLINE: &str = "// Compares an output with the answer as casewright does: ";
const NAMES: [&str; 5] = ["tokens", "exact", "lines", "case-blind", "floats"];

#[derive(Clone, Copy)]
pub(super) enum Convention {
    Kattis,
    Testlib,
    /// As testlib, on the output of an interactor, which need not leave any.
    AfterInteractor,
    Cms,
}

pub(super) fn built_in(checker: Checker, convention: Convention) -> String {
    let (name, absolute, relative) = match checker {
        Checker::Exact => ("exact", 0.0, 0.0),
        Checker::Lines => ("lines", 0.0, 0.0),
        Checker::CaseBlind => ("case-blind", 0.0, 0.0),
        Checker::Floats { absolute, relative } => ("floats", absolute, relative),
        _ => ("tokens", 0.0, 0.0),
    };
    let main = match convention {
        Convention::Kattis => include_str!("kattis.cpp"),
        Convention::AfterInteractor => {
            concat!("#define AFTER_INTERACTOR\n", include_str!("testlib.cpp"))
        }
        Convention::Testlib => include_str!("testlib.cpp"),
        Convention::Cms => include_str!("cms.cpp"),
    };
    let mode = name.to_uppercase().replace('-', "_");
    format!(
        "{HEADLINE}{name} {absolute:?} {relative:?}\n\n\
         enum Mode {{ TOKENS, EXACT, LINES, CASE_BLIND, FLOATS }};\n\
         constexpr Mode MODE = {mode};\n\
         constexpr double ABSOLUTE_ERROR = {absolute:?}, RELATIVE_ERROR = {relative:?};\n\n{}\n{main}",
        include_str!("compare.cpp")
    )
}

/// The checker that [`built_in`] made `source` from, unless the source has been edited since.
fn recognise(source: &str, convention: Convention) -> Option<import::Checker> {
    let words: Vec<_> = source
        .lines()
        .next()?
        .strip_prefix(HEADLINE)?
        .split(' ')
        .collect();
    let [name, absolute, relative] = words[..] else {
        return None;
    };
    let (absolute, relative) = (absolute.parse().ok()?, relative.parse().ok()?);
    let name = NAMES.into_iter().find(|known| *known == name)?;
    let (original, found) = match name {
        "tokens" => (Checker::Tokens, import::Checker::Tokens),
        "exact" => (Checker::Exact, import::Checker::Named(name)),
        "lines" => (Checker::Lines, import::Checker::Named(name)),
        "case-blind" => (Checker::CaseBlind, import::Checker::Named(name)),
        _ => (
            Checker::Floats { absolute, relative },
            import::Checker::Floats { absolute, relative },
        ),
    };
    (built_in(original, convention) == source).then_some(found)
}

/// Takes `program` for the checker, or the built-in one that it spells out.
pub(super) fn adopt(
    reading: &mut import::Reading<'_>,
    program: import::ProgramOutline,
    convention: Convention,
) -> import::Result<()> {
    let source = reading.source;
    let text = source
        .has(&program.source)
        .then(|| source.lossy_text(&program.source));
    match text
        .transpose()?
        .and_then(|text| recognise(&text, convention))
    {
        Some(checker) => {
            reading.problem.files.remove(&program.source);
            reading.problem.checker = checker;
            reading
                .problem
                .groups
                .iter_mut()
                .for_each(|group| group.checker_args.clear());
        }
        None => reading.problem.checker = import::Checker::Program(program),
    }
    Ok(())
}

/// Appended to the C or C++ source of a checker of testlib's protocol, makes it answer CMS.
pub(super) const CMS_ADAPTER: &str = include_str!("cms_adapter.c");

/// The same for the judges that converters of Polygon packages hand it to.
pub(super) const KATTIS_ADAPTER: &str = include_str!("kattis_adapter.c");
