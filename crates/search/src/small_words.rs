//! The words of a plain question that a record need not have.

use super::syntax::Condition;

/// The negatives are not among these, since to drop one would reverse the question. Nor are words
/// that are often names or nouns: go, may, will.
const GRAMMAR: &str = "a about al also am among an and any anyone anything are as at be been being \
    by can could did do does during el ever for from had has have he her his i if in into is it \
    its me my of on or our please she should so some something such than that the their them there \
    these they this those to upon us was we were with within would you your";
const QUESTIONS: &str = "how what whats when where whether which who whom whose why";
/// What a sentence says of any record. In a list of keywords these are meant.
const FRAMING: &str = "appear appears attest attested attests concerning describe described \
    describes describing discuss discussed discusses discussing evidence example examples exist \
    existed exists find found games give information involve involved involves involving kind \
    kinds know known list made mention mentioned mentioning mentions people play played record \
    recorded records refer reference references referring refers regarding related relating said \
    say says show showing shown shows sort sorts source sources speak speaking speaks survive \
    survives talk talking talks tell tells use used using";
/// These are part of many names, such as the game of twenty, unless a question is asked.
const FRAMING_A_QUESTION: &str = "game many often text texts type types";

fn has(list: &str, word: &str) -> bool {
    // Most words are ruled out by the first test, which is the quicker.
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

/// For each condition, whether it is set aside.
pub fn set_aside(conditions: &[Condition]) -> Vec<bool> {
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
