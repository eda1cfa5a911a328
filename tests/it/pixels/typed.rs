//! Typed formulas as GLSL, read back and held against their values.

use bricklab::{
    draw::Instances,
    formula::{GLSL_FUNCTIONS, Probe},
    lab::{Random, Stream},
    labs,
    render::Headless,
};
use glow::HasContext;

use super::{FIELD, Fixture, Moment};
use crate::formulas::{random_tree, typed};

const VERTEX: &str =
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0, 1); }";

/// Gives each formula a pixel, whose four bytes are its `float`. The variables are the uniform `v`.
#[expect(unsafe_code, reason = "OpenGL")]
fn read_back(gl: &glow::Context, formulas: &[String], [x, y, z]: [f32; 3]) -> Vec<f32> {
    let cases: String =
        (0..).zip(formulas).map(|(at, glsl)| format!("if (at == {at}) value = {glsl};\n")).collect();
    let fragment = format!(
        "uniform vec3 v; out vec4 colour;\n{GLSL_FUNCTIONS}
        void main() {{
            int at = int(gl_FragCoord.x); float value = 0.0;
            {cases}
            colour = vec4((uvec4(floatBitsToUint(value)) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
        }}"
    );
    let header = if gl.version().is_embedded {
        "#version 300 es\nprecision highp float;\nprecision highp int;"
    } else {
        "#version 330 core"
    };
    let (width, mut bytes) = (formulas.len() as i32, vec![0; 4 * formulas.len()]);
    // SAFETY: the context is current, and `bytes` holds the pixels that are read.
    unsafe {
        let program = gl.create_program().unwrap();
        for (kind, source) in [(glow::VERTEX_SHADER, VERTEX), (glow::FRAGMENT_SHADER, &fragment)] {
            let shader = gl.create_shader(kind).unwrap();
            gl.shader_source(shader, &format!("{header}\n{source}"));
            gl.compile_shader(shader);
            assert!(gl.get_shader_compile_status(shader), "{}", gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        gl.use_program(Some(program));
        gl.uniform_3_f32(gl.get_uniform_location(program, "v").as_ref(), x, y, z);
        let target = gl.create_renderbuffer().ok();
        gl.bind_renderbuffer(glow::RENDERBUFFER, target);
        gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, width, 1);
        gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
        gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::RENDERBUFFER, target);
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        gl.viewport(0, 0, width, 1);
        gl.draw_arrays(glow::TRIANGLES, 0, 3);
        gl.read_pixels(
            0,
            0,
            width,
            1,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            glow::PixelPackData::Slice(Some(&mut bytes)),
        );
    }
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

#[test]
#[ignore = "needs OpenGL"]
fn random_formulas_give_the_same_values_in_a_shader() {
    let (headless, mut random, mut compared) = (Headless::new().unwrap(), Random::new(3, Stream::Rules), 0);
    for _ in 0..8 {
        let variables = [(); 3].map(|()| random.between(-2.0, 2.0) as f32);
        let formulas: Vec<_> = (0..60).map(|_| typed(&random_tree(&mut random, 2))).collect();
        let glsl: Vec<String> =
            formulas.iter().map(|formula| formula.glsl(&|index| format!("v[{index}]"))).collect();
        for (formula, read) in formulas.iter().zip(read_back(&headless.gl, &glsl, variables)) {
            // GLSL promises nothing where there is no value, and only about three digits of `asin` and the like.
            let value = formula.value(|index| variables[index].into());
            if value.abs() < 1e6 {
                assert!(
                    (f64::from(read) - value).abs() <= 2e-3 * value.abs().max(1.0),
                    "{} at {variables:?}: {read}, not {value}",
                    formula.text()
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 350, "{compared}");
}

fn field_with(formulas: &[(&str, &str)], changes: &str) -> Moment {
    let lines: String = formulas.iter().map(|(key, text)| format!("{key} = '{text}'\n")).collect();
    Moment::new(&format!("{FIELD}\n[constants]\n{lines}"), changes, 0.4)
}

#[test]
#[ignore = "needs OpenGL"]
fn the_texts_to_start_from_draw_the_fields_own_picture_at_every_level_of_detail() {
    let mut fixture = Fixture::new([320, 180]);
    let usual = labs::find("field").unwrap().info().editable_formulas.iter().map(|it| (it.key, it.usual));
    let usual: Vec<_> = usual.collect();
    for changes in ["grid_size=4 detail=full", "grid_size=9", "grid_size=60", "grid_size=250", "scene=single"]
    {
        let [own, typed] = [&[][..], &usual].map(|formulas| field_with(formulas, changes));
        let gap = fixture.draft(&typed).mean_gap(&fixture.draft(&own));
        assert!(gap < 1.0, "{changes}: {gap}");
        let level = |moment| match &fixture.drawing(moment, Probe::OFF).world[0].instances {
            Instances::Shaded { shader, .. } => shader.name,
            _ => "solid",
        };
        assert_eq!(level(&typed), level(&own));
    }
}

const BANDED: (&str, &str) = ("light_formula", "0.3 + round(3 facing)/4 + nx/9");

#[test]
#[ignore = "needs OpenGL"]
fn the_cpu_draws_a_typed_wave_with_holes_and_a_typed_light_as_opengl_does() {
    let mut fixture = Fixture::new([320, 180]);
    let formulas = [("wave_formula", "sqrt(40 - r^2) - x/3 + t"), BANDED];
    let mut picture =
        |formulas, more| fixture.draft(&field_with(formulas, &format!("grid_size=8 detail=full {more}")));
    let by_gl = picture(&formulas, "");
    assert!(picture(&formulas, "renderer=cpu").mean_gap(&by_gl) < 1.0);
    assert!([&formulas[..1], &formulas[1..]].into_iter().all(|one| picture(one, "").mean_gap(&by_gl) > 5.0));
}

/// By the measure that `detail.rs` holds the field's own wave to.
#[test]
#[ignore = "needs OpenGL"]
fn a_traced_wave_below_the_ground_looks_like_full_detail() {
    let formulas = [("wave_formula", "2 sin(x/5 + t) cos(z/7) - 6"), BANDED];
    let [auto, full] =
        ["auto", "full"].map(|detail| field_with(&formulas, &format!("grid_size=40 detail={detail}")));
    let truth = Fixture::new([960, 540]).still(&full).shrunk(3);
    let mut fixture = Fixture::new([320, 180]);
    let [full, auto] = [full, auto].map(|moment| fixture.still(&moment).mean_gap(&truth));
    assert_eq!(fixture.viewport.stats().unwrap().triangles, 12);
    assert!(auto < full + 2.55, "{auto}, and full has {full}");
}
