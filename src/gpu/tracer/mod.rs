//! The host's side of the GPU tracer. The shaders are in `shaders/trace`, and `docs/gpu-tracer.md` explains them.
//!
//! The host uploads a board, and then only makes submissions of bounded work until a report says that the trace is done.
//! Which wave, round or case a submission works on is decided on the GPU.
//!
//! | File | Job |
//! |---|---|
//! | `gpu_tracer` | the tracer, as a frame drives it: begin, submit, and take what has arrived |
//! | `awaiting` | whole traces as futures, for callers that wait |
//! | `machine` | a machine that runs its steps on the device |
//! | `beams`, `parity`, `trial` | the rays for a caller to draw, and the comparisons with the CPU |
//! | `run` | one trace under way, and the commands of its next submission |
//! | `upload`, `nodes` | how a board, or a machine with all its chips, is put in the buffers |
//! | `side_by_side` | which boards have all their cases settled at once, and the memory for that |
//! | `senders` | which rays are worth casting, and in which order |
//! | `scout_limits`, `scouts` | which boards have only the rays cast that light can reach, and the memory for that |
//! | `casts`, `work` | how the work is cut into submissions, and what it has cost |
//! | `report` | what the host reads back |
//! | `resources` | all that a tracer has on the device, made ready for each board |
//! | `pipelines`, `buffers`, `records` | the shaders, their memory, and the layout of that |

mod awaiting;
mod beams;
mod buffers;
mod casts;
#[cfg(test)]
mod computer_tests;
mod gpu_tracer;
mod machine;
#[cfg(test)]
mod machine_tests;
mod nodes;
mod parity;
mod pipelines;
mod records;
mod report;
mod resources;
mod run;
mod scout_limits;
mod scouts;
#[cfg(test)]
mod scouts_tests;
mod senders;
mod side_by_side;
#[cfg(test)]
mod side_by_side_tests;
#[cfg(test)]
mod tests;
#[cfg(any(web, test))]
mod trial;
mod upload;
mod work;

pub use beams::Beams;
pub use gpu_tracer::{GpuTracer, differ_only_in_outputs};
pub use machine::GpuMachine;
pub use parity::compare_with_cpu;
#[cfg(web)]
pub use trial::compare_trial_with_cpu;
pub use work::Work;
