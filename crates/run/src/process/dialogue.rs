//! Two programs that talk to each other: who takes part, what they said, and how it ended.

use super::{Ending, Invocation, Limits, Run, Runner};

/// The most bytes of a dialogue that are kept.
const MAX_RECORDED: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Interactor,
    Solution,
}

/// One of the two programs, ready to run.
pub(crate) struct Party<'a, R = Runner> {
    pub(crate) runner: &'a mut R,
    pub(crate) invocation: Invocation,
    pub(crate) limits: Limits,
    /// Whether an ending leaves the verdict open, so that the other side has to go on.
    pub(crate) is_success: &'a dyn Fn(Ending) -> bool,
}

/// Why neither program could go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, reason = "only Linux shows whether a program waits")
)]
pub enum Stall {
    /// Each waits for the other to write.
    Silence,
    /// The interactor cannot write, since the solution does not read.
    Unread,
}

/// How an interaction ended.
#[derive(Debug)]
pub struct Interaction {
    pub interactor: Run,
    pub solution: Run,
    /// The side that was killed because the other had failed. Its ending says nothing.
    pub stopped: Option<Side>,
    /// Whether the interactor was shown the end of the solution's output.
    pub solution_ended_first: bool,
    /// If this is set, both sides were killed.
    pub stall: Option<Stall>,
    pub dialogue: Dialogue,
}

/// How a manager and the processes of a solution are joined.
#[derive(Clone, Copy)]
pub struct Wiring {
    /// Whether a process gets the names of its pipes, rather than having them as its standard streams.
    pub names_pipes: bool,
    /// Whether the dialogue is kept, which makes each exchange slower.
    pub recorded: bool,
}

/// How a manager and the processes of a solution ended.
#[derive(Debug)]
pub struct Communication {
    pub manager: Run,
    pub processes: Vec<Run>,
    /// Whether processes were stopped since every program was waiting.
    pub deadlocked: bool,
    pub dialogue: Dialogue,
}

/// What the two sides wrote, in order.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    /// `None` stands between two passes.
    turns: Vec<Option<(Side, Vec<u8>)>>,
    length: usize,
}

impl Dialogue {
    pub fn push(&mut self, side: Side, bytes: &[u8]) {
        let kept = &bytes[..bytes.len().min(MAX_RECORDED.saturating_sub(self.length))];
        self.length += bytes.len();
        match self.turns.last_mut() {
            _ if kept.is_empty() => {}
            Some(Some((last, turn))) if *last == side => turn.extend_from_slice(kept),
            _ => self.turns.push(Some((side, kept.to_vec()))),
        }
    }

    /// Adds the dialogue of a further pass.
    pub fn append_pass(&mut self, pass: Self) {
        if !self.turns.is_empty() {
            self.turns.push(None);
        }
        self.turns.extend(pass.turns);
        self.length = self.length.max(pass.length);
    }

    /// All that one side wrote in the first pass.
    pub fn first_pass_of(&self, side: Side) -> Vec<u8> {
        let turns = self.turns.iter().map_while(Option::as_ref);
        let own = turns.filter(|(speaker, _)| *speaker == side);
        own.flat_map(|(_, bytes)| bytes).copied().collect()
    }

    /// As in a Kattis `.interaction` file: `<` starts a line of the jury, `>` one of the solution,
    /// and `---` parts two passes.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for turn in &self.turns {
            let Some((side, bytes)) = turn else {
                text += "---\n";
                continue;
            };
            for line in String::from_utf8_lossy(bytes).lines() {
                text.push(if *side == Side::Solution { '>' } else { '<' });
                text += line;
                text.push('\n');
            }
        }
        if self.length > MAX_RECORDED {
            text += "…\n";
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_one_line_are_joined_and_passes_are_parted() {
        let mut pass = Dialogue::default();
        pass.push(Side::Interactor, b"10\n");
        pass.push(Side::Solution, b"? ");
        pass.push(Side::Solution, b"5\n! 4");
        let mut whole = Dialogue::default();
        whole.append_pass(pass.clone());
        whole.append_pass(pass);
        assert_eq!(whole.text(), "<10\n>? 5\n>! 4\n---\n<10\n>? 5\n>! 4\n");
    }
}
