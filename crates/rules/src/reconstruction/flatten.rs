//! A reconstruction as one text, which needs no other file.

use std::collections::BTreeSet;

use super::Reconstruction;
use crate::syntax::{Basis, Clause, Version};

const WIDTH: usize = 96;

impl Reconstruction {
    /// All that decides how it plays, and none of its wording. Permanent links hash this, so its
    /// form must never change.
    pub fn essence(&self) -> String {
        let mut text = self.version_line();
        for option in &self.options {
            let values: Vec<_> = option.values().collect();
            text += &format!(
                "option {} {} of {}\n",
                option.name,
                option.default_value(),
                values.join(" ")
            );
            text.extend(option.unlisted.map(|any| format!("{any}\n")));
        }
        for clause in &self.clauses {
            let reading = clause
                .reading
                .iter()
                .map(|r| format!("{}={} ", r.option, r.choice));
            let reading: String = reading.collect();
            for statement in &clause.statements {
                text += &format!("{reading}{}\n", statement.words.join(" "));
            }
        }
        text
    }

    /// Empty for the first version, whose files were hashed before there were others.
    fn version_line(&self) -> String {
        match self.version {
            Version::FIRST => String::new(),
            later => format!("language {later}\n"),
        }
    }

    /// Every word of its statements.
    pub fn vocabulary(&self) -> BTreeSet<&str> {
        let statements = self.clauses.iter().flat_map(|clause| &clause.statements);
        statements
            .flat_map(|statement| &statement.words)
            .map(String::as_str)
            .collect()
    }

    /// A rule file that needs no other, under a new slug. Examples are left out.
    pub fn copy(&self, slug: &str) -> String {
        let mut text = format!("reconstruction {slug}\n");
        text += &self.version_line();
        text += &quoted("title", &self.title);
        text += &quoted("summary", &self.summary);
        text += &format!("game {}\n", self.game.id);
        text.extend(
            self.ruleset
                .iter()
                .map(|ruleset| format!("ruleset {}\n", ruleset.id)),
        );
        for described in &self.describes {
            text += &format!("describes {}", described.record.id);
            for (nth, reading) in described.readings.iter().enumerate() {
                let opening = if nth == 0 { " with" } else { "," };
                text += &format!("{opening} {} = {}", reading.option, reading.choice);
            }
            text.push('\n');
        }
        text.extend(
            self.proposer
                .iter()
                .map(|proposer| quoted("proposed by", proposer)),
        );
        for option in &self.options {
            text += &quoted(&format!("\noption {}", option.name), &option.question);
            for (index, choice) in option.choices.iter().enumerate() {
                let word = if index == option.default {
                    "default"
                } else {
                    "choice"
                };
                text += &quoted(&format!("  {word} {}", choice.value), &choice.label);
            }
            text.extend(option.unlisted.map(|any| format!("  {any}\n")));
        }
        text.extend(self.clauses.iter().map(written));
        text
    }
}

fn written(clause: &Clause) -> String {
    let mut text = format!(
        "\nclause {}\n{}",
        clause.name,
        quoted("  text", &clause.text)
    );
    if clause.basis == Basis::Supplied {
        text += "  supplied\n";
    }
    for citation in &clause.cites {
        text += &format!("  {} {}", clause.basis.word(), citation.record.id);
        text.extend(
            citation
                .pages
                .iter()
                .map(|pages| format!(" pages \"{pages}\"")),
        );
        text.extend(
            citation
                .key_words
                .iter()
                .map(|words| format!(" at \"{words}\"")),
        );
        text.push('\n');
    }
    text.extend(
        clause
            .reading
            .iter()
            .map(|r| format!("  reading {} = {}\n", r.option, r.choice)),
    );
    text.extend(clause.notes.iter().map(|note| quoted("  note", note)));
    if !clause.is_modelled {
        text += "  not modelled\n";
    }
    text.extend(
        clause
            .code()
            .into_iter()
            .map(|statement| format!("  {statement}\n")),
    );
    text
}

/// A line that ends in quoted text, which is folded to fit.
fn quoted(opening: &str, words: &str) -> String {
    let mut text = format!("{opening} \"");
    let mut column = text.trim_start_matches('\n').len();
    for (nth, word) in words.split(' ').enumerate() {
        let length = word.chars().count();
        if nth > 0 {
            let is_full = column + length >= WIDTH;
            text += if is_full { "\n    " } else { " " };
            column = if is_full { 4 } else { column + 1 };
        }
        text += word;
        column += length;
    }
    text + "\"\n"
}
