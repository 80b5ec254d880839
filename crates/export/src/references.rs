//! BibTeX and RIS.

use std::fmt::Write;

use super::ExportedRecord;
use quinal_model::Id;

/// The name of a field, and its value if it has one.
type Field<'a> = (&'a str, Option<String>);

/// Escapes text for LaTeX. Braces become commands, because BibTeX counts even escaped ones and
/// published text may not pair them.
pub fn latex(text: &str) -> String {
    text.chars().fold(String::new(), |mut escaped, character| {
        match character {
            '&' | '%' | '$' | '#' | '_' => escaped.extend(['\\', character]),
            '{' => escaped.push_str("\\textbraceleft{}"),
            '}' => escaped.push_str("\\textbraceright{}"),
            '<' => escaped.push_str("\\textless{}"),
            '>' => escaped.push_str("\\textgreater{}"),
            '\\' => escaped.push_str("\\textbackslash{}"),
            '~' => escaped.push_str("\\textasciitilde{}"),
            '^' => escaped.push_str("\\textasciicircum{}"),
            // Some readers take an @ that opens a line for the next entry.
            '@' => escaped.push_str("{@}"),
            _ => escaped.push(character),
        }
        escaped
    })
}

pub fn bibtex(entry: &ExportedRecord) -> String {
    let record = entry.record;
    // A style adds its own full stop.
    let note = entry
        .date_note()
        .filter(|_| entry.year().is_none())
        .map(|note| note.trim_end_matches('.').to_owned());
    let fields = [
        ("author", Some(format!("{{{}}}", entry.author()))),
        ("title", Some(format!("{{{}}}", latex(&entry.title())))),
        ("type", record.kind.as_deref().map(latex)),
        ("year", entry.year().map(|year| year.to_string())),
        // Only biblatex reads `date`, and every style prints `note`.
        ("date", entry.iso_date()),
        ("note", note),
        ("howpublished", Some("Quinal".to_owned())),
        ("version", Some(record.revision.to_string())),
        ("url", entry.url.clone()),
        ("abstract", record.content.as_deref().map(latex)),
        ("annotation", Some(latex(&entry.notes().join("\n")))),
    ];
    bibtex_entry("misc", &record.id, &fields)
}

/// The values must be escaped already.
pub fn bibtex_entry(kind: &str, id: &Id, fields: &[Field]) -> String {
    let mut text = format!("@{kind}{{{id},\n");
    for (name, value) in fields {
        if let Some(value) = value {
            let _ = writeln!(text, "  {name} = {{{value}}},");
        }
    }
    text + "}\n"
}

pub fn ris(entry: &ExportedRecord) -> String {
    let record = entry.record;
    let mut fields = vec![
        ("AU", Some(entry.author().to_owned())),
        ("TI", Some(entry.title())),
        ("M3", record.kind.clone()),
        ("PY", entry.year().map(|year| format!("{year:04}"))),
        // Any other date is in the notes alone. Zotero would find a year CE in `///1899–1650 BCE`.
        ("DA", entry.year().map(|year| format!("{year:04}///"))),
        ("DB", Some("Quinal".to_owned())),
        ("ET", Some(record.revision.to_string())),
        ("UR", entry.url.clone()),
        ("AB", record.content.clone()),
    ];
    fields.extend(entry.notes().into_iter().map(|note| ("N1", Some(note))));
    ris_entry("DBASE", &record.id, &fields)
}

pub fn ris_entry(kind: &str, id: &Id, fields: &[Field]) -> String {
    let mut text = format!("TY  - {kind}\r\nID  - {id}\r\n");
    for (tag, value) in fields {
        if let Some(value) = value {
            // An indented line goes on with its field, and cannot be taken for a tag.
            let _ = write!(
                text,
                "{tag}  - {}\r\n",
                quinal_model::text::unix_lines(value).replace('\n', "\r\n  ")
            );
        }
    }
    text + "ER  - \r\n"
}
