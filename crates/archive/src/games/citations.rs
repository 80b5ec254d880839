//! Whether what a rule file cites is in the archive, and says what it is cited for.

use crate::base::{Result, Snapshot};
use quinal_model::{Id, Kind, Record, text};
use quinal_rules::{Cited, Findings, Reconstruction};

/// The kinds of record that a clause can cite.
const GROUNDS: [Kind; 3] = [Kind::Evidence, Kind::Ruleset, Kind::Source];

/// Adds to `findings` whatever is wrong with the ids and the key words that `source` cites.
pub fn check_citations(
    snapshot: &mut Snapshot,
    source: &Reconstruction,
    findings: &mut Findings,
) -> Result<()> {
    look_up(snapshot, &source.game, &[Kind::Game], findings)?;
    let rulesets = source.ruleset.iter().map(|cited| (cited, Kind::Ruleset));
    for (cited, kind) in rulesets.chain(
        source
            .describes
            .iter()
            .map(|each| (&each.record, Kind::Evidence)),
    ) {
        let game = match look_up(snapshot, cited, &[kind], findings)? {
            Some(Record::Ruleset(ruleset)) => ruleset.game,
            Some(Record::Evidence(evidence)) => evidence.game_id().cloned(),
            _ => None,
        };
        if let Some(game) = game
            && Some(&game) != Id::parse(&source.game.id).as_ref()
        {
            let (id, own) = (&cited.id, &source.game.id);
            findings.errors.push(cited.error(format!(
                "{id} belongs to {game}, not to {own}; check both ids"
            )));
        }
    }
    for citation in source.clauses.iter().flat_map(|clause| &clause.cites) {
        let cited = &citation.record;
        let published = match look_up(snapshot, cited, &GROUNDS, findings)? {
            Some(Record::Evidence(evidence)) => [evidence.content, evidence.rules],
            Some(Record::Ruleset(ruleset)) => [ruleset.rules, ruleset.description],
            Some(_) if citation.pages.is_none() => {
                findings
                    .errors
                    .push(cited.error("a source is cited by page; add `pages \"…\"`"));
                continue;
            }
            _ => continue,
        };
        let published: Vec<_> = published
            .iter()
            .flatten()
            .map(|prose| text::name_key(prose))
            .collect();
        let is_absent = |words: &&String| {
            !published.is_empty()
                && !published
                    .iter()
                    .any(|prose| prose.contains(&text::name_key(words)))
        };
        if let Some(words) = citation.key_words.as_ref().filter(is_absent) {
            findings.warnings.push(cited.error(format!(
                "“{words}” is not in this archive’s text of {}",
                cited.id
            )));
        }
    }
    Ok(())
}

/// Returns the cited record. If there is none, it adds an error to `findings`.
fn look_up(
    snapshot: &mut Snapshot,
    cited: &Cited,
    kinds: &[Kind],
    findings: &mut Findings,
) -> Result<Option<Record>> {
    let fault = match Id::parse(&cited.id).filter(|id| kinds.contains(&id.kind())) {
        None => {
            let examples: Vec<_> = kinds
                .iter()
                .map(|kind| Id::dlp(*kind, 1).to_string())
                .collect();
            format!(
                "`{}` leads nowhere: the id here should look like {}",
                cited.id,
                examples.join(" or ")
            )
        }
        Some(id) => match snapshot.db.live(&id)? {
            Some(stored) => return Ok(Some(stored.record)),
            None => format!(
                "{id} leads nowhere: this archive has no such record; check the number, or import the file that has it"
            ),
        },
    };
    findings.errors.push(cited.error(fault));
    Ok(None)
}
