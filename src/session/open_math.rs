//! The unfolded formulas and tables with their numbers, for what is exported.

use super::Session;
use crate::{
    export::latex,
    formula::{Formula, ProbeLog, Table, TableSpec, Worked},
    schema::seconds,
    simulation::State,
};

pub struct OpenFormula {
    pub label: &'static str,
    /// Empty for one that the user typed.
    pub meaning: &'static str,
    /// The named things that it was worked out for, and the time in seconds. Absent if it has not run.
    pub occasion: Option<(Vec<String>, f64)>,
    pub worked: Worked,
}

impl Session {
    /// With the formulas that run only while the lab draws.
    fn drawn_probe_log(&self) -> ProbeLog {
        let probe_log = self.probe_log().clone();
        self.simulation
            .state()
            .run
            .draw(&self.view, probe_log.probe(self.simulation.now(), self.view.selection));
        probe_log
    }

    /// The user's own quantities come first.
    pub fn open_formulas(&self) -> Vec<OpenFormula> {
        let (probe_log, info, hidden) = (self.drawn_probe_log(), self.info(), &self.view.hidden);
        let State { step, run, quantities, .. } = self.simulation.state();
        let own =
            quantities.values(*step, &**run).into_iter().enumerate().map(|(index, values)| OpenFormula {
                label: quantities.series()[index].quantity.key,
                meaning: "",
                occasion: Some((Vec::new(), seconds(*step))),
                worked: quantities.worked(index, &values, hidden, &|_, tex| tex),
            });
        let open = |formula: &Formula| {
            let evaluation = probe_log.get(formula.key());
            let worked =
                Worked::new(formula, info.unit(&formula.result), evaluation.as_ref(), hidden, &|_, tex| tex);
            let meaning = evaluation
                .as_ref()
                .map_or(formula.meaning, |it| if it.typed.is_some() { "" } else { it.formula.meaning });
            OpenFormula {
                label: formula.result.label,
                meaning,
                occasion: evaluation.map(|it| (it.subjects, it.time)),
                worked,
            }
        };
        let sections: Vec<_> =
            info.sections.iter().filter(|section| self.applies(section.condition)).collect();
        let applies = |key| sections.iter().flat_map(|section| section.formulas).any(|it| it.key() == key);
        let unfolded =
            info.all_formulas().filter(|formula| self.is_unfolded(formula.key()) && applies(formula.key()));
        own.filter(|own| self.is_unfolded(own.label)).chain(unfolded.map(open)).collect()
    }

    pub fn open_tables(&self) -> Vec<(&'static TableSpec, Table)> {
        let probe_log = self.drawn_probe_log();
        let unfolded = self.info().tables.iter().filter(|spec| self.is_unfolded(spec.key));
        unfolded.filter_map(|spec| Some((spec, probe_log.table(spec.key)?))).collect()
    }

    /// For a LaTeX document.
    pub fn latex(&self) -> String {
        let formula = |it: OpenFormula| format!("% {}\n\\[\n{}\n\\]\n", it.label, it.worked.latex());
        let table = |(spec, table)| latex::table(spec, &table, self.info(), &self.view.hidden);
        self.open_formulas()
            .into_iter()
            .map(formula)
            .chain(self.open_tables().into_iter().map(table))
            .collect()
    }
}
