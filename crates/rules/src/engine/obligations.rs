//! Which moves are legal: only those that begin a way of playing the throw that none betters.

use std::collections::HashMap;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::evaluate::View;
use super::move_list::MoveList;
use super::plan::{FullPlayProof, MoveGroup, Survey};
use super::{Move, Position, Rules};
use crate::error::PlayError;
use crate::program::{MAX_MOVES_OF_A_THROW, Obligation};

/// A search remembers nothing of its first few positions, which is quicker, and is not charged
/// for them.
const UNRECORDED: usize = 16;

/// How far a play falls short of the obligations. Less is better, and goals count first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    unmet_goals: usize,
    /// How far below the ceiling the number that must be highest is.
    deficit: i64,
    lost_values: usize,
}

struct Search<'a> {
    rules: &'a Rules,
    player: usize,
    /// By fingerprint, positions that fall short however they are played.
    known: HashMap<u64, Shortfall>,
    examined: usize,
}

impl Rules {
    /// Puts in `moves` those open to the mover, who holds values and has not yet ended the game.
    /// After an error there are none.
    #[inline(never)]
    pub(super) fn find_legal_moves<'a>(
        &'a self,
        position: &Position,
        moves: &mut MoveList<'a>,
    ) -> Result<(), PlayError> {
        moves.clear();
        self.check_limits(position)?;
        let _ = self.each_group(
            position,
            #[inline(always)]
            |group| moves.push(group),
        );
        self.sift(position, moves)
    }

    /// The same for the first move of a turn without lots. `moves` must be empty.
    #[inline(never)]
    pub(super) fn find_moves_of_turn<'a>(
        &'a self,
        position: &Position,
        moves: &mut MoveList<'a>,
    ) -> Result<(), PlayError> {
        self.check_limits(position)?;
        let view = View::new(self, position, position.to_move());
        let generators = self.generators(&view);
        let _ = generators.each_group(
            &view,
            None,
            #[inline(always)]
            |group| moves.push(group),
        );
        if generators.are_all_legal {
            return Ok(());
        }
        self.sift(position, moves)
    }

    /// Drops the moves that come twice, and those that break an obligation.
    #[inline(always)]
    fn sift(&self, position: &Position, moves: &mut MoveList) -> Result<(), PlayError> {
        if moves.has_several_groups() && self.may_repeat_moves(position) {
            moves.drop_repeats();
        }
        let counts_values =
            self.obligation >= Obligation::MostValues && position.values().are_several();
        if (counts_values || self.sides[position.to_move()].has_goals()) && moves.len() > 1 {
            self.keep_best(position, moves)
                .inspect_err(|_| moves.clear())?;
        }
        Ok(())
    }

    /// Drops each move that cannot lead to as good a play as another can.
    #[inline(always)]
    fn keep_best(&self, position: &Position, moves: &mut MoveList) -> Result<(), PlayError> {
        if self
            .proof(position)
            .is_some_and(|proof| proof.is_ample(moves))
        {
            return Ok(());
        }
        self.search_for_best(position, moves)
    }

    #[inline(never)]
    fn search_for_best(&self, position: &Position, moves: &mut MoveList) -> Result<(), PlayError> {
        let mut proof = self.proof(position);
        if let Some(proof) = &mut proof {
            moves.batches().for_each(|batch| proof.note(&batch));
        }
        let (player, held) = (position.to_move(), position.values().weight());
        let mut search = Search {
            rules: self,
            player,
            known: HashMap::new(),
            examined: 0,
        };
        // A move that the proof covers, or that is sure to meet the goals, comes out as well as any
        // could, and needs no search.
        let mut judged = SmallVec::<[(Shortfall, Move); 16]>::new();
        let survey = (held == 1).then(|| Survey::of(position));
        for mut group in moves.groups() {
            if let (MoveGroup::Many(batch), Some(survey)) = (&mut group, &survey)
                && let Some(foresight) = &batch.pattern.foresight
            {
                *batch = foresight.risky(&View::new(self, position, player), survey, *batch);
            }
            if group.is_empty() {
                continue;
            }
            let safe = proof.as_ref().map(|sure| sure.safe_sources(group.spends()));
            let mut result = Ok(());
            let _ = group.without(safe.unwrap_or_default()).try_each(|played| {
                result = search
                    .least_after(position, &played)
                    .map(|shortfall| judged.push((shortfall, played)));
                if result.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            result?;
        }
        let shortfalls = judged.iter().map(|(shortfall, _)| *shortfall);
        let least = match shortfalls.min() {
            Some(least) if judged.len() == moves.len() => least,
            _ => Shortfall::default(),
        };
        let plays_one_only = position.turn.played == 0 && held > 1 && least.lost_values == held - 1;
        let mut smallest = 0;
        if self.obligation == Obligation::LargerValue && plays_one_only {
            let best = judged.iter().filter(|(shortfall, _)| *shortfall == least);
            smallest = best.map(|(_, played)| played.value).max().unwrap_or(0);
        }
        let worse = judged
            .iter()
            .filter(|(shortfall, played)| *shortfall > least || played.value < smallest);
        let mut worse = worse.map(|(_, played)| played).peekable();
        if worse.peek().is_some() {
            moves.retain(|played| worse.next_if_eq(&played).is_none());
        }
        Ok(())
    }

    /// An empty proof. None where spending every value would not meet the obligations, or would pass
    /// a limit.
    #[inline(always)]
    fn proof<'a>(&self, position: &'a Position) -> Option<FullPlayProof<'a>> {
        let moves = usize::from(position.turn.played) + position.values().len();
        if moves > usize::from(MAX_MOVES_OF_A_THROW) || !self.has_lasting_moves(position.to_move())
        {
            return None;
        }
        FullPlayProof::new(position)
    }

    /// Whether the mover is sure to be able to spend every value.
    fn is_proved(&self, position: &Position) -> bool {
        self.proof(position).is_some_and(|mut proof| {
            let _ = self.each_group(
                position,
                #[inline(always)]
                |group| {
                    if let MoveGroup::Many(batch) = group {
                        proof.note(&batch);
                    }
                    ControlFlow::Continue(())
                },
            );
            proof.covers_all()
        })
    }

    #[inline]
    fn check_limits(&self, position: &Position) -> Result<(), PlayError> {
        let cause = if position.turn.played >= MAX_MOVES_OF_A_THROW {
            format!("these rules let one throw run to more than {MAX_MOVES_OF_A_THROW} moves")
        } else if self.deadline.has_passed() {
            "these rules take too long to play here".to_owned()
        } else {
            return Ok(());
        };
        Err(PlayError::Runaway(cause))
    }
}

impl Search<'_> {
    fn least_after(&mut self, position: &Position, played: &Move) -> Result<Shortfall, PlayError> {
        let mut next = position.clone();
        let has_changed = self.rules.make(&mut next, played).has_changed;
        self.least(&next, has_changed)
    }

    /// The least that the rest of the play can fall short by. Ending the game meets everything.
    fn least(&mut self, position: &Position, has_changed: bool) -> Result<Shortfall, PlayError> {
        let rules = self.rules;
        let has_goals = rules.sides[self.player].has_goals();
        let is_over = position.throw_is_due() || position.to_move() != self.player;
        if is_over && !has_goals || rules.is_over(position, has_changed) {
            return Ok(Shortfall::default());
        }
        if is_over {
            return Ok(self.on_stopping(position, 0));
        }
        if !self.known.is_empty()
            && let Some(known) = self.known.get(&position.fingerprint())
        {
            return Ok(*known);
        }
        rules.check_limits(position)?;
        self.examined += 1;
        if self.examined > UNRECORDED + rules.search_limit {
            return Err(PlayError::Runaway(format!(
                "these rules need more than {} positions examined to judge one throw",
                rules.search_limit
            )));
        }
        let (held, is_recorded) = (position.values().weight(), self.examined > UNRECORDED);
        let least = if held == 1 && !has_goals {
            rules.can_move(position).then(Shortfall::default)
        } else if rules.is_proved(position) {
            Some(Shortfall::default())
        } else {
            self.least_of_moves(position)?
        };
        let least = least.unwrap_or_else(|| self.on_stopping(position, held));
        if is_recorded && least > Shortfall::default() {
            self.known.insert(position.fingerprint(), least);
        }
        Ok(least)
    }

    /// The least shortfall after any move, or None if there is no move.
    fn least_of_moves(&mut self, position: &Position) -> Result<Option<Shortfall>, PlayError> {
        let (rules, mut least) = (self.rules, Ok(None::<Shortfall>));
        let _ = rules.each_group(position, |group| {
            group.try_each(|played| {
                let old = least.as_ref().ok().copied().flatten();
                least = self
                    .least_after(position, &played)
                    .map(|new| Some(old.map_or(new, |old| old.min(new))));
                match least {
                    Ok(Some(short)) if short > Shortfall::default() => ControlFlow::Continue(()),
                    _ => ControlFlow::Break(()),
                }
            })
        });
        least
    }

    /// The shortfall of a play that stops here.
    fn on_stopping(&self, position: &Position, unspent: usize) -> Shortfall {
        let view = View::new(self.rules, position, self.player);
        let side = &self.rules.sides[self.player];
        let goals = side.goals.iter();
        Shortfall {
            deficit: side.maximand.as_ref().map_or(0, |number| {
                i64::from(i32::MAX) - i64::from(view.number(&number.condition))
            }),
            unmet_goals: goals.filter(|goal| !view.holds(&goal.condition)).count(),
            lost_values: if self.rules.obligation >= Obligation::MostValues {
                unspent
            } else {
                0
            },
        }
    }
}
