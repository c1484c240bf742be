//! English, as AtCoder, Codeforces and Kattis write it.

use super::Meaning::*;
use super::{Cue, Language, Section};
use casewright_validators::format::Order::{Ascending, Descending};
use casewright_validators::format::Property::{
    self, Acyclic, Balanced, Bipartite, Connected, Convex, Degree, Directed, Loopless, Prime,
    Simple,
};

#[rustfmt::skip]
pub(super) const ENGLISH: Language = Language {
    headings: &[
        (Section::Input, "input|input (?:format|specification|data|description)"),
        (Section::Constraints, "constrain\\w*|limits|restrictions"),
        (Section::Other, "output(?: format| specification| data)?|(?:sample|example)s?(?: input| output)?"),
        (Section::Other, "notes?|scoring|subtasks?|interaction|partial scores?"),
    ],
    phrases: &[
        // What a sentence is about.
        (Word, r"(?:strings?|words?) {x} "),
        (Word, r"{x} (?:is|are) (?:an? )?(?:[a-z-]+ ){0,3}strings? "),
        (Subject, r"^(?:each |all |every )?(?:characters? |elements? )?(?:of |in )?{x} "),
        (Subject, r"(?:integers|numbers|sequences?|arrays?|permutation) {x} "),

        // Words that only look like a rule.
        (Nothing, r"(?:not necessarily|(?:may|might|need|can) (?:not )?(?:be|contain|have)) (?:[a-z-]+ ){1,3}"),
        (Nothing, r"there (?:is|are) no (?:additional |further )?constraints? on .*"),
        (Nothing, r"(?:in other words|that is ,|\( @\d+ \. @\d+ \.) [^#]*$"),
        (Nothing, r"@\d+ (?:is|denotes|represents) the length of (?:the )?(?:string )?@\d+ "),
        (Nothing, r"except (?:for )?{x} are (?:all )?integers "),
        (Nothing, r"length of @\d+ , @\d+ , satisfies |formats : {values} "),
        (Nothing, r"the description of (?:the )?test cases follows |each test contains multiple test cases "),

        // When the rest holds.
        (Given, r"(?:if|when|whenever) (?:\( )?{condition} (?:\) )?(?:, )?(?:then )?"),
        (Given, r"for (?:each|every|all) @\d+ (?:such that|with) {condition} "),
        (Given, r"{condition} => "),
        (Forms, r"(?:if|for|in) [^,:#]*(?:\( #\d+ \) )?[^,:#]*(?:types?|kinds?|formats?) (?:of (?:query|queries) )?(?:@\d+ )?(?:query |queries )?[,:] "),
        (Either, r"{condition} or {other} "),

        // Sums.
        (Says("sum(len(x)) <= high"), r"(?:sum of (?:the )?lengths|total length) of (?:all )?(?:the )?(?:given )?(?:strings )?(?:{x} )?(?:(?:over|across|in) [a-z ]*)?(?:is at most|does not exceed|will not exceed) {high} "),
        (Says("sum(x) <= high"), r"sum of (?:all )?(?:the )?(?:values (?:of )?)?{x} (?:(?:over|across|in|for) [a-z ]*)?(?:is at most|does not exceed|doesn ' t exceed|will not exceed|is not greater than) {high} "),

        // Lengths.
        (Says("low <= len(x) <= high"), r"lengths? of {x} (?:is|are) between {low} and {high} "),
        (Says("len(x) <= high"), r"lengths? of {x} (?:is at most|are at most|does not exceed) {high} "),
        (Says("len(x) = len(n)"), r"lengths of {x} and {n} are equal "),
        (Says("low <= len(x) <= high"), r"(?:whose )?lengths? (?:of (?:the|each|this) (?:string|word|name) )?(?:is |are |of )?(?:between |from )?{low} (?:and|to) {high} "),
        (Says("low <= len(x) <= high"), r"(?:between |from )?{low} (?:and|to) {high} (?:characters|letters) (?:long )?"),
        (Says("low <= len(x) <= high"), r"lengths? (?:is |of )?at least {low} and at most {high} "),
        (Says("len(x) <= high"), r"lengths? (?:of (?:the|each|this) (?:string|word|name) )?(?:is |of )?(?:at most|does not exceed|not exceeding|up to) {high} "),
        (Says("len(x) <= high"), r"(?:at most|up to|no more than) {high} (?:characters|letters) (?:long )?"),
        (Says("low <= len(x)"), r"lengths? (?:is |of )?at least {low} "),
        (Says("1 <= len(x)"), r"non (?:- )?empty strings? |nonempty strings? "),
        (Says("len(x) % 2 = 1"), r"odd (?:- )?length "),
        (Says("len(x) % 2 = 0"), r"even (?:- )?length "),
        (Says("len(x) = n"), r"(?:of|with|has|have) (?:a )?length (?:of )?(?:exactly )?{n} "),

        // Letters.
        (Occurs("x = 1"), r"(?:there is |contains |has )?exactly one (?:occurrence of |character )?{n} (?:in {x} )?"),
        (Occurs("x = 1"), r"(?:character )?{n} (?:occurs|appears) exactly once "),
        (Occurs("x >= 1"), r"(?:there is |contains |has )?at least one (?:occurrence of |character )?{n} (?:in {x} )?"),
        (Letters, r"(?:consists?|consisting|composed|made up|formed) (?:only |solely |entirely )?of {letters} "),
        (Letters, r"(?:contains?|containing) only {letters} "),
        (Letters, r"strings? (?:@\d+ )?of {letters} "),
        (Letters, r"(?:each|every) character (?:(?:of|in) (?:{x} )?)?is (?:either |one of )?{letters} "),
        (Says("x = values"), r"{x} (?:is|are) (?:either |one of )?{values} (?:\. |\( |$)"),
        (Letters, r"{x} (?:is|are) {letters} (?:\. |\( |$)"),
        (Is(Balanced), r"(?:balanced|regular|correct) (?:bracket|parenthesis) (?:sequence|string) "),

        // Bounds.
        (Says("low <= x <= high"), r"{x} (?:, |\( )?(?:is |are |will be )?(?:an? |all |each )?(?:integers? )?(?:between|from|in the range(?: from)?) {low} (?:and|to|through) {high} "),
        (Says("low <= x <= high"), r"between {low} and {high} "),
        (Says("low <= x <= high"), r"{x} (?:is|are) at least {low} and at most {high} "),
        (Says("1 <= x"), r"{x} (?:is|are) (?:a )?positive (?:integers? )?"),
        (Says("1 <= x"), r"positive integers? (?:, )?{x} "),
        (Says("0 <= x"), r"(?:non - negative|nonnegative) integers? (?:, )?{x} "),
        (Graph(Degree), r"degree of (?:each|every) vertex [a-z ]*is at most {high} "),
        (Says("x <= high"), r"{x} (?:, )?(?:is |are |does |will )?(?:at most|not exceed|not greater than|no more than|no greater than) {high} "),
        (Says("low <= x"), r"{x} (?:is|are) (?:at least|not less than) {low} "),
        (Says("x % 2 = 0"), r"{x} (?:is|are) (?:an )?even (?:number |integer )?"),
        (Says("x % 2 = 1"), r"{x} (?:is|are) (?:an )?odd (?:number |integer )?"),
        (Says("x % n != 0"), r"{x} (?:is|are) not (?:a multiple of|divisible by) {n} "),
        (Says("x % n = 0"), r"{x} (?:is|are) (?:a multiple of|multiples of|divisible by) {n} "),
        (Is(Prime), r"{x} (?:is|are) (?:a )?primes? (?:numbers? )?"),

        // Lists.
        (Permutation, r"{x} (?:is|are|forms?) (?:a |each a )?permutations? (?:of (?:the )?(?:integers |numbers )?(?:from )?@\d+ (?:(?:to|through) @\d+ )?)?"),
        (Permutation, r"permutation {x} "),
        (Permutation, r"{x} contains @\d+ exactly once each "),
        (Distinct, r"(?:characters|elements|letters) (?:in|of) {x} are (?:all |pairwise )*(?:distinct|different) "),
        (Distinct, r"(?:pairs |triples |tuples |points )?{x} are (?:all |pairwise |mutually )*(?:distinct|different|unique) "),
        (Distinct, r"(?:distinct|different) (?:space - separated )?(?:integers|numbers|strings) {x} "),
        (Sorted(Ascending, false), r"(?:sorted |given )?(?:in )?(?:non - decreasing|nondecreasing) (?:order )?"),
        (Sorted(Descending, false), r"(?:sorted |given )?(?:in )?(?:non - increasing|nonincreasing) (?:order )?"),
        (Sorted(Ascending, true), r"(?:sorted |given )?(?:in )?strictly (?:increasing|ascending) (?:order )?"),
        (Sorted(Descending, true), r"(?:sorted |given )?(?:in )?strictly (?:decreasing|descending) (?:order )?"),
        (Sorted(Ascending, false), r"(?:sorted |given )?in (?:increasing|ascending) order "),
        (Sorted(Descending, false), r"(?:sorted |given )?in (?:decreasing|descending) order "),

        // Graphs and polygons.
        (Tree, r"(?:is|are|forms?|given|have|has) an? (?:[a-z]+ ){0,2}tree "),
        (Graph(Directed), r"directed "),
        (Graph(Simple), r"(?:no|not contain|not have|without) (?:multi - edges|multiple edges|self - loops) (?:or|and|nor) (?:no )?(?:multi - edges|multiple edges|self - loops) "),
        (Graph(Loopless), r"(?:no|not contain|not have|without) self - loops "),
        (Polygon(Convex), r"(?:strictly )?convex (?:polygon|@\d+ - gon) "),
        (Polygon(Property::Polygon), r"simple polygon "),
        (Graph(Simple), r"(?:is|and|a|connected|undirected) simple |simple (?:,|and) "),
        (Graph(Connected), r"connected (?:simple |, |and |directed |undirected |weighted )*graph |(?:graph|@\d+) is (?:simple |, |and )*connected "),
        (Graph(Connected), r"(?:possible to|can) (?:travel|get|go|move) (?:between any two|between every pair of|from any [a-z]+ to any) [a-z ]*"),
        (Graph(Acyclic), r"acyclic |(?:has|contains) no cycles? "),
        (Graph(Bipartite), r"(?:is|a) bipartite "),
    ],
    cues: &[
        (Cue::Cases, r"(?:each|every) (?:test )?case |@\d+ test cases follow "),
        (Cue::Rows, r"{n} (?:more |further |following |subsequent )?lines "),
        (Cue::SameLine, r"(?:these|those|such|this|each|th) lines? |each of them "),
        (Cue::NewLine, r"(?:first|second|third|fourth|fifth|next|following|last|final|only|single|a|one) line "),
        (Cue::Array, r"{n} (?:space - separated |distinct |positive |non - negative |real )*(?:integers|numbers|values) "),
        (Cue::Holds, r"(?:contains?|containing|consists?|consisting|follows?|with|has|gives?|holds?) "),
    ],
    alphabets: &[
        ("lowercase lower small", *b"az"),
        ("uppercase upper capital", *b"AZ"),
        ("digit digits", *b"09"),
    ],
    among_letters: "a an the only and or from to case - english latin alphabet alphabets letter letters character characters ' s",
    ranges: "to",
    joiners: "and or",
    ordinals: "first second third fourth fifth",
    fillers: "a an the all each every any both of in on for from to with and is are be it its that such where which here then also \
        given input inputs standard file single test tests case cases query queries following follow follows format formats form \
        value values number numbers integer integers element elements character characters string strings sequence sequences pair \
        pairs inclusive satisfy satisfies satisfying holds guaranteed graph undirected has have does vertices edges denote denotes \
        represent represents th as below event events description one note respectively",
    hedges: "if when unless except either exists exist some subtask subtasks otherwise iff",
    warnings: "guaranteed guarantee assume no not never always exactly least most distinct different unique sorted increasing \
        decreasing between even odd prime positive exceed permutation tree connected decimal",
};
