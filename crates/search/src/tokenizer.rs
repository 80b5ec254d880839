//! Gives Tantivy the terms of a text, each with its word's position.

use std::collections::HashMap;
use std::str::Split;
use std::sync::Arc;

use tantivy::tokenizer::{Token, TokenStream, Tokenizer};

use super::analysis::{whole_words, words};

pub const ANALYZER: &str = "words";

const MOST_KNOWN_PIECES: usize = 20_000;
const LONGEST_KNOWN_PIECE: usize = 24;

/// No word or compound has a space in it, so a text is analysed in the pieces between its spaces.
/// Most of these recur, and the first to be met are remembered.
#[derive(Clone, Default)]
pub struct Words {
    known: HashMap<String, Arc<Piece>>,
}

#[derive(Default)]
struct Piece {
    words: usize,
    /// Each with the number of its word in the piece.
    terms: Vec<(usize, String)>,
}

impl Piece {
    fn of(text: &str) -> Self {
        let words = words(text);
        // These are in no phrase, so their position does not matter.
        let whole = whole_words(text, &words).into_iter();
        let mut terms: Vec<_> = whole.map(|term| (0, term)).collect();
        for (position, word) in words.iter().enumerate() {
            terms.extend(word.terms(text).into_iter().map(|term| (position, term)));
        }
        Self {
            words: words.len(),
            terms,
        }
    }
}

impl Words {
    fn piece(&mut self, text: &str) -> Arc<Piece> {
        if let Some(known) = self.known.get(text) {
            return known.clone();
        }
        let piece = Arc::new(Piece::of(text));
        if self.known.len() < MOST_KNOWN_PIECES && text.len() <= LONGEST_KNOWN_PIECE {
            self.known.insert(text.to_owned(), piece.clone());
        }
        piece
    }
}

pub struct Terms<'a> {
    tokenizer: &'a mut Words,
    rest: Split<'a, char>,
    piece: Arc<Piece>,
    /// The position of the piece's first word.
    start: usize,
    next_term: usize,
    token: Token,
}

impl Tokenizer for Words {
    type TokenStream<'a> = Terms<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> Terms<'a> {
        Terms {
            piece: self.piece(""),
            tokenizer: self,
            rest: text.split(' '),
            start: 0,
            next_term: 0,
            token: Token::default(),
        }
    }
}

impl TokenStream for Terms<'_> {
    fn advance(&mut self) -> bool {
        while self.next_term == self.piece.terms.len() {
            let Some(text) = self.rest.next() else {
                return false;
            };
            self.start += self.piece.words;
            (self.piece, self.next_term) = (self.tokenizer.piece(text), 0);
        }
        let (position, term) = &self.piece.terms[self.next_term];
        self.token.position = self.start + position;
        self.token.text.clone_from(term);
        self.next_term += 1;
        true
    }

    fn token(&self) -> &Token {
        &self.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.token
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_give_the_terms_and_positions_of_the_whole_text() {
        let text = "The  board, the Board (sic) of Hesy-Re - B.M. 28.427 … al-qirq\nlu[d]ere \
                    ( ) Würfel - 3x10 a. b. the board";
        let (mut tokenizer, mut given) = (Words::default(), Vec::new());
        let mut note = |token: &Token| given.push((token.position, token.text.clone()));
        tokenizer.token_stream(text).process(&mut note);
        assert_eq!(given, Piece::of(text).terms);
    }
}
