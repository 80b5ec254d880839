//! The parameters that describe a find, and the values of the filters by board.

use crate::error::WebError;
use crate::exclusions::WITHOUT;
use crate::listing::{Listing, MAX_PER_PAGE, Paging};
use crate::params::Params;
use quinal_archive::search::{Inquiry, Scope, shape_called};
use quinal_model::{
    Board, BoardShape, Cell, EDGES, Find, Kind, Sites, Slab, TypedBoard, number_list, parse_marks,
    text, with_plain_sizes,
};
use quinal_query::query_string;

/// The longest side of a grid of cells. A form sends each cell in its address.
const MAX_CELLS_ALONG: u32 = 20;
pub const SITES: [(&str, Sites); 4] = [
    ("squares", Sites::Squares),
    ("holes", Sites::Holes),
    ("points", Sites::Points),
    ("lines", Sites::Lines),
];
const SETTING: [&str; 4] = ["near", "from", "to", "period"];
const CANDIDATES_PER_PAGE: usize = 10;
const EVIDENCE: Scope = Scope::Only(Kind::Evidence);

impl Paging {
    pub fn read(params: &mut Params, usual: usize) -> Result<Self, WebError> {
        Ok(Self {
            page: params
                .number("page", 1..=i32::MAX)?
                .map_or(1, |page| page as usize),
            per_page: params
                .number("per_page", 1..=MAX_PER_PAGE)?
                .map_or(usual, |size| size as usize),
        })
    }

    /// The query string of the next page, if there is one. `pairs` are the other parameters.
    pub fn next_query(self, total: usize, pairs: &[(String, String)]) -> Option<String> {
        let paging = [("page", self.page + 1), ("per_page", self.per_page)];
        let paging = paging.map(|(name, number)| (name.to_owned(), number.to_string()));
        (self.span(total).end < total).then(|| query_string(pairs.iter().cloned().chain(paging)))
    }
}

/// A find as it was typed or clicked, so that a form can give it back even if it is refused.
#[derive(Clone)]
pub struct FindRequest {
    pub pairs: Vec<(String, String)>,
    pub paging: Paging,
}

impl FindRequest {
    pub fn read(mut params: Params) -> Result<Self, WebError> {
        let paging = Paging::read(&mut params, CANDIDATES_PER_PAGE)?;
        Ok(Self {
            pairs: params.prefixed(""),
            paging,
        })
    }

    /// The parameters that ask about a record's own board, place and date.
    pub fn pairs_of(find: &Find) -> Vec<(&'static str, String)> {
        let Find {
            board, spot, years, ..
        } = find;
        let sites = SITES.iter().find(|(_, sites)| Some(*sites) == board.sites);
        let year = |year: Option<i32>| year.map(|year| year.to_string());
        let point = spot
            .filter(|spot| spot.radius_km == 0.0)
            .map(|spot| spot.centre);
        let pairs = [
            ("board", Some(board.description.clone())),
            ("sites", sites.map(|(name, _)| (*name).to_owned())),
            (
                "marks",
                Some(number_list(&board.marks)).filter(|marks| !marks.is_empty()),
            ),
            (
                "near",
                point.map(|point| format!("{:.4},{:.4}", point.lat, point.lon)),
            ),
            ("from", year(years.earliest)),
            ("to", year(years.latest)),
        ];
        pairs
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)))
            .collect()
    }

    pub fn get(&self, name: &str) -> &str {
        let pair = self.pairs.iter().find(|(other, _)| other == name);
        pair.map_or("", |(_, value)| value.trim())
    }

    pub fn gives_board(&self) -> bool {
        ["board", "shape", "marks"]
            .iter()
            .any(|name| !self.get(name).is_empty())
    }

    /// The rows and columns in the order in which they were typed, if `board` has one size that a
    /// grid of cells can show.
    pub fn grid_size(&self) -> Option<[u32; 2]> {
        let typed = with_plain_sizes(self.get("board"));
        let [short, long] = Board::described(&typed).ok()?.size()?;
        let is_upright = typed.contains(&format!("{long}x{short}"));
        (long <= MAX_CELLS_ALONG).then_some(if is_upright {
            [long, short]
        } else {
            [short, long]
        })
    }

    /// The grid of cells, if `board` has one.
    pub fn slab(&self) -> Result<Option<Slab>, WebError> {
        let mut params = Params::of(self.pairs.clone());
        let (given, edges) = (params.prefixed("cell."), params.all("broken"));
        let Some([rows, columns]) = self.grid_size() else {
            if given.is_empty() && edges.is_empty() {
                return Ok(None);
            }
            let cause = format!(
                "cells and broken edges need the size of what survives, such as 3x5, with sides of {MAX_CELLS_ALONG} at most"
            );
            return Err(WebError::parameter("board", cause));
        };
        let mut slab = Slab {
            cells: vec![vec![Cell::Plain; columns as usize]; rows as usize],
            broken: [false; 4],
        };
        for (place, value) in given {
            let refuse = |cause: &str| {
                WebError::parameter(&format!("cell.{}", text::abridged(&place, 20)), cause)
            };
            let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
            let at = place
                .split_once('.')
                .and_then(|(row, column)| index(row).zip(index(column)));
            let cell = at.and_then(|(row, column)| slab.cells.get_mut(row)?.get_mut(column));
            let cell = cell.ok_or_else(|| {
                refuse(&format!(
                    "it is not cell.ROW.COLUMN of {rows} rows and {columns} columns"
                ))
            })?;
            *cell = match value.trim() {
                "marked" => Cell::Marked,
                "lost" => Cell::Lost,
                _ => return Err(refuse("a cell is marked or lost")),
            };
        }
        for edge in edges.iter().flat_map(|edges| edges.split(',')) {
            let at = EDGES
                .iter()
                .position(|known| known.eq_ignore_ascii_case(edge.trim()));
            let cause = || {
                format!(
                    "“{}” is not one of {}",
                    text::abridged(edge, 60),
                    EDGES.join(", ")
                )
            };
            slab.broken[at.ok_or_else(|| WebError::parameter("broken", cause()))?] = true;
        }
        Ok(Some(slab))
    }

    fn find(&self, params: &mut Params) -> Result<Find, WebError> {
        let blamed = |(member, cause): (&str, String)| {
            WebError::parameter(if member == "marks" { member } else { "board" }, cause)
        };
        let description = params.one("board")?.map(|typed| with_plain_sizes(&typed));
        let typed = TypedBoard {
            description: description.as_deref(),
            ..TypedBoard::default()
        };
        let mut board = typed.applied_to(Board::default()).map_err(blamed)?;
        if let Some(typed) = params.one("shape")? {
            let shape =
                shape_called(&typed).map_err(|cause| WebError::parameter("shape", cause))?;
            let is_open = board.shape == BoardShape::Unknown
                || board.shape == BoardShape::Grid && shape.is_rectangular();
            if is_open {
                board.shape = shape;
            } else if ![board.shape, BoardShape::Unknown].contains(&shape) {
                let cause = format!(
                    "it is not the shape that `board` gives, which is “{}”",
                    board.description
                );
                return Err(WebError::parameter("shape", cause));
            }
        }
        if let Some(typed) = params.one("sites")? {
            let sites = SITES
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(&typed));
            let cause = || {
                format!(
                    "“{}” is not squares, holes, points or lines",
                    text::abridged(&typed, 60)
                )
            };
            board.sites = Some(
                sites
                    .ok_or_else(|| WebError::parameter("sites", cause()))?
                    .1,
            );
        }
        for typed in params.all("marks") {
            let (sites, signs) =
                parse_marks(&typed).map_err(|cause| WebError::parameter("marks", cause))?;
            board.marks.extend(sites);
            board.signs.extend(signs);
        }
        let mut find = match self.slab()? {
            Some(slab) => slab
                .applied_to(board)
                .ok_or_else(|| WebError::parameter("board", "every cell is lost"))?,
            None => Find::of(board),
        };
        find.board = find.board.checked().map_err(blamed)?;
        Ok(find)
    }

    pub fn inquiry(&self) -> Result<Inquiry, WebError> {
        if !self.gives_board() {
            return Err(WebError::parameter(
                "board",
                "give it, `shape` or `marks`, as in board=3x10",
            ));
        }
        let mut params = Params::of(self.pairs.clone());
        let find = self.find(&mut params)?;
        let (mut setting, mut filters) = (Vec::new(), Vec::new());
        for (name, value) in params.prefixed("") {
            if SETTING.contains(&name.as_str()) {
                setting.push((name, value));
            } else if name != "broken" && !name.starts_with("cell.") {
                filters.push((name, value));
            }
        }
        // A find is at its place. A radius is for leaving records out.
        if !self.get("near").is_empty() {
            let leaves_out_circle = filters
                .iter()
                .any(|(name, value)| name == WITHOUT && value.starts_with("near:"));
            if !leaves_out_circle {
                setting.extend(filters.extract_if(.., |(name, _)| name == "radius_km"));
            }
            if setting.iter().all(|(name, _)| name != "radius_km") {
                setting.push(("radius_km".to_owned(), "0".to_owned()));
            }
        }
        let criteria = |pairs: Vec<_>| Listing::read(EVIDENCE, Params::of(pairs))?.criteria();
        Ok(Inquiry {
            find,
            setting: criteria(setting)?,
            among: (!filters.is_empty())
                .then(|| criteria(filters))
                .transpose()?,
            offset: self.paging.offset(),
            limit: self.paging.per_page,
        })
    }
}
