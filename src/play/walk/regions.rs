//! Which open cells are connected, for walkers. A diagonal cuts no corner, so it connects nothing new.
//!
//! The terrain is cut into bands, each labelled on its own. After an edit only the touched bands are labelled again,
//! and all are joined along their edges. The unit is a run: open cells side by side within one word of bits.

use std::sync::Arc;

use crate::play::bits::{Bits, ones};
use crate::play::terrain::Terrain;
use crate::play::{Budget, Stopped};

/// Labelling a band costs its cells, and joining costs a row for each band. This is about where the two meet.
const BAND_ROWS: usize = if cfg!(test) { 2 } else { 64 };
/// Keeps a narrow board from having very many bands.
const FEWEST_WORDS: usize = if cfg!(test) { 1 } else { 256 };

#[derive(Debug)]
pub struct Regions {
    stride: usize,
    open: Bits,
    bands: Vec<Arc<Band>>,
}

#[derive(Debug)]
struct Band {
    /// By word.
    runs_before: Vec<u32>,
    /// By run. Two runs have one label if they connect within the band.
    labels: Vec<u32>,
    label_count: usize,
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
        Self { runs_before, labels, label_count }
    }
}

impl Regions {
    /// Takes the bands that have not changed from `earlier`.
    pub fn new(terrain: &Terrain, earlier: Option<&Self>, budget: &Budget) -> Result<Self, Stopped> {
        let (stride, open) = (terrain.stride, Bits::of_bytes(&terrain.flags));
        let mut old = earlier
            .filter(|earlier| earlier.stride == stride)
            .into_iter()
            .flat_map(|earlier| earlier.open.0.chunks(band_words(stride)).zip(&earlier.bands));
        let bands = open.0.chunks(band_words(stride)).map(|words| match old.next() {
            Some((old_words, band)) if old_words == words => Ok(band.clone()),
            _ => budget.check().map(|()| Arc::new(Band::new(words, stride))),
        });
        Ok(Self { stride, bands: bands.collect::<Result<_, _>>()?, open })
    }

    /// The open cells that connect to one of `sources`.
    pub fn connected_to(&self, sources: &[usize]) -> Bits {
        let (words, size) = (&self.open.0, band_words(self.stride));
        let mut labels_before = vec![0];
        self.bands
            .iter()
            .for_each(|band| labels_before.push(labels_before[labels_before.len() - 1] + band.label_count));
        let label_in = |index: usize, at: usize| {
            let band = &self.bands[index];
            let run = run_at(&words[index * size..], &band.runs_before, at - index * size * 64);
            labels_before[index] + band.labels[run] as usize
        };
        let mut sets = Sets::new(labels_before[self.bands.len()]);
        for (index, first) in (0..words.len()).step_by(size).enumerate().skip(1) {
            for word in first..words.len().min(first + self.stride.div_ceil(64)) {
                each_link(words, self.stride, word, |at, earlier| {
                    if earlier < first * 64 {
                        sets.join(label_in(index, at), label_in(index - 1, earlier));
                    }
                });
            }
        }
        let (regions, _) = sets.into_labels();
        let open_sources = sources.iter().filter(|&&at| self.open.has(at));
        let wanted: Vec<u32> = open_sources.map(|&at| regions[label_in(at / 64 / size, at)]).collect();
        let is_wanted: Vec<bool> = regions.iter().map(|region| wanted.contains(region)).collect();

        let mut connected = words.clone();
        for ((words, band), &first) in connected.chunks_mut(size).zip(&self.bands).zip(&labels_before) {
            let is_wanted = &is_wanted[first..][..band.label_count];
            if !is_wanted.contains(&true) {
                words.fill(0);
            } else if is_wanted.contains(&false) {
                let mut labels = band.labels.iter();
                for word in words {
                    let runs = ones(run_starts(*word)).zip(&mut labels);
                    let starts =
                        runs.fold(0, |starts, (bit, &label)| starts | u64::from(is_wanted[label as usize]) << bit);
                    // Adding a run's first bit carries through the run, and clears it.
                    *word &= !word.wrapping_add(starts);
                }
            }
        }
        Bits(connected)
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
