//! The public library. Every item here is promised for ever, so each wraps what it offers and keeps its fields private.

mod beams;
mod board;
mod compare;
mod error;
mod gates;
mod machine;
mod piece;
mod ray;
mod trace;
mod tracer;

pub use beams::Beams;
pub use board::{Board, Case, TableStep};
pub use compare::{Engine, Mismatch, assert_agrees, compare, compare_machines, compare_on};
pub use error::Error;
pub use gates::Gate;
pub use machine::{Machine, Step};
pub use piece::Piece;
pub use ray::Ray;
pub use trace::{CaseTrace, Status, Trace};
pub use tracer::Tracer;
