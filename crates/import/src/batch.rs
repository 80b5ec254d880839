//! What a file gives to the archive.

use quinal_model::{Gazetteer, Id, Origin, OriginKind, Outline, Record};

/// All that one file says.
#[derive(Debug)]
pub struct Batch {
    pub origin: Origin,
    pub entries: Vec<Entry>,
    pub outlines: Vec<Outline>,
    pub gazetteer: Gazetteer,
    /// Remarks on the file as a whole, such as columns that were not read.
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub struct Entry {
    pub id: Id,
    pub record: Record,
    /// The line, or a spreadsheet's row, on which it begins.
    pub line: usize,
}

impl Batch {
    pub(crate) fn is_empty(&self) -> bool {
        let Gazetteer { places, names } = &self.gazetteer;
        self.entries.is_empty() && places.is_empty() && names.is_empty()
    }

    pub(crate) fn new(kind: OriginKind, label: &str) -> Self {
        Self {
            origin: Origin::new(kind, label),
            entries: Vec::new(),
            outlines: Vec::new(),
            gazetteer: Gazetteer::default(),
            notes: Vec::new(),
        }
    }
}
