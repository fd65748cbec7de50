//! Decides whether the camera turns a wide board on its end, to fill an upright screen.

use egui::{Context, Rect};

use crate::games::play::{Play, reads_the_same_turned};
use crate::views::render::Orientation;
use crate::views::ui::board::camera::Camera;
use crate::views::ui::input::posture::Posture;

/// A board is turned only if that makes its cells larger by this factor.
const LEAST_GAIN: f32 = 1.15;

#[derive(Default)]
pub struct Turning {
    /// How many hints had been read when the level's words were last looked at, and whether they allowed turning.
    words: Option<(usize, bool)>,
}

impl Turning {
    pub fn orientation(&mut self, context: &Context, play: &Play, room: Rect) -> Orientation {
        let size = play.board().size;
        let cell = |orientation| Camera::fitted(orientation).placement(size, room).cell();
        let is_worth_it = Posture::of(context) == Posture::Upright
            && size.width > size.height
            && cell(Orientation::Turned) > LEAST_GAIN * cell(Orientation::AsDrawn);
        if is_worth_it && self.words_allow_it(play) { Orientation::Turned } else { Orientation::AsDrawn }
    }

    fn words_allow_it(&mut self, play: &Play) -> bool {
        let read = play.hints().read_count();
        let allow = match self.words {
            Some((read_then, allow)) if read_then == read => allow,
            _ => reads_the_same_turned(play.level(), read),
        };
        self.words = Some((read, allow));
        allow
    }
}
