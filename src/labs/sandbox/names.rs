//! The names of a scene's bodies, by which other parts of it refer to them.

use std::collections::BTreeMap;

use super::body_spec::BodySpec;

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

pub fn name_fault(name: &str) -> Option<&'static str> {
    if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
        Some("a name cannot be empty, hold a line break, or begin or end with a space")
    } else {
        name.contains(" vs ")
            .then_some("a name cannot hold ` vs `, which in `plots` puts one series against another")
    }
}
