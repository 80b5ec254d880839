//! Between a record's JSON and what stands in the boxes of its form.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Form;
use super::fields::{Field, Group, Input};
use quinal_archive::ArchiveError;
use quinal_model::{Board, parse_marks, text};

/// The checkbox that keeps a date's years beside words that cannot be read.
pub const KEEP_YEARS: &str = "keep_years";

/// The text in each box, by its field's path. A box that was not sent is absent.
pub type Boxes = BTreeMap<&'static str, String>;

/// What stands in a form.
pub struct FormValues {
    pub groups: &'static [Group],
    /// The boxes that are not repeated.
    pub boxes: Boxes,
    /// By the name of a list, its items that have anything in them.
    pub lists: BTreeMap<&'static str, Vec<Boxes>>,
    pub keeps_years: bool,
}

/// A board's marks as they are typed, each with its sign.
fn marks_text(board: &Value) -> String {
    let board = Board::deserialize(board).unwrap_or_default();
    let item = |site: &u32| match board.sign(*site) {
        Some(sign) => format!("{site}: {sign}"),
        None => site.to_string(),
    };
    Vec::from_iter(board.marks.iter().map(item)).join("; ")
}

/// Turns what was typed of a board into its members. An emptied description removes the board.
fn read_board(patch: &mut Value) -> Result<(), ArchiveError> {
    let Some(board) = patch.get_mut("board") else {
        return Ok(());
    };
    if board.get("description").is_some_and(Value::is_null) {
        *board = Value::Null;
    } else if let Some(typed) = board.get("marks") {
        let (marks, signs) = parse_marks(typed.as_str().unwrap_or_default()).map_err(|cause| {
            ArchiveError::Invalid {
                field: "board.marks".to_owned(),
                cause,
            }
        })?;
        (board["marks"], board["signs"]) = (json!(marks), json!(signs));
    }
    Ok(())
}

fn text_of(field: &Field, record: &Value) -> String {
    if matches!(field.input, Input::Marks) {
        return marks_text(&record["board"]);
    }
    let text = match field.path.split('.').fold(record, |value, key| &value[key]) {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items
            .iter()
            .filter_map(Value::as_str)
            .collect::<Vec<_>>()
            .join("; "),
        other => other.to_string(),
    };
    // A browser drops the line ends from a one-line box.
    if matches!(field.input, Input::Prose(_) | Input::Code(_)) {
        text
    } else {
        text::one_line(&text)
    }
}

pub fn typed<'a>(field: &Field, boxes: &'a Boxes) -> &'a str {
    boxes.get(field.path).map_or("", String::as_str)
}

/// What a box means, which is the same for texts that differ only in their outer spacing.
pub fn value_of(field: &Field, boxes: &Boxes) -> Value {
    let typed = typed(field, boxes);
    match field.input {
        Input::List => json!(text::list(typed, ';')),
        Input::Code(_) => json!(typed),
        // Anything else is refused where the record is checked, by its field's name.
        Input::Number if let Ok(number) = typed.trim().replace('−', "-").parse::<i32>() => {
            json!(number)
        }
        _ => json!(text::clean(typed)),
    }
}

/// An item of a list, as JSON. One with nothing in it has no members.
pub fn item_of(fields: &[Field], boxes: &Boxes) -> Map<String, Value> {
    let members = fields
        .iter()
        .map(|field| (field.path.to_owned(), value_of(field, boxes)));
    members.filter(|(_, value)| !value.is_null()).collect()
}

impl FormValues {
    fn empty(groups: &'static [Group]) -> Self {
        Self {
            groups,
            boxes: Boxes::new(),
            lists: BTreeMap::new(),
            keeps_years: false,
        }
    }

    pub fn of_record(groups: &'static [Group], record: &Value) -> Self {
        let mut values = Self::empty(groups);
        for Group {
            repeated, fields, ..
        } in groups
        {
            let boxes = |record| -> Boxes {
                let each = fields.iter();
                each.map(|field| (field.path, text_of(field, record)))
                    .collect()
            };
            match repeated {
                None => values.boxes.extend(boxes(record)),
                Some((list, _)) => {
                    let items = record[list].as_array().into_iter().flatten();
                    values.lists.insert(list, items.map(boxes).collect());
                }
            }
        }
        values
    }

    /// `image` is the route of the form's file, which belongs to the last illustration.
    pub fn of_form(groups: &'static [Group], form: &Form, image: Option<String>) -> Self {
        let sent: BTreeMap<_, _> = form.fields.iter().cloned().collect();
        let mut values = Self::empty(groups);
        values.keeps_years = form.get(KEEP_YEARS) == "on";
        for Group {
            repeated, fields, ..
        } in groups
        {
            let boxes = |prefix: &str| -> Boxes {
                let text = |field: &Field| {
                    let name = format!("{prefix}{}", field.path);
                    let mut text = sent.get(&name)?.clone();
                    // A list's picker has a box of its own.
                    if let Some(picked) = sent.get(&format!("{name}.picked")) {
                        text = text::list(&format!("{text};{picked}"), ';').join("; ");
                    }
                    Some((field.path, text))
                };
                fields.iter().filter_map(text).collect()
            };
            let Some((list, _)) = repeated else {
                values.boxes.extend(boxes(""));
                continue;
            };
            let all = (0..).map(|index| boxes(&format!("{list}[{index}].")));
            let mut items: Vec<_> = all.take_while(|item| !item.is_empty()).collect();
            if let (Some(image), Some(last), "illustrations") = (&image, items.last_mut(), *list) {
                last.insert("image", image.clone());
            }
            if !items.is_empty() {
                items.retain(|item| !item_of(fields, item).is_empty());
                values.lists.insert(list, items);
            }
        }
        values
    }

    pub fn items(&self, list: &str) -> &[Boxes] {
        self.lists.get(list).map_or(&[], Vec::as_slice)
    }

    /// A page cannot hold control characters, so a box that comes back as `shown` was printed gets
    /// its own text again.
    pub fn restore_unprintable(&mut self, shown: &Self) {
        let mut originals = BTreeMap::new();
        for (path, text) in shown
            .lists
            .values()
            .flatten()
            .chain([&shown.boxes])
            .flatten()
        {
            if let Cow::Owned(printed) = text::printable(text) {
                originals.insert((*path, printed), text);
            }
        }
        for (path, text) in self
            .lists
            .values_mut()
            .flatten()
            .chain([&mut self.boxes])
            .flatten()
        {
            if let Some(original) = originals.get(&(*path, text.clone())) {
                text.clone_from(original);
            }
        }
    }

    /// A merge patch of only what differs from `record`, so that imports can still correct the rest.
    pub fn patch(&self, record: &Value) -> Result<Value, ArchiveError> {
        let (before, mut patch) = (Self::of_record(self.groups, record), json!({}));
        for Group {
            repeated, fields, ..
        } in self.groups
        {
            let Some((list, _)) = repeated else {
                for field in fields
                    .iter()
                    .filter(|field| self.boxes.contains_key(field.path))
                {
                    let value = value_of(field, &self.boxes);
                    let is_insisted = self.keeps_years && field.path.starts_with("date.");
                    if is_insisted || value != value_of(field, &before.boxes) {
                        let path = field.path.split('.');
                        *path.fold(&mut patch, |value, key| &mut value[key]) = value;
                    }
                }
                continue;
            };
            let [mut items, old] = [self, &before].map(|values| -> Vec<_> {
                values
                    .items(list)
                    .iter()
                    .map(|item| item_of(fields, item))
                    .collect()
            });
            if self.lists.contains_key(list) && items != old {
                if *list == "sources" {
                    identify_sources(&mut items, &record[list]);
                }
                patch[list] = json!(items);
            }
        }
        // An id that is emptied takes the name beside it along.
        if patch["ruleset"] == json!({"id": null}) {
            patch["ruleset"] = Value::Null;
        }
        read_board(&mut patch)?;
        Ok(patch)
    }
}

/// A source whose entry was left alone is the same source, even if another has the same text.
fn identify_sources(items: &mut [Map<String, Value>], before: &Value) {
    let mut cited: Vec<_> = before.as_array().into_iter().flatten().collect();
    for item in items {
        // An empty box says that no page is cited, and a missing member that the content's are.
        item.entry("pages").or_insert(Value::Null);
        if let Some(at) = cited
            .iter()
            .position(|old| old.get("text") == item.get("text"))
        {
            item.insert("id".to_owned(), cited.remove(at)["id"].clone());
        }
    }
}
