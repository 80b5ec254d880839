//! The starter archive: the one that is embedded in the binary, or a folder like it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;

use serde::Deserialize;
use serde_json::Value;

use crate::batch::{Batch, Entry};
use crate::error::{Fault, ImportError};
use crate::text_file::read_text;
use quinal_model::{Id, Kind, NamedPeriod, OriginKind, Record, StoredRules, text};
use quinal_rules::{ParsedFiles, Reconstruction, RuleFile};

/// The kinds of record that a corpus holds, in the order in which they are read.
const KINDS: [Kind; 5] = [
    Kind::Source,
    Kind::Game,
    Kind::Ruleset,
    Kind::Evidence,
    Kind::Reconstruction,
];

/// The folder of reasons why records have no reconstruction.
const COVERAGE: &str = "coverage";
const PERIODS: &str = "periods";
/// The folder of groups of words that a search joins.
const THESAURUS: &str = "thesaurus";
/// It has a folder for each release, with that release's texts of the rule files that were then changed.
const SUPERSEDED: &str = "superseded";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PeriodFile {
    groups: Vec<PeriodGroup>,
}

#[derive(Deserialize)]
struct PeriodGroup {
    periods: Vec<serde_json::Map<String, Value>>,
    /// The members that its periods have in common.
    #[serde(flatten)]
    shared: serde_json::Map<String, Value>,
}

/// A corpus's files, not yet parsed.
pub struct Corpus {
    /// In order of name, which is `corpus/FOLDER/PATH`.
    files: Vec<RuleFile>,
    /// What [`Self::read_ahead`] has read, until it is asked for.
    read_ahead: Mutex<Option<Batch>>,
}

impl Corpus {
    /// Makes a corpus from each file's folder, its path within that, and its text.
    pub fn of_files<'a>(files: impl Iterator<Item = (&'a str, &'a str, &'a str)>) -> Self {
        let known = files.filter(|(folder, name, _)| belongs(folder, Path::new(name)));
        let named = known.map(|(folder, name, text)| file(folder, name, text.to_owned()));
        Self::new(named.collect())
    }

    pub fn of_folder(root: &Path) -> Result<Self, ImportError> {
        let mut folders = Vec::from(KINDS.map(|kind| kind.plural().to_owned()));
        for optional in [COVERAGE, PERIODS, THESAURUS] {
            if root.join(optional).exists() {
                folders.push(optional.to_owned());
            }
        }
        if root.join(SUPERSEDED).exists() {
            let releases = names_in(&root.join(SUPERSEDED))?.into_iter();
            let releases = releases.map(|release| format!("{SUPERSEDED}/{release}"));
            folders.extend(releases.filter(|release| root.join(release).is_dir()));
        }
        let mut files = Vec::new();
        for folder in folders {
            for name in names_in(&root.join(&folder))? {
                let path = root.join(&folder).join(&name);
                if belongs(&folder, &path) {
                    files.push(file(&folder, &name, read_text(&path)?));
                }
            }
        }
        Ok(Self::new(files))
    }

    fn new(mut files: Vec<RuleFile>) -> Self {
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Self {
            files,
            read_ahead: Mutex::default(),
        }
    }

    fn folder(&self, folder: &str) -> &[RuleFile] {
        let prefix = format!("corpus/{folder}/");
        let rest = &self.files[self.files.partition_point(|file| file.name < prefix)..];
        &rest[..rest.partition_point(|file| file.name.starts_with(&prefix))]
    }

    /// A digest of the files' names and bytes. It is quick, since nothing is parsed.
    pub fn digest(&self) -> String {
        let mut listing = String::new();
        for file in &self.files {
            listing += &format!("{} {}\n", text::digest(file.text.as_bytes()), file.name);
        }
        text::digest(listing.as_bytes())
    }

    /// Does the work of the next [`Self::read`], which reports any error.
    pub fn read_ahead(&self) {
        if let (Ok(batch), Ok(mut kept)) = (self.read(), self.read_ahead.lock()) {
            *kept = Some(batch);
        }
    }

    pub fn read(&self) -> Result<Batch, ImportError> {
        if let Ok(Some(batch)) = self.read_ahead.lock().map(|mut kept| kept.take()) {
            return Ok(batch);
        }
        // These are no records, but a mistake in them should be found as early.
        self.reasons()?;
        self.thesaurus()?;
        let mut batch = Batch::new(OriginKind::Corpus, "corpus");
        let parsed = ParsedFiles::default();
        for kind in KINDS {
            let files = self.folder(kind.plural());
            for file in files {
                let entries = match kind {
                    Kind::Reconstruction => {
                        reconstruction(file, files, &parsed).map(|entry| vec![entry])
                    }
                    _ => records(kind, &file.text),
                };
                batch
                    .entries
                    .extend(entries.map_err(|fault| fault.in_file(&file.name))?);
            }
        }
        Ok(batch)
    }

    /// By evidence record or game, why it has no reconstruction.
    pub fn reasons(&self) -> Result<HashMap<Id, String>, ImportError> {
        let mut reasons = HashMap::new();
        for file in self.folder(COVERAGE) {
            let fault = |cause: String| Fault::whole(cause).in_file(&file.name);
            for (key, reason) in table(&file.text).map_err(|error| error.in_file(&file.name))? {
                let id =
                    Id::parse(&key).filter(|id| matches!(id.kind(), Kind::Evidence | Kind::Game));
                let (Some(id), Value::String(reason)) = (id, reason) else {
                    return Err(fault(format!(
                        "{key}: expected the id of an evidence record or a game, and a text, both in quotation marks"
                    )));
                };
                if reasons.insert(id, reason).is_some() {
                    return Err(fault(format!("{key} has a reason in another file")));
                }
            }
        }
        Ok(reasons)
    }

    pub fn periods(&self) -> Result<Vec<NamedPeriod>, ImportError> {
        let (mut periods, mut owners) = (Vec::new(), HashMap::new());
        for file in self.folder(PERIODS) {
            let fault = |cause: String| Fault::whole(cause).in_file(&file.name);
            let members = table(&file.text).map_err(|error| error.in_file(&file.name))?;
            let PeriodFile { groups } =
                serde_json::from_value(members.into()).map_err(|cause| fault(cause.to_string()))?;
            for PeriodGroup {
                periods: own,
                shared,
            } in groups
            {
                for own in own {
                    let members: Value = shared.clone().into_iter().chain(own).collect();
                    let name = members["name"].to_string();
                    let period = NamedPeriod::read(members)
                        .map_err(|(member, cause)| fault(format!("{name}: {member}: {cause}")))?;
                    for key in period.names().map(|name| NamedPeriod::key(name)) {
                        if *owners.entry(key).or_insert(periods.len()) != periods.len() {
                            return Err(fault(format!("{name} shares a name with another period")));
                        }
                    }
                    periods.push(period);
                }
            }
        }
        Ok(periods)
    }

    /// The groups of related words and phrases.
    pub fn thesaurus(&self) -> Result<Vec<Vec<String>>, ImportError> {
        let mut groups = Vec::new();
        for file in self.folder(THESAURUS) {
            for (word, others) in table(&file.text).map_err(|error| error.in_file(&file.name))? {
                let Ok(others) = serde_json::from_value::<Vec<String>>(others) else {
                    let cause =
                        format!("{word}: expected a list of words, each in quotation marks");
                    return Err(Fault::whole(cause).in_file(&file.name));
                };
                groups.push([vec![word], others].concat());
            }
        }
        Ok(groups)
    }

    /// A reconstruction as it stood in each earlier release. A release's files are those in its own
    /// folder and, for the rest, those of the next release.
    pub fn superseded(&self, slug: &str) -> Vec<Reconstruction> {
        let old = self.folder(SUPERSEDED);
        let library = [old, self.folder(Kind::Reconstruction.plural())].concat();
        let (mut found, mut start) = (Vec::new(), 0);
        for release in
            old.chunk_by(|a, b| Path::new(&a.name).parent() == Path::new(&b.name).parent())
        {
            let library = &library[start..];
            let file = library.iter().find(|file| file.slug() == Some(slug));
            // A later file may not read with these, but then no link of that release names it.
            found.extend(file.and_then(|file| Reconstruction::read(file, library).ok()));
            start += release.len();
        }
        found
    }
}

fn file(folder: &str, name: &str, text: String) -> RuleFile {
    let name = format!("corpus/{folder}/{name}");
    RuleFile { name, text }
}

fn belongs(folder: &str, file: &Path) -> bool {
    let has_rules = folder == Kind::Reconstruction.plural() || folder.starts_with(SUPERSEDED);
    let extension = if has_rules { "rules" } else { "toml" };
    file.extension().is_some_and(|own| own == extension)
}

fn names_in(folder: &Path) -> Result<Vec<String>, ImportError> {
    let unreadable = |error| Fault::whole(error).in_file(&folder.display().to_string());
    let mut names = Vec::new();
    for entry in std::fs::read_dir(folder).map_err(unreadable)? {
        names.push(entry.map_err(unreadable)?.file_name().display().to_string());
    }
    Ok(names)
}

fn table(text: &str) -> Result<serde_json::Map<String, Value>, Fault> {
    toml::from_str(text).map_err(Fault::whole)
}

/// Reads a TOML file with a table for each record, keyed by its id.
fn records(kind: Kind, text: &str) -> Result<Vec<Entry>, Fault> {
    let entry = |(id, mut fields): (String, Value)| {
        let date = fields
            .as_object_mut()
            .and_then(|fields| fields.remove("date"));
        let mut record = Record::from_value(kind, fields)
            .map_err(|error| Fault::whole(format!("{id}: {error}")))?;
        if let (Record::Evidence(evidence), Some(Value::String(date))) = (&mut record, date) {
            evidence.set_date(&date);
        }
        Ok(Entry {
            id: Id::try_from(id).map_err(Fault::whole)?,
            record,
            line: 1,
        })
    };
    table(text)?.into_iter().map(entry).collect()
}

fn reconstruction(
    file: &RuleFile,
    library: &[RuleFile],
    parsed: &ParsedFiles,
) -> Result<Entry, Fault> {
    let source = Reconstruction::read_among(file, library, parsed).map_err(Fault::whole)?;
    let rules = StoredRules::of(&source).map_err(Fault::whole)?;
    Ok(Entry {
        id: Id::reconstruction(&source.slug),
        record: Record::Reconstruction(rules),
        line: 1,
    })
}
