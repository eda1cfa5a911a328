//! The names of a scene's bodies, by which other parts of it refer to them.

use std::collections::{BTreeMap, BTreeSet};

use super::body_spec::{BodySpec, ShapeKind};

/// Each named body's place in the scene's list. Letter case does not count.
pub struct BodyNames(BTreeMap<String, usize>);

impl BodyNames {
    pub fn of(bodies: &[BodySpec]) -> Self {
        Self(
            (0..)
                .zip(bodies)
                .filter_map(|(index, body)| Some((body.name.as_ref()?.to_lowercase(), index)))
                .collect(),
        )
    }

    pub fn find(&self, name: &str) -> Result<usize, String> {
        self.0
            .get(&name.trim().to_lowercase())
            .copied()
            .ok_or_else(|| format!("no body has the name `{name}`"))
    }
}

pub fn refers_to(name: &str, body: &BodySpec) -> bool {
    body.name.as_ref().is_some_and(|own| own.to_lowercase() == name.trim().to_lowercase())
}

/// `Rope`, then `Rope2`: with no space, so that a formula can use it. `taken` is in lower case.
pub fn fresh_name(taken: BTreeSet<String>, stem: &str) -> String {
    let numbered = (2..=taken.len() + 2).map(|number| format!("{stem}{number}"));
    let mut names = [stem.to_owned()].into_iter().chain(numbered);
    names.find(|name| !taken.contains(&name.to_lowercase())).expect("there are more names than are taken")
}

/// Bricks and balls get letters, as in a textbook.
pub fn fresh_body_name(taken: BTreeSet<String>, body: &BodySpec) -> String {
    let letter = ('a'..='z').find(|letter| !taken.contains(&letter.to_string()));
    match (body.kind(), letter) {
        (ShapeKind::Wedge, _) => fresh_name(taken, "Ramp"),
        (ShapeKind::Arc, _) => fresh_name(taken, "Track"),
        (ShapeKind::Ball, _) if body.fixed => fresh_name(taken, "Wheel"),
        (_, Some(letter)) => letter.to_uppercase().to_string(),
        (_, None) => fresh_name(taken, "Body"),
    }
}

pub fn name_fault(name: &str) -> Option<&'static str> {
    if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
        Some("a name cannot be empty, hold a line break, or begin or end with a space")
    } else {
        name.contains(" vs ")
            .then_some("a name cannot hold ` vs `, which in `plots` puts one series against another")
    }
}
