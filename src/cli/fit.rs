//! The `fit` command.

use anyhow::{Result, anyhow, bail};

use super::{
    FitArgs,
    output::{protect_input, say, with_progress},
};
use crate::{
    export::fit::ParameterFit,
    platform::tasks::block_on,
    preset::{Measurements, NameKind, lookup},
    schema::Series,
};

pub fn fit(FitArgs { source, data, matches, vary, decimal_comma, output }: &FitArgs) -> Result<()> {
    protect_input(&source.source, output.out.as_deref())?;
    protect_input(data, output.out.as_deref())?;
    let (times, values): (Vec<_>, Vec<_>) =
        matches.iter().partition(|(key, _)| key.eq_ignore_ascii_case("time"));
    let [(key, heading)] = values[..] else { bail!("give --match for one series, as in --match Ball.y=y") };
    let preset = source.preset()?;
    let all = preset.setup.start().series();
    let keys: Vec<String> = all.iter().map(Series::key).collect();
    let series =
        all[lookup(NameKind::Series, key, &keys).map_err(|cause| anyhow!("--match: {cause}"))?].clone();

    let table = Measurements::load(data)?;
    let time = times.last().map_or(Ok(table.time_column()), |(_, heading)| table.column(heading));
    let unit = preset.setup.lab.info().unit(&series.quantity);
    let points = time.and_then(|time| table.column(heading)?.against(time, unit));
    let points = points.map_err(|cause| anyhow!("{}: {cause}", data.display()))?;

    let (parameter, from, to) = vary.resolve(&preset)?;
    let fit = ParameterFit { parameter, from, to, series, points, digits: 6 };
    let best = with_progress(|progress| block_on(fit.run(&preset.setup, progress)))?;
    if fit.is_at_end(best) {
        say("The best value is at an end of the range, so a better one may lie beyond it.");
    }
    output.write_csv(|out| fit.write_csv(out, best, *decimal_comma))
}
