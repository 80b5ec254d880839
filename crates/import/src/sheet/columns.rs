//! Which column gives which field: by its name, or as a mapping says.

use std::sync::LazyLock;

use super::table::TableRow;
use quinal_model::{DateNotation, EVIDENCE_FIELDS, text};

/// What a mapping calls the field of a column that is not to be read.
pub const IGNORED: &str = "none";
/// The column by which our own exports are recognised. No other spreadsheet would have it.
const EXPORT_MARK: &str = "model_written_summary";
const EXPORT_ONLY: [&str; 6] = [
    EXPORT_MARK,
    "curated",
    "warnings",
    "revision",
    "url",
    "board_json",
];
/// The fields that several columns can give together.
const JOINED: [&str; 4] = ["content", "areas", "sources", "key"];

/// A longer cell is no field's name, and is not worth comparing.
const MAX_NAME_BYTES: usize = 60;
const SAMPLES: usize = 3;

/// Each field, and the other names that a column of it is known by.
pub static FIELDS: LazyLock<Vec<(&str, &[&str])>> = LazyLock::new(|| {
    let plain = EVIDENCE_FIELDS
        .iter()
        .map(|field| (field.name, field.other_headers));
    SPECIAL_FIELDS.iter().copied().chain(plain).collect()
});

/// The fields that each have their own way of being read.
const SPECIAL_FIELDS: &[(&str, &[&str])] = &[
    ("id", &["evidence id"]),
    ("key", &[]),
    ("game", &["game name", "name of game"]),
    ("game_id", &[]),
    ("type", &["evidence type", "type of evidence"]),
    (
        "date",
        &[
            "dates",
            "dating",
            "date range",
            "year",
            "years",
            "production date",
            "object date",
        ],
    ),
    (
        "earliest",
        &[
            "from",
            "start",
            "date from",
            "start date",
            "earliest date",
            "earliest year",
        ],
    ),
    (
        "latest",
        &[
            "to",
            "end",
            "date to",
            "end date",
            "latest date",
            "latest year",
        ],
    ),
    ("era", &[]),
    (
        "location",
        &[
            "coordinates",
            "coords",
            "lat lon",
            "lat long",
            "latlong",
            "lon lat",
            "long lat",
            "lat lng",
            "lng lat",
            "latitude longitude",
            "longitude latitude",
            "wkt",
        ],
    ),
    ("lat", &["latitude"]),
    ("lon", &["longitude", "long", "lng"]),
    ("areas", &["area", "place", "site", "findspot", "find spot"]),
    ("content", &["description", "text", "notes"]),
    ("rules", &[]),
    ("board", &["board size", "grid size"]),
    ("board_shape", &["shape"]),
    ("board_certainty", &["certainty"]),
    ("board_rows", &["rows"]),
    ("board_columns", &["columns", "cols"]),
    (
        "board_marks",
        &["marks", "marked squares", "marked sites", "marked holes"],
    ),
    (
        "sources",
        &["source", "bibliography", "reference", "references"],
    ),
    ("source_ids", &["source id"]),
    ("pages", &["page"]),
    ("confidence", &[]),
    ("original", &["original text"]),
    ("translation", &[]),
    ("language", &[]),
    ("translator", &[]),
    ("caption", &[]),
    ("link", &["url", "iiif", "image url"]),
];

/// What the person importing says of a spreadsheet.
#[derive(Clone, Default)]
pub struct Mapping {
    /// A field, and the name of a column that gives it.
    pub columns: Vec<(String, String)>,
    /// A field, and its value for the rows that give none.
    pub values: Vec<(String, String)>,
    pub sheet: Option<String>,
}

pub struct Column {
    pub name: String,
    /// The field that it gives, if it is read.
    pub field: Option<&'static str>,
    /// Its first few different values, each with its row's number.
    pub samples: Vec<(usize, String)>,
}

impl Column {
    pub fn mapped(name: &str, field: &str) -> Self {
        Self {
            name: name.to_owned(),
            field: field_called(field),
            samples: Vec::new(),
        }
    }

    /// Whether a mapping may change its field. Some columns of our own exports are always read as
    /// they were written.
    pub fn is_mappable(&self) -> bool {
        self.field.is_none_or(|field| !EXPORT_ONLY.contains(&field))
    }
}

/// The words of a name, without its case, accents and punctuation.
pub(super) fn words(name: &str) -> Vec<String> {
    let folded = text::fold(name);
    let words = folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

fn same(a: &str, b: &str) -> bool {
    a == b || !words(a).is_empty() && words(a).concat() == words(b).concat()
}

/// The field that a column's name means. A remark in brackets does not count, nor does an era or a
/// hemisphere, as in `Date BC` or `Latitude S`.
fn field_called(name: &str) -> Option<&'static str> {
    let name = name.split(['(', '[']).next().unwrap_or(name);
    if name.len() >= MAX_NAME_BYTES {
        return None;
    }
    let words = words(name);
    (1..=words.len()).rev().find_map(|length| {
        let (name, rest) = (words[..length].concat(), words[length..].join(" "));
        let is_it = |known: &&str| {
            known
                .chars()
                .filter(char::is_ascii_alphabetic)
                .eq(name.chars())
        };
        let (field, _) = FIELDS
            .iter()
            .find(|(field, others)| is_it(field) || others.iter().any(is_it))?;
        let is_whole = match *field {
            _ if rest.is_empty() => true,
            "date" | "earliest" | "latest" => DateNotation::of_era(&rest).is_known(),
            "lat" => ["n", "s", "north", "south"].contains(&rest.as_str()),
            "lon" => ["e", "w", "east", "west"].contains(&rest.as_str()),
            _ => false,
        };
        is_whole.then_some(*field)
    })
}

fn field(name: &str) -> Result<&'static str, String> {
    field_called(name).ok_or_else(|| {
        format!(
            "“{name}” is not a field; the fields are {}",
            FIELDS
                .iter()
                .map(|(field, _)| *field)
                .collect::<Vec<_>>()
                .join(", ")
        )
    })
}

impl Mapping {
    pub(super) fn knows(&self, name: &str) -> bool {
        field_called(name).is_some() || self.columns.iter().any(|(_, column)| same(column, name))
    }

    pub(super) fn value(&self, wanted: &str) -> Option<&str> {
        let given = self
            .values
            .iter()
            .rfind(|(name, _)| field_called(name) == Some(wanted));
        given
            .map(|(_, value)| value.trim())
            .filter(|value| !value.is_empty())
    }

    pub(super) fn columns(&self, names: &[&str]) -> Result<Vec<Column>, String> {
        let unread = |name: &&str| Column {
            name: text::one_line(name),
            field: None,
            samples: Vec::new(),
        };
        let mut columns: Vec<_> = names.iter().map(unread).collect();
        for (name, _) in &self.values {
            field(name)?;
        }
        let mut mapped = Vec::new();
        for (name, column) in &self.columns {
            let given = if name == IGNORED {
                None
            } else {
                Some(field(name)?)
            };
            let mut called = (0..names.len())
                .filter(|at| same(names[*at], column))
                .peekable();
            if called.peek().is_none() {
                return Err(format!(
                    "there is no column “{column}”; the columns are {}",
                    names.join(", ")
                ));
            }
            let index = called
                .find(|at| !mapped.contains(at))
                .ok_or_else(|| format!("the column “{column}” is mapped twice"))?;
            if let Some(given) = given.filter(|given| !is_free(&columns, given)) {
                return Err(format!(
                    "two columns are mapped to {given}; only {} can have several",
                    JOINED.join(", ")
                ));
            }
            columns[index].field = given;
            mapped.push(index);
        }
        let is_export = names.iter().any(|name| same(name, EXPORT_MARK));
        for index in (0..names.len()).filter(|index| !mapped.contains(index)) {
            let own = EXPORT_ONLY
                .into_iter()
                .find(|own| is_export && same(own, names[index]));
            // A key joins rows across files, so it is never assumed.
            let guess = own
                .or(field_called(names[index]))
                .filter(|guess| *guess != "key");
            columns[index].field = guess.filter(|guess| is_free(&columns, guess));
        }
        // In a sheet that gives no board, "Shape" and "Marks" are those of the object.
        let has = |field| !is_free(&columns, field) || self.value(field).is_some();
        let gives_board = has("board") || has("board_rows") && has("board_columns");
        if !gives_board {
            for (index, column) in columns.iter_mut().enumerate() {
                let is_boards = column
                    .field
                    .is_some_and(|field| field.starts_with("board_"));
                let says_so = words(&column.name)
                    .first()
                    .is_some_and(|first| first == "board" || first == "marked");
                if is_boards && !says_so && !mapped.contains(&index) {
                    column.field = None;
                }
            }
        }
        Ok(columns)
    }

    pub(super) fn check_names_a_game(&self, columns: &[Column]) -> Result<(), String> {
        let is_given = |field| {
            self.value(field).is_some() || columns.iter().any(|column| column.field == Some(field))
        };
        // A list of finds needs no game. In any other, a column that is not read may well be it.
        let is_all_read = columns.iter().all(|column| column.field.is_some());
        if is_all_read || ["game", "game_id", "id", "board"].into_iter().any(is_given) {
            return Ok(());
        }
        let names: Vec<_> = columns
            .iter()
            .map(|column| text::abridged(&column.name, 40))
            .collect();
        Err(format!(
            "no column gives the game. Map one to it (--map game=COLUMN), or name one game for all rows (--set game=NAME, which may be “unidentified”). The columns are {}",
            names.join(", ")
        ))
    }
}

pub(super) fn take_samples(columns: &mut [Column], body: &[TableRow]) {
    for row in body {
        for (Column { samples, .. }, cell) in columns.iter_mut().zip(row.cells()) {
            if samples.len() == SAMPLES || cell.is_empty() {
                continue;
            }
            let cell = text::abridged(cell, 60);
            if samples.iter().all(|(_, held)| *held != cell) {
                samples.push((row.number, cell));
            }
        }
    }
}

fn is_free(columns: &[Column], field: &str) -> bool {
    JOINED.contains(&field) || columns.iter().all(|column| column.field != Some(field))
}

pub(super) fn is_export(columns: &[Column]) -> bool {
    columns
        .iter()
        .any(|column| column.field == Some(EXPORT_MARK))
}

/// The notes that say which columns were read, and which were not.
pub(super) fn described(columns: &[Column]) -> Vec<String> {
    let (mut read, mut unread) = (Vec::new(), Vec::new());
    for (number, column) in (1..).zip(columns) {
        match column.field {
            Some(_) if is_export(columns) => {}
            Some(field) => read.push(format!("{} as {field}", column.name)),
            None if column.samples.is_empty() => {}
            None if column.name.is_empty() => unread.push(format!("number {number}")),
            None => unread.push(column.name.clone()),
        }
    }
    let lists = [
        ("columns that were read", read),
        ("columns that were not read", unread),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    lists
        .map(|(what, names)| format!("{what}: {}", names.join(", ")))
        .collect()
}
