//! The commands that write a file.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Intent, Run, Stop};
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Dialect;
use crate::files::tree::has_ending;
use crate::files::{Files, PathKind, being_recorded, check_name};
use crate::lang::{ExportOptions, Stmt, Target};
use crate::recording::{Autosave, Recorder};
use crate::session::{GameKind, Journal};

impl Run<'_> {
    /// Writes a game's position as `text`, unless the name asks for a picture.
    pub(super) fn save(
        &mut self,
        target: &Target,
        game: GameKind,
        text: &str,
        stmt: &Stmt,
    ) -> Result<PathBuf, Stop> {
        self.write_target(target, stmt, |run, files, path| {
            let is_picture = has_ending(&path.to_string_lossy(), &[".svg", ".png"]);
            if is_picture && run.frontend.exporter().is_some() {
                let options = ExportOptions {
                    game: Some(game),
                    ..ExportOptions::default()
                };
                let picture = run.exported(path, options)?;
                return files.write(path, &picture, target.overwrite);
            }
            check_name(
                path,
                if game == GameKind::Maze {
                    ".emf"
                } else {
                    ".grid"
                },
            )?;
            files.write(path, text.as_bytes(), target.overwrite)
        })
    }

    /// The session in the format that the name asks for.
    pub(super) fn exported(
        &mut self,
        path: &Path,
        options: ExportOptions,
    ) -> Result<Vec<u8>, Problem> {
        let export = self.frontend.exporter().ok_or_else(|| {
            Problem::new(
                ErrorCode::NotAllowed,
                "a lesson or a puzzle cannot be exported",
            )
            .with_help("`record FILE` writes your tries, and `quit` leads back to your own session")
        })?;
        let exported = export(&self.interpreter.state.journal, path, options, &|| {
            self.frontend.watch()
        })?;
        self.frontend.warnings(Vec::from_iter(exported.warning));
        Ok(exported.bytes)
    }

    pub(super) fn record(&mut self, target: &Target, stmt: &Stmt) -> Result<PathBuf, Stop> {
        let mut path = self.path_of(target)?;
        // `gridplay test` finds a recording by its ending. A script gets exactly the name it gives.
        let is_typed = self.linked.source.dialect != Dialect::Script;
        let is_bare = is_typed && path.extension().is_none() && !path.starts_with("-");
        if is_bare && matches!(self.files().find(&path), PathKind::Nothing | PathKind::File) {
            path.set_extension("replay.yaml");
        }
        self.write_to(path, stmt, |run, files, path| {
            let (journal, recorder) = run.recording();
            *recorder = Some(Recorder::create(files, path, target.overwrite, journal)?);
            Ok(())
        })
    }

    /// The journal that `record` writes, and its recorder. In a lesson that is the learner's work
    /// on all the tasks.
    pub(super) fn recording(&mut self) -> (&Journal, &mut Option<Recorder>) {
        let is_in_test = self.is_in_test();
        match self
            .frontend
            .lesson_rules()
            .and_then(|rules| rules.recorded_session())
            .filter(|_| !is_in_test)
        {
            Some(log) => (&log.journal, &mut log.recorder),
            None => (
                &self.interpreter.state.journal,
                &mut self.interpreter.outputs.recorder,
            ),
        }
    }

    fn path_of(&mut self, target: &Target) -> Result<PathBuf, Stop> {
        self.check_permitted(Intent::Write)?;
        let written = target.path.get(self)?;
        Ok(self.files().locate_exactly(&written, &self.linked.source))
    }

    pub(super) fn write_target(
        &mut self,
        target: &Target,
        stmt: &Stmt,
        write: impl FnOnce(&mut Self, &dyn Files, &PathBuf) -> Result<(), Problem>,
    ) -> Result<PathBuf, Stop> {
        let path = self.path_of(target)?;
        self.write_to(path, stmt, write)
    }

    /// Calls `write` with the path, unless the session is recording to that file.
    fn write_to(
        &mut self,
        path: PathBuf,
        stmt: &Stmt,
        write: impl FnOnce(&mut Self, &dyn Files, &PathBuf) -> Result<(), Problem>,
    ) -> Result<PathBuf, Stop> {
        let guarded = Rc::clone(&self.interpreter.files);
        let source = Rc::clone(&self.linked.source);

        // A recording's file lock should prevent this write too, but not every file system has
        // locks.
        let writes_there =
            |recorder: &Recorder| guarded.real_path(&recorder.path) == guarded.real_path(&path);
        let is_autosave = matches!(&self.interpreter.outputs.autosave, Autosave::On(recorder) if writes_there(recorder));
        if is_autosave || self.recording().1.as_ref().is_some_and(writes_there) {
            return Err(being_recorded(&path).into());
        }
        source
            .path
            .iter()
            .try_for_each(|script| guarded.check_script_may_write(script, &path))?;
        // The guard is for scripts from files. A command that the user typed may write anywhere.
        let is_typed = source.path.is_none();
        let unguarded = if is_typed {
            guarded.unguarded(&path)
        } else {
            None
        };
        write(self, unguarded.unwrap_or(&*guarded), &path)?;
        if let Some(warning) = guarded.take_warning() {
            self.frontend.warning(Warning {
                place: Some(source.place(stmt.span.range())),
                ..warning
            });
        }
        Ok(path)
    }
}
