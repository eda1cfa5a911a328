//! What the formulas follow: a body, or the contact between two things.

use crate::{
    physics::{BodyId, Side, trace::Party},
    schema::ObjectId,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Body(BodyId),
    Contact(Party, BodyId),
}

const SIDES: [Side; 4] = [Side::Floor, Side::Left, Side::Right, Side::Ceiling];

impl Selection {
    pub fn body(self) -> BodyId {
        let (Self::Body(body) | Self::Contact(_, body)) = self;
        body
    }

    /// Whether the contact of `a` and `b` is this one, or one of this body's.
    pub fn covers(self, a: Party, b: BodyId) -> bool {
        match self {
            Self::Body(body) => b == body || a == Party::Body(body),
            Self::Contact(other, body) => {
                (a, b) == (other, body) || (a, Party::Body(b)) == (Party::Body(body), other)
            }
        }
    }
}

/// The contacts that the formulas are worked out for.
#[derive(Clone, Copy)]
pub enum ContactFilter {
    None,
    All,
    Only(Selection),
}

impl ContactFilter {
    pub fn accepts(self, a: Party, b: BodyId) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::Only(selection) => selection.covers(a, b),
        }
    }
}

/// The low half is the body. The high half is 0 for no contact, then the four sides, then the other bodies.
impl From<Selection> for ObjectId {
    fn from(selection: Selection) -> Self {
        let other = match selection {
            Selection::Body(_) => 0,
            Selection::Contact(Party::Side(side), _) => 1 + side as u64,
            Selection::Contact(Party::Body(other), _) => 1 + SIDES.len() as u64 + u64::from(other.0),
        };
        Self(other << 32 | u64::from(selection.body().0))
    }
}

impl From<ObjectId> for Selection {
    fn from(ObjectId(id): ObjectId) -> Self {
        let body = BodyId(id as u32);
        let Some(other) = ((id >> 32) as usize).checked_sub(1) else { return Self::Body(body) };
        let other = SIDES
            .get(other)
            .map_or_else(|| Party::Body(BodyId((other - SIDES.len()) as u32)), |&side| Party::Side(side));
        Self::Contact(other, body)
    }
}
