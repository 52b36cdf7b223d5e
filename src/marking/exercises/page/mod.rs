//! Plays a script on a student's web page, and compares the page with the session.
//!
//! The `probe` runs in the page and reports a `snapshot` of what is to be seen. The `operator`
//! makes the clicks and keys of one step. `learn` finds out how a page is worked and read, and
//! keeps that in a `profile`: its `looks`, its `status` and its usual `words`. The `referee` then
//! follows a script. The `judge` has it follow each test, the `exam` finds the page and the checks, and `marks` turns their results into a
//! mark.

mod compare;
mod exam;
mod fault;
mod hints;
mod judge;
mod learn;
mod looks;
mod marks;
mod operator;
mod outcome;
mod profile;
mod referee;
mod robots;
mod site;
mod snapshot;
mod status;
mod tab;
mod words;

pub use exam::{
    BUILT_IN_CHECKS, OwnChecks, PageExam, PageExercise, Played, Tabs, page_in_folder, site,
};
pub use hints::Hints;
pub use judge::judge;
pub use learn::{Learned, has_own_grid, learn};
pub use marks::attachments;
pub use operator::Operator;
pub use referee::{Plan, Referee};
pub use site::{Site, is_page};
pub use tab::{DIALOG_BINDING, Key, Tab, TabError, TabLog, probe_script};
