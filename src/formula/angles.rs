//! Writes into a typed formula the conversions between degrees and radians that it needs.
//!
//! A value in degrees is the number that its plot shows, so `Ball.angle > 30` means what it says. It is converted
//! where radians are needed: inside `sin`, beside an angle in radians, and in a result such as joules. Each part of
//! the formula is given the powers of degrees and of radians that it holds. π counts as radians, so a conversion
//! that is written out, such as `angle pi/180`, has one of each and is not made twice.

use super::{Bytecode, Operation, Scope, Term, Tree};

/// What a unit says about the angles in a value.
#[derive(Clone, Copy, PartialEq)]
enum AngleUnit {
    Degrees,
    Radians,
    /// Made of metres, newtons and the like, whose laws take angles in radians.
    Mechanical,
    Other,
}

impl AngleUnit {
    fn of(unit: &str) -> Self {
        let mut words = unit.split(|letter: char| !letter.is_alphabetic() && letter != '°');
        match words.next().unwrap_or_default() {
            "°" | "deg" | "degree" | "degrees" => Self::Degrees,
            "rad" | "radian" | "radians" => Self::Radians,
            "m" | "cm" | "mm" | "kg" | "N" | "Nm" | "J" | "W" => Self::Mechanical,
            _ => Self::Other,
        }
    }
}

/// The same formula, giving its result in `unit`.
pub fn convert_angles(tree: Tree, scope: &Scope, unit: &str) -> Tree {
    let unit = AngleUnit::of(unit);
    let wants_radians = matches!(unit, AngleUnit::Radians | AngleUnit::Mechanical);
    let result = Angled::new(tree, scope, wants_radians);
    match unit {
        AngleUnit::Degrees if result.radians == 1.0 => {
            Operation::Multiply.of([result.tree, Operation::Divide.of([Tree::Literal(180.0), Tree::Pi])])
        }
        _ if wants_radians => result.in_radians().tree,
        _ => result.tree,
    }
}

struct Angled {
    tree: Tree,
    degrees: f64,
    radians: f64,
}

impl Angled {
    fn new(tree: Tree, scope: &Scope, wants_radians: bool) -> Self {
        let (degrees, radians) = match tree {
            Tree::Apply(operation, operands) => {
                let wants_radians =
                    operation.takes_angle() || wants_radians && !Operation::COMPARISONS.contains(&operation);
                let parts = operands.into_iter().map(|operand| Self::new(operand, scope, wants_radians));
                return Self::apply(operation, parts.collect(), wants_radians);
            }
            Tree::Pi => (0.0, 1.0),
            Tree::Term(Term::Argument(index)) => {
                match AngleUnit::of(scope.variables()[index].quantity.unit) {
                    AngleUnit::Degrees => (1.0, 0.0),
                    AngleUnit::Radians => (0.0, 1.0),
                    AngleUnit::Mechanical | AngleUnit::Other => (0.0, 0.0),
                }
            }
            _ => (0.0, 0.0),
        };
        Self { tree, degrees, radians }
    }

    fn apply(operation: Operation, mut parts: Vec<Self>, wants_radians: bool) -> Self {
        let (first, last) = (&parts[0], &parts[parts.len() - 1]);
        let (degrees, radians) = match operation {
            Operation::InDegrees => (1.0, 0.0),
            Operation::InRadians | Operation::Asin | Operation::Acos | Operation::Atan | Operation::Atan2 => {
                (0.0, 1.0)
            }
            // In `180/4°` and `pi/2 rad` the unit belongs to the whole fraction.
            Operation::Divide
                if (first.tree.is_bare() || first.tree == Tree::Pi)
                    && matches!(last.tree, Tree::Apply(Operation::InDegrees | Operation::InRadians, _)) =>
            {
                (last.degrees, last.radians)
            }
            Operation::Divide => (first.degrees - last.degrees, first.radians - last.radians),
            Operation::Multiply => (first.degrees + last.degrees, first.radians + last.radians),
            Operation::Power if last.tree.is_bare() => {
                let exponent =
                    Some(Bytecode::constant(&last.tree)).filter(|it| it.is_finite()).unwrap_or(0.0);
                (first.degrees * exponent, first.radians * exponent)
            }
            Operation::Sqrt => (first.degrees / 2.0, first.radians / 2.0),
            Operation::Power | Operation::Exp | Operation::Ln | Operation::Log => (0.0, 0.0),
            _ if operation.takes_angle() => {
                let angle = parts.remove(0);
                let is_in_degrees = (angle.degrees, angle.radians) == (1.0, 0.0);
                let angle =
                    if is_in_degrees { Operation::Degrees.of([angle.tree]) } else { angle.in_radians().tree };
                return Self { tree: operation.of([angle]), degrees: 0.0, radians: 0.0 };
            }
            _ => {
                let alike = match operation {
                    Operation::If => &mut parts[1..],
                    Operation::Mix => &mut parts[..2],
                    _ => &mut parts[..],
                };
                let powers = Self::make_alike(alike, wants_radians);
                if operation.is_condition() { (0.0, 0.0) } else { powers }
            }
        };
        let tree = Tree::Apply(operation, parts.into_iter().map(|part| part.tree).collect());
        Self { tree, degrees, radians }
    }

    /// Gives values that are added or compared one unit, and returns its powers. A bare number takes the others'.
    fn make_alike(parts: &mut [Self], wants_radians: bool) -> (f64, f64) {
        let disagrees = |part: &Self| {
            !part.is_unconverted() && (part.radians != 0.0 || wants_radians && !part.tree.is_bare())
        };
        if parts.iter().any(disagrees) {
            for part in parts.iter_mut() {
                *part = Self { tree: std::mem::replace(&mut part.tree, Tree::Pi), ..*part }.in_radians();
            }
        }
        let mut powers = parts.iter().map(|part| (part.degrees, part.radians));
        powers.find(|&powers| powers != (0.0, 0.0)).unwrap_or_default()
    }

    fn is_unconverted(&self) -> bool {
        self.degrees != 0.0 && self.degrees != self.radians
    }

    fn in_radians(self) -> Self {
        if !self.is_unconverted() {
            return self;
        }
        let degree = Operation::Divide.of([Tree::Pi, Tree::Literal(180.0)]);
        let factor = match self.degrees.abs() {
            1.0 => degree,
            power => Operation::Power.of([degree, Tree::Literal(power)]),
        };
        let operation = if self.degrees > 0.0 { Operation::Multiply } else { Operation::Divide };
        Self { tree: operation.of([self.tree, factor]), radians: self.degrees, ..self }
    }
}
