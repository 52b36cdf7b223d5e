//! What can be marked. Each implements [`Exercise`](super::Exercise).

pub mod lesson;
pub mod maze;
pub mod page;
