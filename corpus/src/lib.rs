//! The starter archive's files, embedded as text. Internal to Quinal, with no stable interface.

use include_dir::{Dir, include_dir};

static FOLDERS: [(&str, Dir); 9] = [
    ("coverage", include_dir!("$CARGO_MANIFEST_DIR/coverage")),
    ("evidence", include_dir!("$CARGO_MANIFEST_DIR/evidence")),
    ("games", include_dir!("$CARGO_MANIFEST_DIR/games")),
    ("periods", include_dir!("$CARGO_MANIFEST_DIR/periods")),
    (
        "reconstructions",
        include_dir!("$CARGO_MANIFEST_DIR/reconstructions"),
    ),
    ("rulesets", include_dir!("$CARGO_MANIFEST_DIR/rulesets")),
    ("sources", include_dir!("$CARGO_MANIFEST_DIR/sources")),
    ("superseded", include_dir!("$CARGO_MANIFEST_DIR/superseded")),
    ("thesaurus", include_dir!("$CARGO_MANIFEST_DIR/thesaurus")),
];

/// Each file's folder, its path within that, and its text.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    FOLDERS.iter().flat_map(|(folder, entries)| {
        let files = entries.files().chain(entries.dirs().flat_map(Dir::files));
        files.filter_map(|file| Some((*folder, file.path().to_str()?, file.contents_utf8()?)))
    })
}
