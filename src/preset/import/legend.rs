//! Which role each symbol of a map has: by convention, by a guess, or as a person says.

use std::{fmt::Write, ops::RangeInclusive};

use super::{
    picture::{SAME_COLOUR, distance},
    symbols::{EMPTY, MapSymbol, SPACE, SymbolMap, TRANSPARENT},
};
use crate::{
    lab::{CellRole, ColourUse, MapFormat, MapSource},
    schema::Rgb,
};

const OPEN: usize = MapFormat::OPEN;
const SOLID: usize = MapFormat::SOLID;

#[derive(Clone, Copy, PartialEq)]
pub struct Meaning {
    /// Its place in `MapFormat::roles`.
    pub role: usize,
    /// False for a guess that a person should confirm.
    pub is_clear: bool,
}

const fn clear(role: usize) -> Meaning {
    Meaning { role, is_clear: true }
}

const fn guessed(role: usize) -> Meaning {
    Meaning { role, is_clear: false }
}

pub fn guess(map: &SymbolMap, format: &MapFormat) -> Vec<Meaning> {
    let is_picture = matches!(map.source, MapSource::Picture(_));
    let mut legend = if is_picture { guess_colours(map, format) } else { guess_names(map, format) };
    // Some write 0 for a wall. It shows where a map should be walled in, and 0 runs all round it.
    let digit = |name: &str| map.symbols.iter().position(|symbol| symbol.name == name);
    if let (Some(zero), Some(one), SOLID) = (digit("0"), digit("1"), format.padding)
        && map.edge_share(&map.symbols[zero]) > 0.85
        && map.share(&map.symbols[one]) > 0.25
    {
        (legend[zero], legend[one]) = (guessed(SOLID), guessed(OPEN));
    }
    if legend.iter().all(|meaning| meaning.role != SOLID) {
        // With no other wall, what runs all round a map or fills much of it is no gem, as with a maze drawn in `*`.
        for (symbol, meaning) in map.symbols.iter().zip(&mut legend).filter(|(_, it)| it.role > SOLID) {
            if symbol.cells.len() > 8 && map.share(symbol) > 0.2 {
                *meaning = Meaning { role: SOLID, is_clear: map.edge_share(symbol) > 0.7 };
            }
        }
    } else if is_picture && legend.len() > 1 && legend.iter().all(|meaning| meaning.role != OPEN) {
        // The commonest colour is the paper.
        legend[0] = guessed(OPEN);
    }
    // A map is seldom all open or all solid. What lines its edge is most likely a wall, but in a scenic picture
    // it is the background.
    for (missing, present) in [(SOLID, OPEN), (OPEN, SOLID)] {
        let is_common =
            |&index: &usize| legend[index].role == present && map.share(&map.symbols[index]) > 0.1;
        let common: Vec<usize> = (0..legend.len()).filter(is_common).collect();
        if common.len() > 1 && legend.iter().all(|meaning| meaning.role != missing) {
            let liking = |&index: &usize| {
                let symbol = &map.symbols[index];
                let edge =
                    if format.keeps_picture { -map.edge_share(symbol) } else { map.edge_share(symbol) };
                let edge = if is_blank(symbol) { f64::MIN } else { edge };
                if missing == SOLID { edge } else { -edge }
            };
            let best = common.into_iter().max_by(|a, b| liking(a).total_cmp(&liking(b)));
            best.into_iter().for_each(|index| legend[index] = guessed(missing));
        }
    }
    legend
}

fn is_blank(symbol: &MapSymbol) -> bool {
    [SPACE, EMPTY, TRANSPARENT].contains(&symbol.name.as_str())
}

fn is_written_as(role: &CellRole, name: &str) -> bool {
    let lower = name.to_lowercase();
    let mut words = lower.split(|it: char| !it.is_alphanumeric() && it != '-');
    name.chars().count() == 1 && role.characters.contains(name)
        || words.any(|word| role.words.iter().any(|start| word.starts_with(start)))
}

fn guess_names(map: &SymbolMap, format: &MapFormat) -> Vec<Meaning> {
    let roles = format.roles;
    let is_number = |symbol: &MapSymbol| symbol.name.parse::<i64>().is_ok();
    let conventional = |symbol: &MapSymbol| {
        // The last roles are the most particular, so they are tried first.
        let mut fitting = (0..roles.len()).rev().filter(|&role| is_written_as(&roles[role], &symbol.name));
        let (count, mut again) = (symbol.cells.len(), fitting.clone());
        let sure = fitting.find(|&role| !roles[role].is_unique || count == 1 || map.has_layers && count <= 9);
        sure.map(clear).or_else(|| again.find(|_| count <= 4).map(guessed))
    };
    let mut known: Vec<Option<Meaning>> = map
        .symbols
        .iter()
        .map(|symbol| match symbol.name.as_str() {
            _ if is_blank(symbol) => Some(clear(OPEN)),
            // A tile's number says nothing of its role, whatever its layer is called.
            name if map.has_layers && name.contains(':') => None,
            _ => conventional(symbol),
        })
        .collect();
    // Beside walls of another kind, a number may be a cost or a height.
    let has_written_walls = map
        .symbols
        .iter()
        .zip(&known)
        .any(|(it, known)| !is_number(it) && map.share(it) > 0.05 && *known == Some(clear(SOLID)));
    for (symbol, known) in map.symbols.iter().zip(&mut known) {
        if has_written_walls && is_number(symbol) {
            *known = Some(guessed(OPEN));
        }
    }
    // Two symbols cannot both be the start.
    for role in (0..roles.len()).filter(|&role| roles[role].is_unique) {
        known.iter_mut().filter(|it| it.is_some_and(|it| it.role == role)).skip(1).for_each(|it| *it = None);
    }
    let has_solid = known.iter().flatten().any(|meaning| meaning.role == SOLID);
    let has_gaps = map.symbols.iter().any(|symbol| symbol.name == EMPTY && map.share(symbol) > 0.2);
    let mut unused: Vec<usize> = (0..roles.len())
        .rev()
        .filter(|&role| roles[role].is_unique && known.iter().flatten().all(|meaning| meaning.role != role))
        .collect();
    let meaning = |(symbol, known): (&MapSymbol, Option<Meaning>)| match known {
        Some(meaning) => meaning,
        None if map.has_layers => guessed(
            if !has_solid
                && map.share(symbol) < 0.9
                && (has_gaps || map.edge_share(symbol) > 2.0 * map.share(symbol))
            {
                SOLID
            } else {
                OPEN
            },
        ),
        None if symbol.cells.len() == 1
            && let Some(role) = unused.pop() =>
        {
            guessed(role)
        }
        None if map.edge_share(symbol) > 1.2 * map.share(symbol) && map.edge_share(symbol) > 0.1 => {
            guessed(SOLID)
        }
        // In a table of tiles' numbers, the rarer ones are something to stand on.
        None if is_number(symbol)
            && map.symbols.len() > 6
            && map.share(symbol) < 0.15
            && !has_written_walls =>
        {
            guessed(SOLID)
        }
        None => guessed(OPEN),
    };
    map.symbols.iter().zip(known).map(meaning).collect()
}

fn guess_colours(map: &SymbolMap, format: &MapFormat) -> Vec<Meaning> {
    let is_cut_out = map.symbols.iter().any(|symbol| symbol.colour.is_none() && map.share(symbol) > 0.05);
    let is_solid = |symbol: &MapSymbol| {
        symbol.colour.map(|it| (format.is_solid)(&colour_use(map, symbol, it, is_cut_out)))
    };
    let mut solid: Vec<Option<bool>> = map.symbols.iter().map(is_solid).collect();
    if is_cut_out && !solid.contains(&Some(true)) {
        solid.iter_mut().flatten().for_each(|is_solid| *is_solid = true);
    }
    let alpha_decides = is_cut_out && !solid.contains(&Some(false));
    // Black and white, though perhaps with blurred edges.
    let is_grey = |colour: Rgb| colour.channels().max_element() - colour.channels().min_element() < 0.1;
    let share_of = |levels: RangeInclusive<u8>| -> f64 {
        let has_level =
            |symbol: &&MapSymbol| symbol.colour.is_some_and(|it| is_grey(it) && levels.contains(&it.0[0]));
        map.symbols.iter().filter(has_level).map(|symbol| map.share(symbol)).sum()
    };
    let (black, white) = (share_of(0..=64), share_of(216..=255));
    let is_black_and_white = black + white > 0.8 && black.min(white) > 0.01;
    let meaning = |(symbol, solid): (&MapSymbol, Option<bool>)| {
        let (Some(colour), Some(is_solid)) = (symbol.colour, solid) else { return clear(OPEN) };
        let is_marker =
            |role: &CellRole| role.marker.is_some_and(|it| distance(it, colour) < 2.0 * SAME_COLOUR);
        let is_speck = format.keeps_picture && map.share(symbol) < 0.005;
        match format.roles.iter().position(is_marker) {
            Some(role)
                if symbol.cells.len() == 1
                    || map.share(symbol) < if format.roles[role].is_unique { 0.01 } else { 0.1 } =>
            {
                Meaning { role, is_clear: symbol.cells.len() == 1 }
            }
            _ => Meaning {
                role: if is_solid { SOLID } else { OPEN },
                is_clear: alpha_decides || is_black_and_white && (is_grey(colour) || is_speck),
            },
        }
    };
    map.symbols.iter().zip(solid).map(meaning).collect()
}

fn colour_use(map: &SymbolMap, symbol: &MapSymbol, colour: Rgb, is_cut_out: bool) -> ColourUse {
    let (width, height) = (f64::from(map.size.x), f64::from(map.size.y));
    let depth: f64 = symbol.cells.iter().map(|&cell| f64::from(cell) / width).sum();
    ColourUse {
        colour,
        is_cut_out,
        share: map.share(symbol),
        top_share: symbol.cells.partition_point(|&cell| cell < map.size.x as u32) as f64 / width,
        edge_share: map.edge_share(symbol),
        height: 1.0 - depth / symbol.cells.len() as f64 / height,
    }
}

/// The symbols that a legend's text names: one, several with commas between, or several characters in a row.
fn named(map: &SymbolMap, text: &str) -> Option<Vec<usize>> {
    let one = |name: &str| {
        let name = match name {
            "" => EMPTY,
            " " => SPACE,
            name => name,
        };
        let nearest = || {
            let wanted = Rgb::parse(name)?;
            let gaps = map
                .symbols
                .iter()
                .enumerate()
                .filter_map(|(index, it)| Some((index, distance(it.colour?, wanted))));
            let (index, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
            (gap < 2.0 * SAME_COLOUR).then_some(index)
        };
        let find = |name: &str| map.symbols.iter().position(|symbol| symbol.name == name);
        find(name).or_else(|| find(&format!("tile{name}"))).or_else(nearest)
    };
    let listed = || text.split(',').map(one).collect();
    let in_a_row = || text.chars().map(|it| one(it.encode_utf8(&mut [0; 4]))).collect();
    one(text).map(|index| vec![index]).or_else(listed).or_else(in_a_row)
}

/// Takes pairs of a role and its symbols, and settles what follows from them.
pub fn apply(
    map: &SymbolMap,
    format: &MapFormat,
    legend: &mut [Meaning],
    given: &[(String, String)],
) -> Result<(), String> {
    let mut said = vec![None; legend.len()];
    for (key, text) in given {
        let role = format.roles.iter().position(|role| role.key.eq_ignore_ascii_case(key.trim()));
        let role = role.ok_or_else(|| format!("`{key}` is not a role in this lab"))?;
        for index in named(map, text).ok_or_else(|| format!("the map has no `{text}`"))? {
            if said[index].replace(role).is_some_and(|earlier| earlier != role) {
                return Err(format!("the legend gives `{}` two roles", map.symbols[index].name));
            }
        }
    }
    let is_said = |role: usize| said.contains(&Some(role));
    let is_text = map.is_text();
    for (meaning, said) in legend.iter_mut().zip(&said) {
        let is_plain = meaning.role <= SOLID || !meaning.is_clear;
        *meaning = match *said {
            Some(role) => clear(role),
            None if format.roles[meaning.role].is_unique && is_said(meaning.role) => {
                Meaning { role: OPEN, is_clear: !is_text }
            }
            None if is_text => *meaning,
            // Colours and tiles are too many to name each.
            None if is_plain && is_said(SOLID) => clear(OPEN),
            None if is_plain && is_said(OPEN) => clear(SOLID),
            None => clear(meaning.role),
        };
    }
    // `wall=0` leaves 1 to be the floor, and with `wall=Q` the only other symbol is the floor.
    for (role, other) in [(OPEN, SOLID), (SOLID, OPEN)] {
        if is_said(other) && !legend.contains(&clear(role)) {
            let free = (0..legend.len()).filter(|&it| said[it].is_none() && legend[it].role <= SOLID);
            if let Some(commonest) = free.max_by_key(|&index| map.symbols[index].cells.len()) {
                legend[commonest] = clear(role);
            }
        }
    }
    Ok(())
}

/// The symbols that were found, and the options that confirm `legend`.
pub fn advice(map: &SymbolMap, format: &MapFormat, legend: &[Meaning]) -> String {
    const MOST_LISTED: usize = 40;
    let all = || map.symbols.iter().zip(legend);
    let width = map.symbols.iter().map(|symbol| symbol.name.chars().count()).max().unwrap_or(0).max(6);
    let mut text = format!("\n  {:width$}  {:>8}  role\n", "symbol", "cells");
    for (symbol, meaning) in all().take(MOST_LISTED) {
        let doubt = if meaning.is_clear { "" } else { "?" };
        _ = writeln!(
            text,
            "  {:width$}  {:>8}  {}{doubt}",
            symbol.name,
            symbol.cells.len(),
            format.roles[meaning.role].key
        );
    }
    if legend.len() > MOST_LISTED {
        _ = writeln!(text, "  and {} more", legend.len() - MOST_LISTED);
    }
    let mut options = String::new();
    let open_is_implied = !map.is_text() && legend.iter().any(|meaning| meaning.role == SOLID);
    for (index, role) in format.roles.iter().enumerate().skip(open_is_implied.into()) {
        let names =
            all().filter(|(_, meaning)| meaning.role == index).map(|(symbol, _)| symbol.name.as_str());
        let (apart, together): (Vec<&str>, Vec<&str>) = names.partition(|name| name.contains(','));
        for names in apart.into_iter().chain([together.join(",").as_str()]).filter(|it| !it.is_empty()) {
            _ = write!(options, " --legend {}", quoted(&format!("{}={names}", role.key)));
        }
    }
    let keys: Vec<&str> = format.roles.iter().map(|role| role.key).collect();
    format!(
        "{text}\nThe roles are: {}. Correct this legend if need be, and add it to the command:\n {options}",
        keys.join(", ")
    )
}

/// As one word for a shell.
fn quoted(word: &str) -> String {
    if word.chars().all(|it| it.is_alphanumeric() || "=#.:_-+,".contains(it)) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}
