//! Parses typed text into a tree, by recursive descent.
//!
//! From the loosest to the tightest: `or`, `and`, `not`, comparisons, sums, products, signs and roots, powers, and
//! the marks that follow a value (`²`, `°`).

use std::{f64::consts::TAU, ops::Range};

use super::{
    Bytecode, FUNCTIONS, FormulaError, Operation, Scope, Term, Tree,
    token::{Token, tokens},
};

/// In characters.
pub const MAX_LENGTH: usize = 1000;
/// Of brackets, functions, fractions and powers inside each other.
pub const MAX_DEPTH: usize = 32;

type Parsed = Result<Tree, FormulaError>;

/// A name's `Term::Argument` holds its place in `scope`.
pub fn parse(text: &str, scope: &Scope) -> Parsed {
    if let Some((excess, _)) = text.char_indices().nth(MAX_LENGTH) {
        let message = format!("this formula is longer than the limit of {MAX_LENGTH} characters");
        return Err(FormulaError::new(excess..text.len(), message));
    }
    let mut parser = Parser { text, scope, tokens: tokens(text, scope)?, next: 0, depth: 0 };
    let tree = parser.or()?;
    match parser.peek() {
        Token::End if nesting(&tree) > MAX_DEPTH => Err(too_deep(0..text.len())),
        Token::End => Ok(tree),
        Token::Close => Err(FormulaError::new(parser.span(), "this `)` has no `(` before it")),
        _ => Err(parser.out_of_place()),
    }
}

/// A long sum or product is written on one line, and so is not deep.
fn nesting(tree: &Tree) -> usize {
    let Tree::Apply(operation, operands) = tree else { return 0 };
    let continues = |operand: &Tree| {
        let is_sum = |operation| matches!(operation, Operation::Add | Operation::Subtract);
        matches!(operand, Tree::Apply(inner, _) if is_sum(*inner) && is_sum(*operation)
            || inner == operation && matches!(inner, Operation::Multiply | Operation::And | Operation::Or))
    };
    let depth = |(index, operand)| nesting(operand) + usize::from(index > 0 || !continues(operand));
    operands.iter().enumerate().map(depth).max().unwrap_or(0)
}

fn too_deep(span: Range<usize>) -> FormulaError {
    FormulaError::new(span, format!("this formula is nested deeper than the limit of {MAX_DEPTH} levels"))
}

struct Parser<'a> {
    text: &'a str,
    scope: &'a Scope,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    depth: usize,
}

impl Parser<'_> {
    fn peek(&self) -> Token {
        self.tokens[self.next].0
    }

    fn span(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    fn take(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn take_operator(&mut self, among: &[Operation]) -> Option<Operation> {
        among.iter().copied().find(|&operation| self.take(Token::Operator(operation)))
    }

    fn out_of_place(&self) -> FormulaError {
        let message = match (self.peek(), self.next.checked_sub(1)) {
            (Token::End, None) => "a formula is needed".to_owned(),
            (Token::End | Token::Close, Some(last)) => {
                format!("a number or a name is needed after `{}`", &self.text[self.tokens[last].1.clone()])
            }
            _ => format!("`{}` is out of place here", &self.text[self.span()]),
        };
        FormulaError::new(self.span(), message)
    }

    /// Every recursion passes through here, so that no text can overflow the stack.
    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == MAX_DEPTH {
            return Err(too_deep(self.span()));
        }
        self.depth += 1;
        let tree = parse(self);
        self.depth -= 1;
        tree
    }

    fn left_to_right(&mut self, operators: &[Operation], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut tree = operand(self)?;
        while let Some(operation) = self.take_operator(operators) {
            tree = operation.of([tree, operand(self)?]);
        }
        Ok(tree)
    }

    fn or(&mut self) -> Parsed {
        self.left_to_right(&[Operation::Or], |parser| parser.left_to_right(&[Operation::And], Self::not))
    }

    fn not(&mut self) -> Parsed {
        match self.take_operator(&[Operation::Not]) {
            Some(not) => Ok(not.of([self.nested(Self::not)?])),
            None => self.comparison(),
        }
    }

    /// `1 < t < 2` means `1 < t and t < 2`.
    fn comparison(&mut self) -> Parsed {
        let first = self.sum()?;
        let Some(lower) = self.take_operator(&Operation::COMPARISONS) else { return Ok(first) };
        let (start, middle) = (self.span().start, self.sum()?);
        let span = start..self.span().start;
        let Some(upper) = self.take_operator(&Operation::COMPARISONS) else {
            return Ok(lower.of([first, middle]));
        };
        // The middle is copied, so comparisons inside it would double the tree at each level.
        if middle.uses(&|operation| Operation::COMPARISONS.contains(&operation)) {
            return Err(FormulaError::new(span, "join these conditions with `and`"));
        }
        Ok(Operation::And.of([lower.of([first, middle.clone()]), upper.of([middle, self.sum()?])]))
    }

    fn sum(&mut self) -> Parsed {
        self.left_to_right(&[Operation::Add, Operation::Subtract], Self::product)
    }

    fn product(&mut self) -> Parsed {
        let mut tree = self.signed()?;
        loop {
            let written = self.take_operator(&[Operation::Multiply, Operation::Divide]);
            let operation = match (written, &self.tokens[self.next - 1], self.peek()) {
                (Some(operation), ..) => operation,
                // `1 000` and `1 1/2` are no products.
                (_, (Token::Number(_), before), Token::Number(_)) => {
                    let message = "two numbers stand side by side; join them, or put a sign between them";
                    return Err(FormulaError::new(before.start..self.span().end, message));
                }
                (
                    ..,
                    Token::Number(_)
                    | Token::Pi
                    | Token::Name
                    | Token::Function(..)
                    | Token::Open
                    | Token::Operator(Operation::Sqrt),
                ) => Operation::Multiply,
                _ => return Ok(tree),
            };
            tree = operation.of([tree, self.signed()?]);
        }
    }

    fn signed(&mut self) -> Parsed {
        match self.take_operator(&[Operation::Subtract, Operation::Add, Operation::Sqrt]) {
            Some(Operation::Subtract) => Ok(Operation::Negate.of([self.nested(Self::signed)?])),
            Some(Operation::Add) => self.nested(Self::signed),
            Some(root) => Ok(root.of([self.nested(Self::signed)?])),
            None => self.power(),
        }
    }

    fn power(&mut self) -> Parsed {
        let mut base = self.atom()?;
        if let Token::Exponent(exponent) = self.peek() {
            self.next += 1;
            base = Operation::Power.of([base, Tree::Literal(exponent)]);
        }
        if let Some(unit) = self.take_operator(&[Operation::InDegrees, Operation::InRadians]) {
            base = unit.of([base]);
        }
        match self.take_operator(&[Operation::Power]) {
            Some(power) => Ok(power.of([base, self.nested(Self::signed)?])),
            None => Ok(base),
        }
    }

    fn atom(&mut self) -> Parsed {
        let span = self.span();
        let tree = match self.peek() {
            Token::Number(number) => Tree::Literal(number),
            Token::Pi => Tree::Pi,
            Token::Name => {
                let found = self.scope.find(&self.text[span.clone()]);
                Tree::Term(Term::Argument(found.ok_or_else(|| self.unknown(span))?))
            }
            Token::Open => {
                self.next += 1;
                let inner = self.nested(Self::or)?;
                return self.close(span).map(|()| inner);
            }
            Token::Function(operation, count) => return self.call(operation, count),
            _ => return Err(self.out_of_place()),
        };
        self.next += 1;
        Ok(tree)
    }

    fn close(&mut self, open: Range<usize>) -> Result<(), FormulaError> {
        match self.peek() {
            Token::End => Err(FormulaError::new(open, "this `(` is never closed")),
            _ if self.take(Token::Close) => Ok(()),
            _ => Err(self.out_of_place()),
        }
    }

    fn call(&mut self, operation: Operation, count: usize) -> Parsed {
        let (text, at) = (self.text, self.span());
        let name = &text[at.clone()];
        let form = match operation {
            Operation::If => "condition, then, otherwise",
            Operation::Atan2 => "y, x",
            Operation::Clamp => "x, low, high",
            Operation::Mix => "a, b, share",
            _ if count == 2 => "a, b",
            _ => "x",
        };
        let misused = |span| FormulaError::new(span, format!("`{name}` is written {name}({form})"));
        if !self.scope.allows(operation) {
            return Err(FormulaError::new(at, format!("`{name}` works only in a quantity")));
        }
        self.next += 1;
        let open = self.span();
        if !self.take(Token::Open) {
            return Err(misused(at));
        }
        let mut operands = vec![self.nested(Self::or)?];
        while self.take(Token::Comma) {
            operands.push(self.nested(Self::or)?);
        }
        let close = self.span();
        self.close(open.clone())?;
        let takes_any_number = matches!(operation, Operation::Min | Operation::Max) && operands.len() > count;
        if takes_any_number {
            let first = operands.remove(0);
            return Ok(operands.into_iter().fold(first, |tree, next| operation.of([tree, next])));
        }
        if operands.len() != count {
            return Err(misused(at.start..close.end));
        }
        // More than a whole turn is likely to be meant as degrees.
        if operation.takes_angle() && operands[0].is_bare() && Bytecode::constant(&operands[0]).abs() > TAU {
            let written = text[open.end..close.start].trim();
            let angle = if operands[0].uses(&|it| it != Operation::Negate) {
                &format!("({written})")
            } else {
                written
            };
            let message = format!(
                "`{name}({written})` could mean {name}({angle}°) or {name}({angle} rad); write one of those"
            );
            return Err(FormulaError::new(at.start..close.end, message));
        }
        Ok(Tree::Apply(operation, operands))
    }

    fn unknown(&self, span: Range<usize>) -> FormulaError {
        const MIN_SIMILARITY: f64 = 0.85;
        let name = &self.text[span.clone()];
        let factors = name.char_indices().map(|(at, _)| name.split_at(at));
        let mut products = factors.filter(|(a, b)| self.scope.find(a).and(self.scope.find(b)).is_some());
        let known = self.scope.keys().iter().map(String::as_str).chain(FUNCTIONS.map(|(name, ..)| name));
        let scored = known.map(|key| (strsim::jaro_winkler(&name.to_lowercase(), &key.to_lowercase()), key));
        let message = match (products.next(), scored.max_by(|a, b| a.0.total_cmp(&b.0))) {
            (Some((a, b)), _) => format!("unknown name `{name}`; for a product, write `{a} {b}`"),
            (_, Some((MIN_SIMILARITY.., nearest))) => {
                format!("unknown name `{name}`; did you mean `{nearest}`?")
            }
            _ => format!("unknown name `{name}`"),
        };
        FormulaError { span, message, unknown: Some(name.to_owned()) }
    }
}
