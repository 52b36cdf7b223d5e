//! The commands that write a file.

use std::path::PathBuf;
use std::rc::Rc;

use super::{Interpreter, Run, Stop};
use crate::base::problem::{Problem, Warning};
use crate::files::{Files, being_recorded};
use crate::lang::{Stmt, Target};
use crate::recording::{Autosave, Recorder};

impl Run<'_> {
    pub(super) fn save(&mut self, target: &Target, text: &str, stmt: &Stmt) -> Result<PathBuf, Stop> {
        self.write_target(target, stmt, |_, files, path| files.write(path, text.as_bytes(), target.overwrite))
    }

    pub(super) fn record(&mut self, target: &Target, stmt: &Stmt) -> Result<PathBuf, Stop> {
        self.write_target(target, stmt, |recorded, files, path| {
            recorded.recorder = Some(Recorder::create(files, path, target.overwrite, &recorded.journal)?);
            Ok(())
        })
    }

    /// Resolves the target's path and calls `write` with it, unless the session is recording to that file.
    fn write_target(
        &mut self,
        target: &Target,
        stmt: &Stmt,
        write: impl FnOnce(&mut Interpreter, &dyn Files, &PathBuf) -> Result<(), Problem>,
    ) -> Result<PathBuf, Stop> {
        let guarded = Rc::clone(&self.interpreter.files);
        let path = self.locate(&target.path)?;
        let source = Rc::clone(&self.linked.source);
        let recorded = self.interpreter.recorded_interpreter();
        // A recording's file lock should prevent this write too, but not every file system has locks.
        let autosave = if let Autosave::On(recorder) = &recorded.autosave { Some(recorder) } else { None };
        let mut recorders = recorded.recorder.iter().chain(autosave);
        if recorders.any(|recorder| guarded.real_path(&recorder.path) == guarded.real_path(&path)) {
            return Err(being_recorded(&path).into());
        }
        // The guard is for scripts from files. A command that the user typed may write anywhere.
        let is_typed = source.path.is_none();
        let unguarded = if is_typed { guarded.unguarded(&path) } else { None };
        write(recorded, unguarded.unwrap_or(&*guarded), &path)?;
        if let Some(warning) = guarded.take_warning() {
            self.frontend.warning(Warning { place: Some(source.place(stmt.span.range())), ..warning });
        }
        Ok(path)
    }
}
