//! Joins the results of one solution on parts of a suite. Each part has presumed that the others' tests pass.

use super::{Part, Receipt, Split};
use crate::problem::{Points, Verdict};
use anyhow::{Result, bail};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// A test's entry in the JSON, with the whole JSON of its part.
type Ran<'a> = (&'a Value, &'a Value);

pub(super) fn merge(whole: &mut Value, receipts: &[Receipt], parts: &[Part]) -> Result<()> {
    if let Some((file, _)) = parts.iter().find(|(_, json)| !row_of(json).is_object()) {
        bail!("{file} has no result of a solution");
    }
    let ran = tests_that_matter(receipts, parts);
    let is = |(test, _): &Ran<'_>, verdict: Verdict| test["verdict"] == json!(verdict);
    let failures = ran.iter().filter(|it| !is(it, Verdict::Accepted));
    let failure = failures.min_by_key(|it| is(it, Verdict::Partial));
    let by = |key: &'static str| {
        move |a: &&Ran<'_>, b: &&Ran<'_>| number(&a.0[key]).total_cmp(&number(&b.0[key]))
    };
    let slowest = ran.iter().max_by(by("seconds"));

    // The part with the failure has the verdict, and with none, the slowest has the margin.
    if let Some((_, part)) = failure.or(slowest) {
        whole.clone_from(part);
    }
    let row = &mut whole["solutions"][0];
    for key in ["seconds", "memory"] {
        if let Some((test, _)) = ran.iter().max_by(by(key)) {
            row[key] = test[key].clone();
        }
    }
    if failure.is_none() {
        row["dialogue"] = row_of(&parts[0].1)["dialogue"].clone();
    }
    row["tests"] = ran.iter().map(|(test, _)| (*test).clone()).collect();
    take_least_scores(row, parts);
    Ok(())
}

fn row_of(part: &Value) -> &Value {
    &part["solutions"][0]
}

fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn number(json: &Value) -> f64 {
    json.as_f64().unwrap_or_default()
}

/// Those that a single run would have run, in order.
fn tests_that_matter<'a>(receipts: &[Receipt], parts: &'a [Part]) -> Vec<Ran<'a>> {
    let mut dropped = BTreeSet::<usize>::new();
    let mut ran = BTreeMap::new();
    for (receipt, (_, json)) in receipts.iter().zip(parts) {
        if let Split::Tests { needless } = &receipt.split {
            dropped.extend(needless);
        }
        let tests = list(&row_of(json)["tests"]).iter().map(|test| (test, json));
        ran.extend(receipt.positions.iter().copied().zip(tests));
    }
    ran.retain(|position, _| !dropped.contains(position));
    ran.into_values().collect()
}

fn take_least_scores(row: &mut Value, parts: &[Part]) {
    let rows = || parts.iter().map(|(_, json)| row_of(json));
    let Some(subtasks) = row["subtask_scores"].as_array_mut() else {
        return;
    };
    let mut score = 0.0;
    for (index, subtask) in subtasks.iter_mut().enumerate() {
        let all = rows().map(|it| &it["subtask_scores"][index]);
        if let Some(least) =
            all.min_by(|a, b| number(&a["points"]).total_cmp(&number(&b["points"])))
        {
            subtask.clone_from(least);
        }
        score += number(&subtask["points"]);
    }
    row["score"] = json!(Points(score));
    if let Some(passed) = row["subtasks"].as_array_mut() {
        passed.retain(|name| rows().all(|it| list(&it["subtasks"]).contains(name)));
    }
}
