//! Parquet files, written in pieces.

use polars::io::parquet::write::{KeyValueMetadata, ParquetMetadataContext};
use polars::prelude::{Column, DataFrame, NamedFrom, ParquetCompression, ParquetWriter, PolarsResult, Series};
use std::borrow::Cow;
use std::io::{self, Write};

pub(crate) enum Values<'a> {
    Text(Vec<Option<Cow<'a, str>>>),
    Whole(Vec<i64>),
    /// For a count that exact odds do not have.
    WholeOrNull(Vec<Option<i64>>),
    Number(Vec<f64>),
    Flag(Vec<bool>),
}

impl<'a> Values<'a> {
    pub fn text<S: Into<Cow<'a, str>>>(texts: impl IntoIterator<Item = S>) -> Self {
        Self::Text(texts.into_iter().map(|text| Some(text.into())).collect())
    }
}

pub(crate) type Columns<'a> = Vec<(String, Values<'a>)>;

pub(crate) struct Frame<'a> {
    /// The stem of its file.
    pub name: &'static str,
    /// At least one, and all with the same columns.
    pub pieces: Box<dyn Iterator<Item = Columns<'a>> + 'a>,
}

impl<'a> Frame<'a> {
    pub fn new(name: &'static str, columns: Columns<'a>) -> Self {
        Self { name, pieces: Box::new(std::iter::once(columns)) }
    }
}

fn data_frame(columns: Columns) -> PolarsResult<DataFrame> {
    let column = |(name, values): (String, Values)| -> Column {
        let name = name.into();
        match values {
            Values::Text(texts) => Series::new(name, texts),
            Values::Whole(wholes) => polars::prelude::Int64Chunked::from_vec(name, wholes).into(),
            Values::WholeOrNull(wholes) => Series::new(name, wholes),
            Values::Number(numbers) => Series::new(name, numbers),
            Values::Flag(flags) => Series::new(name, flags),
        }
        .into()
    };
    DataFrame::new_infer_height(columns.into_iter().map(column).collect())
}

pub(super) fn write(frame: Frame, metadata: &[(&str, String)], file: &mut dyn Write) -> io::Result<()> {
    let mut pieces = frame.pieces.map(data_frame);
    let write_all = || -> PolarsResult<()> {
        let first = pieces.next().unwrap_or_else(|| Ok(DataFrame::empty()))?;
        let mut writer =
            ParquetWriter::new(file).with_compression(ParquetCompression::Snappy).batched(first.schema())?;
        [Ok(first)].into_iter().chain(pieces).try_for_each(|piece| writer.write_batch(&piece?))?;
        // The usual `finish` adds an Arrow schema that makes readers see `string_view`, which many cannot work with.
        let entries = KeyValueMetadata::from_static(
            metadata.iter().map(|(key, value)| (format!("oddsmith.{key}"), value.clone())).collect(),
        );
        let entries = entries.collect(ParquetMetadataContext { arrow_schema: "" })?;
        writer.get_writer().lock().unwrap_or_else(std::sync::PoisonError::into_inner).end(Some(entries)).map(drop)
    };
    write_all().map_err(io::Error::other)
}
