//! A board as SVG. What the record does not know is dashed, and what the diagram assumes is noted.

mod canvas;
mod figures;
mod marks;
mod rectangles;
mod tracks;

use askama::Template;

use canvas::{Canvas, scaled};
use quinal_model::{Board, BoardShape, Certainty, Feature};
use quinal_rules::drawing::Tenths;

/// The slab shows this far beyond the sites.
const MARGIN: f32 = 0.55;
/// On a page, a site is at most this many times its size in the SVG's units.
const ZOOM: f32 = 1.6;

#[derive(Template)]
#[template(path = "boards/board.svg")]
pub struct Drawing {
    canvas: Canvas,
    /// The slab's left, top, width and height.
    slab: [Tenths; 4],
    is_whole: bool,
    /// What a reader who cannot see it is told.
    title: String,
    /// The caption and the style sheet of a drawing that is a file of its own.
    pub standalone: Option<(String, &'static str)>,
}

impl Drawing {
    pub fn of(board: &Board) -> Self {
        let mut canvas = Canvas::default();
        match board.shape {
            BoardShape::Grid | BoardShape::Rows | BoardShape::Tables => {
                rectangles::draw(&mut canvas, board)
            }
            BoardShape::SquareTrack => tracks::square_track(&mut canvas, board),
            BoardShape::Cross => tracks::cross(&mut canvas, board),
            BoardShape::Merels => figures::merels(&mut canvas, board),
            BoardShape::Circle => figures::circle(&mut canvas, board),
            BoardShape::Unknown => figures::bare(&mut canvas, board),
            shape => {
                match shape {
                    BoardShape::TwentySquares => tracks::twenty_squares(&mut canvas, board),
                    BoardShape::FiftyEightHoles => tracks::fifty_eight_holes(&mut canvas, board),
                    BoardShape::Spiral => tracks::spiral(&mut canvas, board),
                    BoardShape::Liubo => figures::liubo(&mut canvas),
                    _ => figures::outline(&mut canvas, board),
                }
                // These have no places but their numbers.
                marks::placed(&mut canvas, board, |_| Vec::new());
            }
        }
        marks::numbered(&mut canvas, board);
        if board.has(Feature::FurtherParts) {
            let ((left, _), (right, bottom)) = canvas.bounds();
            let size = ((right - left) / 16.0).clamp(0.3, 0.7);
            let at = ((left + right) / 2.0, bottom + 0.35 + size / 2.0);
            canvas.text("remark", at, size, "further parts not drawn");
            canvas.cover(at, (size * 5.5, size / 3.0));
        }
        if canvas.has_doubt() {
            canvas.notes.insert(0, "What is dashed is uncertain.");
        }
        if board.has(Feature::Broken) {
            canvas
                .notes
                .insert(0, "The object is broken or incomplete.");
        }
        let ((left, top), (right, bottom)) = canvas.bounds();
        Self {
            slab: [
                left - MARGIN,
                top - MARGIN,
                right - left + 2.0 * MARGIN,
                bottom - top + 2.0 * MARGIN,
            ]
            .map(scaled),
            is_whole: board.certainty == Certainty::Exact && !board.has(Feature::Broken),
            title: format!("Diagram: {}", board.in_words()),
            standalone: None,
            canvas,
        }
    }

    /// What it assumes, as sentences.
    pub fn notes(&self) -> String {
        self.canvas.notes.join(" ")
    }

    /// The view's left, top, width and height, which leave room for the slab's edge.
    fn view(&self) -> [f32; 4] {
        let [left, top, width, height] = self.slab.map(|length| length.0);
        [left - 3.0, top - 3.0, width + 6.0, height + 6.0].map(f32::round)
    }

    fn zoomed(&self, side: usize) -> f32 {
        (self.view()[side] * ZOOM).round()
    }
}
