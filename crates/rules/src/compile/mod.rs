//! Turns the syntax trees of the statements in force into a [`Program`]: resolves names, checks
//! types and bounds the work.
//!
//! Statements about the whole game are compiled once. The others are compiled for each player, so
//! that a track or a region is a plain list of places by the time the engine sees it.

mod actions;
mod board;
mod constants;
mod context;
mod cost;
mod effects;
mod equipment;
mod expressions;
mod hoist;
mod layout;
mod lines;
mod namespace;
mod places;
mod scope;
mod side;

use crate::engine::Rules;
use crate::error::RuleError;
use crate::program::{ActionForm, Board, Effect, Origin, Part, Place, Program, Side};
use crate::reconstruction::{Choices, Reconstruction};
use crate::syntax::tree::{Body, Statement};
use context::Context;
use equipment::Equipment;
use namespace::Namespace;
use scope::Scope;

type Compiled<T> = Result<T, RuleError>;

/// A statement that holds under the options chosen.
#[derive(Clone, Copy)]
struct InForce<'a> {
    statement: &'a Statement,
    origin: Origin,
}

impl InForce<'_> {
    fn is_for(&self, player: usize) -> bool {
        let number = self.statement.player.as_ref();
        number.is_none_or(|number| number.value as usize == player + 1)
    }
}

impl Reconstruction {
    pub fn compile(&self, choices: &Choices) -> Result<Rules, RuleError> {
        let program = program(self, choices)?;
        Rules::new(program).map_err(|message| self.start.error(message))
    }

    /// Its board, and each player's track. This is far less work than to compile the rules.
    pub fn board(&self, choices: &Choices) -> Result<(Board, Vec<Vec<Place>>), RuleError> {
        let statements = in_force(self, choices);
        let equipment = Equipment::compile(&statements, choices, &self.start)?;
        let namespaces = namespaces(&statements, &Context::new(&equipment, choices))?;
        let tracks = namespaces.into_iter().map(|own| own.track.places.to_vec());
        Ok((equipment.board, tracks.collect()))
    }
}

fn program(source: &Reconstruction, choices: &Choices) -> Compiled<Program> {
    let statements = in_force(source, choices);
    let equipment = Equipment::compile(&statements, choices, &source.start)?;
    let context = Context::new(&equipment, choices);
    let namespaces = namespaces(&statements, &context)?;
    let mut sides = Vec::new();
    for player in 0..equipment.players {
        let scope = Scope::new(&context, &namespaces, player);
        sides.push(side::compile(&of_player(&statements, player), &scope)?);
    }
    for (side, namespace) in sides.iter_mut().zip(namespaces) {
        side.track = namespace.track;
    }
    if let Some(message) = lacking(&equipment, &sides) {
        return Err(source.start.error(message));
    }

    let mut program = Program {
        rolls: equipment.rolls(context.asks_for_one_die.get()),
        remembers_last_move: context.asks_for_last_move.get(),
        remembers_positions: context.asks_for_history.get(),
        changes_owners: false,
        sows_handfuls: false,
        reserve_keeps_kinds: equipment.reserve_keeps_kinds,
        flags: equipment.flags,
        teams: equipment.teams,
        by_lot: equipment.by_lot,
        has_seeds: equipment.has_seeds,
        board: equipment.board,
        kinds: equipment.kinds,
        phases: equipment.phases,
        counters: equipment.counters,
        dice: equipment.dice,
        sides,
        first: equipment.first,
        obligation: equipment.obligation,
        action_names: equipment.action_names,
        search_limit: 0,
        equipment_parts: equipment.equipment_parts,
        clause_texts: source.clauses.iter().map(|c| c.text.clone()).collect(),
    };
    program.changes_owners = program.has(|part| matches!(part, Part::Effect(Effect::Claim { .. })));
    program.sows_handfuls = program.has(|part| {
        matches!(
            part,
            Part::ActionForm(ActionForm::Sow {
                handful: Some(_),
                ..
            })
        )
    });
    let pieces: usize = program.sides.iter().map(Side::pieces).sum();
    if program.changes_owners && pieces > u8::MAX.into() {
        return Err(source
            .start
            .error("where pieces change owner, a game may have 255 in all"));
    }
    program.search_limit = cost::search_limit(&program)
        .map_err(|(origin, message)| statements[origin.rank].statement.span.error(message))?;
    Ok(program)
}

fn in_force<'a>(source: &'a Reconstruction, choices: &Choices) -> Vec<InForce<'a>> {
    let mut all = Vec::new();
    let clauses = source.clauses.iter().enumerate();
    for (index, clause) in clauses.filter(|(_, clause)| clause.holds_under(choices)) {
        for statement in &clause.statements {
            let origin = Origin {
                clause: index,
                rank: all.len(),
            };
            all.push(InForce { statement, origin });
        }
    }
    all
}

fn of_player<'a>(statements: &[InForce<'a>], player: usize) -> Vec<InForce<'a>> {
    let own = statements.iter().filter(|each| each.is_for(player));
    own.copied().collect()
}

fn namespaces<'a>(statements: &[InForce<'a>], context: &Context) -> Compiled<Vec<Namespace<'a>>> {
    (0..context.equipment.players)
        .map(|player| Namespace::compile(player, &of_player(statements, player), context))
        .collect()
}

fn lacking(equipment: &Equipment, sides: &[Side]) -> Option<&'static str> {
    if !equipment.has_seeds && sides.iter().any(|side| side.placements.is_empty()) {
        Some("every player needs pieces: add `start N on PLACES`")
    } else if sides.iter().any(|side| side.actions.is_empty()) {
        Some("every player needs an `action`")
    } else if sides.iter().all(|side| side.endings.is_empty()) {
        Some("nothing ends the game: add `win`, `lose`, `draw` or `end`")
    } else if !equipment.dice.is_empty() && sides.iter().any(|side| side.conversions.is_empty()) {
        Some("there are dice, but no `throw` says what they give: add `throw gives dice`")
    } else {
        None
    }
}

/// A statement of which there may be only one, and what `pick` found in it.
struct Single<'a, T> {
    value: T,
    origin: Origin,
    statement: &'a Statement,
}

/// The only statement that `pick` recognises, if there is one.
fn at_most_one<'a, T>(
    statements: &[InForce<'a>],
    pick: impl Fn(&'a Body) -> Option<T>,
) -> Compiled<Option<Single<'a, T>>> {
    let mut found = None;
    for &InForce { statement, origin } in statements {
        let Some(value) = pick(&statement.body) else {
            continue;
        };
        let Statement { keyword, span, .. } = statement;
        if found.is_some() {
            return Err(span.error(format!(
                "`{keyword}` is stated twice; to replace an inherited one, give your clause the same name"
            )));
        }
        found = Some(Single {
            value,
            origin,
            statement,
        });
    }
    Ok(found)
}
