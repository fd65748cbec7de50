//! A mix of themes, and the machine that has them all.

use rand::RngExt as _;
use rand::seq::{IndexedRandom as _, SliceRandom as _};

use super::draft::{Draft, Run};
use super::machines::{self, RIGHT_ANGLES, divide, fed_junction, light_from_a_sun, syllables, two_colors};
use super::route::{Leg, Source};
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

struct Row {
    theme: Theme,
    first_tier: u8,
    titles: [&'static str; 4],
    story: &'static str,
}

#[rustfmt::skip]
const ROWS: [Row; 8] = [
    Row { theme: Theme::Fork, first_tier: 1, titles: ["The fork", "Both at once", "A parting", "Share and share"], story: "One beam will not do." },
    Row { theme: Theme::Tint, first_tier: 1, titles: ["A change of colour", "What is left", "Through the glass", "Less is more"], story: "The word changes colour on the way." },
    Row { theme: Theme::Bend, first_tier: 4, titles: ["The bend", "Off the square", "Half a turn less", "Corner to corner"], story: "No mirror leads from the straight to the slanted." },
    Row { theme: Theme::Portal, first_tier: 4, titles: ["Through the wall", "The other side", "In here, out there", "Next door"], story: "There is no way round the wall." },
    Row { theme: Theme::Mix, first_tier: 4, titles: ["The mixture", "Two into one", "A meeting", "The third colour"], story: "Two suns make a colour that neither has." },
    Row { theme: Theme::Logic, first_tier: 6, titles: ["The question", "Yes and no", "On one condition", "Every time"], story: "Two lamps put a question, and the word must answer." },
    Row { theme: Theme::Slant, first_tier: 5, titles: ["On the slant", "At an angle", "Askew", "Glancing blows"], story: "Nothing here stands square." },
    Row { theme: Theme::Reunion, first_tier: 10, titles: ["Apart and together", "The long way round", "Made whole", "Two roads home"], story: "Take the light apart, and put it together again." },
];
const PLAIN_TITLES: [&str; 4] = ["Round the corner", "Turn and turn", "Looking glass", "A way through"];

pub struct Recipe(Vec<&'static Row>);

impl Recipe {
    pub fn for_tier(tier: &Tier, random: &mut Random) -> Self {
        let mut rows: Vec<&Row> = ROWS.iter().filter(|row| row.first_tier <= tier.number).collect();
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

    /// The word is two runs. Light comes to the first from a sun or a junction, and goes on or forks to the second.
    pub fn machine(&self, draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
        if self.has(Theme::Slant) {
            return machines::slants(draft, letters);
        } else if self.has(Theme::Reunion) {
            return machines::finale(draft, letters);
        }
        let (mut taught, colors, whole) = (Vec::new(), two_colors(draft)?, draft.columns.clone());
        let [near, far] = if self.has(Theme::Portal) { divide(draft) } else { [whole.clone(), whole] };
        let [first_length, second_length] = syllables(draft, letters);
        let (first_dir, second_dir) = (draft.axis(), draft.axis().turned(3 * i32::from(self.has(Theme::Bend))));
        draft.columns = far;
        let second = draft.run(second_length, second_dir)?;
        let exit = if self.has(Theme::Portal) { Some(draft.portal()?.1) } else { None };
        draft.budget -= usize::from(self.has(Theme::Tint));
        let beyond = match exit {
            Some(exit) => Some(draft.light(Source::Outlet(exit), &second, RIGHT_ANGLES)?),
            None => None,
        };
        draft.columns = near;
        let entrance = if exit.is_some() { Some(draft.portal()?.0) } else { None };
        let first = draft.run(first_length, first_dir)?;

        let trunk = self.light_the_first(draft, &first, colors, &mut taught)?;
        let source = if self.has(Theme::Fork) {
            taught.push(draft.pick(&[Kind::Prism, Kind::Splitter])?);
            Source::Fork(*taught.last()?, trunk.stretch)
        } else {
            Source::Outlet(trunk.end)
        };
        let last = match entrance.zip(beyond) {
            Some((entrance, beyond)) => draft.route(source, entrance, RIGHT_ANGLES).map(|_| beyond)?,
            None => draft.light(source, &second, RIGHT_ANGLES)?,
        };
        if self.has(Theme::Tint) {
            draft.filter(last.stretch, colors[0])?;
        }
        let kinds = [(Theme::Tint, Kind::Filter), (Theme::Bend, Kind::Bender), (Theme::Portal, Kind::Portal)];
        taught.extend(kinds.into_iter().filter(|&(theme, _)| self.has(theme)).map(|(_, kind)| kind));
        Some(if taught.is_empty() { vec![Kind::Mirror] } else { taught })
    }

    /// With both `colors` together.
    fn light_the_first(&self, draft: &mut Draft, run: &Run, colors: [Color; 2], taught: &mut Vec<Kind>) -> Option<Leg> {
        let kind = match (self.has(Theme::Mix), self.has(Theme::Logic)) {
            (true, _) => Kind::Combiner,
            (_, true) => draft.pick(&[Kind::And, Kind::And, Kind::Xor, Kind::Xor, Kind::Or, Kind::Nand])?,
            _ => return light_from_a_sun(draft, colors[0] | colors[1], run),
        };
        taught.push(kind);
        (draft.budget >= 2).then_some(())?;
        let output = fed_junction(draft, kind, colors[0] | colors[1], colors, run)?;
        draft.light(Source::Outlet(output), run, RIGHT_ANGLES)
    }
}

fn go_together(one: Theme, other: Theme) -> bool {
    let (stands_alone, is_a_junction) = ([Theme::Slant, Theme::Reunion], [Theme::Mix, Theme::Logic]);
    ![one, other].iter().any(|theme| stands_alone.contains(theme))
        && ![one, other].iter().all(|theme| is_a_junction.contains(theme))
}
