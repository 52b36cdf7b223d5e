//! `gridplay export`: a session or a part of it as a script, a recording, a page or a picture.

mod annotated;
mod format;
pub mod pack;
mod page;
mod picture;
mod script;
pub mod steps;

pub use annotated::AnnotatedSession;
use annotated::Annotation;
pub use format::{Format, of_session, title};
pub use page::page;
pub use script::script;
