//! The sandbox's part of a preset: bodies one by one, and groups of them.

use std::collections::BTreeSet;

use super::{body_spec::BodySpec, constants::SandboxConstants, groups::BodyGroup};
use crate::{
    lab::Fault,
    schema::{field, record},
};

pub const MAX_BODIES: usize = 250_000;
/// Each has a dozen series.
const MAX_NAMED: usize = 500;

record!(
    pub struct SandboxScene {
        /// Bodies one by one. They are created first, in this order.
        bodies: Vec<BodySpec> = Vec::new(), field("Bodies");
        /// Many bodies in a line.
        groups: Vec<BodyGroup> = Vec::new(), field("Groups");
    }
);

impl SandboxScene {
    pub fn body_count(&self) -> usize {
        self.groups.iter().map(BodyGroup::count).fold(self.bodies.len(), usize::saturating_add)
    }

    pub fn faults(&self, k: &SandboxConstants) -> Vec<Fault> {
        let count = self.body_count();
        if count > MAX_BODIES {
            let key = if self.groups.is_empty() { "bodies" } else { "groups" };
            return vec![Fault::new(key, format!("{count} bodies are more than the limit of {MAX_BODIES}"))];
        }
        let (mut faults, mut names) = (Vec::new(), BTreeSet::new());
        for (index, body) in self.bodies.iter().enumerate() {
            let repeated = body.name.as_ref().filter(|name| !names.insert(name.to_lowercase()));
            let repeated = repeated.map(|name| format!("another body is already called `{name}`"));
            faults
                .extend(body.fault(k).into_iter().chain(repeated).map(|why| Fault::at("bodies", index, why)));
        }
        if names.len() > MAX_NAMED {
            faults.push(Fault::new(
                "bodies",
                format!("{} named bodies are more than the limit of {MAX_NAMED}", names.len()),
            ));
        }
        let groups = self.groups.iter().enumerate();
        faults.extend(groups.filter_map(|(index, group)| Some(Fault::at("groups", index, group.fault(k)?))));
        faults
    }
}
