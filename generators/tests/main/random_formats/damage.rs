//! Small changes to an input, most of which make it invalid.

use casewright_generators::kit::Rng;

const SCRAPS: [&str; 18] = [
    " ",
    "\n",
    "\r",
    "\t",
    "0",
    "1",
    "9",
    "-",
    "+",
    ".",
    "e",
    "a",
    "(",
    "#",
    "\0",
    "é",
    "-0",
    "99999999999999999999",
];

/// One change: to a letter, a number, or the order or number of tokens or lines.
pub(crate) fn damage(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    let text = String::from_utf8_lossy(input);
    let cuts: &[char] = if rng.chance(25) {
        &['\n']
    } else {
        &[' ', '\n']
    };
    let mut pieces: Vec<String> = text.split_inclusive(cuts).map(String::from).collect();
    if pieces.is_empty() {
        return rng.pick(&SCRAPS).as_bytes().into();
    }
    let [at, other] = [(); 2].map(|()| rng.below(pieces.len()));
    let [token, donor] = [at, other].map(|index| pieces[index].trim_end().to_owned());
    let letter = rng.below(token.len());
    match (rng.below(10), token.parse::<i128>()) {
        (0, _) => drop(pieces.remove(at)),
        (1, _) => pieces.swap(at, other),
        (2, _) => pieces.insert(at, pieces[other].clone()),
        (3, _) => pieces[at].insert_str(rng.below(token.len() + 1), rng.pick::<&str>(&SCRAPS)),
        (4..=7, Ok(number)) => {
            let changed = *rng.pick(&[number + 1, number - 1, -number, number / 2]);
            pieces[at].replace_range(..token.len(), &changed.to_string());
        }
        (4, _) => drop(pieces[at].remove(letter)),
        (5..=7, _) if !token.is_empty() => {
            let source = rng.below(token.len());
            pieces[at].replace_range(letter..=letter, &token[source..=source]);
        }
        _ => pieces[at].replace_range(..token.len(), &donor),
    }
    pieces.concat().into_bytes()
}
