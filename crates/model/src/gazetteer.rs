//! The places of Pleiades, the gazetteer of the ancient world.

use std::sync::LazyLock;

use regex::Regex;

use crate::place::Point;
use crate::text::{self, pattern};

/// All that one of Pleiades' files gives.
#[derive(Debug, Default)]
pub struct Gazetteer {
    pub places: Vec<Place>,
    /// Each with the id of its place.
    pub names: Vec<(i64, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub id: i64,
    pub title: String,
    pub point: Option<Point>,
    /// False if Pleiades calls the point rough.
    pub is_precise: bool,
}

/// A remark after a title's names, as in `Aethusa (island)`.
static QUALIFIER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\s+\([^()]*\)\s*$"));
/// Letters that a name may lack, as in `Arsinoe(ia)`.
static OPTIONAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\([^()]*\)"));

impl Place {
    /// Its whole title, and each name that the title gives.
    pub fn names(&self) -> Vec<String> {
        let mut names = vec![self.title.clone()];
        for name in text::list(&QUALIFIER.replace(&self.title, ""), '/') {
            let short = text::one_line(&OPTIONAL.replace_all(&name, ""));
            text::push_new(&mut names, name);
            text::push_new(&mut names, short);
        }
        names.retain(|name| !name_words(name).is_empty());
        names
    }
}

/// A name without case, accents or punctuation. The gazetteer stores these, so they must not change.
pub fn name_words(name: &str) -> String {
    let mut words = text::fold(name);
    words.retain(|character| !"()[]".contains(character));
    text::one_line(&words.replace(|character: char| !character.is_alphanumeric(), " "))
}
