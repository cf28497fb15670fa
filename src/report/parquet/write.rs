//! Writes Parquet files. No other folder knows polars.

use super::{Columns, Frame, Values, encode};
use crate::problem::Error;
use crate::report::{Destination, Report};
use polars::prelude::{DataType, Field, PolarsResult, Schema};
use polars_io::parquet::write::ParquetWriter;
use polars_parquet::parquet::CowBuffer;
use polars_parquet::parquet::page::{DataPage, DataPageHeader, DataPageHeaderV1, DictPage};
use polars_parquet::parquet::statistics::ParquetStatistics;
use polars_parquet::write::{CompressedPage, CompressionOptions, Descriptor, Encoding, KeyValue, Page, compress};
use rayon::prelude::*;
use std::io::{self, Write};

pub(in crate::report) fn stage(report: &impl Report, folder: &mut impl Destination) -> Result<(), Error> {
    let (scenario, seed) = report.source();
    let metadata = [
        ("format", crate::FORMAT.to_string()),
        ("version", crate::VERSION.to_owned()),
        ("seed", seed.to_string()),
        ("scenario", scenario.to_toml()),
    ];
    for frame in report.frames() {
        folder.stage(&format!("{}.parquet", frame.name), |file| write(frame, &metadata, file))?;
    }
    Ok(())
}

fn write(mut frame: Frame, metadata: &[(&str, String)], file: &mut dyn Write) -> io::Result<()> {
    let write_all = || -> PolarsResult<()> {
        let first = frame.pieces.next().unwrap_or_default();
        let mut writer = ParquetWriter::new(file).batched(&schema(&first))?;
        let descriptors = Vec::from_iter(writer.parquet_schema().columns().iter().map(|it| it.descriptor.clone()));
        for piece in [first].into_iter().chain(frame.pieces) {
            let rows = piece.first().map_or(0, |(_, values)| values.len());
            if rows > 0 {
                let columns = piece.into_par_iter().zip(&descriptors);
                let columns = columns.map(|((_, values), descriptor)| pages(values, descriptor));
                writer.write_row_group(rows as u64, &columns.collect::<PolarsResult<Vec<_>>>()?)?;
            }
        }
        // The usual `finish` adds an Arrow schema that makes readers see `string_view`, which many cannot work with.
        let entry = |(key, value): &(&str, String)| KeyValue::new(format!("oddsmith.{key}"), value.clone());
        let entries = metadata.iter().map(entry).collect();
        writer.get_writer().lock().unwrap_or_else(std::sync::PoisonError::into_inner).end(Some(entries)).map(drop)
    };
    write_all().map_err(io::Error::other)
}

fn schema(columns: &Columns) -> Schema {
    let kind = |values: &Values| match values {
        Values::Text(_) | Values::Named { .. } => DataType::String,
        Values::Whole(_) | Values::WholeOrNull(_) => DataType::Int64,
        Values::Number(_) => DataType::Float64,
        Values::Flag(_) => DataType::Boolean,
    };
    columns.iter().map(|(name, values)| Field::new(name.into(), kind(values))).collect()
}

/// A column's dictionary, if it has one, and then its values.
fn pages(values: Values, descriptor: &Descriptor) -> PolarsResult<Vec<CompressedPage>> {
    let encode::Encoded { rows, nulls, encoding, dictionary, data, bounds } = encode::column(values);
    let [min_value, max_value] = bounds.map_or([None, None], |bounds| bounds.map(Some));
    let header = DataPageHeader::V1(DataPageHeaderV1 {
        num_values: rows as i32,
        encoding: encoding.into(),
        definition_level_encoding: Encoding::Rle.into(),
        repetition_level_encoding: Encoding::Rle.into(),
        statistics: Some(ParquetStatistics {
            null_count: Some(nulls as i64),
            min_value,
            max_value,
            distinct_count: None,
            min: None,
            max: None,
            is_min_value_exact: None,
            is_max_value_exact: None,
        }),
    });
    let dictionary = dictionary.map(|it| Page::Dict(DictPage::new(CowBuffer::Owned(it.bytes), it.entries, false)));
    let data = Page::Data(DataPage::new(header, CowBuffer::Owned(data), descriptor.clone(), rows));
    dictionary
        .into_iter()
        .chain([data])
        .map(|page| Ok(compress(page, Vec::new(), CompressionOptions::Snappy)?))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use polars::prelude::{NamedFrom, Series};
    use polars_io::SerReader;
    use polars_io::parquet::read::ParquetReader;

    fn file_of(pieces: Vec<Columns>) -> io::Cursor<Vec<u8>> {
        let mut file = Vec::new();
        write(Frame { name: "test", pieces: Box::new(pieces.into_iter()) }, &[], &mut file).unwrap();
        io::Cursor::new(file)
    }

    /// Every kind of column, from the same numbers. Multiples of 5 are nulls where there can be any.
    fn columns<'a>(numbers: &[i64], names: &'a [String]) -> Columns<'a> {
        let given = || numbers.iter().map(|&number| (number % 5 != 0).then_some(number));
        let all = [
            Values::Text(given().map(|number| Some(format!("é{}", number?).into())).collect()),
            Values::Named { names, indices: numbers.iter().map(|number| number % 5 - 1).collect() },
            Values::Whole(numbers.to_vec()),
            Values::WholeOrNull(given().collect()),
            Values::Number(numbers.iter().map(|&number| number as f64 / 3.0).collect()),
            Values::Flag(numbers.iter().map(|number| number % 3 == 0).collect()),
        ];
        all.into_iter().enumerate().map(|(index, values)| (index.to_string(), values)).collect()
    }

    fn series((name, values): (String, Values)) -> Series {
        match values {
            Values::Text(texts) => Series::new(name.into(), texts),
            Values::Named { names, indices } => {
                let texts = indices.iter().map(|&index| names.get(index as usize).map(String::as_str));
                Series::new(name.into(), Vec::from_iter(texts))
            }
            Values::Whole(wholes) => Series::new(name.into(), wholes),
            Values::WholeOrNull(wholes) => Series::new(name.into(), wholes),
            Values::Number(numbers) => Series::new(name.into(), numbers),
            Values::Flag(flags) => Series::new(name.into(), flags),
        }
    }

    #[test]
    fn polars_reads_back_every_kind_of_column() {
        let names = ["red", "", "blue"].map(str::to_owned);
        let mut pieces = vec![vec![], vec![0], vec![5; 9], vec![1; 8], vec![i64::MIN, i64::MAX, -1]];
        // Numbers that never repeat, counting up and not.
        pieces.extend([(-7..3000).collect(), (0..3000).rev().collect()]);
        // Indices of every width, and then more entries than they can tell apart.
        pieces.extend((0..=16).map(|bits| (0..(2 << bits) + 3).map(|row| row / 2 - 7).collect()));
        let file = file_of(pieces.iter().map(|numbers| columns(numbers, &names)).collect());
        let read = ParquetReader::new(file).finish().unwrap();
        for wanted in columns(&pieces.concat(), &names).into_iter().map(series) {
            let column = read.column(wanted.name()).unwrap().as_materialized_series();
            assert!(column.dtype() == wanted.dtype() && column.equals_missing(&wanted), "column {}", wanted.name());
        }
    }

    #[test]
    fn a_table_with_no_rows_keeps_its_columns() {
        assert_eq!(ParquetReader::new(file_of(vec![columns(&[], &[])])).finish().unwrap().shape(), (0, 6));
    }

    #[test]
    fn statistics_give_the_nulls_and_the_bounds() {
        let names = ["red", "green", "blue", "unused"].map(str::to_owned);
        let wholes = |bounds: [i64; 2]| bounds.map(|bound| bound.to_le_bytes().to_vec());
        let wanted = [
            (1, ["é-6", "é3"].map(Vec::from)),
            (2, ["blue", "red"].map(Vec::from)),
            (0, wholes([-6, 10])),
            (1, wholes([-6, 3])),
            (0, [-2.0, 10.0 / 3.0_f64].map(|bound| bound.to_le_bytes().to_vec())),
            (0, [vec![0], vec![1]]),
        ];
        for ((_, values), (nulls, bounds)) in columns(&[1, 10, -6, 3], &names).into_iter().zip(wanted) {
            let encoded = encode::column(values);
            assert_eq!((encoded.nulls, encoded.bounds), (nulls, Some(bounds)));
        }
        assert_eq!(encode::column(Values::Whole((5..=2000).collect())).bounds, Some(wholes([5, 2000])));
    }
}
