//! Sets of places along the x axis.

/// The places `lo`, `lo + step`, and so on up to `hi`. With a step of 1 that is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub lo: i64,
    pub hi: i64,
}

impl Span {
    pub fn at(x: i64) -> Self {
        Self { lo: x, hi: x }
    }

    pub fn contains(self, x: i64) -> bool {
        (self.lo..=self.hi).contains(&x)
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.lo <= other.hi && other.lo <= self.hi
    }

    pub fn shifted(self, distance: i64) -> Self {
        Self { lo: self.lo + distance, hi: self.hi + distance }
    }

    pub fn widened(self, distance: i64) -> Self {
        Self { lo: self.lo - distance, hi: self.hi + distance }
    }

    /// Its places from `lo` to `hi`.
    #[inline]
    pub fn between(self, lo: i64, hi: i64, step: i64) -> Option<Self> {
        if lo > self.hi || hi < self.lo {
            return None;
        }
        let whole_steps = |distance: i64| if distance > 0 { (distance + step - 1) / step * step } else { 0 };
        let part = Self { lo: self.lo + whole_steps(lo - self.lo), hi: self.hi - whole_steps(self.hi - hi) };
        (part.lo <= part.hi).then_some(part)
    }

    /// Its places in `range`, and beyond it in as many steps as fit there.
    pub fn filling(self, range: Span, step: i64) -> Self {
        Self { lo: self.lo - (self.lo - range.lo) / step * step, hi: self.hi + (range.hi - self.hi) / step * step }
    }

    /// Gives `each` its parts from left to right, with the range that a part is in. The ranges are in order of `lo`.
    #[inline]
    pub fn divide<T>(self, step: i64, ranges: impl Iterator<Item = (Span, T)>, mut each: impl FnMut(Span, Option<T>)) {
        let mut rest = self;
        for (range, what) in ranges {
            let Some(inside) = rest.between(range.lo, range.hi, step) else { continue };
            if rest.lo < inside.lo {
                each(Span { lo: rest.lo, hi: inside.lo - step }, None);
            }
            each(inside, Some(what));
            if inside.hi == rest.hi {
                return;
            }
            rest.lo = inside.hi + step;
        }
        each(rest, None);
    }
}

/// Spans in order, with gaps between them.
#[derive(Clone, Debug, Default)]
pub struct Spans(Vec<Span>);

impl Spans {
    fn near(&self, span: Span) -> std::ops::Range<usize> {
        let first = self.0.partition_point(|known| known.hi < span.lo);
        first..first + self.0[first..].partition_point(|known| known.lo <= span.hi)
    }

    pub fn overlapping(&self, span: Span) -> &[Span] {
        &self.0[self.near(span)]
    }

    pub fn covers(&self, span: Span) -> bool {
        self.overlapping(span).first().is_some_and(|known| known.lo <= span.lo && span.hi <= known.hi)
    }

    /// It joins those that are within a step of it.
    pub fn insert(&mut self, span: Span, step: i64) {
        let near = self.near(span.widened(step));
        let join = |all: Span, known: &Span| Span { lo: all.lo.min(known.lo), hi: all.hi.max(known.hi) };
        let joined = self.0[near.clone()].iter().fold(span, join);
        self.0.splice(near, [joined]);
    }
}
