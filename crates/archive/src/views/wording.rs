//! Stored values, and changes to them, in plain English.

use serde_json::Value;

use quinal_model::{DateRange, EVIDENCE_FIELDS, Id, StatedBoard, text};

/// A longer value is not quoted in a sentence.
const MOST_QUOTED: usize = 160;

/// The fields whose changes are best seen word by word, however short they are.
const PROSE: [&str; 8] = [
    "content",
    "rules",
    "summary",
    "description",
    "text",
    "translations",
    "illustrations",
    "files",
];

/// What a revision did to its record as a whole.
pub(super) enum Event {
    Added,
    Changed,
    Restored,
    Withdrawn,
    /// With its successor, if it was merged.
    Retired(Option<Id>),
}

/// What readers call a stored field, in the middle of a sentence.
pub fn field_title(field: &str) -> String {
    let title = match field {
        "source_pages" => "pages cited",
        "location" => "coordinates",
        "aliases" => "other names",
        "text" => "entry",
        "url" => "address",
        "files" => "rule file",
        "describes" => "evidence described",
        "added" => "date of entry at DLP",
        "created" => "date of creation",
        "bgg_id" => "BoardGameGeek number",
        "see_also" => "related games",
        "public" => "mark as published",
        "dlp_game" => "mark as a DLP game",
        "proprietary" => "mark as proprietary",
        _ => {
            let listed = EVIDENCE_FIELDS.iter().find(|listed| listed.name == field);
            return listed.map_or_else(
                || field.replace('_', " "),
                |listed| listed.title.to_lowercase(),
            );
        }
    };
    title.to_owned()
}

pub(super) fn summary(event: &Event, fields: &[&str]) -> String {
    let titles: Vec<_> = fields
        .iter()
        .map(|field| format!("the {}", field_title(field)))
        .collect();
    let changed = series(&titles);
    match event {
        Event::Added => "Added the record.".to_owned(),
        Event::Changed if fields.is_empty() => {
            "Changed no value, but only the record’s warnings or whose its values are.".to_owned()
        }
        Event::Changed => format!("Changed {changed}."),
        Event::Restored if fields.is_empty() => "Brought the record back.".to_owned(),
        Event::Restored => format!("Brought the record back, and changed {changed}."),
        Event::Withdrawn => "Withdrew the record.".to_owned(),
        Event::Retired(Some(successor)) => format!("Merged the entry into {successor}."),
        Event::Retired(None) => "Retired the record.".to_owned(),
    }
}

/// One field's change in words, and whether they quote all that was changed.
pub(super) fn change(
    field: &str,
    before: Option<&Value>,
    after: Option<&Value>,
    name: &mut dyn FnMut(&Id) -> String,
) -> (String, bool) {
    if field == "source_pages" {
        return (pages(before, after, name), true);
    }
    let title = field_title(field);
    let mut items = |value: Option<&Value>| -> Vec<_> {
        match value {
            Some(Value::Array(items)) => items.iter().map(|item| plain(item, name)).collect(),
            value => value.iter().map(|value| plain(value, name)).collect(),
        }
    };
    let (old, new) = (items(before), items(after));
    let only_in = |these: &[String], those: &[String]| -> Vec<_> {
        let own = these.iter().filter(|item| !those.contains(item));
        own.map(|item| format!("“{}”", text::one_line(item)))
            .collect()
    };
    let (removed, added) = (only_in(&old, &new), only_in(&new, &old));
    let is_short = |item: &String| item.chars().count() <= MOST_QUOTED;
    let is_quoted = !PROSE.contains(&field)
        && (field == "sources" || removed.iter().chain(&added).all(is_short));
    let is_list = before.or(after).is_some_and(Value::is_array);
    let (gone, come) = (series(&removed), series(&added));
    let words = match (removed.is_empty(), added.is_empty()) {
        (true, true) if is_list => format!("Put the {title} in another order."),
        (true, true) => format!("Changed how the {title} is read."),
        (true, false) if !is_quoted && old.is_empty() => format!("Added the {title}."),
        (true, false) if !is_quoted => format!("Added to the {title}."),
        (false, true) if !is_quoted && new.is_empty() => format!("Removed the {title}."),
        _ if !is_quoted => format!("Changed the {title}."),
        (true, false) if is_list => format!("Added {come} to the {title}."),
        (false, true) if is_list => format!("Removed {gone} from the {title}."),
        (false, false) if is_list => format!("Replaced {gone} with {come} in the {title}."),
        (true, false) => format!("Set the {title} to {come}."),
        (false, true) => format!("Removed the {title} {gone}."),
        (false, false) => format!("Changed the {title} from {gone} to {come}."),
    };
    (words, is_quoted)
}

fn pages(
    before: Option<&Value>,
    after: Option<&Value>,
    name: &mut dyn FnMut(&Id) -> String,
) -> String {
    let mut sources = Vec::new();
    for cited in before.into_iter().chain(after).filter_map(Value::as_object) {
        cited
            .keys()
            .for_each(|source| text::push_new(&mut sources, source));
    }
    let mut sentences = Vec::new();
    for source in sources {
        let [old, new] = [before, after].map(|cited| cited?.get(source)?.as_str());
        let of = format!(
            "the pages cited of “{}”",
            text::one_line(&plain(&source.as_str().into(), name))
        );
        sentences.push(match (old, new) {
            _ if old == new => continue,
            (_, Some("")) => format!("Emptied {of}."),
            (None | Some(""), Some(new)) => format!("Set {of} to “{new}”."),
            (Some(old), Some(new)) => format!("Changed {of} from “{old}” to “{new}”."),
            (_, None) => format!("Removed the correction to {of}."),
        });
    }
    sentences.join(" ")
}

/// Items with commas between, and `and` before the last.
fn series(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A stored value as text for people to read. `name` says what to write for an id.
pub fn plain(value: &Value, name: &mut dyn FnMut(&Id) -> String) -> String {
    let members = match value {
        Value::String(text) => return Id::parse(text).map_or_else(|| text.clone(), |id| name(&id)),
        Value::Array(items) => {
            return items
                .iter()
                .map(|item| plain(item, name))
                .collect::<Vec<_>>()
                .join("\n");
        }
        Value::Object(members) => members,
        other => return other.to_string(),
    };
    if let Some(Value::String(published)) = members.get("published") {
        let is_location = members.contains_key("points");
        return match serde_json::from_value::<DateRange>(value.clone()) {
            Ok(date) if !is_location => format!("{published} ({})", date.years()),
            _ => published.clone(),
        };
    }
    if members.contains_key("given")
        && let Ok(StatedBoard::Given(board)) = serde_json::from_value(value.clone())
    {
        return board.in_words();
    }
    let is_link = members.contains_key("id") || members.len() == 1;
    if is_link && let Some(target) = members.get("name").or(members.get("id")) {
        return plain(target, name);
    }
    let stated = members.iter().filter(|(key, member)| {
        *key != "curated" && !matches!(member, Value::Null | Value::Bool(false))
    });
    stated
        .map(|(key, member)| format!("{key}: {}", plain(member, name)))
        .collect::<Vec<_>>()
        .join("\n")
}
