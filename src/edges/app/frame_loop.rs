//! What goes on from frame to frame, in a window or a page alike: input, pace, rest and sound.

use std::time::Duration;

use super::FramePipeline;
use super::input::EventQueue;
use super::rest::Rest;
use crate::games::audio::Speaker;
use crate::gpu::GpuError;
use crate::platform::{Clock, Platform};
use crate::views::ui::Game;
use crate::views::ui::style::motion::take_awaited_change;

/// When the next redraw is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NextRedraw {
    /// As soon as the input that is waiting has been taken in.
    AfterInput,
    /// At the display's rate, or the frame cap's.
    InStep,
    After(Duration),
    OnActivity,
}

/// When the frame after one that was `due` may begin. Counting from the due time, a late wake-up costs no rate.
pub fn next_frame(due: Duration, now: Duration, frame_cap: u16) -> Duration {
    Duration::from_secs(1).checked_div(frame_cap.into()).map_or(now, |period| (due + period).clamp(now, now + period))
}

pub struct FrameLoop {
    pub events: EventQueue,
    /// A render scale in percent that overrides the settings.
    pub render_scale: Option<u16>,
    clock: Clock,
    rest: Rest,
    /// When the last frame began, if the next is to follow it in step.
    last_frame: Option<Duration>,
    speaker: Speaker,
}

impl FrameLoop {
    pub fn new(platform: &Platform) -> Self {
        Self {
            events: EventQueue::default(),
            render_scale: None,
            clock: platform.clock.clone(),
            rest: Rest::default(),
            last_frame: None,
            speaker: Speaker::open(platform),
        }
    }

    /// Puts off the rest. Call it for any input, and for any change to the window.
    pub fn note_activity(&mut self, has_focus: bool) {
        self.rest.note_activity(self.clock.now().as_secs_f64(), has_focus);
    }

    /// Stops the sound and the timing of frames while nothing can be drawn or seen.
    pub fn pause(&mut self) {
        self.last_frame = None;
        self.speaker.play(Default::default(), []);
    }

    pub fn frame(
        &mut self,
        (pipeline, target): (&mut FramePipeline, &wgpu::Texture),
        (context, mut input): (&egui::Context, egui::RawInput),
        game: &mut Game,
    ) -> Result<(egui::FullOutput, NextRedraw), GpuError> {
        let (start, settings) = (self.clock.now(), game.settings());
        pipeline.render_scale = self.render_scale.unwrap_or(settings.render_scale);
        if let Some(last) = self.last_frame.take() {
            pipeline.note_pace((start - last).as_secs_f32());
        }
        game.liveliness = self.rest.liveliness(start.as_secs_f64());
        // The first frame only lays the screen out: until then egui does not know what a press would land on.
        if context.cumulative_frame_nr() == 0 {
            self.events.hold(&mut input.events);
        } else {
            self.events.pace(&mut input.events);
        }
        let output = pipeline.frame(context, input, game, target)?;
        let (mix, cues) = game.take_sound();
        self.speaker.play(mix, cues);
        let awaited = take_awaited_change(context);
        let is_behind = pipeline.is_unfinished() || !self.events.is_empty();
        let awaited = if is_behind { Some(Duration::ZERO) } else { awaited };
        let next = match self.rest.wait(start.as_secs_f64(), awaited) {
            Some(Duration::ZERO) => NextRedraw::InStep,
            Some(wait) => NextRedraw::After(wait),
            None => NextRedraw::OnActivity,
        };
        if next == NextRedraw::InStep {
            self.last_frame = Some(start);
        }
        Ok((output, next))
    }
}
