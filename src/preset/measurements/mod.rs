//! A table of measurements, as Tracker, phyphox, Logger Pro or a spreadsheet saves it.

mod parse;
mod units;

use std::path::Path;

use anyhow::{Result, anyhow};
use glam::{DVec2, dvec2};

use super::{
    file::read_text,
    lookup::{NameKind, unknown},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Measurements {
    /// At least two, all equally long.
    pub columns: Vec<MeasuredColumn>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MeasuredColumn {
    /// Its heading without the unit, or else its number.
    pub name: String,
    /// Empty if the file gives none.
    pub unit: String,
    /// NaN for an empty cell. A column of remarks holds why it cannot be read, which matters only if it is used.
    pub values: Result<Vec<f64>, String>,
}

impl Measurements {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?).map_err(|cause| anyhow!("{}: {cause}", path.display()))
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        parse::columns(text).map(|columns| Self { columns })
    }

    /// Tells a table, even a faulty one, from a preset or a map.
    pub fn is_table(text: &str) -> bool {
        parse::is_table(text)
    }

    /// By its heading, with or without its unit or Logger Pro's `Latest:`, or by its number from 1.
    pub fn column(&self, heading: &str) -> Result<&MeasuredColumn, String> {
        let (name, _) = units::split_heading(heading);
        let lower = name.to_lowercase();
        let tests: [&dyn Fn(&MeasuredColumn) -> bool; 3] =
            [&|column| column.name == name, &|column| column.name.to_lowercase() == lower, &|column| {
                column.short_name() == lower
            }];
        for test in tests {
            match self.columns.iter().filter(|column| test(column)).collect::<Vec<_>>()[..] {
                [] => {}
                [column] => return Ok(column),
                _ => {
                    return Err(format!(
                        "several columns are called `{name}`; give the number of one, from 1"
                    ));
                }
            }
        }
        let numbered = name.parse().ok().and_then(|number: usize| self.columns.get(number.checked_sub(1)?));
        let names: Vec<&str> = self.columns.iter().map(|column| column.name.as_str()).collect();
        numbered.ok_or_else(|| unknown(NameKind::Column, name, &names))
    }

    /// The first column with a unit of time, or else the one called `t` or `time`, or else the first.
    pub fn time_column(&self) -> &MeasuredColumn {
        let by_unit = self.columns.iter().find(|column| units::is_time(&column.unit));
        let by_name =
            || self.columns.iter().find(|column| ["t", "time"].contains(&column.short_name().as_str()));
        by_unit.or_else(by_name).unwrap_or(&self.columns[0])
    }
}

impl MeasuredColumn {
    /// In lower case, and without the name of a data set before it.
    pub fn short_name(&self) -> String {
        self.name.rsplit_once(':').map_or(&*self.name, |(_, name)| name).trim().to_lowercase()
    }

    pub fn converts_to(&self, unit: &str) -> bool {
        units::factor(&self.unit, unit).is_some()
    }

    /// A column that states no unit is taken to have this one.
    pub fn values_in(&self, unit: &str) -> Result<Vec<f64>, String> {
        let values = self.values.as_ref()?;
        let factor = units::factor(&self.unit, unit).ok_or_else(|| {
            format!("the column `{}` is in {}, which does not convert to {unit}", self.name, self.unit)
        })?;
        Ok(values.iter().map(|value| value * factor).collect())
    }

    /// A point for each row that has both numbers: its time in seconds, and its value in `unit`.
    pub fn against(&self, time: &Self, unit: &str) -> Result<Vec<DVec2>, String> {
        let rows = time.values_in("s")?.into_iter().zip(self.values_in(unit)?);
        Ok(rows.map(|(time, value)| dvec2(time, value)).filter(|point| point.is_finite()).collect())
    }
}
