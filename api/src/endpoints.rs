//! The list of the API's handlers, from which both the router and the OpenAPI document are made.

use utoipa_actix_web::service_config::ServiceConfig;

use crate::{
    editions, edits, finds, history, images, imports, lists, lookups, overviews, periods, plays,
    records, studies, summaries,
};

pub fn register(config: &mut ServiceConfig) {
    config
        .service(lists::search)
        .service(lists::evidence)
        .service(records::evidence)
        .service(finds::parallels)
        .service(finds::identify)
        .service(overviews::map)
        .service(overviews::timeline)
        .service(summaries::attestations)
        .service(summaries::bibliography)
        .service(lookups::suggestions)
        .service(periods::list_places)
        .service(periods::list_periods)
        .service(periods::get_period)
        .service(periods::period_history)
        .service(periods::add_period)
        .service(periods::edit_period)
        .service(lookups::namesakes)
        .service(lookups::citations)
        .service(lists::games)
        .service(records::game)
        .service(lists::rulesets)
        .service(records::ruleset)
        .service(lists::sources)
        .service(records::source)
        .service(lists::areas)
        .service(records::area)
        .service(history::history)
        .service(history::changes)
        .service(history::revert)
        .service(editions::list_editions)
        .service(editions::edition_changes)
        .service(lists::reconstructions)
        .service(records::reconstruction)
        .service(plays::plays)
        .service(studies::comparison)
        .service(studies::concepts)
        .service(studies::differences)
        .service(studies::coverage)
        .service(edits::add_evidence)
        .service(edits::edit_evidence)
        .service(edits::withdraw_evidence)
        .service(edits::add_game)
        .service(edits::edit_game)
        .service(edits::withdraw_game)
        .service(edits::add_source)
        .service(edits::edit_source)
        .service(edits::withdraw_source)
        .service(edits::add_reconstruction)
        .service(edits::edit_reconstruction)
        .service(edits::withdraw_reconstruction)
        .service(images::upload_image)
        .service(images::manifest)
        .service(imports::import_spreadsheet);
}
