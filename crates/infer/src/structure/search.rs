//! Finds the cheapest structure that explains every outline, by a best-first search.
//!
//! A structure grows from left to right, with a cursor in each file. Inside an open block the cursors follow its first
//! round only; closing the block holds every round to it. Most wrong steps thus fail within a line or two.

use super::matcher::{Cursor, Matcher, Stop};
use super::outline::{HEAD, Outlines, Token};
use super::steps::{self, Use};
use super::{Count, Ending, Item, Length, Line, tags};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

const MAX_DEPTH: usize = 3;
/// The effort of one search: partial structures extended, and lines looked at.
const MAX_EXTENDED: usize = 3000;
const MAX_WORK: usize = 40_000_000;
/// How many structures that have read the same lines are taken further.
const MAX_ALIKE: usize = 4;
/// A reading that costs this little more than the best is a real alternative.
const CLOSE: usize = 6;
/// What each file adds to the cost of leaving something uncounted, since counts do not fit many files by chance.
const UNCOUNTED_PER_FILE: usize = 50;
/// The cost of words in a column that end with a number, which far more often counts what follows.
const MIXED_COLUMN: usize = 40;
/// The cost of `N-1` words in a column. That count is for edges, and seldom for the rows of a grid.
const ONE_WORD_SHORT: usize = 12;

/// A structure under construction.
#[derive(Clone, Default)]
struct Partial {
    /// The open block's ending, and the structure before it.
    outer: Option<(Ending, Rc<Partial>)>,
    depth: usize,
    /// The items of the open block, or of the file.
    items: Vec<Item>,
    scope: Vec<Use>,
    cursors: Vec<Cursor>,
    cost: usize,
}

impl Partial {
    /// What structures have in common if the rest of the files is the same task for them.
    fn progress(&self) -> (Vec<usize>, Vec<Ending>) {
        let mut numbers: Vec<_> = self.cursors.iter().map(|cursor| cursor.line).collect();
        numbers.push(self.scope.len());
        let mut endings = Vec::new();
        let mut inner = self;
        while let Some((ending, outer)) = &inner.outer {
            numbers.extend(outer.cursors.iter().map(|cursor| cursor.line));
            endings.push(ending.clone());
            inner = outer;
        }
        (numbers, endings)
    }
}

/// Which structures a search may try.
#[derive(Clone, Copy, PartialEq)]
enum Grammar {
    /// Blocks of `N` or `N-1` rounds that start with a line. There are few, so long ones are in reach.
    Common,
    Counted,
    /// An array may also end with its line, and a block with the file.
    Uncounted,
}

struct Search<'a> {
    matcher: Matcher<'a>,
    grammar: Grammar,
    /// By cost, and then in order of arrival.
    queue: BTreeMap<(usize, usize), Partial>,
    arrivals: usize,
    /// The cheapest whole structures so far, and the cost from which others are of no interest.
    found: Vec<Partial>,
    limit: usize,
}

/// The simplest structure that explains the outlines, and a second if one is nearly as simple.
pub(crate) fn readings(outlines: &Outlines) -> Vec<Vec<Item>> {
    let search = |grammar, limit| Search::run(outlines, grammar, limit);
    let mut found = search(Grammar::Counted, usize::MAX);
    if found.is_empty() {
        found = search(Grammar::Common, usize::MAX);
    }
    let penalty = UNCOUNTED_PER_FILE * outlines.files.len();
    let to_beat = found.first().map(|best| best.cost.saturating_sub(penalty));
    let uncounted = search(Grammar::Uncounted, to_beat.unwrap_or(usize::MAX));
    if !uncounted.is_empty() {
        found = uncounted;
    }
    let with_tags = |whole: Partial| tags::split_rows(outlines, whole.items);
    found.into_iter().map(with_tags).collect()
}

/// A structure that explains anything: lines of tokens, after a first line if that has one width.
pub(crate) fn loosest(outlines: Option<&Outlines>) -> Vec<Item> {
    let tokens = Item::Line(Line::singles(0).with_array(Length::RestOfLine));
    let rest = Item::Repeat(Ending::EndOfFile, vec![tokens]);
    let headed = (1..=HEAD).find_map(|width| {
        let mut items = vec![Item::Line(Line::singles(width)), rest.clone()];
        let explains = Matcher::new(outlines?).explains_all(&mut items);
        explains.then_some(items)
    });
    headed.unwrap_or(vec![rest])
}

impl<'a> Search<'a> {
    /// Up to two whole structures that cost less than `limit`, the cheapest first.
    fn run(outlines: &'a Outlines, grammar: Grammar, limit: usize) -> Vec<Partial> {
        let mut search = Self {
            matcher: Matcher::new(outlines),
            grammar,
            queue: BTreeMap::new(),
            arrivals: 0,
            found: Vec::new(),
            limit,
        };
        search.push(Some(Partial {
            cursors: (0..outlines.files.len()).map(Cursor::start).collect(),
            ..Partial::default()
        }));
        let mut extended = 0;
        let mut alike = HashMap::new();
        while let Some((_, partial)) = search.queue.pop_first() {
            let is_spent = extended == MAX_EXTENDED || search.matcher.work > MAX_WORK;
            if is_spent || partial.cost >= search.limit {
                break;
            }
            let times = alike.entry(partial.progress()).or_insert(0);
            *times += 1;
            if *times <= MAX_ALIKE {
                extended += 1;
                search.extend(&Rc::new(partial));
            }
        }
        search.found
    }

    fn is_whole(&self, partial: &Partial) -> bool {
        let is_at_end = |cursor| self.matcher.is_at_end(cursor);
        partial.depth == 0 && !partial.items.is_empty() && partial.cursors.iter().all(is_at_end)
    }

    fn push(&mut self, partial: Option<Partial>) {
        let Some(partial) = partial.filter(|partial| partial.cost < self.limit) else {
            return;
        };
        if self.is_whole(&partial) {
            self.limit = self.limit.min(partial.cost + CLOSE);
            self.found.push(partial);
            self.found.retain(|whole| whole.cost < self.limit);
            self.found.sort_by_key(|whole| whole.cost);
            self.found.truncate(2);
            return;
        }
        self.arrivals += 1;
        self.queue.insert((partial.cost, self.arrivals), partial);
        if self.queue.len() > MAX_EXTENDED {
            self.queue.pop_last();
        }
    }

    fn extend(&mut self, partial: &Rc<Partial>) {
        let closed = self.close(partial);
        self.push(closed);
        // The widest line on offer tells the most readings apart.
        let width_at = |cursor| Some(self.matcher.peek(cursor).ok()?.0);
        let widest = partial.cursors.iter().filter_map(width_at).max();
        let Some(width) = widest else { return };
        let uncounted = self.grammar == Grammar::Uncounted;
        let mut lines = steps::lines(width, partial.scope.len(), uncounted);
        for mut cursor in partial.cursors.iter().rev().take(2).cloned() {
            lines.retain(|&line| self.matcher.allows(line, &mut cursor));
        }
        lines.retain(|&line| {
            partial.cost + steps::item_cost(&Item::Line(line), &partial.scope) < self.limit
        });
        let choice =
            (partial.depth > 0 && partial.items.is_empty()).then(|| Item::Choose(Vec::new()));
        for item in lines.into_iter().map(Item::Line).chain(choice) {
            let longer = self.add(partial, item, partial.cost);
            self.push(longer);
        }
        for ending in self.endings(partial) {
            self.push(self.open(partial, ending));
        }
    }

    fn endings(&self, partial: &Partial) -> Vec<Ending> {
        let is_common = self.grammar == Grammar::Common;
        if partial.depth == MAX_DEPTH || is_common && partial.items.is_empty() {
            return Vec::new();
        }
        let counts = steps::counts(partial.scope.len()).into_iter();
        let counts = counts.filter(|count| count.is_common() || !is_common);
        let counts = counts.chain(self.fixed_count(partial));
        let mut endings: Vec<_> = counts.map(Ending::Counted).collect();
        if partial.depth == 0 {
            let sentinel = self.matcher.outlines.common_sentinel();
            endings.extend(sentinel.map(Ending::Sentinel));
            endings.extend((self.grammar == Grammar::Uncounted).then_some(Ending::EndOfFile));
        }
        endings
    }

    /// The run of equally wide lines that comes next. One file cannot show that its length is fixed, unless it is square.
    fn fixed_count(&self, partial: &Partial) -> Option<Count> {
        let cursor = partial.cursors.first()?;
        let file = &self.matcher.outlines.files[cursor.file];
        let (width, _) = file.line(cursor.line)?;
        let as_wide = |&line: &usize| file.line(line).is_some_and(|(other, _)| other == width);
        let ahead = cursor.line..cursor.line + 1000;
        let run = ahead.take_while(as_wide).count();
        let telling = partial.cursors.len() > 1 || run == width;
        (run >= 3 && telling).then_some(Count::Fixed(run as i32))
    }

    /// `partial` with one more item, if that holds in every file. `paid` is the cost so far.
    fn add(&mut self, partial: &Partial, mut item: Item, paid: usize) -> Option<Partial> {
        let mut cursors = Vec::new();
        let mut moved = false;
        for before in &partial.cursors {
            let mut cursor = before.clone();
            let outcome = self.matcher.item(&mut item, &mut cursor);
            moved |= cursor.line > before.line;
            match outcome {
                Ok(()) => cursors.push(cursor),
                Err(Stop::OutOfOutline) => {}
                Err(Stop::Mismatch) => return None,
            }
        }
        // The first round of a block may have an empty list, as a first vertex has no parents.
        let last_value = Count::offset(partial.scope.len().saturating_sub(1), 0);
        let may_be_empty = partial.depth > 0
            && partial.scope.last() == Some(&Use::Unused)
            && matches!(item, Item::Line(line) if line.count() == Some(last_value));
        if !moved && !may_be_empty {
            return None;
        }
        let mut longer = Partial {
            outer: partial.outer.clone(),
            depth: partial.depth,
            items: partial.items.clone(),
            scope: partial.scope.clone(),
            cursors,
            cost: paid + steps::item_cost(&item, &partial.scope),
        };
        longer.cost += steps::sequence_cost(partial.items.last(), &item);
        if let Item::Line(line) = &item {
            longer.scope.extend(vec![Use::Unused; line.leading]);
        }
        mark_counts(&item, &mut longer.scope);
        longer.items.push(item);
        Some(longer)
    }

    fn open(&self, partial: &Rc<Partial>, ending: Ending) -> Option<Partial> {
        let mut cursors = Vec::new();
        let mut most_rounds = 0;
        for cursor in &partial.cursors {
            let file = &self.matcher.outlines.files[cursor.file];
            let rounds = match ending {
                Ending::Counted(count) => cursor.count(count)?,
                _ => usize::from(self.matcher.goes_on(&ending, 0, cursor).ok()?),
            };
            if rounds > file.len() - cursor.line && !file.is_partial {
                return None;
            }
            most_rounds = most_rounds.max(rounds);
            if rounds > 0 {
                let mut inside = cursor.clone();
                inside.enter(&ending, 1);
                cursors.push(inside);
            }
        }
        // A formula that never passes 1 explains nothing, and there are very many of them.
        let is_plain = ending.count().is_none_or(Count::is_common);
        if most_rounds < if is_plain { 1 } else { 2 } {
            return None;
        }
        let cost = partial.cost + steps::ending_cost(&ending, &partial.scope, partial.depth);
        let mut scope = partial.scope.clone();
        mark_counts(&Item::Repeat(ending.clone(), Vec::new()), &mut scope);
        scope.push(Use::Index);
        Some(Partial {
            outer: Some((ending, partial.clone())),
            depth: partial.depth + 1,
            items: Vec::new(),
            scope,
            cursors,
            cost,
        })
    }

    fn close(&mut self, partial: &Partial) -> Option<Partial> {
        let (ending, outer) = partial.outer.as_ref()?;
        // Lines of any width up to the end would explain everything, and are the last resort.
        let is_loose = |item: &Item| matches!(item, Item::Line(line) if line.array == Some(Length::RestOfLine));
        let says_nothing = *ending == Ending::EndOfFile && partial.items.iter().all(is_loose);
        if says_nothing || partial.items.is_empty() {
            return None;
        }
        let item = Item::Repeat(ending.clone(), partial.items.clone());
        let mut closed = self.add(outer, item, partial.cost)?;
        // Only now are all the forms of a choice known.
        if let Some(Item::Repeat(_, body)) = closed.items.last()
            && let Some(Item::Choose(forms)) = body.first()
        {
            closed.cost += steps::forms_cost(forms, &partial.scope);
        }
        if partial.items == [Item::Line(Line::singles(1))] {
            if self.ends_in_number(outer, &closed) {
                closed.cost += MIXED_COLUMN;
            }
            let is_at_word =
                |cursor| matches!(self.matcher.peek(cursor), Ok((_, [Token::Word(_)])));
            if ending
                .count()
                .is_some_and(|count| count.linear() == Some((1, -1)))
                && outer.cursors.iter().all(is_at_word)
            {
                closed.cost += ONE_WORD_SHORT;
            }
        }
        Some(closed)
    }

    /// Whether, in every file, the lines between two structures start with words, but the last with a number.
    fn ends_in_number(&self, before: &Partial, after: &Partial) -> bool {
        let mut cursors = before.cursors.iter().zip(&after.cursors);
        cursors.all(|(start, end)| {
            let file = &self.matcher.outlines.files[end.file];
            let first_token = |line| Some(file.line(line)?.1[0]);
            let mut tokens = (start.line..end.line).rev().map(first_token);
            matches!(tokens.next(), Some(Some(Token::Number(_))))
                && tokens.len() > 0
                && tokens.all(|token| matches!(token, Some(Token::Word(_))))
        })
    }
}

/// Notes which positions in scope `item` counts with.
fn mark_counts(item: &Item, scope: &mut [Use]) {
    let count = match item {
        Item::Line(line) => line.count(),
        Item::Choose(_) => None,
        Item::Repeat(ending, body) => {
            body.iter().for_each(|item| mark_counts(item, scope));
            ending.count()
        }
    };
    for position in count.into_iter().flat_map(Count::operands) {
        if let Some(used @ Use::Unused) = scope.get_mut(position) {
            *used = Use::Counts;
        }
    }
}
