//! Merges records' claims into new revisions, at most one for each record.

mod objections;
mod provisional;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::Summary;
use super::resolve::Resolver;
use crate::base::{ArchiveError, Result, now};
use quinal_import::ImportError;
use quinal_model::{Id, Kind, Merged, Origin, OriginKind, Record, merge, recognise_in_content};
use quinal_store::{Db, Stamp, StoreError};

/// Where a record was read in this import.
struct Reference {
    origin_id: i32,
    origin: Rc<Origin>,
    line: usize,
}

impl Reference {
    fn fault(&self, cause: String) -> ArchiveError {
        let file = self.origin.label.clone();
        let (line, cause) = match self.origin.kind {
            OriginKind::Sheet => (None, format!("row {}: {cause}", self.line)),
            _ => (Some(self.line), cause),
        };
        ImportError { file, line, cause }.into()
    }
}

/// Reconciles the records of one import or edit, and whatever else they affect.
pub struct Reconciler {
    /// Where this import or edit has each record.
    read: HashMap<Id, Vec<Reference>>,
    /// The records that have yet to be reconciled.
    pending: BTreeSet<Id>,
    /// The provisional entries that reconciled records link to, each with its name and its cause.
    wanted: BTreeMap<Id, (String, i32)>,
    /// For each game that has been asked about, whether DLP withholds it.
    privacy: HashMap<Id, bool>,
    resolver: Resolver,
    last_origin: i32,
    made: String,
    change: i64,
    has_changed: bool,
    summary: Summary,
}

impl Reconciler {
    /// `orphaned` are records that have lost a claim.
    pub fn new(db: &mut Db, orphaned: Vec<Id>) -> Result<Self> {
        Ok(Self {
            read: HashMap::new(),
            pending: orphaned.into_iter().collect(),
            wanted: BTreeMap::new(),
            privacy: HashMap::new(),
            resolver: Resolver::default(),
            last_origin: 0,
            made: now(),
            change: db.version()?.change + 1,
            has_changed: false,
            summary: Summary::default(),
        })
    }

    pub fn add(&mut self, id: &Id, origin_id: i32, origin: &Rc<Origin>, line: usize) {
        self.read.entry(id.clone()).or_default().push(Reference {
            origin_id,
            origin: origin.clone(),
            line,
        });
        self.pending.insert(id.clone());
        self.last_origin = origin_id;
    }

    pub fn run(mut self, db: &mut Db, progress: &dyn Fn()) -> Result<Summary> {
        if self
            .pending
            .iter()
            .any(|id| matches!(id.kind(), Kind::Source | Kind::Game | Kind::Ruleset))
        {
            self.pending.extend(db.claimed_by_name(Kind::Game)?);
            self.pending.extend(db.claimed_by_name(Kind::Ruleset)?);
            self.pending.extend(db.claimed_by_name(Kind::Evidence)?);
            self.assign_unidentified_games(db)?;
        }
        // Ids sort by kind, so whatever a record refers to is reconciled before it.
        let mut unclaimed = BTreeSet::new();
        while let Some(id) = self.pending.pop_first() {
            let merged = self.merged(db, &id)?;
            if let Some(merged) = &merged {
                self.report_conflicts(&id, merged);
            }
            if let Some(merged) = merged
                && merged.withdrawn_by.is_none()
                && !self.withhold(db, &id, &merged.record)?
            {
                self.save(db, &id, &merged, self.cause(&id))?;
            } else {
                unclaimed.insert(id.clone());
            }
            for _ in self.read.get(&id).into_iter().flatten() {
                progress();
            }
        }
        self.keep_wanted(db, &unclaimed)?;
        self.retire_unwanted(db, unclaimed)?;
        if self.has_changed {
            db.set_change(self.change)?;
        }
        Ok(self.summary)
    }

    /// Whether this is a game that DLP does not publish, or belongs to one.
    fn withhold(&mut self, db: &mut Db, id: &Id, record: &Record) -> Result<bool> {
        if record.is_unpublished_game() {
            self.pending.extend(db.referrers(id, Kind::Ruleset)?);
            self.pending.extend(db.referrers(id, Kind::Evidence)?);

            return Ok(true);
        }
        // The game may have turned private in an earlier import.
        let Some(game) = record
            .targets()
            .into_iter()
            .find(|target| target.kind() == Kind::Game)
        else {
            return Ok(false);
        };
        if let Some(known) = self.privacy.get(&game) {
            return Ok(*known);
        }
        let stated = merge(Kind::Game, &db.claims_about(&game)?).map_err(StoreError::from)?;
        Ok(*self
            .privacy
            .entry(game)
            .or_insert(stated.record.is_unpublished_game()))
    }

    /// The origin that a record's new revision is put down to.
    fn cause(&self, id: &Id) -> i32 {
        self.read
            .get(id)
            .and_then(|read| read.last())
            .map_or(self.last_origin, |last| last.origin_id)
    }

    /// Merges a record's claims. `None` if it has none.
    fn merged(&mut self, db: &mut Db, id: &Id) -> Result<Option<Merged>> {
        let mut claims = db.claims_about(id)?;
        if claims.is_empty() {
            return Ok(None);
        }
        let mut expected: Vec<Id> = claims
            .iter()
            .flat_map(|claim| claim.record.targets())
            .collect();
        expected.sort();
        for claim in &mut claims {
            self.check_links(db, id, claim)?;
            if let Some(ambiguity) = self.resolver.resolve(db, &mut claim.record, &expected)? {
                self.refuse_if_new(db, id, claim.origin_id, ambiguity)?;
            }
        }
        let mut merged = merge(id.kind(), &claims).map_err(StoreError::from)?;
        if let Record::Evidence(evidence) = &mut merged.record {
            self.place_if_unidentified(id, evidence, &claims)?;
        }
        for link in merged.record.links() {
            if let (Some(provisional), Some(name)) = (&link.id, &link.name) {
                let found = (name.clone(), self.cause(id));
                let held = self
                    .wanted
                    .entry(provisional.clone())
                    .or_insert_with(|| found.clone());
                *held = found.min(held.clone());
            }
        }
        if let Record::Evidence(evidence) = &mut merged.record {
            let mut sources = Vec::new();
            for link in &evidence.sources {
                match (&link.name, &link.id) {
                    (Some(name), _) => sources.push(name.clone()),
                    (None, Some(id)) => sources.extend(db.name(id)?),
                    (None, None) => {}
                }
            }
            for field in recognise_in_content(evidence, &sources) {
                if let Some(&origin) = merged.origins.get("content") {
                    merged.origins.insert(field.to_owned(), origin);
                }
            }
        }
        Ok(Some(merged))
    }

    fn stamp(&self, origin_id: i32) -> Stamp<'_> {
        Stamp {
            origin_id,
            made: &self.made,
            change: self.change,
        }
    }

    fn save(&mut self, db: &mut Db, id: &Id, merged: &Merged, cause: i32) -> Result<()> {
        let revision = db.save(id, merged, &self.stamp(cause))?;
        self.has_changed |= revision.is_some();
        if revision.is_none() && !self.read.contains_key(id) {
            return Ok(());
        }
        let counts = self.summary.counts.entry(id.kind()).or_default();
        match revision {
            Some(1) => counts.new += 1,
            Some(_) => counts.changed += 1,
            None => counts.unchanged += 1,
        }
        let warnings = merged.record.warnings().iter();
        self.summary
            .warnings
            .extend(warnings.map(|warning| (id.clone(), warning.message.clone())));
        Ok(())
    }
}
