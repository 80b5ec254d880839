//! The board, the dice and whatever else is the same for every player.

use super::{capitalised, plural, runs, series, words};
use crate::program::{
    Board, Die, DieForm, Emblem, EquipmentPart, Obligation, Place, PointStyle, Program, Shape,
};

pub fn sentence(rules: &Program, part: &EquipmentPart) -> String {
    let board = &rules.board;
    match part {
        EquipmentPart::Team(first) => {
            let members = (0..rules.players()).filter(|player| rules.teams[*player] == *first);
            let numbers = members.map(|player| (player + 1).to_string());
            format!(
                "Players {} are partners, who win or lose together",
                series(numbers, "and")
            )
        }
        EquipmentPart::ReserveKeepsKinds => {
            "A piece that waits off the board keeps its kind".to_owned()
        }
        EquipmentPart::Flag(index) => format!(
            "You keep track of some {}s by a mark called “{}”, which none has at first",
            board.noun(),
            words(&rules.flags[*index].name)
        ),
        EquipmentPart::Players if rules.players() == 1 => "There is one player".to_owned(),
        EquipmentPart::Players => format!("There are {} players", rules.players()),
        EquipmentPart::Board => shape(board),
        EquipmentPart::Mark(index) if board.marks[*index].sites.is_empty() => {
            format!("No {} is marked", board.noun())
        }
        EquipmentPart::Mark(index) => {
            let mark = &board.marks[*index];
            format!(
                "The board shows {} on {}",
                emblem(&mark.emblem),
                sites(board, &mark.sites)
            )
        }
        EquipmentPart::Line(index) => {
            let line = &board.lines[*index];
            format!(
                "A {} joins {}",
                match (line.is_round, line.is_bold) {
                    (true, _) => "circle",
                    (_, true) => "heavy line",
                    _ => "line",
                },
                sites(board, &line.sites)
            )
        }
        EquipmentPart::First => format!("Player {} begins", rules.first + 1),
        EquipmentPart::Dice(range) => dice(&rules.dice[range.clone()]),
        EquipmentPart::Kind(0) => format!(
            "A piece is “{}” unless a rule makes it otherwise",
            words(&rules.kinds[0].name)
        ),
        EquipmentPart::Kind(index) => {
            format!("A piece can be “{}”", words(&rules.kinds[*index].name))
        }
        EquipmentPart::Phases => {
            let names = rules.phases.iter().map(|name| format!("“{}”", words(name)));
            format!(
                "You are always in one stage of the game: {}. Unless a rule says otherwise, it is the first of these",
                series(names, "or")
            )
        }
        EquipmentPart::Counter(index) => {
            format!(
                "You keep a count called “{}”, which starts at 0",
                words(&rules.counters[*index])
            )
        }
        EquipmentPart::Obligation(Obligation::LargerValue) => {
            "If you can spend only one value, it must be the largest that you can".to_owned()
        }
        EquipmentPart::Obligation(_) => {
            "You must spend as many values as you can, unless you end the game".to_owned()
        }
    }
}

pub fn sites(board: &Board, sites: &[Place]) -> String {
    let numbers: Vec<_> = sites
        .iter()
        .filter_map(|site| site.site_number())
        .map(i32::from)
        .collect();
    format!(
        "{}{} {}",
        board.noun(),
        plural(numbers.len()),
        runs(&numbers, "and")
    )
}

fn shape(board: &Board) -> String {
    let count = board.site_count();
    match board.shape {
        Shape::Tables(style) => format!(
            "The board has two rows of twelve {}, numbered 1 to 24 round the horseshoe so that 24 faces 1",
            if style == PointStyle::Sockets {
                "sockets"
            } else {
                "points"
            }
        ),
        Shape::Rim {
            parts,
            each,
            is_round,
        } => format!(
            "The board {} of {each} sockets each, numbered anticlockwise from 1 to {count}",
            if is_round {
                format!("is round, with {parts} sections")
            } else {
                format!("has {parts} sides")
            }
        ),
        Shape::Plan(..) if let Some(rings) = board.rings => format!(
            "The board has {count} squares, in {} rings of {}. Forward is outward, and right is clockwise, for player 1",
            rings.count, rings.sectors
        ),
        Shape::Plan(..) => format!(
            "The board has {count} {}s, numbered{} as in the diagram",
            board.noun(),
            if board.lines.is_empty() {
                ""
            } else {
                " and joined by lines"
            }
        ),
    }
}

fn emblem(emblem: &Emblem) -> String {
    match emblem {
        Emblem::Rosette => "a rosette",
        Emblem::Cross => "a cross",
        Emblem::Ring => "a ring",
        Emblem::Water => "the sign for water",
        Emblem::Nefer => "the sign nefer",
        Emblem::Ankh => "an ankh",
        Emblem::Store => "a store",
        Emblem::Large => "a larger place",
        Emblem::Square => "a square hole",
        Emblem::Chequer => "dark and light by turns, with dark",
        Emblem::Text(text) => return format!("“{text}”"),
    }
    .to_owned()
}

fn dice(dice: &[Die]) -> String {
    let (count, die) = (dice.len(), &dice[0]);
    let noun = match die.form {
        DieForm::Die if count == 1 => "die".to_owned(),
        DieForm::Die => "dice".to_owned(),
        DieForm::Stick => format!("stick{}", plural(count)),
        DieForm::Pyramid => format!("pyramid{}", plural(count)),
        DieForm::Cowrie => format!("cowrie shell{}", plural(count)),
        DieForm::Bean => format!("bean{}", plural(count)),
        DieForm::Bone => format!("knucklebone{}", plural(count)),
    };
    let faces: Vec<_> = die.faces.iter().copied().map(i32::from).collect();
    let each = if count == 1 { "" } else { "each " };
    capitalised(&format!(
        "you throw {count} {noun}, {each}showing {} with even chances",
        runs(&faces, "or")
    ))
}
