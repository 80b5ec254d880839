//! The words of a plain question that a record need not have.

use super::syntax::Condition;

/// The negatives are not among these, since to drop one would reverse the question. Nor are words
/// that are often names or nouns: go, may, will.
const GRAMMAR: &str = "a about al all also am among amongst an and any anyone anything are around \
    as at be been being but by can could did do does during each el ever for from had has have he \
    her his i if in into is it its me might must my near of on or our please she should so some \
    something such than that the their them there these they this those to upon us was we were \
    with within would you your";
const QUESTIONS: &str = "how what whats when where whether which who whom whose why";
/// What a sentence says of any record. In a list of keywords these are meant.
const FRAMING: &str = "appear appears attest attested attests concerning describe described \
    describes describing discuss discussed discusses discussing earliest evidence example \
    examples exist existed exists find found games give information involve involved involves \
    involving kind kinds know known list made mention mentioned mentioning mentions oldest people \
    play played record recorded records refer reference references referring refers regarding \
    related relating said say says show showing shown shows sort sorts source sources speak \
    speaking speaks survive survives talk talking talks tell tells use used using write writes \
    written wrote";
/// These are part of many names, such as the game of twenty, unless a question is asked.
const FRAMING_A_QUESTION: &str = "game many often text texts type types";

/// Those that any search may do without, and those that a sentence with one of them also may.
pub fn small_words() -> [Vec<&'static str>; 2] {
    [[GRAMMAR, QUESTIONS].as_slice(), &[FRAMING]]
        .map(|lists| lists.iter().flat_map(|list| list.split(' ')).collect())
}

fn has(list: &str, word: &str) -> bool {
    // Most words are ruled out by the first test, which is the quicker.
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

/// A query's conditions as a plain question means them, and whether each is set aside.
pub fn read(typed: Vec<Condition>) -> (Vec<Condition>, Vec<bool>) {
    let aside = set_aside(&typed);
    // Among keywords only `OR` is an operator, but in `dice of bone or ivory` so is `or`.
    let is_sentence = aside.iter().filter(|is_aside| **is_aside).count() > 1;
    let mut read: Vec<(Condition, bool)> = Vec::new();
    let mut last_or = None;
    for (condition, is_aside) in typed.into_iter().zip(aside) {
        if is_aside {
            if is_sentence
                && condition
                    .plain_word()
                    .is_some_and(|(_, word)| word.spelling == "or")
            {
                last_or = Some(read.len());
            }
        } else if let Some(or) = last_or.take()
            && !condition.is_negated
            && let Some((before, _)) = read.iter_mut().rfind(|(_, is_aside)| !is_aside)
            && !before.is_negated
        {
            before.alternatives.extend(condition.alternatives);
            read.remove(or);
            continue;
        }
        read.push((condition, is_aside));
    }
    read.into_iter().unzip()
}

fn set_aside(conditions: &[Condition]) -> Vec<bool> {
    let words: Vec<_> = conditions.iter().map(Condition::plain_word).collect();
    let any_in = |list| {
        words
            .iter()
            .flatten()
            .any(|(_, word)| has(list, &word.spelling))
    };
    let is_question = any_in(QUESTIONS);
    let mut aside = vec![false; words.len()];
    if !is_question && !any_in(GRAMMAR) {
        return aside;
    }
    let has_lower_case = |written: &str| written.contains(char::is_lowercase);
    let is_all_capitals = !words
        .iter()
        .flatten()
        .any(|(written, _)| has_lower_case(written));
    let mut is_framed = false;
    for (at, word) in words.iter().enumerate() {
        let Some((written, word)) = word else {
            continue;
        };
        let spelling = word.spelling.as_str();
        // Capitals show a name, as in `Seti I` and `Book of Games`.
        let may_be_name = at > 0 && !is_all_capitals;
        if has(GRAMMAR, spelling) || has(QUESTIONS, spelling) {
            aside[at] = !may_be_name || aside[at - 1] || has_lower_case(written);
        } else if has(FRAMING, spelling) || is_question && has(FRAMING_A_QUESTION, spelling) {
            aside[at] = !may_be_name || !written.starts_with(char::is_uppercase);
            is_framed |= aside[at];
        }
    }
    // `What evidence is there?` asks for everything, but `the` alone is looked for.
    if !is_framed && aside.iter().all(|is_aside| *is_aside) {
        aside.fill(false);
    }
    aside
}
