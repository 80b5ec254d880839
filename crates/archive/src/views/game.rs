use serde::Serialize;

use super::reconstruction::reconstruction_links;
use super::{Named, ReconstructionLink, Stored, View, messages, wrong_kind};
use crate::base::{Result, Snapshot};
use crate::games::{self, Similar};
use quinal_model::{Id, Kind, Location, Point, Record, Years};

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Game))]
pub struct GameView {
    pub id: Id,
    pub revision: i32,
    pub name: String,
    pub native_name: Option<String>,
    pub aliases: Vec<String>,
    /// True while the game is known by name alone. It then merges when its DLP id arrives.
    pub provisional: bool,
    pub periods: Vec<String>,
    pub regions: Vec<String>,
    pub categories: Vec<String>,
    /// The archive's model-written paraphrase. It is no one's published text.
    pub summary: Option<String>,
    /// DLP's description.
    pub description: Option<String>,
    /// DLP's text of the main ruleset.
    pub rules: Option<String>,
    /// Where those rules come from.
    pub rules_reference: Option<String>,
    pub main_ruleset: Option<Named>,
    pub rulesets: Vec<Named>,
    #[serde(flatten)]
    pub background: Background,
    /// Who implemented the game in Ludii.
    pub credit: Option<String>,
    /// Whether DLP counts it among the traditional games that it studies.
    pub dlp_game: Option<bool>,
    pub proprietary: Option<bool>,
    /// Its number at BoardGameGeek.
    pub bgg_id: Option<u32>,
    pub see_also: Vec<Named>,
    pub sources: Vec<GameSource>,
    /// How many of the archive's evidence records are for this game.
    pub evidence_count: i64,
    pub reconstructions: Vec<ReconstructionLink>,
    /// Games whose compiled rules are like those of its first reconstruction.
    pub similar: Vec<Similar>,
    pub portal: PortalPage,
    /// The fields that are not DLP's or the corpus's, but a curator's or a spreadsheet's.
    pub curated: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Background {
    pub origin: Option<String>,
    /// The point at which DLP's maps show it.
    pub origin_point: Option<Point>,
    /// The span of its evidence, as DLP worked it out.
    pub evidence_range: Option<Years>,
    pub reference: Option<String>,
    pub author: Option<String>,
    pub publisher: Option<String>,
    /// When it was invented, as published. `00` is an unknown month or day.
    pub created: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct GameSource {
    pub id: Id,
    pub text: String,
}

/// What only a saved portal page gives.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PortalPage {
    pub ludeme_file: Option<String>,
    pub evidence_count: Option<u32>,
    pub similar_games: Vec<String>,
    /// Text that belongs to no other field.
    pub notes: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Ruleset))]
pub struct RulesetView {
    pub id: Id,
    pub revision: i32,
    pub name: String,
    pub native_name: Option<String>,
    pub game: Option<Named>,
    /// How DLP knows these rules: Described, Observed, Suggested, Reconstructed and so on.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// The archive's model-written paraphrase. It is no one's published text.
    pub summary: Option<String>,
    /// DLP's one-line summary.
    pub synopsis: Option<String>,
    pub description: Option<String>,
    pub rules: Option<String>,
    pub periods: Vec<String>,
    pub regions: Vec<String>,
    #[serde(flatten)]
    pub background: Background,
    pub evidence_count: i64,
    pub reconstructions: Vec<ReconstructionLink>,
    pub warnings: Vec<String>,
}

fn first_point(location: Option<Location>) -> Option<Point> {
    location?.points.first().copied()
}

impl View for GameView {
    fn of(snapshot: &mut Snapshot, stored: &Stored) -> Result<Self> {
        let (id, revision) = (stored.id.clone(), stored.revision);
        let Record::Game(game) = stored.record.clone() else {
            return Err(wrong_kind(&id));
        };
        let main = match &game.main_ruleset {
            Some(id) => snapshot.db.live(id)?,
            None => None,
        };
        let (rules, rules_reference) = match main.map(|stored| stored.record) {
            Some(Record::Ruleset(main)) if game.rules.is_none() && main.rules.is_some() => {
                (main.rules, main.reference)
            }
            _ => (game.rules, game.rules_reference),
        };
        let mut sources = Vec::new();
        for link in &game.sources {
            sources.extend(snapshot.linked(link)?.map(|source| GameSource {
                id: source.id,
                text: source.name,
            }));
        }
        let similar = match games::playables_of(snapshot, &id)?.first() {
            Some(first) => games::similar(snapshot, first)?,
            None => Vec::new(),
        };
        let rulesets = snapshot.db.referrers(&id, Kind::Ruleset)?;
        Ok(Self {
            revision,
            name: game.name.unwrap_or_else(|| id.to_string()),
            native_name: game.native_name,
            aliases: game.aliases,
            provisional: id.is_provisional() && game.curated.is_empty(),
            curated: game.curated,
            periods: game.periods,
            regions: game.regions,
            categories: game.categories,
            summary: game.summary,
            description: game.description,
            rules,
            rules_reference,
            main_ruleset: game
                .main_ruleset
                .map(|id| snapshot.named(&id))
                .transpose()?,
            rulesets: snapshot.all_named(&rulesets)?,
            background: Background {
                origin: game.origin,
                origin_point: first_point(game.origin_point),
                evidence_range: game.evidence_range,
                reference: game.reference,
                author: game.author,
                publisher: game.publisher,
                created: game.created,
            },
            credit: game.credit,
            dlp_game: game.dlp_game,
            proprietary: game.proprietary,
            bgg_id: game.bgg_id,
            see_also: snapshot.all_named(&game.see_also)?,
            sources,
            evidence_count: snapshot.db.count_referrers(&id, Kind::Evidence)?,
            reconstructions: reconstruction_links(snapshot, &id)?,
            similar,
            portal: PortalPage {
                ludeme_file: game.portal_ludeme_file,
                evidence_count: game.portal_evidence_count,
                similar_games: game.portal_similar_games,
                notes: game.portal_notes,
            },
            warnings: messages(game.warnings),
            id,
        })
    }
}

impl View for RulesetView {
    fn of(snapshot: &mut Snapshot, stored: &Stored) -> Result<Self> {
        let (id, revision) = (stored.id.clone(), stored.revision);
        let Record::Ruleset(ruleset) = stored.record.clone() else {
            return Err(wrong_kind(&id));
        };
        Ok(Self {
            revision,
            name: ruleset.name.unwrap_or_else(|| id.to_string()),
            native_name: ruleset.native_name,
            game: ruleset.game.map(|game| snapshot.named(&game)).transpose()?,
            kind: ruleset.kind,
            summary: ruleset.summary,
            synopsis: ruleset.synopsis,
            description: ruleset.description,
            rules: ruleset.rules,
            periods: ruleset.periods,
            regions: ruleset.regions,
            background: Background {
                origin: ruleset.origin,
                origin_point: first_point(ruleset.origin_point),
                evidence_range: ruleset.evidence_range,
                reference: ruleset.reference,
                author: ruleset.author,
                publisher: ruleset.publisher,
                created: ruleset.created,
            },
            evidence_count: snapshot.db.count_referrers(&id, Kind::Evidence)?,
            reconstructions: reconstruction_links(snapshot, &id)?,
            warnings: messages(ruleset.warnings),
            id,
        })
    }
}
