//! The collision tests against brute force, and the board as a person uses it.

use bricklab::{
    draw::{Figure, Gesture, Touch},
    formula::Probe,
    geometry::{Circle, Intersection, Mask, Rect, Segment, contact, vector},
    lab::{Random, Stream},
    preset::{Document, builtin},
    session::Session,
};
use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::support::{bits, built_in, parse, picture, series, set};

const OFF: Probe = Probe::OFF;

fn points<const N: usize>(random: &mut Random) -> [DVec2; N] {
    [(); N].map(|()| dvec2(random.between(-1.0, 1.0), random.between(-1.0, 1.0)))
}

fn samples(segment: Segment, count: u32) -> impl Iterator<Item = DVec2> {
    (0..=count).map(move |index| segment.at(f64::from(index) / f64::from(count)))
}

#[test]
fn segments_agree_with_sampling() {
    let (mut random, mut crossings) = (Random::new(1, Stream::Rules), 0);
    for _ in 0..300 {
        let [a, b, c, d] = points(&mut random);
        let (first, second) = (Segment::new(a, b), Segment::new(c, d));
        let sampled = samples(first, 1000).map(|at| at.distance(c)).fold(f64::INFINITY, f64::min);
        let gap = first.nearest(OFF, c).1;
        assert!(gap <= sampled + 1e-12 && sampled - gap < 0.0015, "{gap} against {sampled}");

        let circle = Circle { centre: c, radius: d.x.abs() };
        let entry = samples(first, 1000).position(|at| at.distance(c) <= circle.radius);
        assert_eq!(first.enters(circle).map(|share| (1000.0 * share).ceil() as usize), entry);

        let apart = samples(second, 1000).map(|at| first.nearest(OFF, at).1).fold(f64::INFINITY, f64::min);
        let Intersection::Lines { point, touch } = first.intersect(OFF, second) else {
            panic!("random lines meet")
        };
        let nearest_end =
            [(first, c), (first, d), (second, a), (second, b)].map(|(it, end)| it.nearest(OFF, end).1);
        // Sampling cannot tell a near miss from a hit.
        if nearest_end.iter().all(|&gap| gap > 0.0015) {
            assert_eq!(touch, apart < 0.0015);
        }
        assert!(!touch || first.nearest(OFF, point).1 + second.nearest(OFF, point).1 < 1e-9);
        crossings += u32::from(touch);
    }
    assert!((40..260).contains(&crossings));
}

#[test]
fn shapes_agree_with_sampling() {
    const SPACING: f64 = 0.04;
    let mut random = Random::new(2, Stream::Rules);
    let lattice: Vec<DVec2> =
        (-50..=50).flat_map(|x| (-50..=50).map(move |y| ivec2(x, y).as_dvec2() * SPACING)).collect();
    let mut hits = 0;
    for _ in 0..60 {
        let [a, b, size_a, size_b] = points(&mut random);
        let rects = [(a, size_a), (b, size_b)]
            .map(|(centre, size)| Rect { centre, half_size: 0.1 + 0.7 * size.abs() });
        let circles = rects.map(|rect| Circle { centre: rect.centre, radius: rect.half_size.x });
        let in_circle = |index: usize, at: DVec2| at.distance(circles[index].centre) <= circles[index].radius;
        let cases: [(_, &dyn Fn(DVec2) -> bool); 3] = [
            (contact::rect_rect(OFF, rects[0], rects[1]), &|at| {
                rects[0].contains(at) && rects[1].contains(at)
            }),
            (contact::rect_circle(OFF, rects[0], circles[1]), &|at| {
                rects[0].contains(at) && in_circle(1, at)
            }),
            (contact::circle_circle(OFF, circles[0], circles[1]), &|at| in_circle(0, at) && in_circle(1, at)),
        ];
        for (overlap, in_both) in cases {
            let found = lattice.iter().any(|&at| in_both(at));
            // A shallow overlap may slip between the samples.
            assert!(overlap.map_or(!found, |overlap| found || overlap.depth < 2.0 * SPACING));
            hits += u32::from(found);
        }
    }
    assert!((30..150).contains(&hits));
}

#[test]
fn turning_and_mirroring_agree_with_angles() {
    let mut random = Random::new(3, Stream::Rules);
    for _ in 0..100 {
        let ([arm, normal], angle) = (points(&mut random), random.between(-360.0, 360.0));
        let at = |radians: f64| DVec2::from_angle(radians) * arm.length();
        assert!(vector::turned(OFF, arm, angle).abs_diff_eq(at(arm.to_angle() + angle.to_radians()), 1e-12));
        let mirrored = at(2.0 * normal.perp().to_angle() - arm.to_angle());
        assert!(vector::reflect(OFF, arm, normal.normalize()).abs_diff_eq(mirrored, 1e-12));
    }
}

#[test]
fn masks_agree_with_sampling() {
    let mut random = Random::new(4, Stream::Rules);
    let mut mask = Mask::empty(IVec2::splat(100));
    for _ in 0..200 {
        let (x, y) = (random.below(100) as i32, random.below(100) as i32);
        mask.fill_run(x..x + 1, y, true);
    }
    for _ in 0..100 {
        let [a, b] = points(&mut random).map(|point| 50.0 + 60.0 * point);
        let path = Segment::new(a, b);
        let (swept, sampled) = (mask.sweep(path), samples(path, 2000).position(|at| mask.covers(at)));
        // Sampling may miss a corner, but never finds a pixel sooner.
        assert!(sampled.is_none_or(|index| swept.is_some_and(|share| share <= index as f64 / 2000.0)));
        assert!(swept.is_none_or(|share| mask.covers(path.at(share + 1e-9))));
    }
    let preset = built_in("geometry/pixel-masks");
    let rows = ["##.#", ".###", "#..#"];
    let is_set = |x: i32, y: i32| {
        (0..4).contains(&x) && (0..3).contains(&y) && rows[2 - y as usize].as_bytes()[x as usize] == b'#'
    };
    let mut preset = Document::from(preset).to_toml();
    preset.insert_str(0, &format!("first_mask = {rows:?}\nsecond_mask = {rows:?}\n"));
    let mut preset = parse(&preset);
    for (dx, dy) in (-5..=5).flat_map(|dx| (-4..=4).map(move |dy| (dx, dy))) {
        for (key, value) in [("I.x", 0), ("I.y", 0), ("J.x", dx), ("J.y", dy)] {
            set(&mut preset, key, &value.to_string());
        }
        let both = (0..12).filter(|n| is_set(n % 4, n / 4) && is_set(n % 4 - dx, n / 4 - dy)).count();
        assert_eq!(series(&preset.setup.start(), "pixels_shared"), both as f64);
    }
}

#[test]
fn special_segments_get_a_stated_answer() {
    let intersect = |[a, b, c, d]: [(f64, f64); 4]| {
        Segment::new(a.into(), b.into()).intersect(OFF, Segment::new(c.into(), d.into()))
    };
    assert_eq!(intersect([(0., 0.), (2., 2.), (0., 1.), (1., 2.)]), Intersection::Parallel);
    assert_eq!(intersect([(0., 0.), (2., 2.), (3., 3.), (4., 4.)]), Intersection::Collinear { touch: false });
    assert_eq!(intersect([(1., 1.), (2., 2.), (0., 0.), (4., 4.)]), Intersection::Collinear { touch: true });
    assert_eq!(intersect([(1., 1.), (1., 1.), (0., 0.), (4., 4.)]), Intersection::NoLine { touch: true });
    assert_eq!(intersect([(1., 0.), (1., 0.), (0., 0.), (4., 4.)]), Intersection::NoLine { touch: false });
}

#[test]
fn degenerate_figures_give_no_nan() {
    let mut random = Random::new(5, Stream::Rules);
    for builtin in builtin::all().into_iter().filter(|it| it.folder == "geometry") {
        let mut preset = built_in(&builtin.name());
        let parameters = bricklab::simulation::Parameter::all(&preset.setup);
        // On so small a lattice, points often coincide or line up. At first they all do.
        for round in 0..30 {
            for parameter in parameters.iter().filter(|parameter| parameter.constant().is_none()) {
                parameter.set(&mut preset.setup, random.below(1 + round.min(1)) as f64);
            }
            let (state, probe_log) = (preset.setup.state_at(3), bricklab::formula::ProbeLog::default());
            for (series, value) in state.series().iter().zip(bits(&state).into_iter().map(f64::from_bits)) {
                // A vector with no length makes no angle.
                assert!(
                    value.is_finite() || value.is_nan() && series.quantity.unit == "°",
                    "{}",
                    series.key()
                );
            }
            for mark in picture(&preset, &state, probe_log.probe(0, None)).overlay {
                let places = match mark.figure {
                    Figure::Line(places) | Figure::Polygon(places) => places,
                    Figure::Arrow { from, to } => vec![from, to],
                    Figure::Dot(at) | Figure::Label { at, .. } => vec![at],
                };
                assert!(places.iter().all(|place| place.is_finite()), "{}", builtin.name());
            }
            assert!(probe_log.all().iter().flat_map(|it| it.result.parts()).all(|part| part.is_finite()));
        }
    }
}

#[test]
fn colliding_circles_keep_momentum_and_energy() {
    let mut preset = built_in("geometry/many-circles");
    for (restitution, kept) in
        [("1", &["momentum_x", "momentum_y", "kinetic_energy"][..]), ("0.5", &["momentum_x", "momentum_y"])]
    {
        set(&mut preset, "restitution", restitution);
        let (start, end) = (preset.setup.start(), preset.setup.state_at(2400));
        assert!(series(&end, "collisions") > 30.0);
        kept.iter().for_each(|key| assert!((series(&end, key) - series(&start, key)).abs() < 1e-9, "{key}"));
        assert!(kept.len() == 3 || series(&end, "kinetic_energy") < 0.5 * series(&start, "kinetic_energy"));
    }
}

#[test]
fn a_fast_circle_stays_inside_at_its_speed() {
    let mut preset = built_in("geometry/bouncing-circle");
    set(&mut preset, "T.x", "300");
    set(&mut preset, "radius", "0.1");
    let (start, end) = (preset.setup.start(), preset.setup.state_at(240));
    assert!(series(&end, "x").abs() < 7.0 && series(&end, "y").abs() < 4.5 && series(&end, "bounces") > 40.0);
    assert!((series(&end, "ball_speed") - series(&start, "ball_speed")).abs() < 1e-9);
}

fn touch(session: &mut Session, touch: Touch, point: DVec2) {
    let camera = session.simulation.state().run.draw(&session.view, OFF).camera;
    let clip = camera.clip(point.extend(0.0));
    session.gesture(Gesture { touch, at: dvec2(clip.x, clip.y) }).unwrap();
}

#[test]
fn a_point_drags_snaps_takes_keys_and_saves() {
    let mut session = Session::new(built_in("geometry/vectors").into());
    touch(&mut session, Touch::Press, dvec2(1.05, 3.0));
    touch(&mut session, Touch::Drag { by: DVec2::ZERO }, dvec2(2.6, 3.9));
    touch(&mut session, Touch::Nudge { by: DVec2::X }, DVec2::ZERO);
    assert!(session.simulation.state().run.entry(&session.view).is_some());
    let saved = parse(&Document::from(session.preset().clone()).to_toml());
    assert_eq!(series(&saved.setup.start(), "length"), 5.0);
}

#[test]
fn a_painted_pixel_counts() {
    let mut session = Session::new(built_in("geometry/pixel-masks").into());
    let before = series(session.simulation.state(), "pixels_shared");
    // The first mask is clear here, and the second is set.
    touch(&mut session, Touch::Press, dvec2(-4.0, -7.0));
    touch(&mut session, Touch::Press, dvec2(-2.5, 0.5));
    assert_eq!(series(session.simulation.state(), "pixels_shared"), before + 1.0);
}

#[test]
fn a_vector_with_no_length_makes_no_angle() {
    for (topic, point, key) in
        [("vectors", "U", "angle_between"), ("reflection", "W", "angle_in"), ("reflection", "W", "angle_out")]
    {
        let text = format!(
            "lab = 'geometry'\npoints = [{{ name = '{point}', position = [0, 0] }}]\nconstants.topic = '{topic}'"
        );
        assert!(series(&parse(&text).setup.start(), key).is_nan(), "{key}");
    }
}
