//! The open level as a document. `document` holds the state. `saving`, `watch`, `drafts`, `packing`, `publishing`,
//! `shelf`, `tabulating` and `replies` each add the methods for one of its concerns.

pub mod document;
pub mod drafts;
pub mod export;
pub mod notice;
pub mod packing;
pub mod picture;
pub mod publishing;
pub mod question;
pub mod replies;
pub mod saving;
pub mod shelf;
pub mod tabulating;
pub mod tabulation;
#[cfg(test)]
mod tests;
pub mod watch;
