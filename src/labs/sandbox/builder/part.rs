//! The part of the scene that is selected for building.

use super::palette::is_building;
use crate::{
    draw::View,
    lab::Entry,
    labs::sandbox::{selection::Selection, state::Sandbox},
    physics::BodyId,
    schema::ObjectId,
};

/// Each holds a place in its list.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Body(usize),
    Group(usize),
    Joint(usize),
    Force(usize),
}

/// In an `ObjectId` these stand where a `Selection` has its body. No body has such an id.
const JOINT: u32 = u32::MAX;
const FORCE: u32 = u32::MAX - 1;

impl Part {
    pub fn selected(sandbox: &Sandbox, view: &View) -> Option<Self> {
        let ObjectId(id) = view.selection.filter(|_| is_building(view))?;
        let index = (id >> 32) as usize;
        match id as u32 {
            JOINT => (index < sandbox.scene.joints.len()).then_some(Self::Joint(index)),
            FORCE => (index < sandbox.scene.forces.len()).then_some(Self::Force(index)),
            _ => Self::of(sandbox.origin(sandbox.selected(view.selection)?.body())?),
        }
    }

    pub fn of(Entry { list, index }: Entry) -> Option<Self> {
        let parts = [Self::Body, Self::Group, Self::Joint, Self::Force];
        parts.into_iter().map(|part| part(index)).find(|part| part.entry().list == list)
    }

    pub fn entry(self) -> Entry {
        let (list, index) = match self {
            Self::Body(index) => ("bodies", index),
            Self::Group(index) => ("groups", index),
            Self::Joint(index) => ("joints", index),
            Self::Force(index) => ("forces", index),
        };
        Entry { list, index }
    }

    pub fn object(self, sandbox: &Sandbox) -> ObjectId {
        match self {
            Self::Body(index) => Selection::Body(BodyId(index as u32)).into(),
            Self::Group(index) => Selection::Body(BodyId(sandbox.ends[index])).into(),
            Self::Joint(index) => ObjectId((index as u64) << 32 | u64::from(JOINT)),
            Self::Force(index) => ObjectId((index as u64) << 32 | u64::from(FORCE)),
        }
    }
}
