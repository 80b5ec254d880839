//! What countries and continents are called. This needs none of their borders.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::text;

pub const CONTINENTS: [&str; 7] = [
    "Africa",
    "Antarctica",
    "Asia",
    "Europe",
    "North America",
    "Oceania",
    "South America",
];

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub name: &'static str,
    /// That of its main part.
    pub continent: &'static str,
}

/// Each line's continent, and then its names.
fn lines() -> impl Iterator<Item = (&'static str, std::str::Split<'static, &'static str>)> {
    let lines = include_str!("../../borders/names.txt").lines();
    lines.filter_map(|line| {
        let (continent, names) = line.split_once(" | ")?;
        Some((continent, names.split(" | ")))
    })
}

static BY_KEY: LazyLock<HashMap<String, Entry>> = LazyLock::new(|| {
    let mut entries = HashMap::new();
    for (continent, names) in lines() {
        let mut usual = None;
        for name in names {
            let entry = *usual.get_or_insert(Entry { name, continent });
            entries.insert(key(name), entry);
        }
    }
    entries
});

fn key(name: &str) -> String {
    let folded = text::fold(name).replace('&', "and");
    let bare = folded.strip_prefix("the ").unwrap_or(&folded);
    bare.chars().filter(|c| c.is_alphanumeric()).collect()
}

pub(super) fn find(name: &str) -> Option<Entry> {
    BY_KEY.get(&key(name)).copied()
}

/// The usual name of the country that goes by this one.
pub fn country_called(name: &str) -> Option<&'static str> {
    find(name).map(|entry| entry.name)
}

pub fn country_names() -> impl Iterator<Item = &'static str> {
    lines().filter_map(|(_, mut names)| names.next())
}

pub fn continent_called(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    CONTINENTS.into_iter().find(|known| key(known) == wanted)
}
