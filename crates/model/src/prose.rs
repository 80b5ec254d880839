//! Recognises translations and illustrations in a record's content, which is itself left whole.

use std::sync::LazyLock;

use regex::Regex;

use super::text::{self, pattern};
use super::{Evidence, Illustration, Translation};

const QUOTES: [char; 3] = ['"', '“', '”'];
const NAME: &str = r"(?:\p{Lu}\. ?|\p{Lu}[\p{L}-]+ ){0,2}\p{Lu}[\p{L}-]+";

/// A label before a translation: "Translation:", "Translated by Name 1900:", "German translation by Name".
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?:(\p{Lu}\p{Ll}+) translation|Translation|Translated)(?::|( [^"“\n]{0,80}?)?:?\s*["“])"#,
    )
});
/// A credit after a translation: "Name's translation of …", "translated in Name 1900".
static CREDIT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"({NAME})(?:['’]s)? translation (?:of|from)\b|\b[Tt]ranslat(?:ion|ed) (?:by|from|in) ({NAME})"
    ))
});
static CREDITED: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^ (?:(?:in )?by |from )?({NAME})")));
static CITED: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"{NAME}(?: and {NAME})? \(?[12][0-9]{{3}}")));
static BETWEEN_QUOTATIONS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"["”]\s+["“]"#));
/// The compiler's remark on another translation, in brackets inside this one.
static ASIDE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r" ?\({NAME} [12][0-9]{{3}}[^()]*\)")));
static TRANSLATED_BY: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"[Tt]ranslated by ({NAME})")));
static NOTE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:,?\s*\b(?:[Aa]ccompanied by|[Ww]ith) (?:an? )?(illustrations?\b.*)|(?:^|[.;]\s|\n)\s*((?:The |An )?[Ii]llustrations? (?:depicts?|shows?|of|with)\b.*))",
    )
});
/// A plate or a figure by its number, with the author and year that lead up to it.
static PLATE: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(?:[0-9]+[A-Za-z]?|[IVXLC]+)\b(?:[.–-][0-9A-Za-z]{1,7}\b)*";
    let work = r"\p{Lu}[\p{L}-]+(?: (?:(?:and|&) )?\p{Lu}[\p{L}-]+){0,3}(?: et al\.?)? +[12][0-9]{3}[a-z]?[:,][0-9 ,–-]*";
    pattern(&format!(
        r"(?:{work})?(?:\b(?i:pls?|plates?|figs?|figures?|tafel|taf|abb)\.? ?{number}(?:(?:, ?| and ){number})*(?:, )?)+"
    ))
});

/// What every match of [`PLATE`] has. Its word boundaries make that slow in text beyond ASCII.
static PLATE_HINT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i:(?:pl|fig|taf|abb)[a-z]*)\.? ?[0-9IVXLC]"));

const ENGLISH_WORDS: [&str; 10] = [
    "the", "and", "of", "that", "is", "with", "they", "you", "at", "are",
];

/// Fills the record's translations and illustrations from its content.
///
/// `sources` are the texts of the record's sources, one of which may name the translator in full.
/// Gives the names of the fields that it filled. A curator's list is left as it is.
pub fn recognise_in_content(evidence: &mut Evidence, sources: &[String]) -> Vec<&'static str> {
    let mut filled = Vec::new();
    let Some(content) = &evidence.content else {
        return filled;
    };
    let is_free = |field: &str| !evidence.curated.iter().any(|curated| curated == field);
    // What DLP's compiler adds comes after the last quotation.
    let (quoted, mut remarks) = content.rsplit_once(QUOTES).unwrap_or(("", content));

    let mut descriptions = Vec::new();
    if let Some(found) = NOTE.captures(remarks) {
        descriptions.extend(
            found
                .get(1)
                .or(found.get(2))
                .map(|note| text::capitalised(note.as_str().trim())),
        );
        remarks = &remarks[..found.get_match().start()];
    }
    if PLATE_HINT.is_match(content) {
        for plate in PLATE.find_iter(content) {
            let plate = text::one_line(plate.as_str().trim_end_matches([',', ' ']));
            text::push_new(&mut descriptions, plate);
        }
    }
    if !descriptions.is_empty() && is_free("illustrations") {
        let derived = |description| Illustration {
            description,
            derived: true,
            ..Illustration::default()
        };
        evidence.illustrations = descriptions.into_iter().map(derived).collect();
        filled.push("illustrations");
    }

    if let Some(mut translation) = after_label(content).or_else(|| before_credit(quoted, remarks))
        && is_free("translations")
    {
        if translation.original.is_none()
            && let Some((original, english)) = original_then_english(&translation.text)
        {
            (translation.original, translation.text) = (text::clean(original), english.to_owned());
        }
        translation.language = translation
            .language
            .or(is_english(&translation.text).then(|| "en".to_owned()));
        translation.translator = translation.translator.map(|name| full_name(name, sources));
        evidence.translations = vec![Translation {
            derived: true,
            ..translation
        }];
        filled.push("translations");
    }
    filled
}

/// The two parts of a passage that is a quotation in another language and then one in English.
fn original_then_english(passage: &str) -> Option<(&str, &str)> {
    let gap = BETWEEN_QUOTATIONS.find(passage)?;
    let (original, english) = (&passage[..gap.start()], &passage[gap.end()..]);
    if is_english(original) || !is_english(english) {
        return None;
    }
    Some((original, english))
}

/// Whether more than one word in fifteen is a common English one.
fn is_english(passage: &str) -> bool {
    let words = || passage.split_whitespace();
    let common = words().filter(|word| ENGLISH_WORDS.contains(word)).count();
    common * 15 > words().count()
}

/// The text from the first quotation mark to the last. Marks inside are often unpaired, so none
/// of those is trusted.
fn quotation(text: &str) -> Option<String> {
    let (_, opened) = text.split_once(QUOTES)?;
    text::clean(
        opened
            .rsplit_once(QUOTES)
            .map_or(opened, |(inside, _)| inside),
    )
}

/// A translation ends at the first quotation mark that a citation follows, or else at the last
/// mark, or else, if it was never closed, at its citation.
fn up_to_its_end(rest: &str) -> &str {
    let cited = || {
        CITED
            .find_iter(rest)
            .map(|found| rest[..found.start()].trim_end())
    };
    let closed = cited().find_map(|before| before.strip_suffix(QUOTES));
    closed
        .or_else(|| Some(rest.rsplit_once(QUOTES)?.0))
        .or_else(|| cited().next())
        .unwrap_or(rest)
}

fn after_label(content: &str) -> Option<Translation> {
    let label = LABEL.captures(content)?;
    let whole = label.get_match();
    let rest = content[whole.end()..]
        .trim_start()
        .trim_start_matches(QUOTES);
    let credit = whole
        .as_str()
        .trim_end_matches(QUOTES)
        .trim_end()
        .trim_end_matches(':');
    let languages = [
        ("English", "en"),
        ("French", "fr"),
        ("German", "de"),
        ("Italian", "it"),
        ("Spanish", "es"),
    ];
    Some(Translation {
        language: languages
            .iter()
            .find(|(name, _)| label.get(1).is_some_and(|said| said.as_str() == *name))
            .map(|(_, code)| (*code).to_owned()),
        translator: label
            .get(2)
            .and_then(|by| CREDITED.captures(by.as_str()))
            .map(|name| name[1].to_owned()),
        credit: label.get(2).and_then(|_| text::clean(credit)),
        original: quotation(&content[..whole.start()]).filter(|original| !is_title(original)),
        text: text::clean(up_to_its_end(&ASIDE.replace_all(rest, "")))?,
        derived: true,
    })
}

/// A quoted title, as in `From "The Saga," by …`, runs on into its sentence.
fn is_title(quoted: &str) -> bool {
    quoted.ends_with(',')
}

fn before_credit(quoted: &str, remarks: &str) -> Option<Translation> {
    let credit = CREDIT.captures(remarks)?;
    // A mark after a space opens a quotation, which then runs up to the credit unclosed.
    let (passage, remarks) = if quoted.ends_with(' ') {
        remarks.split_at(credit.get_match().start())
    } else {
        (quoted.split_once(QUOTES)?.1, remarks)
    };
    let is_only_reported = credit.get_match().as_str().contains("ed in ");
    let translator = if is_only_reported {
        None
    } else {
        credit.get(1).or(credit.get(2))
    };
    Some(Translation {
        translator: translator.map(|name| name.as_str().to_owned()),
        credit: text::clean(remarks.trim_start_matches(['.', ',', ' '])),
        text: text::clean(passage)?,
        ..Translation::default()
    })
}

/// The translator's full name, if a source gives it. A credit has only a surname, which is
/// sometimes misspelled.
fn full_name(credited: String, sources: &[String]) -> String {
    let is_same_person = |full: &&str| {
        let surname = full.rsplit(' ').next().unwrap_or_default();
        strsim::damerau_levenshtein(surname, &credited) <= credited.len() / 6
    };
    let named = sources
        .iter()
        .filter_map(|source| TRANSLATED_BY.captures(source)?.get(1));
    named
        .map(|name| name.as_str())
        .find(is_same_person)
        .unwrap_or(&credited)
        .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recognised(content: &str) -> Evidence {
        let mut evidence = Evidence {
            content: Some(content.to_owned()),
            ..Evidence::default()
        };
        recognise_in_content(
            &mut evidence,
            &["A Book. Translated by Anna B. Example.".to_owned()],
        );
        evidence
    }

    #[test]
    fn a_credit_and_a_note_are_told_apart() {
        let found = recognised(
            "\"They play the \"long\" game.\nThe end.\" Exmple's translation of a codex 7, accompanied by an illustration of a board.",
        );
        let translation = &found.translations[0];
        assert_eq!(translation.text, "They play the \"long\" game.\nThe end.");
        assert_eq!(translation.language.as_deref(), Some("en"));
        assert_eq!(translation.translator.as_deref(), Some("Anna B. Example"));
        assert_eq!(
            translation.credit.as_deref(),
            Some("Exmple's translation of a codex 7")
        );
        assert_eq!(
            found.illustrations[0].description,
            "Illustration of a board."
        );
    }

    #[test]
    fn neither_a_language_nor_a_translator_is_guessed() {
        let found = recognised(
            "\"Man spielt mit zwei Steinen.\" Other translation of a codex. Illustration shows dice.",
        );
        assert_eq!(found.translations[0].language, None);
        assert_eq!(found.translations[0].translator.as_deref(), Some("Other"));
        assert_eq!(
            found.illustrations[0].description,
            "Illustration shows dice."
        );
    }

    #[test]
    fn a_plain_quotation_is_no_translation_and_its_words_are_no_note() {
        let found = recognised("\"A board, with an illustration of it.\" Example 1900: 4.");
        assert!(found.translations.is_empty() && found.illustrations.is_empty());
    }

    #[test]
    fn an_original_is_paired_with_its_labelled_translation() {
        let found = recognised(
            "A poem: \"Alea iacta.\" Translation by Other 1900: \"The die is cast.\" Other 1900: 4.",
        );
        let translation = &found.translations[0];
        assert_eq!(
            (translation.original.as_deref(), translation.text.as_str()),
            (Some("Alea iacta."), "The die is cast.")
        );
        assert_eq!(translation.translator.as_deref(), Some("Other"));
        let unpaired =
            &recognised("\"Alea iacta.\" Translation: The die is cast.\" Other 1900: 4.")
                .translations[0];
        assert_eq!(
            (unpaired.text.as_str(), &unpaired.translator),
            ("The die is cast.", &None)
        );
    }

    #[test]
    fn plates_and_figures_are_listed_with_their_work() {
        let found = recognised(
            "A plate in the figure of a fish. Sample 1900: 17-20, Pl. XI, 16; Other 1950: fig. 3.1, pl. 2.",
        );
        let described: Vec<_> = found
            .illustrations
            .iter()
            .map(|one| one.description.as_str())
            .collect();
        assert_eq!(
            described,
            [
                "Sample 1900: 17-20, Pl. XI, 16",
                "Other 1950: fig. 3.1, pl. 2"
            ]
        );
    }
}
