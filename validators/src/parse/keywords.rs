//! Every keyword with its meaning, for editors.

/// A word of the format language.
#[derive(Clone, Copy, Debug)]
pub struct Keyword {
    /// As a format spells it.
    pub word: &'static str,
    /// One line of Markdown.
    pub meaning: &'static str,
}

const fn keyword(word: &'static str, meaning: &'static str) -> Keyword {
    Keyword { word, meaning }
}

/// Statements, then the words that join their parts, then modifiers and properties, then functions.
#[rustfmt::skip]
pub const KEYWORDS: &[Keyword] = &[
    keyword("line", "Reads one line of values, arrays and fixed tokens"),
    keyword("text", "Reads a whole line, which may hold spaces or be empty"),
    keyword("grid", "Reads lines of numbers or letters, all of one width"),
    keyword("rows", "Reads a table, with one line for each row"),
    keyword("tree", "Reads the edges of a tree"),
    keyword("graph", "Reads the edges of a graph"),
    keyword("cases", "Reads a count, and that many independent cases"),
    keyword("repeat", "Reads a block several times"),
    keyword("if", "Reads a block only under a condition"),
    keyword("else", "Gives the other block of `if`, or the message of a rule"),
    keyword("choose", "Reads one line in any of several forms"),
    keyword("require", "Makes an input invalid unless a condition holds"),
    keyword("where", "Gives a condition that holds in each row of a table"),
    keyword("const", "Names a number"),
    keyword("var", "Starts a number, a set or a multiset that changes as the input goes on"),
    keyword("set", "Changes a number that `var` started"),
    keyword("add", "Adds an element to a set or a multiset"),
    keyword("remove", "Takes an element out of a set or a multiset"),
    keyword("in", "Gives a range, with both of its ends"),
    keyword("of", "Gives the letters or the words of a value, or the records of a line"),
    keyword("on", "Gives the range of a graph's vertices"),
    keyword("as", "Says that a graph is written as `lists` or as a `matrix`"),
    keyword("from", "Names the list or the collection that a value comes from, or the vertex that reaches all others"),
    keyword("to", "Names the collection that `add` adds to"),
    keyword("for", "Makes `add` or `remove` act for each index"),
    keyword("until", "Ends a list or a block whose count is not written"),
    keyword("and", "Holds if both conditions do"),
    keyword("or", "Holds if either condition does"),
    keyword("not", "Holds if the condition does not"),
    keyword("length", "Gives the range of a word's length"),
    keyword("decimals", "Makes a number a real with so many digits after its point"),
    keyword("matching", "Gives a regular expression that the whole value matches"),
    keyword("permutation", "Each of 1 to the length occurs once"),
    keyword("distinct", "No two are equal"),
    keyword("sorted", "The numbers never fall"),
    keyword("descending", "After `sorted`: the numbers never rise"),
    keyword("covering", "Every integer of the range occurs"),
    keyword("total", "Limits the sum over the whole file"),
    keyword("digits", "Zeros pad the integer to so many digits"),
    keyword("prime", "The integer is a prime"),
    keyword("balanced", "The word is a balanced sequence of brackets"),
    keyword("eol", "After `until`: the end of the line"),
    keyword("eof", "After `until`: the end of the file"),
    keyword("lists", "Each vertex has a line with a count and its neighbours"),
    keyword("matrix", "Each vertex has a line with a 0 or a 1 for every vertex"),
    keyword("directed", "An edge leads from its first end to its second"),
    keyword("loopless", "No edge joins a vertex to itself"),
    keyword("simple", "The graph has no loop, and no edge twice"),
    keyword("connected", "The graph, or the cells with these letters, form one component"),
    keyword("reachable", "A path leads from this vertex to every other"),
    keyword("acyclic", "The graph has no cycle"),
    keyword("bipartite", "The graph has no odd cycle"),
    keyword("degree", "Limits the edges at each vertex"),
    keyword("convex", "The rows are a strictly convex polygon, anticlockwise"),
    keyword("polygon", "The rows are a simple polygon"),
    keyword("disjoint", "The rows are ranges that share no value"),
    keyword("token", "Reads several parts that have no space between them"),
    keyword("abs", "The absolute value"),
    keyword("min", "The least of some numbers, of a list or of a fold"),
    keyword("max", "The greatest of some numbers, of a list or of a fold"),
    keyword("sum", "The sum of a list or of a fold"),
    keyword("gcd", "The greatest common divisor"),
    keyword("is_prime", "Whether a number is a prime"),
    keyword("len", "The length of a word"),
    keyword("all", "Whether a condition holds for every index"),
    keyword("any", "Whether a condition holds for some index"),
    keyword("count", "For how many indices a condition holds"),
    keyword("has", "Whether a collection has an element"),
    keyword("size", "The number of elements in a collection"),
];

#[cfg(test)]
mod tests {
    use super::KEYWORDS;
    use crate::format::{Function, Property};
    use crate::parse::{block, call, modifier};
    use strum::{IntoEnumIterator, VariantNames};

    #[test]
    fn every_word_that_the_parser_lists_has_a_meaning() {
        let mut words = [&block::STATEMENTS[..], &call::BUILT_IN, Function::VARIANTS].concat();
        words.extend(modifier::modifier_keywords());
        words.extend(Property::iter().map(Property::keyword));
        for word in words {
            assert!(KEYWORDS.iter().any(|it| it.word == word), "{word}");
        }
    }
}
