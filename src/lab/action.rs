//! What a person does to a run: actions, which happen once, and buttons, which are held.

use super::saved::saved;

/// The declaration of one kind of action.
#[derive(Debug)]
pub struct ActionSpec {
    /// Its name in a file's events.
    pub key: &'static str,
    pub help: &'static str,
    /// The names of the numbers that it takes, in world coordinates.
    pub arguments: &'static [&'static str],
    /// The label of the panel button that does it, if it has one.
    pub button: Option<&'static str>,
}

/// An action of any lab: its place among the lab's actions, and its numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct AnyAction {
    pub index: usize,
    pub arguments: Vec<f64>,
}

/// An enum made by `actions!`.
pub trait Actions: Sized {
    const SPECS: &'static [ActionSpec];
    fn erase(&self) -> AnyAction;
    fn from_erased(action: &AnyAction) -> Self;
}

/// For a lab that is played with buttons alone.
impl Actions for std::convert::Infallible {
    const SPECS: &'static [ActionSpec] = &[];
    fn erase(&self) -> AnyAction {
        match *self {}
    }
    fn from_erased(_: &AnyAction) -> Self {
        unreachable!("an erased action is made from a declared action")
    }
}

/// Declares a lab's actions: `/// Help. Grab { x, y } = "grab";`, or `Wall = "wall", "Button label";`.
macro_rules! actions {
    (pub enum $name:ident {$(
        $(#[doc = $help:literal])+ $variant:ident $({ $($argument:ident),+ })? = $key:literal $(, $button:literal)?;
    )+}) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $name {
            $($(#[doc = $help])+ $variant $({ $($argument: f64),+ })?,)+
        }

        const _: () = {
            use $crate::lab::{ActionSpec, Actions, AnyAction};

            enum Discriminant { $($variant),+ }

            impl Actions for $name {
                const SPECS: &'static [ActionSpec] = &[$(ActionSpec {
                    key: $key,
                    help: concat!($($help),+).trim_ascii(),
                    arguments: &[$($(stringify!($argument)),+)?],
                    button: [$(Some($button),)? None][0],
                }),+];

                fn erase(&self) -> AnyAction {
                    match *self {$(
                        Self::$variant $({ $($argument),+ })? => {
                            AnyAction { index: Discriminant::$variant as usize, arguments: vec![$($($argument),+)?] }
                        }
                    )+}
                }

                fn from_erased(action: &AnyAction) -> Self {
                    match (action.index, action.arguments.as_slice()) {
                        $((index, &[$($($argument),+)?]) if index == Discriminant::$variant as usize => {
                            Self::$variant $({ $($argument),+ })?
                        })+
                        _ => unreachable!("an erased action is made from a declared action"),
                    }
                }
            }
        };
    };
}
pub(crate) use actions;

/// Something to hold down, by key or on screen.
#[derive(Debug)]
pub struct Button {
    /// Its name in a file's events.
    pub key: &'static str,
    pub label: &'static str,
    /// Keyboard keys, such as "W", "Up" and "Space".
    pub keys: &'static [&'static str],
}

/// The state of a lab's buttons, each known by its place in `Info::buttons`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Buttons {
    held: u32,
    pressed: u32,
}

saved!(Buttons { held, pressed });

impl Buttons {
    /// Whether it is down. A tap shorter than a step counts for that step.
    pub fn down(self, button: usize) -> bool {
        (self.held | self.pressed) >> button & 1 == 1
    }

    /// Whether it went down since the last step.
    pub fn pressed(self, button: usize) -> bool {
        self.pressed >> button & 1 == 1
    }

    /// Whether it is down and not yet released.
    pub fn held(self, button: usize) -> bool {
        self.held >> button & 1 == 1
    }

    /// −1, 0 or 1.
    pub fn axis(self, negative: usize, positive: usize) -> f64 {
        f64::from(self.down(positive)) - f64::from(self.down(negative))
    }

    pub fn press(&mut self, button: usize) {
        self.held |= 1 << button;
        self.pressed |= 1 << button;
    }

    /// Puts it down with no press, as if it had been down all along.
    pub fn hold(&mut self, button: usize) {
        self.held |= 1 << button;
    }

    pub fn release(&mut self, button: usize) {
        self.held &= !(1 << button);
    }

    pub fn end_step(&mut self) {
        self.pressed = 0;
    }
}
