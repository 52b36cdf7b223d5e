//! `gridplay tutorial`.

use std::path::Path;
use std::rc::Rc;

use super::args::Trust;
use crate::host::Disk;
use crate::interp::Stop;
use crate::lang::load::Script;
use crate::lesson::Course;
use crate::terminal::shell::Shell;
use crate::terminal::tutorial::take;

pub fn tutorial(file: Option<&Path>, trust: Trust, Shell { console, input }: &mut Shell) -> Result<(), Stop> {
    let course = match file {
        Some(path) => Script::load(&Disk, path).map(|lesson| Course::own(lesson, trust.files_for(path))),
        None => Course::built_in(Rc::new(Disk)),
    };
    take(console.usable(course)?, console, input)
}
