//! Gives a recording's steps to a front end, as if they were played now.

use super::{Answer, Body, Frontend, Stop};
use crate::recording::Replay;

/// Verifies each step of `replay`, and then passes its answer to `frontend`.
pub fn play_back(replay: &mut Replay, frontend: &mut dyn Frontend) -> Result<(), Stop> {
    while let Some(step) = replay.next_step()? {
        let action = &step.entry.action;
        let body = match step.result.clone() {
            Ok(effect) => Body::Applied(action, effect),
            Err(refusal) => Body::RefusedAsRecorded(refusal.into(), action),
        };
        let command = action.typed();
        let line = &|| step.place().line;
        frontend.answer(&Answer {
            command,
            line,
            body,
            session: &replay.session,
            steps: replay.steps,
        })?;
    }
    frontend.warnings(replay.cut_warning().into_iter().collect());
    Ok(())
}
