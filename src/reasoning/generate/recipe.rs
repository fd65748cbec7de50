//! A mix of themes, and the machine that has them all.

use rand::RngExt as _;
use rand::seq::{IndexedRandom as _, SliceRandom as _};

use super::route::{RouteStart, SketchLeg};
use super::sketch::{GlyphRow, Sketch};
use super::themes::{self, RIGHT_ANGLES, divide, fed_junction, light_from_a_sun, syllables, two_colors};
use super::tiers::Tier;
use crate::rules::board::Snap;
use crate::rules::optics::{Color, Kind};
use crate::rules::verify::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Fork,
    Tint,
    Bend,
    Portal,
    Mix,
    Logic,
    Slant,
    Reunion,
}

struct ThemeText {
    theme: Theme,
    first_tier: u8,
    titles: [&'static str; 4],
    story: &'static str,
}

#[rustfmt::skip]
const THEMES: [ThemeText; 8] = [
    ThemeText { theme: Theme::Fork, first_tier: 1, titles: ["The fork", "Both at once", "A parting", "Share and share"], story: "One beam will not do." },
    ThemeText { theme: Theme::Tint, first_tier: 1, titles: ["A change of colour", "What is left", "Through the glass", "Less is more"], story: "The word changes colour on the way." },
    ThemeText { theme: Theme::Bend, first_tier: 4, titles: ["The bend", "Off the square", "Half a turn less", "Corner to corner"], story: "No mirror leads from the straight to the slanted." },
    ThemeText { theme: Theme::Portal, first_tier: 4, titles: ["Through the wall", "The other side", "In here, out there", "Next door"], story: "There is no way round the wall." },
    ThemeText { theme: Theme::Mix, first_tier: 4, titles: ["The mixture", "Two into one", "A meeting", "The third colour"], story: "Two suns make a colour that neither has." },
    ThemeText { theme: Theme::Logic, first_tier: 6, titles: ["The question", "Yes and no", "On one condition", "Every time"], story: "Two lamps put a question, and the word must answer." },
    ThemeText { theme: Theme::Slant, first_tier: 5, titles: ["On the slant", "At an angle", "Askew", "Glancing blows"], story: "Nothing here stands square." },
    ThemeText { theme: Theme::Reunion, first_tier: 10, titles: ["Apart and together", "The long way round", "Made whole", "Two roads home"], story: "Take the light apart, and put it together again." },
];
const PLAIN_TITLES: [&str; 4] = ["Round the corner", "Turn and turn", "Looking glass", "A way through"];

pub struct LevelRecipe(Vec<&'static ThemeText>);

impl LevelRecipe {
    pub fn for_tier(tier: &Tier, random: &mut Random) -> Self {
        let mut rows: Vec<&ThemeText> = THEMES.iter().filter(|row| row.first_tier <= tier.number).collect();
        rows.shuffle(random);
        let (mut recipe, wanted) = (Self(Vec::new()), random.random_range(tier.themes.clone()));
        for row in rows {
            if recipe.0.len() < wanted && recipe.0.iter().all(|own| go_together(own.theme, row.theme)) {
                recipe.0.push(row);
            }
        }
        recipe
    }

    fn has(&self, theme: Theme) -> bool {
        self.0.iter().any(|row| row.theme == theme)
    }

    pub fn snap(&self) -> Snap {
        if self.has(Theme::Slant) { Snap::Fine } else { RIGHT_ANGLES }
    }

    pub fn title(&self, random: &mut Random) -> &'static str {
        self.0.first().map_or(&PLAIN_TITLES, |row| &row.titles).choose(random).copied().unwrap_or_default()
    }

    pub fn story(&self) -> String {
        let sentences: Vec<&str> = self.0.iter().map(|row| row.story).collect();
        if sentences.is_empty() { "Mirrors, and a way through.".into() } else { sentences.join(" ") }
    }

    /// The word is two rows. Light comes to the first from a sun or a junction, and goes on or forks to the second.
    pub fn machine(&self, sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
        if self.has(Theme::Slant) {
            return themes::slants(sketch, letters);
        } else if self.has(Theme::Reunion) {
            return themes::finale(sketch, letters);
        }
        let (mut taught, colors, whole) = (Vec::new(), two_colors(sketch)?, sketch.columns.clone());
        let [near, far] = if self.has(Theme::Portal) { divide(sketch) } else { [whole.clone(), whole] };
        let [first_length, second_length] = syllables(sketch, letters);
        let (first_dir, second_dir) = (sketch.axis(), sketch.axis().turned(3 * i32::from(self.has(Theme::Bend))));
        sketch.columns = far;
        let second = sketch.glyph_row(second_length, second_dir)?;
        let exit = if self.has(Theme::Portal) { Some(sketch.portal()?.1) } else { None };
        sketch.budget -= usize::from(self.has(Theme::Tint));
        let beyond = match exit {
            Some(exit) => Some(sketch.light(RouteStart::Outlet(exit), &second, RIGHT_ANGLES)?),
            None => None,
        };
        sketch.columns = near;
        let entrance = if exit.is_some() { Some(sketch.portal()?.0) } else { None };
        let first = sketch.glyph_row(first_length, first_dir)?;

        let trunk = self.light_the_first(sketch, &first, colors, &mut taught)?;
        let source = if self.has(Theme::Fork) {
            taught.push(sketch.pick(&[Kind::Prism, Kind::Splitter])?);
            RouteStart::Fork(*taught.last()?, trunk.stretch)
        } else {
            RouteStart::Outlet(trunk.end)
        };
        let last = match entrance.zip(beyond) {
            Some((entrance, beyond)) => sketch.route(source, entrance, RIGHT_ANGLES).map(|_| beyond)?,
            None => sketch.light(source, &second, RIGHT_ANGLES)?,
        };
        if self.has(Theme::Tint) {
            sketch.filter(last.stretch, colors[0])?;
        }
        let kinds = [(Theme::Tint, Kind::Filter), (Theme::Bend, Kind::Bender), (Theme::Portal, Kind::Portal)];
        taught.extend(kinds.into_iter().filter(|&(theme, _)| self.has(theme)).map(|(_, kind)| kind));
        Some(if taught.is_empty() { vec![Kind::Mirror] } else { taught })
    }

    /// Brings both `colors` together to the first row of glyphs, from one sun or through a junction.
    fn light_the_first(
        &self,
        sketch: &mut Sketch,
        row: &GlyphRow,
        colors: [Color; 2],
        taught: &mut Vec<Kind>,
    ) -> Option<SketchLeg> {
        let kind = match (self.has(Theme::Mix), self.has(Theme::Logic)) {
            (true, _) => Kind::Combiner,
            (_, true) => sketch.pick(&[Kind::And, Kind::And, Kind::Xor, Kind::Xor, Kind::Or, Kind::Nand])?,
            _ => return light_from_a_sun(sketch, colors[0] | colors[1], row),
        };
        taught.push(kind);
        if sketch.budget < 2 {
            return None;
        }
        let output = fed_junction(sketch, kind, colors[0] | colors[1], colors, row)?;
        sketch.light(RouteStart::Outlet(output), row, RIGHT_ANGLES)
    }
}

fn go_together(one: Theme, other: Theme) -> bool {
    let (stands_alone, is_a_junction) = ([Theme::Slant, Theme::Reunion], [Theme::Mix, Theme::Logic]);
    ![one, other].iter().any(|theme| stands_alone.contains(theme))
        && ![one, other].iter().all(|theme| is_a_junction.contains(theme))
}
