//! What a curator can change of an evidence record.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::dates::DateEdit;
use super::patch::{Editable, clean, fit, label, labels, link_to, set};
use super::sources::{self, SourceReference};
use crate::base::{Result, Snapshot, invalid};
use crate::images::image_of;
use crate::views::EvidenceView;
use quinal_model::{
    Board, Evidence, EvidenceField, Fit, Id, Illustration, Kind, Link, Location, Match, Point,
    StatedBoard, Tags, Translation, evidence_type, text,
};

/// A new record needs `type` and `content`. Without `game` it belongs to the entry for unidentified games.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct EvidenceEdit {
    /// One of DLP's types of evidence, such as `Artifact`.
    #[serde(rename = "type")]
    kind: Option<String>,
    game: Option<Reference>,
    ruleset: Option<Reference>,
    date: Option<DateEdit>,
    /// Coordinates, in degrees or decimals. Give this or `points`.
    location: Option<String>,
    points: Vec<Point>,
    areas: Vec<String>,
    inventory: Option<String>,
    summary: Option<String>,
    rules: Option<String>,
    content: Option<String>,
    /// Its members, or a new `description` in place of its shape and size. Null removes the board.
    board: Option<Board>,
    translations: Vec<Translation>,
    illustrations: Vec<Illustration>,
    #[cfg_attr(feature = "openapi", schema(minimum = 0, maximum = 100))]
    confidence: Option<i32>,
    tags: Tags,
    features: Vec<String>,
    sources: Vec<SourceReference>,
}

/// A record by its id. A game can also be given by its name.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
struct Reference {
    id: Option<String>,
    name: Option<String>,
}

impl Editable for EvidenceEdit {
    type Shown = EvidenceView;
    type Record = Evidence;

    fn apply(
        self,
        before: Self,
        patch: &Value,
        _: &Id,
        evidence: &mut Evidence,
        snapshot: &mut Snapshot,
    ) -> Result<()> {
        let is_new = *evidence == Evidence::default();
        let required = |evidence: &Evidence| {
            [
                ("type", evidence.kind.is_some()),
                ("content", evidence.content.is_some()),
            ]
        };
        let had = required(evidence);
        if self.kind != before.kind {
            let kind = label(self.kind).as_deref().map(evidence_type).transpose();
            evidence.kind = kind.map_err(|cause| invalid("type", cause))?;
        }
        if self.game != before.game {
            evidence.game = game(
                snapshot,
                before.game.unwrap_or_default(),
                self.game.unwrap_or_default(),
                patch["game"]["id"].is_string(),
            )?;
        }
        if self.ruleset != before.ruleset {
            evidence.ruleset = match self
                .ruleset
                .map(|ruleset| (label(ruleset.id), ruleset.name))
            {
                Some((Some(id), _)) => Some(link_to(snapshot, Kind::Ruleset, "ruleset.id", &id)?),
                Some((None, Some(_))) => {
                    return Err(invalid("ruleset.id", "a ruleset is given by its id"));
                }
                _ => None,
            };
        }
        let date = self.date.unwrap_or_default();
        date.apply(before.date.unwrap_or_default(), &patch["date"], evidence)?;
        place(
            evidence,
            (before.location, before.points),
            (self.location, self.points),
        )?;
        set(&mut evidence.areas, before.areas, self.areas, labels);
        set(
            &mut evidence.inventory,
            before.inventory,
            self.inventory,
            label,
        );
        set(&mut evidence.summary, before.summary, self.summary, clean);
        set(&mut evidence.rules, before.rules, self.rules, clean);
        set(&mut evidence.content, before.content, self.content, clean);
        if self.board != before.board {
            evidence.board = Some(board(
                before.board.unwrap_or_default(),
                self.board,
                &patch["board"],
            )?);
        }
        set(
            &mut evidence.features,
            before.features,
            self.features,
            labels,
        );
        for field in EvidenceField::tags() {
            let after = labels(self.tags.get(field).to_vec());
            if after != labels(before.tags.get(field).to_vec()) {
                (field.set)(evidence, after);
            }
        }
        if self.confidence != before.confidence {
            if self
                .confidence
                .is_some_and(|percent| !(0..=100).contains(&percent))
            {
                return Err(invalid("confidence", "it is a whole number from 0 to 100"));
            }
            evidence.confidence = self.confidence;
        }
        if self.sources != before.sources {
            sources::cite(snapshot, evidence, &before.sources, &self.sources)?;
        }
        let held = std::mem::take(&mut evidence.translations);
        for (index, given) in self.translations.into_iter().enumerate() {
            evidence
                .translations
                .push(translation(index, given, &held)?);
        }
        let held = std::mem::take(&mut evidence.illustrations);
        for (index, given) in self.illustrations.into_iter().enumerate() {
            evidence
                .illustrations
                .push(illustration(snapshot, index, given, &held)?);
        }
        for ((field, had), (_, has)) in had.into_iter().zip(required(evidence)) {
            if (is_new || had) && !has {
                return Err(invalid(field, "a record needs one"));
            }
        }
        Ok(())
    }
}

/// The game that an edit names. A merge patch leaves the old id beside a new name, and the old name
/// beside a new id, so only what has changed counts. A name that is emptied leaves no game, unless
/// the patch itself `gives_id`.
fn game(
    snapshot: &mut Snapshot,
    before: Reference,
    after: Reference,
    gives_id: bool,
) -> Result<Option<Link>> {
    let (id, name) = (label(after.id), label(after.name));
    let is_renamed = name.is_some() && name != before.name;
    let keeps_id = !is_renamed && (gives_id || name.is_some());
    let id = id.filter(|id| keeps_id || Some(id) != before.id.as_ref());
    let name = match (id, name) {
        (Some(id), _) => return link_to(snapshot, Kind::Game, "game.id", &id).map(Some),
        (None, Some(id)) if Id::parse(&id).is_some() => {
            return link_to(snapshot, Kind::Game, "game", &id).map(Some);
        }
        (None, Some(name)) => name,
        (None, None) => return Ok(None),
    };
    let provisional = Id::from_name(Kind::Game, &name);
    match fit(snapshot, Kind::Game, &name)? {
        Fit::Exact(id) | Fit::Alias(id) => {
            link_to(snapshot, Kind::Game, "game", &id.to_string()).map(Some)
        }
        Fit::Unknown if snapshot.db.live(&provisional)?.is_some() => Ok(Some(Link::named(name))),
        Fit::Unknown => Err(invalid(
            "game",
            format!(
                "the archive has no game “{}”; check its name, or add the game first",
                text::abridged(&name, 60)
            ),
        )),
        Fit::Several(ids) => {
            let games: Vec<_> = snapshot
                .all_named(&ids)?
                .into_iter()
                .map(|game| format!("{} ({})", game.id, game.name))
                .collect();
            Err(invalid(
                "game",
                format!(
                    "“{name}” fits {} games; give one of their ids: {}",
                    ids.len(),
                    games.join(", ")
                ),
            ))
        }
    }
}

/// A corrected board. `after` is `before` with `patch` merged into it.
fn board(before: Board, after: Option<Board>, patch: &Value) -> Result<StatedBoard> {
    let Some(mut board) = after else {
        return Ok(StatedBoard::None);
    };
    let is_resized = (board.shape, board.certainty, &board.sizes)
        != (before.shape, before.certainty, &before.sizes);
    let words = label(Some(board.description.clone())).filter(|words| *words != before.description);
    if let Some(words) = words {
        let described = board
            .clone()
            .redescribed(&words)
            .map_err(|cause| invalid("board.description", cause))?;
        if !is_resized {
            board = described;
        } else if board.is_like(&described) == Match::No {
            return Err(invalid(
                "board.description",
                "it is not the board that the other members give; give only one of the two",
            ));
        }
    } else if board.shape != before.shape
        && patch
            .as_object()
            .is_some_and(|members| !members.contains_key("sizes"))
    {
        let (shape, certainty) = (board.shape, board.certainty);
        board = Board {
            shape: before.shape,
            ..board
        }
        .reshaped(shape);
        if certainty != before.certainty {
            board.certainty = certainty;
        }
    } else if board.sizes != before.sizes && patch.get("certainty").is_none() {
        board.fit_certainty_to_sizes();
    }
    let checked = board
        .checked()
        .map_err(|(member, cause)| invalid(&format!("board.{member}"), cause))?;
    Ok(StatedBoard::Given(checked.into()))
}

type Place = (Option<String>, Vec<Point>);

fn place(evidence: &mut Evidence, before: Place, (words, points): Place) -> Result<()> {
    if points
        .iter()
        .any(|point| Point::on_earth(point.lat, point.lon).is_none())
    {
        return Err(invalid(
            "points",
            "a latitude is from -90 to 90, and a longitude from -180 to 180",
        ));
    }
    let points = Some(points).filter(|points| *points != before.1);
    let words = Some(label(words)).filter(|words| *words != label(before.0));
    evidence.location = match (words.clone().flatten(), points) {
        (Some(words), points) => {
            let location = Location::typed(&words).map_err(|cause| invalid("location", cause))?;
            if points.is_some_and(|points| points != location.points) {
                return Err(invalid(
                    "points",
                    "they are not those of `location`; give only one of the two",
                ));
            }
            Some(location)
        }
        (None, Some(points)) => (!points.is_empty()).then(|| Location::of_points(points)),
        (None, None) if words.is_some() => None,
        (None, None) => evidence.location.take(),
    };
    Ok(())
}

/// Checks a translation. An unchanged one stays derived if it was, and any other is the curator's.
fn translation(index: usize, given: Translation, held: &[Translation]) -> Result<Translation> {
    let tidy = |one: Translation| Translation {
        language: label(one.language),
        translator: label(one.translator),
        credit: label(one.credit),
        original: clean(one.original),
        text: text::clean(&one.text).unwrap_or_default(),
        derived: false,
    };
    let given = tidy(given);
    if given.text.is_empty() {
        return Err(invalid(
            &format!("translations[{index}].text"),
            "a translation needs its text",
        ));
    }
    Ok(held
        .iter()
        .find(|old| tidy((*old).clone()) == given)
        .cloned()
        .unwrap_or(given))
}

fn illustration(
    snapshot: &mut Snapshot,
    index: usize,
    given: Illustration,
    held: &[Illustration],
) -> Result<Illustration> {
    let fault =
        |member: &str, cause: &str| invalid(&format!("illustrations[{index}].{member}"), cause);
    let tidy = |one: Illustration| Illustration {
        description: text::clean(&one.description).unwrap_or_default(),
        image: one
            .digest()
            .map(Illustration::image_path)
            .or(label(one.image)),
        link: label(one.link),
        folio: label(one.folio),
        credit: label(one.credit),
        rights: label(one.rights),
        derived: false,
        curated: true,
    };
    let given = tidy(given);
    if let Some(old) = held.iter().find(|old| tidy((*old).clone()) == given) {
        return Ok(old.clone());
    }
    if given.image.is_some() && image_of(snapshot, &given)?.is_none() {
        return Err(fault(
            "image",
            "the archive has no such image; upload it first, or give an address elsewhere as `link`",
        ));
    }
    given
        .link
        .as_deref()
        .map(text::web_address)
        .transpose()
        .map_err(|cause| fault("link", &cause))?;
    if given.description.is_empty() && given.image.is_none() && given.link.is_none() {
        return Err(fault(
            "description",
            "an illustration needs a caption, an image or a link",
        ));
    }
    Ok(given)
}
