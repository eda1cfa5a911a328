//! Which body is in which slot, and what stays the same about it. A slot is an index in the solver's arrays.

use super::{
    jacobian::InverseMass,
    tiles::{SIDES, TILE, is_body, partition, side_in, tile_of},
};
use crate::{Body, BodyId, BodyType, Material, Shape, simd::Vector, trace::Party};

/// Every step compares it with the body, so it has only the digits that the solver uses.
#[derive(Clone, Copy, PartialEq)]
pub struct BodyDef {
    pub id: BodyId,
    /// A ball has only a radius, and a brick none.
    pub half_size: Vector<f32>,
    pub radius: f32,
    pub body_type: BodyType,
    pub mass: f32,
    /// Its own restitution, friction and static friction; negative where it has none.
    material: [f32; 3],
    /// Whether its contacts may assume that it lies square to the axes.
    pub upright: bool,
    /// Whether it is a wedge or an arc.
    other_shape: bool,
}

impl BodyDef {
    #[inline]
    pub fn of(body: &Body, rotation: bool) -> Self {
        let Body { id, body_type, .. } = *body;
        let (half_size, radius, other_shape) = match body.shape {
            Shape::Ball { radius, .. } => (Vector::default(), radius as f32, false),
            Shape::Brick { half_size } => (half_size.into(), 0.0, false),
            other => (other.half_size().into(), 0.0, true),
        };
        let Material { restitution, friction, static_friction } = body.material;
        let material = [restitution, friction, static_friction].map(|own| own.map_or(-1.0, |it| it as f32));
        let upright = !rotation && (body.angle == 0.0 || radius > 0.0);
        Self { id, half_size, radius, body_type, mass: body.mass as f32, material, upright, other_shape }
    }

    pub fn material(&self) -> Material {
        let [restitution, friction, static_friction] =
            self.material.map(|own| (own >= 0.0).then_some(own.into()));
        Material { restitution, friction, static_friction }
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// `None` for a side, or where it is vacant.
    def: Option<BodyDef>,
    /// Its body's index in the world.
    body: u32,
    inverse_mass: f32,
    inverse_inertia: f32,
}

#[derive(Clone, Default)]
pub struct BodyTable {
    slots: Vec<Slot>,
    pub slot_of_body: Vec<u32>,
    /// By tile, how many of its slots have been in use.
    pub filled: Vec<usize>,
    /// Whether any body has not been upright.
    pub tilted: bool,
    /// By slot, the wedges and arcs. Empty until there is one.
    shapes: Vec<Option<Shape>>,
    /// The pairs that do not collide, in order.
    pub pinned: Vec<[BodyId; 2]>,
}

/// The slots that differ after an edit.
#[derive(Default)]
pub struct Edits {
    pub removed: Vec<u32>,
    pub changed: Vec<u32>,
    pub added: Vec<u32>,
}

impl BodyTable {
    pub fn new(bodies: &[Body], pinned: Vec<[BodyId; 2]>, rotation: bool) -> Self {
        let tiles = partition(bodies);
        let capacity = match &tiles[..] {
            [only] => (SIDES.len() + only.len()).next_power_of_two(),
            _ => tiles.len() * TILE,
        };
        let mut table = Self {
            slots: vec![Slot::default(); capacity],
            slot_of_body: vec![0; bodies.len()],
            filled: vec![SIDES.len(); tiles.len()],
            pinned,
            ..Self::default()
        };
        for (tile, members) in tiles.into_iter().enumerate() {
            for (slot, index) in (tile * TILE + SIDES.len()..).zip(members) {
                table.define(slot as u32, index as usize, bodies, rotation);
            }
        }
        table
    }

    fn define(&mut self, slot: u32, index: usize, bodies: &[Body], rotation: bool) {
        let (body, def) = (&bodies[index], BodyDef::of(&bodies[index], rotation));
        let turns = rotation && body.body_type == BodyType::Dynamic;
        self.slots[slot as usize] = Slot {
            def: Some(def),
            body: index as u32,
            inverse_mass: body.inverse_mass() as f32,
            inverse_inertia: if turns { body.moment_of_inertia().recip() as f32 } else { 0.0 },
        };
        self.slot_of_body[index] = slot;
        self.filled[tile_of(slot)] = self.filled[tile_of(slot)].max(slot as usize % TILE + 1);
        self.tilted |= !def.upright;
        if def.other_shape {
            self.shapes.resize(self.slots.len(), None);
            self.shapes[slot as usize] = Some(body.shape);
        }
    }

    /// The table for these bodies, in which a new one goes into the tile that `tile_for` names. `None` if that is full,
    /// or so much has changed that the slots are better handed out anew.
    pub fn edited(
        &self,
        bodies: &[Body],
        rotation: bool,
        tile_for: impl Fn(&Body) -> usize,
    ) -> Option<(Self, Edits)> {
        let mut table = self.clone();
        table.edit(bodies, rotation, tile_for).map(|edits| (table, edits))
    }

    fn edit(&mut self, bodies: &[Body], rotation: bool, tile_for: impl Fn(&Body) -> usize) -> Option<Edits> {
        const MOST_ADDED: usize = 64;
        let before = std::mem::replace(&mut self.slot_of_body, vec![0; bodies.len()]);
        let (mut edits, mut new, mut before) = (Edits::default(), Vec::new(), before.into_iter().peekable());
        for (index, body) in bodies.iter().enumerate() {
            while let Some(slot) = before.next_if(|&slot| self.id(slot) < Some(body.id)) {
                edits.removed.push(slot);
            }
            match before.next_if(|&slot| self.id(slot) == Some(body.id)) {
                Some(slot) if self.def(slot) == Some(&BodyDef::of(body, rotation)) => {
                    (self.slot_of_body[index], self.slots[slot as usize].body) = (slot, index as u32);
                }
                // A pair's order depends on which of its bodies is a ball.
                Some(slot)
                    if self.def(slot).is_some_and(|def| def.radius > 0.0)
                        != matches!(body.shape, Shape::Ball { .. }) =>
                {
                    edits.removed.push(slot);
                    new.push(index);
                }
                Some(slot) => {
                    self.define(slot, index, bodies, rotation);
                    edits.changed.push(slot);
                }
                None => new.push(index),
            }
        }
        edits.removed.extend(before);
        if new.len() > MOST_ADDED || edits.removed.len() > bodies.len() {
            return None;
        }
        edits.removed.iter().for_each(|&slot| self.slots[slot as usize] = Slot::default());
        for index in new {
            let first = tile_for(&bodies[index]) * TILE;
            let mut slots = first as u32..self.slots.len().min(first + TILE) as u32;
            let slot = slots.find(|&slot| is_body(slot) && self.def(slot).is_none())?;
            self.define(slot, index, bodies, rotation);
            edits.added.push(slot);
        }
        Some(edits)
    }

    /// A power of two.
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn def(&self, slot: u32) -> Option<&BodyDef> {
        self.slots[slot as usize].def.as_ref()
    }

    pub fn id(&self, slot: u32) -> Option<BodyId> {
        self.def(slot).map(|def| def.id)
    }

    /// The index in the world of a slot's body.
    #[inline]
    pub fn body_in(&self, slot: u32) -> usize {
        self.slots[slot as usize].body as usize
    }

    pub fn slot_of(&self, id: BodyId) -> Option<u32> {
        let found = self.slot_of_body.binary_search_by_key(&Some(id), |&slot| self.id(slot));
        found.ok().map(|body| self.slot_of_body[body])
    }

    pub fn party(&self, slot: u32) -> Party {
        side_in(slot).map_or_else(|| Party::Body(self.id(slot).expect("the slot is in use")), Party::Side)
    }

    #[inline]
    pub fn has_other_shapes(&self) -> bool {
        !self.shapes.is_empty()
    }

    #[inline]
    pub fn has_other_shape(&self, pair: [u32; 2]) -> bool {
        self.has_other_shapes() && pair.iter().any(|&slot| self.def(slot).is_some_and(|def| def.other_shape))
    }

    /// Of a body that has a pair with a wedge or an arc in it.
    pub fn shape(&self, slot: u32) -> Shape {
        let def = self.def(slot).expect("a side has no shape");
        match self.shapes[slot as usize] {
            Some(shape) if def.other_shape => shape,
            _ if def.radius > 0.0 => Shape::Ball { radius: def.radius.into(), inertia: 0.0 },
            _ => Shape::Brick { half_size: def.half_size.into() },
        }
    }

    pub fn are_pinned(&self, pair: [u32; 2]) -> bool {
        !self.pinned.is_empty() && {
            let [a, b] = pair.map(|slot| self.id(slot));
            a.zip(b).is_some_and(|(a, b)| self.pinned.binary_search(&[a.min(b), a.max(b)]).is_ok())
        }
    }

    #[inline]
    pub fn is_dynamic(&self, slot: u32) -> bool {
        self.slots[slot as usize].inverse_mass > 0.0
    }

    #[inline]
    pub fn inverse_mass(&self, pair: [u32; 2]) -> InverseMass<f32> {
        let slots = pair.map(|slot| &self.slots[slot as usize]);
        InverseMass {
            linear: slots.map(|slot| slot.inverse_mass),
            angular: slots.map(|slot| slot.inverse_inertia),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..]) + size_of_val(&self.slot_of_body[..]) + size_of_val(&self.shapes[..])
    }
}
