//! A tree compiled to a list of instructions, which runs on one value or on many at a time.
//!
//! Each instruction has a register of its own, and reads only earlier ones. Over many values, a register holds a
//! block of them: an instruction is then a plain loop that the compiler vectorises, and the cost of choosing it is
//! shared by the block. What is the same for all values is worked out once.

use smallvec::SmallVec;

use super::{Interval, Operation, Term, Tree, scalar::WithFunction};

/// Values at a time: the registers of a usual formula stay in the first-level cache.
const BLOCK: usize = 128;

/// A variable's values.
#[derive(Clone, Copy, Debug)]
pub enum Column<'a> {
    Same(f64),
    /// One for each result.
    Each(&'a [f64]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Instruction {
    Constant(f64),
    Load(usize),
    /// An operation with fewer than three operands repeats its last.
    Apply(Operation, [usize; 3]),
}

#[derive(Clone, Debug)]
pub struct Bytecode {
    instructions: Vec<Instruction>,
    result: usize,
}

impl Bytecode {
    pub fn new(tree: &Tree) -> Self {
        let mut bytecode = Self { instructions: Vec::new(), result: 0 };
        bytecode.result = bytecode.compile(tree);
        bytecode
    }

    /// The value of a tree that names nothing.
    pub fn constant(tree: &Tree) -> f64 {
        Self::new(tree).value(|_| f64::NAN)
    }

    fn compile(&mut self, tree: &Tree) -> usize {
        let (operation, operands) = match tree {
            Tree::Literal(number) => return self.emit(Instruction::Constant(*number)),
            Tree::Pi => return self.emit(Instruction::Constant(std::f64::consts::PI)),
            Tree::Term(Term::Argument(variable)) => return self.emit(Instruction::Load(*variable)),
            Tree::Apply(operation, operands) => (*operation, operands),
            _ => unreachable!("{tree:?} cannot be typed"),
        };
        let registers: Vec<usize> = operands.iter().map(|operand| self.compile(operand)).collect();
        match (operation, &operands[..]) {
            (Operation::InDegrees | Operation::InRadians, _) => registers[0],
            (Operation::Power, [_, Tree::Literal(exponent @ (1.5 | 2.0 | 3.0 | 4.0))]) => {
                self.small_power(registers[0], *exponent)
            }
            _ => self.apply(operation, &registers),
        }
    }

    /// `pow` takes as long as fifty multiplications.
    fn small_power(&mut self, base: usize, exponent: f64) -> usize {
        let rest = match exponent - 1.0 {
            0.5 => self.apply(Operation::Sqrt, &[base]),
            1.0 => base,
            lower => self.small_power(base, lower),
        };
        self.apply(Operation::Multiply, &[rest, base])
    }

    fn apply(&mut self, operation: Operation, operands: &[usize]) -> usize {
        self.emit(Instruction::Apply(
            operation,
            [0, 1, 2].map(|index| operands[index.min(operands.len() - 1)]),
        ))
    }

    /// A part that is written twice is worked out once.
    fn emit(&mut self, instruction: Instruction) -> usize {
        self.instructions.iter().position(|known| *known == instruction).unwrap_or_else(|| {
            self.instructions.push(instruction);
            self.instructions.len() - 1
        })
    }

    pub fn value(&self, variable: impl Fn(usize) -> f64) -> f64 {
        let mut registers = SmallVec::<[f64; 32]>::new();
        for instruction in &self.instructions {
            registers.push(match *instruction {
                Instruction::Constant(number) => number,
                Instruction::Load(index) => variable(index),
                Instruction::Apply(operation, operands) => {
                    operation.with_function(operands.map(|at| registers[at]))
                }
            });
        }
        registers[self.result]
    }

    pub fn bounds(&self, variable: impl Fn(usize) -> Interval) -> Option<Interval> {
        let mut registers = Vec::new();
        for instruction in &self.instructions {
            registers.push(match *instruction {
                Instruction::Constant(number) => [number; 2],
                Instruction::Load(index) => variable(index),
                Instruction::Apply(operation, operands) => {
                    operation.bounds(operands.map(|at| registers[at]), operands[0] == operands[1])?
                }
            });
        }
        Some(registers[self.result])
    }

    /// Fills `results` with the bits that `value` would give one by one.
    pub fn values<'a>(&self, variable: impl Fn(usize) -> Column<'a>, results: &mut [f64]) {
        let width = BLOCK.min(results.len()).max(1);
        let mut registers = vec![0.0; width * self.instructions.len()];
        // `None` for a register that is worked out for each block.
        let mut columns: Vec<Option<Column>> = Vec::with_capacity(self.instructions.len());
        for (instruction, register) in self.instructions.iter().zip(registers.chunks_mut(width)) {
            let column = match *instruction {
                Instruction::Constant(number) => Some(Column::Same(number)),
                Instruction::Load(index) => Some(variable(index)),
                Instruction::Apply(operation, operands) => match operands.map(|at| columns[at]) {
                    [Some(Column::Same(a)), Some(Column::Same(b)), Some(Column::Same(c))] => {
                        Some(Column::Same(operation.with_function([a, b, c])))
                    }
                    _ => None,
                },
            };
            if let Some(Column::Same(number)) = column {
                register.fill(number);
            }
            columns.push(column);
        }
        for (block, results) in results.chunks_mut(width).enumerate() {
            let count = results.len();
            let view = BlockView { columns: &columns, width, first: block * width, count };
            for (at, instruction) in self.instructions.iter().enumerate() {
                if let (Instruction::Apply(operation, operands), None) = (instruction, columns[at]) {
                    let (earlier, own) = registers.split_at_mut(at * width);
                    let operands = operands.map(|operand| view.read(earlier, operand));
                    operation.with_function(BlockLoop { operands, results: &mut own[..count] });
                }
            }
            results.copy_from_slice(view.read(&registers, self.result));
        }
    }
}

/// Finds one block's values of a register. Those of a variable are read where they lie.
struct BlockView<'a> {
    columns: &'a [Option<Column<'a>>],
    width: usize,
    first: usize,
    count: usize,
}

impl BlockView<'_> {
    fn read<'a>(&'a self, registers: &'a [f64], register: usize) -> &'a [f64] {
        match self.columns[register] {
            Some(Column::Each(values)) => &values[self.first..][..self.count],
            _ => &registers[register * self.width..][..self.count],
        }
    }
}

struct BlockLoop<'a> {
    operands: [&'a [f64]; 3],
    results: &'a mut [f64],
}

impl WithFunction for BlockLoop<'_> {
    type Output = ();
    fn run(self, function: impl Fn(f64, f64, f64) -> f64) {
        let [a, b, c] = self.operands;
        for (((result, &a), &b), &c) in self.results.iter_mut().zip(a).zip(b).zip(c) {
            *result = function(a, b, c);
        }
    }
}
