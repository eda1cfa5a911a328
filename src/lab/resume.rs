//! What a snapshot holds beyond its scene, so that it goes on as the run would have.

use super::saved::{Loaded, Saved, SavedValue};

/// State that `Lab::start` builds from a snapshot's scene, and the snapshot's progress then brings up to date.
pub trait Resume {
    fn progress(&self) -> SavedValue;
    /// After an error the state is not to be used.
    fn resume(&mut self, progress: &SavedValue) -> Loaded<()>;
}

impl<T: Saved> Resume for T {
    fn progress(&self) -> SavedValue {
        self.save()
    }
    fn resume(&mut self, progress: &SavedValue) -> Loaded<()> {
        Self::load(progress).map(|loaded| *self = loaded)
    }
}

/// Implements `Resume` for a struct: `resume!(Maze { pose, steps } from_scene { map } if check)`, with ranges and a
/// check as in `saved!`. Each field must be in one of the lists, so that a new one cannot be forgotten. A key that a
/// file lacks keeps its starting value. `then` is given the result, to rebuild what follows from the stored fields.
macro_rules! resume {
    (
        $type:ty { $($key:ident $(in $low:literal..=$high:literal)?),+ $(,)? }
        $(from_scene { $($rebuilt:ident),+ })? $(if $check:expr)? $(, then $rebuild:expr)?
    ) => {
        const _: () = {
            use $crate::lab::saving::*;

            impl Resume for $type {
                fn progress(&self) -> SavedValue {
                    let Self { $($key,)+ $($($rebuilt: _,)+)? } = self;
                    SavedValue::from_iter([$((stringify!($key), $key.progress())),+])
                }

                fn resume(&mut self, progress: &SavedValue) -> Loaded<()> {
                    check_keys(progress, &[$(stringify!($key)),+])?;
                    $(if let (key, Some(value)) = (stringify!($key), progress.get(stringify!($key))) {
                        $(check_range(value, &($low.into()..=$high.into())).map_err(|error| error.under(key))?;)?
                        self.$key.resume(value).map_err(|error| error.under(key))?;
                    })+
                    $(let check: fn(&Self) -> bool = $check; LoadError::unless(check(self))?;)?
                    $($rebuild(self);)?
                    Ok(())
                }
            }
        };
    };
}
pub(crate) use resume;
