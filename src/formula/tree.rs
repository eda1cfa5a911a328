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
    Equal,
    And,
    Or,
    Not,
    If,
    Abs,
    Sqrt,
    Floor,
    Round,
    Mod,
    Power,
    Exp,
    Ln,
    Log,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    /// From degrees to radians.
    Degrees,
    /// The marks `°` and `rad`, which say what a number is and leave it as it is.
    InDegrees,
    InRadians,
    Min,
    Max,
    Clamp,
    Mix,
    Smoothstep,
    /// Two sides of an equation.
    Balance,
    Vector,
    /// A matrix, from four vectors.
    Rows,
    Inverse,
    Transpose,
    Dot,
    Cross,
    Length,
    LengthSquared,
    Normalize,
    Rate,
    Integral,
    Highest,
    Lowest,
}

/// The functions that can be typed, and how many arguments each takes.
pub const FUNCTIONS: [(&str, Operation, usize); 24] = [
    ("sin", Operation::Sin, 1),
    ("cos", Operation::Cos, 1),
    ("tan", Operation::Tan, 1),
    ("asin", Operation::Asin, 1),
    ("acos", Operation::Acos, 1),
    ("atan", Operation::Atan, 1),
    ("atan2", Operation::Atan2, 2),
    ("sqrt", Operation::Sqrt, 1),
    ("abs", Operation::Abs, 1),
    ("exp", Operation::Exp, 1),
    ("ln", Operation::Ln, 1),
    ("log", Operation::Log, 1),
    ("floor", Operation::Floor, 1),
    ("round", Operation::Round, 1),
    ("mod", Operation::Mod, 2),
    ("min", Operation::Min, 2),
    ("max", Operation::Max, 2),
    ("clamp", Operation::Clamp, 3),
    ("mix", Operation::Mix, 3),
    ("if", Operation::If, 3),
    ("rate", Operation::Rate, 1),
    ("integral", Operation::Integral, 1),
    ("highest", Operation::Highest, 1),
    ("lowest", Operation::Lowest, 1),
];

impl Operation {
    pub const COMPARISONS: [Self; 5] = [Self::Less, Self::AtMost, Self::Greater, Self::AtLeast, Self::Equal];

    pub fn of(self, operands: impl Into<Vec<Tree>>) -> Tree {
        Tree::Apply(self, operands.into())
    }

    /// Of a function.
    pub(super) fn name(self) -> &'static str {
        match FUNCTIONS.iter().find(|(_, operation, _)| *operation == self) {
            Some((name, ..)) => name,
            None if self == Self::Smoothstep => "smoothstep",
            None if self == Self::Normalize => "normalize",
            None => unreachable!("{self:?} is not written as a function"),
        }
    }

    pub fn is_condition(self) -> bool {
        Self::COMPARISONS.contains(&self) || matches!(self, Self::And | Self::Or | Self::Not)
    }

    pub fn takes_angle(self) -> bool {
        matches!(self, Self::Sin | Self::Cos | Self::Tan)
    }

    pub fn needs_past(self) -> bool {
        matches!(self, Self::Rate | Self::Integral | Self::Highest | Self::Lowest)
    }
}

impl Tree {
    pub(super) fn uses(&self, is_wanted: &dyn Fn(Operation) -> bool) -> bool {
        matches!(self, Self::Apply(operation, operands)
            if is_wanted(*operation) || operands.iter().any(|operand| operand.uses(is_wanted)))
    }

    /// Whether it is arithmetic on plain numbers, with no name, π or unit in it.
    pub(super) fn is_bare(&self) -> bool {
        match self {
            Self::Literal(_) => true,
            Self::Apply(
                Operation::Add
                | Operation::Subtract
                | Operation::Multiply
                | Operation::Divide
                | Operation::Negate,
                operands,
            ) => operands.iter().all(Self::is_bare),
            _ => false,
        }
    }

    /// Every named value in it, with repeats.
    pub fn terms(&self) -> Vec<Term> {
        match self {
            Self::Term(term) | Self::Part(term, _) => vec![*term],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::terms).collect(),
            _ => Vec::new(),
        }
    }
}
