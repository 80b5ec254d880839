//! A game with no server. A script of a static copy sends JSON in place of a request, and gets the
//! markup that the server would have given.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use askama::Template;
use serde::{Deserialize, Serialize};

use crate::address::Pages;
use crate::clauses::{Clauses, Marks};
use crate::opponent::Clock;
use crate::panel::Room;
use crate::params::GameParams;
use crate::rulebook::Rulebook;
use crate::table::{Host, Outcome, Table};
use crate::views::{ClauseView, OptionView};
use quinal_query::Query;
use quinal_rules::{Reconstruction, RuleFile};

/// The name of the section of the engine's file that holds [`VERSION`].
pub const SECTION: &str = "quinal";
/// An engine plays only in the copies of its own version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

const TIME_TO_PLAY_OUT: Duration = Duration::from_secs(2);

/// What a copy holds of one reconstruction.
#[derive(Serialize, Deserialize)]
pub struct Versions {
    /// The latest first.
    pub versions: Vec<Version>,
    /// By id, the pages of the records that they cite, from the copy's root.
    pub records: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub struct Version {
    /// `None` for an earlier release's rules, which only their hash names.
    pub revision: Option<i32>,
    pub hash: String,
    pub is_curated: bool,
    /// Its own file, and then those that it takes from.
    pub files: Vec<RuleFile>,
}

/// What a page says of the game that it shows.
#[derive(Serialize, Deserialize)]
pub struct Setting {
    pub pages: Pages,
    pub room: Room,
    /// The revision and the options that the page was written for.
    pub revision: i32,
    pub options: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct Request {
    setting: Setting,
    rules: Versions,
    /// The address of the copy's root.
    root: String,
    marks: Marks,
    query: String,
    form: Option<String>,
    seed: u32,
}

#[derive(Default, Serialize)]
struct Answer {
    /// The panel, unless there is an `error`.
    game: Option<String>,
    error: Option<String>,
    /// False if a form was refused.
    is_done: bool,
    /// If the game has other rules or options than the page was written for, a notice that says so
    /// and its own list of rules.
    other_rules: Option<(String, String)>,
}

/// Answers one request. Both are JSON.
pub fn answer(request: &[u8], clock: Clock) -> Vec<u8> {
    let answer = play(request, clock).unwrap_or_else(|error| Answer {
        error: Some(error.to_string()),
        ..Answer::default()
    });
    serde_json::to_vec(&answer).expect("an answer is plain data")
}

impl Versions {
    /// As on the server, a hash outranks the number of a revision, which differs between archives.
    fn find(&self, revision: i32, hash: Option<&str>) -> Result<&Version, String> {
        let all = self.versions.iter();
        let numbered = all.clone().find(|one| one.revision == Some(revision));
        let Some(hash) = hash else {
            return numbered.ok_or(format!(
                "this copy has no revision {revision} of these rules"
            ));
        };
        let found = numbered.into_iter().chain(all).find(|one| one.hash == hash);
        found.ok_or(format!("this copy does not hold the rules {hash}"))
    }
}

fn play(request: &[u8], clock: Clock) -> Result<Answer, Box<dyn Error>> {
    let request: Request = serde_json::from_slice(request)?;
    let (setting, mut query) = (request.setting, Query::parse(&request.query));
    // The page itself says if it is of another edition.
    query.all("edition");
    let mut params = GameParams::read(query)?;
    let asked = params.revision.unwrap_or(setting.revision);
    let version = request.rules.find(asked, params.hash.as_deref())?;
    if version.revision != request.rules.versions[0].revision {
        params.revision = Some(asked);
    }
    if params.options.is_empty() {
        params.options = setting.options.clone();
    }
    let (own, others) = version
        .files
        .split_first()
        .ok_or("the rule file is missing")?;
    let source = Reconstruction::read(own, others)?;
    let choose = |options: &[(String, String)]| {
        source.choose(options.iter().map(|(name, value)| (&**name, &**value)))
    };
    let choices = choose(&params.options)?;
    let is_as_written = version.revision == Some(setting.revision)
        && choose(&setting.options).is_ok_and(|written| written == choices);
    let rules = source.compile(&choices)?;
    let book = Rulebook {
        source: &source,
        choices: &choices,
        rules: &rules,
        revision: version.revision.unwrap_or(asked),
        hash: &version.hash,
        is_curated: version.is_curated,
    };
    let (table, started) = (Table::new(book, params, setting.pages)?, clock());
    let (table, outcome) = match &request.form {
        None => table.attempt()?,
        Some(form) => {
            let host = Host {
                clock,
                has_time: &|| clock() - started < TIME_TO_PLAY_OUT,
                seed: request.seed.into(),
            };
            table.submit(form, &host)?
        }
    };
    let mut other_rules = None;
    if !is_as_written {
        let record_href = |id: &str| Some(request.root.clone() + request.rules.records.get(id)?);
        let clauses = Clauses::new(
            &OptionView::all(book),
            &ClauseView::all(book, rules.in_english(), rules.sites_by_clause()),
            request.marks,
            None,
            &|name| format!("#clause-{name}"),
            &record_href,
        )
        .render()?;
        let is_superseded = version.revision != Some(setting.revision);
        other_rules = Some((notice(book, is_superseded), clauses));
    }
    Ok(Answer {
        is_done: !matches!(outcome, Outcome::Refused(_)),
        game: Some(table.panel(setting.room, outcome).render()?),
        error: None,
        other_rules,
    })
}

fn notice(book: Rulebook, is_superseded: bool) -> String {
    let mut differences = Vec::new();
    if is_superseded {
        differences.push(format!("by another revision’s rules ({})", book.hash));
    }
    let options = book.options();
    differences
        .extend(options.map(|(name, value)| format!("with {name} = {value}").replace('_', " ")));
    format!(
        "This game is played {}. The board and the list of rules follow that, and the rest of the page does not.",
        differences.join(", ")
    )
}
