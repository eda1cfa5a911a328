//! Structs that describe their own fields. One declaration gives a value its preset key, range check,
//! control, `--set` and line in the docs.

use std::{any::Any, fmt::Debug};

use glam::DVec2;

use super::{Field, Kind, Rgb};

/// A field's value, type-erased. Counts, flags and choices are numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Number(f64),
    Pair(DVec2),
    Pairs(Vec<DVec2>),
    Text(String),
    Words(Vec<String>),
}

/// The place where a record keeps one field.
pub trait Slot {
    /// `None` for an optional value that is absent, and for a list of records.
    fn get(&self) -> Option<Data>;
    /// Takes data of the slot's own kind, already checked against its field.
    fn set(&mut self, data: Data);
    /// Makes an optional value absent.
    fn unset(&mut self);
    fn is_optional(&self) -> bool;
    fn list(&self) -> Option<&dyn List>;
    fn list_mut(&mut self) -> Option<&mut dyn List>;
}

/// A type that a field can have.
pub trait Stored: Sized {
    const KIND: Kind;
    fn to_data(&self) -> Option<Data>;
    fn from_data(data: Data) -> Option<Self>;
    fn absent() -> Option<Self> {
        None
    }
    fn as_list(&self) -> Option<&dyn List> {
        None
    }
    fn as_list_mut(&mut self) -> Option<&mut dyn List> {
        None
    }
}

impl<T: Stored> Slot for T {
    fn get(&self) -> Option<Data> {
        self.to_data()
    }
    fn set(&mut self, data: Data) {
        *self = T::from_data(data).expect("the data was checked against the field");
    }
    fn unset(&mut self) {
        if let Some(absent) = T::absent() {
            *self = absent;
        }
    }
    fn is_optional(&self) -> bool {
        T::absent().is_some()
    }
    fn list(&self) -> Option<&dyn List> {
        self.as_list()
    }
    fn list_mut(&mut self) -> Option<&mut dyn List> {
        self.as_list_mut()
    }
}

macro_rules! stored {
    ($($type:ty: $kind:ident as $data:ident, $to:expr, $from:expr;)*) => {$(
        impl Stored for $type {
            const KIND: Kind = Kind::$kind;
            fn to_data(&self) -> Option<Data> {
                Some(Data::$data($to(self.clone())))
            }
            fn from_data(data: Data) -> Option<Self> {
                if let Data::$data(value) = data { $from(value) } else { None }
            }
        }
    )*};
}

stored! {
    f64: Number as Number, f64::from, Some;
    u32: Whole as Number, f64::from, |number| Some(number as u32);
    u64: Whole as Number, |count| count as f64, |number| Some(number as u64);
    bool: Flag as Number, f64::from, |number| Some(number != 0.0);
    DVec2: Pair as Pair, DVec2::from, Some;
    Vec<DVec2>: Pairs as Pairs, Vec::from, Some;
    String: Text as Text, String::from, Some;
    Rgb: Colour as Text, Rgb::name, |name: String| Rgb::parse(&name);
    Vec<String>: Words as Words, Vec::from, Some;
}

/// A number, or the text of a formula that its lab will parse.
#[derive(Clone, Debug, PartialEq)]
pub enum NumberOrFormula {
    Number(f64),
    Formula(String),
}

impl From<f64> for NumberOrFormula {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl Stored for NumberOrFormula {
    const KIND: Kind = Kind::Formula;
    fn to_data(&self) -> Option<Data> {
        Some(match self {
            Self::Number(number) => Data::Number(*number),
            Self::Formula(text) => Data::Text(text.clone()),
        })
    }
    fn from_data(data: Data) -> Option<Self> {
        match data {
            Data::Number(number) => Some(Self::Number(number)),
            Data::Text(text) => Some(Self::Formula(text)),
            _ => None,
        }
    }
}

impl<T: Stored> Stored for Option<T> {
    const KIND: Kind = T::KIND;
    fn to_data(&self) -> Option<Data> {
        self.as_ref()?.to_data()
    }
    fn from_data(data: Data) -> Option<Self> {
        T::from_data(data).map(Some)
    }
    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Declared> Stored for Vec<T> {
    const KIND: Kind = Kind::List(T::FIELDS);
    fn to_data(&self) -> Option<Data> {
        None
    }
    fn from_data(_: Data) -> Option<Self> {
        None
    }
    fn as_list(&self) -> Option<&dyn List> {
        Some(self)
    }
    fn as_list_mut(&mut self) -> Option<&mut dyn List> {
        Some(self)
    }
}

/// A list of records of one type.
pub trait List {
    fn count(&self) -> usize;
    fn item(&self, index: usize) -> &dyn Record;
    fn item_mut(&mut self, index: usize) -> &mut dyn Record;
    /// Makes it `count` records with default values.
    fn reset(&mut self, count: usize);
    /// A record with default values.
    fn blank(&self) -> Box<dyn Record>;
    fn duplicate(&mut self, index: usize);
    fn delete(&mut self, index: usize);
}

impl<T: Declared> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }
    fn item(&self, index: usize) -> &dyn Record {
        &self[index]
    }
    fn item_mut(&mut self, index: usize) -> &mut dyn Record {
        &mut self[index]
    }
    fn reset(&mut self, count: usize) {
        *self = vec![T::default(); count];
    }
    fn blank(&self) -> Box<dyn Record> {
        Box::new(T::default())
    }
    fn duplicate(&mut self, index: usize) {
        self.push(self[index].clone());
    }
    fn delete(&mut self, index: usize) {
        self.remove(index);
    }
}

/// A struct made by `record!` or `constants!`.
pub trait Declared: Clone + Debug + Default + PartialEq + Send + Sync + 'static {
    const FIELDS: &'static [Field];
    fn slots(&self) -> impl Iterator<Item = &dyn Slot>;
    fn slots_mut(&mut self) -> impl Iterator<Item = &mut dyn Slot>;
}

/// Any declared struct, seen through its fields.
pub trait Record: Any + Debug + Send + Sync {
    fn fields(&self) -> &'static [Field];
    fn slot(&self, index: usize) -> &dyn Slot;
    fn slot_mut(&mut self, index: usize) -> &mut dyn Slot;
    fn boxed(&self) -> Box<dyn Record>;
    fn equals(&self, other: &dyn Record) -> bool;

    fn number(&self, index: usize) -> Option<f64> {
        f64::from_data(self.slot(index).get()?)
    }

    /// Its `name` field. The numbers of a named record can be set like constants, as in `A.mass`.
    fn name(&self) -> Option<String> {
        String::from_data(self.slot(Field::find(self.fields(), "name")?).get()?)
    }

    /// The field that says which thing it is about, if it is one of a fixed set.
    fn identity(&self) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.identifies)
    }

    /// Whether the condition of one of its fields holds. A condition on an absent value always holds.
    fn applies(&self, field: &Field) -> bool {
        field.condition.is_none_or(|condition| {
            let index = Field::find(self.fields(), condition.key).expect("a condition names a field");
            self.number(index).is_none_or(|value| condition.holds(&self.fields()[index..=index], &[value]))
        })
    }

    /// The values of a record of constants, which are all numbers.
    fn numbers(&self) -> Vec<f64> {
        (0..self.fields().len()).filter_map(|index| self.number(index)).collect()
    }
}

impl<T: Declared> Record for T {
    fn fields(&self) -> &'static [Field] {
        T::FIELDS
    }
    fn slot(&self, index: usize) -> &dyn Slot {
        self.slots().nth(index).expect("every field has a slot")
    }
    fn slot_mut(&mut self, index: usize) -> &mut dyn Slot {
        self.slots_mut().nth(index).expect("every field has a slot")
    }
    fn boxed(&self) -> Box<dyn Record> {
        Box::new(self.clone())
    }
    fn equals(&self, other: &dyn Record) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

impl PartialEq for dyn Record {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self, other) || self.equals(other)
    }
}

/// The scene of a lab that has none.
impl Declared for () {
    const FIELDS: &'static [Field] = &[];
    fn slots(&self) -> impl Iterator<Item = &dyn Slot> {
        std::iter::empty()
    }
    fn slots_mut(&mut self) -> impl Iterator<Item = &mut dyn Slot> {
        std::iter::empty()
    }
}

/// What `constants!` and `record!` share. The member in square brackets is no field.
macro_rules! declare {
    ([$($member:ident: $member_type:ty)?] $(#[$attribute:meta])* pub struct $name:ident {$(
        $group:literal {$($(#[doc = $help:literal])+ $key:ident: $type:ty = $default:expr, $field:expr;)*}
    )*}) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($($(#[doc = $help])+ pub $key: $type,)*)*
            $(pub $member: $member_type,)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($($key: $default,)*)* $($member: Default::default())? }
            }
        }

        impl $crate::schema::Declared for $name {
            #[allow(clippy::large_stack_arrays, reason = "It is in static memory.")]
            const FIELDS: &'static [$crate::schema::Field] = &[$($(
                $field.declared(stringify!($key), <$type as $crate::schema::Stored>::KIND, $group, concat!($($help),+)),
            )*)*];

            fn slots(&self) -> impl Iterator<Item = &dyn $crate::schema::Slot> {
                [$($(&self.$key as &dyn $crate::schema::Slot,)*)*].into_iter()
            }

            fn slots_mut(&mut self) -> impl Iterator<Item = &mut dyn $crate::schema::Slot> {
                [$($(&mut self.$key as &mut dyn $crate::schema::Slot,)*)*].into_iter()
            }
        }
    };
}
pub(crate) use declare;

/// Declares a lab's constants, in groups: `"Heading" { /// Help. key: type = default, field; }`.
/// The group `""` is always in view. Types are `f64`, `u32`, `bool` and `choice!` enums.
macro_rules! constants {
    ($(#[$attribute:meta])* pub struct $name:ident { $($groups:tt)* }) => {
        $crate::schema::declare!([sliders: $crate::schema::Sliders] $(#[$attribute])* pub struct $name { $($groups)* });

        impl $crate::schema::Constants for $name {
            fn sliders(&self) -> &$crate::schema::Sliders {
                &self.sliders
            }

            fn sliders_mut(&mut self) -> &mut $crate::schema::Sliders {
                &mut self.sliders
            }
        }
    };
}
pub(crate) use constants;

/// Declares a scene or a part of one: `constants!` with no groups, and any `Stored` type.
macro_rules! record {
    ($(#[$attribute:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        $crate::schema::declare!([] $(#[$attribute])* pub struct $name { "" { $($fields)* } });
    };
}
pub(crate) use record;

/// Declares an enum that files spell with words: `pub enum Solver { Stable = "stable", … }`.
macro_rules! choice {
    ($(#[$attribute:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$doc])* $variant,)+
        }

        impl $crate::schema::Stored for $name {
            const KIND: $crate::schema::Kind = $crate::schema::Kind::Choice(&[$($word),+]);

            fn to_data(&self) -> Option<$crate::schema::Data> {
                Some($crate::schema::Data::Number(f64::from(*self as u8)))
            }

            fn from_data(data: $crate::schema::Data) -> Option<Self> {
                [$(Self::$variant),+].get(<f64 as $crate::schema::Stored>::from_data(data)? as usize).copied()
            }
        }
    };
}
pub(crate) use choice;
