//! The program as a page has it. `web/src` holds the other side: the canvas, the DOM's events and the workers.

mod checks;
mod input;
mod page;
mod screen_reader;
mod worker;

use wasm_bindgen::prelude::*;

use crate::platform::browser::{self, host};

#[wasm_bindgen(start)]
fn start() {
    crate::platform::start_logging();
    std::panic::set_hook(Box::new(|panic| host::note_crash(&panic.to_string())));
}

#[wasm_bindgen(js_name = isAudible)]
pub fn is_audible() -> bool {
    browser::is_audible()
}

/// Returns `count` samples for the left speaker, followed by as many for the right.
#[wasm_bindgen(js_name = nextSamples)]
pub fn next_samples(rate: u32, count: usize) -> Vec<f32> {
    browser::next_samples(rate, count)
}

/// For the site's build. A home screen rounds the corners itself, so they are filled.
#[wasm_bindgen(js_name = iconPng)]
pub fn icon_png(side: u32) -> Result<Vec<u8>, JsError> {
    let pixels = crate::edges::app::icon::pixels(side).chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    Ok(crate::views::render::Picture { size: [side; 2], pixels }.to_png()?)
}
