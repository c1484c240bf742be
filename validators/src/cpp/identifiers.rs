//! C++ names for the names of a format: the same, unless C++ or the validator has taken them.

use crate::format::{Function, InputFormat, Property};
use itertools::chain;
use std::collections::{BTreeMap, BTreeSet};
use strum::{IntoEnumIterator, VariantNames};

const KEYWORDS: &str = "\
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval \
    constexpr constinit continue contract_assert decltype default defined delete do double \
    dynamic_cast else enum explicit export extern false final float for friend goto if import \
    inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq \
    override private protected public register reinterpret_cast requires return short signed \
    sizeof static static_assert static_cast struct switch template this thread_local throw true \
    try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while \
    xor xor_eq";

/// All that the written functions mention besides the format's names, functions and properties.
const LIBRARY: &str = "\
    Adjacency Collection Fold Graph Int List LongRange Parts Pattern Tallied Tally Total Word \
    WordSet absolute as_long as_number as_one_of as_set as_word cells_of check_each check_format \
    check_input computed count_of decided decimals end_line file_goes_on fold_from fold_to \
    for_all for_any from_digits from_to grid_rows larger len line_goes_on line_number look_up \
    max_of min_of occurrences padded pass_idly power read_letter_row read_number_row read_tag \
    read_text read_token reject remembered require require_ascending require_covering \
    require_descending require_distinct require_distinct_rows require_match rules running \
    smaller std steps string sum_of take_closing_line tallied times";

#[derive(Default)]
pub(super) struct Identifiers {
    /// By the format's name.
    given: BTreeMap<String, String>,
    taken: BTreeSet<String>,
}

impl Identifiers {
    pub(super) fn new(format: &InputFormat) -> Self {
        let checks = Property::iter().filter_map(|property| Some(property.definition().cpp?.0));
        let functions = Function::VARIANTS.iter().copied();
        let taken = chain!(KEYWORDS.split(' '), LIBRARY.split(' '), functions, checks);
        let mut identifiers = Self::default();
        identifiers.taken.extend(taken.map(String::from));
        // Names that need no change go first, so that an escaped one cannot take their place.
        let mut names: Vec<_> = format.names.iter().filter(|it| !it.is_empty()).collect();
        names.sort_by_key(|name| name.starts_with('_') || identifiers.taken.contains(*name));
        for name in names {
            identifiers.of(name);
        }
        identifiers
    }

    /// Always the same for one name, since C++ scopes follow the format's.
    pub(super) fn of(&mut self, name: &str) -> String {
        if !self.given.contains_key(name) {
            let identifier = self.fresh(name);
            self.given.insert(name.into(), identifier);
        }
        self.given[name].clone()
    }

    /// An identifier like `wish` that nothing else has.
    pub(super) fn fresh(&mut self, wish: &str) -> String {
        let mut identifier = if wish.starts_with('_') {
            format!("v{wish}")
        } else {
            wish.into()
        };
        while !self.taken.insert(identifier.clone()) {
            identifier.push('_');
        }
        identifier
    }

    /// No list could hold every macro of every system's headers, though none is a single letter.
    pub(super) fn undefine_macros(&self) -> Option<String> {
        let names = self.given.values().filter(|name| name.len() > 1);
        let lines: String = names.map(|name| format!("#undef {name}\n")).collect();
        (!lines.is_empty())
            .then(|| format!("// In case a header has a macro of the same name.\n{lines}"))
    }
}
