//! Drawing beams: the user says which output is to reach which port, and the mirrors and splitters are laid for them.

mod changes;
mod floor;
mod junctions;
mod lay;
mod parallel;
mod router;
mod search;

pub use changes::{Displacement, Drawing, Joining};
pub use parallel::parallel_beams;
pub use router::{Circuit, DrawError, Rerouting, route};
