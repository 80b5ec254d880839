//! The values that matches are narrowed, sorted, counted and drawn by. A search may read them for
//! every record, so they are unpacked once for each searcher. A record's row is its place among
//! the documents of all the segments.

use tantivy::SegmentReader;
use tantivy::columnar::{Column, StrColumn};

use super::SearchError;
use super::schema::{
    self, AREA, BY_ID, BY_NAME, BY_PLACE, BY_YEAR, DEGREES, FACET, ID, SOURCE, SPAN, TYPE,
};
use quinal_model::{Id, Point, Span};

pub type Row = u32;

pub struct Columns {
    /// Each segment's first row, and its column of ids.
    ids: Vec<(Row, Option<StrColumn>)>,
    pub orders: RowValues<u64>,
    pub years: RowValues<i64>,
    /// Dates, packed into a number each. Only evidence has one.
    pub spans: RowValues<u64>,
    degrees: RowValues<f64>,
    pub facets: TextColumn,
    pub names: TextColumn,
    pub areas: TextColumn,
    pub kinds: TextColumn,
    pub place_names: TextColumn,
    pub sources: TextColumn,
}

/// A column with any number of values for each row.
pub struct RowValues<T> {
    starts: Vec<u32>,
    all: Vec<T>,
}

/// A column of text.
pub struct TextColumn {
    /// The distinct texts, sorted.
    pub all: Vec<String>,
    /// Each row's texts, as indexes into `all`.
    pub places: RowValues<u32>,
}

/// What a map or a timeline shows of one match.
#[derive(Clone, Copy)]
pub struct Plot<'a> {
    pub(super) columns: &'a Columns,
    pub(super) row: Row,
}

/// What Tantivy asks of a column's values.
pub(super) trait ColumnValue:
    PartialOrd + Copy + std::fmt::Debug + Send + Sync + 'static
{
}

impl<T: PartialOrd + Copy + std::fmt::Debug + Send + Sync + 'static> ColumnValue for T {}

impl<T: Copy> RowValues<T> {
    /// Reads a column of every segment. A segment lacks it if none of its records has a value.
    pub(super) fn unpack<P: ColumnValue>(
        segments: &[SegmentReader],
        column: impl Fn(usize) -> Result<Option<Column<P>>, SearchError>,
        convert: impl Fn(usize, P) -> T,
    ) -> Result<Self, SearchError> {
        let (mut starts, mut all) = (vec![0], Vec::new());
        for (number, segment) in segments.iter().enumerate() {
            let column = column(number)?;
            for doc in 0..segment.max_doc() {
                if let Some(column) = &column {
                    all.extend(
                        column
                            .values_for_doc(doc)
                            .map(|value| convert(number, value)),
                    );
                }
                starts.push(all.len() as u32);
            }
        }
        starts.shrink_to_fit();
        all.shrink_to_fit();
        Ok(Self { starts, all })
    }

    pub fn of(&self, row: Row) -> &[T] {
        let row = row as usize;
        &self.all[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    pub fn first(&self, row: Row) -> Option<T> {
        self.of(row).first().copied()
    }
}

impl TextColumn {
    pub(super) fn open(segments: &[SegmentReader], name: &str) -> Result<Self, SearchError> {
        let (mut columns, mut dictionaries) = (Vec::new(), Vec::new());
        for segment in segments {
            let (column, mut values) = (segment.fast_fields().str(name)?, Vec::new());
            if let Some(column) = &column {
                let mut stream = column.dictionary().stream()?;
                while stream.advance() {
                    values.push(String::from_utf8_lossy(stream.key()).into_owned());
                }
            }
            columns.push(column.map(|column| column.ords().clone()));
            dictionaries.push(values);
        }
        let mut all = dictionaries.concat();
        all.sort();
        all.dedup();
        let place = |value: &String| all.partition_point(|other| other < value) as u32;
        let places: Vec<Vec<_>> = dictionaries
            .iter()
            .map(|values| values.iter().map(place).collect())
            .collect();
        let renumber = |segment: usize, own: u64| places[segment][own as usize];
        Ok(Self {
            places: RowValues::unpack(segments, |segment| Ok(columns[segment].clone()), renumber)?,
            all,
        })
    }
}

impl Columns {
    pub fn open(segments: &[SegmentReader]) -> Result<Self, SearchError> {
        let (mut ids, mut first_row) = (Vec::new(), 0);
        for segment in segments {
            ids.push((first_row, segment.fast_fields().str(ID)?));
            first_row += segment.max_doc();
        }
        let of = |segment: usize| segments[segment].fast_fields();
        Ok(Self {
            ids,
            orders: RowValues::unpack(segments, |at| of(at).column_opt(BY_ID), |_, order| order)?,
            years: RowValues::unpack(segments, |at| of(at).column_opt(BY_YEAR), |_, year| year)?,
            spans: RowValues::unpack(segments, |at| of(at).column_opt(SPAN), |_, span| span)?,
            degrees: RowValues::unpack(
                segments,
                |at| of(at).column_opt(DEGREES),
                |_, angle| angle,
            )?,
            facets: TextColumn::open(segments, FACET)?,
            names: TextColumn::open(segments, BY_NAME)?,
            areas: TextColumn::open(segments, AREA)?,
            kinds: TextColumn::open(segments, TYPE)?,
            place_names: TextColumn::open(segments, BY_PLACE)?,
            sources: TextColumn::open(segments, SOURCE)?,
        })
    }

    pub fn id(&self, row: Row) -> Result<Id, SearchError> {
        // Reading the text means unpacking a whole block of ids.
        if let Some(id) = self.orders.first(row).and_then(schema::dlp_id) {
            return Ok(id);
        }
        let mut id = String::new();
        if let Some((first_row, Some(column))) = self.ids.iter().rfind(|(first, _)| *first <= row) {
            column.ord_to_str(
                column.ords().first(row - first_row).unwrap_or_default(),
                &mut id,
            )?;
        }
        Id::try_from(id).map_err(SearchError::InternalError)
    }
}

impl<'a> Plot<'a> {
    pub fn kind(self) -> Option<&'a str> {
        let kinds = &self.columns.kinds;
        Some(&kinds.all[kinds.places.first(self.row)? as usize])
    }

    /// Whether the record has an id of DLP's.
    pub fn is_dlps(self) -> bool {
        let order = self.columns.orders.first(self.row);
        order.and_then(schema::dlp_id).is_some()
    }

    pub fn span(self) -> Option<Span> {
        schema::unpacked(self.columns.spans.first(self.row)?)
    }

    pub fn points(self) -> impl ExactSizeIterator<Item = Point> + use<'a> {
        let (pairs, _) = self.columns.degrees.of(self.row).as_chunks();
        pairs.iter().map(|&[lat, lon]| Point { lat, lon })
    }

    /// The areas that it is placed in, as indexes into the searcher's `areas`.
    pub fn areas(self) -> impl Iterator<Item = usize> + use<'a> {
        self.columns
            .areas
            .places
            .of(self.row)
            .iter()
            .map(|place| *place as usize)
    }
}
