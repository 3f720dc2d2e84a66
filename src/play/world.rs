//! A board made ready to be played: what each cell does, and the few words that hold all that can change.

use indexmap::IndexSet;

use super::Aims;
use super::terrain::{GOAL, OPEN, Terrain, spring_height};
use crate::board::Cell;
use crate::format::{Movement, Role, Tile};
use crate::play::Grid;

/// Where a box was before it filled a pit.
pub const GONE: u32 = u32::MAX;
/// The first words of a state: how many required things are still to be collected, and how many targets to be covered.
pub const MISSING: usize = 0;
pub const BARE: usize = 1;

/// What a tile does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Behaviour {
    pub role: Role,
    /// An index into the world's links.
    pub link: usize,
    pub direction: (i64, i64),
    pub uses_key: bool,
    pub open: bool,
    pub slippery: bool,
    pub required: bool,
    pub spring: Option<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Link {
    /// The bit that says whether a key is held. The next says whether its switches are on.
    pub bit: u32,
    /// Where some door spends keys: the word that counts them, in place of that bit.
    pub counter: Option<usize>,
    /// For a search: the bits of its keys that are not required, and how many of those open all of its doors.
    spare_keys: Vec<u32>,
    enough_keys: usize,
    pub plates: Vec<u32>,
    pub gates: Vec<u32>,
    pub teleporters: Vec<u32>,
    pub landings: Vec<u32>,
}

impl Link {
    /// Once enough keys are taken, the rest count as gone, so that it makes no difference which they were.
    fn forget_spare_keys(&self, state: &mut State) {
        if self.spare_keys.iter().filter(|&&bit| state.is_set(bit)).count() >= self.enough_keys {
            for &bit in &self.spare_keys {
                state.words[bit as usize / 32] |= 1 << (bit % 32);
            }
        }
    }
}

/// All that can change, but for where the player is: counters, then bits, then the boxes' cells in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub words: Vec<u32>,
    /// A search reads and clears this, to tell a move that changes nothing without comparing.
    pub has_changed: bool,
}

impl State {
    pub fn is_set(&self, bit: u32) -> bool {
        self.words[bit as usize / 32] >> (bit % 32) & 1 == 1
    }

    pub fn flip(&mut self, bit: u32) {
        *self.word(bit as usize / 32) ^= 1 << (bit % 32);
    }

    pub fn word(&mut self, index: usize) -> &mut u32 {
        self.has_changed = true;
        &mut self.words[index]
    }
}

/// What the world is made for.
#[derive(Clone, Copy, PartialEq)]
pub enum Quest {
    /// The game as a person plays it.
    Play,
    /// The same for a search, which need not know which of several like keys were taken.
    Win,
    /// The goal wins, whatever has been collected.
    Goal,
    /// Nothing wins, and items are not told apart from floor. This shows where the player can get.
    Roam,
    GoTo(Cell),
}

pub struct World {
    pub grid: Grid,
    /// No box can be pushed.
    pub boxes_stay: bool,
    pub terrain: Terrain,
    /// By terrain index, an index into `behaviours`.
    kinds: Vec<u16>,
    behaviours: Vec<Behaviour>,
    /// By terrain index, the cell's first bit in a state. Empty where no cell has one.
    bits: Vec<u32>,
    pub links: Vec<Link>,
    pub boxes_from: usize,
    /// Whether boxes must be on targets to win.
    pub counts_targets: bool,
    pub start: u32,
    pub first_state: State,
    pub quest: Quest,
    pub has_goal: bool,
    pub has_aim: bool,
}

impl World {
    pub fn can_undo_every_move(&self) -> bool {
        self.grid.can_undo_every_move() && self.terrain.is(self.start as usize, OPEN)
    }

    /// `None` where the board is too large.
    pub fn new(grid: &Grid, quest: Quest) -> Option<Self> {
        let (format, aims) = (&grid.format, Aims::of(grid));
        let mut terrain = Terrain::new(grid, &aims)?;
        if let Quest::GoTo(cell) = quest {
            let end = terrain.standing_room(cell).map(|at| (at, terrain.flags[at] | GOAL));
            // A goal that blocks keeps nothing: it can be neither entered nor stood on.
            terrain.flags.iter_mut().for_each(|flags| *flags &= !GOAL);
            if let Some((at, flags)) = end {
                terrain.flags[at] = flags;
            }
        }
        let mut names: IndexSet<String> = IndexSet::new();
        let mut behaviour = |tile: &Tile| Behaviour {
            role: tile.role,
            link: if tile.role.partners().is_empty() { 0 } else { names.insert_full(tile.link.clone()).0 },
            direction: tile.direction.map_or((0, 0), |direction| direction.offset()),
            uses_key: tile.uses_key,
            open: tile.open,
            slippery: tile.slippery && Role::Ice.works_under(format.movement),
            required: tile.required && matches!(quest, Quest::Play | Quest::Win),
            spring: spring_height(format, tile),
        };
        // The first is for the cells that have no tile.
        let behaviours: Vec<Behaviour> =
            [Behaviour::default()].into_iter().chain(format.tiles.iter().map(&mut behaviour)).collect();
        let mut kinds = vec![0; terrain.flags.len()];
        for (y, row) in grid.rows.iter().enumerate() {
            let Some(at) = terrain.index(Cell::at(0, y)) else { break };
            row.translate(&mut kinds[at..at + row.len().min(grid.width)], |value| {
                grid.tile(value).map_or(0, |_| value.index() as u16 + 1)
            });
        }
        let (start, links) =
            (terrain.index(grid.start).unwrap_or(terrain.stride + 1) as u32, vec![Link::default(); names.len()]);
        let first_state = State { words: vec![0; 2], has_changed: false };
        let has_goal = aims.has_goal || matches!(quest, Quest::GoTo(_));
        let mut world = Self {
            grid: grid.clone(),
            boxes_stay: matches!(quest, Quest::GoTo(_)) && format.movement == Movement::Push,
            terrain,
            kinds,
            behaviours,
            bits: Vec::new(),
            links,
            boxes_from: 0,
            counts_targets: false,
            start,
            first_state,
            quest,
            has_goal,
            has_aim: false,
        };
        world.lay_out_state();
        Some(world)
    }

    fn lay_out_state(&mut self) {
        let words = &mut self.first_state.words;
        for door in self.behaviours.iter().filter(|door| door.role == Role::Door && door.uses_key) {
            self.links[door.link].counter.get_or_insert_with(|| {
                words.push(0);
                words.len() - 1
            });
        }
        let mut next_bit = words.len() as u32 * 32;
        let mut take = |bits: u32| {
            next_bit += bits;
            next_bit - bits
        };
        self.links.iter_mut().for_each(|link| link.bit = take(2));
        let (movement, mut boxes, mut targets, mut covered) = (self.grid.format.movement, Vec::new(), 0, 0);
        for (at, &kind) in (0..).zip(&self.kinds) {
            let tile = self.behaviours[usize::from(kind)];
            let is_spare_key = tile.role == Role::Key && !tile.required && self.quest != Quest::Play;
            let is_one_enough = is_spare_key && self.links[tile.link].counter.is_none();
            let bits = match tile.role {
                Role::Crumbling => 2,
                role => u32::from(tile.required || tile.uses_key || matches!(role, Role::Key | Role::Pit)),
            };
            if bits > 0 {
                self.bits.resize(self.kinds.len(), 0);
                self.bits[at as usize] = if is_one_enough { self.links[tile.link].bit } else { take(bits) };
            }
            words[MISSING] += u32::from(tile.required);
            if tile.role.is_box() {
                boxes.push(at);
            }
            (targets, covered) =
                (targets + u32::from(tile.role.is_target()), covered + u32::from(tile.role == Role::BoxOnTarget));
            match tile.role {
                Role::Key if is_spare_key && !is_one_enough => {
                    self.links[tile.link].spare_keys.push(self.bits[at as usize])
                }
                Role::Door => self.links[tile.link].enough_keys += 1,
                Role::Plate => self.links[tile.link].plates.push(at),
                Role::Gate => self.links[tile.link].gates.push(at),
                Role::Teleporter => self.links[tile.link].teleporters.push(at),
                Role::Landing => self.links[tile.link].landings.push(at),
                _ => {}
            }
        }
        if let (Some(need), Quest::Play | Quest::Win) = (self.grid.need, self.quest) {
            words[MISSING] = need.try_into().unwrap_or(u32::MAX);
        }
        let needed = match (self.quest, movement) {
            _ if boxes.is_empty() => 0,
            (Quest::Play | Quest::Win, Movement::Push) => targets.min(boxes.len() as u32).max(1),
            (Quest::Play | Quest::Win, _) => targets,
            _ => 0,
        };
        words[BARE] = if needed == 0 { 0 } else { needed - covered };
        self.has_aim = self.quest != Quest::Roam && (self.has_goal || words[MISSING] > 0 || needed > 0);
        self.counts_targets = needed > 0;
        self.boxes_from = (next_bit as usize).div_ceil(32);
        words.resize(self.boxes_from, 0);
        words.extend(boxes);
        let mut state = self.first_state.clone();
        self.pick_up(&mut state, self.start);
        self.first_state = state;
    }

    #[inline]
    pub fn tile(&self, at: u32) -> &Behaviour {
        &self.behaviours[usize::from(self.kinds[at as usize])]
    }

    pub fn cell(&self, at: u32) -> Cell {
        self.terrain.cell(at as usize)
    }

    pub fn beside(&self, at: u32, way: (i64, i64)) -> u32 {
        self.terrain.beside(at as usize, way) as u32
    }

    /// Set once a key or item is taken, a door is opened for good, or a pit is filled. The next is set once a cell has crumbled.
    pub fn bit(&self, at: u32) -> u32 {
        self.bits[at as usize]
    }

    pub fn boxes<'s>(&self, state: &'s State) -> &'s [u32] {
        &state.words[self.boxes_from..]
    }

    pub fn has_box(&self, state: &State, at: u32) -> bool {
        self.boxes(state).binary_search(&at).is_ok()
    }

    pub fn key_of(&self, link: usize) -> Option<&Tile> {
        self.behaviours[1..]
            .iter()
            .position(|tile| tile.role == Role::Key && tile.link == link)
            .map(|index| &self.grid.format.tiles[index])
    }

    pub fn keys_held(&self, state: &State, link: usize) -> u32 {
        let link = &self.links[link];
        link.counter.map_or_else(|| state.is_set(link.bit).into(), |word| state.words[word])
    }

    /// Takes the key or required item here, if it is still there.
    pub fn pick_up(&self, state: &mut State, at: u32) {
        let tile = self.tile(at);
        // Once there are enough, a search need not tell which more are taken.
        let is_wanted = tile.required && (state.words[MISSING] > 0 || self.quest == Quest::Play);
        if (is_wanted || tile.role == Role::Key) && !state.is_set(self.bit(at)) {
            state.flip(self.bit(at));
            state.words[MISSING] = state.words[MISSING].saturating_sub(tile.required.into());
            match self.links.get(tile.link).filter(|_| tile.role == Role::Key) {
                Some(link @ Link { counter: Some(word), .. }) => {
                    state.words[*word] += 1;
                    link.forget_spare_keys(state);
                }
                Some(link) if !state.is_set(link.bit) => state.flip(link.bit),
                _ => {}
            }
        }
    }

    /// Where a teleporter leads, if it has one place to lead to.
    pub fn destination(&self, at: u32) -> Option<u32> {
        let link = &self.links[self.tile(at).link];
        match (&link.landings[..], &link.teleporters[..]) {
            (&[landing], _) => Some(landing),
            ([], &[first, second]) => Some(if at == first { second } else { first }),
            _ => None,
        }
    }

    pub fn is_won(&self, state: &State, player: u32) -> bool {
        self.has_aim
            && state.words[MISSING] == 0
            && state.words[BARE] == 0
            && (!self.has_goal || self.terrain.is(player as usize, GOAL))
    }
}
