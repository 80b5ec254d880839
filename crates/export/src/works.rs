//! A source as a reference to the work itself, in BibTeX, RIS or CSL-JSON.

use serde_json::{Value, json};

use crate::Format;
use crate::json::without_nulls;
use crate::references::{bibtex_entry, latex, ris_entry};
use quinal_archive::views::SourceView;
use quinal_model::{Author, Form, Parts, text};

/// The formats that a bibliography can have.
pub const BIBLIOGRAPHY_FORMATS: [Format; 3] = [Format::Ris, Format::Bibtex, Format::Csl];

const ET_AL: &str = "et al.";

/// A source's parts, as reference managers divide them.
struct Work<'a> {
    source: &'a SourceView,
    parts: &'a Parts,
    authors: Vec<Author>,
    editors: Vec<Author>,
    /// Where the title is unclear, all that is neither author nor year stands for it.
    title: &'a str,
    first_year: Option<u32>,
    /// Only for a work that came out over several years.
    last_year: Option<u32>,
    place: Option<&'a str>,
    publisher: Option<&'a str>,
    degree: Option<&'a str>,
    /// The first page, and any last.
    pages: Vec<&'a str>,
}

pub fn write(format: Format, source: &SourceView) -> String {
    let work = Work::of(source);
    match format {
        Format::Bibtex => work.bibtex(),
        Format::Ris => work.ris(),
        _ => work.csl().to_string(),
    }
}

/// The ends of `1950a`, `1888–1892` or `1895/96`.
fn years(written: &str) -> (Option<u32>, Option<u32>) {
    let first = written.get(..4).and_then(|digits| digits.parse().ok());
    let last = written.split_once(['-', '–', '/']).and_then(|(_, end)| {
        let shared = written.get(..4_usize.checked_sub(end.len())?)?;
        format!("{shared}{end}").parse().ok()
    });
    (first, last.filter(|last| Some(*last) > first))
}

impl<'a> Work<'a> {
    fn of(source: &'a SourceView) -> Self {
        let parts = &source.parts;
        let (authors, editors) = parts.authors_and_editors();
        let (place, mut publisher) = parts
            .imprint
            .as_deref()
            .and_then(|imprint| imprint.split_once(':'))
            .map(|(place, publisher)| (place.trim(), publisher.trim()))
            .unzip();
        let mut degree = None;
        if let Form::Thesis {
            degree: own,
            university,
        } = &parts.form
        {
            (degree, publisher) = (Some(own.as_str()), Some(university.as_str()));
        }
        let (first_year, last_year) = years(parts.year.as_deref().unwrap_or_default());
        let pages = parts.pages.iter().flat_map(|pages| pages.split(['-', '–']));
        let whole = parts.rest.trim_end_matches('.');
        Self {
            source,
            parts,
            authors,
            editors,
            title: parts.title.as_deref().unwrap_or(whole),
            first_year,
            last_year,
            place,
            publisher,
            degree,
            pages: pages.map(str::trim).collect(),
        }
    }

    /// Its type in BibTeX, RIS and CSL.
    fn types(&self) -> [&'static str; 3] {
        match self.parts.form {
            Form::Book => ["book", "BOOK", "book"],
            Form::Article => ["article", "JOUR", "article-journal"],
            Form::Chapter => ["incollection", "CHAP", "chapter"],
            // BibTeX prints the degree in `type` in place of "PhD thesis".
            Form::Thesis { .. } => ["phdthesis", "THES", "thesis"],
            Form::Unclear => ["misc", "GEN", "document"],
        }
    }

    fn note(&self) -> String {
        let SourceView { id, text, .. } = self.source;
        format!("Read automatically from {id}: {}", text::one_line(text))
    }

    fn page_range(&self, dash: &str) -> Option<String> {
        (!self.pages.is_empty()).then(|| self.pages.join(dash))
    }

    fn bibtex(&self) -> String {
        let names = |people: &[Author]| {
            let name = |author: &Author| match author {
                Author::Person { family, given } => {
                    // BibTeX would take `A.B.` for one name, and abbreviate it to `A.`.
                    let given = given.replace('.', ". ").replace(". -", ".-");
                    latex(&text::one_line(&format!("{family}, {given}")))
                }
                Author::Whole(name) => format!("{{{}}}", latex(name)),
                Author::Others => "others".to_owned(),
            };
            let names: Vec<_> = people.iter().map(name).collect();
            (!names.is_empty()).then(|| names.join(" and "))
        };
        let (parts, [kind, ..]) = (self.parts, self.types());
        let container = match parts.form {
            Form::Article => "journal",
            Form::Chapter => "booktitle",
            _ => "howpublished",
        };
        let publisher = self.degree.map_or("publisher", |_| "school");
        let year = self.first_year.map(|first| match self.last_year {
            Some(last) => format!("{first}--{last}"),
            None => first.to_string(),
        });
        let url = self.source.url.as_ref().map(|url| {
            let url = url.replace('{', "%7B").replace('}', "%7D");
            url.replace('\\', "%5C")
        });
        let fields = [
            ("author", names(&self.authors)),
            ("editor", names(&self.editors)),
            ("title", Some(format!("{{{}}}", latex(self.title)))),
            (container, parts.container.as_deref().map(latex)),
            ("year", year),
            ("volume", parts.volume.as_deref().map(latex)),
            ("number", parts.issue.as_deref().map(latex)),
            ("pages", self.page_range("--")),
            ("type", self.degree.map(latex)),
            ("address", self.place.map(latex)),
            (publisher, self.publisher.map(latex)),
            ("url", url),
            ("annotation", Some(latex(&self.note()))),
        ];
        bibtex_entry(kind, &self.source.id, &fields)
    }

    fn ris(&self) -> String {
        let (parts, [_, kind, _]) = (self.parts, self.types());
        let owned = |text: Option<&str>| text.map(str::to_owned);
        let mut fields = Vec::new();
        // Zotero takes a book's A2 for the editor of its series.
        let editor = if parts.form == Form::Book { "A3" } else { "A2" };
        for (tag, people) in [("AU", &self.authors), (editor, &self.editors)] {
            fields.extend(people.iter().map(|author| match author {
                Author::Person { family, given } => (tag, Some(format!("{family}, {given}"))),
                Author::Whole(name) => (tag, Some(name.clone())),
                Author::Others => (tag, Some(ET_AL.to_owned())),
            }));
        }
        fields.extend([
            ("TI", Some(self.title.to_owned())),
            ("T2", parts.container.clone()),
            ("PY", self.first_year.map(|year| year.to_string())),
            ("VL", parts.volume.clone()),
            ("IS", parts.issue.clone()),
            ("SP", owned(self.pages.first().copied())),
            ("EP", owned(self.pages.get(1).copied())),
            ("M3", owned(self.degree)),
            ("CY", owned(self.place)),
            ("PB", owned(self.publisher)),
            ("UR", self.source.url.clone()),
            ("N1", Some(self.note())),
        ]);
        ris_entry(kind, &self.source.id, &fields)
    }

    fn csl(&self) -> Value {
        let names = |people: &[Author]| {
            let name = |author: &Author| match author {
                Author::Person { family, given } => json!({"family": family, "given": given}),
                Author::Whole(name) => json!({"literal": name}),
                Author::Others => json!({"literal": ET_AL}),
            };
            (!people.is_empty()).then(|| people.iter().map(name).collect::<Vec<_>>())
        };
        let (parts, [.., kind]) = (self.parts, self.types());
        let years = [self.first_year, self.last_year].into_iter().flatten();
        let years: Vec<_> = years.map(|year| [year]).collect();
        without_nulls(json!({
            "id": self.source.id,
            "type": kind,
            "author": names(&self.authors),
            "editor": names(&self.editors),
            "title": self.title,
            "container-title": parts.container,
            "issued": (!years.is_empty()).then(|| json!({"date-parts": years})),
            "volume": parts.volume,
            "issue": parts.issue,
            "page": self.page_range("-"),
            "genre": self.degree,
            "publisher-place": self.place,
            "publisher": self.publisher,
            "URL": self.source.url,
            "note": self.note(),
        }))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_range_of_years_is_written_out() {
        assert_eq!(
            ["1950a", "1888–1892", "1895/96", "1899-01", "n.d."].map(super::years),
            [
                (Some(1950), None),
                (Some(1888), Some(1892)),
                (Some(1895), Some(1896)),
                (Some(1899), None),
                (None, None)
            ]
        );
    }
}
