//! Works out the formulas for what a step did. Nothing here changes the run.

use glam::DVec2;

use super::{
    Sandbox,
    constants::{SandboxConstants, SolverKind},
    energy, formulas,
    laws::{self, denoised},
    selection::{ContactFilter, Selection},
    series,
    simple::{self, ContactReplay},
    state::resisting_mass,
    tracker::{LogEntry, LogEvent, Tracker},
};
use crate::{
    formula::{Line, Probe, TableSpec},
    physics::{
        Body, BodyType, Halt,
        trace::{Contact, Impact, Movement, Party, Trace},
    },
    schema::{ValueRef::Own, numbers},
};

pub const WORKED: TableSpec = TableSpec {
    key: "worked_impact",
    title: "The impact, worked through",
    meaning: "What went into the impact, and what it changed.",
    columns: &["before", "after"],
};

pub const LOG: TableSpec = TableSpec {
    key: "bounces",
    title: "Impacts and peaks",
    meaning: "Heights of the underside, and speeds along the normal (under simple, with up to 300 bodies). Click a line to go there.",
    columns: &["in", "out"],
};

/// An impact without the digits that only rounding put there.
fn without_noise(impact: &Impact) -> Impact {
    let typed = |value: f64| numbers::round(value, 6).value;
    let solved = |velocity: DVec2| denoised(velocity).map(|part| numbers::round(part, 8).value);
    let calm = |movement: Movement| Movement { velocity: solved(movement.velocity), ..movement };
    let (before, after) = (impact.before.map(calm), impact.after.map(calm));
    Impact {
        restitution: typed(impact.restitution),
        friction: typed(impact.friction),
        normal: denoised(impact.normal),
        before,
        after,
        ..*impact
    }
}

fn party_body(sandbox: &Sandbox, party: Party) -> Option<&Body> {
    sandbox.body(party.body()?)
}

/// The followed body, which was `before` when the step began.
pub fn body(sandbox: &Sandbox, k: &SandboxConstants, probe: Probe, mut before: Body, trace: Option<&Trace>) {
    let subject = [sandbox.name(Party::Body(before.id))];
    let own = probe.about(&subject);
    if k.solver != SolverKind::Simple {
        before.velocity = denoised(before.velocity);
    }
    energy::kinetic(&before, own);
    formulas::potential(own, k, before.mass, energy::height_above_zero(k, &before));
    formulas::momentum(own, before.mass, before.velocity);
    if k.solver == SolverKind::Simple {
        return simple::travel(own, k, &mut before);
    }
    formulas::sub_step(probe, k);
    let touches = |it: &Contact| Selection::Body(before.id).covers(it.a, it.b) && it.normal_impulse > 0.0;
    let flew = before.body_type == BodyType::Dynamic
        && !sandbox.has_joint_or_force(k, before.id)
        && trace.is_some_and(|trace| {
            !trace.contacts.iter().any(touches)
                && !trace.impacts.iter().any(|it| Selection::Body(before.id).covers(it.a, it.b))
        });
    if let Some(after) = sandbox.body(before.id).filter(|_| flew && k.gravity > 0.0) {
        formulas::fall_gap(own, denoised(after.velocity).y, formulas::fall(own, k, before.velocity));
    }
}

/// Under `simple`: runs the followed contacts' lines again, from the same numbers.
pub fn replay_simple(sandbox: &Sandbox, k: &SandboxConstants, probe: Probe, replay: ContactReplay) {
    if let Some((impulse, pair)) = replay.pair {
        let subjects = pair.each_ref().map(|body| sandbox.name(Party::Body(body.id)));
        let probe = probe.highlight(impulse).about(&subjects);
        if let Some(impact) = simple::replay_pair(probe, k, pair) {
            probe.table(WORKED, || worked(sandbox, &impact, None));
        }
    }
    if let Some((side, body)) = replay.side {
        let subjects = [Party::Side(side), Party::Body(body.id)].map(|party| sandbox.name(party));
        simple::replay_side(probe.about(&subjects), k, side, body);
    }
}

/// Under `rigid` and `stable`: the textbook's account of the impact, beside what the solver applied.
pub fn hardest_impact(
    sandbox: &Sandbox,
    k: &SandboxConstants,
    probe: Probe,
    filter: ContactFilter,
    trace: &Trace,
) {
    let accepted = trace.impacts.iter().filter(|impact| filter.accepts(impact.a, impact.b));
    let Some(impact) = accepted.max_by(|a, b| a.normal_impulse.total_cmp(&b.normal_impulse)) else { return };
    let impact = &without_noise(impact);
    let parties = [impact.a, Party::Body(impact.b)];
    let subjects = parties.map(|party| sandbox.name(party));
    let probe = probe.highlight(impact.normal_impulse).after(impact.time).about(&subjects);
    let masses @ [mass_a, mass_b] =
        parties.map(|party| party_body(sandbox, party).map_or(f64::INFINITY, resisting_mass));
    laws::collisions::explain(probe, impact, masses);
    if !impact.is_isolated {
        // A joint or a third body shared the impact, so the impulse between two bodies does not account for it.
        return probe.table(WORKED, || worked(sandbox, impact, None));
    }
    let [a, b] = impact.before.map(|movement| movement.velocity);
    // Turning adds terms to both, which the solver's own figures hold.
    let (normal_speed, w) = match k.rotation {
        true => (-impact.closing_speed, impact.inverse_mass),
        false => (
            formulas::normal_speed(probe, a, b, impact.normal),
            formulas::inverse_mass(probe, mass_a, mass_b),
        ),
    };
    let impulse = formulas::impulse(probe, impact.restitution, normal_speed, w);
    formulas::impulse_gap(probe, impact.normal_impulse, impulse);
    formulas::impact_loss(probe, impact.restitution, normal_speed, w);
    formulas::velocity_after(probe, b, impulse, mass_b, impact.normal);
    if !k.rotation {
        formulas::friction_impulse(probe, (b - a).dot(impact.normal.perp()), w, impact.friction, impulse);
    }
    probe.table(WORKED, || worked(sandbox, impact, Some(impulse)));
}

fn worked(sandbox: &Sandbox, impact: &Impact, in_theory: Option<f64>) -> Vec<Line> {
    let parties = [impact.a, Party::Body(impact.b)].into_iter().enumerate();
    // Each body that can move, as it was before and after.
    let movers: Vec<(String, [Body; 2])> = parties
        .filter_map(|(side, party)| {
            let body = party_body(sandbox, party).filter(|body| body.body_type != BodyType::Static)?;
            let moving = |Movement { velocity, spin }| Body { velocity, spin, ..body.clone() };
            Some((sandbox.name(party), [impact.before[side], impact.after[side]].map(moving)))
        })
        .collect();
    let momentum = |body: &Body| formulas::momentum(Probe::OFF, body.mass, body.velocity);
    let kinetic = |body: &Body| energy::kinetic(body, Probe::OFF);
    let (impulse, limit) = (formulas::impulse::QUANTITY, formulas::friction_impulse::QUANTITY);

    let mut lines: Vec<Line> = movers
        .iter()
        .map(|(name, [body, _])| Line::new(format!("Mass, {name}"), formulas::mass_a::QUANTITY, [body.mass]))
        .collect();
    lines.push(Line::new("Normal", formulas::normal::QUANTITY, [impact.normal]));
    lines.push(Line::new("Closing speed", formulas::normal_speed::QUANTITY, [impact.closing_speed]));
    lines.extend(in_theory.map(|theory| Line::new("Impulse in theory", impulse, [theory])));
    lines.push(Line::new("Impulse applied", impulse, [impact.normal_impulse]));
    lines.push(Line::new("Friction limit", limit, [impact.friction * impact.normal_impulse]));
    lines.push(Line::new("Friction applied", limit, [impact.friction_impulse.abs()]));
    for (name, states) in &movers {
        lines.push(Line::new(
            format!("v, {name}"),
            formulas::velocity::QUANTITY,
            states.iter().map(|body| body.velocity),
        ));
    }
    for (name, states) in &movers {
        lines.push(Line::new(
            format!("p, {name}"),
            formulas::momentum::QUANTITY,
            states.iter().map(momentum),
        ));
    }
    if movers.len() > 1 {
        let sum = |when: usize| movers.iter().map(|(_, states)| momentum(&states[when])).sum::<DVec2>();
        lines.push(Line::new("p, both", formulas::momentum::QUANTITY, [sum(0), sum(1)]));
    }
    let energy = |when: usize| movers.iter().map(|(_, states)| kinetic(&states[when])).sum::<f64>();
    lines.push(Line::new("Energy", formulas::kinetic::QUANTITY, [energy(0), energy(1)]));
    lines
}

pub fn log(sandbox: &Sandbox, probe: Probe, tracker: &Tracker) {
    let line = |&LogEntry { step, time, what }: &LogEntry| Line {
        step: Some(step),
        ..match what {
            LogEvent::Peak { height } => Line::new(
                format!("{time:.3} s  peak"),
                series::last_peak::QUANTITY.reveals(&[Own("y"), Own("height")]),
                [height],
            ),
            LogEvent::Impact { speed_in, speed_out } => {
                Line::new(format!("{time:.3} s  impact"), formulas::approach::QUANTITY, [speed_in, speed_out])
            }
        }
    };
    let subject = [sandbox.name(Party::Body(tracker.id))];
    probe.about(&subject).table(LOG, || tracker.log.iter().map(line).collect());
}

/// Why the run cannot go on, and what would let it.
pub fn halt(sandbox: &Sandbox, halt: Halt) -> String {
    let name = |body| sandbox.name(Party::Body(body));
    match halt {
        Halt::TooFast { body, limit } => {
            format!("{} is moving faster than {limit} m/s, which the solver cannot follow here.", name(body))
        }
        Halt::SpinsTooFast { body, limit } => {
            format!(
                "{} is spinning faster than {:.0} °/s, which the solver cannot follow here.",
                name(body),
                limit.to_degrees()
            )
        }
        Halt::TooStiff { body } => format!(
            "{} is held too stiffly to simulate. Soften its spring, make it heavier, or give some slack to ropes and rods that pull in one line.",
            name(body)
        ),
        Halt::UndefinedForce { force, body } => {
            let at = sandbox.body(body).map(|body| body.position).unwrap_or_default();
            let ([x, y], body) = (at.to_array().map(|part| numbers::show(part, 4)), name(body));
            match &sandbox.force_specs[force].name {
                Some(force) => {
                    format!("The formula of {force} has no value for {body} near x = {x} m, y = {y} m.")
                }
                None => format!(
                    "The formula of force {} has no value for {body} near x = {x} m, y = {y} m.",
                    force + 1
                ),
            }
        }
        Halt::TooManyAttracting { limit } => {
            format!("At most {limit} bodies can attract each other. Set the attraction to 0.")
        }
    }
}
