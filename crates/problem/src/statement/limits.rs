//! The placeholders that state a problem's limits: those of its format, and its subtasks.

use super::template::Filling;
use crate::problem::{Group, Problem, choose_title};
use casewright_validators::format::Item;
use casewright_validators::prose::{Language, Prose};
use casewright_validators::{InputFormat, decimal};
use std::collections::BTreeMap;

/// `limits`, `limits.N`, `N.min`, `N.max`, `N.total` and each constant. Where several variables or
/// constants share a name, a placeholder for one value has that of the first.
pub(super) fn of_format(format: &InputFormat, language: Language) -> BTreeMap<String, Filling> {
    let prose = Prose::new(format, language);
    let list: Vec<_> = prose.limits().iter().map(|it| format!("- {it}")).collect();
    let mut values = BTreeMap::from([("limits".into(), Filling::Markdown(list.join("\n")))]);
    for constant in &format.constants {
        let value = constant.value.fixed().unwrap_or_default();
        let filling = Filling::Formula {
            plain: decimal(value, constant.decimals),
            math: prose.constant(constant),
        };
        values.entry(constant.name.clone()).or_insert(filling);
    }
    let mut names = Vec::new();
    for variable in format.variables() {
        names.push(&variable.name);
        let ends = [("min", &variable.low), ("max", &variable.high)];
        let total = variable.total.as_ref().map(|total| ("total", total));
        for (end, formula) in ends.into_iter().chain(total) {
            let filling = Filling::Formula {
                plain: variable.bound_text(formula),
                math: prose.bound(variable, formula),
            };
            values
                .entry(format!("{}.{end}", variable.name))
                .or_insert(filling);
        }
    }
    for item in format.items() {
        if let Item::Table(table) = item {
            names.push(&format.names[table.slot]);
        }
    }
    for name in names {
        let filling = Filling::Markdown(prose.limits_of(name));
        values.entry(format!("limits.{name}")).or_insert(filling);
    }
    values
}

/// A numbered list, for the statement in the language with this `code`.
pub(super) fn subtasks(problem: &Problem, code: &str) -> String {
    let language = Language::from_code(code);
    let mut lines = Vec::new();
    for group in &problem.groups {
        let Some(points) = group.points else { continue };
        let english = if points.0 == 1.0 { " point" } else { " points" };
        let unit = language.pick(english, "점");
        // Indented lines stay within their item.
        let text = description(group, code).trim().replace('\n', "\n    ");
        lines.push(format!("{}. ({points}{unit}) {text}", lines.len() + 1));
    }
    lines.join("\n")
}

/// The author's words come first. Those in another language are the last resort, and still truer
/// than saying that there is no constraint.
fn description(group: &Group, code: &str) -> String {
    let language = Language::from_code(code);
    match (group.descriptions.get(code), &group.format) {
        (Some(own), _) => own.clone(),
        (None, Some(format)) if !group.constraints.is_empty() => {
            Prose::new(format, language).constraints()
        }
        _ => {
            let none = language.pick("No additional constraints.", "추가 제한이 없다.");
            choose_title(&group.descriptions, code)
                .unwrap_or(none)
                .into()
        }
    }
}
