//! The language of typed formulas.

use bricklab::{
    formula::{
        self, Column, Expression, FUNCTIONS, MAX_DEPTH, MAX_LENGTH, Operation, Scope, Term, Tree,
        TypedValues, Worked, evaluate, name_tex, read_number,
    },
    lab::{Random, Stream},
    schema::{Hidden, Quantity, Series},
};

const VALUES: [f64; 7] = [2.0, 3.0, 0.5, 30.0, 360.0, 7.0, 4.0];

fn scope() -> Scope {
    let named = |key, unit| Quantity::new(key, "", "", unit);
    let plain = ["x", "y", "t"].map(|key| named(key, "").into());
    let owned =
        [named("angle", "°").of("Ball"), named("spin", "°/s").of("Ball"), named("vx", "").of("Big {ball}")];
    Scope::new(plain.into_iter().chain(owned).chain([named("gravity", "").into()]))
}

fn value_in(text: &str, unit: &str) -> f64 {
    let expression =
        Expression::parse(text, &scope(), unit).unwrap_or_else(|error| panic!("{text}: {error}"));
    expression.value(|index| VALUES[index])
}

fn assert_values(unit: &str, cases: &[(&str, f64)]) {
    for &(text, expected) in cases {
        let value = value_in(text, unit);
        assert!((value - expected).abs() < 1e-12 * expected.abs().max(1.0), "{text} gave {value}");
    }
}

#[test]
fn operators_bind_as_they_do_on_paper() {
    let cases = [
        ("-2^2", -4.0),
        ("2^3^2", 512.0),
        ("2^-1", 0.5),
        ("1/2 x y^2", 9.0),
        ("x -y", -1.0),
        ("2x(y + 1)", 16.0),
        ("−x² × 3 · √4 y³", -648.0),
        ("0,5 x", 1.0),
        ("max(1,5)", 5.0),
        ("min(4, x, y)", 2.0),
        ("2e3 x", 4000.0),
        ("MOD(-1, 3)", 2.0),
        ("log(1000) + ln(exp(2))", 5.0),
        ("if(1 < x < y and not t = 1, 8, 9)", 8.0),
        ("1 < 0 and 1 < 0 or 0 < 1", 1.0),
        ("0.1 + 0.2 = 0.3", 1.0),
        ("2 Big {ball}.vx", 14.0),
        ("Gravity", 4.0),
    ];
    assert_values("", &cases);
}

#[test]
fn angles_are_converted_once_and_only_where_radians_are_needed() {
    let halves = [
        "sin(30°)",
        "sin(30 deg)",
        "sin(Ball.angle)",
        "sin(pi/6)",
        "sin(Ball.angle π/180)",
        "cos(2 Ball.angle)",
        "cos(Ball.angle + 30)",
        "cos(Ball.angle + pi/6)",
        "sin(60/2°)",
        "sin(x - 2 + Ball.angle)",
    ];
    assert_values("", &halves.map(|text| (text, 0.5)));
    assert_values(
        "",
        &[("Ball.angle", 30.0), ("Ball.angle > 29", 1.0), ("asin(t) < 31°", 1.0), ("asin(t) > 29°", 1.0)],
    );
    assert_values(
        "°",
        &["asin(t)", "asin(t) 180/pi", "Ball.angle", "pi/6 rad", "60/2"].map(|text| (text, 30.0)),
    );
    let energy = std::f64::consts::TAU.powi(2);
    assert_values("J", &["1/2 x Ball.spin^2", "(Ball.spin pi/180)^2"].map(|text| (text, energy)));
    assert_values("J", &[("x y + Ball.spin^2", 6.0 + energy)]);
}

#[test]
fn what_depends_on_a_missing_value_is_missing() {
    for text in ["max(sqrt(-1), 0)", "if(ln(-1) > 0, 1, 2)", "clamp(0/0, 0, 1)", "(0/0)^0"] {
        assert!(value_in(text, "").is_nan(), "{text}");
    }
    assert_values("", &[("if(x < 0, sqrt(-x), 1)", 1.0), ("x < 0 and sqrt(-x) > 1", 0.0)]);
}

#[test]
fn a_slip_is_named_and_marked() {
    for (text, marked, says) in [
        ("2 cos(30)", "cos(30)", "cos(30°) or cos(30 rad)"),
        ("x + gravty", "gravty", "did you mean `gravity`?"),
        ("xy", "xy", "write `x y`"),
        ("2 T", "T", "unknown name"),
        ("2 (x + 1", "(", "never closed"),
        ("x + ", "", "after `+`"),
        ("1 000", "1 000", "side by side"),
        ("1,000 x", "1,000", "could mean"),
        ("sin x", "sin", "sin(x)"),
        ("mod(x)", "mod(x)", "mod(a, b)"),
        ("rate(x)", "rate", "only in a quantity"),
        ("x; discard", ";", "no meaning"),
    ] {
        let error = Expression::parse(text, &scope(), "").unwrap_err();
        assert!(&text[error.span.clone()] == marked && error.message.contains(says), "{text}: {error:?}");
    }
}

fn assert_typesets(expression: &Expression, result: &Series) {
    let variable = |index: usize| VALUES[index];
    let (value, calls) = expression.value_over_time(variable, &[]);
    let values = TypedValues { variable: &variable, calls: &calls, result: value };
    let tag = |_, tex| format!(r"\textcolor{{#000001}}{{{tex}}}");
    let worked = Worked::typed(expression, result, Some(&values), &Hidden::default(), &tag);
    for tex in worked.lines.iter().flatten().chain([&worked.symbol]) {
        ratex_parser::parse(tex).unwrap_or_else(|error| panic!("{tex}: {error}"));
    }
}

#[test]
fn formulas_up_to_the_limits_work_and_those_past_them_are_refused() {
    let result = Quantity::new("q", "", "", "").into();
    let wrappers =
        [("sin(", ")"), ("-", ""), ("x^", ""), ("", "/x"), ("if(x, 1, ", ")"), ("not ", ""), ("√", "")];
    for (before, after) in wrappers.into_iter().chain([("rate(", ")"), ("(", ")²"), ("(", ")°")]) {
        let nested = |depth| format!("{}Ball.spin{}", before.repeat(depth), after.repeat(depth));
        assert_typesets(&Expression::parse(&nested(8), &scope().with_past(), "J").unwrap(), &result);
        Expression::parse(&nested(MAX_DEPTH), &scope().with_past(), "J").unwrap();
        for depth in [MAX_DEPTH + 1, 90, 1_000_000] {
            assert!(
                Expression::parse(&nested(depth), &scope().with_past(), "")
                    .unwrap_err()
                    .message
                    .contains("limit")
            );
        }
    }
    let longest = Expression::parse(&format!("{}x", "x+".repeat(MAX_LENGTH / 2 - 1)), &scope(), "").unwrap();
    assert_eq!(longest.value(|_| 2.0), MAX_LENGTH as f64);
    assert_typesets(&longest, &result);
}

#[test]
fn no_name_or_unit_is_read_as_tex() {
    for letter in ('\0'..='\u{3100}').chain('\u{fb00}'..='\u{ffff}').chain('\u{1d400}'..='\u{1d7ff}') {
        let tex = name_tex(&format!("{letter}a{letter}"));
        ratex_parser::parse(&tex).unwrap_or_else(|error| panic!("{tex}: {error}"));
    }
    let result = Quantity::new("q", "", "", r"}\input{a}^_$%").of(r"\def}");
    let expression = Expression::parse("Big {ball}.vx", &scope(), "").unwrap();
    assert_typesets(&expression, &result);
    let values = TypedValues { variable: &|_| 1.0, calls: &[], result: 1.0 };
    let latex = Worked::typed(&expression, &result, Some(&values), &Hidden::default(), &|_, tex| tex).latex();
    assert!(!latex.contains(r"\input") && !latex.contains(r"\def"), "{latex}");
    assert_eq!(expression.glsl(&|index| format!("v[{index}]")), "v[5]");
}

/// Of `x`, `y` and `t`.
pub fn random_tree(random: &mut Random, depth: usize) -> Tree {
    let operators =
        [Operation::Add, Operation::Subtract, Operation::Multiply, Operation::Divide, Operation::Power];
    let (operation, count) = match if depth == 0 { random.below(3) } else { random.below(12) } {
        0 => return Tree::Literal(random.pick(&[0.0, 0.25, 1.0, 1.5, 2.0, 3.0, 10.05])),
        1 | 2 => return Tree::Term(Term::Argument(random.below(3))),
        3..7 => (random.pick(&operators), 2),
        7 => (random.pick(&Operation::COMPARISONS), 2),
        8 => random.pick(&[
            (Operation::And, 2),
            (Operation::Or, 2),
            (Operation::Not, 1),
            (Operation::Negate, 1),
        ]),
        _ => match random.pick(&FUNCTIONS) {
            (_, operation, _) if operation.needs_past() => return Tree::Pi,
            (_, operation, count) => (operation, count),
        },
    };
    let mut operands: Vec<Tree> = (0..count).map(|_| random_tree(random, depth - 1)).collect();
    // The sine of a large plain number is refused.
    if operation.takes_angle() && operands[0].terms().is_empty() {
        operands[0] = Tree::Pi;
    }
    Tree::Apply(operation, operands)
}

pub fn typed(tree: &Tree) -> Expression {
    let text = formula::text(tree, &|index| scope().keys()[index].clone());
    Expression::parse(&text, &scope(), "").unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn random_formulas_print_and_parse_back_and_every_way_of_evaluating_agrees() {
    let mut random = Random::new(1, Stream::Rules);
    let xs: Vec<f64> = (0..131).map(|_| random.between(-3.0, 3.0)).collect();
    for _ in 0..600 {
        let tree = random_tree(&mut random, 4);
        let (expression, mut many) = (typed(&tree), vec![0.0; xs.len()]);
        assert_eq!(expression.tree(), &tree);
        expression.values(
            |index| if index == 0 { Column::Each(&xs) } else { Column::Same(VALUES[index]) },
            &mut many,
        );
        for (&x, many) in xs.iter().zip(many).step_by(13) {
            let variable = |index| if index == 0 { x } else { VALUES[index] };
            let one = expression.value(variable);
            assert!(
                one.to_bits() == many.to_bits() || one.is_nan() && many.is_nan(),
                "{}",
                expression.text()
            );
            let term =
                |term| if let Term::Argument(index) = term { variable(index).into() } else { unreachable!() };
            let walked = evaluate(&tree, &term).number();
            let agrees = one == walked || (one - walked).abs() <= 1e-9 * one.abs().max(1.0);
            assert!(agrees || one.is_nan() && walked.is_nan(), "{}: {one}, {walked}", expression.text());
        }
    }
}

#[test]
fn mutated_text_never_panics() {
    let (mut random, scope, mut parsed) = (Random::new(2, Stream::Rules), scope().with_past(), 0);
    let pieces = [
        "(",
        ")",
        ",",
        ".",
        "°",
        " rad",
        "²",
        "√",
        "−",
        "e",
        "1e308",
        "π",
        "é",
        "\\",
        " ",
        "<",
        "rate(",
        "Ball.spin",
    ];
    for _ in 0..3000 {
        let mut text = typed(&random_tree(&mut random, 3)).text();
        for _ in 0..=random.below(3) {
            let at = text.floor_char_boundary(random.below(text.len() + 1));
            let end = text.ceil_char_boundary(at + random.below(3));
            text.replace_range(at..end, random.pick(&pieces));
        }
        match Expression::parse(&text, &scope, random.pick(&["", "°", "J"])) {
            Ok(expression) => {
                assert_typesets(&expression, &Quantity::new("q", "", "", "m/s²").into());
                assert!(expression.glsl(&|_| "v".to_owned()).is_ascii());
                parsed += 1;
            }
            Err(error) => assert!(text.get(error.span).is_some(), "{text}"),
        }
    }
    assert!(parsed > 100, "{parsed}");
}

#[test]
fn a_number_may_be_a_formula_of_plain_numbers() {
    for (text, unit, value) in [
        ("180/4", "°", 45.0),
        ("atan(1)", "°", 45.0),
        ("4 cos(60°) m", "m", 2.0),
        ("0.1*3", "", 0.3),
        ("0,55", "", 0.55),
        ("1/3", "", 1.0 / 3.0),
        ("cos(90°)", "", 0.0),
    ] {
        assert_eq!(read_number(text, unit), Ok(value), "{text}");
    }
    for text in ["", "1/0", "nan", "2 g", "1 000", "1,2,3", "cos(30)"] {
        assert!(read_number(text, "").is_err(), "{text}");
    }
}

#[test]
fn bounds_hold_every_value() {
    let (mut random, mut bounded) = (Random::new(4, Stream::Rules), 0);
    let ranges = [[-2.0, 1.0], [0.25, 3.0], [0.5, 0.5]];
    for _ in 0..1500 {
        let expression = typed(&random_tree(&mut random, 3));
        let Some([low, high]) = expression.bounds(|index| ranges[index]) else { continue };
        bounded += 1;
        for _ in 0..10 {
            let values = ranges.map(|[low, high]| random.between(low, high));
            let value = expression.value(|index| values[index]);
            assert!((low - 1e-9..=high + 1e-9).contains(&value), "{} at {values:?}", expression.text());
        }
    }
    assert!(bounded > 700, "{bounded}");
}
