//! A board made ready to be played: what each cell does, and the few words that hold all that can change.

use indexmap::IndexSet;

use super::Aims;
use super::terrain::{GOAL, OPEN, Terrain, spring_height};
use crate::board::{Board, Cell};
use crate::format::{Movement, Role, Tile};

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
    pub plates: Vec<u32>,
    pub gates: Vec<u32>,
    pub teleporters: Vec<u32>,
    pub landings: Vec<u32>,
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

/// What it takes to win, where that is not what the board says.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Quest {
    #[default]
    Win,
    /// Nothing wins, and items are not told apart from floor. This shows where the player can get.
    Roam,
    GoTo(Cell),
}

pub struct World<'a> {
    pub board: &'a Board,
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

/// Whether a search of the board must follow the state of the game.
pub fn has_mechanics(board: &Board) -> bool {
    let format = &board.format;
    let walks = matches!(format.movement, Movement::FourWay | Movement::EightWay);
    let slides = Role::Ice.works_under(format.movement);
    format.movement != Movement::None
        && board.has_tile(|tile| {
            format.working_role(tile).is_mechanic() || (tile.slippery && slides) || (walks && tile.role.is_box())
        })
}

impl<'a> World<'a> {
    /// Whether no move can take away a way that there was.
    pub fn can_undo_every_move(&self) -> bool {
        let board = self.board;
        let is_lasting = |tile: &Tile| {
            tile.slippery
                || tile.uses_key
                || tile.role.is_box()
                || (tile.role.is_mechanic()
                    && !matches!(tile.role, Role::Key | Role::Door | Role::Unmodelled | Role::Pit))
        };
        board.format.movement != Movement::Jump && !board.has_tile(is_lasting)
    }

    /// `None` where the board is too large.
    pub fn new(board: &'a Board, quest: Quest) -> Option<Self> {
        let (format, aims) = (&board.format, Aims::of(board));
        let mut terrain = Terrain::new(board, &aims)?;
        if let Quest::GoTo(cell) = quest {
            terrain.flags.iter_mut().filter(|flags| **flags & OPEN != 0).for_each(|flags| *flags &= !GOAL);
            terrain.index(cell).into_iter().for_each(|at| terrain.flags[at] |= GOAL);
        }
        let mut names: IndexSet<&str> = IndexSet::new();
        let mut behaviour = |tile: &'a Tile| Behaviour {
            role: format.working_role(tile),
            link: if tile.role.partners().is_empty() { 0 } else { names.insert_full(&tile.link).0 },
            direction: tile.direction.map_or((0, 0), |direction| direction.offset()),
            uses_key: tile.uses_key,
            open: tile.open,
            slippery: tile.slippery && Role::Ice.works_under(format.movement),
            required: tile.required && quest == Quest::Win,
            spring: spring_height(format, tile),
        };
        // The first is for the cells that have no tile.
        let behaviours: Vec<Behaviour> =
            [Behaviour::default()].into_iter().chain(format.tiles.iter().map(&mut behaviour)).collect();
        let mut kinds = vec![0; terrain.flags.len()];
        for (y, row) in board.rows.iter().enumerate() {
            let Some(at) = terrain.index(Cell::at(0, y)) else { break };
            row.translate(&mut kinds[at..at + row.len().min(board.width)], |value| {
                board.tile(value).map_or(0, |_| value.index() as u16 + 1)
            });
        }
        let (start, links) = (
            terrain.index(super::start(board)).unwrap_or(terrain.stride + 1) as u32,
            vec![Link::default(); names.len()],
        );
        let first_state = State { words: vec![0; 2], has_changed: false };
        let has_goal = aims.has_goal || matches!(quest, Quest::GoTo(_));
        let mut world = Self {
            board,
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
        let (movement, mut boxes, mut targets, mut covered) = (self.board.format.movement, Vec::new(), 0, 0);
        for (at, &kind) in (0..).zip(&self.kinds) {
            let tile = self.behaviours[usize::from(kind)];
            let bits = match tile.role {
                Role::Crumbling => 2,
                role => u32::from(tile.required || tile.uses_key || matches!(role, Role::Key | Role::Pit)),
            };
            if bits > 0 {
                self.bits.resize(self.kinds.len(), 0);
                self.bits[at as usize] = take(bits);
            }
            words[MISSING] += u32::from(tile.required);
            boxes.extend((tile.role.is_box() && movement != Movement::Jump).then_some(at));
            (targets, covered) =
                (targets + u32::from(tile.role.is_target()), covered + u32::from(tile.role == Role::BoxOnTarget));
            match tile.role {
                Role::Plate => self.links[tile.link].plates.push(at),
                Role::Gate => self.links[tile.link].gates.push(at),
                Role::Teleporter => self.links[tile.link].teleporters.push(at),
                Role::Landing => self.links[tile.link].landings.push(at),
                _ => {}
            }
        }
        let needed = match (self.quest, movement) {
            (Quest::Win, _) if boxes.is_empty() => 0,
            (Quest::Win, Movement::Push) => targets.min(boxes.len() as u32).max(1),
            (Quest::Win, _) => targets,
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

    pub fn beside(&self, at: u32, (dx, dy): (i64, i64)) -> u32 {
        (i64::from(at) + dx + dy * self.terrain.stride as i64) as u32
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
            .map(|index| &self.board.format.tiles[index])
    }

    pub fn keys_held(&self, state: &State, link: usize) -> u32 {
        let link = &self.links[link];
        link.counter.map_or_else(|| state.is_set(link.bit).into(), |word| state.words[word])
    }

    /// Takes the key or required item here, if it is still there.
    pub fn pick_up(&self, state: &mut State, at: u32) {
        let tile = self.tile(at);
        if (tile.required || tile.role == Role::Key) && !state.is_set(self.bit(at)) {
            state.flip(self.bit(at));
            state.words[MISSING] -= u32::from(tile.required);
            match self.links.get(tile.link).filter(|_| tile.role == Role::Key) {
                Some(Link { counter: Some(word), .. }) => state.words[*word] += 1,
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
