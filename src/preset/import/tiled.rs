//! Tiled's maps, in TMX and in JSON. The tilesets and pictures that a map names are never opened.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Read,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{DVec2, IVec2, dvec2};
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value};

use super::symbols::{SymbolList, SymbolMap, check_size};
use crate::{geometry::cells_between, lab::MapSource};

/// In all layers and objects together.
const MOST_CELLS: usize = 16 << 20;
/// A tile's number has its flips and turns in these bits.
const FLIPS: u32 = 0xf000_0000;

pub fn is_tiled(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('<') && text.contains("<map") || text.starts_with('{') && text.contains("\"layers\"")
}

/// A rectangle of a layer's tiles, still encoded. A finite map has one a layer.
struct Chunk<'a> {
    layer: &'a Value,
    first: IVec2,
    size: IVec2,
    data: &'a Value,
}

pub fn read(text: &str, largest: IVec2) -> Result<SymbolMap, String> {
    let map = if text.trim_start().starts_with('<') {
        let options = ParsingOptions {
            allow_dtd: !text.contains("<!ENTITY"),
            nodes_limit: 2_000_000,
            ..Default::default()
        };
        let document = Document::parse_with_options(text.trim_start(), options);
        as_json(document.map_err(|cause| format!("this is not a whole TMX file: {cause}"))?.root_element(), 0)
    } else {
        serde_json::from_str(text).map_err(|cause| format!("this is not a whole JSON file: {cause}"))?
    };
    if let Some(kind @ ("hexagonal" | "staggered")) = map["orientation"].as_str() {
        return Err(format!("the map is {kind}; only a grid of squares can be imported"));
    }
    let layers = flattened(&map);
    let chunks: Vec<Chunk> = layers.iter().flat_map(|layer| chunks(layer)).collect();
    let (first, size) = bounds(&map, &chunks, largest)?;
    let index = |cell: IVec2| {
        let cell = cell - first;
        (cell.min_element() >= 0 && cell.cmplt(size).all()).then(|| (cell.x + cell.y * size.x) as usize)
    };
    let mut room = MOST_CELLS;
    let mut spend = |size: IVec2| {
        room = room.checked_sub((size.x as usize).saturating_mul(size.y as usize)).ok_or_else(too_large)?;
        Ok::<(), String>(())
    };
    chunks.iter().try_for_each(|chunk| spend(chunk.size))?;

    let (kinds, mut list) = (tile_kinds(&map), SymbolList::default());
    let is_only_layer = chunks.iter().all(|chunk| std::ptr::eq(chunk.layer, chunks[0].layer));
    for chunk in &chunks {
        let (name, tiles) = (text_of(&chunk.layer["name"]), decode(chunk)?);
        // A layer with no gaps may hold walls and floor alike.
        let is_mixed = chunk.size == size
            && !tiles.contains(&0)
            && (2..=16).contains(&BTreeSet::from_iter(&tiles).len());
        for (cell, &tile) in cells_between(chunk.first, chunk.first + chunk.size - 1).zip(&tiles) {
            let Some(cell) = index(cell).filter(|_| tile != 0) else { continue };
            match kinds.get(&tile) {
                Some(kind) => list.add(kind, cell),
                None if is_only_layer => list.add(&format!("tile{tile}"), cell),
                None if is_mixed => list.add(&format!("{name}:{tile}"), cell),
                None => list.add(name, cell),
            }?;
        }
    }
    let tile_size = pair(&map, "tilewidth", "tileheight").max(DVec2::ONE);
    // An isometric map measures objects in tile heights both ways.
    let tile_size = if map["orientation"] == "isometric" { DVec2::splat(tile_size.y) } else { tile_size };
    for layer in &layers {
        for object in list_of(&layer["objects"]) {
            let names = [&object["type"], &object["class"], &object["name"], &layer["name"]];
            let name = names.into_iter().map(text_of).find(|name| !name.is_empty()).unwrap_or("object");
            let (low, high) = covered(object, tile_size);
            let (low, high) = (low.max(first), high.min(first + size - 1));
            spend((high - low + 1).max(IVec2::ZERO))?;
            cells_between(low, high).filter_map(index).try_for_each(|cell| list.add(name, cell))?;
        }
    }
    let mut is_empty = vec![true; size.element_product() as usize];
    list.symbols.iter().flat_map(|symbol| &symbol.cells).for_each(|&cell| is_empty[cell as usize] = false);
    if list.symbols.is_empty() {
        return Err("the map has no tiles and no objects".to_owned());
    }
    (0..is_empty.len()).filter(|&cell| is_empty[cell]).try_for_each(|cell| list.add("", cell))?;
    Ok(SymbolMap { size, symbols: list.symbols, source: MapSource::Cells, has_layers: true })
}

fn too_large() -> String {
    format!("its layers hold more than the limit of {} million cells", MOST_CELLS >> 20)
}

/// An element of TMX in the shape that Tiled's JSON gives it.
fn as_json(node: Node, depth: usize) -> Value {
    const DEEPEST: usize = 32;
    let mut fields: Map<String, Value> =
        node.attributes().map(|it| (it.name().to_owned(), it.value().into())).collect();
    for child in node.children().filter(|child| child.is_element() && depth < DEEPEST) {
        let key = match child.tag_name().name() {
            "layer" | "objectgroup" | "group" => "layers",
            "tileset" => "tilesets",
            "object" => "objects",
            "chunk" => "chunks",
            "property" => "properties",
            "tile" if node.has_tag_name("tileset") => "tiles",
            "data" | "properties" => {
                fields.extend(
                    as_json(child, depth + 1).as_object_mut().map(std::mem::take).unwrap_or_default(),
                );
                continue;
            }
            _ => continue,
        };
        if let Some(list) = fields.entry(key).or_insert(Value::Array(Vec::new())).as_array_mut() {
            list.push(as_json(child, depth + 1));
        }
    }
    if node.has_tag_name("data") || node.has_tag_name("chunk") {
        let tiles = node.children().filter(|child| child.has_tag_name("tile"));
        let tiles: Vec<&str> = tiles.map(|tile| tile.attribute("gid").unwrap_or("0")).collect();
        let data = if tiles.is_empty() { node.text().unwrap_or("").to_owned() } else { tiles.join(",") };
        fields.insert("data".to_owned(), data.into());
    }
    fields.into()
}

fn list_of(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

/// TMX has its numbers as text. What is absent is 0.
fn number(value: &Value) -> f64 {
    const LARGEST: f64 = 1e8;
    let number = value.as_f64().or_else(|| text_of(value).parse().ok()).filter(|it| it.is_finite());
    number.unwrap_or(0.0).clamp(-LARGEST, LARGEST)
}

fn pair(value: &Value, x: &str, y: &str) -> DVec2 {
    dvec2(number(&value[x]), number(&value[y]))
}

/// The layers, with those in groups, from the bottom up.
fn flattened(group: &Value) -> Vec<&Value> {
    list_of(&group["layers"])
        .iter()
        .flat_map(|layer| std::iter::once(layer).chain(flattened(layer)))
        .collect()
}

fn chunks<'a>(layer: &'a Value) -> Vec<Chunk<'a>> {
    let parts =
        if layer["chunks"].is_array() { list_of(&layer["chunks"]) } else { std::slice::from_ref(layer) };
    let chunk = |part: &'a Value| Chunk {
        layer,
        first: pair(part, "x", "y").as_ivec2(),
        size: pair(part, "width", "height").as_ivec2(),
        data: &part["data"],
    };
    let is_filled = |chunk: &Chunk| {
        chunk.size.min_element() > 0 && (chunk.data.is_array() || !text_of(chunk.data).trim().is_empty())
    };
    parts.iter().map(chunk).filter(is_filled).collect()
}

/// The first cell and the size. An infinite map reaches as far as its chunks.
fn bounds(map: &Value, chunks: &[Chunk], largest: IVec2) -> Result<(IVec2, IVec2), String> {
    let first = chunks.iter().map(|chunk| chunk.first).reduce(IVec2::min).unwrap_or(IVec2::ZERO);
    let end = chunks.iter().map(|chunk| chunk.first + chunk.size).reduce(IVec2::max);
    let size = end.map_or(pair(map, "width", "height").as_ivec2(), |end| end - first).max(IVec2::ZERO);
    Ok((first, check_size(size.x as usize, size.y as usize, largest)?))
}

fn decode(chunk: &Chunk) -> Result<Vec<u32>, String> {
    let (name, count) = (text_of(&chunk.layer["name"]).escape_debug(), chunk.size.element_product() as usize);
    let damaged = || format!("the layer `{name}` does not hold the {count} tiles that its size asks for");
    let tiles: Option<Vec<u32>> = if let Some(tiles) = chunk.data.as_array() {
        tiles.iter().map(|tile| u32::try_from(tile.as_u64()?).ok()).collect()
    } else if chunk.layer["encoding"] == "base64" {
        let packed = BASE64_STANDARD.decode(text_of(chunk.data).replace(char::is_whitespace, ""));
        let packed = &packed.map_err(|_| damaged())?[..];
        let unpacker: Box<dyn Read> = match text_of(&chunk.layer["compression"]) {
            "" => Box::new(packed),
            "zlib" => Box::new(ZlibDecoder::new(packed)),
            "gzip" => Box::new(GzDecoder::new(packed)),
            _ => {
                return Err(format!(
                    "the layer `{name}` has a compression that cannot be read; in Tiled, set the tile layer format to CSV"
                ));
            }
        };
        let mut bytes = Vec::new();
        let read = unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes);
        read.ok().map(|_| bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    } else {
        text_of(chunk.data).split(',').map(|tile| tile.trim().parse().ok()).collect()
    };
    let tiles = tiles.filter(|tiles| tiles.len() == count).ok_or_else(damaged)?;
    Ok(tiles.into_iter().map(|tile| tile & !FLIPS).collect())
}

/// What the tilesets inside the map call their tiles: a class, or else a property that is true, such as `collides`.
fn tile_kinds(map: &Value) -> BTreeMap<u32, &str> {
    let mut kinds = BTreeMap::new();
    for tileset in list_of(&map["tilesets"]) {
        for tile in list_of(&tileset["tiles"]) {
            let flags =
                list_of(&tile["properties"]).iter().filter(|it| it["value"] == true || it["value"] == "true");
            let mut names =
                [&tile["type"], &tile["class"]].into_iter().chain(flags.map(|it| &it["name"])).map(text_of);
            let id = (number(&tileset["firstgid"]) + number(&tile["id"])) as u32;
            kinds.extend(names.find(|name| !name.is_empty()).map(|name| (id, name)));
        }
    }
    kinds
}

/// The first and last cells whose centres an object covers, or the cell that a small one lies in.
fn covered(object: &Value, tile_size: DVec2) -> (IVec2, IVec2) {
    let size = pair(object, "width", "height") / tile_size;
    let corner = pair(object, "x", "y") / tile_size;
    // A tile object hangs from its bottom left corner.
    let corner = if object["gid"].is_null() { corner } else { corner - DVec2::Y * size.y.max(1.0) };
    let middle = (corner + size / 2.0).floor();
    let (low, high) = (corner.round().min(middle), ((corner + size).round() - 1.0).max(middle));
    (low.as_ivec2(), high.as_ivec2())
}
