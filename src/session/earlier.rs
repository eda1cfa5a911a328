//! What the open slide goes back to when its changes become a new slide.

use crate::preset::Preset;

#[derive(Clone)]
pub struct EarlierVersions {
    /// The open slide as it was when it was last opened or saved.
    pub as_opened: Preset,
    /// The place of the slide that was added last, and that slide as it was then.
    pub as_added: Option<(usize, Preset)>,
}

impl EarlierVersions {
    /// The version that `slide` keeps when `seen` is added after it, unless there are two that would be lost.
    pub fn to_keep(&self, slide: usize, seen: &Preset) -> Option<&Preset> {
        match &self.as_added {
            Some((place, added)) if *place == slide && *added != self.as_opened => {
                (self.as_opened == *seen).then_some(added)
            }
            _ => Some(&self.as_opened),
        }
    }

    pub fn take_as_added(&mut self) {
        if let Some((_, added)) = self.as_added.take() {
            self.as_opened = added;
        }
    }
}
