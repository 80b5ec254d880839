//! `quinal search`.

use std::io::Write;

use anyhow::Result;

use quinal_archive::search::{self, Criteria, Query, Scope};
use quinal_archive::views::PlainHit;

#[derive(clap::Args)]
pub struct Arguments {
    /// Words that must all occur, or a plain question.
    #[arg(required = true)]
    words: Vec<String>,
    /// How many results to print.
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    limit: u16,
    /// The archive as it stood at this edition.
    #[arg(long, value_name = "NAME")]
    edition: Option<String>,
}

pub(super) fn run(
    folders: &super::Folders,
    arguments: &Arguments,
    out: &mut impl Write,
) -> Result<()> {
    let query = Query {
        words: arguments.words.join(" "),
        limit: arguments.limit.into(),
        ..Query::default()
    };
    let criteria = Criteria::new(Scope::Everything, query);
    let found = folders
        .open_as_of(arguments.edition.as_deref())?
        .read(|snapshot| search::find::<PlainHit>(snapshot, &criteria))?;
    let set_aside = &found.matches.interpretation.set_aside;
    if !set_aside.is_empty() {
        eprintln!("set aside: {}", set_aside.join(", "));
    }
    for item in found.items {
        let caveat = item.caveat();
        let PlainHit(mut hit) = item.record;
        hit.details.extend(caveat.map(str::to_owned));
        writeln!(
            out,
            "{}\t{}\t{}",
            hit.id,
            hit.title,
            hit.details.join(" · ")
        )?;
    }
    eprintln!(
        "{} of {} results",
        found.total.min(arguments.limit.into()),
        found.total
    );
    Ok(())
}
