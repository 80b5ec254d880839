//! Follows the seeds through one move. The engine sows whole handfuls at once, and keeps no order.

use super::state::{SeedMove, State, TurnSoFar};
use super::{Interpreter, Move};
use crate::program::{Event, Place, Program};
use crate::setup::Setup;

/// Each time that seeds change place, in order, when a legal move leads from `before` to `after`.
pub(crate) fn trace_seeds(
    program: &Program,
    start: &Setup,
    [before, after]: [&Setup; 2],
    played: Move,
) -> Vec<SeedMove> {
    let interpreter = Interpreter {
        program,
        start: state_of(program, start),
    };
    let mut state = state_of(program, before);
    state.trace = Some(Vec::new());
    interpreter.make(&mut state, played);
    if state.is_throw_due() && state.seeds != state_of(program, after).seeds {
        let thrower = state.turn.thrower;
        interpreter.fire(Event::Play, &mut state, thrower);
        interpreter.fire_whenever(&mut state);
    }
    state.trace.unwrap_or_default()
}

/// The inverse of [`State::setup`].
fn state_of(program: &Program, setup: &Setup) -> State {
    let mut state = State::set_out(program);
    state.pieces.clear();
    state.seeds.clear();
    for (hole, &count) in program.board.sites().zip(&setup.seeds) {
        state.set_seeds(0, hole, count);
    }
    for (player, own) in setup.players.iter().enumerate() {
        state.set_seeds(player, Place::STORE, own.store);
        for ((_, place), count) in Place::OUTSIDE.into_iter().zip(own.outside()) {
            state.add(player, place, 0, count);
        }
        for (&site, &count) in &own.sites {
            state.add(player, Place::site(site), 0, count);
        }
        for (index, kind) in (0..).zip(&program.kinds) {
            let on_sites = own.kinds.get(&kind.name).into_iter().flatten();
            let in_reserve = own.reserve_kinds.get(&kind.name);
            let groups = on_sites
                .map(|(&site, &count)| (Place::site(site), count))
                .chain(in_reserve.map(|&count| (Place::RESERVE, count)));
            for (place, count) in groups.filter(|(_, count)| *count > 0) {
                state.remove(player, place, 0, count);
                state.add(player, place, index, count);
            }
        }
        for (index, flag) in (0..).zip(&program.flags) {
            for &site in own.flags.get(&flag.name).into_iter().flatten() {
                state.flags.insert((player, index, Place::site(site)));
            }
        }
        for (name, counter) in program.counters.iter().zip(&mut state.counters[player]) {
            *counter = own.counters.get(name).copied().unwrap_or(0);
        }
        let mut phases = program.phases.iter();
        let phase = phases.position(|name| Some(name) == own.phase.as_ref());
        state.phases[player] = phase.unwrap_or(0) as u8;
        state.skips[player] = own.skips;
    }
    state.begin_turn(setup.to_move - 1);
    if let Some(turn) = &setup.turn {
        let place = |number: u16| {
            program
                .board
                .site(i32::from(number))
                .unwrap_or(Place::RESERVE)
        };
        state.turn = TurnSoFar {
            thrower: turn.thrower.unwrap_or(setup.to_move) - 1,
            faces: turn.roll.clone(),
            stages: turn.values.clone(),
            played: turn.played,
            again: turn.again,
            banked: turn.banked,
            last: turn.last.map(|[from, to]| (place(from), place(to))),
            is_supposed: false,
        };
    }
    state
}
