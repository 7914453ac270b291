//! Small pieces that many panels use.

mod buttons;
mod list;
mod pictures;
mod text;

use std::time::Duration;

pub use buttons::*;
use eframe::egui::Context;
pub use list::*;
pub use pictures::*;
pub use text::*;

/// egui wakes a frame early by its own estimate, which for a picture that is not due yet is a wasted frame.
pub fn repaint_in(context: &Context, wait: Duration) {
    context.request_repaint_after(
        wait + Duration::from_secs_f32(context.input(|input| input.predicted_dt)) + Duration::from_millis(1),
    );
}
