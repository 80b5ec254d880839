//! The one error of the use cases.

use std::io;

use serde::Serialize;

use quinal_budget::Overrun;
use quinal_import::ImportError;
use quinal_import::picture::PictureError;
use quinal_model::{Id, text};
use quinal_rules::{OptionError, PlayError, RuleError};
use quinal_search::SearchError;
use quinal_store::StoreError;

/// What a name that was refused may have meant.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Candidate {
    /// What to give in place of the name.
    pub value: String,
    pub label: String,
    /// A place's page at Pleiades.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

fn in_a_sentence(candidates: &[Candidate]) -> String {
    if candidates.is_empty() {
        return String::new();
    }
    let each = candidates
        .iter()
        .map(|one| format!("{} ({})", one.value, one.label));
    format!(". It may mean {}", Vec::from_iter(each).join("; "))
}

#[derive(Debug, thiserror::Error)]

pub enum ArchiveError {
    #[error("{0}")]
    NotFound(String),
    #[error("this entry has been merged into {0}")]
    Moved(Id),
    #[error("{0} has been retired; its earlier revisions can still be read")]
    Retired(Id),
    #[error("{0} cannot be shown: DLP does not publish the game")]
    Withheld(Id),
    #[error(
        "{id} was withdrawn: {reason}. Its earlier revisions can still be read, and a curator can bring it back by reverting to one"
    )]
    Withdrawn {
        id: Id,
        revision: i32,
        reason: String,
    },
    #[error("{id} has changed since it was read, and is now at revision {revision}")]
    Stale { id: Id, revision: i32 },
    #[error("{field}: {cause}")]
    Invalid { field: String, cause: String },
    /// Something that the archive's present state does not allow.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("no record has the {filter} “{value}”; {real}")]
    UnknownValue {
        filter: &'static str,
        value: String,
        /// A phrase that gives the real values.
        real: String,
    },
    #[error(
        "the archive has no outline of an area “{name}”, and it is no modern country or continent"
    )]
    NoOutline { filter: &'static str, name: String },
    /// A name in a filter that gives no period or place, or several.
    #[error("“{}” {cause}{}", text::abridged(typed, 60), in_a_sentence(candidates))]
    Unresolved {
        filter: &'static str,
        typed: String,
        cause: String,
        candidates: Vec<Candidate>,
    },
    #[error("the period {0} has changed since it was read, and is now at revision {1}")]
    StalePeriod(String, i32),
    /// A fault of a filter whose results were to be left out.
    #[error(transparent)]
    InExclusion(Box<ArchiveError>),
    #[error(transparent)]
    Import(#[from] ImportError),
    /// A stored rule file that does not parse or does not compile.
    #[error(
        "the rule file of {id}, at revision {revision}, is broken and needs a curator’s correction: {cause}"
    )]
    BrokenRules {
        id: Id,
        revision: i32,
        cause: String,
    },
    /// A mistake in a rule file that is not stored.
    #[error(transparent)]
    Rules(#[from] RuleError),
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("the search index failed: {0}")]
    Search(#[from] SearchError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<Overrun> for ArchiveError {
    fn from(overrun: Overrun) -> Self {
        Self::Store(overrun.into())
    }
}

impl ArchiveError {
    pub(crate) fn unresolved(
        filter: &'static str,
        typed: &str,
        cause: &str,
        candidates: Vec<Candidate>,
    ) -> Self {
        Self::Unresolved {
            filter,
            typed: typed.to_owned(),
            cause: cause.to_owned(),
            candidates,
        }
    }

    pub(crate) fn in_exclusion(self) -> Self {
        Self::InExclusion(Box::new(self))
    }

    /// The limit that stopped the work, if one did.
    pub fn overrun(&self) -> Option<Overrun> {
        match self {
            Self::Store(StoreError::Overrun(overrun)) => Some(*overrun),
            _ => None,
        }
    }

    pub fn is_disk_failure(&self) -> bool {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        match self {
            Self::Store(error) => error.is_disk_failure(),
            Self::Io(error) => matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge),
            _ => false,
        }
    }
}

pub fn invalid(field: &str, cause: impl ToString) -> ArchiveError {
    ArchiveError::Invalid {
        field: field.to_owned(),
        cause: cause.to_string(),
    }
}

pub type Result<T, E = ArchiveError> = std::result::Result<T, E>;

pub fn missing(id: &Id) -> ArchiveError {
    ArchiveError::NotFound(format!("the archive has no record {id}"))
}
