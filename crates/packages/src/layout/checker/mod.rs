//! The built-in checkers as C++ in each judge's convention, and an adapter for the problem's own.

use crate::import;
use casewright_validators::Checker;
use itertools::Itertools;

/// The first line of the C++. The name of the checker and its tolerances follow.
const HEADLINE: &str = "// Compares an output with the answer as casewright does: ";

#[derive(Clone, Copy)]
pub(super) enum Convention {
    Kattis,
    Testlib,
    /// As testlib, on the output of an interactor, which need not leave any.
    AfterInteractor,
    Cms,
}

fn name(checker: Checker) -> &'static str {
    match checker {
        Checker::Tokens | Checker::Cases => "tokens",
        Checker::Exact => "exact",
        Checker::Lines => "lines",
        Checker::CaseBlind => "case-blind",
        Checker::Floats { .. } => "floats",
    }
}

pub(super) fn built_in(checker: Checker, convention: Convention) -> String {
    let name = name(checker);
    let (absolute, relative) = match checker {
        Checker::Floats { absolute, relative } => (absolute, relative),
        _ => (0.0, 0.0),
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
    use Checker::{CaseBlind, Exact, Floats, Lines, Tokens};
    let headline = source.lines().next()?.strip_prefix(HEADLINE)?;
    let (absolute, relative) = headline.split(' ').flat_map(str::parse).collect_tuple()?;
    let floats = Floats { absolute, relative };
    let mut all = [Tokens, Exact, Lines, CaseBlind, floats].into_iter();
    Some(match all.find(|it| built_in(*it, convention) == source)? {
        Tokens => import::Checker::Tokens,
        Floats { .. } => import::Checker::Floats { absolute, relative },
        other => import::Checker::Named(name(other)),
    })
}

/// Takes `program` for the checker, or the built-in one that it spells out.
pub(super) fn adopt(
    reading: &mut import::Reading<'_>,
    program: import::ProgramOutline,
    convention: Convention,
) -> import::Result<()> {
    let problem = &mut reading.problem;
    if reading.source.has(&program.source)
        && let Some(checker) = recognise(&reading.source.lossy_text(&program.source)?, convention)
    {
        problem.files.remove(&program.source);
        problem.checker = checker;
        for group in &mut problem.groups {
            group.checker_args.clear();
        }
    } else {
        problem.checker = import::Checker::Program(program);
    }
    Ok(())
}

/// Appended to the C or C++ source of a checker of testlib's protocol, makes it answer CMS.
pub(super) const CMS_ADAPTER: &str = include_str!("cms_adapter.c");

/// The same for the judges that converters of Polygon packages hand it to.
pub(super) const KATTIS_ADAPTER: &str = include_str!("kattis_adapter.c");
