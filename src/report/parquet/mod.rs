//! The tables of Parquet files as plain data, in pieces so that a large one is never all in memory.

#[cfg(feature = "parquet")]
mod encode;
#[cfg(feature = "parquet")]
mod write;

#[cfg(feature = "parquet")]
pub(super) use write::stage;

use std::borrow::Cow;

pub(crate) enum Values<'a> {
    Text(Vec<Option<Cow<'a, str>>>),
    /// Text, for a long column with few values. An index that is not among the names is a null.
    Named {
        names: &'a [String],
        indices: Vec<i64>,
    },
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

    #[cfg(feature = "parquet")]
    fn len(&self) -> usize {
        match self {
            Self::Text(values) => values.len(),
            Self::Named { indices: values, .. } | Self::Whole(values) => values.len(),
            Self::WholeOrNull(values) => values.len(),
            Self::Number(values) => values.len(),
            Self::Flag(values) => values.len(),
        }
    }

    /// With nothing for a null.
    fn into_texts(self) -> Vec<String> {
        fn texts(values: impl IntoIterator<Item = Option<impl ToString>>) -> Vec<String> {
            values.into_iter().map(|value| value.map(|value| value.to_string()).unwrap_or_default()).collect()
        }
        match self {
            Self::Text(values) => texts(values),
            Self::Named { names, indices } => texts(indices.into_iter().map(|index| names.get(index as usize))),
            Self::Whole(values) => texts(values.into_iter().map(Some)),
            Self::WholeOrNull(values) => texts(values),
            Self::Number(values) => texts(values.into_iter().map(Some)),
            Self::Flag(values) => texts(values.into_iter().map(Some)),
        }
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

    /// For programs to read: numbers have all their digits, and text is as it was given.
    pub fn into_csv(self) -> String {
        let mut rows = Vec::new();
        for piece in self.pieces {
            let (names, columns): (Vec<_>, Vec<_>) =
                piece.into_iter().map(|(name, values)| (name, values.into_texts())).unzip();
            if rows.is_empty() {
                rows.push(names);
            }
            let height = columns.first().map_or(0, Vec::len);
            rows.extend((0..height).map(|row| columns.iter().map(|column| column[row].clone()).collect()));
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        rows.iter().try_for_each(|row| writer.write_record(row)).expect("all pieces have the same columns");
        String::from_utf8(writer.into_inner().expect("memory can be written")).expect("the values are text")
    }
}
