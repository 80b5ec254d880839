//! The forms beside the board, as they are sent.

use quinal_query::{BadParameter, Query};
use quinal_rules::session::Action;
use quinal_rules::{Rules, Seat, Setup};

pub enum Submission {
    /// Play on, with any seed that was given for the dice and for the computer's choices.
    Play(Action, Option<u64>),
    /// Begin again from a position.
    SetUp(SetupForm),
}

/// A position as the form for setting one up has it.
#[derive(Default)]
pub struct SetupForm {
    pub whole: String,
    pub to_move: usize,
    pub players: Vec<String>,
    pub seeds: Option<String>,
    pub error: Option<String>,
}

impl Submission {
    pub fn read(body: &str, rules: &Rules) -> Result<Self, BadParameter> {
        let mut fields = Query::parse(body);
        let action = match fields.one("action")?.as_deref().unwrap_or("throw") {
            "throw" => Action::Throw,
            "set" => Action::SetDice(faces(&mut fields)?),
            "turn" => Action::FinishTurn(Seat::Random),
            "hint" => Action::FinishTurn(Seat::Computer),
            "computer" => Action::ComputerTurns,
            "arrange" => Action::FinishSetUp,
            "finish" => Action::FinishGame,
            "setup" => return Ok(Self::SetUp(SetupForm::read(&mut fields, rules))),
            other => {
                let cause = format!(
                    "“{other}” is not throw, set, turn, hint, computer, arrange, finish or setup"
                );
                return Err(BadParameter::new("action", cause));
            }
        };
        let seed = fields.number("seed", 0..=i32::MAX)?.map(|seed| seed as u64);
        Ok(Self::Play(action, seed))
    }
}

fn faces(fields: &mut Query) -> Result<Vec<u8>, BadParameter> {
    let faces: Result<_, _> = fields.all("face").iter().map(|face| face.parse()).collect();
    faces.map_err(|_| BadParameter::new("face", "each must be a number"))
}

impl SetupForm {
    fn read(fields: &mut Query, rules: &Rules) -> Self {
        let mut text = |name: &str| fields.all(name).concat();
        Self {
            to_move: text("to_move").parse().unwrap_or(0),
            players: (1..=rules.players())
                .map(|player| text(&format!("player{player}")))
                .collect(),
            seeds: rules.has_seeds.then(|| text("seeds")),
            ..Self::default()
        }
    }

    pub fn of(setup: &Setup) -> Self {
        let whole = setup.to_string();
        let mut parts = whole.split('~').skip(1).map(|part| part.replace(',', ", "));
        Self {
            to_move: setup.to_move,
            players: parts.by_ref().take(setup.players.len()).collect(),
            seeds: parts.find_map(|part| part.strip_prefix("seeds, ").map(str::to_owned)),
            error: None,
            whole,
        }
    }

    pub fn notation(&self) -> String {
        let seeds = self
            .seeds
            .iter()
            .map(|seeds| format!("seeds,{}", seeds.replace(' ', ",")));
        let parts: Vec<_> = self.players.iter().cloned().chain(seeds).collect();
        format!("{}~{}", self.to_move, parts.join("~"))
    }
}
