//! Comparisons, differences, concepts and coverage of the reconstructions.

use actix_web::web::Json;
use actix_web::{HttpResponse, get};
use serde::Serialize;

use quinal_archive::games::{self, Coverage, Difference, differences as compare_clauses};
use quinal_export::{ResultsTable, comparison_csv};
use quinal_rules::CONCEPTS;
use quinal_web::{ComparisonRequest, Params, Shared, WebError, read};

#[cfg(feature = "openapi")]
use quinal_archive::games::Comparison;

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Concepts {
    concepts: Vec<ConceptView>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Concept))]
pub struct ConceptView {
    /// The value for the `concept` filter of games and reconstructions.
    name: &'static str,
    group: &'static str,
    meaning: &'static str,
    /// The slugs of the reconstructions that have it under their default options.
    reconstructions: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Differences {
    /// The first reconstruction's clauses in order, then those that only the second has.
    clauses: Vec<Difference>,
}

/// Play readings many times over, and compare the results
///
/// The answer is 422 if the games would take more than 15 seconds, and 429 if too many simulations are running.
#[cfg_attr(feature = "openapi", utoipa::path(
    tag = "reconstructions",
    params(
        ("arm" = Vec<String>, Query, min_items = 1, max_items = 4, example = json!(["cab-e-quinal", "cab-e-quinal:first=2"]),
         description = "What to play, as `SLUG[:NAME=VALUE,…]`. A name is an option, or `first` for the player who begins."),
        ("games" = Option<u32>, Query, minimum = 1, maximum = 1_000_000, description = "For each arm. 1,000 by default."),
        ("seed" = Option<u32>, Query, maximum = 2_147_483_647, description = "The same seed gives the same games. 0 by default."),
        ("computer" = Option<Vec<u8>>, Query, description = "A player whose seat the greedy player takes. The others play at random."),
        ("players" = Option<String>, Query, example = "greedy,random", description = "In place of `computer`, who takes each seat: `random`, `greedy` or `search`, with commas between."),
        ("effort" = Option<u32>, Query, minimum = 1, maximum = 1_000_000, description = "How many playouts `search` makes for each move. 1,000 by default."),
        ("max_turns" = Option<u32>, Query, minimum = 1, maximum = 1_000_000, description = "A game that is still going after so many turns is unfinished."),
        ("sweep" = Option<String>, Query, example = "first=1,2", description = "`NAME=A,B,C` plays each arm with each of those values, up to 26 arms in all. `board=attested` takes the sizes that the game's evidence gives exactly."),
        ("format" = Option<String>, Query, pattern = "^csv$", description = "`csv` for a table."),
        ("table" = Option<String>, Query, pattern = "^(outcomes|summary|sites)$", description = "Which figures the CSV has. `outcomes` by default."),
    ),
    responses((status = OK, description = "The results.", content((Comparison = "application/json"), (String = "text/csv"))))
))]
#[get("/api/v1/comparison")]
pub async fn comparison(archive: Shared, mut params: Params) -> Result<HttpResponse, WebError> {
    let (request, format) = (ComparisonRequest::read(&mut params)?, params.one("format")?);
    let table = params
        .one("table")?
        .map(|name| name.parse::<ResultsTable>());
    let table = table
        .transpose()
        .map_err(|cause| WebError::parameter("table", cause))?;
    params.finish()?;
    if table.is_some() && format.is_none() {
        return Err(WebError::parameter("table", "it needs format=csv"));
    }
    if format.as_ref().is_some_and(|format| format != "csv") {
        return Err(WebError::parameter(
            "format",
            "the only format besides JSON is csv",
        ));
    }
    let comparison = request.run(archive).await?;
    Ok(match format {
        None => HttpResponse::Ok().json(comparison),
        Some(_) => HttpResponse::Ok()
            .content_type("text/csv; charset=utf-8")
            .insert_header((
                "Content-Disposition",
                "attachment; filename=\"comparison.csv\"",
            ))
            .body(
                comparison_csv(&comparison, table.unwrap_or_default())
                    .map_err(WebError::internal)?,
            ),
    })
}

/// The concepts that are derived from compiled rules, and where each is found
#[cfg_attr(feature = "openapi", utoipa::path(tag = "reconstructions", responses((status = OK, description = "The concepts.", body = Concepts))))]
#[get("/api/v1/concepts")]
pub async fn concepts(archive: Shared, params: Params) -> Result<Json<Concepts>, WebError> {
    params.finish()?;
    read(archive, |snapshot| {
        let mut concepts = Vec::new();
        for concept in CONCEPTS.iter() {
            let playables = games::with_concept(snapshot, concept.name)?;
            let slugs = playables
                .iter()
                .map(|playable| playable.source.slug.clone());
            concepts.push(ConceptView {
                name: concept.name,
                group: concept.group,
                meaning: concept.meaning,
                reconstructions: slugs.collect(),
            });
        }
        Ok(Json(Concepts { concepts }))
    })
    .await
}

/// How two reconstructions, or two readings of one, differ clause by clause
#[cfg_attr(feature = "openapi", utoipa::path(
    tag = "reconstructions",
    params(
        ("a" = String, Query, example = "backgammon", description = "`SLUG[:NAME=VALUE,…]`."),
        ("b" = String, Query, example = "nard", description = "The same."),
    ),
    responses((status = OK, description = "The clauses.", body = Differences))
))]
#[get("/api/v1/differences")]
pub async fn differences(
    archive: Shared,
    mut params: Params,
) -> Result<Json<Differences>, WebError> {
    let required = |name: &'static str, arm: Option<_>| {
        arm.ok_or_else(|| WebError::parameter(name, "name a reconstruction"))
    };
    let (a, b) = (
        required("a", params.arm("a")?)?,
        required("b", params.arm("b")?)?,
    );
    params.finish()?;
    read(archive, move |snapshot| {
        let (a, b) = (
            games::ready_arm(snapshot, &a)?,
            games::ready_arm(snapshot, &b)?,
        );
        Ok(Json(Differences {
            clauses: compare_clauses(&a.prepared, &b.prepared),
        }))
    })
    .await
}

/// How much of the evidence links to a reconstruction, and which games and records are left
#[cfg_attr(feature = "openapi", utoipa::path(
    tag = "reconstructions",
    params(("page" = Option<u32>, Query, minimum = 1, maximum = 2_147_483_647, description = "Which 200 of the records that are left. 1 by default.")),
    responses((status = OK, description = "The counts.", body = Coverage))
))]
#[get("/api/v1/coverage")]
pub async fn coverage(archive: Shared, mut params: Params) -> Result<Json<Coverage>, WebError> {
    let page = params.number("page", 1..=i32::MAX)?.unwrap_or(1) as usize;
    params.finish()?;
    read(archive, move |snapshot| {
        Ok(Json(games::coverage(snapshot, page)?))
    })
    .await
}
