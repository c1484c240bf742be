//! Boards on which one chosen placement is the best, and on which chosen rules decide the answer.
//!
//! The board is changed a cell at a time until the chosen placement beats its rivals. A rival is any placement, under
//! the true rules or altered ones, that has been seen to score too much. Playing every placement is dear, so that is
//! done only when the known rivals are beaten, to find new ones. A climb that stalls is begun afresh. The effort
//! is bounded: if no climb meets all the goals, the board that came closest is printed.

mod kit {
    include!(env!("CASEWRIGHT_KIT"));
}
#[path = "board.rs"]
mod board;
#[path = "rules.rs"]
mod rules;

use board::{Board, MAX_SIDE};
use kit::{Args, Rng};
use rules::{Change, Edge, Placement, Rules, Tie};
use std::cmp::Reverse;
use std::ops::RangeInclusive;

const CLIMBS: usize = 12;
/// A climb may play this many turns. Counting them, rather than time, keeps the output reproducible.
const TURN_BUDGET: usize = 50_000;
const NEW_RIVALS_AT_ONCE: usize = 3;

const KEYS: [&str; 14] = [
    "N", "M", "D", "left", "middle", "right", "best", "answer", "density", "gap", "short", "long",
    "tie", "share",
];
const EDGES: [(&str, Option<Edge>); 5] = [
    ("none", None),
    ("all", Some(Edge::All)),
    ("up", Some(Edge::Up)),
    ("left", Some(Edge::Left)),
    ("right", Some(Edge::Right)),
];
const TIES: [(&str, Option<Tie>); 4] = [
    ("none", None),
    ("rightmost", Some(Tie::Rightmost)),
    ("lowest", Some(Tie::Lowest)),
    ("highest", Some(Tie::Highest)),
];
const PAIRS: [(&str, Option<(usize, usize)>); 4] = [
    ("none", None),
    ("left", Some((0, 1))),
    ("right", Some((1, 2))),
    ("outer", Some((0, 2))),
];

/// A game that must end at least `margin` kills below the chosen placement's.
#[derive(Clone, Copy)]
struct Rival<'a> {
    rules: &'a Rules,
    placement: Placement,
    margin: usize,
}

struct Search<'a> {
    truth: &'a Rules,
    chosen: Placement,
    answer: RangeInclusive<usize>,
    /// This many rows next to the wall stay empty.
    gap: usize,
    /// Altered rules under which the chosen placement must gain a kill.
    raising: &'a [Rules],
    /// Every game that the chosen placement must beat.
    field: Vec<Rival<'a>>,
    /// The part of the field that is played after each change.
    rivals: Vec<Rival<'a>>,
    games: usize,
}

impl Search<'_> {
    /// By how many kills the goals are missed, as far as the known rivals show. Stops counting above `limit`.
    fn shortfall(&mut self, board: &Board, limit: usize) -> usize {
        let kills = self.truth.play(board, self.chosen);
        let mut missed =
            self.answer.start().saturating_sub(kills) + kills.saturating_sub(*self.answer.end());
        for rules in self.raising {
            missed += (kills + 1).saturating_sub(rules.play(board, self.chosen));
        }
        self.games += 1 + self.raising.len();
        for index in 0..self.rivals.len() {
            let rival = self.rivals[index];
            missed +=
                (rival.rules.play(board, rival.placement) + rival.margin).saturating_sub(kills);
            self.games += 1;
            if missed > limit {
                // The rival that refutes one change is likely to refute the next.
                self.rivals[..=index].rotate_right(1);
                break;
            }
        }
        missed
    }

    /// Adds the strongest rivals of the first stretch of the field that holds any; false if the whole field is beaten.
    fn find_rivals(&mut self, board: &Board) -> bool {
        let kills = self.truth.play(board, self.chosen);
        let mut threats = Vec::new();
        let mut played = 0;
        for &rival in &self.field {
            let score = rival.rules.play(board, rival.placement) + rival.margin;
            played += 1;
            if score > kills {
                threats.push((score, rival));
                if threats.len() == 3 * NEW_RIVALS_AT_ONCE {
                    break;
                }
            }
        }
        self.games += played;
        self.field.rotate_left(played);
        threats.sort_by_key(|&(score, _)| Reverse(score));
        self.rivals.extend(
            threats
                .iter()
                .take(NEW_RIVALS_AT_ONCE)
                .map(|&(_, rival)| rival),
        );
        !threats.is_empty()
    }

    /// The last board and its shortfall, which is 0 only if it meets every goal.
    fn climb(&mut self, mut board: Board, rng: &mut Rng) -> (usize, Board) {
        let mut missed = self.shortfall(&board, usize::MAX);
        while self.games * board.height < TURN_BUDGET {
            if missed == 0 {
                if !self.find_rivals(&board) {
                    return (0, board);
                }
                missed = self.shortfall(&board, usize::MAX);
            }
            let changed = nudge(board, self.gap, rng);
            let shortfall = self.shortfall(&changed, missed);
            if shortfall <= missed {
                (board, missed) = (changed, shortfall);
            }
        }
        (missed + 1, board)
    }
}

/// Adds, removes or moves an enemy. Adding is as likely as removing, so that the density does not drift to a half.
fn nudge(mut board: Board, gap: usize, rng: &mut Rng) -> Board {
    // Each entry lists the values of the cells to flip.
    const FLIPS: [&[u16]; 4] = [&[0], &[1], &[1, 0], &[1, 0]];
    for &before in *rng.pick(&FLIPS) {
        for _ in 0..board.height * board.width {
            let (level, column) = (rng.range(gap..=board.height - 1), rng.below(board.width));
            if board.rows[level] >> column & 1 == before {
                board.rows[level] ^= 1 << column;
                break;
            }
        }
    }
    board
}

/// Adds up to `most` enemies beyond the first `gap` rows, keeping each only if `placement` still kills them all.
/// Few arrows are to spare on such a board, so nearly any change of target costs a kill.
fn plant(
    board: &mut Board,
    truth: &Rules,
    placement: Placement,
    gap: usize,
    most: usize,
    rng: &mut Rng,
) {
    let mut cells: Vec<usize> = (gap * board.width..board.height * board.width).collect();
    rng.shuffle(&mut cells);
    let mut enemies = 0;
    for cell in cells {
        let mut fuller = *board;
        fuller.rows[cell / board.width] |= 1 << (cell % board.width);
        if enemies < most && truth.play(&fuller, placement) > enemies {
            *board = fuller;
            enemies += 1;
        }
    }
}

fn placements(width: usize) -> Vec<Placement> {
    let pairs = (0..width).flat_map(|left| (left + 1..width).map(move |middle| (left, middle)));
    pairs
        .flat_map(|(left, middle)| (middle + 1..width).map(move |right| [left, middle, right]))
        .collect()
}

/// Draws sizes, a placement and a first board, and climbs from there.
fn attempt(args: &Args, rng: &mut Rng) -> Result<(usize, Board), String> {
    let mut board = Board::empty(args, rng)?;
    let all = placements(board.width);
    let columns = |archer| args.range(archer, 1..=MAX_SIDE);
    let allowed = [columns("left")?, columns("middle")?, columns("right")?];
    let fits = |placement: &Placement| {
        placement
            .iter()
            .zip(&allowed)
            .all(|(at, range)| range.contains(&(at + 1)))
    };
    let candidates: Vec<Placement> = all.iter().copied().filter(fits).collect();
    if candidates.is_empty() {
        return Err(format!(
            "left, middle and right allow no three rising columns when M is {}",
            board.width
        ));
    }
    let chosen = *rng.pick(&candidates);

    let rules = |change| Rules::new(board.range, change);
    let truth = rules(Change::None);
    let lowering = args.choice("short", &EDGES)?.map(Change::Short).map(rules);
    let raising = [
        args.choice("long", &EDGES)?.map(Change::Long),
        args.choice("tie", &TIES)?.map(Change::Tie),
        args.choice("share", &PAIRS)?
            .map(|(first, second)| Change::Unshared(first, second)),
    ];
    let raising: Vec<Rules> = raising.into_iter().flatten().map(rules).collect();

    let margin = args.choice("best", &[("unique", 1), ("tied", 0)])?;
    let others = all.iter().filter(|&&placement| placement != chosen);
    let mut field: Vec<_> = others
        .map(|&placement| Rival {
            rules: &truth,
            placement,
            margin,
        })
        .collect();
    let mut rivals = Vec::new();
    if let Some(rules) = &lowering {
        field.extend(all.iter().map(|&placement| Rival {
            rules,
            placement,
            margin: 1,
        }));
        rivals.push(Rival {
            rules,
            placement: chosen,
            margin: 1,
        });
    }
    rng.shuffle(&mut field);

    let answer = args.range("answer", 0..=3 * MAX_SIDE)?;
    // Enemies that walk into range from afar are what makes the edge of the range matter.
    let gap = args
        .number("gap", 0..=MAX_SIDE - 1, 0)?
        .min(board.height - 1);
    match args.number("density", 0..=100, 0)? {
        0 => plant(&mut board, &truth, chosen, gap, *answer.end(), rng),
        density => board.fill(|level, _| level >= gap && rng.chance(density)),
    }
    let mut search = Search {
        truth: &truth,
        chosen,
        answer,
        gap,
        raising: &raising,
        field,
        rivals,
        games: 0,
    };
    Ok(search.climb(board, rng))
}

/// One input, selected to meet the goals that `words` name.
pub fn generate(words: &[String]) -> Result<String, String> {
    let args = Args::parse(words, &KEYS)?;
    let mut rng = args.rng();
    let (mut least, mut closest) = attempt(&args, &mut rng)?;
    for _ in 1..CLIMBS {
        if least == 0 {
            break;
        }
        let (missed, board) = attempt(&args, &mut rng)?;
        if missed < least {
            (least, closest) = (missed, board);
        }
    }
    Ok(closest.to_input())
}

fn main() -> std::process::ExitCode {
    kit::run(generate)
}
