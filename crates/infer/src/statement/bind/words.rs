//! States what is a word and what a number, and the letters of words.

use super::Binder;
use super::bounds::{HIGH, LOW};
use crate::guess::{Kind, Limit, Side, WordPattern};
use crate::measure::{Extent, Id, Role};
use crate::statement::term::{Chain, Name, Term};
use crate::tokens::MAX_DECIMALS;
use casewright_validators::Int;
use casewright_validators::format::Operator::{Less, LessOrEqual};
use casewright_validators::format::{Long, LongRange};

impl Binder<'_> {
    /// Without `letters`, it only says that the variable is a word.
    pub(super) fn state_letters(&mut self, name: &Name, letters: Option<&[u8]>) -> bool {
        // A sentence with no name may not be about a list of numbers at all.
        let is_meant =
            |binder: &Self, id| !name.base.is_empty() || binder.is_word(id) || letters.is_some();
        self.attempt(|binder| {
            binder.make_word(
                binder.resolve(name).filter(|&id| is_meant(binder, id))?,
                letters,
            )
        })
    }

    pub(super) fn make_word(&mut self, id: Id, letters: Option<&[u8]>) -> Option<()> {
        let inference = &mut *self.inference;
        let domain = &mut inference.domains[id];
        if !matches!(domain.kind, Kind::Word(_)) {
            let lengths = inference.survey.values(id).lengths.all;
            domain.kind = Kind::Word(inference.survey.alphabet(id));
            domain.low = Limit::exactly(1);
            domain.high = Limit::exactly(lengths.max.max(1));
            domain.order = None;
            domain.first = None;
            domain.prime = false;
        }
        inference.said[id].is_word = true;
        if let Some(letters) = letters {
            domain.kind = Kind::Word(letters.into());
            domain.pattern.take_if(|_| !inference.said[id].has_pattern);
            inference.said[id].has_letters = true;
        }
        Some(())
    }

    pub(super) fn state_start(&mut self, name: &Name, letters: &[u8]) -> Option<()> {
        let id = self.resolve(name)?;
        self.make_word(id, None)?;
        self.inference.domains[id].pattern = Some(WordPattern::First(letters.into()));
        self.inference.said[id].has_pattern = true;
        Some(())
    }

    pub(super) fn state_affix(&mut self, name: &Name, side: Side, texts: &[String]) -> Option<()> {
        let id = self.resolve(name)?;
        self.make_word(id, None)?;
        let pattern = &mut self.inference.domains[id].pattern;
        let mut affixes = match pattern.take() {
            Some(WordPattern::Affixes(known)) => known,
            Some(_) if self.inference.said[id].has_pattern => return None,
            _ => Default::default(),
        };
        affixes[side as usize] = texts.into();
        *pattern = Some(WordPattern::Affixes(affixes));
        self.inference.said[id].has_pattern = true;
        Some(())
    }

    pub(super) fn bar_start(&mut self, name: &Name, letter: u8) -> Option<()> {
        match &self.inference.domains[self.resolve(name)?].kind {
            Kind::Word(alphabet) => {
                let others: Vec<_> = alphabet
                    .iter()
                    .copied()
                    .filter(|&it| it != letter)
                    .collect();
                self.state_start(name, &others)
            }
            // A format spells no number with a leading zero.
            _ => (letter == b'0').then_some(()),
        }
    }

    /// An integer that may have any digits but 0 becomes a word.
    pub(super) fn bar_letter(&mut self, name: &Name, letter: u8) -> Option<()> {
        let id = self.resolve(name)?;
        let domain = &mut self.inference.domains[id];
        let high = match &mut domain.kind {
            Kind::Word(alphabet) => {
                alphabet.retain(|&it| it != letter);
                domain.pattern.take_if(|_| letter == b'0');
                return Some(());
            }
            Kind::Long(range) => range.high.clone(),
            _ => Long::from(domain.high.constant?),
        };
        let nines = match high.digits() {
            [b'1', zeros @ ..] if zeros.iter().all(|&it| it == b'0') => zeros.len(),
            digits => digits
                .iter()
                .all(|&it| it == b'9')
                .then_some(digits.len())?,
        };
        (letter == b'0').then_some(())?;
        self.make_word(id, Some(b"123456789"))?;
        let domain = &mut self.inference.domains[id];
        domain.low = Limit::exactly(1);
        domain.high = Limit::exactly(nines as Int);
        Some(())
    }

    /// Of every real.
    pub(super) fn state_decimals(&mut self, least: Int, most: Int) -> Option<()> {
        let inference = &mut *self.inference;
        let mut has_any = false;
        for (domain, said) in inference.domains.iter_mut().zip(&mut inference.said) {
            if let Kind::Real(decimals) = &mut domain.kind {
                // The samples say whether zeros fill the places that a value does not need.
                *decimals = Extent::new(if least == 0 { decimals.min } else { least }, most);
                said.has_letters = true;
                has_any = true;
            }
        }
        (has_any && most <= MAX_DECIMALS as Int).then_some(())
    }

    /// `1 <= N < 10^1000`
    pub(super) fn state_long(&mut self, chain: &Chain) -> Option<()> {
        let ([low, Term::Name(name), high], [above, below]) =
            (&chain.terms[..], &chain.relations[..])
        else {
            return None;
        };
        let end = |term: &Term, relation, inwards| {
            let value = term.long().or_else(|| term.value().map(Long::from))?;
            match relation {
                LessOrEqual => Some(value),
                Less => Some(value.plus(inwards)),
                _ => None,
            }
        };
        let id = self.whole(name).filter(|&id| self.role(id) != Role::Cell)?;
        let domain = &mut self.inference.domains[id];
        domain.kind = Kind::Long(LongRange {
            low: end(low, *above, 1)?,
            high: end(high, *below, -1)?,
        });
        domain.order = None;
        domain.first = None;
        domain.prime = false;
        let said = &mut self.inference.said[id];
        said.ends[LOW] = Some(self.origin);
        said.ends[HIGH] = Some(self.origin);
        said.is_word = true;
        said.has_letters = true;
        Some(())
    }

    /// Digits that were taken for a word are a number after all if they are bounded as one.
    pub(super) fn make_numbers(&mut self, chain: &Chain) {
        let is_range = chain
            .relations
            .iter()
            .all(|it| matches!(it, Less | LessOrEqual));
        for name in chain
            .terms
            .iter()
            .filter_map(Term::name)
            .filter(|_| is_range)
        {
            self.attempt(|binder| {
                let id = binder.whole(name).filter(|&id| binder.is_word(id))?;
                let values = binder.inference.survey.values(id);
                (!values.has_words && !binder.inference.said[id].is_word).then_some(())?;
                let domain = &mut binder.inference.domains[id];
                domain.kind = Kind::Integer;
                domain.pattern = None;
                domain.low = Limit::exactly(values.numbers.all.min);
                domain.high = Limit::exactly(values.numbers.all.max);
                Some(())
            });
        }
    }
}
