//! Different words with the same polynomial hash.
//!
//! Under a prime modulus the second word is the first one backwards, so the two collide whether a
//! hash starts at the first letter or at the last, and each passes for a palindrome.

use crate::kit::Rng;
use crate::solve::ValueSet;
use casewright_validators::Int;
use foldhash::{HashMap, HashMapExt};
use std::cell::RefCell;

const USUAL_MODULUS: Int = 1_000_000_007;
const USUAL_BASE: Int = 31;
/// Modulo 2^64, this much of the Thue-Morse word collides with its complement under any odd base.
const THUE_MORSE: usize = 1024;

/// For each modulus, a word that collides with its reverse under the 18 bases that
/// `docs/generators.md` lists. Each is a short vector, found by BKZ reduction, of the lattice of
/// differences that all those hashes take to 0.
const MANY_BASES: [(Int, &str); 3] = [
    (
        1_000_000_007,
        "dabavdjaaababafralcafaisafeaaaatvluiehkaamamadkojakheafanbaaakkcjaadqhhaebtualaa\
         bajaaaasadaaqabpataaaccaaiiiabaamqfaaaaadehajaaaaahaaaaadeakfacafadaaaaacdabafaa\
         aaaaafaaakbieamajadaaaaaamlikacbhfcabaaadjheeaaacaahaaabcaahreahaatahaahakcccaea\
         iiavaaaaaaaaacmaaaabidaadawaaalaaaanaaadqaaaaaaaakcebaahaaqamaahaavaoarqaaaaoada",
    ),
    (
        1_000_000_009,
        "caaaeanaaaaanameraaapaaunaeaardsbaakasaotfreaaafdaaksaaixalfaaeaaaanwveacagaaahe\
         awiaaaoajoageabavaaaaaecaaniblbaickedkaaaaeaadacxcaaaacabfaaaacaaaaaaacababaadaa\
         aaafbaaacaaaafadbacbadaadaggdaaaagajaakbbcaaaaaafaaaaagkaachbssagaaaabaamadnqaan\
         aanbiayaqaaaakkjhaesaagaaudaaikaacofaaaaavakahxaaaamdakaaneaglbaaaqamhweaaiaduba",
    ),
    (
        998_244_353,
        "atdabqalaajaachnaaabalqbabcaagcqaccmaaacsacbalemneaiohaaaaaadjaajalfkaafahajeaaa\
         jafinbjlfaedjakabfiaiafglafaabdaaaaacbancjgiaaaaaalaaachaaaaaaaaaaaaackdfaaaafgb\
         aaaeaagaaaagdfaiaeaaaajhaaeacadbihfeaaaaaiaaihplnaahkaoaaacahaaahakaaaeaaaaaaaka\
         pduaacaaanaaaaaagxaalcamlpaaahaaaaafaaiaajrhaaabaaakpaafaaaiarncaaaebaaradaacaaq",
    ),
];

/// Two words of one length, as the codes of their letters.
#[derive(Clone)]
pub(crate) struct Collision([Vec<Int>; 2]);

impl Collision {
    /// Under many bases, or under the usual one if `letters` or the modulus do not allow that.
    pub(crate) fn modulo(modulus: Option<Int>, letters: &ValueSet) -> Self {
        let modulus = modulus.unwrap_or(USUAL_MODULUS).max(2);
        let run = longest_run(letters);
        if modulus.count_ones() == 1 {
            let pair = [letters.nth(0), letters.nth((letters.size() - 1).min(1))];
            let letter = |index: usize, flip: usize| pair[(index.count_ones() as usize + flip) % 2];
            return Self([0, 1].map(|flip| (0..THUE_MORSE).map(|it| letter(it, flip)).collect()));
        }
        match MANY_BASES.iter().find(|(known, _)| *known == modulus) {
            Some((_, word)) if run.1 >= 26 => {
                let letter = |it: u8| run.0 + Int::from(it - b'a');
                Self::with_reverse(word.bytes().map(letter).collect())
            }
            _ => Self::searched(USUAL_BASE, modulus.min(1 << 32), run),
        }
    }

    /// Short words that collide under one base, modulo 10^9+7.
    pub(crate) fn birthday(base: Option<Int>, letters: &ValueSet) -> Self {
        let base = base.unwrap_or(USUAL_BASE).rem_euclid(USUAL_MODULUS);
        Self::searched(base, USUAL_MODULUS, longest_run(letters))
    }

    fn with_reverse(word: Vec<Int>) -> Self {
        let reverse = word.iter().rev().copied().collect();
        Self([word, reverse])
    }

    /// Each word of a list asks for the same collision, so the last one is remembered.
    fn searched(base: Int, modulus: Int, (first, kinds): (Int, Int)) -> Self {
        type Known = Option<([Int; 4], Collision)>;
        thread_local!(static LAST: RefCell<Known> = const { RefCell::new(None) });
        let question = [base, modulus, first, kinds];
        LAST.with_borrow_mut(|last| {
            last.take_if(|(asked, _)| *asked != question);
            let search = || {
                let digits = search(base, modulus, kinds).into_iter();
                Self::with_reverse(digits.map(|digit| first + digit).collect())
            };
            last.get_or_insert_with(|| (question, search())).1.clone()
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.0[0].len()
    }

    /// The two words, and then either at random. Only one of them if there is no room for both.
    pub(super) fn word(&self, length: usize, rng: &mut Rng) -> Vec<Int> {
        let mut word = match length >= 2 * self.len() {
            true => self.0.concat(),
            false => Vec::new(),
        };
        while word.len() < length {
            word.extend(rng.pick(&self.0));
        }
        word.truncate(length);
        word
    }
}

/// The first code and the length of the longest stretch of letters with no gap.
fn longest_run(letters: &ValueSet) -> (Int, Int) {
    let runs = letters.ranges().map(|run| (run.low, run.size()));
    runs.max_by_key(|&(_, size)| size).unwrap_or((0, 1))
}

/// A word of digits below `kinds` that has the hash of its reverse. Two halves whose weighted sums
/// agree make one, and about √modulus random halves hold such a pair.
fn search(base: Int, modulus: Int, kinds: Int) -> Vec<Int> {
    if kinds < 2 {
        return vec![0];
    }
    let half = (modulus << 10).ilog(2 * kinds - 1) as usize + 2;
    let powers = std::iter::successors(Some(1), |power| Some(power * base % modulus));
    let powers: Vec<Int> = powers.take(2 * half).collect();
    let weight = |place: usize| powers[2 * half - 1 - place] - powers[place];
    let mut rng = Rng::new(0);
    let mut seen = HashMap::new();
    for _ in 0..1 << 20 {
        let digit = |_| rng.below(kinds as usize) as Int;
        let digits: Vec<_> = (0..half).map(digit).collect();
        let sum: Int = (0..half).map(|place| digits[place] * weight(place)).sum();
        let other = seen.insert(sum.rem_euclid(modulus), digits.clone());
        if let Some(other) = other.filter(|other| *other != digits) {
            return digits.into_iter().chain(other.into_iter().rev()).collect();
        }
    }
    vec![0]
}
