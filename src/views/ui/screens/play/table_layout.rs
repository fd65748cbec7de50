//! Where the parts of a truth table lie in the room that it is given.
//!
//! The table has two axes: its *cases*, and the *names* of its suns and targets. As a rule each case is a row. On an
//! upright screen the table lies on its side, and each case is a column. What is short of room is first packed more
//! tightly, and then split into pages. Nothing scrolls, so the names, the verdicts and the tally are always in view.

use std::ops::Range;

use egui::{Rect, Vec2, vec2};

use crate::views::ui::input::touch::FINGER;

const PADDING: f32 = 6.0;
/// The line for the tally, over a table of rows.
const TALLY: f32 = 18.0;
const HEADING: f32 = 22.0;
const VERDICT_WIDTH: f32 = 28.0;
/// Four controls for a finger fit side by side in a pager this wide.
const PAGER_WIDTH: f32 = 4.0 * FINGER + 8.0;
const NARROWEST: f32 = 96.0;

/// How much of an axis something takes, in points.
#[derive(Clone, Copy)]
struct Extent {
    least: f32,
    /// What it takes where there is room.
    natural: f32,
}

impl Extent {
    /// A line of a table on its side.
    const LINE: Self = Self { least: 14.0, natural: 19.0 };
}

/// What a table needs, whatever its room.
pub struct Measures {
    is_on_its_side: bool,
    case_count: usize,
    case: Extent,
    names: Vec<Extent>,
    verdict: Extent,
    /// How much of the cases' axis the names take.
    heading: f32,
}

/// The place of one case, or of the heading.
pub struct Strip {
    pub rect: Rect,
    /// One for each name on the page.
    pub cells: Vec<Rect>,
    pub verdict: Rect,
}

pub struct TableLayout {
    /// The cases and the names that are on this page.
    pub cases: Range<usize>,
    pub names: Range<usize>,
    pub heading: Strip,
    /// One for each case on the page.
    pub strips: Vec<Strip>,
    pub tally: Rect,
    /// The bar that turns the pages, if there are several.
    pub pager: Option<Rect>,
}

impl Measures {
    /// With a row for each case, `row_height` high if there is room. `name_widths` are those of the names' text.
    pub fn in_rows(case_count: usize, name_widths: impl Iterator<Item = f32>, row_height: f32) -> Self {
        let column = |text: f32| {
            let least = (text + 5.0).max(22.0);
            Extent { least, natural: least + 10.0 }
        };
        Self {
            is_on_its_side: false,
            case_count,
            case: Extent { least: 18.0, natural: row_height },
            names: name_widths.map(column).collect(),
            verdict: Extent { least: VERDICT_WIDTH, natural: VERDICT_WIDTH + 6.0 },
            heading: HEADING,
        }
    }

    /// With a column for each case. The tally then stands under the names, and is `tally_width` wide. `entry_width` is that
    /// of the widest number in the table, if it has numbers.
    pub fn on_its_side(
        case_count: usize,
        name_widths: impl Iterator<Item = f32>,
        tally_width: f32,
        entry_width: f32,
    ) -> Self {
        let name_widths: Vec<f32> = name_widths.collect();
        Self {
            is_on_its_side: true,
            case_count,
            case: Extent { least: (entry_width + 8.0).max(26.0), natural: (entry_width + 8.0).max(52.0) },
            names: vec![Extent::LINE; name_widths.len()],
            verdict: Extent::LINE,
            heading: name_widths.into_iter().fold(tally_width, f32::max) + 12.0,
        }
    }

    /// The width of a table of rows that has its names packed closely, and all of them on one page.
    pub fn snug_width(&self) -> f32 {
        let names = self.names.iter().map(|name| name.least + 2.0).sum::<f32>();
        self.frame().x + self.verdict.least + names
    }

    /// The size of the panel, given the `most` that it may take.
    pub fn size(&self, most: Vec2) -> Vec2 {
        let names = self.verdict.natural + self.names.iter().map(|name| name.natural).sum::<f32>();
        let cases = self.heading + self.case.natural * self.case_count as f32;
        let least = vec2(NARROWEST, FINGER) + Vec2::splat(2.0 * PADDING);
        let natural = (self.on_screen(cases, names) + self.frame()).max(least);
        if self.fits_one_page(natural.min(most)) {
            return natural.min(most);
        }
        // The pager comes on top of what is allowed, if it would otherwise leave no room for a page.
        let with_a_pager = (natural + vec2(0.0, FINGER)).min(most);
        with_a_pager.max(vec2(PAGER_WIDTH, FINGER + 4.0 * Extent::LINE.least) + self.frame())
    }

    /// The page that holds the case `shown` and begins with the name `first_name`.
    pub fn lay_out(&self, panel: Rect, shown: usize, first_name: usize) -> TableLayout {
        let inner = panel.shrink(PADDING);
        let (top, mut grid) = inner.split_top_bottom_at_y(inner.top() + if self.is_on_its_side { 0.0 } else { TALLY });
        let mut pager = None;
        if !self.fits_one_page(panel.size()) {
            let (rest, bar) = grid.split_top_bottom_at_y(grid.bottom() - FINGER);
            grid = rest;
            pager = Some(bar);
        }
        let (room_for_cases, room_for_names) = self.along_the_axes(grid.size());

        // Pages are as alike in length as they can be, and the last is laid out like the others.
        let pages = self.case_count.div_ceil(self.cases_that_fit(room_for_cases).max(1));
        let per_page = self.case_count.div_ceil(pages);
        let first_case = shown / per_page * per_page;
        let cases = first_case..(first_case + per_page).min(self.case_count);
        let pitch = (room_for_cases - self.heading) / per_page as f32;

        let first_name = if pager.is_some() && first_name < self.names.len() { first_name } else { 0 };
        let name_count = self.names_that_fit(first_name, room_for_names).max(1);
        let names = first_name..(first_name + name_count).min(self.names.len());
        let extents = &self.names[names.clone()];
        // Each name and the verdict get an equal share of what is to spare, up to their natural size.
        let least = self.verdict.least + extents.iter().map(|name| name.least).sum::<f32>();
        let spare = (room_for_names - least) / (extents.len() + 1) as f32;
        let sizes: Vec<f32> = extents.iter().map(|name| (name.least + spare).min(name.natural)).collect();

        let strip = |start: f32, length: f32| {
            let part = |from: f32, size: f32| {
                Rect::from_min_size(grid.min + self.on_screen(start, from), self.on_screen(length, size))
            };
            let (mut cells, mut taken) = (Vec::new(), 0.0);
            for &size in &sizes {
                cells.push(part(taken, size));
                taken += size;
            }
            Strip { rect: part(0.0, room_for_names), cells, verdict: part(taken, room_for_names - taken) }
        };
        let heading = strip(0.0, self.heading);
        let strips = (0..cases.len()).map(|index| strip(self.heading + pitch * index as f32, pitch)).collect();
        let tally = if self.is_on_its_side { heading.verdict } else { top };
        TableLayout { cases, names, heading, strips, tally, pager }
    }

    /// The room that a panel needs around its names and cases.
    fn frame(&self) -> Vec2 {
        Vec2::splat(2.0 * PADDING) + vec2(0.0, if self.is_on_its_side { 0.0 } else { TALLY })
    }

    fn on_screen(&self, along_the_cases: f32, along_the_names: f32) -> Vec2 {
        if self.is_on_its_side {
            vec2(along_the_cases, along_the_names)
        } else {
            vec2(along_the_names, along_the_cases)
        }
    }

    /// The reverse of [`Self::on_screen`].
    fn along_the_axes(&self, size: Vec2) -> (f32, f32) {
        if self.is_on_its_side { (size.x, size.y) } else { (size.y, size.x) }
    }

    fn fits_one_page(&self, panel: Vec2) -> bool {
        let (room_for_cases, room_for_names) = self.along_the_axes(panel - self.frame());
        self.cases_that_fit(room_for_cases) >= self.case_count
            && self.names_that_fit(0, room_for_names) == self.names.len()
    }

    fn cases_that_fit(&self, room: f32) -> usize {
        ((room - self.heading) / self.case.least) as usize
    }

    fn names_that_fit(&self, first: usize, room: f32) -> usize {
        let mut taken = self.verdict.least;
        let fits = |name: &&Extent| {
            taken += name.least;
            taken <= room
        };
        self.names[first..].iter().take_while(fits).count()
    }
}
