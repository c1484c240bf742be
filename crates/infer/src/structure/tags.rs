//! Recognises tagged queries that plain rows explain just as well: the forms are equally wide, or
//! the tag happens to count the last values.

use super::matcher::Matcher;
use super::{Count, Ending, Form, Item, Outlines};

/// `items`, with a choice in place of rows wherever their first column behaves as a tag.
pub(super) fn split_rows(outlines: &Outlines, mut items: Vec<Item>) -> Vec<Item> {
    for position in 0..rounds(&mut items).len() {
        let mut trial = items.clone();
        let row = rounds(&mut trial).swap_remove(position);
        let width = match *row {
            Item::Line(line) if line.leading >= 2 => line.leading,
            _ => continue,
        };
        *row = Item::Choose(Vec::new());
        if Matcher::new(outlines).explains_all(&mut trial)
            && let Item::Choose(forms) = rounds(&mut trial).swap_remove(position)
            && are_tags(forms, width)
        {
            items = trial;
        }
    }
    items
}

/// The item of each block that has only one. `N-1` rows are left out, as they are the edges of a tree.
fn rounds(items: &mut [Item]) -> Vec<&mut Item> {
    let mut found = Vec::new();
    for item in items {
        let Item::Repeat(ending, body) = item else {
            continue;
        };
        if !matches!(body[..], [Item::Line(_) | Item::Choose(_)]) {
            found.extend(rounds(body));
        } else if !matches!(ending, Ending::Counted(Count::Linear { plus: -1, .. })) {
            found.push(&mut body[0]);
        }
    }
    found
}

fn are_tags(forms: &[Form], width: usize) -> bool {
    let lines: usize = forms.iter().map(|form| form.lines).sum();
    if forms.len() < 2 || lines < 2 * forms.len() {
        return false;
    }
    let digit = |form: &Form| form.tag.parse().ok();
    let digits: Vec<i32> = forms.iter().filter_map(digit).collect();
    let Some(&last) = digits.iter().max() else {
        return true;
    };
    let numbered = digits.len() == forms.len() && last <= (digits.len() as i32).min(5);
    let stands_out = forms.iter().any(|form| form.largest > 2 * last);
    numbered && stands_out && (lines >= 30 || (width >= 3 && forms.len() == 2))
}
