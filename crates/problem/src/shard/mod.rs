//! Splits work among machines, and puts the JSON of the parts together again.

mod by_test;

use anyhow::{Result, bail};
use casewright_run::digest::Digest;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::str::FromStr;

const MAX_PARTS: usize = 10_000;

/// Part `part`, from 1, of `of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    part: usize,
    of: usize,
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (part, of) = text.split_once('/').unwrap_or_default();
        match (part.parse(), of.parse()) {
            (Ok(part), Ok(of)) if 1 <= part && part <= of && of <= MAX_PARTS => {
                Ok(Self { part, of })
            }
            _ => bail!("write K/N, such as 2/4, with K from 1 to N and N at most {MAX_PARTS}"),
        }
    }
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, of: 1 };

    /// Items are dealt out in turn, since neighbours tend to cost alike.
    pub fn has(self, index: usize) -> bool {
        index % self.of == self.part - 1
    }

    pub fn is_first(self) -> bool {
        self.part == 1
    }
}

/// What the JSON of a part says under the key `shard`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Receipt {
    #[serde(flatten)]
    pub shard: Shard,
    /// Covers the suite, the sources and the options, so that parts of different runs are refused.
    pub work: Digest,
    #[serde(default)]
    pub split: Split,
    /// Where each of the things that it was dealt stands in the whole.
    pub positions: Vec<usize>,
    pub exit_code: u8,
}

/// What is dealt out.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    /// The solutions or the mutants of each problem.
    #[default]
    Rows,
    /// The tests of one solution. A failure in this part has made some `needless`, whichever part has them.
    Tests { needless: Vec<usize> },
    /// The packages of a folder.
    Problems,
}

/// A file's name, and what it holds.
pub type Part = (String, Value);

pub struct Merged {
    pub json: Value,
    /// That of the command which would have done all the work.
    pub exit_code: u8,
}

/// The parts may come in any order.
pub fn merge(parts: Vec<Part>) -> Result<Merged> {
    let (receipts, mut parts) = checked(parts)?;
    let exit_code = receipts.iter().map(|it| it.exit_code).max().unwrap_or(0);
    let mut json = parts[0].1.clone();
    if let Split::Problems = receipts[0].split {
        json["problems"] = in_order("problems", &receipts, &mut parts);
    } else if let Split::Tests { .. } = receipts[0].split {
        by_test::merge(&mut json, &receipts, &parts)?;
    } else if json.get("problems").is_some() {
        json["problems"] = merge_problems(&parts)?.into();
    } else if json.get("solutions").is_some() {
        merge_judgements(&mut json, &receipts, &mut parts);
    } else {
        merge_mutants(&mut json, &parts[1..]);
    }
    if let Some(keys) = json.as_object_mut() {
        keys.remove("shard");
    }
    Ok(Merged { json, exit_code })
}

/// All the parts of one piece of work, each once and in order.
fn checked(parts: Vec<Part>) -> Result<(Vec<Receipt>, Vec<Part>)> {
    let mut all = Vec::new();
    for (file, json) in parts {
        let Ok(receipt) = Receipt::deserialize(&json["shard"]) else {
            bail!("{file} is not what `judge` or `audit` prints with --shard and --json");
        };
        all.push((receipt, (file, json)));
    }
    all.sort_by_key(|(receipt, _)| receipt.shard.part);
    for [(a, (first, _)), (b, (second, _))] in all.array_windows() {
        if (a.work, a.shard.of) != (b.work, b.shard.of) {
            let cause = "the suite, the sources or the options differ";
            bail!("{first} and {second} are parts of different work: {cause}");
        } else if a.shard == b.shard {
            bail!("{first} and {second} are the same part");
        }
    }
    let of = all.first().map_or(1, |(it, _)| it.shard.of.max(1));
    let lacks = |&part: &usize| all.get(part - 1).is_none_or(|it| it.0.shard.part != part);
    if let Some(part) = (1..=of).find(lacks) {
        bail!("part {part} of {of} is missing");
    }
    Ok(all.into_iter().unzip())
}

/// A problem that failed in any part has failed.
fn merge_problems(parts: &[Part]) -> Result<Vec<Value>> {
    let count = parts[0].1["problems"].as_array().map_or(0, Vec::len);
    let merge_one = |index: usize| {
        let of_part = |(file, json): &Part| (file.clone(), json["problems"][index].clone());
        let parts: Vec<_> = parts.iter().map(of_part).collect();
        if let Some((_, failed)) = parts.iter().find(|(_, json)| json["error"].is_string()) {
            return Ok(failed.clone());
        }
        let mut merged = merge(parts)?;
        merged.json["exit_code"] = merged.exit_code.into();
        Ok(merged.json)
    };
    (0..count).map(merge_one).collect()
}

/// Joins the lists that the parts have under `key`.
fn in_order(key: &str, receipts: &[Receipt], parts: &mut [Part]) -> Value {
    let mut all = Vec::new();
    for (receipt, (_, json)) in receipts.iter().zip(parts) {
        all.extend(receipt.positions.iter().zip(take_list(json, key)));
    }
    all.sort_by_key(|(position, _)| **position);
    all.into_iter().map(|(_, it)| it).collect()
}

fn merge_judgements(whole: &mut Value, receipts: &[Receipt], parts: &mut [Part]) {
    whole["solutions"] = in_order("solutions", receipts, parts);

    let margins = |key: &'static str| {
        let margins = parts.iter().map(move |(_, json)| &json[key]);
        margins.filter_map(|margin| Some((margin["share"].as_f64()?, margin)))
    };
    let by_share = |a: &(f64, &Value), b: &(f64, &Value)| a.0.total_cmp(&b.0);
    let slowest = margins("slowest_accepted").max_by(by_share);
    let fastest = margins("fastest_too_slow").min_by(by_share);
    whole["slowest_accepted"] = slowest.map_or(Value::Null, |(_, it)| it.clone());
    whole["fastest_too_slow"] = fastest.map_or(Value::Null, |(_, it)| it.clone());

    let mut unjudged = Vec::new();
    for (_, json) in parts {
        unjudged.extend(take_list(json, "unjudged"));
    }
    unjudged.sort_by_cached_key(|it| it["source"].to_string());
    whole["unjudged"] = unjudged.into();
}

/// The first part has the rest of the audit. Counts add up, and lists are joined.
fn merge_mutants(whole: &mut Value, others: &[Part]) {
    let scores = whole["mutants"].as_array_mut().into_iter().flatten();
    for (index, score) in scores.enumerate() {
        for (key, value) in score.as_object_mut().into_iter().flatten() {
            let more = others.iter().map(|(_, json)| &json["mutants"][index][key]);
            if let Some(count) = value.as_u64() {
                let counts = more.filter_map(Value::as_u64);
                *value = counts.fold(count, u64::saturating_add).into();
            } else if let Some(mutants) = value.as_array_mut() {
                mutants.extend(more.filter_map(Value::as_array).flatten().cloned());
                let text = |it: &Value| it.as_str().map(String::from);
                mutants
                    .sort_by_key(|it| (text(&it["file"]), it["line"].as_u64(), text(&it["diff"])));
            }
        }
    }
}

fn take_list(json: &mut Value, key: &str) -> Vec<Value> {
    let list = json.get_mut(key).and_then(Value::as_array_mut);
    list.map(std::mem::take).unwrap_or_default()
}
