//! A program that is ready to play.

use std::ops::Deref;

use super::plan::{Plan, USUAL_ALLOWANCE};
use super::{Deadline, Position};
use crate::program::{Event, MAX_VALUES, Program};

/// A [`Program`] with its starting position, and the plan by which the engine runs it.
#[derive(Debug)]
pub struct Rules {
    program: Program,
    pub(super) start: Position,
    pub(super) plan: Plan,
    /// Whether a lone piece on a track is in danger.
    pub(super) can_hit: bool,

    pub(super) deadline: Deadline,
}

impl Rules {
    /// Plans the program and sets out the pieces, or says why it cannot be played.
    pub(crate) fn new(program: Program) -> Result<Self, String> {
        let mut start = placed(&program)?;
        let mut rules = Self {
            can_hit: program.has_hitting(),
            program,
            // The planner needs to know how many pieces there are.
            start: start.clone(),
            plan: Plan::default(),
            deadline: Deadline::NEVER,
        };
        rules.plan = Plan::new(&rules, USUAL_ALLOWANCE);
        for player in 0..rules.players() {
            rules.fire(Event::Start, &mut start, player);
        }
        rules.run_whenever_triggers(&mut start);
        rules.begin_history(&mut start);
        rules
            .check_possible(&start)
            .map_err(|error| format!("the starting position is impossible: {error}"))?;
        rules.start = start;
        match rules.overfull_throw() {
            Some(faces) => Err(format!(
                "the throw {faces:?} gives more than {MAX_VALUES} values"
            )),
            None => Ok(rules),
        }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether the deadline has passed.
    pub fn is_out_of_time(&self) -> bool {
        self.deadline.has_passed()
    }

    /// After `deadline`, looking for moves fails.
    pub fn until(self, deadline: &Deadline) -> Self {
        Self {
            deadline: deadline.clone(),
            ..self
        }
    }

    /// The same rules with no memory for tables, which is how very large files are run.
    pub fn unplanned(mut self) -> Self {
        self.plan = Plan::new(&self, 0);
        self
    }
}

impl Deref for Rules {
    type Target = Program;

    #[inline]
    fn deref(&self) -> &Program {
        &self.program
    }
}

/// The pieces and seeds as the `start` statements put them, before any trigger has run.
fn placed(program: &Program) -> Result<Position, String> {
    let mut start = Position::empty(program, program.first);
    for (player, side) in program.sides.iter().enumerate() {
        for placement in &side.placements {
            for &place in &placement.places {
                match placement.kind {
                    Some(kind) => start.add(player, kind, place, placement.count),
                    None => start.set_seeds(player, place, placement.count),
                }
            }
        }
    }
    if start.all_seeds() > usize::from(u8::MAX) {
        return Err("a game may have 255 seeds".to_owned());
    }
    Ok(start)
}
