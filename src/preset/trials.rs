//! `[[trials]]`: a table that a student fills in, a row for each run.

use super::{
    limits::{MAX_TRIAL_COLUMNS, MAX_TRIALS},
    lookup::{NameKind, lookup},
};
use crate::{
    schema::{Series, field, record},
    simulation::{Parameter, Setup, State},
};

record!(
    pub struct TrialColumn {
        /// A constant, a named thing's value or a series.
        column: String = String::new(), field("Column").required();
        /// What was noted in each run, in the column's unit.
        values: Vec<String> = Vec::new(), field("Values");
    }
);

impl TrialColumn {
    pub const KEY: &str = "trials";

    /// What a column may be. `start` is the first state of `setup`.
    pub fn choices(setup: &Setup, start: &State) -> Vec<Series> {
        Parameter::all(setup).into_iter().map(|parameter| parameter.series).chain(start.series()).collect()
    }

    /// The cells of each row. A column that was added late has empty ones.
    pub fn rows(table: &[Self]) -> Vec<Vec<&str>> {
        let count = table.iter().map(|column| column.values.len()).max().unwrap_or(0);
        let row =
            |run| table.iter().map(|column| column.values.get(run).map_or("", String::as_str)).collect();
        (0..count).map(row).collect()
    }

    /// Gives each key its proper spelling. The error has the place of the column that is at fault.
    pub fn check_all(table: &mut [Self], setup: &Setup, start: &State) -> Result<(), (usize, String)> {
        let known: Vec<String> = Self::choices(setup, start).iter().map(Series::key).collect();
        for (index, Self { column, values }) in table.iter_mut().enumerate() {
            if index == MAX_TRIAL_COLUMNS || values.len() > MAX_TRIALS {
                let message =
                    format!("the trials pass the limit of {MAX_TRIAL_COLUMNS} columns and {MAX_TRIALS} rows");
                return Err((index, message));
            }
            let found = lookup(NameKind::Value, column, &known);
            column.clone_from(&known[found.map_err(|message| (index, format!("`trials`: {message}")))?]);
        }
        Ok(())
    }
}
