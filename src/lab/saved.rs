//! Parts of a run's state as a snapshot stores them. The names of their fields and variants are keys in files.

use std::{collections::VecDeque, ops::RangeInclusive, sync::Arc};

use glam::{DVec2, IVec2};
pub use serde_json::Value as SavedValue;

use crate::schema::Rgb;

/// Why a stored value cannot be used.
#[derive(Debug)]
pub struct LoadError {
    /// The keys that lead to it, outermost first.
    pub path: Vec<String>,
    pub cause: String,
}

pub type Loaded<T> = Result<T, LoadError>;

impl LoadError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { path: Vec::new(), cause: cause.into() }
    }

    pub fn under(mut self, key: &str) -> Self {
        self.path.insert(0, key.to_owned());
        self
    }

    pub fn unless(is_possible: bool) -> Loaded<()> {
        if is_possible { Ok(()) } else { Err(Self::new("no run can reach these values")) }
    }
}

/// A value that is stored whole. Loading checks enough that no file can make a run panic or hang.
pub trait Saved: Sized {
    fn save(&self) -> SavedValue;
    fn load(value: &SavedValue) -> Loaded<Self>;
}

/// Checks every number in a value, however deep.
pub fn check_range(value: &SavedValue, range: &RangeInclusive<f64>) -> Loaded<()> {
    match value {
        SavedValue::Array(items) => items.iter().try_for_each(|item| check_range(item, range)),
        SavedValue::Object(table) => table.values().try_for_each(|item| check_range(item, range)),
        _ if value.as_f64().is_none_or(|number| range.contains(&number)) => Ok(()),
        _ => {
            Err(LoadError::new(format!("{value} is out of range; use {} to {}", range.start(), range.end())))
        }
    }
}

pub fn check_keys(value: &SavedValue, known: &[&str]) -> Loaded<()> {
    let table = value.as_object().ok_or_else(|| LoadError::new("a table is needed"))?;
    table.keys().find(|key| !known.contains(&key.as_str())).map_or(Ok(()), |key| {
        Err(LoadError::new(format!("`{key}` is not one of its keys, which are {}", known.join(", "))))
    })
}

/// The ranges leave room to go on adding and multiplying.
macro_rules! numbers {
    ($($type:ty, $read:ident, $range:expr, $needed:literal;)*) => {$(
        impl Saved for $type {
            fn save(&self) -> SavedValue {
                (*self).into()
            }
            #[allow(trivial_numeric_casts, reason = "only some of the types need the cast")]
            fn load(value: &SavedValue) -> Loaded<Self> {
                check_range(value, &$range)?;
                value.$read().map(|number| number as Self).ok_or_else(|| LoadError::new($needed))
            }
        }
    )*};
}

numbers! {
    f64, as_f64, -1e30..=1e30, "a number is needed";
    i32, as_i64, -1e6..=1e6, "a whole number is needed";
    u8, as_u64, 0.0..=255.0, "a whole number is needed";
    u32, as_u64, 0.0..=1e9, "a whole number is needed";
    usize, as_u64, 0.0..=1e9, "a whole number is needed";
    u64, as_u64, 0.0..=1e12, "a whole number is needed";
}

impl Saved for bool {
    fn save(&self) -> SavedValue {
        (*self).into()
    }
    fn load(value: &SavedValue) -> Loaded<Self> {
        value.as_bool().ok_or_else(|| LoadError::new("true or false is needed"))
    }
}

impl Saved for String {
    fn save(&self) -> SavedValue {
        self.as_str().into()
    }
    fn load(value: &SavedValue) -> Loaded<Self> {
        value.as_str().map(str::to_owned).ok_or_else(|| LoadError::new("text in quotes is needed"))
    }
}

/// All 64 bits, as text: a TOML integer has 63, and many readers of JSON keep 53.
pub struct Hexadecimal(pub u64);

impl Saved for Hexadecimal {
    fn save(&self) -> SavedValue {
        format!("{:x}", self.0).into()
    }
    fn load(value: &SavedValue) -> Loaded<Self> {
        let bits = u64::from_str_radix(&String::load(value)?, 16);
        bits.map(Self).map_err(|_| LoadError::new("up to 16 hexadecimal digits are needed"))
    }
}

/// TOML has no null, so an absent value is the word "none".
impl<T: Saved> Saved for Option<T> {
    fn save(&self) -> SavedValue {
        self.as_ref().map_or_else(|| "none".into(), T::save)
    }
    fn load(value: &SavedValue) -> Loaded<Self> {
        if value.is_null() || value == "none" { Ok(None) } else { T::load(value).map(Some) }
    }
}

impl<T: Saved> Saved for Vec<T> {
    fn save(&self) -> SavedValue {
        self.iter().map(T::save).collect()
    }
    fn load(value: &SavedValue) -> Loaded<Self> {
        value.as_array().ok_or_else(|| LoadError::new("a list is needed"))?.iter().map(T::load).collect()
    }
}

impl<T: Saved> Saved for VecDeque<T> {
    fn save(&self) -> SavedValue {
        self.iter().map(T::save).collect()
    }
    fn load(value: &SavedValue) -> Loaded<Self> {
        Vec::load(value).map(Self::from)
    }
}

impl<T: Saved, const N: usize> Saved for [T; N] {
    fn save(&self) -> SavedValue {
        self.iter().map(T::save).collect()
    }
    fn load(value: &SavedValue) -> Loaded<Self> {
        Vec::load(value)?.try_into().map_err(|_| LoadError::new(format!("a list of {N} is needed")))
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    fn save(&self) -> SavedValue {
        vec![self.0.save(), self.1.save()].into()
    }
    fn load(value: &SavedValue) -> Loaded<Self> {
        match value.as_array().map(Vec::as_slice) {
            Some([a, b]) => Ok((A::load(a)?, B::load(b)?)),
            _ => Err(LoadError::new("a list of 2 is needed")),
        }
    }
}

impl<T: Saved> Saved for Arc<T> {
    fn save(&self) -> SavedValue {
        T::save(self)
    }
    fn load(value: &SavedValue) -> Loaded<Self> {
        T::load(value).map(Self::new)
    }
}

macro_rules! as_arrays {
    ($($type:ty, $to:expr, $from:expr;)*) => {$(
        impl Saved for $type {
            fn save(&self) -> SavedValue {
                $to(self).save()
            }
            fn load(value: &SavedValue) -> Loaded<Self> {
                Saved::load(value).map($from)
            }
        }
    )*};
}

as_arrays! {
    DVec2, DVec2::to_array, DVec2::from_array;
    IVec2, IVec2::to_array, IVec2::from_array;
    Rgb, |colour: &Rgb| colour.0, Rgb;
}

/// Implements `Saved` for a struct, as a table of all its fields: `saved!(Bag { kinds in 0..=5, dealt } if check)`.
/// A range applies to every number in its field, and `check` says whether the fields agree with each other.
macro_rules! saved {
    ($type:ty { $($key:ident $(in $low:literal..=$high:literal)?),+ $(,)? } $(if $check:expr)?) => {
        const _: () = {
            use $crate::lab::saving::*;

            impl Saved for $type {
                fn save(&self) -> SavedValue {
                    SavedValue::from_iter([$((stringify!($key), self.$key.save())),+])
                }

                fn load(value: &SavedValue) -> Loaded<Self> {
                    check_keys(value, &[$(stringify!($key)),+])?;
                    let loaded = Self {$(
                        $key: {
                            let (key, value) = (stringify!($key), &value[stringify!($key)]);
                            $(check_range(value, &($low.into()..=$high.into())).map_err(|error| error.under(key))?;)?
                            Saved::load(value).map_err(|error| error.under(key))?
                        },
                    )+};
                    $(let check: fn(&Self) -> bool = $check; LoadError::unless(check(&loaded))?;)?
                    Ok(loaded)
                }
            }
        };
    };
}
pub(crate) use saved;

/// Implements `Saved` for an enum, as a word or a list of that and its data: `saved_enum!(Phase { Over(step) = "over" })`.
macro_rules! saved_enum {
    ($type:ty { $($variant:ident $(($($part:ident),+))? = $word:literal),+ $(,)? }) => {
        const _: () = {
            use $crate::lab::saving::*;

            impl Saved for $type {
                fn save(&self) -> SavedValue {
                    let parts: Vec<SavedValue> = match self {
                        $(Self::$variant $(($($part),+))? => vec![$word.into() $($(, $part.save())+)?],)+
                    };
                    if let [word] = parts.as_slice() { word.clone() } else { parts.into() }
                }

                fn load(value: &SavedValue) -> Loaded<Self> {
                    match value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                        $([word $($(, $part)+)?] if word == $word => Ok(Self::$variant $(($(Saved::load($part)?),+))?),)+
                        _ => Err(LoadError::new(format!("use one of {}", [$($word),+].join(", ")))),
                    }
                }
            }
        };
    };
}
pub(crate) use saved_enum;
