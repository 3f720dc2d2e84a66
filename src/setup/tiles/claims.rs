//! Evidence for what each value is, and how it is weighed.

use crate::setup::code::Spot;

/// What a tile is to the game. It becomes a role only once the other tiles and the movement are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Floor,
    Ground,
    /// The code calls it only a tile.
    Tile,
    Tree,
    Wall,
    Ice,
    Water,
    Start,
    Crate,
    Target,
    CrateOnTarget,
    StartOnTarget,
    Item,
    Bonus,
    Key,
    Portal,
    Door,
    Goal,
    Ladder,
    OneWay,
    Device,
    Hazard,
    Enemy,
}

/// Why something is believed.
#[derive(Clone, Debug, PartialEq)]
pub enum Basis {
    /// `file:line`, and a word from there, if one tells.
    Cited(String),
    /// The levels alone suggest it.
    Shape(&'static str),
}

impl Basis {
    pub fn at(spot: Spot) -> Self {
        Self::Cited(spot.cite())
    }

    pub fn is_cited(&self) -> bool {
        matches!(self, Self::Cited(_))
    }

    pub fn words(&self) -> &str {
        match self {
            Self::Cited(words) => words,
            Self::Shape(words) => words,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub kind: Kind,
    /// From 1, a hint, to 10, where the code all but says so.
    pub weight: i32,
    pub basis: Basis,
}

/// By value.
#[derive(Clone)]
pub struct Claims(Vec<Vec<Claim>>);

impl Claims {
    pub fn new(values: usize) -> Self {
        Self(vec![Vec::new(); values])
    }

    pub fn add(&mut self, value: usize, (kind, weight): (Kind, i32), basis: Basis) {
        self.0[value].push(Claim { kind, weight, basis });
    }

    pub fn retain(&mut self, value: usize, keeps: impl FnMut(&mut Claim) -> bool) {
        self.0[value].retain_mut(keeps);
    }

    /// One for each kind, from the strongest down. Further claims add little, since code repeats itself.
    pub fn weighed(&self, value: usize) -> Vec<Claim> {
        let mut claims = self.0[value].clone();
        claims.sort_by_key(|claim| (claim.kind, -claim.weight));
        let sum = |alike: &[Claim]| {
            let cited = alike.iter().find(|claim| claim.basis.is_cited()).unwrap_or(&alike[0]);
            let support =
                alike[1..].iter().filter(|claim| claim.weight >= 3 && claim.basis != alike[0].basis).count().min(2);
            Claim { weight: alike[0].weight + support as i32, ..cited.clone() }
        };
        let mut weighed = Vec::from_iter(claims.chunk_by(|one, other| one.kind == other.kind).map(sum));
        weighed.sort_by_key(|claim| (-claim.weight, std::cmp::Reverse(claim.kind)));
        weighed
    }

    pub fn weight(&self, value: usize, kind: Kind) -> i32 {
        self.weighed(value).iter().find(|claim| claim.kind == kind).map_or(0, |claim| claim.weight)
    }

    pub fn is_cited(&self, value: usize) -> bool {
        self.0[value].iter().any(|claim| claim.basis.is_cited())
    }
}
