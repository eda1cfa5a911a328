//! What `Lab::check` reports.

/// Something wrong in a scene, with its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The scene's key or the constant at fault.
    pub key: &'static str,
    /// Which entry, if that key holds a list.
    pub index: Option<usize>,
    pub message: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.index {
            Some(index) => write!(f, "entry {} of `{}`: {}", index + 1, self.key, self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl Fault {
    pub fn new(key: &'static str, message: impl Into<String>) -> Self {
        Self { key, index: None, message: message.into() }
    }

    pub fn at(key: &'static str, index: usize, message: impl Into<String>) -> Self {
        Self { key, index: Some(index), message: message.into() }
    }
}
