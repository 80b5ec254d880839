//! Runs a game step by step. A recorder decides how much of its history is kept.

use super::dice::Faces;
use super::effects::EventContext;
use super::move_list::MoveList;
use super::{Dice, Move, Outcome, Position, Rules, Seat};
use crate::error::PlayError;

/// Random play stops here. That is no draw: the game is unfinished.
pub const TURN_LIMIT: usize = 10_000;

/// Whatever keeps the history of a game. It is told of each turn, in the sense of [`super::Turn`], and of each move.
pub(super) trait Recorder {
    fn begin_turn(&mut self, before: &Position, faces: Option<&[u8]>);
    fn add_move(&mut self, played: Move, context: EventContext);
    fn set_stuck(&mut self, was_stuck: bool);
    fn turns(&self) -> usize;
    /// Who was to move when the last turn began.
    fn last_mover(&self) -> Option<u8>;
    /// Refuses to go on if the record has grown too large.
    #[inline]
    fn check_room(&self) -> Result<(), PlayError> {
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub(super) struct GameLoop<'a, R> {
    rules: &'a Rules,
    pub position: Position,
    /// Empty when a throw is due or the game is over.
    pub moves: MoveList<'a>,
    pub outcome: Option<Outcome>,
    pub record: R,
}

impl<'a, R: Recorder + Default> GameLoop<'a, R> {
    pub fn new(rules: &'a Rules, position: Position) -> Result<Self, PlayError> {
        let mut game_loop = Self {
            rules,
            outcome: rules.outcome(&position),
            position,
            moves: MoveList::default(),
            record: R::default(),
        };
        if game_loop.outcome.is_none() && !game_loop.position.throw_is_due() {
            game_loop.record.begin_turn(&game_loop.position, None);
            game_loop.look_ahead(false)?;
        }
        game_loop.await_throw()?;
        Ok(game_loop)
    }

    pub fn throw_is_due(&self) -> bool {
        self.moves.is_empty() && self.outcome.is_none()
    }

    pub fn throw(&mut self, faces: Faces) -> Result<(), PlayError> {
        self.record.begin_turn(&self.position, Some(&faces));
        let has_changed = self.rules.throw(&mut self.position, faces);
        self.look_ahead(has_changed)
    }

    #[inline(always)]
    fn throw_at_random(&mut self, dice: &mut Dice) -> Result<(), PlayError> {
        let roll = dice.roll_number(self.rules);
        let faces = self.rules.faces_of(roll);
        self.record.begin_turn(&self.position, Some(&faces));
        let has_changed = self.rules.throw_numbered(&mut self.position, roll, faces);
        self.look_ahead(has_changed)
    }

    /// Where nothing is thrown, a turn begins by itself. One with no move is left to be passed, by
    /// a throw of no dice. A plain turn is tried first, since one that begins rules out a stoppage.
    #[inline(always)]
    fn await_throw(&mut self) -> Result<(), PlayError> {
        let has_lots = !self.rules.dice.is_empty();
        if !self.throw_is_due() || !has_lots && self.try_plain_turn()? {
            return Ok(());
        }
        if let Some(outcome) = self.rules.stoppage(&self.position) {
            self.outcome = Some(outcome);
        } else if !has_lots {
            self.try_turn()?;
        }
        Ok(())
    }

    /// Begins a turn without lots, in the usual case where that runs no trigger and so needs no copy
    /// of the position to go back to. Returns whether it began one.
    #[inline(always)]
    fn try_plain_turn(&mut self) -> Result<bool, PlayError> {
        let (rules, position) = (self.rules, &mut self.position);
        if !rules.plan.sides[position.to_move()].has_plain_turns
            || !position.is_between_plays()
            || position.turn.banked
        {
            return Ok(false);
        }
        position.turn.values.set_one_move(true);
        let found = if rules.is_decided(position, false) {
            Ok(())
        } else {
            rules.find_moves_of_turn(position, &mut self.moves)
        };
        position.turn.values.set_one_move(false);
        found?;
        if self.moves.is_empty() {
            return Ok(false);
        }
        self.record.begin_turn(position, None);
        position.turn.values.set_one_move(true);
        Ok(true)
    }

    /// Begins a turn without lots, unless the player would have no move.
    #[inline(never)]
    fn try_turn(&mut self) -> Result<(), PlayError> {
        let before = self.position.clone();
        let has_changed = self.rules.throw(&mut self.position, Faces::default());
        let halt = self
            .rules
            .advance(&mut self.position, has_changed, &mut self.moves);
        if halt.is_ok() && !self.moves.is_empty() && self.position.mover == before.mover {
            self.record.begin_turn(&before, None);
        } else {
            self.position = before;
            self.moves.clear();
        }
        halt.map(drop)
    }

    /// Plays one of the moves that are open.
    #[inline(always)]
    pub fn play(&mut self, played: Move) -> Result<(), PlayError> {
        let context = self.rules.make(&mut self.position, &played);
        let has_changed = context.has_changed;
        self.record.add_move(played, context);
        self.look_ahead(has_changed)
    }

    #[inline(always)]
    fn look_ahead(&mut self, has_changed: bool) -> Result<(), PlayError> {
        let halt = self
            .rules
            .advance(&mut self.position, has_changed, &mut self.moves)?;
        if let Some(outcome) = halt.outcome {
            self.outcome = Some(*outcome);
        }
        self.record.set_stuck(halt.was_stuck);
        if self.moves.is_empty() {
            return self.await_throw();
        }
        let is_handed_over = |mover| mover != self.position.mover;
        if self.record.last_mover().is_some_and(is_handed_over) {
            self.record.begin_turn(&self.position, None);
        }
        Ok(())
    }

    /// Throws if a throw is due, then moves until the next throw, or until another player must act.
    #[inline(always)]
    pub fn finish_turn(&mut self, seat: Seat, dice: &mut Dice) -> Result<(), PlayError> {
        let (player, mut turns) = (self.position.mover, self.record.turns());
        if self.throw_is_due() {
            self.throw_at_random(dice)?;
            turns += 1;
        }
        while self.position.mover == player
            && self.record.turns() == turns
            && !self.moves.is_empty()
        {
            match seat {
                Seat::Random => self.play_at_random(dice)?,
                Seat::Computer => self.play_best(dice)?,
            }
        }
        Ok(())
    }

    /// There must be a move.
    #[inline(always)]
    pub fn play_at_random(&mut self, dice: &mut Dice) -> Result<(), PlayError> {
        let nth = dice.below(self.moves.len() as u32) as usize;
        self.play(self.moves.nth(nth))
    }

    #[inline(never)]
    fn play_best(&mut self, dice: &mut Dice) -> Result<(), PlayError> {
        let moves = self.moves.to_vec();
        if self.rules.are_drawn_by_lot(&moves) {
            return self.play_at_random(dice);
        }
        let best = self.rules.best_play(&self.position, &moves, dice)?;
        best.into_iter().try_for_each(|played| self.play(played))
    }

    /// Plays to the end or to the turn limit, for as long as `goes_on` allows. Players who have
    /// no seat play at random.
    pub fn finish(
        &mut self,
        seats: &[Seat],
        dice: &mut Dice,
        goes_on: impl Fn() -> bool,
    ) -> Result<(), PlayError> {
        while self.outcome.is_none() && self.record.turns() < TURN_LIMIT && goes_on() {
            self.record.check_room()?;
            let seat = seats.get(self.position.to_move()).copied();
            self.finish_turn(seat.unwrap_or(Seat::Random), dice)?;
        }
        Ok(())
    }
}
