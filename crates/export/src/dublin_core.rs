//! Unqualified Dublin Core, for library catalogues.

use crate::ExportedRecord;
use crate::record::RIGHTS;

/// Each element's name and text.
pub fn dublin_core(entry: &ExportedRecord) -> Vec<(&'static str, String)> {
    let record = entry.record;
    let (game, mut elements) = (record.game.as_ref(), Vec::new());
    let mut add = |name, texts: Vec<String>| {
        elements.extend(texts.into_iter().map(|text| (name, text)));
    };
    add("title", vec![entry.title()]);
    add("creator", vec![entry.author().to_owned()]);
    add("contributor", Vec::from_iter(record.compiler.clone()));
    add("publisher", vec!["Quinal".to_owned()]);
    add("type", Vec::from_iter(record.kind.clone()));
    add(
        "subject",
        Vec::from_iter(game.map(|game| game.name.clone())),
    );
    add("description", Vec::from_iter(record.content.clone()));
    add("description", vec![entry.notes().join("\n")]);
    // A catalogue would misread a range or an era here, so those are given only as coverage.
    add(
        "date",
        Vec::from_iter(entry.year().map(|year| format!("{year:04}"))),
    );
    add("coverage", Vec::from_iter(entry.date()));
    add("coverage", record.areas.clone());
    add("identifier", Vec::from_iter(entry.url.clone()));
    add("identifier", vec![record.id.to_string()]);
    add("source", entry.sources().collect());
    add(
        "relation",
        Vec::from_iter(game.map(|game| game.id.to_string())),
    );
    if entry.is_dlps() {
        add("rights", vec![RIGHTS.to_owned()]);
    }
    elements
}
