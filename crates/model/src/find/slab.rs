//! What survives of a rectangular board, given cell by cell.

use super::Find;
use crate::{Board, Certainty, Count, Feature, MarkPlace, PlacedMark};

pub const EDGES: [&str; 4] = ["top", "bottom", "left", "right"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Plain,
    Marked,
    Lost,
}

#[derive(Clone, Debug)]
pub struct Slab {
    /// Row by row. The rows are of one length.
    pub cells: Vec<Vec<Cell>>,
    /// Whether the board may have gone on beyond each of [`EDGES`].
    pub broken: [bool; 4],
}

impl Slab {
    pub fn is_damaged(&self) -> bool {
        self.broken.contains(&true) || self.cells.iter().any(|row| row.contains(&Cell::Lost))
    }

    /// `board` with this slab's size and marks. `None` if every cell is lost.
    pub fn applied_to(&self, mut board: Board) -> Option<Find> {
        let (mut kept, mut marked) = (Vec::<[u32; 2]>::new(), Vec::<[u32; 2]>::new());
        for (row, cells) in (0..).zip(&self.cells) {
            for (column, cell) in (0..).zip(cells) {
                if *cell != Cell::Lost {
                    kept.push([row, column]);
                }
                if *cell == Cell::Marked {
                    marked.push([row, column]);
                }
            }
        }
        // An outer row or column that is all lost is a broken edge.
        let given = [self.cells.len(), self.cells.first()?.len()];
        let (mut size, mut is_open, mut at_edge) = ([0_u32; 2], [false; 2], [false; 2]);
        for side in 0..2 {
            let along = kept.iter().map(|cell| cell[side]);
            let (first, last) = (along.clone().min()?, along.max()?);
            let is_start_broken = self.broken[2 * side] || first > 0;
            let is_end_broken = self.broken[2 * side + 1] || last as usize + 1 < given[side];
            size[side] = last - first + 1;
            is_open[side] = is_start_broken || is_end_broken;
            at_edge[side] = !(is_start_broken && is_end_broken);
            // Cells are counted from an edge that is whole.
            for cell in &mut marked {
                cell[side] = if is_start_broken {
                    last - cell[side]
                } else {
                    cell[side] - first
                };
            }
        }
        // A board's rows run along its longer side.
        let (across, along) = if size[0] <= size[1] { (0, 1) } else { (1, 0) };
        marked.sort_unstable_by_key(|cell| (cell[across], cell[along]));
        for cells in marked.chunk_by(|one, two| one[across] == two[across]) {
            board.placed_marks.push(PlacedMark {
                place: MarkPlace::Row,
                row: Some(cells[0][across] + 1),
                positions: cells.iter().map(|cell| cell[along] + 1).collect(),
                sign: None,
            });
        }
        board.sizes = vec![[size[across], size[along]]];
        if is_open.contains(&true) {
            board.certainty = Certainty::AtLeast;
            let whole_side = is_open.iter().position(|is_open| !is_open);
            board.rows = whole_side.map(|side| Count::exact(size[side]));
        }
        if self.is_damaged() {
            board.features.push(Feature::Broken);
        }
        Some(Find {
            at_edge: [at_edge[across], at_edge[along]],
            ..Find::of(board)
        })
    }
}
