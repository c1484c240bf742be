//! The alternatives for words and for grids.

use super::numbers::BOUNDS;
use super::sizes::length_key;
use super::{Row, Subject, Subjects};
use crate::patterns::alternative::Rank::{self, Classic, Core, Few, High, Low, Rare};
use crate::patterns::alternative::{Alternative, Part, PartKind};
use crate::patterns::argument::Demand::{self, Only, Shaped};
use crate::patterns::argument::Number::{self, AboveMin, Fixed, Max, Min, Power};
use crate::patterns::argument::{shaped, shaped_with};
use crate::recipe::codes;
use crate::shapes::Shape::{self, Attack, Brackets, Grid, Sequence};
use crate::shapes::attacks::AttackShape::{Birthday, Polynomial};
use crate::shapes::attacks::polynomial::Collision;
use crate::shapes::brackets::BracketShape;
use crate::shapes::grid::GridShape::*;
use crate::shapes::sequence::SequenceShape::*;
use casewright_validators::Int;

#[rustfmt::skip]
const WORDS: &[Row] = &[
    (Core, "last-differs", Shaped(Sequence(Rise), Some(Power(10, 9, 0))), "of one letter but for the last"),
    (Classic, "first-differs", shaped_with(Sequence(Fall), 2), "of one letter but for the first"),
    (Classic, "thue-morse", shaped(Sequence(ThueMorse)), "the Thue-Morse word"),
    (Classic, "fibonacci", shaped(Sequence(Fibonacci)), "the Fibonacci word"),
    (Classic, "palindromic", shaped(Sequence(Palindromic)), "a palindrome"),
    (Classic, "halves", shaped(Sequence(Rise)), "of one letter and then another"),
    (Classic, "cyclic", shaped(Sequence(Consecutive)), "the alphabet over and over"),
    (High, "nested", shaped(Brackets(BracketShape::Nested)), "nested"),
    (Low, "flat", shaped(Brackets(BracketShape::Flat)), "flat"),
    (Rare, "periodic", shaped(Sequence(Periodic)), "periodic"),
    (Rare, "runs", shaped(Sequence(Runs)), "in long runs"),
    (Rare, "sorted", shaped(Sequence(Sorted)), "sorted"),
    (Rare, "reversed", shaped(Sequence(Reversed)), "falling"),
];

/// The moduli of `anti-hash`, as a recipe has them and as numbers.
const MODULI: [(Number, Int); 4] = [
    (Power(10, 9, 7), 1_000_000_007),
    (Power(2, 64, 0), 1 << 64),
    (Fixed(998_244_353), 998_244_353),
    (Power(10, 9, 9), 1_000_000_009),
];
const BASES: [Int; 3] = [31, 131, 257];
/// Shorter words are not worth the search for two that collide.
const SHORTEST_COLLISION: Int = 16;

/// The letters that a recipe can name as they are.
fn letters(subject: &Subject<'_>) -> Vec<char> {
    let alphabet = subject.variable.kind.alphabet().unwrap_or_default();
    let is_plain = |letter: &char| letter.is_ascii_graphic() && !",:-{}".contains(*letter);
    let letters = alphabet.iter().copied().map(char::from);
    letters.filter(is_plain).collect()
}

/// One part for all the words, since they matter most where they are alike.
pub(super) fn words(subjects: &Subjects<'_>) -> Option<Part> {
    let words = &subjects.words;
    let letters = letters(words.first()?);
    let names: Vec<_> = words.iter().map(|it| it.variable.name.as_str()).collect();
    let called = names.join(", ");
    let for_all = |start: Alternative, demand: Demand| {
        let with = |it: Alternative, word: &Subject<'_>| it.with(&word.key, demand.clone());
        words.iter().fold(start, with)
    };
    let each = |rank: Rank, name, about: &str, demand| {
        let start = Alternative::new(rank, name, about).of(&called);
        for_all(start, demand)
    };
    let longest = words.iter().map(|word| word.high).max().unwrap_or(0);
    let mut part = Part::new(PartKind::Data, []);
    if let [first, second, ..] = letters[..] {
        let only = |rank, letter: char| {
            let about = format!("all `{letter}`");
            each(rank, "one-letter", &about, Demand::letters(letter))
        };
        let two = Demand::letters(format!("{first}{second}"));
        let periodic = each(Classic, "periodic", "of two letters in turn", two.clone());
        part.add([
            only(High, letters[letters.len() - 1]),
            only(Low, first),
            each(Few, "two-letters", "of two letters", two),
        ]);
        part.add((longest > 1).then(|| for_all(periodic, shaped(Sequence(Consecutive)))));
    }
    let alphabet = codes(words[0].variable.kind.alphabet().unwrap_or_default());
    let mut attack = |demand, about: String, collision: Collision| {
        let block = collision.len() as Int;
        if (2..=longest).contains(&block) {
            let colliding = each(Classic, "anti-hash", &about, demand);
            part.add([in_blocks(subjects, colliding, block)]);
        }
    };
    let has_room = longest >= SHORTEST_COLLISION;
    if has_room {
        for (spelled, modulus) in MODULI {
            let about = format!("colliding under polynomial hashes modulo {spelled}");
            let collision = Collision::modulo(Some(modulus), &alphabet);
            attack(Shaped(Attack(Polynomial), Some(spelled)), about, collision);
        }
    }
    // For long words of many letters, the first modulus covers these bases too.
    if has_room && (alphabet.size() < 26 || longest < 1000) {
        for base in BASES {
            let about = format!("colliding under the base {base} modulo 10^9+7");
            let collision = Collision::birthday(Some(base), &alphabet);
            attack(shaped_with(Attack(Birthday), base), about, collision);
        }
    }
    // A single letter has no shape to speak of.
    for (rank, name, demand, about) in WORDS.iter().filter(|_| longest > 1) {
        part.add([each(*rank, name, about, demand.clone())]);
    }
    Some(part)
}

/// Gives the first word both colliding blocks and every other word one, and makes positions fall
/// on the ends of the blocks, so that a solution comes to compare the two.
fn in_blocks(subjects: &Subjects<'_>, mut shaped: Alternative, block: Int) -> Alternative {
    for (index, word) in subjects.words.iter().enumerate() {
        let has_both = index == 0 && word.count == 1 && word.high >= 2 * block;
        let length = (block * (1 + Int::from(has_both))).clamp(word.low, word.high);
        if let Some(key) = length_key(subjects.format, word) {
            shaped = shaped.with(&key, Only(Fixed(length)));
        }
    }
    let ends = [Min, AboveMin(block - 1), AboveMin(block), Max];
    let ends = Demand::Numbers(ends.map(|end| (end, None)).into());
    let positions = subjects.lists.iter().filter(|subject| subject.is_index);
    positions.fold(shaped, |it, subject| it.with(&subject.key, ends.clone()))
}

#[rustfmt::skip]
const GRIDS: &[Row] = &[
    (Core, "snake", shaped(Grid(Snake)), "one long corridor"),
    (Classic, "spiral", shaped(Grid(Spiral)), "a spiral"),
    (Classic, "maze", shaped(Grid(Maze)), "a maze"),
    (Core, "field", shaped_with(Grid(Field), 5), "open, with few obstacles"),
    (Classic, "field", shaped_with(Grid(Field), 30), "with many obstacles"),
    (Classic, "checkered", shaped(Grid(Checkered)), "checkered"),
    (Classic, "stripes", shaped(Grid(Columns)), "in stripes"),
    (Classic, "diagonal", shaped(Grid(Diagonal)), "split by a diagonal"),
    (Rare, "stripes", shaped(Grid(Rows)), "in rows"),
    (Rare, "border", shaped(Grid(Border)), "with a border"),
    (Rare, "blobs", shaped(Grid(Blobs)), "with blobs"),
    (Rare, "single", shaped(Grid(Single)), "empty but for one cell"),
    (Rare, "stacks", shaped(Grid(Stacks)), "in stacks"),
];

#[rustfmt::skip]
const ARROWS: Row = (Core, "arrows", shaped(Shape::Arrows), "one route through every cell");

pub(super) fn grid(subject: &Subject<'_>) -> Part {
    let letters = letters(subject);
    let name = &subject.variable.name;
    let bounds = if letters.is_empty() { BOUNDS } else { &[] };
    let mut part = subject.part(PartKind::Data, bounds);
    for (&letter, rank) in letters.iter().zip([High, Low, Classic, Classic]) {
        let others: String = letters.iter().filter(|&&other| other != letter).collect();
        let weight = 9 * others.len() as Int;
        let mostly = vec![(letter.into(), Some(weight)), (others, Some(1))];
        part.add([
            Alternative::new(rank, "uniform", format!("{name} all `{letter}`"))
                .with(&subject.key, Demand::letters(letter)),
            Alternative::new(Classic, "mostly", format!("{name} mostly `{letter}`"))
                .with(&subject.key, Demand::Texts(mostly)),
        ]);
    }
    part.add([subject.alternative(&ARROWS)]);
    // Further letters are mostly single marks, such as a start, which a rule then places.
    let walls = Demand::letters(String::from_iter(letters.iter().take(2)));
    let shaped = GRIDS.iter().map(|row| subject.alternative(row));
    part.add(shaped.map(|shaped| match letters.len() {
        3..=5 => shaped.with(&subject.key, walls.clone()),
        _ => shaped,
    }));
    part
}
