//! What each desktop needs before a window opens on it.

use winit::event_loop::EventLoopBuilder;

/// winit reports dropped files only through X11, which Wayland desktops offer too.
#[cfg(target_os = "linux")]
pub fn configure_event_loop<T>(builder: &mut EventLoopBuilder<T>) {
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(builder);
    }
}

/// The default menu's Quit ends the program at once. Without it Cmd+Q reaches egui, which asks the window to close.
#[cfg(target_os = "macos")]
pub fn configure_event_loop<T>(builder: &mut EventLoopBuilder<T>) {
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn configure_event_loop<T>(_: &mut EventLoopBuilder<T>) {}

/// Closes the console that Windows opens for a double-click, and returns whether there was one.
///
/// The program stays a console program, because a shell neither waits for any other kind nor shows what it prints.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has no console calls")]
pub fn close_own_console() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(processes: *mut u32, capacity: u32) -> u32;
        fn FreeConsole() -> i32;
    }
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many as the call is told, and `FreeConsole` takes nothing.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 }
}

#[cfg(not(windows))]
pub fn close_own_console() -> bool {
    false
}

/// For a failure that has neither a window nor a console to be shown in.
pub fn show_error(text: &str) {
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Bricklab")
        .set_description(text)
        .show();
}

/// winit does not report this setting.
pub fn prefers_reduced_motion() -> bool {
    false
}

/// The address that the program was loaded from, for links to it.
pub fn own_site() -> Option<String> {
    None
}

/// Gives a context of its own the system's fonts, for other scripts, as eframe does for a window's.
pub fn add_system_fonts(context: &egui::Context) {
    context.add_font_provider(std::sync::Arc::new(egui_system_font_provider::SystemFontProvider::new()));
}

pub fn web_page(_document: &str) -> anyhow::Result<String> {
    anyhow::bail!("only the browser version can put itself in a web page")
}

/// Hands the links that were clicked in this frame to the system's browser. eframe's own way needs a URL parser.
pub fn open_clicked_links(context: &egui::Context) {
    for command in context.output(|output| output.commands.clone()) {
        if let egui::OutputCommand::OpenUrl(link) = command
            && let Err(error) = open::that_detached(&link.url)
        {
            log::warn!("cannot open {}: {error}", link.url);
        }
    }
}
