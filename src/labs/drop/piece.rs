//! The pieces, the bag that deals them, and how they turn.

use glam::{IVec2, ivec2};

use super::{
    DropConstants,
    board::Board,
    constants::Rounding,
    formulas::{self, KICKS, SHUFFLE},
    kinds::KINDS,
};
use crate::{
    formula::Probe,
    lab::{Random, saved},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub kind: usize,
    /// (column, row) from its top left corner.
    pub shape: Vec<IVec2>,
    /// That corner's place on the board.
    pub at: IVec2,
    /// How often a kick has lifted it.
    pub climbs: u32,
}

saved!(Piece {
    kind, shape in 0..=9, at, climbs,
} if |piece| piece.kind < KINDS.len() && !piece.shape.is_empty());

/// A turn as it was tried.
#[derive(Clone, Debug)]
pub struct Turn {
    pub before: Piece,
    /// Turned and centred, before any kick.
    pub turned: Piece,
    pub blocked: Vec<IVec2>,
    /// The first kick that fitted.
    pub taken: Option<IVec2>,
}

saved!(Turn { before, turned, blocked, taken });

impl Turn {
    pub fn result(&self) -> Option<Piece> {
        self.taken.map(|kick| Piece {
            climbs: self.turned.climbs + u32::from(kick.y < 0),
            ..self.turned.moved(kick)
        })
    }
}

/// The kicks in the order that they are tried.
pub fn kicks(k: &DropConstants) -> impl Iterator<Item = IVec2> {
    let columns =
        (0..=2 * k.kick_reach as i32).map(|place| if place % 2 == 0 { place / 2 } else { -(place + 1) / 2 });
    [0, -1].into_iter().flat_map(move |row| columns.clone().map(move |column| ivec2(column, row)))
}

impl Piece {
    pub fn new(kind: usize) -> Self {
        let rows = KINDS[kind].1.split('/').enumerate();
        let shape =
            rows.flat_map(|(y, row)| row.match_indices('X').map(move |(x, _)| ivec2(x as i32, y as i32)));
        Self { kind, shape: shape.collect(), at: IVec2::ZERO, climbs: 0 }
    }

    /// In the middle, and as high as leaves it room to turn.
    pub fn spawned(kind: usize, board: &Board) -> Self {
        let piece = Self::new(kind);
        let size = piece.size();
        piece.moved(ivec2(board.size().x - size.x, size.max_element() - size.y) / 2)
    }

    pub fn size(&self) -> IVec2 {
        self.shape.iter().copied().fold(IVec2::ZERO, IVec2::max) + 1
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.shape.iter().map(|&cell| cell + self.at)
    }

    pub fn moved(&self, by: IVec2) -> Self {
        Self { at: self.at + by, ..self.clone() }
    }

    pub fn fits(&self, by: IVec2, board: &Board) -> bool {
        self.cells().all(|cell| board.is_free(cell + by))
    }

    /// Returns whether there was room.
    pub fn try_move(&mut self, by: IVec2, board: &Board) -> bool {
        let fits = self.fits(by, board);
        self.at += by * i32::from(fits);
        fits
    }

    /// Where it would come to rest.
    pub fn landed(&self, board: &Board) -> Self {
        let mut piece = self.clone();
        while piece.try_move(IVec2::Y, board) {}
        piece
    }

    /// Its cells after a quarter turn clockwise, still in the square that they turned in.
    pub fn turned_in_square(&self, probe: Probe) -> Vec<IVec2> {
        let size = self.size().as_dvec2();
        let side = formulas::square(probe, size.x, size.y);
        self.shape
            .iter()
            .map(|cell| formulas::turned_cell(probe, side, cell.x.into(), cell.y.into()).as_ivec2())
            .collect()
    }

    pub fn turn(&self, probe: Probe, k: &DropConstants, board: &Board) -> Turn {
        probe.line(KICKS, 0);
        let cells = self.turned_in_square(probe);
        let corner = cells.iter().copied().fold(IVec2::MAX, IVec2::min);
        let mut turned =
            Self { shape: cells.into_iter().map(|cell| cell - corner).collect(), ..self.clone() };
        for axis in [1, 0] {
            let slack = formulas::slack(probe, self.size()[axis].into(), turned.size()[axis].into());
            turned.at[axis] += match k.rounding {
                Rounding::TowardZero => formulas::shift(probe, slack),
                Rounding::Floor => formulas::floored_shift(probe, slack),
            } as i32;
        }
        let allowed = || kicks(k).filter(|kick| kick.y == 0 || self.climbs < k.most_climbs);
        let blocked: Vec<IVec2> = allowed().take_while(|&kick| !turned.fits(kick, board)).collect();
        let taken = allowed().nth(blocked.len());
        probe.line(KICKS, taken.map_or(3, |kick| if kick.y == 0 { 1 } else { 2 }));
        Turn { before: self.clone(), turned, blocked, taken }
    }
}

/// Kinds in the order that they are dealt.
#[derive(Clone, Debug)]
pub struct Bag {
    pub kinds: Vec<usize>,
    /// Always fewer than there are, so that the next piece can be shown.
    pub dealt: usize,
}

saved!(Bag { kinds, dealt } if |bag| bag.dealt < bag.kinds.len() && bag.kinds.iter().all(|&kind| kind < KINDS.len()));

impl Bag {
    pub fn shuffled(probe: Probe, k: &DropConstants, random: &mut Random) -> Self {
        let copies = |kind| std::iter::repeat_n(kind, if kind < 2 { k.small_copies as usize } else { 1 });
        let mut kinds: Vec<usize> = (0..KINDS.len()).flat_map(copies).collect();
        for place in (1..kinds.len()).rev() {
            kinds.swap(place, formulas::swap_with(probe, random.unit(), place as f64) as usize);
        }
        probe.line(SHUFFLE, 2);
        Self { kinds, dealt: 0 }
    }

    pub fn next(&self) -> usize {
        self.kinds[self.dealt]
    }

    pub fn deal(&mut self, probe: Probe, k: &DropConstants, random: &mut Random) -> usize {
        probe.line(SHUFFLE, 3);
        let kind = self.next();
        self.dealt += 1;
        if self.dealt == self.kinds.len() {
            *self = Self::shuffled(probe, k, random);
        }
        kind
    }
}
