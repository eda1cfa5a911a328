//! What a formula takes and gives.

use glam::{DMat4, DVec2, DVec3, DVec4};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Flag(bool),
    /// One number, the parts of a vector, or the 16 entries of a matrix, row by row.
    Numbers(Vec<f64>),
}

impl Value {
    pub fn parts(&self) -> &[f64] {
        match self {
            Self::Flag(false) => &[0.0],
            Self::Flag(true) => &[1.0],
            Self::Numbers(parts) => parts,
        }
    }

    pub fn number(&self) -> f64 {
        self.parts()[0]
    }

    /// In plain text, rounded.
    pub fn text(&self, digits: usize) -> String {
        let list: Vec<String> = self
            .without_noise()
            .parts()
            .iter()
            .map(|&part| crate::schema::numbers::show(part, digits))
            .collect();
        match self {
            Self::Flag(flag) => flag.to_string(),
            _ if self.matrix().is_some() => "4 × 4".to_owned(),
            _ if list.len() == 1 => list.concat(),
            _ => format!("({})", list.join(", ")),
        }
    }

    /// With 0 for each part that is only rounding error beside the largest, such as cos 90° in a direction.
    pub fn without_noise(&self) -> Self {
        let finite = self.parts().iter().filter(|part| part.is_finite());
        let noise = 1e-14 * finite.fold(0.0, |largest: f64, part| largest.max(part.abs()));
        self.map(|part| if part.abs() < noise { 0.0 } else { part })
    }

    pub fn matrix(&self) -> Option<DMat4> {
        Some(DMat4::from_cols_array(self.parts().try_into().ok()?).transpose())
    }

    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        match self {
            Self::Flag(_) => self.clone(),
            Self::Numbers(parts) => Self::Numbers(parts.iter().copied().map(change).collect()),
        }
    }

    /// Whether `alike` holds for every pair of parts.
    pub fn matches(&self, other: &Self, alike: impl Fn(f64, f64) -> bool) -> bool {
        self.parts().len() == other.parts().len()
            && self.parts().iter().zip(other.parts()).all(|(&a, &b)| alike(a, b))
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Numbers(vec![number])
    }
}

impl From<DMat4> for Value {
    fn from(matrix: DMat4) -> Self {
        Self::Numbers(matrix.transpose().to_cols_array().to_vec())
    }
}

macro_rules! from_vector {
    ($($vector:ty),*) => {$(
        impl From<$vector> for Value {
            fn from(vector: $vector) -> Self {
                Self::Numbers(vector.to_array().to_vec())
            }
        }
    )*};
}
from_vector!(DVec2, DVec3, DVec4);
