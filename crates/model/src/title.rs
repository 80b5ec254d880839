//! A title for an evidence record, made from nothing but what the record holds.

use std::sync::LazyLock;

use regex::Regex;

use super::text::{self, pattern};
use super::{Evidence, ModernPlace, country_called, lacks_provenience};

const MAX_CAPTION_CHARACTERS: usize = 110;
/// How much of the content is looked at. A sentence that runs on beyond it is no caption.
const MAX_SENTENCE_CHARACTERS: usize = 240;
/// The types of evidence whose content describes an object, where others quote a text.
const OBJECT_TYPES: [&str; 2] = ["Artifact", "Artistic depiction"];

/// What may end the opening sentence: punctuation, the end of a line, a quotation or a citation.
static END: LazyLock<Regex> = LazyLock::new(|| {
    let citation = r" \(?(?:\p{Lu}\p{L}+ (?:and|&) )?\p{Lu}\p{L}+ [12][0-9]{3}[a-z]?(?::|, pp?\.)";
    pattern(&format!(r#"[.:;]+(?:\s|$)|\n|\s["“]|{citation}|$"#))
});
/// An initial, an abbreviation or a small word, after which a sentence goes on.
static UNFINISHED: LazyLock<Regex> = LazyLock::new(|| {
    let abbreviations = "no|nr|inv|st|mt|dr|pl|fig|vol|ca?|cf|ff?|pp?";
    let small_words = "the|an?|from|in|at|of|on|by|and|found";
    pattern(&format!(
        r"[\s.(](?:[A-HJ-UWYZ]|(?i:{abbreviations}|{small_words}))$"
    ))
});
/// Where an object was found, and then where it is kept.
static FOUND_AND_KEPT: LazyLock<Regex> = LazyLock::new(|| {
    let kept = r"\(?(?:[Nn]ow|[Cc]urrently) (?:in|at)\b|in (?:the )?(?:\p{Lu}\S* )*Mus[eé]";
    pattern(&format!(r"^(.* (?:from|at) .+?),? (?:{kept})"))
});
static OBJECT: LazyLock<Regex> = LazyLock::new(|| {
    let objects = "boards?|game|pieces?|dice|graffit[io]|scene|painting|drawing|depiction";
    pattern(&format!(r"(?i)^(?:\S+ ){{0,5}}(?:{objects})\b"))
});
/// A statement, such as a rule, is no caption.
static VERB: LazyLock<Regex> = LazyLock::new(|| pattern(r" (?:is|are|was|were|has|have) "));

fn first_sentence(content: &str) -> Option<String> {
    let limit = content.char_indices().nth(MAX_SENTENCE_CHARACTERS);
    let opening = &content[..limit.map_or(content.len(), |(at, _)| at)];
    END.find_iter(opening)
        .filter(|end| limit.is_none() || end.end() < opening.len())
        .map(|end| opening[..end.start()].trim_end_matches([',', '.', ' ', '\n']))
        .find(|sentence| !UNFINISHED.is_match(sentence))
        .map(text::one_line)
}

/// The opening words of the content, if they name an object as a caption does.
fn caption(content: &str, kind: &str) -> Option<String> {
    if !content.starts_with(char::is_alphanumeric) {
        return None;
    }
    let sentence = first_sentence(content)?;
    let describes_object = OBJECT_TYPES.contains(&kind) && sentence.split(' ').count() > 3;
    if VERB.is_match(&sentence) || !(describes_object || OBJECT.is_match(&sentence)) {
        return None;
    }
    let found = FOUND_AND_KEPT.captures(&sentence);
    let caption = found.as_ref().map_or(&*sentence, |found| &found[1]);
    Some(text::abridged(caption, MAX_CAPTION_CHARACTERS))
}

fn mentions(words: &str, name: &str) -> bool {
    let padded = |words| format!(" {} ", text::sort_key(words));
    padded(words).contains(&padded(name))
}

impl Evidence {
    /// What and where it is: its caption or else its type, with its game and its place unless the
    /// caption names them.
    pub fn title(&self, game: Option<&str>, modern: Option<&ModernPlace>) -> String {
        let kind = self.kind.as_deref().unwrap_or("Evidence");
        let caption = caption(self.content.as_deref().unwrap_or_default(), kind);
        let title = match (caption, game) {
            (Some(caption), Some(game)) if !mentions(&caption, game) => {
                format!("{game}: {caption}")
            }
            (Some(caption), _) => caption,
            (None, Some(game)) => format!("{game}: {}", kind.to_lowercase()),
            (None, None) => kind.to_owned(),
        };
        let is_stray = lacks_provenience(&self.uncertainty);
        let mut unnamed: Vec<_> = match modern {
            Some(modern) if self.areas.is_empty() && !is_stray => modern.countries.clone(),
            _ => self.areas.iter().map(String::as_str).collect(),
        };
        let last_named = title.rsplit(", ").next().and_then(country_called);
        unnamed.retain(|place| last_named != Some(*place) && !mentions(&title, place));
        if unnamed.is_empty() {
            return title;
        }
        let places = text::abridged(&unnamed.join("; "), MAX_CAPTION_CHARACTERS);
        format!("{title} ({places})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn title(kind: &str, content: &str, places: &[&str]) -> String {
        let evidence = Evidence {
            kind: Some(kind.to_owned()),
            content: Some(content.to_owned()),
            areas: places.iter().map(|place| (*place).to_owned()).collect(),
            ..Evidence::default()
        };
        evidence.title(Some("Slabs"), None)
    }

    #[test]
    fn a_country_is_not_given_to_an_object_without_a_provenience() {
        let (mut evidence, modern) = (Evidence::default(), ModernPlace::of_name("Egypt"));
        assert_eq!(evidence.title(None, modern.as_ref()), "Evidence (Egypt)");
        evidence.uncertainty.push("Unknown provenience".to_owned());
        assert_eq!(evidence.title(None, modern.as_ref()), "Evidence");
    }

    #[test]
    fn a_caption_keeps_its_doubts_and_loses_what_follows_it() {
        for (content, expected) in [
            (
                "Slabs board possibly from St. Nowhere, no. 4. Broken.",
                "Slabs board possibly from St. Nowhere, no. 4 (Testland)",
            ),
            (
                "Lid of a box from the\nmill at Ur, Testland (Sample 1900: 4)",
                "Slabs: Lid of a box from the mill at Ur, Testland",
            ),
            (
                "Slabs board from Nowhere, now in the Town Museum.",
                "Slabs board from Nowhere (Testland)",
            ),
            (
                "Slabs board in the Town Museum\nSample 1900.",
                "Slabs board in the Town Museum (Testland)",
            ),
        ] {
            assert_eq!(title("Artifact", content, &["Testland"]), expected);
        }
    }

    #[test]
    fn a_country_is_not_repeated_under_another_name() {
        let caption = "Slabs board from Nowhere, UK";
        assert_eq!(title("Artifact", caption, &["United Kingdom"]), caption);
    }

    #[test]
    fn other_content_gives_way_to_the_type() {
        let endless = "board ".repeat(100);
        for content in [
            "\"A game board from Nowhere.\"",
            "The game is played in Nowhere.",
            "Broken.",
            "Sample 1900: 4.",
            "",
            &endless,
        ] {
            assert_eq!(title("Artifact", content, &[]), "Slabs: artifact");
        }
        assert_eq!(
            title("Ethnography", "Told by a sailor from Oman.", &["A", "B"]),
            "Slabs: ethnography (A; B)"
        );
    }
}
