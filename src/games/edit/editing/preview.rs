//! The board that the editor shows.
//!
//! That is the open board with three things laid over it: the edit that letting go or clicking would make, the walls
//! and pits of a proposed repair, and a win of the solver's in place of the stored solution. None of them changes the
//! level.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::brush::{BeamKeys, BeamTool, LandingCache};
use super::state::Editing;
use crate::games::edit::change::edit::Edit;
use crate::games::edit::change::inside::level_inside;
use crate::games::edit::change::parts::{EditRefusal, built_board, piece_covering, pieces_of};
use crate::games::play::is_quick;
use crate::games::workshop::{EditedRun, Inlet, Joining, has_outlet_at, inlet_near, nets_around, parallel_beams};
use crate::reasoning::repair::{Change, changed};
use crate::rules::board::{Board, Cell, Piece};
use crate::rules::level::Level;
use crate::rules::optics::Port;
use crate::rules::trace::{Layout, TableVerdict, judge_steps, picture_of_step};

/// The layout that traces to the light of one step of a machine, if there is such a step on show.
type StepPicture = Option<Arc<Layout>>;

/// How far the middle of a gate reaches toward each flank, in cells.
const MIDDLE_OF_A_GATE: f32 = 0.2;

#[derive(Clone, Copy)]
enum PortWanted {
    /// One that has a beam.
    Fed,
    /// One that has none, and of two the one that is nearer to the output in this cell.
    FreeFor(Cell),
}

pub struct Preview {
    /// The open board as a level, as the pending edit would leave it.
    pub level: Level,
    /// Whether there is a pending edit, and it would be made.
    pub is_pending: bool,
    /// The board to draw.
    pub board: Board,
    /// For a machine, the layout that traces to the light of its step on show. Any other board is traced as it is.
    pub picture: StepPicture,
    /// For a level with a table of steps, how `board` does against that. A pending edit of a large level has none.
    pub verdict: Option<Arc<TableVerdict>>,
    /// The cells of the pieces on `board` that the level does not have yet.
    pub ghosts: BTreeSet<Cell>,
    /// The cells that the selected pieces cover on `board`.
    pub selected: BTreeSet<Cell>,
    /// Why the pending edit would be refused.
    pub refusal: Option<EditRefusal>,
}

/// What the last preview worked out, each with what it was worked out from. Laying beams or running a table takes too
/// long to do again in each frame while the pointer rests. It changes no result, so a screen may keep it.
#[derive(Default)]
pub struct PreviewCache {
    edit: Memo<(Edit, Level, Vec<Cell>), Result<Tried, EditRefusal>>,
    /// The machine as the pending edit would leave it, and the picture of the live machine that it last followed.
    edited_run: Option<(EditedRun, StepPicture)>,
    picture_of_a_step: Memo<(Board, usize), Arc<Layout>>,
    verdict: Memo<Board, Arc<TableVerdict>>,
}

/// One value, with the key that it was made for.
struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    fn get(&mut self, key: K, make: impl FnOnce(&K) -> V) -> V {
        let value = match self.0.take() {
            Some((known, value)) if known == key => value,
            _ => make(&key),
        };
        self.0 = Some((key, value.clone()));
        value
    }
}

/// What an edit would give.
#[derive(Clone)]
struct Tried {
    /// The level's own board, with its stored solution.
    machine: Board,
    /// The open board, as a level.
    shown: Level,
    ghosts: BTreeSet<Cell>,
    /// Where the selection would go, if the edit moves it.
    moved: Option<BTreeSet<Cell>>,
}

impl Editing {
    /// The edit that a click would make at `point`, which is measured in cells and lies in the cell `at`: putting down
    /// the floating pieces, taking away a beam, or placing the brush's piece.
    pub fn edit_of_a_click(&self, at: Cell, point: [f32; 2], landings: &mut LandingCache) -> Option<Edit> {
        let (level, workspace) = (self.shown(), &self.workspace);
        if let Some(clip) = &workspace.floating {
            // The pieces hang from the pointer by their middle, but stay on the board if they can.
            let corner = |at: u16, side: u16, room: u16| {
                i32::from(at.saturating_sub((side - 1) / 2).min(room.saturating_sub(side)))
            };
            let size = level.board.size;
            let offset = [corner(at.x, clip.size.width, size.width), corner(at.y, clip.size.height, size.height)];
            return Some(Edit::Paste(clip.clone(), offset));
        }
        if workspace.brush.beam_tool == Some(BeamTool::Erase) {
            return self.inlet_meant(&self.shown_pieces(), point, PortWanted::Fed).map(Edit::EraseBeam);
        }
        if workspace.brush.kind.is_none() || piece_covering(level, at).is_some() {
            return None;
        }
        workspace.brush.edit_at(at, self.session().next_letter(), level, workspace.case, landings)
    }

    /// Whether a drag from `cell` draws a beam. In the Workshop it does from any output, with any brush but the one
    /// that selects, so that a part can be joined as soon as it is placed. From a locked one it always does.
    pub fn draws_a_beam_from(&self, cell: Cell) -> bool {
        self.drags_a_beam(cell)
            && piece_covering(self.shown(), cell).is_some_and(|(piece, _)| has_outlet_at(piece, cell))
    }

    /// Whether a drag from `cell`, which has no output, draws a beam backwards. It does from a chip and from a locked piece.
    pub fn draws_a_beam_to(&self, cell: Cell) -> bool {
        let is_of_a_chip = piece_covering(self.shown(), cell).is_some_and(|(piece, _)| piece.chip.is_some());
        self.drags_a_beam(cell) && (is_of_a_chip || self.session().is_locked(cell))
    }

    fn drags_a_beam(&self, cell: Cell) -> bool {
        let is_drawing =
            matches!(self.brush().beam_tool, Some(BeamTool::Draw | BeamTool::Merge)) || self.brush().kind.is_some();
        self.is_in_the_workshop() && (is_drawing || self.session().is_locked(cell))
    }

    /// The edit that a drag from the output at `from` would make by ending at `point`, if an inlet is there. Between
    /// the first bits of two numbers, or the first of several selected parts, that is a beam for each.
    pub fn edit_of_a_beam(&self, from: Cell, point: [f32; 2], keys: BeamKeys) -> Option<Edit> {
        let pieces = self.shown_pieces();
        let merges = keys.merges || self.brush().beam_tool == Some(BeamTool::Merge);
        let inlet =
            self.inlet_meant(&pieces, point, if merges { PortWanted::Fed } else { PortWanted::FreeFor(from) })?;
        let selected: Vec<&Piece> = self.session().selected().map(|(piece, _)| piece).collect();
        let beams = if keys.is_single { vec![(from, inlet)] } else { parallel_beams(&pieces, &selected, from, inlet) };
        Some(Edit::DrawBeams(beams, if merges { Joining::Merges } else { Joining::Replaces }))
    }

    /// The inlet under `point`. The middle of a gate belongs to neither flank, so there it is the one that is `wanted`.
    fn inlet_meant(&self, pieces: &[Piece], point: [f32; 2], wanted: PortWanted) -> Option<Inlet> {
        let pointed = inlet_near(pieces, point)?;
        let gate = pieces.iter().find(|piece| piece.covers(pointed.cell))?;
        let to_the_right = |[x, y]: [f32; 2]| {
            let (sin, cos) = gate.angle.radians().sin_cos();
            cos * (y - f32::from(gate.at.y) - 0.5) - sin * (x - f32::from(gate.at.x) - 0.5)
        };
        if gate.kind.facts().ports != 2 || to_the_right(point).abs() > MIDDLE_OF_A_GATE {
            return Some(pointed);
        }
        let nets = nets_around(self.shown().board.size, pieces, &BTreeSet::new()).unwrap_or_default();
        let is_fed = |inlet: &Inlet| nets.iter().any(|net| net.inlets.contains(inlet));
        let mut flanks = [Port::Left, Port::Right].map(|port| Inlet { port, ..pointed });
        if matches!(wanted, PortWanted::FreeFor(from) if to_the_right(from.xy().map(|side| f32::from(side) + 0.5)) > 0.5)
        {
            flanks.reverse();
        }
        Some(flanks.into_iter().find(|flank| is_fed(flank) == matches!(wanted, PortWanted::Fed)).unwrap_or(pointed))
    }

    fn shown_pieces(&self) -> Vec<Piece> {
        pieces_of(self.shown()).map(|(piece, _)| piece.clone()).collect()
    }

    /// What to show while `pending` is the edit that letting go or clicking would make.
    pub fn preview(&self, pending: Option<Edit>, cache: &mut PreviewCache) -> Preview {
        let key = pending.map(|edit| (edit.sparing(&self.hidden_cells()), self.level().clone(), self.path().to_vec()));
        let (tried, refusal) = match key.map(|key| cache.edit.get(key, |(edit, ..)| self.try_out(edit))) {
            Some(Ok(tried)) => (Some(tried), None),
            Some(Err(refusal)) => (None, Some(refusal)),
            None => (None, None),
        };
        let level = tried.as_ref().map_or(self.shown(), |tried| &tried.shown).clone();
        let mut ghosts = tried.as_ref().map(|tried| tried.ghosts.clone()).unwrap_or_default();

        let mut proposed = Vec::new();
        for change in self.repair.changes() {
            if let &Change::Add(_, at) = change
                && level.board.size.contains(at)
                && piece_covering(&level, at).is_none()
            {
                proposed.push(change);
                ghosts.insert(at);
            }
        }
        let board = if proposed.is_empty() { self.board_of(&level) } else { self.board_of(&changed(&level, proposed)) };
        if self.workspace.ghosts.is_some() {
            ghosts.extend(board.placed.iter().map(|piece| piece.at));
        }

        let (mut picture, mut verdict) = (None, None);
        if let Some((machine, panel)) = self.workspace.machine.as_ref().zip(self.level().panel.as_ref()) {
            picture = machine.picture.clone();
            // The edit is tried on a copy of the run, so that the real one loses no state to an edit that is not made.
            if let Some(tried) = &tried {
                let edited = match cache.edited_run.take() {
                    Some((mut edited, followed)) if *edited.board() == tried.machine => {
                        if followed != picture {
                            edited.follow(&machine.run, &panel.inputs);
                        }
                        edited
                    }
                    _ => EditedRun::new(&machine.run, &tried.machine, &panel.inputs),
                };
                picture = cache.edited_run.insert((edited, picture)).0.picture(self.path());
            }
        } else if !board.steps.is_empty() && (tried.is_none() || is_quick(&board)) {
            let key = (board.clone(), self.case());
            picture = Some(cache.picture_of_a_step.get(key, |(board, step)| Arc::new(picture_of_step(board, *step))));
            verdict = Some(cache.verdict.get(board.clone(), |board| Arc::new(judge_steps(board))));
        }

        let selection = tried.as_ref().and_then(|tried| tried.moved.as_ref()).unwrap_or(self.selection());
        let selected = covered_by(&board, selection);
        Preview { is_pending: tried.is_some(), level, board, picture, verdict, ghosts, selected, refusal }
    }

    fn try_out(&self, edit: &Edit) -> Result<Tried, EditRefusal> {
        let edited = self.session().try_edit(edit.clone(), self.level())?;
        let machine = built_board(&edited.level);
        let shown = level_inside(&edited.level, self.path()).unwrap_or(edited.level);
        // Pieces that are about to be added are ghosts. Pieces that are being moved take the selection along.
        if !matches!(edit, Edit::Place(_) | Edit::PlaceRow(..) | Edit::Paste(..) | Edit::DrawBeams(..)) {
            return Ok(Tried { machine, shown, ghosts: BTreeSet::new(), moved: edited.landed });
        }
        let cells_of = |level| -> BTreeSet<Cell> { pieces_of(level).flat_map(|(piece, _)| piece.cells()).collect() };
        let ghosts = match &edited.landed {
            Some(landed) => covered_by(&built_board(&shown), landed),
            None => &cells_of(&shown) - &cells_of(self.shown()),
        };
        Ok(Tried { machine, shown, ghosts, moved: None })
    }

    /// The board of `level` with its stored solution, or with the ghosts in place of that.
    pub(super) fn board_of(&self, level: &Level) -> Board {
        match &self.workspace.ghosts {
            Some(ghosts) => ghosts.on(&level.board),
            None => built_board(level),
        }
    }
}

/// `cells`, and the other cells of each chip that begins in one of them.
fn covered_by(board: &Board, cells: &BTreeSet<Cell>) -> BTreeSet<Cell> {
    let mut covered = cells.clone();
    if !cells.is_empty() {
        let chips = board.pieces().filter(|piece| piece.chip.is_some() && cells.contains(&piece.at));
        covered.extend(chips.flat_map(|chip| chip.cells()));
    }
    covered
}
