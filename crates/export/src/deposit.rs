//! An edition as one zip, for a repository such as Zenodo.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use askama::Template;
use serde::Serialize;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::record::{DLP, RIGHTS};
use crate::{Export, Format, table};
use quinal_archive::editions::Edition;
use quinal_archive::views::{self, AreaView, GameView, RulesetView, SourceView, View};
use quinal_archive::{Archive, ArchiveError, Snapshot, games};
use quinal_import::deposit::{CHECKSUMS, DATABASE, DESCRIPTOR};
use quinal_model::text::Digesting;
use quinal_model::{Id, Kind};

type Result<T> = std::result::Result<T, ArchiveError>;
type AsJson = fn(&mut Snapshot, &Id) -> Result<Value>;

const TEXT: &str = "text/plain";
const LINES: &str = "application/jsonl";

#[derive(Template)]
#[template(path = "deposit/README.md", escape = "none")]
struct Readme<'a> {
    title: &'a str,
    edition: &'a Edition,
}

#[derive(Template)]
#[template(path = "deposit/CITATION.cff", escape = "none")]
struct Citation<'a> {
    title: &'a str,
    edition: &'a Edition,
}

/// A zip that is being written, with what must be said of the files that it has so far.
struct Package<'a> {
    zip: ZipWriter<BufWriter<&'a File>>,
    resources: Vec<Value>,
    checksums: String,
}

impl Package<'_> {
    fn add(
        &mut self,
        path: &str,
        media_type: &str,
        write: &mut dyn FnMut(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        // A fixed time keeps the bytes the same.
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
        let options = options.large_file(!path.contains('/'));
        self.zip
            .start_file(path, options)
            .map_err(io::Error::from)?;
        let mut file = Digesting::new(&mut self.zip);
        write(&mut file)?;
        let (bytes, digest) = (file.bytes, file.finish());
        self.checksums += &format!("{digest}  {path}\n");
        let mut resource = json!({
            "name": path.to_lowercase().replace('/', "-"),
            "path": path,
            "mediatype": media_type,
            "bytes": bytes,
            "hash": format!("sha256:{digest}"),
        });
        if media_type == Format::Csv.about().media_type {
            let fields = table::column_names().map(|name| json!({"name": name, "type": "string"}));
            resource["schema"] = json!({"fields": Vec::from_iter(fields)});
            resource["encoding"] = "utf-8-sig".into();
        } else if media_type == LINES {
            // Otherwise a validator takes it for a table, and guesses at its columns.
            resource["type"] = "text".into();
        }
        self.resources.push(resource);
        Ok(())
    }

    fn add_bytes(&mut self, path: &str, media_type: &str, bytes: &[u8]) -> Result<()> {
        self.add(path, media_type, &mut |file| Ok(file.write_all(bytes)?))
    }

    fn add_records(&mut self, snapshot: &mut Snapshot) -> Result<()> {
        for about in [Format::Csv, Format::JsonLines].map(Format::about) {
            let mut export = Export::of_ids(about.format, snapshot.ids(Kind::Evidence)?);
            let path = format!("evidence.{}", about.extension);
            self.add(&path, about.media_type, &mut |file| {
                while let Some(piece) = export.next_piece(snapshot)? {
                    file.write_all(piece.as_bytes())?;
                }
                Ok(())
            })?;
        }
        let others: [(Kind, AsJson); 4] = [
            (Kind::Game, as_json::<GameView>),
            (Kind::Ruleset, as_json::<RulesetView>),
            (Kind::Source, as_json::<SourceView>),
            (Kind::Area, |snapshot, id| {
                let area: AreaView = views::get(snapshot, id, None)?;
                Ok(json!(area.with_geometry(snapshot)?))
            }),
        ];
        for (kind, read) in others {
            let ids = snapshot.ids(kind)?;
            self.add(&format!("{}.jsonl", kind.plural()), LINES, &mut |file| {
                for id in &ids {
                    writeln!(file, "{}", read(snapshot, id)?)?;
                }
                Ok(())
            })?;
        }
        for id in snapshot.ids(Kind::Reconstruction)? {
            let slug = id.own_key().unwrap_or_default();
            let (_, text) = games::rule_text(snapshot, slug, None)?;
            self.add_bytes(&format!("rules/{slug}.rules"), TEXT, text.as_bytes())?;
        }
        Ok(())
    }
}

fn as_json<V: View + Serialize>(snapshot: &mut Snapshot, id: &Id) -> Result<Value> {
    Ok(json!(views::get::<V>(snapshot, id, None)?))
}

/// Writes the edition that `archive` shows. `scratch` is a folder with room for its database.
pub fn write_deposit(archive: &Archive, target: &File, scratch: &Path) -> Result<()> {
    let edition = &archive.edition().expect("only an edition has a deposit");
    let title = &format!(
        "Quinal, edition {}: evidence for historical board games, with playable reconstructions",
        edition.name
    );
    let mut package = Package {
        zip: ZipWriter::new(BufWriter::new(target)),
        resources: Vec::new(),
        checksums: String::new(),
    };
    let readme = Readme { title, edition }.to_string() + "\n";
    package.add_bytes("README.md", "text/markdown", readme.as_bytes())?;
    let citation = Citation { title, edition }.to_string() + "\n";
    package.add_bytes("CITATION.cff", TEXT, citation.as_bytes())?;
    archive.read(|snapshot| package.add_records(snapshot))?;

    let scratch = tempfile::tempdir_in(scratch)?;
    let database = scratch.path().join(DATABASE);
    for image in archive.extract(&database)? {
        let path = format!(
            "images/{}.{}",
            image.digest,
            image.media_type.trim_start_matches("image/")
        );
        package.add_bytes(&path, &image.media_type, &archive.original_image(&image)?)?;
    }
    package.add(DATABASE, "application/vnd.sqlite3", &mut |file| {
        Ok(io::copy(&mut File::open(&database)?, file).map(drop)?)
    })?;

    let descriptor = json!({
        "name": format!("quinal-{}", edition.name.to_lowercase()),
        "title": title,
        "description": format!("{RIGHTS} README.md gives all the credits and rights."),
        "version": edition.name,
        "created": edition.made,
        "sources": [{"title": DLP, "path": "https://ludii.games/downloads/database.zip"}],
        "contributors": [{"title": DLP, "role": "author"}, {"title": "Walter Crist", "role": "contributor"}],
        "resources": std::mem::take(&mut package.resources),
    });
    package.add_bytes(DESCRIPTOR, TEXT, format!("{descriptor:#}\n").as_bytes())?;
    let checksums = package.checksums.clone();
    package.add_bytes(CHECKSUMS, TEXT, checksums.as_bytes())?;
    Ok(package.zip.finish().map_err(io::Error::from)?.flush()?)
}
