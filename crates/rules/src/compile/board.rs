//! The statements that describe a board.

use std::collections::HashSet;

use super::constants::Constants;
use super::{Compiled, InForce, at_most_one, layout};
use crate::error::Span;
use crate::program::{Board, EquipmentPart, Line, Mark, Origin, Place, Rings, Shape, SiteStyle};
use crate::syntax::tree::{BoardForm, Body, SiteRange};

/// How many sites all the `mark` and `line` statements may list. Each costs time and drawing.
const MAX_LISTED_SITES: usize = 10_000;
/// A circle gives each of its sites a ray through all the others.
const MAX_SITES_ON_A_CIRCLE: usize = 255;

pub fn compile(
    statements: &[InForce],
    constants: &Constants,
    equipment_parts: &mut Vec<(Origin, EquipmentPart)>,
) -> Compiled<Option<Board>> {
    let stated = at_most_one(statements, |body| match body {
        Body::Board(form) => Some(form),
        _ => None,
    })?;
    let Some(stated) = stated else {
        return Ok(None);
    };
    equipment_parts.push((stated.origin, EquipmentPart::Board));
    let (shape, mut lines, rings) =
        shape(stated.value, &stated.statement.span, statements, constants)?;

    let (mut marks, mut listed) = (Vec::new(), 0);
    for &InForce { statement, origin } in statements {
        let (Body::Mark(ranges, _) | Body::Line { sites: ranges, .. }) = &statement.body else {
            continue;
        };
        let span = &statement.span;
        let sites = sites(ranges, &shape, span, constants)?;
        listed += sites.len();
        if listed > MAX_LISTED_SITES {
            return Err(span.error(format!(
                "the marks and lines may list {MAX_LISTED_SITES} sites in all"
            )));
        }
        if let Body::Mark(_, emblem) = &statement.body {
            equipment_parts.push((origin, EquipmentPart::Mark(marks.len())));
            marks.push(Mark {
                sites,
                emblem: emblem.clone(),
            });
        } else if let Body::Line {
            is_round, is_bold, ..
        } = statement.body
        {
            check_line(&sites, is_round, span)?;
            equipment_parts.push((origin, EquipmentPart::Line(lines.len())));
            lines.push(Line {
                sites,
                is_round,
                is_bold,
            });
        }
    }
    Ok(Some(Board::new(shape, marks, lines, rings)))
}

/// Where the sites lie, the lines that a grid of points has by itself, and any rings.
fn shape(
    form: &BoardForm,
    span: &Span,
    statements: &[InForce],
    constants: &Constants,
) -> Compiled<(Shape, Vec<Line>, Option<Rings>)> {
    let mut layouts = statements
        .iter()
        .filter_map(|each| match &each.statement.body {
            Body::Layout(layout) => Some((layout, &each.statement.span)),
            _ => None,
        });
    let shape = match form {
        BoardForm::Fixed(shape) => shape.clone(),
        BoardForm::Coil(count) => Shape::Plan(SiteStyle::Coil, layout::coil(*count)),
        BoardForm::LaidOut(style) => {
            let mut laid = layout::lay_out(layouts, constants, span)?;
            if laid.rings.is_some() && *style != SiteStyle::Squares {
                return Err(span.error(
                    "`rings` needs `board of squares`; for other sites, use `lay … around`",
                ));
            }
            if *style != SiteStyle::Points {
                laid.lines.clear();
            }
            return Ok((Shape::Plan(*style, laid.points), laid.lines, laid.rings));
        }
    };
    match layouts.next() {
        Some((_, span)) => {
            Err(span.error("this board has its own layout; for yours, write `board of squares`"))
        }
        None => Ok((shape, Vec::new(), None)),
    }
}

fn sites(
    ranges: &[SiteRange],
    shape: &Shape,
    span: &Span,
    constants: &Constants,
) -> Compiled<Vec<Place>> {
    let Shape::Plan(_, points) = shape else {
        return Err(
            span.error("only a board laid out by `row`, `lay` or `grid` has marks and lines")
        );
    };
    let numbers = constants.site_numbers(ranges, points.len() as u16)?;
    Ok(numbers.into_iter().map(Place::site).collect())
}

fn check_line(sites: &[Place], is_round: bool, span: &Span) -> Compiled<()> {
    let distinct = sites.iter().collect::<HashSet<_>>().len();
    let stutters = sites.windows(2).any(|pair| pair[0] == pair[1]);
    if stutters || distinct < 2 || is_round && distinct < sites.len().max(3) {
        return Err(span.error(
            "a line joins two or more different sites, and a round one three or more, each once",
        ));
    } else if is_round && distinct > MAX_SITES_ON_A_CIRCLE {
        return Err(span.error(format!(
            "a round line may join {MAX_SITES_ON_A_CIRCLE} sites"
        )));
    }
    Ok(())
}
