//! A level, a machine or a pack as one web page that needs no other file.

mod page;
mod site;
#[cfg(test)]
mod tests;
mod web_address;
mod work;

pub use page::{Publication, is_a_published_page, preview_beside};
pub use site::Site;
#[cfg(test)]
pub use tests::{put_a_site, work_in};
pub use web_address::WebAddress;
pub use work::Work;
