//! What the OpenGL driver is, and whether it still works.

use glow::{Context, HasContext};

/// Says what is missing from a context that is too old.
pub fn check_version(gl: &Context) -> Result<(), String> {
    let version = gl.version();
    let (name, needed) = if version.is_embedded { ("OpenGL ES", (3, 0)) } else { ("OpenGL", (3, 3)) };
    if (version.major, version.minor) >= needed {
        return Ok(());
    }
    Err(format!(
        "This machine has {name} {}.{}, and the shaders need OpenGL 3.3 or OpenGL ES 3.0.",
        version.major, version.minor
    ))
}

/// Whether the driver has thrown the context away, as after a reset of the GPU. Nothing draws from then on.
/// eframe makes no robust context, so a driver is free not to tell.
pub fn is_lost(gl: &Context) -> bool {
    // SAFETY: see the head of the parent module.
    unsafe { gl.get_error() == glow::CONTEXT_LOST }
}

/// Whether the driver is a software renderer, which runs on the CPU.
pub fn is_software(gl: &Context) -> bool {
    const UNMASKED_RENDERER_WEBGL: u32 = 0x9246;
    let is_masked = gl.supported_extensions().contains("WEBGL_debug_renderer_info");
    // SAFETY: see the head of the parent module.
    let name =
        unsafe { gl.get_parameter_string(if is_masked { UNMASKED_RENDERER_WEBGL } else { glow::RENDERER }) };
    ["llvmpipe", "softpipe", "SwiftShader", "Basic Render"].iter().any(|known| name.contains(known))
}
