//! The legal plays of a throw.

use std::collections::BTreeMap;

use actix_web::web::{Json, Path};
use actix_web::{HttpResponse, post};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use quinal_archive::games::{self, Prepared};
use quinal_archive::views::OptionValue;
use quinal_budget::Work;
use quinal_rules::{Made, Play, Setup};
use quinal_web::{Params, Shared, WebError, answers, read_as};

#[derive(Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct PlaysRequest {
    /// The starting position by default.
    position: Option<Setup>,
    /// The face of each die. Left out where no throw is due.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<u32>>, example = json!([6, 3, 1])))]
    roll: Option<Vec<u8>>,
    /// A value for any of the reconstruction's options.
    options: Option<BTreeMap<String, OptionValue>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Plays {
    /// Each distinct outcome once. If nothing can move, the only play is empty.
    plays: Vec<PlayView>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Play))]
pub struct PlayView {
    /// One way to reach the position.
    moves: Vec<MoveView>,
    position: Setup,
    /// Null until the game ends.
    result: Option<ResultView>,
    /// Present where the throw has too many results to list. The play then stops early, and its
    /// other values wait in the position: post that, with no roll, to go on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    partial: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Move))]
pub struct MoveView {
    /// The name of the action in the reconstruction.
    action: String,
    /// A site, `reserve`, `off` or `dead`. Null for a choice that moves no piece.
    from: Option<String>,
    /// Where the piece, or the last seed, came down.
    to: Option<String>,
    /// The number that was played.
    value: u8,
    /// Whether it took another player's piece, or seeds.
    hit: bool,
    /// Present where a sowing was cut short because it would never end.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    endless: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = GameResult))]
pub struct ResultView {
    /// Counting from 1. Empty for a draw.
    winners: Vec<usize>,
    /// What the win is worth, where the rules say.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<i32>,
    /// The name of the clause that ended the game.
    clause: String,
}

/// Every legal way to play a throw
#[cfg_attr(feature = "openapi", utoipa::path(tag = "reconstructions", request_body = PlaysRequest, responses((status = OK, description = "The plays.", body = Plays))))]
#[post("/api/v1/reconstructions/{slug}/plays")]
pub async fn plays(
    archive: Shared,
    slug: Path<String>,
    params: Params,
    body: Json<Value>,
) -> Result<HttpResponse, WebError> {
    params.finish()?;
    let request: PlaysRequest =
        serde_path_to_error::deserialize(body.into_inner()).map_err(|error| {
            let path = error.path().to_string();
            WebError::parameter(if path == "." { "body" } else { &path }, error.inner())
        })?;
    let json = read_as(Work::Game, archive, move |snapshot| {
        let options: Vec<_> = request
            .options
            .into_iter()
            .flatten()
            .map(|(name, value)| (name, value.to_string()))
            .collect();
        let prepared = games::playable(snapshot, &slug, None)?.prepare(&options)?;
        let position = prepared.position(request.position.as_ref())?;
        let plays = prepared
            .rules
            .plays(&position, &request.roll.unwrap_or_default())?;
        let mut views = Vec::new();
        for play in plays {
            quinal_budget::check()?;
            views.push(view(&prepared, play));
        }
        answers::Json::of(&Plays { plays: views })
    });
    Ok(json.await?.into())
}

fn view(prepared: &Prepared, play: Play) -> PlayView {
    let moves = play.moves.iter().map(
        |Made {
             played,
             ends_on,
             hit,
             is_endless,
             ..
         }| MoveView {
            action: prepared.rules.action_name(played).to_owned(),
            from: played.shift.map(|shift| shift.from.to_string()),
            to: played.shift.map(|_| ends_on.to_string()),
            value: played.value,
            hit: *hit,
            endless: *is_endless,
        },
    );
    PlayView {
        moves: moves.collect(),
        position: prepared.rules.setup(&play.position),
        partial: play.is_partial,
        result: play.outcome.map(|outcome| ResultView {
            winners: outcome.winners.iter().map(|player| player + 1).collect(),
            points: outcome.points,
            clause: prepared.playable.source.clauses[outcome.clause]
                .name
                .clone(),
        }),
    }
}
