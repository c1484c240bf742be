//! The alternatives for words and for grids.

use super::sizes::length_key;
use super::{Place, Places, Row};
use crate::patterns::alternative::Rank::{self, Classic, Core, Few, High, Low, Rare};
use crate::patterns::alternative::{Alternative, Kind, Part};
use crate::recipe::codes;
use crate::shapes::attacks::polynomial::Collision;
use casewright_validators::Int;

#[rustfmt::skip]
const WORDS: &[Row] = &[
    (Core, "last-differs", ".shape=rise:10^9", "of one letter but for the last"),
    (Classic, "first-differs", ".shape=fall:2", "of one letter but for the first"),
    (Classic, "thue-morse", ".shape=thue-morse", "the Thue-Morse word"),
    (Classic, "fibonacci", ".shape=fibonacci", "the Fibonacci word"),
    (Classic, "palindromic", ".shape=palindromic", "a palindrome"),
    (Classic, "halves", ".shape=rise", "of one letter and then another"),
    (Classic, "cyclic", ".shape=consecutive", "the alphabet over and over"),
    (High, "nested", ".shape=nested", "nested"),
    (Low, "flat", ".shape=flat", "flat"),
    (Rare, "periodic", ".shape=periodic", "periodic"),
    (Rare, "runs", ".shape=runs", "in long runs"),
    (Rare, "sorted", ".shape=sorted", "sorted"),
    (Rare, "reversed", ".shape=reversed", "falling"),
];

/// The moduli of `anti-hash`, as a recipe has them and as numbers.
const MODULI: [(&str, Int); 4] = [
    ("10^9+7", 1_000_000_007),
    ("2^64", 1 << 64),
    ("998244353", 998_244_353),
    ("10^9+9", 1_000_000_009),
];
const BASES: [Int; 3] = [31, 131, 257];

/// The letters that a recipe can name as they are.
fn letters(place: &Place<'_>) -> Vec<char> {
    let alphabet = place.variable.kind.alphabet().unwrap_or_default();
    let is_plain = |letter: &char| letter.is_ascii_graphic() && !",:-{}".contains(*letter);
    alphabet
        .iter()
        .copied()
        .map(char::from)
        .filter(is_plain)
        .collect()
}

/// One part for all the words, since they matter most where they are alike.
pub(super) fn words(places: &Places<'_>) -> Option<Part> {
    let (words, letters) = (&places.words, letters(places.words.first()?));
    let names: Vec<_> = words.iter().map(|it| it.variable.name.as_str()).collect();
    let subject = names.join(", ");
    let each = |rank: Rank, name, about: &str, suffix: &str, value: &str| {
        let start = Alternative::new(rank, name, format!("{subject} {about}"));
        (words.iter()).fold(start, |it, word| {
            it.with(format!("{}{suffix}", word.key), value)
        })
    };
    let mut part = Part::new(Kind::Data, []);
    if let [first, second, ..] = letters[..] {
        let (last, two) = (letters[letters.len() - 1], format!("{first}{second}"));
        let mut periodic = each(Classic, "periodic", "of two letters in turn", "", &two);
        for word in words {
            periodic = periodic.with(format!("{}.shape", word.key), "consecutive");
        }
        part.alternatives.extend([
            each(
                High,
                "one-letter",
                &format!("all `{last}`"),
                "",
                &last.to_string(),
            ),
            each(
                Low,
                "one-letter",
                &format!("all `{first}`"),
                "",
                &first.to_string(),
            ),
            each(Few, "two-letters", "of two letters", "", &two),
            periodic,
        ]);
    }
    let alphabet = codes(words[0].variable.kind.alphabet().unwrap_or_default());
    let longest = words.iter().map(|word| word.high).max().unwrap_or(0);
    let mut attack = |shape: String, about: String, collision: &dyn Fn() -> Collision| {
        let block = (longest >= 16).then(|| collision().len() as Int);
        if let Some(block) = block.filter(|block| (2..=longest).contains(block)) {
            let shaped = each(Classic, "anti-hash", &about, ".shape", &shape);
            part.alternatives.push(in_blocks(places, shaped, block));
        }
    };
    for (text, modulus) in MODULI {
        let about = format!("colliding under polynomial hashes modulo {text}");
        let collision = || Collision::modulo(Some(modulus), &alphabet);
        attack(format!("anti-hash:{text}"), about, &collision);
    }
    // Otherwise the first of those covers them all.
    for base in BASES
        .into_iter()
        .filter(|_| alphabet.size() < 26 || longest < 1000)
    {
        let about = format!("colliding under the base {base} modulo 10^9+7");
        let collision = || Collision::birthday(Some(base), &alphabet);
        attack(format!("birthday:{base}"), about, &collision);
    }
    part.alternatives
        .extend(WORDS.iter().map(|&(rank, name, argument, about)| {
            let (suffix, value) = argument.split_once('=').unwrap_or_default();
            each(rank, name, about, suffix, value)
        }));
    Some(part)
}

/// Gives the first word both colliding blocks and every other word one, and makes positions fall
/// on the ends of the blocks, so that a solution comes to compare the two.
fn in_blocks(places: &Places<'_>, mut shaped: Alternative, block: Int) -> Alternative {
    for (index, word) in places.words.iter().enumerate() {
        let has_both = index == 0 && word.count == 1 && word.high >= 2 * block;
        let length = (block * (1 + Int::from(has_both))).clamp(word.low, word.high);
        if let Some(key) = length_key(places.format, word) {
            shaped = shaped.with(key, length.to_string());
        }
    }
    let ends = format!("min,min+{},min+{block},max", block - 1);
    let positions = places.lists.iter().filter(|place| place.is_index);
    positions.fold(shaped, |it, place| it.with(&place.key, &ends))
}

#[rustfmt::skip]
const GRIDS: &[Row] = &[
    (Core, "snake", ".shape=snake", "one long corridor"),
    (Classic, "spiral", ".shape=spiral", "a spiral"),
    (Classic, "maze", ".shape=maze", "a maze"),
    (Core, "field", ".shape=field:5", "open, with few obstacles"),
    (Classic, "field", ".shape=field:30", "with many obstacles"),
    (Classic, "checkered", ".shape=checkered", "checkered"),
    (Classic, "stripes", ".shape=columns", "in stripes"),
    (Classic, "diagonal", ".shape=diagonal", "split by a diagonal"),
    (Rare, "stripes", ".shape=rows", "in rows"),
    (Rare, "border", ".shape=border", "with a border"),
    (Rare, "blobs", ".shape=blobs", "with blobs"),
    (Rare, "single", ".shape=single", "empty but for one cell"),
    (Rare, "stacks", ".shape=stacks", "in stacks"),
];

#[rustfmt::skip]
const ARROWS: Row = (Core, "arrows", ".shape=arrows", "one route through every cell");

pub(super) fn grid(place: &Place<'_>) -> Part {
    let (letters, name) = (letters(place), &place.variable.name);
    let mut part = Part::new(Kind::Data, []);
    if letters.is_empty() {
        let bounds = super::numbers::BOUNDS.iter();
        part.alternatives
            .extend(bounds.map(|row| place.alternative(row)));
    }
    for (&letter, rank) in letters.iter().zip([High, Low, Classic, Classic]) {
        let others: String = letters.iter().filter(|&&other| other != letter).collect();
        let mostly = format!("{letter}:{},{others}:1", 9 * others.len());
        part.alternatives.extend([
            Alternative::new(rank, "uniform", format!("{name} all `{letter}`"))
                .with(&place.key, letter),
            Alternative::new(Classic, "mostly", format!("{name} mostly `{letter}`"))
                .with(&place.key, mostly),
        ]);
    }
    part.alternatives.push(place.alternative(&ARROWS));
    // Further letters are mostly single marks, such as a start, which a rule then places.
    let walls: String = letters.iter().take(2).collect();
    part.alternatives
        .extend(GRIDS.iter().map(|row| match letters.len() {
            3..=5 => place.alternative(row).with(&place.key, &walls),
            _ => place.alternative(row),
        }));
    part
}
