//! Maps from text, CSV, pictures and Tiled, through the command line and the window.

use std::{
    fs,
    io::{Cursor, Write},
    process::Command,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use bricklab::{
    draw::Figure,
    formula::Probe,
    preset::{Document, Preset},
    schema::{Data, Field},
};
use egui_kittest::kittest::Queryable;
use flate2::{Compression, write::ZlibEncoder};
use image::{ImageFormat, Rgba, RgbaImage};

use crate::{
    support::{parse, series, set},
    ui::files::drop_file,
    window::{all_text, click, give_path, open, session, settle, wait_until},
};

pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const WHITE: [u8; 4] = [255; 4];
const MAZE: [&str; 5] = ["#####", "#...#", "###.#", "#...#", "#####"];

pub fn import(lab: &str, content: impl AsRef<[u8]>, legend: &[&str]) -> Result<Preset, String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my.map");
    fs::write(&file, content).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_bricklab"));
    command.args(["export", lab, "--import"]).arg(file).args(legend.iter().flat_map(|it| ["--legend", it]));
    let output = command.output().unwrap();
    match output.status.code() {
        Some(0) => Ok(parse(&String::from_utf8(output.stdout).unwrap())),
        code => Err(String::from_utf8(output.stderr).ok().filter(|_| code == Some(1)).unwrap()),
    }
}

pub fn encoded(
    format: ImageFormat,
    [width, height]: [u32; 2],
    pixel: impl Fn(u32, u32) -> [u8; 4],
) -> Vec<u8> {
    let picture = image::DynamicImage::from(RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y))));
    let picture = if format == ImageFormat::Jpeg { picture.into_rgb8().into() } else { picture };
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn value(preset: &Preset, key: &str) -> Option<Data> {
    let scene = &preset.setup.scene;
    scene.slot(Field::find(scene.fields(), key)?).get()
}

/// The map's rows, with a maze's start and gate written in.
fn drawn(preset: &Preset) -> String {
    let Some(Data::Words(mut rows)) = value(preset, "map") else { panic!("there is no map") };
    for (key, letter) in [("start", "S"), ("gate", "G")] {
        if let Some(Data::Pair(cell)) = value(preset, key) {
            rows[cell.y as usize].replace_range(cell.x as usize..=cell.x as usize, letter);
        }
    }
    rows.join("\n")
}

const MARKED: &str = "#####\n#S..#\n###.#\n#G..#\n#####";

#[test]
fn clear_conventions_need_no_legend() {
    for text in [
        "#####\n#A  #\n### #\n#B  #\n#####",
        "*****\n*S00*\n***0*\n*E00*\n*****",
        "5 5\nXXXXX\nXS  X\nXXX X\nXE  X\nXXXXX\n",
        "My first maze\n\n█████\n█S  █\n███ █\n█G  █\n█████\n\n1 1\nS is the start\n",
        "5\n1 1 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n1 0 0 0 1\n1 1 1 1 1",
        "[[1,1,1,1,1],[1,0,0,0,1],[1,1,1,0,1],[1,0,0,0,1],[1,1,1,1,1]]",
        "[\n \"#####\",\n \"#S  #\",\n \"### #\",\n \"#G  #\",\n \"#####\"\n]",
        "x;x;x;x;x\nx;start;;;x\nx;x;x;;x\nx;exit;;;x\nx;x;x;x;x",
    ] {
        assert_eq!(import("maze", text, &[]).as_ref().map(drawn), Ok(MARKED.to_owned()), "{text}");
    }
}

#[test]
fn line_art_gets_square_cells() {
    for text in [
        "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+",
        "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o",
        "┌───┬───┐\n│ S │ E │\n│   ╵   │\n│       │\n└───────┘",
        " _ _\n| | |\n|_ _|",
    ] {
        let expected = "#####\n#S#G#\n#.#.#\n#...#\n#####";
        assert_eq!(import("maze", text, &[]).as_ref().map(drawn), Ok(expected.to_owned()), "{text}");
    }
}

#[test]
fn an_unclear_map_lists_its_symbols_and_a_legend_that_works() {
    let text = "HHHHH\nHa~~H\nHHH~H\nHz~~H\nHHHHH";
    let message = import("maze", text, &[]).unwrap_err();
    let has_row = |row: [&str; 3]| message.lines().any(|line| line.split_whitespace().eq(row));
    assert!(has_row(["H", "18", "wall?"]) && has_row(["~", "5", "floor?"]), "{message}");
    let options = message.lines().last().unwrap().split(" --legend ").skip(1);
    let legend: Vec<&str> = options.map(|it| it.trim_matches('"')).collect();
    assert_eq!(drawn(&import("maze", text, &legend).unwrap()), MARKED);
    assert_eq!(drawn(&import("maze", text, &["wall=H", "start=a", "gate=z"]).unwrap()), MARKED);
    for (legend, cause) in [
        (["wall=H", "lava=a"], "`lava` is not a role"),
        (["wall=H", "start=q"], "the map has no `q`"),
        (["wall=H", "floor=H"], "gives `H` two roles"),
        (["wall=H", "start=a"], "it is not clear"),
    ] {
        let message = import("maze", text, &legend).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_short_row_of_digits_is_no_line_of_sizes() {
    let maze = import("maze", " 000000\n0     0\n000000", &["wall=0"]).unwrap();
    assert_eq!(drawn(&maze).lines().count(), 3);
}

#[test]
fn a_legend_overrules_a_convention() {
    let text = "00000\n01110\n00010\n01110\n00000";
    assert!(import("maze", text, &[]).unwrap_err().contains("--legend floor=1 --legend wall=0"));
    for legend in ["wall=0", "floor=1"] {
        assert_eq!(drawn(&import("maze", text, &[legend]).unwrap()), MARKED);
    }
}

#[test]
fn a_maze_with_two_doors_runs_from_one_to_the_other() {
    let maze = import("maze", "#.#####\n#.....#\n#.###.#\n#.#...#\n#.#####", &[]).unwrap();
    assert_eq!(drawn(&maze), "#S#####\n#.....#\n#.###.#\n#.#...#\n#G#####");
}

#[test]
fn a_picture_gives_the_same_maze_at_any_scale() {
    let rows = ["#######", "#...#.#", "###.#.#", "#.....#", "#.###.#", "#...#.#", "#######"];
    let expected = drawn(&import("maze", rows.join("\n"), &[]).unwrap());
    let shade = |x: u32, y: u32| if rows[y as usize].as_bytes()[x as usize] == b'#' { BLACK } else { WHITE };
    // Walls of 2 pixels and passages of 22, in a margin of 7.
    let cell = |at: u32| (7..81).contains(&at).then(|| (at - 7) / 24 * 2 + u32::from((at - 7) % 24 >= 2));
    let thin = |x, y| cell(x).zip(cell(y)).map_or(WHITE, |(x, y)| shade(x, y));
    for picture in [
        encoded(ImageFormat::Png, [7, 7], shade),
        encoded(ImageFormat::Bmp, [49, 49], |x, y| shade(x / 7, y / 7)),
        encoded(ImageFormat::Gif, [88, 88], thin),
        encoded(ImageFormat::Jpeg, [88, 88], thin),
    ] {
        assert_eq!(drawn(&import("maze", picture, &[]).unwrap()), expected);
    }
    let yellow = |x, y| if shade(x, y) == BLACK { [250, 240, 0, 255] } else { BLACK };
    let negative = encoded(ImageFormat::Png, [7, 7], yellow);
    let dim =
        encoded(
            ImageFormat::Png,
            [88, 88],
            |x, y| if thin(x, y) == BLACK { [0, 90, 200, 255] } else { BLACK },
        );
    assert!(import("maze", dim, &[]).unwrap_err().ends_with(" --legend wall=#005ac8\n"));
    assert!(import("maze", &negative, &[]).unwrap_err().contains("#faf000"));
    assert_eq!(drawn(&import("maze", &negative, &["wall=#ffff00"]).unwrap()), expected);
}

fn tiles(wall: u32) -> Vec<u32> {
    MAZE.concat().bytes().map(|cell| if cell == b'#' { wall } else { 0 }).collect()
}

fn zlib(tiles: &[u32]) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect::<Vec<u8>>()).unwrap();
    format!(
        "<data encoding='base64' compression='zlib'>{}</data>",
        BASE64_STANDARD.encode(packer.finish().unwrap())
    )
}

fn tmx(side: u32, walls: &str) -> String {
    format!(
        "<?xml version='1.0'?><map width='{side}' height='{side}' tilewidth='16' tileheight='16'>\
         <tileset firstgid='1' source='missing.tsx'/>\
         <layer name='Floor' width='{side}' height='{side}'>{}</layer>\
         <group><layer name='Walls' width='{side}' height='{side}'>{walls}</layer></group>\
         <objectgroup><object name='Spawn' x='20' y='20'/><object type='exit' gid='3' x='16' y='64' width='16' height='16'/>\
         </objectgroup></map>",
        zlib(&[1; 25])
    )
}

#[test]
fn tiled_maps_open_without_their_tilesets() {
    let flipped = tiles(0x8000_0002);
    let csv = flipped.iter().map(u32::to_string).collect::<Vec<_>>().join(",\n");
    let elements: String = flipped.iter().map(|tile| format!("<tile gid='{tile}'/>")).collect();
    let json = format!(
        r#"{{"infinite":true,"tilewidth":8,"tileheight":8,"layers":[{{"name":"a","chunks":[{{"x":-16,"y":0,"width":5,"height":5,"data":[{csv}]}}]}}],
        "tilesets":[{{"firstgid":1,"tiles":[{{"id":1,"properties":[{{"name":"collides","value":true}}]}}]}}]}}"#
    );
    for text in [
        tmx(5, &zlib(&flipped)),
        tmx(5, &format!("<data encoding='csv'>{csv}</data>")),
        tmx(5, &format!("<data>{elements}</data>")),
        json,
    ] {
        assert_eq!(import("maze", &text, &[]).as_ref().map(drawn), Ok(MARKED.to_owned()), "{text}");
    }
}

#[test]
fn what_is_too_large_or_damaged_is_refused_with_its_cause() {
    // Only the header says that it is large, so it is refused undecoded.
    let mut huge = encoded(ImageFormat::Bmp, [2, 2], |_, _| BLACK);
    huge[18..26].copy_from_slice(&[5000_u32.to_le_bytes(); 2].concat());
    let cut = encoded(ImageFormat::Png, [50, 50], |x, y| [x as u8, y as u8, 0, 255])[..90].to_vec();
    for (content, cause) in [
        (huge, "the picture is 5000 × 5000; the limit"),
        (cut, "the picture cannot be read"),
        (tmx(9000, &zlib(&tiles(2))).into(), "the map is 9000 × 9000; the limit"),
        (tmx(5, &zlib(&[2; 2000])).into(), "`Walls` does not hold the 25 tiles"),
        (
            tmx(5, "<data encoding='base64' compression='zstd'>AAAA</data>").into(),
            "set the tile layer format to CSV",
        ),
        (tmx(5, "<data").into(), "not a whole TMX file"),
    ] {
        let message = import("maze", content, &[]).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_level_gets_a_start_and_a_way_out() {
    let level = |text| drawn(&import("platformer", text, &[]).unwrap());
    assert_eq!(level("X--o?-X\nX-----X\nXXX-XXX"), "#..o=.\n#S....\n###.##");
    assert_eq!(level("0,0,P\n1,0,1"), "..S\n#.#");
}

#[test]
fn the_window_asks_about_an_unclear_map() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hedge.txt");
    let mut window = open(parse("lab = 'maze'").into());
    drop_file(&mut window, &file, "HHHHH\nHS~~H\nHHH,H\nHG~~H\nHHHHH");
    wait_until(&mut window, |window| all_text(window).contains("Import hedge.txt"));
    click(&mut window, "Cancel");
    assert!(!session(&window).is_dirty());

    click(&mut window, "File");
    click(&mut window, "Import…");
    give_path(&mut window, &file);
    wait_until(&mut window, |window| all_text(window).contains("Import hedge.txt"));
    for (list, role) in [("What ~ stands for", "Gem"), ("What , stands for", "Floor")] {
        click(&mut window, list);
        // The maze has tools of the same names.
        window.get_all_by_label(role).last().unwrap().click();
        settle(&mut window);
    }
    click(&mut window, "Import");
    assert_eq!(drawn(session(&window).preset()), "#####\n#S**#\n###.#\n#G**#\n#####");
}

/// What the magnifier says, with a preset's own overlays.
fn magnified(preset: &Preset) -> Vec<String> {
    let view = bricklab::draw::View { overlays: preset.overlays(), ..Default::default() };
    let marks = preset.setup.start().run.draw(&view, Probe::OFF).inset.into_iter();
    let words = |figure| {
        if let Figure::Label { text, .. } = figure { Some(text.spelled(&view.hidden)) } else { None }
    };
    marks.filter_map(|mark| words(mark.figure)).collect()
}

#[test]
fn a_picture_is_the_cannons_ground_and_stays_in_the_preset() {
    // An island of 80 m by 20 m, which is far from where the cannons usually stand.
    let island = |sky: [u8; 4]| {
        let pixel =
            |x, y| if (20..60).contains(&x) && (20..30).contains(&y) { [200, 40, 90, 255] } else { sky };
        encoded(ImageFormat::Png, [80, 40], pixel)
    };
    let under_blue = island([90, 160, 250, 255]);
    assert!(import("cannon", &under_blue, &[]).unwrap_err().contains("ground=#c8285a"));
    for preset in [import("cannon", island([0; 4]), &[]), import("cannon", under_blue, &["sky=#5aa0fa"])] {
        let preset = preset.unwrap();
        let state = preset.setup.state_at(60);
        assert!(["Red.y", "Blue.y"].iter().all(|key| (series(&state, key) - 40.0).abs() < 0.01));
        assert_eq!(magnified(&preset), ["R = 200", "G = 40", "B = 90", "A = 255", "ground"]);
        let damaged = Document::from(preset).to_toml().replacen("iVBOR", "AAAAA", 1);
        assert!(Document::parse("it", &damaged).is_err_and(|it| it.to_string().contains("not an RGBA PNG")));
    }
    assert!(import("cannon", "###", &[]).unwrap_err().contains("is not a PNG, JPEG, GIF or BMP picture"));
}

#[test]
fn both_cars_lap_a_pictured_track_and_the_rival_stays_away_from_one_with_no_loop() {
    // A ring with a dent, cut across from row 40 for a number of rows.
    let track = |gap: u32| {
        let pixel = |x: u32, y: u32| {
            let from_middle = glam::dvec2((f64::from(x) - 80.0) / 1.5, f64::from(y) - 50.0);
            let radius = 38.0 - if y < 50 { (16.0 - 0.6 * from_middle.x.abs()).max(0.0) } else { 0.0 };
            let is_cut = x > 80 && (40..40 + gap).contains(&y);
            if (from_middle.length() - radius).abs() < 6.0 && !is_cut { BLACK } else { WHITE }
        };
        import("racer", encoded(ImageFormat::Png, [160, 100], pixel), &[]).unwrap()
    };
    let mut race = track(1);
    assert_eq!(magnified(&race), ["R = 0", "G = 0", "B = 0", "A = 255", "road"]);
    set(&mut race, "autoplay", "true");
    set(&mut race, "rival_pace", "1");
    let (mut state, mut off_road) = (race.setup.start(), 0);
    while series(&state, "laps") == 0.0 {
        race.setup.advance(&mut state).unwrap();
        off_road += u64::from(series(&state, "on_grass") == 4.0);
        assert!(state.step < 20 * 120);
    }
    assert!(off_road == 0 && series(&state, "lead").abs() < 400.0, "{off_road}");
    assert!(series(&track(45).setup.start(), "lead").is_nan());
}
