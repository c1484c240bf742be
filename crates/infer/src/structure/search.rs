//! Finds the cheapest structure that explains every outline, by a best-first search.
//!
//! A structure grows from left to right, with a cursor in each file. Inside an open block the cursors follow its first
//! round only; closing the block holds every round to it. Most wrong steps thus fail within a line or two.

use super::matcher::{Cursor, Matcher, Stop};
use super::outline::{HEAD, Outlines};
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

/// A structure under construction.
#[derive(Clone)]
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
    let mut counted = Search::new(outlines, Grammar::Counted, usize::MAX).run();
    if counted.is_empty() {
        counted = Search::new(outlines, Grammar::Common, usize::MAX).run();
    }
    let penalty = UNCOUNTED_PER_FILE * outlines.files.len();
    let to_beat = counted
        .first()
        .map_or(usize::MAX, |best| best.cost.saturating_sub(penalty));
    let uncounted = Search::new(outlines, Grammar::Uncounted, to_beat).run();
    let found = if uncounted.is_empty() {
        counted
    } else {
        uncounted
    };
    found
        .into_iter()
        .map(|partial| tags::split_rows(outlines, partial.items))
        .collect()
}

/// A structure that explains anything: lines of tokens, after a first line if that has one width.
pub(crate) fn loosest(outlines: Option<&Outlines>) -> Vec<Item> {
    let tokens = Item::Line(Line {
        array: Some(Length::RestOfLine),
        ..Line::singles(0)
    });
    let rest = Item::Repeat(Ending::EndOfFile, vec![tokens]);
    let headed = (1..=HEAD).find_map(|width| {
        let mut items = vec![Item::Line(Line::singles(width)), rest.clone()];
        Matcher::new(outlines?)
            .explains_all(&mut items)
            .then_some(items)
    });
    headed.unwrap_or(vec![rest])
}

impl<'a> Search<'a> {
    fn new(outlines: &'a Outlines, grammar: Grammar, limit: usize) -> Self {
        Self {
            matcher: Matcher::new(outlines),
            grammar,
            queue: BTreeMap::new(),
            arrivals: 0,
            found: Vec::new(),
            limit,
        }
    }

    /// Up to two whole structures, the cheapest first.
    fn run(mut self) -> Vec<Partial> {
        let cursors = (0..self.matcher.outlines.files.len())
            .map(Cursor::start)
            .collect();
        let items = Vec::new();
        let scope = Vec::new();
        self.push(Some(Partial {
            outer: None,
            depth: 0,
            items,
            scope,
            cursors,
            cost: 0,
        }));
        let mut extended = 0;
        let mut alike = HashMap::new();
        while let Some((_, partial)) = self.queue.pop_first() {
            if partial.cost >= self.limit
                || extended == MAX_EXTENDED
                || self.matcher.work > MAX_WORK
            {
                break;
            }
            let times = alike.entry(partial.progress()).or_insert(0);
            *times += 1;
            if *times <= MAX_ALIKE {
                extended += 1;
                self.extend(&Rc::new(partial));
            }
        }
        self.found
    }

    fn is_whole(&self, partial: &Partial) -> bool {
        partial.depth == 0
            && !partial.items.is_empty()
            && partial
                .cursors
                .iter()
                .all(|cursor| self.matcher.is_at_end(cursor))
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
        let widths = partial.cursors.iter().filter_map(|cursor| {
            let (width, _) = self.matcher.peek(cursor).ok()?;
            Some(width)
        });
        let Some(width) = widths.max() else { return };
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
            endings.extend(
                self.matcher
                    .outlines
                    .common_sentinel()
                    .map(Ending::Sentinel),
            );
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
        let run = (cursor.line..cursor.line + 1000)
            .take_while(as_wide)
            .count();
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
            && matches!(item, Item::Line(line) if line.array == Some(Length::Counted(last_value)));
        if !moved && !may_be_empty {
            return None;
        }
        let cost = paid
            + steps::item_cost(&item, &partial.scope)
            + steps::sequence_cost(partial.items.last(), &item);
        let mut scope = partial.scope.clone();
        if let Item::Line(line) = &item {
            scope.extend(vec![Use::Unused; line.leading]);
        }
        mark_counts(&item, &mut scope);
        let mut items = partial.items.clone();
        items.push(item);
        Some(Partial {
            outer: partial.outer.clone(),
            depth: partial.depth,
            items,
            scope,
            cursors,
            cost,
        })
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
                cursors.push(cursor.clone());
            }
        }
        // A formula that never passes 1 explains nothing, and there are very many of them.
        let is_plain = !matches!(ending, Ending::Counted(count) if !count.is_common());
        if most_rounds < if is_plain { 1 } else { 2 } {
            return None;
        }
        cursors
            .iter_mut()
            .for_each(|cursor| cursor.enter(&ending, 1));
        let cost = partial.cost + steps::ending_cost(&ending, &partial.scope, partial.depth);
        let mut scope = partial.scope.clone();
        mark_counts(&Item::Repeat(ending.clone(), Vec::new()), &mut scope);
        scope.push(Use::Index);
        let outer = Some((ending, partial.clone()));
        Some(Partial {
            outer,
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
        if *ending == Ending::EndOfFile && partial.items.iter().all(is_loose)
            || partial.items.is_empty()
        {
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
        Some(closed)
    }
}

/// Notes which positions in scope `item` counts with.
fn mark_counts(item: &Item, scope: &mut [Use]) {
    if let Item::Line(Line {
        array: Some(Length::Counted(count)),
        ..
    })
    | Item::Repeat(Ending::Counted(count), _) = item
    {
        for position in count.operands() {
            if let Some(used @ Use::Unused) = scope.get_mut(position) {
                *used = Use::Counts;
            }
        }
    }
    if let Item::Repeat(_, body) = item {
        body.iter().for_each(|item| mark_counts(item, scope));
    }
}
