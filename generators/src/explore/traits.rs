//! What is special about an input, in words. Solutions tend to forget just these cases.

use super::Explorer;
use crate::solve::Interval;
use casewright_validators::format::{Item, Slot, Variable};
use casewright_validators::{Int, Record, Value};
use std::collections::{BTreeMap, HashSet};

/// How many single values are compared with each other.
const MAX_SINGLES: usize = 6;

impl Explorer<'_> {
    /// Phrases such as `N is least`, `K equals N` and `a is all negative`. O(n).
    pub fn traits(&self, input: &Record) -> Vec<String> {
        let mut by_slot = BTreeMap::new();
        gather(input, &mut by_slot);
        let header = self.header();
        let mut traits = self.of_statements(&by_slot);
        traits.extend(self.events(input));
        let mut singles = Vec::new();
        let mut lists = Vec::new();
        for variable in self.format.variables() {
            let values = by_slot.remove(&variable.slot).unwrap_or_default();
            let extent = self.rules.extents[self.rules.slots.cell(variable)];
            let is_single = header.contains(&variable.slot) && !variable.kind.is_word();
            let phrases = match values[..] {
                [] => continue,
                [value] if is_single => {
                    singles.push((variable, value));
                    of_single(value, extent)
                }
                _ => {
                    let phrases = of_list(&values, extent);
                    lists.push((variable, values));
                    phrases
                }
            };
            traits.extend(holding(&variable.name, &phrases));
        }
        singles.truncate(MAX_SINGLES);
        traits.extend(between_singles(&singles));
        for pair in lists.windows(2) {
            let names = format!("{} and {}", pair[0].0.name, pair[1].0.name);
            let are_columns = pair.iter().all(|(it, _)| !it.kind.is_word());
            traits.extend(holding(
                &names,
                &of_lists(&pair[0].1, &pair[1].1, are_columns),
            ));
        }
        for (list, values) in lists.iter().filter(|(it, _)| !it.kind.is_word()) {
            let held = singles.iter().filter(|(_, value)| values.contains(value));
            traits.extend(held.map(|(single, _)| format!("{} holds {}", list.name, single.name)));
        }
        traits
    }

    /// Which branches are taken, and how things lie to each other.
    fn of_statements(&self, by_slot: &BTreeMap<Slot, Vec<Int>>) -> Vec<String> {
        let values = |slot: Slot| by_slot.get(&slot).map_or(&[][..], Vec::as_slice);
        let mut traits = Vec::new();
        for branches in &self.branches {
            let taken = values(branches.slot);
            let phrases = [(taken.contains(&1), "holds"), (taken.contains(&0), "fails")];
            traits.extend(holding(&branches.condition.text, &phrases));
        }
        for item in self.format.items() {
            let Item::Table(table) = item else {
                continue;
            };
            for columns in &table.distinct_columns {
                if let [first, second] = columns[..]
                    && let [rows, columns] = [first, second].map(|at| &table.columns[at])
                    && !rows.kind.is_word()
                    && !columns.kind.is_word()
                {
                    let phrases = of_cells(values(rows.slot), values(columns.slot));
                    traits.extend(holding(&self.format.names[table.slot], &phrases));
                }
            }
        }
        traits
    }
}

/// Things that stand on different cells.
fn of_cells(rows: &[Int], columns: &[Int]) -> [(bool, &'static str); 3] {
    let cells: HashSet<_> = rows.iter().copied().zip(columns.iter().copied()).collect();
    let has_two = |steps: [(Int, Int); 2]| {
        let is_met = |&(row, column): &(Int, Int)| {
            steps
                .iter()
                .any(|(down, right)| cells.contains(&(row + down, column + right)))
        };
        cells.iter().any(is_met)
    };
    [
        (has_two([(0, 1), (1, 0)]), "has two side by side"),
        (has_two([(0, 2), (2, 0)]), "has two with one cell between"),
        (has_two([(1, 1), (1, -1)]), "has two corner to corner"),
    ]
}

/// The phrases that hold, each after its subject.
fn holding(subject: &str, phrases: &[(bool, &str)]) -> impl Iterator<Item = String> {
    let holding = phrases.iter().filter(|(holds, _)| *holds);
    holding.map(move |(_, phrase)| format!("{subject} {phrase}"))
}

/// Every number or letter of each slot, over all rounds.
fn gather(record: &Record, by_slot: &mut BTreeMap<Slot, Vec<Int>>) {
    for (slot, value) in &record.0 {
        let values = by_slot.entry(*slot).or_default();
        match value {
            Value::Number(number) => values.push(*number),
            Value::List(list) => values.extend(list),
            Value::Rows(rows) => values.extend(rows.iter().flatten()),
            Value::Rounds(rounds) => rounds.iter().for_each(|round| gather(round, by_slot)),
        }
    }
}

fn of_single(value: Int, extent: Interval) -> Vec<(bool, &'static str)> {
    vec![
        (value == extent.low, "is least"),
        (value == extent.low + 1, "is one above its least"),
        (value == extent.high, "is greatest"),
        (value == 0 && extent.low < 0, "is 0"),
        (value < 0, "is negative"),
    ]
}

fn of_list(values: &[Int], extent: Interval) -> Vec<(bool, &'static str)> {
    let first = values[0];
    let last = values[values.len() - 1];
    let kinds = values.iter().collect::<HashSet<_>>().len();
    let hull = values.iter().copied().map(Interval::point);
    let Interval { low, high } = hull.fold(Interval::EMPTY, Interval::join);
    let varies = kinds > 1;
    let is_symmetric = values.iter().eq(values.iter().rev());
    vec![
        (!varies && values.len() > 1, "is all equal"),
        (varies && kinds < values.len(), "repeats a value"),
        (kinds > 2 && kinds == values.len(), "repeats no value"),
        (varies && values.is_sorted(), "rises"),
        (varies && values.iter().rev().is_sorted(), "falls"),
        (varies && is_symmetric, "is a palindrome"),
        (high < 0, "is all negative"),
        (low < 0 && high > 0, "has both signs"),
        (extent.low < 0 && values.contains(&0), "holds 0"),
        (low == extent.low, "holds its least"),
        (high == extent.high, "holds its greatest"),
        (varies && first == low, "starts lowest"),
        (varies && first == high, "starts highest"),
        (varies && last == low, "ends lowest"),
        (varies && last == high, "ends highest"),
    ]
}

fn between_singles(singles: &[(&Variable, Int)]) -> Vec<String> {
    let mut traits = Vec::new();
    for (index, (later, value)) in singles.iter().enumerate() {
        for (earlier, other) in &singles[..index] {
            let relation = match value - other {
                0 => "equals",
                -1 => "is one below",
                1.. => "is above",
                _ => continue,
            };
            traits.push(format!("{} {relation} {}", later.name, earlier.name));
        }
    }
    traits
}

/// Two neighbours, which may be the ends of edges or of ranges. The letters of two words make no rows.
fn of_lists(left: &[Int], right: &[Int], are_columns: bool) -> [(bool, &'static str); 5] {
    let rows: HashSet<_> = left.iter().zip(right).collect();
    let has_turned = rows.iter().any(|&(a, b)| a != b && rows.contains(&(b, a)));
    let alike = are_columns && left.len() == right.len();
    [
        (left == right, "are the same"),
        (right.len() > left.len(), "grow in length"),
        (alike && rows.iter().any(|(a, b)| a == b), "meet in a row"),
        (alike && rows.len() < left.len(), "repeat a row"),
        (alike && has_turned, "repeat a row the other way round"),
    ]
}
