//! A formula's body as a tree.

/// A named value in a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Result,
    Argument(usize),
    Constant(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tree {
    Literal(f64),
    Pi,
    /// `DT`.
    Step,
    Term(Term),
    /// `.x`, `.y`, `.z` or `.w` of a vector.
    Part(Term, usize),
    Apply(Operation, Vec<Self>),
}

/// All that a formula can do. Casts and integer division are left out, because they would print falsehoods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
    If,
    Abs,
    Sqrt,
    Floor,
    Power,
    Exp,
    Sin,
    Cos,
    Tan,
    Degrees,
    Min,
    Max,
    Clamp,
    Mix,
    Smoothstep,
    Vector,
    /// A matrix, from four vectors.
    Rows,
    Inverse,
    Transpose,
    Dot,
    Cross,
    Length,
    LengthSquared,
}

impl Tree {
    /// Every named value in it, with repeats.
    pub fn terms(&self) -> Vec<Term> {
        match self {
            Self::Term(term) | Self::Part(term, _) => vec![*term],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::terms).collect(),
            _ => Vec::new(),
        }
    }
}
