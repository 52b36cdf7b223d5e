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
        self.writing(target, stmt, |_, files, path| files.write(path, text.as_bytes(), target.overwrite))
    }

    pub(super) fn record(&mut self, target: &Target, stmt: &Stmt) -> Result<PathBuf, Stop> {
        self.writing(target, stmt, |recorded, files, path| {
            recorded.recorder = Some(Recorder::create(files, path, target.overwrite, &recorded.journal)?);
            Ok(())
        })
    }

    fn writing(
        &mut self,
        target: &Target,
        stmt: &Stmt,
        write: impl FnOnce(&mut Interpreter, &dyn Files, &PathBuf) -> Result<(), Problem>,
    ) -> Result<PathBuf, Stop> {
        let guarded = Rc::clone(&self.interpreter.files);
        let (path, source) = (self.locate(&target.path)?, Rc::clone(&self.linked.source));
        let recorded = self.interpreter.recorded();
        // The file's lock tells this too, but not on every drive.
        let autosave = if let Autosave::On(recorder) = &recorded.autosave { Some(recorder) } else { None };
        if recorded
            .recorder
            .iter()
            .chain(autosave)
            .any(|own| guarded.real_path(&own.path) == guarded.real_path(&path))
        {
            return Err(being_recorded(&path).into());
        }
        let is_typed = source.path.is_none();
        write(recorded, is_typed.then(|| guarded.unguarded(&path)).flatten().unwrap_or(&*guarded), &path)?;
        if let Some(warning) = guarded.take_warning() {
            self.frontend.warning(Warning { place: Some(source.place(stmt.span.range())), ..warning });
        }
        Ok(path)
    }
}
