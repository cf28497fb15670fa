//! A column's values as the bytes of Parquet's pages. polars packs the bits, but its own search for a dictionary and
//! for runs takes several times as long as the fights do.

use super::Values;
use indexmap::IndexSet;
use polars_parquet::parquet::encoding::hybrid_rle::{Encoder, bitpacked_encode};
use polars_parquet::parquet::encoding::{Encoding, uleb128};
use rustc_hash::FxBuildHasher;
use std::cmp::Ordering;

/// A dictionary is given up once it has this many entries, and three more for every four values so far.
const FREE_ENTRIES: usize = 512;
const RECENT_BITS: u32 = 10;
const IN_MEMORY: &str = "memory can be written";

/// One piece of one column, before compression.
pub(super) struct Encoded {
    pub rows: usize,
    pub nulls: usize,
    pub encoding: Encoding,
    pub dictionary: Option<Dictionary>,
    /// Which rows have a value, and then those values or their indices.
    pub data: Vec<u8>,
    /// The least and the greatest value, by which a reader can skip the piece.
    pub bounds: Option<[Vec<u8>; 2]>,
}

pub(super) struct Dictionary {
    pub entries: usize,
    pub bytes: Vec<u8>,
}

pub(super) fn column(values: Values) -> Encoded {
    match values {
        Values::Text(texts) => {
            let mut names = IndexSet::<&str>::new();
            let indices = Vec::from_iter(texts.iter().flatten().map(|text| names.insert_full(text).0 as u64));
            with_values(presence(texts.iter().map(Option::is_some)), &indices, |index| names[index as usize])
        }
        Values::Named { names, mut indices } => {
            let is_given = |&index: &i64| (index as usize) < names.len();
            let start = presence(indices.iter().map(is_given));
            if start.nulls > 0 {
                indices.retain(is_given);
            }
            with_values(start, &keys(indices, i64::cast_unsigned), |index| names[index as usize].as_str())
        }
        // The fights' numbers would otherwise be most of the bytes to compress.
        Values::Whole(wholes)
            if wholes.len() > FREE_ENTRIES && wholes.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) =>
        {
            counting_up(wholes[0], wholes.len())
        }
        Values::Whole(wholes) => {
            with_values(all_present(wholes.len()), &keys(wholes, i64::cast_unsigned), u64::cast_signed)
        }
        Values::WholeOrNull(wholes) => {
            let given = Vec::from_iter(wholes.iter().flatten().map(|whole| whole.cast_unsigned()));
            with_values(presence(wholes.iter().map(Option::is_some)), &given, u64::cast_signed)
        }
        Values::Number(numbers) => {
            with_values(all_present(numbers.len()), &keys(numbers, f64::to_bits), f64::from_bits)
        }
        Values::Flag(flags) => {
            let mut encoded = all_present(flags.len());
            bitpacked_encode(&mut encoded.data, flags.iter().copied()).expect(IN_MEMORY);
            encoded.bounds = Some([!flags.contains(&false), flags.contains(&true)].map(|bound| vec![u8::from(bound)]));
            encoded
        }
    }
}

/// In the delta encoding, for which polars has no public function.
fn counting_up(first: i64, rows: usize) -> Encoded {
    const BLOCK: usize = 256;
    let mut encoded = all_present(rows);
    encoded.encoding = Encoding::DeltaBinaryPacked;
    encoded.bounds = Some([first, first + (rows as i64 - 1)].map(i64::bound));
    // The values in a block, the parts of a block, all the values, and the first with its sign in the lowest bit.
    for number in [BLOCK as u64, 1, rows as u64, (first << 1 ^ first >> 63).cast_unsigned()] {
        let mut bytes = [0; 10];
        let length = uleb128::encode(number, &mut bytes);
        encoded.data.extend_from_slice(&bytes[..length]);
    }
    // Each block has a least step of +1, and takes no bits for the rest.
    encoded.data.extend([2, 0].repeat((rows - 1).div_ceil(BLOCK)));
    encoded
}

/// The same memory is used again.
fn keys<T>(values: Vec<T>, key: impl Fn(T) -> u64) -> Vec<u64> {
    values.into_iter().map(key).collect()
}

/// A value in the plain encoding.
trait Plain: Copy {
    fn order(&self, other: &Self) -> Ordering;
    fn write(self, bytes: &mut Vec<u8>);

    /// As statistics hold it.
    fn bound(self) -> Vec<u8> {
        plain([self].into_iter())
    }
}

impl Plain for i64 {
    fn order(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }

    fn write(self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.to_le_bytes());
    }
}

impl Plain for f64 {
    fn order(&self, other: &Self) -> Ordering {
        self.total_cmp(other)
    }

    fn write(self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.to_le_bytes());
    }
}

impl Plain for &str {
    fn order(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }

    fn write(self, bytes: &mut Vec<u8>) {
        write_with_length(self.as_bytes(), bytes);
    }

    fn bound(self) -> Vec<u8> {
        self.into()
    }
}

fn plain<T: Plain>(values: impl ExactSizeIterator<Item = T>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(values.len() * size_of::<T>());
    values.for_each(|value| value.write(&mut bytes));
    bytes
}

fn bounds<T: Plain>(values: impl Iterator<Item = T> + Clone) -> Option<[Vec<u8>; 2]> {
    Some([values.clone().min_by(T::order)?.bound(), values.max_by(T::order)?.bound()])
}

/// A column that so far says only that no row is null.
fn all_present(rows: usize) -> Encoded {
    let mut run = Vec::new();
    bool::run_length_encode(&mut run, rows, true, 1).expect(IN_MEMORY);
    with_presence(rows, 0, &run)
}

/// A column that so far says only which rows are null.
fn presence(is_given: impl ExactSizeIterator<Item = bool> + Clone) -> Encoded {
    let (rows, nulls) = (is_given.len(), is_given.clone().filter(|is_given| !is_given).count());
    if nulls == 0 {
        return all_present(rows);
    }
    let mut run = Vec::new();
    bool::bitpacked_encode(&mut run, is_given, 1).expect(IN_MEMORY);
    with_presence(rows, nulls, &run)
}

fn with_presence(rows: usize, nulls: usize, run: &[u8]) -> Encoded {
    let mut data = Vec::new();
    write_with_length(run, &mut data);
    Encoded { rows, nulls, encoding: Encoding::Plain, dictionary: None, data, bounds: None }
}

/// Adds the values of the rows that are not null. Each is given as a key, from which `value` makes it.
fn with_values<T: Plain>(mut encoded: Encoded, keys: &[u64], value: impl Fn(u64) -> T) -> Encoded {
    if let Some((entries, indices)) = indexed(keys) {
        let values = entries.iter().map(|&key| value(key));
        encoded.bounds = bounds(values.clone());
        encoded.encoding = Encoding::RleDictionary;
        encoded.dictionary = Some(Dictionary { entries: entries.len(), bytes: plain(values) });
        let width = entries.len().next_power_of_two().ilog2().max(1);
        encoded.data.push(width as u8);
        u32::bitpacked_encode(&mut encoded.data, indices.into_iter().map(u32::from), width as usize).expect(IN_MEMORY);
    } else {
        let values = keys.iter().map(|&key| value(key));
        encoded.bounds = bounds(values.clone());
        encoded.data.reserve(size_of_val(keys));
        values.for_each(|value| value.write(&mut encoded.data));
    }
    encoded
}

/// The distinct keys, and each key's index among them. `None` if too few repeat for that to save room.
fn indexed(keys: &[u64]) -> Option<(IndexSet<u64, FxBuildHasher>, Vec<u16>)> {
    let first = *keys.first()?;
    let mut entries = IndexSet::from_iter([first]);
    // Nearly every key is found here, which is several times quicker than the set.
    let mut recent = [(first, 0); 1 << RECENT_BITS];
    let mut indices = vec![0; keys.len()];
    for (row, (&key, index)) in keys.iter().zip(&mut indices).enumerate() {
        let hash = (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &mut recent[(hash >> (64 - RECENT_BITS)) as usize];
        if slot.0 != key {
            std::hint::cold_path();
            *slot = (key, u16::try_from(entries.insert_full(key).0).ok()?);
            if entries.len() > FREE_ENTRIES + row / 4 * 3 {
                return None;
            }
        }
        *index = slot.1;
    }
    Some((entries, indices))
}

fn write_with_length(content: &[u8], bytes: &mut Vec<u8>) {
    bytes.extend_from_slice(&(content.len() as u32).to_le_bytes());
    bytes.extend_from_slice(content);
}
