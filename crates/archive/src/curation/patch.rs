//! JSON merge patches (RFC 7396), applied to a record as the API shows it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Correction, EvidenceEdit, GameEdit, SourceEdit, sources};
use crate::base::{ArchiveError, Result, Snapshot, invalid};
use crate::import::resolve::Resolver;
use crate::views::View;
use quinal_model::{Evidence, Fit, Id, Kind, Link, Record, text};
use quinal_store::Stored;

/// The members of one kind of record that a curator can change.
pub(super) trait Editable: Default + Serialize + DeserializeOwned {
    type Shown: View + Serialize;
    type Record: Default;

    /// Changes `record` where `self`, which is `before` with `patch` applied, differs from `before`.
    fn apply(
        self,
        before: Self,
        patch: &Value,
        id: &Id,
        record: &mut Self::Record,
        snapshot: &mut Snapshot,
    ) -> Result<()>;
}

pub(super) fn clean(value: Option<String>) -> Option<String> {
    value.as_deref().and_then(text::clean)
}

pub(super) fn label(value: Option<String>) -> Option<String> {
    clean(value).as_deref().map(text::one_line)
}

pub(super) fn labels(values: Vec<String>) -> Vec<String> {
    let mut labels = Vec::new();
    for one in values.into_iter().filter_map(|value| label(Some(value))) {
        text::push_new(&mut labels, one);
    }
    labels
}

/// Sets `field` only if it was changed, since a record may show a value that it does not hold.
pub(super) fn set<T: PartialEq>(field: &mut T, before: T, after: T, tidy: fn(T) -> T) {
    let after = tidy(after);
    if after != tidy(before) {
        *field = after;
    }
}

fn read<E: Editable>(members: Value) -> Result<E> {
    serde_path_to_error::deserialize(members)
        .map_err(|error| invalid(&error.path().to_string(), error.inner()))
}

/// The correction that a patch makes to its record, and then any to the record's sources. Without
/// `stored`, the record is new.
pub(super) fn patched(
    snapshot: &mut Snapshot,
    id: &Id,
    stored: Option<&Stored>,
    patch: &Value,
) -> Result<Vec<Correction>> {
    let held = stored.as_ref().map(|stored| stored.record.clone());
    let before = held.as_ref().map(Record::values).unwrap_or_default();
    let mut cited = held.as_ref().map(Record::targets).unwrap_or_default();
    let mut doubts = Vec::new();
    let after = match (id.kind(), held) {
        (Kind::Evidence, held) => {
            let mut evidence = if let Some(Record::Evidence(held)) = held {
                *held
            } else {
                Evidence::default()
            };
            evidence.warnings.clear();
            let mut evidence = edited::<EvidenceEdit>(snapshot, id, stored, evidence, patch)?;
            doubts = std::mem::take(&mut evidence.warnings);
            Record::Evidence(evidence.into())
        }
        (Kind::Game, held) => {
            let game = if let Some(Record::Game(held)) = held {
                *held
            } else {
                Default::default()
            };
            Record::Game(edited::<GameEdit>(snapshot, id, stored, game, patch)?.into())
        }
        (Kind::Source, held) => {
            let source = if let Some(Record::Source(held)) = held {
                held
            } else {
                Default::default()
            };
            Record::Source(edited::<SourceEdit>(snapshot, id, stored, source, patch)?)
        }
        (kind, _) => {
            return Err(invalid(
                "id",
                format!("{} are not edited in this way", kind.plural()),
            ));
        }
    };
    let mut correction = Correction::between(id, &before, after.values())?;
    correction
        .record
        .check_sizes()
        .map_err(|(field, cause)| invalid(&field, cause))?;
    if let Record::Evidence(evidence) = &mut correction.record {
        evidence.warnings = doubts;
    }
    let links = after.links();
    cited.retain(|id| {
        id.kind() == Kind::Source && links.iter().any(|link| link.key(Kind::Source) == *id)
    });
    let mut corrections = vec![correction];
    for (source, text) in sources::respelled(snapshot, &cited, patch)? {
        let stored = snapshot.stored(&source, None)?;
        corrections.extend(patched(
            snapshot,
            &source,
            Some(&stored),
            &json!({"text": text}),
        )?);
    }
    Ok(corrections)
}

fn edited<E: Editable>(
    snapshot: &mut Snapshot,
    id: &Id,
    stored: Option<&Stored>,
    mut record: E::Record,
    patch: &Value,
) -> Result<E::Record> {
    let shown = json!(
        stored
            .map(|stored| E::Shown::of(snapshot, stored))
            .transpose()?
    );
    let mut members = json!(E::default());
    for (name, value) in members.as_object_mut().into_iter().flatten() {
        if let Some(shown) = shown.get(name) {
            *value = shown.clone();
        }
    }
    let mut changes = patch
        .as_object()
        .cloned()
        .ok_or_else(|| invalid("body", "it must be a JSON object"))?;
    // A client may send the whole record back with one member changed.
    changes.retain(|name, value| shown.get(name) != Some(value) && name != "revision");
    if let Some(name) = changes.keys().find(|name| members.get(name).is_none()) {
        let editable: Vec<_> = members
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, _)| name.as_str())
            .collect();
        return Err(invalid(
            name,
            format!(
                "it cannot be set; the members that can are {}",
                editable.join(", ")
            ),
        ));
    }
    let before = read::<E>(members.clone())?;
    json_patch::merge(&mut members, &Value::Object(changes));
    read::<E>(members)?.apply(before, patch, id, &mut record, snapshot)?;
    Ok(record)
}

/// A link to an existing record. A provisional one is linked by name, so that the link follows it
/// when it is merged.
pub(super) fn link_to(snapshot: &mut Snapshot, kind: Kind, field: &str, id: &str) -> Result<Link> {
    let unknown = || {
        invalid(
            field,
            format!(
                "the archive has no {} “{}”",
                kind.name(),
                text::abridged(id, 60)
            ),
        )
    };
    let id = Id::parse_as(kind, id).ok_or_else(unknown)?;
    // It is made when the first record needs it.
    if id.is_unidentified_game() {
        return Ok(Link::to(id));
    }
    let record = match snapshot.stored(&id, None) {
        Ok(stored) => stored.record.clone(),
        Err(ArchiveError::Moved(successor)) => return Ok(Link::to(successor)),
        Err(error @ ArchiveError::Store(_)) => return Err(error),
        Err(ArchiveError::Withdrawn { .. }) => {
            return Err(invalid(
                field,
                format!(
                    "{id} has been withdrawn; first bring it back, by reverting in its history"
                ),
            ));
        }
        // DLP's pages can name a record that has not been imported.
        Err(ArchiveError::NotFound(_)) if snapshot.db.count_referrers(&id, Kind::Evidence)? > 0 => {
            return Ok(Link::to(id));
        }
        Err(_) => return Err(unknown()),
    };
    match record.name() {
        Some(name) if id.is_provisional() && record.curated().is_empty() => Ok(Link::named(name)),
        _ => Ok(Link::to(id)),
    }
}

pub(super) fn fit(snapshot: &mut Snapshot, kind: Kind, name: &str) -> Result<Fit> {
    Resolver::default().fit(snapshot.db, kind, name, &[])
}
