//! An OpenGL context with no window and no display.

use std::{any::Any, sync::Arc};

use anyhow::{Context, Result};

/// Current on the thread that made it, for as long as it lives.
pub struct Headless {
    pub gl: Arc<glow::Context>,
    _context: Box<dyn Any>,
}

impl Headless {
    pub fn new() -> Result<Self> {
        let headless = Self::through_egl();
        if cfg!(any(windows, target_vendor = "apple")) {
            // Nothing is missing or broken there, so there is no cause to tell of.
            return headless.ok().context("On this system, only the window uses OpenGL.");
        }
        headless.context(
            "There is no OpenGL 3.3 or OpenGL ES 3.0 through EGL (on Debian: libegl1 and libgl1-mesa-dri)",
        )
    }

    #[cfg(target_vendor = "apple")]
    fn through_egl() -> Result<Self> {
        anyhow::bail!("macOS has no EGL")
    }

    #[cfg(not(target_vendor = "apple"))]
    fn through_egl() -> Result<Self> {
        use glutin::{
            api::egl::{device::Device, display::Display},
            config::{ConfigSurfaceTypes, ConfigTemplateBuilder},
            context::{ContextApi, ContextAttributesBuilder, Version},
            prelude::*,
        };

        // SAFETY: the display outlives the context, which holds it, and functions are loaded once the context
        // is current.
        let open = |device: Device| unsafe {
            let display = Display::with_device(&device, None)?;
            let template =
                ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
            let config = display.find_configs(template)?.next().context("EGL offers no configuration")?;
            let create = |api| {
                display.create_context(
                    &config,
                    &ContextAttributesBuilder::new().with_context_api(api).build(None),
                )
            };
            let context = create(ContextApi::OpenGl(Some(Version::new(3, 3))))
                .or_else(|_| create(ContextApi::Gles(Some(Version::new(3, 0)))))?
                .make_current_surfaceless()?;
            let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            anyhow::Ok(Self { gl: Arc::new(gl), _context: Box::new(context) })
        };
        let mut attempts = Device::query_devices()?.map(open);
        let first = attempts.next().context("EGL finds no device")?;
        first.or_else(|failure| attempts.find(Result::is_ok).unwrap_or(Err(failure)))
    }
}
