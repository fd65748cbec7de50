//! Making chips, changing one in all its uses, and the library in which they are kept.

mod fault;
pub(super) mod library;
mod making;
mod replacing;
mod table;

pub use fault::ChipFault;
pub use library::{ChipLibrary, shared_chip, test_bench};
pub use making::{chip_of_board, chip_of_selection};
pub use replacing::replace_chip;
pub use table::adopt_chips;
