//! The `formula!` macro and what it declares.

use super::{Term, Tree};
use crate::schema::{Field, Quantity};

#[derive(Clone, Copy, Debug)]
pub struct Formula {
    pub result: Quantity,
    /// One sentence on what it means.
    pub meaning: &'static str,
    pub arguments: &'static [Quantity],
    /// The declarations behind `k`.
    pub constants: &'static [Field],
    /// The body, parsed on first use.
    pub tree: fn() -> &'static Tree,
}

impl Formula {
    pub fn key(&self) -> &'static str {
        self.result.key
    }

    pub fn quantity(&self, term: Term) -> &Quantity {
        match term {
            Term::Result => &self.result,
            Term::Argument(index) => &self.arguments[index],
            Term::Constant(index) => &self.constants[index].quantity,
        }
    }
}

/// Declares formulas:
///
/// ```text
/// /// One sentence on what it means.
/// #[is("Impulse", "j", "N·s", ink(Ink::Red))]
/// fn impulse(k: &Constants, closing_speed: f64, inverse_mass: f64) -> f64 {
///     -(1.0 + k.restitution) * closing_speed / inverse_mass
/// }
/// ```
///
/// `k` is optional. Each other argument is named after a quantity or another formula, which gives its symbol
/// and unit. The function takes a `Probe` first, and `impulse::FORMULA` goes in the lab's sections.
/// `parse.rs` lists what a body may hold.
macro_rules! formula {
    ($($(#[doc = $meaning:literal])+ #[is($($is:tt)*)] fn $name:ident($($parameters:tt)*) -> $result:ty { $($body:tt)* })*) => {$(
        $crate::schema::quantities!($name: $($is)*;);
        $crate::formula::formula!(@split [$($meaning)+] $name ($($parameters)*) $result { $($body)* });
    )*};
    (@split $meaning:tt $name:ident ($k:ident: &$constants:ty $(, $argument:ident: $type:ty)* $(,)?) $result:ty { $($body:tt)* }) => {
        $crate::formula::formula!(@emit $meaning $name [$k: $constants] $constants, $k, ($($argument: $type),*) $result { $($body)* });
    };
    (@split $meaning:tt $name:ident ($($argument:ident: $type:ty),* $(,)?) $result:ty { $($body:tt)* }) => {
        $crate::formula::formula!(@emit $meaning $name [] (), &(), ($($argument: $type),*) $result { $($body)* });
    };
    (@emit [$($meaning:literal)+] $name:ident [$($k:ident: $k_type:ty)?] $constants:ty, $record:expr,
        ($($argument:ident: $type:ty),*) $result:ty { $($body:tt)* }) => {
        impl $name {
            pub const FORMULA: $crate::formula::Formula = $crate::formula::Formula {
                result: $name::QUANTITY,
                meaning: concat!($($meaning),+).trim_ascii(),
                arguments: &[$($argument::QUANTITY),*],
                constants: <$constants as $crate::schema::Declared>::FIELDS,
                tree: $name::tree,
            };

            fn tree() -> &'static $crate::formula::Tree {
                static TREE: std::sync::OnceLock<$crate::formula::Tree> = std::sync::OnceLock::new();
                TREE.get_or_init(|| $crate::formula::parse_rust(stringify!($($body)*), &$name::FORMULA))
            }
        }

        $(#[doc = $meaning])+
        #[inline]
        pub fn $name(probe: $crate::formula::Probe, $($k: &$k_type,)? $($argument: $type),*) -> $result {
            let result: $result = { $($body)* };
            if probe.is_on() {
                let constants = $crate::schema::Record::numbers($record);
                probe.record($name::FORMULA, vec![$($argument.into()),*], constants, result.into());
            }
            result
        }
    };
}
pub(crate) use formula;
