//! `connected "."`, on a grid of letters.

use super::definition::{Breach, Check, Definition, Parameter, Verdict};
use crate::components::Components;
use crate::value::Int;

pub(super) const REGION: Definition = Definition {
    keyword: "connected",
    parameter: Parameter::Letters,
    check: Check::Grid(check),
    english: "the cells of {name} that hold {argument} form one region, joined by their sides",
    korean: "{name}에서 {argument} 칸은 상하좌우로 모두 연결되어 있다",
    cpp: Some(("require_region", include_str!("region.cpp"))),
};

fn check(rows: &[Vec<Int>], letters: &[u8]) -> Verdict {
    let width = rows.first().map_or(0, Vec::len);
    let cells = rows.iter().flatten();
    let inside: Vec<bool> = cells.map(|&cell| letters.contains(&(cell as u8))).collect();
    let members = || (0..inside.len()).filter(|&cell| inside[cell]);

    let mut components = Components::new(inside.len());
    for cell in members() {
        let left = (cell % width > 0).then(|| cell - 1);
        for neighbour in [left, cell.checked_sub(width)].into_iter().flatten() {
            if inside[neighbour] {
                components.join(cell as u32, neighbour as u32);
            }
        }
    }
    let Some(first) = members().next() else {
        return Ok(());
    };
    let Some(apart) = members().find(|&cell| components.root(cell as u32) != first as u32) else {
        return Ok(());
    };
    let label = |cell: usize| format!("[{}][{}]", cell / width, cell % width);
    let message = format!(
        "the cells of \"{}\" are not connected: no path joins {} and {}",
        String::from_utf8_lossy(letters),
        label(first),
        label(apart),
    );
    Breach::at(apart / width, apart % width, message)
}
