//! What is wrong with a typed formula, and where.

use std::{fmt, ops::Range};

#[derive(Clone, Debug, PartialEq)]
pub struct FormulaError {
    /// In bytes of the text. It is empty where something is missing.
    pub span: Range<usize>,
    pub message: String,
    /// The name that was not found, if that is the fault.
    pub unknown: Option<String>,
}

impl FormulaError {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), unknown: None }
    }
}

impl fmt::Display for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for FormulaError {}
