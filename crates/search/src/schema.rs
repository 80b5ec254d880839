//! What the index holds of a record.

use tantivy::TantivyDocument;
use tantivy::schema::{
    FAST, Field, IndexRecordOption, STRING, Schema, TextFieldIndexing, TextOptions,
};

use super::tokenizer::ANALYZER;
use quinal_model::{Board, FindSpot, Id, Kind, Point, Span, text};

/// Raise this when the schema, the analysis or what goes into a document changes.
/// An index of another format is then built afresh.
pub const FORMAT: u32 = 12;

pub const ID: &str = "id";
pub const FACET: &str = "facet";
pub const TYPE: &str = "type";
pub const SPAN: &str = "span";
/// Each point's latitude, and then its longitude.
pub const DEGREES: &str = "degrees";
pub const AREA: &str = "area";
pub const SOURCE: &str = "source";
pub const BOARD: &str = "board";
/// A latitude, a longitude and a radius.
pub const FIND_SPOT: &str = "find_spot";
pub const TRUST: &str = "trust";
pub const BY_ID: &str = "by_id";
pub const BY_NAME: &str = "by_name";
pub const BY_PLACE: &str = "by_place";
pub const BY_YEAR: &str = "by_year";

/// The fields that words are looked for in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Names,
    Content,
    Rules,
    Sources,
    Areas,
    Tags,
    /// Each cited page after its year, written out, so that one inside a range can be found.
    Pages,
}

impl Text {
    pub(super) const ALL: [Self; 7] = [
        Self::Names,
        Self::Content,
        Self::Rules,
        Self::Sources,
        Self::Areas,
        Self::Tags,
        Self::Pages,
    ];

    pub(super) fn weight(self) -> f32 {
        match self {
            Self::Names => 3.0,
            Self::Content | Self::Rules | Self::Areas => 1.0,
            Self::Sources | Self::Tags | Self::Pages => 0.6,
        }
    }
}

/// For each field of text, the length of all the records together.
pub type Lengths = [u64; Text::ALL.len()];

/// What a map or a timeline shows of an evidence record.
pub struct Whereabouts {
    pub kind: Option<String>,
    pub span: Option<Span>,
    pub points: Vec<Point>,
    pub areas: Vec<String>,
    /// The names of its places, as a table shows them.
    pub places: Vec<String>,
}

/// What the comparison of boards needs of a record.
pub struct BoardFacts {
    pub board: Board,
    pub spot: Option<FindSpot>,
    /// How much its assignment to a game counts, as a percentage.
    pub trust: u8,
}

pub struct Document {
    pub id: Id,
    /// The texts that words are looked for in. The record sorts under the first of its names.
    pub texts: Vec<(Text, String)>,
    /// The values that it is filtered and counted by, each with its filter's name.
    pub facets: Vec<(&'static str, String)>,
    /// The values that it is filtered by, and not counted by.
    pub keys: Vec<(&'static str, String)>,
    pub year: Option<i32>,
    pub whereabouts: Option<Whereabouts>,
    pub board: Option<BoardFacts>,
}

#[derive(Clone, Copy)]
pub struct Fields {
    pub id: Field,
    pub texts: [Field; Text::ALL.len()],
    pub filter: Field,
    facet: Field,
    kind: Field,
    span: Field,
    degrees: Field,
    area: Field,
    source: Field,
    board: Field,
    find_spot: Field,
    trust: Field,
    by_id: Field,
    by_name: Field,
    by_place: Field,
    by_year: Field,
}

pub fn schema() -> (Schema, Fields) {
    let indexing = TextFieldIndexing::default()
        .set_tokenizer(ANALYZER)
        .set_index_option(IndexRecordOption::WithFreqsAndPositions);
    let words = TextOptions::default().set_indexing_options(indexing);
    let mut schema = Schema::builder();
    let fields = Fields {
        id: schema.add_text_field(ID, STRING | FAST),
        texts: Text::ALL.map(|text| schema.add_text_field(&format!("{text:?}"), words.clone())),
        filter: schema.add_text_field("filter", STRING),
        facet: schema.add_text_field(FACET, FAST),
        kind: schema.add_text_field(TYPE, FAST),
        span: schema.add_u64_field(SPAN, FAST),
        degrees: schema.add_f64_field(DEGREES, FAST),
        area: schema.add_text_field(AREA, FAST),
        source: schema.add_text_field(SOURCE, FAST),
        board: schema.add_text_field(BOARD, FAST),
        find_spot: schema.add_f64_field(FIND_SPOT, FAST),
        trust: schema.add_u64_field(TRUST, FAST),
        by_id: schema.add_u64_field(BY_ID, FAST),
        by_name: schema.add_text_field(BY_NAME, FAST),
        by_place: schema.add_text_field(BY_PLACE, FAST),
        by_year: schema.add_i64_field(BY_YEAR, FAST),
    };
    (schema.build(), fields)
}

/// The term for one value of a filter, which ignores the value's case.
pub fn filter_term(name: &str, value: &str) -> String {
    format!("{name}={}", text::name_key(value))
}

/// A board as a text that equal boards share.
pub fn board_key(board: &Board) -> String {
    serde_json::to_string(&board.clone().essentials()).expect("a board is plain data")
}

/// An id's sort key: by kind, then DLP's numbers, then the archive's own ids. The first number
/// has room for six bytes of such an id, and the others hold the rest.
pub fn id_order(id: &Id) -> Vec<u64> {
    let Some(key) = id.own_key() else {
        return vec![(id.kind() as u64) << 56 | u64::from(id.dlp_number().unwrap_or_default())];
    };
    let packed = |part: &[u8]| {
        let bytes = part.iter().chain(&[0; 6]).take(6);
        bytes.fold(1, |key, byte| key << 8 | u64::from(*byte))
    };
    let parts = key.as_bytes().chunks(6).map(packed);
    parts.map(|part| (id.kind() as u64) << 56 | part).collect()
}

/// The id that has this order, if it is one of DLP's.
pub fn dlp_id(order: u64) -> Option<Id> {
    let number = u32::try_from(order << 8 >> 8).ok()?;
    Some(Id::dlp(*Kind::ALL.get((order >> 56) as usize)?, number))
}

/// Added to a year, so that it takes 31 bits and 0 is left for none.
const YEAR_OFFSET: i32 = 1 << 30;

/// A span as a number that sorts in the same order. An undated record has 0.
fn packed(span: Option<Span>) -> u64 {
    let end = |year: Option<i32>| {
        year.map_or(0, |year| {
            (year.clamp(1 - YEAR_OFFSET, YEAR_OFFSET - 1) + YEAR_OFFSET) as u64
        })
    };
    span.map_or(0, |span| {
        end(span.first) << 32 | end(span.last) << 1 | u64::from(span.inferred)
    })
}

pub fn unpacked(span: u64) -> Option<Span> {
    let end = |bits: u32| (bits != 0).then(|| bits as i32 - YEAR_OFFSET);
    (span != 0).then(|| Span {
        first: end((span >> 32) as u32),
        last: end(span as u32 >> 1),
        inferred: span & 1 == 1,
    })
}

impl Document {
    pub fn new(id: Id) -> Self {
        Self {
            facets: vec![("kind", id.kind().name().to_owned())],
            id,
            texts: Vec::new(),
            keys: Vec::new(),
            year: None,
            whereabouts: None,
            board: None,
        }
    }

    pub fn add<'a>(&mut self, field: Text, texts: impl IntoIterator<Item = &'a String>) {
        self.texts
            .extend(texts.into_iter().map(|text| (field, text.clone())));
    }
}

impl Fields {
    pub fn document(&self, source: &Document) -> TantivyDocument {
        let mut document = TantivyDocument::new();
        document.add_text(self.id, source.id.to_string());
        for (field, text) in &source.texts {
            document.add_text(self.texts[*field as usize], text);
        }
        for (name, value) in source.facets.iter().chain(&source.keys) {
            document.add_text(self.filter, filter_term(name, value));
        }
        for (name, value) in &source.facets {
            document.add_text(self.facet, format!("{name}={value}"));
        }
        for order in id_order(&source.id) {
            document.add_u64(self.by_id, order);
        }
        let name = source.texts.iter().find(|(field, _)| *field == Text::Names);
        let name = name.map_or(String::new(), |(_, name)| text::abridged(name, 200));
        document.add_text(self.by_name, text::sort_key(&name));
        if let Some(year) = source.year {
            document.add_i64(self.by_year, year.into());
        }
        if let Some(BoardFacts { board, spot, trust }) = &source.board {
            document.add_text(self.board, board_key(board));
            document.add_u64(self.trust, (*trust).into());
            if let Some(FindSpot { centre, radius_km }) = spot {
                for number in [centre.lat, centre.lon, *radius_km] {
                    document.add_f64(self.find_spot, number);
                }
            }
        }
        if let Some(whereabouts) = &source.whereabouts {
            document.add_u64(self.span, packed(whereabouts.span));
            if let Some(kind) = &whereabouts.kind {
                document.add_text(self.kind, kind);
            }
            for point in &whereabouts.points {
                document.add_f64(self.degrees, point.lat);
                document.add_f64(self.degrees, point.lon);
            }
            for area in &whereabouts.areas {
                document.add_text(self.area, area);
            }
            if !whereabouts.places.is_empty() {
                let places = text::abridged(&whereabouts.places.join("; "), 200);
                document.add_text(self.by_place, text::sort_key(&places));
            }
            for (_, id) in source.keys.iter().filter(|(name, _)| *name == SOURCE) {
                document.add_text(self.source, id);
            }
        }
        document
    }
}
