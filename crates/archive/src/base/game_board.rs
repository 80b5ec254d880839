//! A reconstruction's board under some options, measured so that a record's can be compared with it.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use super::lock;
use super::playable::{Options, changed};
use quinal_model::Size;
use quinal_rules::{Board, Choices, Emblem, Place, Reconstruction, Shape};

pub struct GameBoard {
    /// Those that differ from their default.
    pub options: Options,
    pub board: Board,
    /// By player, the number of the site at each step.
    pub tracks: Vec<Vec<u32>>,
    /// How many playing sites it has.
    pub sites: u32,
    /// Each playing site's number, by its row and its column from 0.
    pub cells: HashMap<Size, u32>,
    /// How many rows and columns have a playing site. It is 0 by 0 for a rim.
    pub extent: Size,
    /// Whether there is a gap in the middle of its rows.
    pub is_divided: bool,
    pub has_diagonals: bool,
    /// The sites that bear a sign.
    pub marks: BTreeSet<u32>,
}

/// The boards of one reconstruction that have been asked for.
#[derive(Default)]
pub struct GameBoards {
    listed: OnceLock<Vec<Arc<GameBoard>>>,
    /// Only records ask for these, so their number is that of the game's attested sizes.
    others: Mutex<HashMap<Options, Option<Arc<GameBoard>>>>,
}

pub fn site_numbers(places: &[Place]) -> impl Iterator<Item = u32> {
    places
        .iter()
        .filter_map(|place| place.site_number().map(u32::from))
}

/// Each playing site's number, and where it lies: down, then across, in hundredths.
fn positions(board: &Board) -> Vec<(u32, [i32; 2])> {
    let sites: Vec<_> = board.playing_sites().collect();
    let position = |site: u32| match &board.shape {
        Shape::Tables(_) if site <= 12 => Some([1, site as i32]),
        Shape::Tables(_) => Some([0, 25 - site as i32]),
        Shape::Plan(_, points) => {
            let (across, down) = points[site as usize - 1];
            Some([down, across].map(|length| (length * 100.0).round() as i32))
        }
        Shape::Rim { .. } => None,
    };
    site_numbers(&sites)
        .filter_map(|site| Some((site, position(site)?)))
        .collect()
}

fn has_diagonals(board: &Board) -> bool {
    let Shape::Plan(_, points) = &board.shape else {
        return false;
    };
    let slants = |pair: &[(f32, f32)]| {
        (pair[0].0 - pair[1].0).abs() > 0.01 && (pair[0].1 - pair[1].1).abs() > 0.01
    };
    board
        .lines
        .iter()
        .filter(|line| !line.is_round)
        .any(|line| {
            let stops = site_numbers(&line.sites).map(|site| points[site as usize - 1]);
            stops.collect::<Vec<_>>().windows(2).any(slants)
        })
}

impl GameBoard {
    fn new(source: &Reconstruction, choices: &Choices) -> Option<Self> {
        let (board, tracks) = source.board(choices).ok()?;
        let positions = positions(&board);
        let levels = [0, 1].map(|axis| {
            let distinct: BTreeSet<_> = positions.iter().map(|(_, at)| at[axis]).collect();
            Vec::from_iter(distinct)
        });
        let cell = |at: [i32; 2]| {
            [0, 1].map(|axis| levels[axis].partition_point(|level| *level < at[axis]) as u32)
        };
        let gaps: Vec<_> = levels[1].windows(2).map(|pair| pair[1] - pair[0]).collect();
        let is_divided =
            matches!(board.shape, Shape::Tables(_)) || gaps.get(gaps.len() / 2) > gaps.first();
        let signs = board.marks.iter().filter(|mark| {
            use Emblem::{Chequer, Large, Square, Store};
            !matches!(mark.emblem, Chequer | Large | Square | Store)
        });
        Some(Self {
            options: changed(source, choices),
            tracks: tracks
                .iter()
                .map(|track| site_numbers(track).collect())
                .collect(),
            sites: board.playing_sites().count() as u32,
            cells: positions.iter().map(|(n, at)| (cell(*at), *n)).collect(),
            extent: [levels[0].len() as u32, levels[1].len() as u32],
            is_divided,
            has_diagonals: has_diagonals(&board),
            marks: signs.flat_map(|mark| site_numbers(&mark.sites)).collect(),
            board,
        })
    }

    /// Its rows and columns, the smaller first, if its sites fill a rectangle.
    pub fn size(&self) -> Option<Size> {
        let [rows, columns] = self.extent;
        let is_full = rows > 1 && columns > 1 && rows * columns == self.sites;
        is_full.then(|| [rows.min(columns), rows.max(columns)])
    }

    /// Such as `8×8 squares`, or `59 holes`.
    pub fn in_words(&self) -> String {
        let noun = self.board.noun();
        match self.size() {
            Some([rows, columns]) => format!("{rows}×{columns} {noun}s"),
            None => format!("{} {noun}s", self.sites),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        self.board.shape == other.board.shape
            && self.marks == other.marks
            && self.board.lines.len() == other.board.lines.len()
    }
}

impl GameBoards {
    /// The default board, and then each different one that a single listed choice gives.
    pub fn listed(&self, source: &Reconstruction) -> &[Arc<GameBoard>] {
        self.listed.get_or_init(|| {
            let mut boards: Vec<Arc<GameBoard>> = Vec::new();
            for choices in Choices::each_alone(&source.options) {
                if choices.unlisted().next().is_none()
                    && let Some(board) = GameBoard::new(source, &choices)
                    && !boards.iter().any(|earlier| earlier.is_like(&board))
                {
                    boards.push(Arc::new(board));
                }
            }
            boards
        })
    }

    /// None if the game does not take these options.
    pub fn under(&self, source: &Reconstruction, options: Options) -> Option<Arc<GameBoard>> {
        let measure = |options: &Options| {
            let given = options.iter().map(|(name, value)| (&**name, &**value));
            GameBoard::new(source, &source.choose(given).ok()?).map(Arc::new)
        };
        let mut others = lock(&self.others);
        others.entry(options).or_insert_with_key(measure).clone()
    }
}
