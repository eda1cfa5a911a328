//! Declarations hold `'static` data. What a user declares is given that lifetime here.

use std::{collections::BTreeSet, sync::Mutex};

/// Keeps each distinct value once, for as long as the program runs.
pub struct Interner<T: ?Sized + 'static>(Mutex<BTreeSet<&'static T>>);

impl<T: ?Sized + Ord> Interner<T>
where
    for<'a> Box<T>: From<&'a T>,
{
    pub const fn empty() -> Self {
        Self(Mutex::new(BTreeSet::new()))
    }

    pub fn intern(&self, value: &T) -> &'static T {
        let mut known = self.0.lock().expect("nothing panics while it holds the lock");
        known.get(value).copied().unwrap_or_else(|| {
            let kept: &'static T = Box::leak(value.into());
            known.insert(kept);
            kept
        })
    }
}

pub fn intern(text: &str) -> &'static str {
    static TEXTS: Interner<str> = Interner::empty();
    TEXTS.intern(text)
}
