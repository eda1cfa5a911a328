//! Meshes from Wavefront OBJ files. A preset keeps the lines that give the geometry.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    constants::{FieldConstants, Layout, MeshChoice},
    shapes::{SHAPE_SIZE, ShapeMesh},
    typed::FieldScene,
};
use crate::{draw::Vertex, lab::Imported};

const MAX_OBJ_BYTES: usize = 16 << 20;
const MAX_TRIANGLES: usize = 100_000;
/// Enough for the most triangles, if the places, normals and texture coordinates are shared between them.
pub const MAX_LINES: usize = 300_000;
/// A face that is further than 40° from the mean at one of its corners has a sharp edge there.
const SMOOTH_COSINE: f32 = 0.766;

/// Keeps a file's lines but for its comments, groups and materials, and shows the mesh.
pub fn import(text: &str, scene: &mut FieldScene, k: &mut FieldConstants) -> Imported {
    if text.len() > MAX_OBJ_BYTES {
        return Err(format!("an OBJ file may have at most {} MB", MAX_OBJ_BYTES >> 20));
    }
    let lines: Vec<&str> = text.lines().filter_map(geometry).collect();
    check_size(&lines)?;
    scene.mesh = lines.into_iter().map(str::to_owned).collect();
    if k.scene != Layout::Single {
        // A field's light was chosen for flat tops.
        *k = FieldConstants {
            scene: Layout::Single,
            move_x: 0.6,
            turn_y: 0.0,
            ambient: 0.2,
            highlight_follows_eye: true,
            specular: 0.5,
            sliders: k.sliders.clone(),
            ..FieldConstants::default()
        };
    }
    k.mesh_shape = MeshChoice::Imported;
    Ok(())
}

fn geometry(line: &str) -> Option<&str> {
    let line = line.split('#').next()?.trim();
    matches!(line.split_whitespace().next()?, "v" | "vt" | "vn" | "f").then_some(line)
}

fn check_size(lines: &[&str]) -> Result<(), String> {
    let faces = lines.iter().filter(|line| line.starts_with('f'));
    match faces.map(|face| face.split_whitespace().count().saturating_sub(3)).sum() {
        0 => Err("this is no OBJ mesh: it has no faces, which are lines such as `f 1 2 3`".to_owned()),
        count if count > MAX_TRIANGLES => {
            Err(format!("the mesh has {count} triangles, and the limit is {MAX_TRIANGLES}"))
        }
        _ if lines.len() > MAX_LINES => {
            Err(format!("the mesh has {} lines, and the limit is {MAX_LINES}", lines.len()))
        }
        _ => Ok(()),
    }
}

/// `tobj` does not say which face is wrong, and overflows on some indices.
fn check_indices(lines: &[&str]) -> Result<(), String> {
    let mut counts = [0; 3];
    for line in lines {
        let mut words = line.split_whitespace();
        if let Some(kind) =
            words.next().and_then(|first| ["v", "vt", "vn"].iter().position(|&it| it == first))
        {
            counts[kind] += 1;
            continue;
        }
        // An index of a kind that the file has none of is left to `tobj`, which ignores a stray normal.
        let is_absent = |(index, count): (&str, usize)| {
            count > 0
                && index.parse::<isize>().is_ok_and(|index| !(1..=count).contains(&index.unsigned_abs()))
        };
        if words.flat_map(|corner| corner.split('/').zip(counts)).any(is_absent) {
            let face: String = line.chars().take(60).collect();
            return Err(format!("the face `{face}` has an index that no line before it gives"));
        }
    }
    Ok(())
}

/// Scaled to the size of the other shapes, and standing on the origin.
pub fn parse(lines: &[String]) -> Result<ShapeMesh, String> {
    let lines: Vec<&str> = lines.iter().flat_map(|entry| entry.lines()).filter_map(geometry).collect();
    check_size(&lines)?;
    check_indices(&lines)?;
    let no_materials = |_: &_| Err(tobj::LoadError::OpenFileFailed);
    let (models, _) =
        tobj::load_obj_buf(&mut lines.join("\n").as_bytes(), &tobj::GPU_LOAD_OPTIONS, no_materials)
            .map_err(|cause| format!("the mesh cannot be read: {cause}"))?;
    // With no groups there is one model.
    let obj = &models[0].mesh;
    if ![&obj.positions, &obj.normals, &obj.texcoords].into_iter().flatten().all(|number| number.is_finite())
    {
        return Err("the mesh holds a number that is not finite".to_owned());
    }
    let vector = |numbers: &[f32], index: u32| Vec3::from_slice(&numbers[3 * index as usize..]);
    let points = fitted(obj.indices.iter().map(|&index| vector(&obj.positions, index)).collect())?;
    let worked_out = normals(&points);
    // Normals and texture coordinates count only if every vertex has them.
    let count = obj.positions.len() / 3;
    let (has_normals, has_uvs) = (obj.normals.len() == 3 * count, obj.texcoords.len() == 2 * count);
    let corner = |at: usize| {
        let index = obj.indices[at];
        let given = has_normals.then(|| vector(&obj.normals, index)).and_then(Vec3::try_normalize);
        let uv = has_uvs.then(|| Vec2::from_slice(&obj.texcoords[2 * index as usize..]));
        let vertex = Vertex { position: points[at], normal: given.unwrap_or(worked_out[at]) };
        (vertex, uv.unwrap_or(points[at].xy() / SHAPE_SIZE + Vec2::X / 2.0))
    };
    Ok(ShapeMesh::of_corners((0..points.len()).map(corner)))
}

fn fitted(points: Vec<Vec3>) -> Result<Vec<Vec3>, String> {
    let (min, max) = points.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| (min.min(at), max.max(at)));
    let (scale, foot) = (SHAPE_SIZE / (max - min).max_element(), min.lerp(max, 0.5).with_y(min.y));
    if !scale.is_normal() {
        return Err("the mesh has no size that can be drawn".to_owned());
    }
    Ok(points.into_iter().map(|at| (at - foot) * scale).collect())
}

/// For each corner of each triangle: the mean of the faces that meet there, each weighted by its angle.
fn normals(points: &[Vec3]) -> Vec<Vec3> {
    let edges = |at: usize| [1, 2].map(|step| points[at / 3 * 3 + (at + step) % 3] - points[at]);
    let face = |at: usize| edges(at / 3 * 3)[0].cross(edges(at / 3 * 3)[1]).normalize_or_zero();
    let place = |at: usize| (points[at] + 0.0).to_array().map(f32::to_bits);
    let mut sums = BTreeMap::<_, Vec3>::new();
    for at in (0..points.len()).filter(|&at| face(at) != Vec3::ZERO) {
        *sums.entry(place(at)).or_default() += face(at) * edges(at)[0].angle_between(edges(at)[1]);
    }
    let normal = |at: usize| {
        let mean = sums.get(&place(at)).map_or(Vec3::ZERO, |sum| sum.normalize_or_zero());
        if mean.dot(face(at)) > SMOOTH_COSINE { mean } else { face(at).normalize_or(Vec3::Y) }
    };
    (0..points.len()).map(normal).collect()
}
