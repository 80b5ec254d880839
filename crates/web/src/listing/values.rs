//! The values of filters, as people type them.

use crate::error::WebError;
use quinal_archive::search::{Filter, FilterValues};
use quinal_model::{Id, number_list, parse_marks, parse_size, text, with_plain_sizes};

/// A filter's value in the one form that the index knows.
pub fn canonical(filter: &Filter, value: String) -> Result<String, WebError> {
    let refuse =
        |wanted: String| WebError::parameter(filter.name, format!("“{value}” is not {wanted}"));
    match filter.values {
        FilterValues::Ids(kind) => Id::parse_as(kind, &value)
            .map(|id| id.to_string())
            .ok_or_else(|| {
                refuse(format!(
                    "a {}’s id, such as {}",
                    kind.name(),
                    Id::dlp(kind, 1)
                ))
            }),
        FilterValues::Flag => match value.to_lowercase().as_str() {
            "true" | "1" => Ok("true".to_owned()),
            "false" | "0" => Ok("false".to_owned()),
            _ => Err(refuse("true or false".to_owned())),
        },
        FilterValues::Size => {
            size_value(&value).map_err(|cause| WebError::parameter(filter.name, cause))
        }
        FilterValues::Sites => {
            marks_value(&value).map_err(|cause| WebError::parameter(filter.name, cause))
        }
        FilterValues::Known(_) | FilterValues::Tags => {
            Ok(filter.usual_name(&value).map_or(value, str::to_owned))
        }
    }
}

/// A value of the filter `board`, in its one form.
fn size_value(typed: &str) -> Result<String, String> {
    let [rows, columns] = parse_size(&with_plain_sizes(typed))?;
    Ok(format!("{rows}x{columns}"))
}

/// A value of the filter `marks`, in its one form.
fn marks_value(typed: &str) -> Result<String, String> {
    let (mut sites, signs) = parse_marks(typed)?;
    if sites.is_empty() || !signs.is_empty() {
        return Err(format!(
            "“{}” is not only numbers of sites, such as 15, 26-29; search for the name of a sign as a word",
            text::abridged(typed, 60)
        ));
    }
    sites.sort_unstable();
    sites.dedup();
    Ok(number_list(&sites).replace('–', "-"))
}
