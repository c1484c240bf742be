//! Streams one file through a survey.

use super::{Array, Block, Fields, Id, Node, Role, Survey, Table, Variable, rosters};
use crate::structure::{Count, Ending, MAX_COUNT};
use crate::tokens::{Tokens, Unreadable};
use casewright_validators::Int;
use casewright_validators::format::TableLayout;

/// What stands for the current value of a variable that is no integer. No count accepts it.
const NOT_INTEGER: Int = -(1 << 40);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("the file has another structure")]
    Structure,
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}

/// One value of a variable.
pub(crate) struct Sighting {
    pub(crate) sample: usize,
    /// How many tokens of the file come before it.
    pub(crate) token: usize,
    /// What the variables that could bound it were there.
    pub(crate) context: Vec<(Id, Int)>,
}

type Step<T = ()> = Result<T, Misfit>;

fn ensure(condition: bool) -> Step {
    condition.then_some(()).ok_or(Misfit::Structure)
}

impl Survey {
    /// Takes in the sample at this position. After an error the survey is of no use.
    pub(crate) fn add(&mut self, sample: usize, tokens: Tokens) -> Step {
        let current = vec![NOT_INTEGER; self.variables.len()];
        let mut walk = Walk {
            tokens,
            sample,
            variables: &mut self.variables,
            current,
        };
        walk.nodes(&mut self.nodes)?;
        ensure(!walk.tokens.start_line()?)?;
        for variable in &mut self.variables {
            let values = &mut variable.values;
            ensure(!variable.is_count || !values.has_words && values.decimals.max <= 0)?;
            values.end_file(sample);
            variable.roster.end_file();
        }
        self.files += 1;
        Ok(())
    }
}

struct Walk<'a> {
    tokens: Tokens,
    sample: usize,
    variables: &'a mut [Variable],
    current: Vec<Int>,
}

impl Walk<'_> {
    fn nodes(&mut self, nodes: &mut [Node]) -> Step {
        nodes.iter_mut().try_for_each(|node| match node {
            Node::Line(fields) => self.line(fields),
            Node::Grid(sizes, cell) => self.grid(*sizes, *cell),
            Node::Table(table) => self.table(table),
            Node::Choose(arms) => self.choose(arms),
            Node::Block(block) => self.block(block),
        })
    }

    fn count(&self, count: Count) -> Step<usize> {
        let value = count.value(|id| Some(self.current[id]));
        value.ok_or(Misfit::Structure)
    }

    /// Reads the next token of the line as an element of a list, and returns a key for it. `None`
    /// at the end of the line.
    fn element(&mut self, id: Id) -> Step<Option<u64>> {
        let before = self.tokens.taken();
        let Some(token) = self.tokens.next()? else {
            return Ok(None);
        };
        let Variable {
            values, sightings, ..
        } = &mut self.variables[id];
        if sightings.last().is_none_or(|it| it.sample != self.sample) {
            let others = values.numbers.gaps.iter();
            sightings.push(Sighting {
                sample: self.sample,
                token: before,
                context: others
                    .map(|&(other, _)| (other, self.current[other]))
                    .collect(),
            });
        }
        let (integer, key) = values.add(token, &self.current);
        match integer {
            Some(_) => self.variables[id].roster.sources.clear(),
            None => rosters::add(self.variables, id, key),
        }
        self.current[id] = integer.unwrap_or(NOT_INTEGER);
        Ok(Some(key))
    }

    fn end_list(&mut self, id: Id) {
        self.variables[id].values.end_list(&self.current);
    }

    fn singles(&mut self, ids: &[Id]) -> Step {
        for &id in ids {
            ensure(self.element(id)?.is_some())?;
            self.end_list(id);
        }
        Ok(())
    }

    fn tally(&mut self, id: Id, count: usize) {
        let values = &mut self.variables[id].values;
        values.add_integer(count as Int, &self.current);
        self.end_list(id);
    }

    fn end_line(&mut self) -> Step {
        ensure(self.tokens.next()?.is_none())
    }

    fn line(&mut self, fields: &mut Fields) -> Step {
        if let Some(array) = &fields.array
            && let Some(count) = array.count
            && fields.leading.is_empty()
            && fields.trailing.is_empty()
            && self.count(count)? == 0
        {
            return Ok(());
        }
        ensure(self.tokens.start_line()?)?;
        self.rest_of_line(fields)
    }

    fn rest_of_line(&mut self, fields: &mut Fields) -> Step {
        self.singles(&fields.leading)?;
        if let [first, second, ..] = fields.leading[..] {
            let product = self.current[first].saturating_mul(self.current[second]);
            fields.product = fields.product.max(product);
        }
        if let Some(array) = &fields.array {
            self.array(array)?;
        }
        self.singles(&fields.trailing)?;
        if fields.goes_on {
            Ok(())
        } else {
            self.end_line()
        }
    }

    fn array(&mut self, array: &Array) -> Step {
        if let Some(count) = array.count {
            for index in 1..=self.count(count)? {
                self.current[array.index] = index as Int;
                ensure(self.element(array.element)?.is_some())?;
            }
        } else {
            let mut length = 0;
            while self.element(array.element)?.is_some() {
                length += 1;
            }
            self.tally(array.tally, length);
        }
        self.end_list(array.element);
        Ok(())
    }

    fn grid(&mut self, [height, width]: [Count; 2], cell: Id) -> Step {
        let height = self.count(height)?;
        let width = self.count(width)?;
        for _ in 0..if width == 0 { 0 } else { height } {
            ensure(self.tokens.start_line()?)?;
            for _ in 0..width {
                ensure(self.element(cell)?.is_some())?;
            }
            self.end_line()?;
        }
        self.end_list(cell);
        Ok(())
    }

    fn table(&mut self, table: &mut Table) -> Step {
        let count = self.count(table.count)?;
        let has_own_lines = table.layout == TableLayout::Rows;
        let is_joined = table.layout == TableLayout::Line { joined: true };
        for index in 1..=count {
            self.current[table.index] = index as Int;
            if has_own_lines || index == 1 && !is_joined {
                ensure(self.tokens.start_line()?)?;
            }
            self.row(table)?;
            if has_own_lines {
                self.end_line()?;
            }
        }
        if !has_own_lines {
            self.end_line()?;
        }
        let mut choices = 1.0;
        for (position, &column) in table.columns.iter().enumerate() {
            choices *= self.variables[column].values.choices();
            if position == 1 {
                table.pairs.end_list(choices);
            }
            self.end_list(column);
        }
        table.rows.end_list(choices);
        table.edges.end_table(&self.current[..table.index]);
        Ok(())
    }

    fn row(&mut self, table: &mut Table) -> Step {
        let mut row_key = 0u64;
        for (position, &column) in table.columns.iter().enumerate() {
            let key = self.element(column)?.ok_or(Misfit::Structure)?;
            let next = self.variables.get(column + 1);
            if let Some(Role::Difference(of, less)) = next.map(|it| it.role) {
                self.current[column + 1] = self.current[of] - self.current[less];
            }
            row_key = (row_key.rotate_left(29) ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            if position == 1 {
                table.pairs.add(row_key);
                table
                    .edges
                    .add(self.current[table.columns[0]], self.current[column]);
            }
        }
        table.rows.add(row_key);
        Ok(())
    }

    fn choose(&mut self, arms: &mut [(String, Fields)]) -> Step {
        ensure(self.tokens.start_line()?)?;
        let tag = self.tokens.next()?;
        let arm = arms.iter_mut().find(|arm| tag == Some(arm.0.as_bytes()));
        let (_, fields) = arm.ok_or(Misfit::Structure)?;
        fields.lines += 1;
        self.rest_of_line(fields)
    }

    fn block(&mut self, block: &mut Block) -> Step {
        let mut done = 0;
        while self.goes_on(&block.ending, done)? {
            done += 1;
            if let Ending::Counted(_) = block.ending {
                self.current[block.index] = done as Int;
            }
            self.nodes(&mut block.body)?;
        }
        self.tally(block.tally, done);
        Ok(())
    }

    fn goes_on(&mut self, ending: &Ending, done: usize) -> Step<bool> {
        Ok(match ending {
            Ending::Counted(count) => done < self.count(*count)?,
            _ if done > MAX_COUNT => return Err(Misfit::Structure),
            Ending::EndOfFile => self.tokens.start_line()?,
            Ending::Sentinel(text) => {
                ensure(self.tokens.start_line()?)?;
                !self.tokens.eat_line(text)?
            }
        })
    }
}
