//! The game in a page, and one frame of it.

use std::time::Duration;

use egui::os::OperatingSystem;
use egui::{CursorIcon, OutputCommand, Pos2, Rect, ViewportId, vec2};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use web_sys::js_sys::Promise;

use crate::edges::app::{Display, FrameLoop, FramePipeline, NextRedraw, TracerChoice, next_frame, outline};
use crate::games::flow::{Destination, WinNews};
use crate::games::play::PresentMode;
use crate::gpu::{Gpu, GpuError, Need, browser};
use crate::platform::{ClipboardRequest, Platform};
use crate::views::ui::input::posture::zoom_for;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::theme;
use crate::views::ui::{Game, Screen as _};

/// A device on a canvas, with its pipelines built.
#[wasm_bindgen]
pub struct Canvas(Display, FramePipeline);

/// What a frame asks of the page.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Frame {
    /// Why the device must be opened anew. Nothing else is then filled in.
    pub fault: Option<String>,
    /// Whether that fault is a loss, which a new device may mend. Any other would only come again.
    #[wasm_bindgen(js_name = isLoss)]
    pub is_loss: bool,
    /// The time until the next frame is due, or none if only input should cause one.
    #[wasm_bindgen(js_name = waitMs)]
    pub wait_ms: Option<f64>,
    /// Whether some input has yet to be seen by a frame.
    #[wasm_bindgen(js_name = isBehind)]
    pub is_behind: bool,
    pub title: String,
    pub address: String,
    pub engine: String,
    #[wasm_bindgen(js_name = hasWon)]
    pub has_won: Option<bool>,
    /// The title of a level that has been won in this frame.
    #[wasm_bindgen(js_name = wonTitle)]
    pub won_title: Option<String>,
    /// With that, how many levels of its series are won, and how many there are.
    #[wasm_bindgen(js_name = wonTally)]
    pub won_tally: Option<Vec<usize>>,
    /// The pointer's shape, as CSS names it.
    pub cursor: String,
    /// The x and y of the text cursor, while a field has the keyboard.
    pub caret: Option<Vec<f32>>,
    pub copied: Option<String>,
    #[wasm_bindgen(js_name = wantsPaste)]
    pub wants_paste: bool,
    /// A line of "x y width height name" for each thing on show, once [`Page::inspect`] has asked for that.
    pub places: Option<String>,
    /// What a screen reader should find, once [`Page::set_outlined`] has asked for that.
    pub outline: Option<String>,
}

#[wasm_bindgen]
pub struct Page {
    pub(super) context: egui::Context,
    pub(super) input: egui::RawInput,
    pub(super) held: egui::Modifiers,
    pub(super) is_inspected: bool,
    pub(super) is_outlined: bool,
    game: Game,
    frames: FrameLoop,
    graphics: Option<(FramePipeline, Display)>,
    /// The time from which the frame cap allows the next frame.
    due: Duration,
}

#[wasm_bindgen]
impl Page {
    /// `site` is the page's address up to the `#`, if a link could lead there. `work` is the share code of what a
    /// published page opens on.
    #[wasm_bindgen(constructor)]
    pub fn new(
        site: Option<String>,
        work: Option<String>,
        is_touch_screen: bool,
        user_agent: &str,
    ) -> Result<Page, JsError> {
        let (platform, context) = (Platform::in_a_browser(site), egui::Context::default());
        theme::install(&context);
        context.set_os(OperatingSystem::from_user_agent(user_agent));
        if is_touch_screen {
            Touch::expect(&context);
        }
        let (frames, mut game) = (FrameLoop::new(&platform), Game::new(platform, Destination::Title)?);
        if let Some(work) = work {
            game.state().hosted.take_the_own_work(&work);
        }
        Ok(Self {
            context,
            input: egui::RawInput::default(),
            held: Default::default(),
            is_inspected: false,
            is_outlined: false,
            game,
            frames,
            graphics: None,
            due: Duration::ZERO,
        })
    }

    /// Opens a device on `element`. The game is not borrowed meanwhile, so it outlives whatever comes of that.
    #[wasm_bindgen(js_name = openCanvas, unchecked_return_type = "Promise<Canvas>")]
    pub fn open_canvas(&self, element: HtmlCanvasElement, is_webgpu: bool, traces_on_cpu: bool) -> Promise {
        let platform = self.game.platform().clone();
        let engine = if traces_on_cpu { TracerChoice::Cpu } else { TracerChoice::Auto };
        let target = move || wgpu::SurfaceTarget::Canvas(element.clone());
        wasm_bindgen_futures::future_to_promise(async move {
            let build = |gpu: &Gpu, format| FramePipeline::new(gpu, &platform, format, engine);
            let opened = Display::new(browser::instance(is_webgpu), target, Need::Drawing, build).await;
            let (display, pipeline) = opened.map_err(JsError::from)?;
            Ok(Canvas(display, pipeline).into())
        })
    }

    /// Draws on `canvas` from now on. The game outlives a lost device untouched.
    pub fn adopt(&mut self, canvas: Canvas) {
        let Canvas(display, mut pipeline) = canvas;
        if self.context.cumulative_frame_nr() > 0 {
            pipeline.adopt_fonts(&self.context);
        }
        self.input.max_texture_side = Some(display.gpu.device.limits().max_texture_dimension_2d as usize);
        self.graphics = Some((pipeline, display));
        self.note_activity();
    }

    /// Lets go of the device, and frees its memory.
    #[wasm_bindgen(js_name = giveUpTheDevice)]
    pub fn give_up_the_device(&mut self) {
        let Some((pipeline, display)) = self.graphics.take() else { return };
        if display.gpu.device.as_webgpu().is_none() {
            // Dropping a WebGL2 device waits for its work, which a lost context never finishes. The page frees the context.
            std::mem::forget((pipeline, display));
        }
    }

    /// Says whether the text that a frame gave to copy has reached the clipboard.
    #[wasm_bindgen(js_name = noteCopy)]
    pub fn note_copy(&mut self, was_copied: bool) {
        self.game.platform().clipboard.note_outcome(was_copied);
    }

    pub fn note_activity(&mut self) {
        self.frames.note_activity(self.input.focused);
    }

    /// Stops the sound and the timing of frames while the tab is hidden.
    pub fn pause(&mut self) {
        self.frames.pause();
    }

    /// Opens the first page. `address` is what follows the `#`.
    #[wasm_bindgen(js_name = startAt)]
    pub fn start_at(&mut self, address: &str) {
        self.game.start_at_address(address);
    }

    /// The file beside the site that must be fetched before `address` is followed, if any.
    #[wasm_bindgen(js_name = fileWantedBy)]
    pub fn file_wanted_by(&mut self, address: &str) -> Option<String> {
        self.game.state().hosted.file_wanted_by(address)
    }

    #[wasm_bindgen(js_name = takeHostedFile)]
    pub fn take_hosted_file(&mut self, address: &str, bytes: Vec<u8>) {
        self.game.state().hosted.take_the_file(address, Ok(bytes));
    }

    #[wasm_bindgen(js_name = missHostedFile)]
    pub fn miss_hosted_file(&mut self, address: &str, why: String) {
        self.game.state().hosted.take_the_file(address, Err(why));
    }

    pub fn go(&mut self, address: &str) {
        self.game.state().go_to_address(address);
    }

    #[wasm_bindgen(js_name = setCalm)]
    pub fn set_calm(&mut self, is_calm: bool) {
        self.game.state().is_system_calm = is_calm;
    }

    /// Reads what another tab has saved.
    #[wasm_bindgen(js_name = takeUpOtherSaves)]
    pub fn take_up_other_saves(&mut self) {
        self.game.state().take_up_other_saves();
    }

    /// Only Apple's browsers say, and there a copy on the home screen has a storage of its own.
    #[wasm_bindgen(js_name = setOnAHomeScreen)]
    pub fn set_on_a_home_screen(&mut self, is_on_it: Option<bool>) {
        self.game.state().is_on_a_home_screen = is_on_it;
    }

    /// Whether closing or reloading the page would lose work that storage has no room for.
    #[wasm_bindgen(js_name = wouldLoseWork)]
    pub fn would_lose_work(&self) -> bool {
        self.game.would_lose_work()
    }

    pub fn inspect(&mut self) {
        self.is_inspected = true;
        self.context.enable_accesskit();
    }

    /// Draws on so many device pixels, with `ratio` of them to one of CSS. None if the frame cap has passed it over.
    pub fn frame(&mut self, width: u32, height: u32, ratio: f32, is_urgent: bool) -> Option<Frame> {
        let failed = |error: GpuError| {
            Some(Frame {
                fault: Some(error.to_string()),
                is_loss: matches!(error, GpuError::Lost(_)),
                ..Frame::default()
            })
        };
        self.draw([width, height], ratio, is_urgent).unwrap_or_else(failed)
    }
}

impl Page {
    fn draw(&mut self, [width, height]: [u32; 2], ratio: f32, is_urgent: bool) -> Result<Option<Frame>, GpuError> {
        let (settings, now) = (self.game.settings(), self.game.platform().clock.now());
        let Some((pipeline, display)) = &mut self.graphics else { return Ok(None) };
        // A browser calls only at the display's refreshes, so the one nearest to the due time must be taken.
        if !is_urgent && now + Duration::from_secs_f32(pipeline.period() / 2.0) < self.due {
            return Ok(None);
        }
        self.due = next_frame(self.due, now, settings.frame_cap);
        display.get_ready([width, height], PresentMode::Vsync)?;
        let Some(target) = display.take_target() else {
            // A canvas that has any size always has a texture, unless it could not be configured, which wgpu only logs.
            let is_empty = width == 0 || height == 0;
            return if is_empty { Ok(None) } else { Err(GpuError::Failed("the canvas gives no texture".into())) };
        };

        let (window, pixels) = (vec2(width as f32, height as f32) / ratio, target.texture.width() as f32);
        let zoom = zoom_for(window, f32::from(settings.ui_scale) / 100.0);
        self.context.options_mut(|options| options.zoom_factor = zoom);
        let mut input = self.input.take();
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(pixels / window.x);
        (input.screen_rect, input.time) =
            (Some(Rect::from_min_size(Pos2::ZERO, window / zoom)), Some(now.as_secs_f64()));
        let (output, next) = self.frames.frame((pipeline, &target.texture), (&self.context, input), &mut self.game)?;
        display.present(target);

        let said = output.platform_output;
        let tree = said.accesskit_update.as_ref();
        let is_modal = || self.context.memory(|memory| memory.top_modal_layer().is_some());
        let mut frame = Frame {
            wait_ms: match next {
                NextRedraw::AfterInput | NextRedraw::InStep => Some(0.0),
                NextRedraw::After(wait) => Some(wait.as_secs_f64() * 1000.0),
                NextRedraw::OnActivity => None,
            },
            is_behind: !self.frames.events.is_empty(),
            engine: pipeline.diagnostics.engine.to_lowercase(),
            title: self.game.window_title(),
            address: self.game.state().address.clone(),
            has_won: self.game.has_won(),
            cursor: css_name(said.cursor_icon).into(),
            caret: said.ime.map(|ime| vec![zoom * ime.cursor_rect.left(), zoom * ime.cursor_rect.top()]),
            places: tree.filter(|_| self.is_inspected).map(|tree| places_in(tree, zoom)),
            outline: tree.filter(|_| self.is_outlined).map(|tree| outline(tree, zoom, is_modal())),
            ..Frame::default()
        };
        if let Some(WinNews { title, levels_won, levels }) = self.game.state().latest_win.take() {
            (frame.won_title, frame.won_tally) = (Some(title), Some(vec![levels_won, levels]));
        }
        let copies = said.commands.into_iter().filter_map(|command| {
            if let OutputCommand::CopyText(text) = command { Some(ClipboardRequest::Copy(text)) } else { None }
        });
        for request in copies.chain(self.game.platform().clipboard.take_requests()) {
            match request {
                ClipboardRequest::Copy(text) => frame.copied = Some(text),
                ClipboardRequest::Paste => frame.wants_paste = true,
            }
        }
        Ok(Some(frame))
    }
}

fn css_name(cursor: CursorIcon) -> &'static str {
    match cursor {
        CursorIcon::Grab => "grab",
        CursorIcon::Grabbing => "grabbing",
        CursorIcon::Text => "text",
        CursorIcon::PointingHand => "pointer",
        CursorIcon::ResizeHorizontal => "ew-resize",
        _ => "default",
    }
}

fn places_in(tree: &egui::accesskit::TreeUpdate, zoom: f32) -> String {
    let line = |(_, node): &(_, egui::accesskit::Node)| {
        let (name, bounds) = (node.label().or(node.value())?.replace('\n', " "), node.bounds()?);
        let [x, y, width, height] =
            [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(|length| length * f64::from(zoom));
        Some(format!("{x} {y} {width} {height} {name}\n"))
    };
    tree.nodes.iter().filter_map(line).collect()
}
