//! The parts of a bibliographic entry, where its punctuation leaves no doubt.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Serialize;

use super::Author;
use super::text::{self, pattern};

/// Derived from the entry's text. A part is null unless it is clear.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Parts {
    pub author: Option<String>,
    /// As written, such as `1951`, `2016a` or `n.d.`.
    pub year: Option<String>,
    pub title: Option<String>,
    /// The title of the journal or the volume that it is in.
    pub container: Option<String>,
    /// A book's place and publisher.
    pub imprint: Option<String>,
    /// The editors of the volume that it is in.
    pub editor: Option<String>,
    /// The number of the journal's volume.
    pub volume: Option<String>,
    pub issue: Option<String>,
    /// The pages that an article or a chapter fills.
    pub pages: Option<String>,
    #[serde(skip)]
    pub form: Form,
    /// All that follows the author and the year.
    #[serde(skip)]
    pub rest: String,
}

/// What kind of work an entry describes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Form {
    Book,
    Article,
    Chapter,
    Thesis {
        degree: String,
        university: String,
    },
    #[default]
    Unclear,
}

const PAGES: &str = r"(?<pages>[0-9]+(?: ?[-–] ?[0-9]+)?)";
/// A place ends in a small letter, or in a state, so that "Volume II:" is none.
const IMPRINT: &str = r"(?<imprint>(?:St\. )?[^.:0-9]{1,40}\p{Ll}(?:, [A-Z][A-Z.]+)?: ?[^:0-9]+?)";
const EDITORS: &str = r"(?<editor>.+?),? (?:\([Ee]ds?\.?\)[,.]?|eds?\b[,.]{0,2})";

static HEAD: LazyLock<Regex> = LazyLock::new(|| {
    let year = r"[12][0-9]{3}[a-z]?(?:[-–/][0-9]{1,4})?|n\.d\.";
    pattern(&format!(
        r#"^([^0-9"“]{{2,160}}?)[ ,(]+({year})\)?(?:[.,:]\s*|\s+)(.+)$"#
    ))
});
static HEAD_WITHOUT_YEAR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"^([\p{L} -]{2,30}, (?:\p{Lu}\.[ -]?)*\p{Lu}\.) ((?:['"‘“]|\p{Lu}\p{Ll}).+)$"#)
});
/// A whole word that ends one sentence, and a word that opens another.
static TWO_SENTENCES: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Ll}{3}\. \p{L}{2}"));
static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"^(?:["“]([^"“”]+?)[.,]? ?["”]|['‘](.+?)(?:[.,] ?['’]|([?!])['’]|['’][.,]))[.,]?\s*(.*)$"#,
    )
});
/// A title whose quotation marks are missing or unpaired ends before "In" and some editors, or else
/// at its first full stop.
static UNQUOTED: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        pattern(&format!(
            r#"^['"‘“]?(?<title>.+?)\.['"’”]? (?<rest>In {EDITORS} .+)$"#
        )),
        pattern(r#"^['"‘“]?(?<title>[^.]+[^.\s]{2})\.['"’”]? (?<rest>.+)$"#),
    ]
});
/// What can follow the title of a chapter, the fullest first.
static IN_VOLUME: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let pages = format!(r"(?:[.,:] ?(?:pp?\. ?)?{PAGES}|\. pp?)?");
    [
        pattern(&format!(
            r"^In ?{EDITORS} (?<container>.+?)\. {IMPRINT}{pages}[.,]?$"
        )),
        pattern(&format!(
            r"^In ?{EDITORS} (?<container>[^.]+\p{{Ll}}{{2}})\."
        )),
    ]
});
static IN_JOURNAL: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(?<volume>[0-9]+(?:[-–][0-9]+)?) ?(?:\((?<issue>[^()]+)\))?";
    pattern(&format!(
        r"^(?<container>[^.0-9()]+?)[.,]? {number} ?[:,] ?{PAGES}\.?$"
    ))
});
/// After a title in quotation marks, the container may be known though nothing else is.
static IN_ANYTHING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"^(?:In )?(?<container>[^.0-9(]+?)(?:[.:] {PAGES}\.?$|,? [0-9]|\.?$)"
    ))
});
static THESIS: LazyLock<Regex> = LazyLock::new(|| {
    let degree = r"(?:Unpublished )?(?:Ph\.?[Dd]\.?|M\.?A\.?|Master['’]s) (?i:thesis|dissertation)";
    pattern(&format!(
        r"^(?<title>.+?)\. (?<degree>{degree})[.,] (?<university>.+?)\.?$"
    ))
});
static BOOK: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"^(?<title>[^."'“‘].+?)\. ?{IMPRINT}[.,]?$"#)));
/// Words that put a work inside another, so that it is no book.
static INSIDE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\. In \p{Lu}"));

static EDITED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.+?),? \(?[Ee]ds?\.?\)?\.?$"));

fn group(found: &Captures, name: &str) -> Option<String> {
    text::clean(found.name(name)?.as_str())
}

/// A quotation at the end of a title has its closing mark after the full stop.
fn with_quotation_closed(mut title: String) -> String {
    if title.matches('“').count() > title.matches('”').count() {
        title.push('”');
    } else if title.matches('"').count() % 2 == 1 && title.contains(" \"") {
        title.push('"');
    }
    title
}

impl Parts {
    pub fn of(entry: &str) -> Self {
        let entry = text::one_line(entry);
        let mut parts = Self::default();
        let head = HEAD.captures(&entry);
        let rest = if let Some(head) = head.filter(|head| !TWO_SENTENCES.is_match(&head[1])) {
            // A full stop closes the author, unless it belongs to an initial.
            let closed = head[1].strip_suffix('.');
            let author = closed.filter(|name| name.ends_with(char::is_lowercase));
            parts.author = text::clean(author.unwrap_or(&head[1]));
            parts.year = text::clean(&head[2]);
            head[3].to_owned()
        } else if let Some(head) = HEAD_WITHOUT_YEAR.captures(&entry) {
            parts.author = text::clean(&head[1]);
            head[2].to_owned()
        } else {
            parts.rest = entry;
            return parts;
        };
        parts.read_work(&rest);
        parts.title = parts.title.map(with_quotation_closed);
        parts.rest = rest;
        parts
    }

    /// Names that are marked as editors' are no authors, even at the head of the entry.
    pub fn authors_and_editors(&self) -> (Vec<Author>, Vec<Author>) {
        let (author, editor) = (self.author.as_deref(), self.editor.as_deref());
        match author.and_then(|names| EDITED.captures(names)) {
            Some(edited) if editor.is_none() => (Vec::new(), Author::list(&edited[1])),
            _ => (
                author.map(Author::list).unwrap_or_default(),
                editor.map(Author::list).unwrap_or_default(),
            ),
        }
    }

    /// As it is cited in a text, such as `Sample and Other 1900a`. `None` without a name and a year.
    pub fn short_citation(&self) -> Option<String> {
        let (authors, editors) = self.authors_and_editors();
        let people = if authors.is_empty() { editors } else { authors };
        let surnames: Vec<_> = people.iter().map(Author::surname).collect();
        let year = self.year.as_ref()?;
        match surnames[..] {
            [Some(only)] => Some(format!("{only} {year}")),
            [Some(first), Some(second)] => Some(format!("{first} and {second} {year}")),
            [Some(first), ..] => Some(format!("{first} et al. {year}")),
            _ => None,
        }
    }

    fn read_work(&mut self, work: &str) {
        if let Some(quoted) = QUOTED.captures(work) {
            let title = [1, 2, 3].iter().filter_map(|at| quoted.get(*at));
            self.title = text::clean(&title.map(|part| part.as_str()).collect::<String>());
            if !self.read_container(&quoted[4])
                && let Some(found) = IN_ANYTHING.captures(&quoted[4])
            {
                let has_pages = found.name("pages").is_some();
                self.take(
                    &found,
                    if has_pages {
                        Form::Article
                    } else {
                        Form::Unclear
                    },
                );
            }
            return;
        }
        if let Some(found) = THESIS.captures(work) {
            let form = Form::Thesis {
                degree: found["degree"].to_owned(),
                university: found["university"].to_owned(),
            };
            return self.take(&found, form);
        }
        for found in UNQUOTED.iter().filter_map(|split| split.captures(work)) {
            if self.read_container(&found["rest"]) {
                self.title = group(&found, "title");
                return;
            }
        }
        if let Some(found) = BOOK.captures(work).filter(|_| !INSIDE.is_match(work)) {
            self.take(&found, Form::Book);
        } else if let Some(sentence) = work.strip_suffix('.').filter(|one| !one.contains('.')) {
            self.title = text::clean(sentence);
        }
    }

    /// Whether the words after a title name a volume with its editors, or a journal with its number.
    fn read_container(&mut self, words: &str) -> bool {
        if let Some(found) = IN_VOLUME.iter().find_map(|form| form.captures(words)) {
            self.take(&found, Form::Chapter);
        } else if let Some(found) = IN_JOURNAL.captures(words) {
            self.take(&found, Form::Article);
        }
        self.form != Form::Unclear
    }

    fn take(&mut self, found: &Captures, form: Form) {
        self.form = form;
        for (name, part) in [
            ("title", &mut self.title),
            ("container", &mut self.container),
            ("imprint", &mut self.imprint),
            ("editor", &mut self.editor),
            ("volume", &mut self.volume),
            ("issue", &mut self.issue),
            ("pages", &mut self.pages),
        ] {
            *part = group(found, name).or(part.take());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(entry: &str) -> [String; 5] {
        let Parts {
            author,
            year,
            title,
            container,
            imprint,
            ..
        } = Parts::of(entry);
        [author, year, title, container, imprint].map(Option::unwrap_or_default)
    }

    #[test]
    fn clear_entries_are_split_and_unclear_parts_left_out() {
        assert_eq!(
            parts("Sample, A. B. 1900. Old Boards: A Study. Nowhere: A. Press."),
            [
                "Sample, A. B.",
                "1900",
                "Old Boards: A Study",
                "",
                "Nowhere: A. Press"
            ]
        );
        assert_eq!(
            parts("de Test, C. and D. Other. 2001a. 'A King's Dice.' Journal 3: 1-9."),
            [
                "de Test, C. and D. Other",
                "2001a",
                "A King's Dice",
                "Journal",
                ""
            ]
        );
        assert_eq!(
            parts("Sample, A. n.d. \"Why Play?\" In A Volume."),
            ["Sample, A.", "n.d.", "Why Play?", "A Volume", ""]
        );
        assert_eq!(
            parts("Sample, A. 1900. Dice. Notes on St. Nobody. Journal 3: 1-9."),
            ["Sample, A.", "1900", "", "", ""]
        );
        assert_eq!(
            parts("Sample, A. 1900. 'Dice.' In B. Other (ed.), Old Games. Nowhere: Press, 1-9.")[3],
            "Old Games"
        );
        assert_eq!(parts("A Codex."), ["", "", "", "", ""]);
    }

    #[test]
    fn works_are_told_apart_by_what_follows_their_titles() {
        for (work, form, expected) in [
            (
                "Old Dice. Journal of Games. 3(1/2):10–19.",
                Form::Article,
                "Old Dice|Journal of Games|3|1/2|10–19",
            ),
            (
                "\"Old Dice. Journal 3: 1-9.",
                Form::Article,
                "Old Dice|Journal|3|1-9",
            ),
            (
                "On “dice.” In B. Other, ed. Games. Vol. 2. St. Nowhere: A. Press. pp. 1-9.",
                Form::Chapter,
                "On “dice”|Games. Vol. 2|St. Nowhere: A. Press|B. Other|1-9",
            ),
            (
                "Dice. Volume II: Bone. Nowhere, MA: Press.",
                Form::Book,
                "Dice. Volume II: Bone|Nowhere, MA: Press",
            ),
            (
                "Dice. Unpublished Ph.D. thesis, Nowhere.",
                Form::Thesis {
                    degree: "Unpublished Ph.D. thesis".to_owned(),
                    university: "Nowhere".to_owned(),
                },
                "Dice",
            ),
            ("Dice. Volume II: Bone.", Form::Unclear, ""),
            ("Dice. Amer. Anthrop. 3: 1-9.", Form::Unclear, ""),
            ("Dice. In Old Games. Nowhere: Press.", Form::Unclear, ""),
        ] {
            let read = Parts::of(&format!("Sample, A. 1900. {work}"));
            let found = [
                read.title,
                read.container,
                read.imprint,
                read.editor,
                read.volume,
                read.issue,
                read.pages,
            ];
            let found: Vec<_> = found.into_iter().flatten().collect();
            assert_eq!((read.form, &*found.join("|")), (form, expected));
        }
    }

    #[test]
    fn an_author_needs_no_year_and_never_takes_in_a_title() {
        assert_eq!(
            parts("Sample, A. B. 'Dice.' Journal 3: 1-9."),
            ["Sample, A. B.", "", "Dice", "Journal", ""]
        );
        assert_eq!(parts("Poet. Verses. trans. A. Sample. 1900. Press.")[0], "");
    }
}
