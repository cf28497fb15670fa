//! Walker's alias method: one random word and one look-up for a draw from any distribution.

/// Outcomes with their exact probabilities, and a sampler for them.
#[derive(Debug)]
pub(crate) struct Table<T> {
    outcomes: Vec<(T, f64)>,
    alias: Alias,
}

impl<T: Copy> Table<T> {
    pub fn new(outcomes: Vec<(T, f64)>) -> Self {
        let alias = Alias::new(&outcomes.iter().map(|outcome| outcome.1).collect::<Vec<_>>());
        Self { outcomes, alias }
    }

    pub fn outcomes(&self) -> &[(T, f64)] {
        &self.outcomes
    }

    pub fn alias(&self) -> &Alias {
        &self.alias
    }

    #[inline]
    pub fn draw(&self, word: u32) -> T {
        self.outcomes[self.alias.pick(word) as usize].0
    }
}

/// Words in this column that are under `cut` give the first index, and the others the second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub cut: u32,
    pub indices: [u32; 2],
}

/// The high bits of a word choose the column. `rand`'s alias table takes two words a draw and hides its columns,
/// which the kernels copy.
#[derive(Clone, Debug)]
pub(crate) struct Alias {
    columns: Vec<Column>,
    shift: u32,
}

/// Probabilities are whole multiples of 2^-30, so that a word whose two lowest bits are 0 draws just as well.
const PRECISION: u32 = 30;

impl Alias {
    pub fn new(shares: &[f64]) -> Self {
        let mut left = whole_weights(shares);
        let bits = left.len().next_power_of_two().ilog2().max(1);
        let height = 1 << (PRECISION - bits);
        left.resize(1 << bits, (left[0].0, 0));
        let mut columns: Vec<Column> = left.iter().map(|&(index, _)| Column { cut: 0, indices: [index; 2] }).collect();
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) = (0..left.len()).partition(|&at| left[at].1 < height);
        while let (Some(at), Some(&donor)) = (short.pop(), tall.last()) {
            columns[at].cut = (at as u32 * height + left[at].1) << (32 - PRECISION);
            columns[at].indices[1] = left[donor].0;
            left[donor].1 -= height - left[at].1;
            if left[donor].1 < height {
                short.extend(tall.pop());
            }
        }
        Self { columns, shift: 32 - bits }
    }

    #[inline]
    pub fn pick(&self, word: u32) -> u32 {
        let column = &self.columns[(word >> self.shift) as usize];
        column.indices[usize::from(word >= column.cut)]
    }

    pub fn bits(&self) -> u32 {
        32 - self.shift
    }

    /// The same sampler with `2^bits` columns, which is no fewer than it has.
    pub fn widened(&self, bits: u32) -> impl Iterator<Item = Column> {
        self.columns.iter().flat_map(move |&column| std::iter::repeat_n(column, 1 << (bits - self.bits())))
    }
}

/// Indices with weights above 0 that sum to `2^PRECISION`. Rounding the running sum keeps errors from adding up.
fn whole_weights(shares: &[f64]) -> Vec<(u32, u32)> {
    let scale = f64::from(1 << PRECISION) / shares.iter().sum::<f64>();
    let (mut running, mut handed_out) = (0.0, 0);
    let mut weights = Vec::new();
    for (index, share) in (0..).zip(shares) {
        running += share;
        let due = (running * scale).round() as u32;
        if due > handed_out {
            weights.push((index, due - handed_out));
        }
        handed_out = due;
    }
    weights
}
