//! English, as AtCoder, Codeforces and Kattis write it.

use super::Meaning::*;
use super::{Cue, Language, Section};
use crate::rules::Use;
use casewright_validators::format::Operator::{Equal, LessOrEqual};
use casewright_validators::format::Order::{Ascending, Descending};
use casewright_validators::format::Property::{
    self, Acyclic, Balanced, Bipartite, Connected, Convex, Degree, Directed, Loopless, Prime,
    Reachable, Simple,
};

#[rustfmt::skip]
pub(super) const ENGLISH: Language = Language {
    headings: &[
        (Section::Input, "input|input (?:format|specification|data|description)"),
        (Section::Constraints, "constrain\\w*|limits|restrictions"),
        (Section::Output, "output(?: format| specification| data)?"),
        (Section::Other, "(?:sample|example)s?(?: input| output)?"),
        (Section::Other, "notes?|scoring|subtasks?|interaction|partial scores?"),
    ],
    phrases: &[
        // What a sentence is about.
        (Cases, r"test cases "),
        (Nothing, r"(?:(?:can|may) be (?:shown|proved|proven)|we can (?:show|prove)) .*"),
        (Nothing, r".*under (?:the|these) (?:given |above )?constraints .*"),
        (Solvable, r"(?:^|that )(?:such )?(?:an?|the|at least one) (?:[a-z]+ )?(?:answer|solution) (?:always )?exists "),
        (Solvable, r"(?:^|that )there (?:always )?(?:is|exists|will be|will always be) (?:always )?(?:an?|at least one) (?:[a-z]+ )?(?:answer|solution) "),
        (AnswerAtMost(0), r"(?:answer|result) (?:is |does |will )(?:always )?(?:be )?(?:at most|(?:not|never) exceed|no (?:more|greater|larger) than|less than or equal to) {high} "),
        (AnswerAtMost(1), r"(?:answer|result) (?:is |will )(?:always )?(?:be )?(?:strictly )?(?:less|smaller) than {high} "),
        (AnswerAtMost(1), r"(?:answer|result) (?:always |will )*fits? (?:in|into|within) an? (?:signed )?{n} - bit (?:signed )?integer "),
        (Pronoun, r"^(?:each of |all of |all )?(?:these|they) "),
        (Word, r"(?:strings?|words?) {x} "),
        (Word, r"{x} (?:is|are) (?:an? )?(?:[a-z-]+ ){0,3}strings? "),
        (Subject, r"^(?:each |all |every )?(?:characters? |elements? )?(?:of |in )?{x} "),
        (Subject, r"^the (?:[a-z]+ ){0,3}(?:characters?|digits?) of {x} "),
        (Subject, r"(?:integers|numbers|sequences?|arrays?|permutation) {x} "),

        // Words that only look like a rule.
        (Nothing, r"(?:not necessarily|(?:may|might|need|can) (?:not )?(?:be|contain|have)) (?:[a-z-]+ ){1,3}"),
        (Nothing, r"there (?:is|are) no (?:additional |further )?constraints? on .*"),
        (Nothing, r"(?:in other words|that is ,|\( @\d+ \. @\d+ \.) [^#]*$"),
        (Nothing, r"@\d+ (?:is|denotes|represents) the length of (?:the )?(?:string )?@\d+ "),
        (Nothing, r"except (?:for )?{x} are (?:all )?integers "),
        (Nothing, r"length of @\d+ , @\d+ , satisfies |formats : {values} "),
        (Nothing, r"(?:multiple|there may be) [a-z ]*(?:may|can) connect [a-z ]*|\( see [a-z ]*\) "),
        (Nothing, r"(?:number|amount) of (?:different|distinct) |\( but there (?:can|may) [^)]*\) "),
        (Nothing, r"in (?:the )?counter ?(?:- )?clockwise order "),
        (Nothing, r"\( @\d+ (?:represents|denotes) the (?:smallest|largest|greatest) integer [^)]*\) "),
        (Nothing, r"(?:is|are) numbered (?:from )?@\d+ (?:(?:to|through) @\d+ )?|exactly {count} lines? "),
        (Nothing, r"the description of (?:the )?test cases follows |each test contains multiple test cases "),

        // Queries.
        (All(&[Forms, Asked]), r"(?:there (?:is|are|exists) )?(?:at least one|one or more) {form} "),
        (All(&[Forms, Asked]), r"^there (?:is|exists) an? {form} "),
        (Forms, r"(?:when|whenever|if|for|in|(?:right |just )?before) (?:an? |each |every |the )?{form} (?:is given )?"),
        (Forms, r"^(?:an? |each )?{form} is given only (?:if|when) "),
        (Forms, r"^(?:(?:type|query|operation) )?{n} (?::|—|-) "),

        // Some element.
        (Covering, r"for (?:each|every|all) (?:positive )?(?:integer )?(?:@\d+ \( )?{condition} (?:\) )?, there (?:is|exists) [^,]*such that {other} "),
        (Covering, r"for (?:each|every|all) (?:positive )?(?:integer )?(?:@\d+ \( )?{condition} (?:\) )?, {x} contains (?:at least one occurrence of )?@\d+ "),
        (Covering, r"{x} contains (?:at least one occurrence of )?each of {values} (?:at least once |\. |$)"),
        (Tally(Equal), r"for (?:each|every) [^:]*, there (?:is|are|exists?) exactly {count} [^#]*such that {condition} "),
        (Tally(LessOrEqual), r"for (?:each|every) [^:]*, there (?:is|are|exists?) at most {count} [^#]*such that {condition} "),
        (Tally(Equal), r"@\d+ (?:occurs|appears) in {x} exactly {count} (?:times )?(?:, )?for (?:each|every|all) .*"),
        (Tally(Equal), r"(?:each|every) (?:of |integer |number |value )[a-z @0-9]*(?:occurs|appears) exactly {count} (?:times )?in {x} "),
        (Tally(Equal), r"{x} contains each (?:of |integer |number |value )[a-z @0-9]*exactly {count} (?:times )?"),
        (Occurs("x = count"), r"there (?:is|are) exactly {count} [^#]*such that {condition} "),
        (ExistsTimes, r"there (?:is|are|exists?) exactly {count} (?:index |indices |integers? )?@\d+ (?:\( #\d+ \) )?such that {condition} "),
        (Exists, r"there (?:is|are|exists) (?:at least one|one or more|an?) (?:index |integer )?@\d+ (?:\( #\d+ \) )?such that {condition} "),
        (Never, r"there (?:is|are|exists) no (?:pair |index )?@\d+ (?:\( #\d+ \) )?such that {condition} "),

        // When the rest holds.
        (Given, r"(?:if|when|whenever) (?:\( )?{condition} (?:\) )?(?:, )?(?:then )?"),
        (Given, r"for (?:each|every|all) @\d+ (?:such that|with) {condition} "),
        (Given, r"{condition} => "),
        (Forms, r"(?:if|for|in) [^,:#]*(?:\( #\d+ \) )?[^,:#]*(?:types?|kinds?|formats?) (?:of (?:query|queries) )?(?:@\d+ )?(?:query |queries )?[,:] "),
        (Either, r"{condition} or {other} "),
        (Either, r"{condition} (?:,|or) {values} (?:\. |\( |$)"),

        // What queries store.
        (Query(Use::Toggles), r"^otherwise (?:, )?(?:add|insert) "),
        (Query(Use::Adds), r"(?:put|insert|append|push|write|place) |add (?:an? [a-z ]*)?@\d+ to (?:the end of )?(?:@\d+|the [a-z]+) "),
        (Query(Use::Removes), r"(?:remove|erase|delete|pop|discard|take out|throw|pick up) "),
        (Query(Use::Position), r"not (?:greater than|exceeding) the current (?:length|size) of [a-z ]*(?:@\d+ )?"),
        (Query(Use::Has), r"@\d+ (?:exists|is|is contained|is present) in (?:@\d+ |the [a-z]+ )(?:at that (?:point|time) )?"),
        (Query(Use::Has), r"at least one @\d+ is [a-z ]*|the [a-z]+ (?:has|contains) an? [a-z ]*@\d+ [a-z ]*"),
        (Query(Use::Needs(1)), r"(?:the [a-z]+ (?:has|contains) |there (?:is|are) )?at least {count} [a-z ]+(?:@\d+ - th [a-z]+ )?"),
        (Query(Use::Needs(1)), r"(?:the [a-z]+|@\d+) is (?:not |non - )empty "),

        // Sums.
        (Says("sum(len(x)) <= high"), r"(?:sum of (?:the )?lengths|total length) of (?:all )?(?:the )?(?:given )?(?:strings )?(?:{x} )?(?:(?:over|across|in) [a-z ]*)?(?:is at most|does not exceed|will not exceed) {high} "),
        (Says("sum(x) <= high"), r"sum of (?:all )?(?:the )?(?:values (?:of )?)?{x} (?:(?:over|across|in|for) [a-z @0-9]*)?(?:is at most|does not exceed|doesn ' t exceed|will not exceed|is not greater than) {high} "),

        // Lengths.
        (Says("low <= len(x) <= high"), r"lengths? of {x} (?:is|are) between {low} and {high} "),
        (Says("len(x) <= high"), r"lengths? of {x} (?:is at most|are at most|does not exceed) {high} "),
        (Says("len(x) = len(n)"), r"lengths of {x} and {n} are equal "),
        (Says("len(x) = len(n)"), r"{x} and {n} (?:have|are of) (?:equal|the same) lengths? "),
        (All(&[Digits, Says("len(x) = n")]), r"(?:has|have|with) {n} digits (?:in decimal [a-z]+ )?"),
        (All(&[Digits, StartsOtherwise, Says("len(x) = n")]), r"{n} - digit positive integers? "),
        (Says("low <= len(x) <= high"), r"(?:whose )?lengths? (?:of (?:the|each|this) (?:string|word|name) )?(?:is |are |of )?(?:between |from )?{low} (?:and|to) {high} "),
        (Says("low <= len(x) <= high"), r"(?:between |from )?{low} (?:and|to) {high} (?:characters|letters) (?:long )?"),
        (Says("low <= len(x) <= high"), r"lengths? (?:is |of )?at least {low} and at most {high} "),
        (Says("len(x) <= high"), r"lengths? (?:of (?:the|each|this) (?:string|word|name) )?(?:is |of )?(?:at most|does not exceed|not exceeding|up to) {high} "),
        (Says("len(x) <= high"), r"(?:at most|up to|no more than) {high} (?:(?:lower|upper|lowercase|uppercase|english|case|or|and|-) )*(?:characters|letters) (?:long )?"),
        (Says("low <= len(x)"), r"lengths? (?:is |of )?at least {low} "),
        (Says("1 <= len(x)"), r"non (?:- )?empty strings? |nonempty strings? "),
        (Says("len(x) % 2 = 1"), r"odd (?:- )?length "),
        (Says("len(x) % 2 = 0"), r"even (?:- )?length "),
        (Says("len(x) = n"), r"(?:of|with|has|have) (?:a )?length (?:of )?(?:exactly )?{n} "),
        (Says("len(x) = n"), r"an? length {n} "),
        (Says("len(x) = n"), r"length of {x} is (?:exactly )?{n} (?:\. |$)"),

        // Letters.
        (Occurs("x = count"), r"(?:there (?:is|are) |contains |containing |has )?(?:exactly|precisely) {count} (?:occurrences? of |characters? |[a-z]+ represented as )?{values} (?:(?:' )?s )?(?:in {x} )?"),
        (Occurs("x >= count"), r"(?:there (?:is|are) |contains |has )?at least {count} (?:occurrences? of |characters? )?{values} (?:(?:' )?s )?(?:in {x} )?"),
        (Occurs("x <= count"), r"(?:there (?:is|are) |contains |has )?at most {count} (?:occurrences? of |characters? )?{values} (?:(?:' )?s )?(?:in {x} )?"),
        (Occurs("x = count"), r"and {count} {values} s "),
        (Occurs("x = count"), r"and {count} [a-z]+ represented as {values} "),
        (Occurs("x = count"), r"(?:characters? )?{values} (?:occurs?|appears?|exists?) exactly {count} (?:times )?(?:(?:in|among) {x} )?"),
        (Occurs("x % 2 = 0"), r"(?:contains |has )?an even number of {values} (?:(?:' )?s )?"),
        (All(&[Letters, DistinctLetters]), r"contain(?:s|ing) each of {letters} exactly once "),
        (All(&[Says("x = values"), Distinct]), r"{x} are a permutation of {values} "),
        (Anagram, r"(?:permutation|anagram|rearrangement) of {n} "),
        (StartsOtherwise, r"(?:does|do) not (?:begin|start) with (?:an? )?{n} "),
        (StartsOtherwise, r"(?:whose )?(?:first|topmost|leading|leftmost) (?:character|digit)s? (?:of {x} )?(?:is|are) not {n} "),
        (StartsOtherwise, r"(?:without|has no|have no|with no|does not have) (?:any )?leading (?:zeroe?s?|@\d+ s) "),
        (Starts, r"first character of {x} is {letters} "),
        (Letters, r"(?:second and subsequent|other|remaining) characters of {x} are {letters} "),
        (Lacks, r"none of the digits (?:in|of) {x} is {n} "),
        (Lacks, r"none of which is {n} "),
        (Says("x = values"), r"{at} - (?:th|st|nd|rd) character (?:of {x} )?is {values} "),
        (Letters, r"(?:consists?|consisting|composed|made up|formed) (?:only |solely |entirely )?of {letters} "),
        (Letters, r"(?:contains?|containing) only {letters} "),
        (Letters, r"containing {letters} "),
        (Letters, r"strings? (?:@\d+ )?of {letters} "),
        (Letters, r"(?:each|every) character (?:(?:of|in) (?:{x} )?)?is (?:either |one of )?{letters} "),
        (Says("x != n"), r"{x} (?:is|are) not {n} (?:\. |\( |$)"),
        (Says("x != n"), r"none of them is {n} "),
        (Says("x = values"), r"{x} (?:is|are) (?:either |one of )?{values} (?:\. |\( |\) |$)"),
        (Letters, r"{x} (?:is|are) {letters} (?:\. |\( |$)"),
        (Is(Balanced), r"(?:balanced|regular|correct|valid|proper) (?:bracket|parenthes[ie]s) (?:sequence|string) "),

        // Bounds.
        (Says("low <= x <= high or x = n"), r"{x} is between {low} and {high} (?:\( inclusive \) )?(?:, )?or {n} "),
        (Says("low <= x <= high"), r"{x} (?:, |\( )?(?:is |are |will be )?(?:an? |all |each )?(?:integers? )?(?:between|from|in the range(?: from)?) {low} (?:and|to|through) {high} "),
        (Says("low <= x <= high"), r"between {low} and {high} "),
        (Says("low <= x <= high"), r"{x} (?:is|are) at least {low} and at most {high} "),
        (Says("1 <= x"), r"{x} (?:is|are) (?:an? |all )?positive (?:integers? )?"),
        (Says("0 <= x"), r"{x} (?:is|are) (?:an? |all )?non ?(?:- )?negative (?:integers? )?"),
        (Says("1 <= x"), r"positive integers? (?:, )?{x} "),
        (Says("0 <= x"), r"(?:non - negative|nonnegative) integers? (?:, )?{x} "),
        (Graph(Degree), r"degree of (?:each|every) vertex [a-z ]*is at most {high} "),
        (Says("x <= high"), r"{x} (?:, )?(?:is |are |does |will )?(?:at most|not exceed|not greater than|no more than|no greater than) {high} "),
        (Says("low <= x"), r"{x} (?:is|are) (?:at least|not less than) {low} "),
        (Says("x <= high"), r"(?:not exceeding|not greater than|less than or equal to) {high} "),
        (Says("low <= x"), r"(?:not less than|greater than or equal to) {low} "),
        (All(&[Says("x % low != 0"), Says("x % high != 0")]), r"{x} is neither (?:a multiple of|divisible by) {low} nor (?:a multiple of |divisible by )?{high} "),
        (Says("x % 2 = 0"), r"{x} (?:is|are) (?:an )?even (?:number |integer )?"),
        (Says("x % 2 = 1"), r"{x} (?:is|are) (?:an )?odd (?:number |integer )?"),
        (Says("x % n != 0"), r"{x} (?:is|are) not (?:a multiple of|divisible by) {n} "),
        (Says("x % n = 0"), r"{x} (?:is|are) (?:a multiple of|multiples of|divisible by) {n} "),
        (Decimals(true), r"(?:exactly|has|have) {count} (?:decimal (?:places?|digits?)|digits? after the decimal point) "),
        (Decimals(false), r"(?:representable using )?(?:at most|up to) {count} (?:decimal (?:places?|digits?)|digits? after the decimal point) "),
        (Is(Prime), r"{x} (?:is|are) (?:a )?primes? (?:numbers? )?"),

        // Lists.
        (Permutation, r"{x} (?:is|are|forms?) (?:a |each a |each )?permutations? (?:of (?:the )?(?:integers |numbers )?(?:from )?@\d+ (?:(?:to|through) @\d+ )?)?"),
        (Permutation, r"permutation {x} "),
        (Permutation, r"{x} contains @\d+ exactly once each "),
        (DistinctLetters, r"(?:characters|letters) (?:in|of) {x} are (?:all |pairwise )*(?:distinct|different) "),
        (Distinct, r"elements (?:in|of) {x} are (?:all |pairwise )*(?:distinct|different) "),
        (Distinct, r"(?:pairs |triples |tuples |points )?{x} are (?:all |pairwise |mutually )*(?:distinct|different|unique) "),
        (Distinct, r"(?:distinct|different) (?:space - separated )?(?:integers|numbers|strings) {x} "),
        (DistinctPoints, r"no two [a-z]+ (?:are |lie |stand |is )?(?:at|in|on|share|have|occupy) the same (?:point|position|coordinates|location|cell|square|place) "),
        (DistinctPoints, r"(?:points|positions|coordinates|locations) (?:of [a-z ]*)?are (?:all |pairwise )*(?:distinct|different) "),
        (Distinct, r"^no two (?:[a-z]+ ){1,2}(?:(?:happen|occur) (?:on|at|in)|have|share|are) the same (?:[a-z]+ )?(?:\. )?$"),
        (Distinct, r"^(?:all|each|every) (?:[a-z]+ ){0,2}(?:words?|names?|strings?|numbers?|integers?|values?) (?:is|are) (?:all |pairwise )?(?:distinct|different|unique) "),
        (Sorted(Ascending, false), r"(?:sorted |given )?(?:in )?(?:non - decreasing|nondecreasing) (?:order )?"),
        (Sorted(Descending, false), r"(?:sorted |given )?(?:in )?(?:non - increasing|nonincreasing) (?:order )?"),
        (Sorted(Ascending, true), r"(?:sorted |given )?(?:in )?strictly (?:increasing|ascending) (?:order )?"),
        (Sorted(Descending, true), r"(?:sorted |given )?(?:in )?strictly (?:decreasing|descending) (?:order )?"),
        (Sorted(Ascending, false), r"(?:sorted |given )?in (?:the )?(?:increasing|ascending) order "),
        (Sorted(Descending, false), r"(?:sorted |given )?in (?:the )?(?:decreasing|descending) order "),

        // Graphs and polygons.
        (Matrix, r"{x} is the adjacency matrix of an? (?:simple |undirected |directed )*graph "),
        (Tree, r"(?:is|are|(?:[a-z]+ )?(?:will )?(?:forms?|describes?)|given|have|has) an? (?:[a-z]+ ){0,2}tree "),
        (Graph(Directed), r"directed "),
        (Graph(Simple), r"(?:no|not contain|not have|without) (?:multi - edges|multiple edges|self - loops) (?:or|and|nor) (?:no )?(?:multi - edges|multiple edges|self - loops) "),
        (Graph(Simple), r"at most one [a-z]+ (?:directly )?(?:between|connecting) (?:any|each|every) (?:two|pair of) (?:pairs of )?[a-z]+ "),
        (Graph(Simple), r"at most one [a-z]+ from @\d+ to @\d+ "),
        (Graph(Loopless), r"(?:no|not contain|not have|without) self - loops "),
        (Polygon(Convex), r"(?:strictly )?convex (?:polygon|@\d+ - gon) "),
        (Polygon(Property::Polygon), r"simple polygon "),
        (Graph(Simple), r"(?:is|and|a|connected|undirected) simple |simple (?:,|and) "),
        (Graph(Connected), r"connected (?:simple |, |and |directed |undirected |weighted )*graph |(?:graph|@\d+) is (?:simple |, |and )*connected "),
        (Graph(Connected), r"(?:possible to|can) (?:travel|get|go|move) (?:between any two|between (?:every|any) pair of|from any [a-z]+ to any) [a-z ]*"),
        (Graph(Connected), r"for any two [a-z]+ @\d+ and @\d+ , it is possible to (?:travel|get|go) from [a-z @0-9]*"),
        (Graph(Reachable), r"(?:each|every|all) [a-z]+ (?:[#@]\d+ |, )*(?:can be reached|is reachable|are reachable) from [a-z]+ {high} [a-z ]*"),
        (Graph(Acyclic), r"acyclic |(?:has|contains) no cycles? "),
        (Graph(Bipartite), r"(?:is|a) bipartite "),

        // What is left of words that elsewhere start a rule.
        (Nothing, r"between (?:the |\. |[a-z]+ @\d+ and )"),
    ],
    cues: &[
        (Cue::Cases, r"(?:each|every) (?:test )?case |@\d+ test cases follow "),
        (Cue::Rows, r"{n} (?:more |further |following |subsequent )?lines "),
        (Cue::SameLine, r"(?:these|those|such|this|each|th) lines? |each of them "),
        (Cue::NewLine, r"(?:first|second|third|fourth|fifth|next|following|last|final|only|single|a|one) line "),
        (Cue::Array, r"{n} (?:space - separated |distinct |positive |non - negative |real )*(?:integers|numbers|values) "),
        (Cue::Pairs, r"{n} (?:space - separated )?pairs "),
        (Cue::Describes, r"formats? |is (?:first|additionally) given |is followed by |each line "),
        (Cue::Holds, r"(?:contains?|containing|consists?|consisting|follows?|with|has|gives?|holds?) "),
        (Cue::Promises, r"(?:it is|it ' s|you are) (?:also |further |furthermore )?guaranteed (?:that|to) |we guarantee (?:that )?"),
        (Cue::Promises, r"(?:inputs?|data|tests?|cases) (?:is|are|will be) (?:[a-z]+ )?(?:such|so) that "),
        (Cue::Assumes, r"(?:may|can) (?:also |safely |further )?assume (?:that )?|(?:is|are) guaranteed to "),
        (Cue::Assumes, r"there will always |will always be |(?:it )?is always possible "),
    ],
    alphabets: &[
        ("lowercase lower small", *b"az"),
        ("uppercase upper capital", *b"AZ"),
        ("digit digits", *b"09"),
    ],
    among_letters: "a an the only either and or from to through case - english latin alphabet alphabets alphabetic alphabetical letter letters character characters ' s",
    ranges: "to through",
    joiners: "and or",
    and: "and",
    numbers: "one|once two|twice three four five six seven eight nine ten",
    form: r"(?:quer(?:y|ies)|events?|operations?) (?:(?:of|in) (?:the )?(?:{ordinal} (?:type|kind|format) |(?:type|kind|format) @\d+ )|@\d+ )|type @\d+ (?:quer(?:y|ies)|events?|operations?) ",
    ordinals: "first second third fourth fifth",
    fillers: "a an the all each every any both of in on for from to with and is are be it its that such where which here then also \
        given input inputs standard file single test tests case cases query queries following follow follows format formats form \
        value values number numbers integer integers element elements character characters string strings sequence sequences pair \
        pairs inclusive satisfy satisfies satisfying holds guaranteed graph undirected has have does vertices edges denote denotes \
        represent represents th as below event events description one two three four five note respectively \
        numerical total point points",
    hedges: "if when unless except either exists exist some subtask subtasks otherwise iff",
    warnings: "guaranteed guarantee assume no not never exactly least most distinct different unique sorted increasing \
        decreasing between even odd prime positive exceed permutation tree connected decimal",
};
