//! Which open cells are connected, for walkers. A diagonal cuts no corner, so it connects nothing new.
//!
//! The terrain is cut into bands, each labelled on its own. After an edit only the touched bands are labelled again,
//! and all are joined along their edges. The unit is a run: open cells side by side within one word of bits.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::play::bits::{Bits, Words, ones};
use crate::play::{Budget, Stopped};

/// Labelling a band costs its cells, and joining costs a row for each band. This is about where the two meet.
const BAND_ROWS: usize = if cfg!(test) { 2 } else { 32 };
/// Keeps a narrow board from having very many bands.
const FEWEST_WORDS: usize = if cfg!(test) { 1 } else { 256 };

#[derive(Debug)]
pub struct Regions {
    stride: usize,
    pub open: Bits,
    bands: Vec<Arc<Band>>,
    /// By the lower band.
    seams: Vec<Seam>,
}

/// The labels that touch where two bands meet: that in the upper, and that in the lower.
type Seam = Arc<[[u32; 2]]>;

#[derive(Debug)]
struct Band {
    /// By word.
    runs_before: Vec<u32>,
    /// By run. Two runs have one label if they connect within the band.
    labels: Vec<u32>,
    label_count: usize,
    /// By label, the columns that it spans.
    columns: OnceLock<Vec<Range<usize>>>,
}

fn band_words(stride: usize) -> usize {
    (stride * BAND_ROWS).div_ceil(64).max(FEWEST_WORDS)
}

fn run_starts(word: u64) -> u64 {
    word & !(word << 1)
}

/// The number of the run that holds an open cell.
fn run_at(words: &[u64], runs_before: &[u32], at: usize) -> usize {
    (runs_before[at / 64] + (run_starts(words[at / 64]) << (63 - at % 64)).count_ones() - 1) as usize
}

/// Calls `link` with a cell of this word and an earlier one, for each two runs that touch.
#[inline]
fn each_link(words: &[u64], stride: usize, word: usize, mut link: impl FnMut(usize, usize)) {
    let back = |by: usize| word.checked_sub(by).map_or(0, |word| words[word]);
    if words[word] & back(1) >> 63 == 1 {
        link(word * 64, word * 64 - 1);
    }
    let above = (u128::from(back(stride / 64)) << 64 | u128::from(back(stride / 64 + 1))) >> (64 - stride % 64);
    for at in ones(run_starts(words[word] & above as u64)).map(|bit| word * 64 + bit) {
        link(at, at - stride);
    }
}

impl Band {
    fn new(words: &[u64], stride: usize) -> Self {
        let mut runs = 0;
        let count = |&word: &u64| {
            let before = runs;
            runs += run_starts(word).count_ones();
            before
        };
        let runs_before: Vec<u32> = words.iter().map(count).collect();
        let mut sets = Sets::new(runs as usize);
        for word in 0..words.len() {
            each_link(words, stride, word, |a, b| {
                sets.join(run_at(words, &runs_before, a), run_at(words, &runs_before, b))
            });
        }
        let (labels, label_count) = sets.into_labels();
        Self { runs_before, labels, label_count, columns: OnceLock::new() }
    }
}

impl Regions {
    /// `earlier` is of a board of the same size. The bands that have not changed are taken from it.
    pub fn new(open: Bits, stride: usize, earlier: Option<&Self>, budget: &Budget) -> Result<Self, Stopped> {
        let size = band_words(stride);
        let mut regions = Self { stride, open, bands: Vec::new(), seams: Vec::new() };
        let mut is_above_same = true;
        for (index, words) in regions.open.0.chunks(size).enumerate() {
            let same = earlier.filter(|earlier| earlier.open.0[index * size..][..words.len()] == *words);
            budget.spend(if same.is_some() { words.len() } else { 8 * words.len() })?;
            regions
                .bands
                .push(same.map_or_else(|| Arc::new(Band::new(words, stride)), |same| same.bands[index].clone()));
            let seam =
                same.filter(|_| is_above_same).map_or_else(|| regions.seam(index), |same| same.seams[index].clone());
            regions.seams.push(seam);
            is_above_same = same.is_some();
        }
        Ok(regions)
    }

    /// The label of an open cell within its band.
    fn label(&self, at: usize) -> u32 {
        let size = band_words(self.stride);
        let (band, first) = (&self.bands[at / 64 / size], at / 64 / size * size);
        band.labels[run_at(&self.open.0[first..], &band.runs_before, at - first * 64)]
    }

    fn columns(&self, index: usize) -> &[Range<usize>] {
        let (band, size) = (&self.bands[index], band_words(self.stride));
        band.columns.get_or_init(|| {
            let (mut columns, mut labels) = (vec![self.stride..0; band.label_count], band.labels.iter());
            for word in index * size..self.open.0.len().min((index + 1) * size) {
                let (open, first_x) = (self.open.0[word], word * 64 % self.stride);
                for (bit, &label) in ones(run_starts(open)).zip(&mut labels) {
                    let x = if first_x + bit < self.stride { first_x + bit } else { (first_x + bit) % self.stride };
                    let known = &mut columns[label as usize];
                    *known = known.start.min(x)..known.end.max(x + (open >> bit).trailing_ones() as usize);
                }
            }
            columns
        })
    }

    fn seam(&self, band: usize) -> Seam {
        let (words, first, mut seam) = (&self.open.0, band * band_words(self.stride), Vec::new());
        for word in first..words.len().min(first + self.stride.div_ceil(64)) {
            each_link(words, self.stride, word, |at, earlier| {
                if earlier < first * 64 {
                    seam.push([self.label(earlier), self.label(at)]);
                }
            });
        }
        seam.into()
    }

    /// The open cells that connect to one of `sources`. The two ends of a tunnel connect, if both are open.
    pub fn connected_to(self: &Arc<Self>, sources: &[usize], tunnels: impl Iterator<Item = [usize; 2]>) -> Connected {
        let mut labels_before = vec![0];
        for band in &self.bands {
            labels_before.push(labels_before[labels_before.len() - 1] + band.label_count);
        }
        let mut sets = Sets::new(labels_before[self.bands.len()]);
        for (seam, firsts) in self.seams[1..].iter().zip(labels_before.windows(2)) {
            seam.iter().for_each(|&[above, below]| sets.join(firsts[0] + above as usize, firsts[1] + below as usize));
        }
        let member = |at: usize| labels_before[at / 64 / band_words(self.stride)] + self.label(at) as usize;
        for [one, other] in tunnels.filter(|ends| ends.iter().all(|&end| self.open.has(end))) {
            sets.join(member(one), member(other));
        }
        let (regions, count) = sets.into_labels();
        let mut is_source = vec![false; count];
        for &at in sources.iter().filter(|&&at| self.open.has(at)) {
            is_source[regions[member(at)] as usize] = true;
        }
        let of_band = |labels: &[usize]| {
            let wanted: Vec<bool> =
                regions[labels[0]..labels[1]].iter().map(|&region| is_source[region as usize]).collect();
            wanted.contains(&true).then_some(wanted)
        };
        let columns = vec![OnceLock::new(); self.bands.len()];
        Connected { regions: self.clone(), is_wanted: labels_before.windows(2).map(of_band).collect(), columns }
    }
}

/// Some of the regions. Their cells are not listed, since a verdict asks about only a few.
#[derive(Debug)]
pub struct Connected {
    regions: Arc<Regions>,
    /// By band and label. `None` for a band with no cell of them.
    is_wanted: Vec<Option<Vec<bool>>>,
    /// By band, the columns that they span.
    columns: Vec<OnceLock<Range<usize>>>,
}

impl Connected {
    pub fn regions(&self) -> &Regions {
        &self.regions
    }

    pub fn has(&self, at: usize) -> bool {
        let is_wanted = self.is_wanted[at / 64 / band_words(self.regions.stride)].as_ref();
        self.regions.open.has(at) && is_wanted.is_some_and(|is_wanted| is_wanted[self.regions.label(at) as usize])
    }

    /// A part of one row, without the columns in which its bands have none of the cells.
    pub fn narrowed(&self, part: Range<usize>) -> Range<usize> {
        let (stride, cells) = (self.regions.stride, 64 * band_words(self.regions.stride));
        let hull = |a: Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        let of_band = |band: usize| {
            let is_wanted = self.is_wanted.get(band)?.as_ref()?;
            let wanted = || self.regions.columns(band).iter().zip(is_wanted).filter(|(_, is_wanted)| **is_wanted);
            Some(self.columns[band].get_or_init(|| wanted().map(|(columns, _)| columns).fold(stride..0, hull)))
        };
        let columns = (part.start / cells..=part.end / cells).filter_map(of_band).fold(stride..0, hull);
        let row = part.start - part.start % stride;
        part.start.max(row + columns.start)..part.end.min(row + columns.end)
    }
}

impl Words for Connected {
    fn word(&self, word: usize) -> u64 {
        let (size, open) = (band_words(self.regions.stride), self.regions.open.0[word]);
        let Some(is_wanted) = &self.is_wanted[word / size] else { return 0 };
        let band = &self.regions.bands[word / size];
        let runs = ones(run_starts(open)).zip(&band.labels[band.runs_before[word % size] as usize..]);
        let starts = runs.fold(0, |starts, (bit, &label)| starts | u64::from(is_wanted[label as usize]) << bit);
        // Adding a run's first bit carries through the run, and clears it.
        open & !open.wrapping_add(starts)
    }
}

/// Disjoint sets in which no member is below its parent.
struct Sets(Vec<u32>);

impl Sets {
    fn new(members: usize) -> Self {
        Self((0..members as u32).collect())
    }

    /// Rem's algorithm: it climbs from both members at once, and splices the paths as it goes.
    #[inline]
    fn join(&mut self, mut a: usize, mut b: usize) {
        while self.0[a] != self.0[b] {
            if self.0[a] < self.0[b] {
                std::mem::swap(&mut a, &mut b);
            }
            let lower = self.0[b];
            a = std::mem::replace(&mut self.0[a], lower) as usize;
        }
    }

    /// A number from 0 for each member's set, and how many sets there are.
    fn into_labels(self) -> (Vec<u32>, usize) {
        let (Self(mut labels), mut count) = (self, 0);
        for member in 0..labels.len() {
            let parent = labels[member] as usize;
            labels[member] = count;
            labels[member] = labels[parent];
            count += u32::from(parent == member);
        }
        (labels, count as usize)
    }
}
