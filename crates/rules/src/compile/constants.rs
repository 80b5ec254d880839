//! The numbers that lay a board out. They come from options and definitions, before anything else
//! is compiled.

use super::{Compiled, InForce};
use crate::program::{self, MAX_COORDINATE};
use crate::reconstruction::Choices;
use crate::syntax::tree::{
    Body, Coordinate, Definition, Expr, ExprForm, Literal, NumberRange, Point, SiteRange,
};

/// How many parts a number may have with its definitions written out. This also stops one that is
/// defined in terms of itself.
const MAX_PARTS: usize = 1000;

pub struct Constants<'a> {
    choices: &'a Choices,
    /// Those that hold for every player.
    definitions: Vec<(&'a str, &'a Expr)>,
}

impl<'a> Constants<'a> {
    pub fn new(statements: &[InForce<'a>], choices: &'a Choices) -> Self {
        let mut definitions = Vec::new();
        for InForce { statement, .. } in statements {
            if let Body::Define(name, Definition::Number(number)) = &statement.body
                && statement.player.is_none()
            {
                definitions.push((name.text.as_str(), number));
            }
        }
        Self {
            choices,
            definitions,
        }
    }

    pub fn number(&self, expr: &Expr) -> Compiled<Literal> {
        Ok(Literal {
            value: self.evaluate(expr, &mut 0)?,
            span: expr.span.clone(),
        })
    }

    /// The numbers of some ranges in order, each from 1 to `highest`.
    pub fn site_numbers(&self, ranges: &[SiteRange], highest: u16) -> Compiled<Vec<u16>> {
        let mut numbers = Vec::new();
        for SiteRange(first, last) in ranges {
            if let (ExprForm::Name(name), None) = (&*first.form, last)
                && let Some(sites) = self.choices.sites(name)
            {
                if let Some(beyond) = sites.last().filter(|site| **site > highest) {
                    return Err(first.span.error(format!("the board has no site {beyond}")));
                }
                numbers.extend(sites);
                continue;
            }
            let range = NumberRange(
                self.number(first)?,
                self.number(last.as_ref().unwrap_or(first))?,
            );
            numbers.extend(range.numbers(1..=highest)?);
        }
        Ok(numbers)
    }

    pub fn point(&self, Point(across, down): &Point) -> Compiled<program::Point> {
        let length = |coordinate: &Coordinate| match coordinate {
            Coordinate::Decimal(length) => Ok(*length),
            Coordinate::Whole(expr) => {
                let length = self.number(expr)?.within(0..=MAX_COORDINATE as u8);
                length.map(f32::from)
            }
        };
        Ok((length(across)?, length(down)?))
    }

    fn evaluate(&self, expr: &Expr, parts: &mut usize) -> Compiled<i32> {
        *parts += 1;
        if *parts > MAX_PARTS {
            return Err(expr
                .span
                .error("this number is too long, or is defined in terms of itself"));
        }
        match &*expr.form {
            ExprForm::Number(number) => Ok(*number),
            ExprForm::Binary(operator, left, right) if operator.gives_number() => {
                Ok(operator.apply(self.evaluate(left, parts)?, self.evaluate(right, parts)?))
            }
            ExprForm::Name(name) => {
                if let Some((_, body)) = self.definitions.iter().find(|(other, _)| other == name) {
                    return self.evaluate(body, parts);
                }
                let chosen = self.choices.get(name).and_then(|value| value.parse().ok());
                chosen.or_else(|| self.choices.dimension(name)).ok_or_else(|| {
                    expr.span.error(format!(
                        "`{name}` is not an option whose values are numbers, nor a number that is defined for every player"
                    ))
                })
            }
            _ => Err(expr
                .span
                .error("a board's numbers must be known before play begins")),
        }
    }
}
