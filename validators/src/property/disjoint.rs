//! `disjoint`, for rows that are ranges.

use super::definition::{Breach, Check, Definition, Parameter, Point, Verdict};

pub(super) const DISJOINT: Definition = Definition {
    keyword: "disjoint",
    parameter: Parameter::None,
    check: Check::Points(disjoint),
    english: "no two of the ranges {name} share a value",
    korean: "구간 {topic} 서로 겹치지 않는다",
    cpp: Some(("require_disjoint", include_str!("disjoint.cpp"))),
};

fn disjoint(ranges: &[Point]) -> Verdict {
    if let Some(row) = ranges.iter().position(|(first, last)| first > last) {
        return Breach::at(row, 0, "this range ends before it starts");
    }
    let mut rows: Vec<_> = (0..ranges.len()).collect();
    rows.sort_unstable_by_key(|&row| (ranges[row], row));
    for pair in rows.windows(2) {
        if ranges[pair[1]].0 <= ranges[pair[0]].1 {
            let earlier = pair[0].min(pair[1]);
            let later = pair[0].max(pair[1]);
            let message = format!("range {} overlaps range {}", later + 1, earlier + 1);
            return Breach::at(later, 0, message);
        }
    }
    Ok(())
}
