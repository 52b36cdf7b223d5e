//! Files that travel together: in a link, or in a copy of the app that opens on a lesson.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::AnnotatedSession;
use super::steps::script_safe_json;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::joined;
use crate::files::{Files, MemoryFiles, folder_of};
use crate::lang::check::files_read_by;
use crate::lang::load::{FileKind, Script};

pub const PACK_VERSION: u64 = 1;
/// The app has one such element, which holds `null` until a lesson is packed into it.
const SLOT: &str = "<script id=\"pack\" type=\"application/json\">";

/// A set of files by name, and which of them to open.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pack {
    pub version: u64,
    /// The name of the file to open first.
    pub open: String,
    pub files: BTreeMap<String, String>,
}

impl Pack {
    pub fn of_one(name: &str, text: String) -> Self {
        Self {
            version: PACK_VERSION,
            open: name.into(),
            files: [(name.into(), text)].into(),
        }
    }

    /// The pack in a copy of the app, if the text is one that has a pack.
    pub fn in_html(html: &str) -> Option<Self> {
        serde_json::from_str(html.split_once(SLOT)?.1.split_once("</script>")?.0).ok()
    }

    /// A copy of the app's HTML with this pack embedded, so that the app opens on it.
    pub fn in_app(&self, app: &str) -> Result<String, Problem> {
        let slot = app
            .split_once(SLOT)
            .and_then(|(before, rest)| Some((before, rest.split_once("</script>")?.1)));
        let (before, after) = slot.ok_or_else(|| {
            Problem::new(Cause::UnusableInput, "this is not the app")
                .with_help("`web/build` writes it, as gridplay.html")
        })?;
        Ok(format!(
            "{before}{SLOT}{}</script>{after}",
            script_safe_json(self)
        ))
    }
}

/// A script, with the files that it reads from its own folder.
pub struct Packed {
    pub pack: Pack,
    /// The files that it reads elsewhere.
    pub left_out: Vec<PathBuf>,
    /// Why the script does not pass.
    failure: Option<Problem>,
    /// The files that it names to be read, and that are not there.
    pub missing: Vec<PathBuf>,
}

impl Packed {
    /// Runs the script in memory, to learn the paths that it computes.
    pub fn new(source: Source, files: Rc<dyn Files>) -> Result<Self, Problem> {
        let trial = Rc::new(MemoryFiles::over(Rc::clone(&files)));
        let failure = match Script::parse(source.rewritten(source.text.clone())) {
            Ok(script) => AnnotatedSession::of_script(&script, trial.clone(), None, drop).err(),
            Err(problems) => problems.into_iter().next(),
        };
        // The run comes neither to the tests nor past a failure. Opening a file notes it as read.
        let named = files_read_by(&source, &*trial)
            .into_iter()
            .map(|(path, _)| path);
        let missing = named.filter(|path| trial.open(path).is_err()).collect();
        let path = Path::new(&source.name);
        let mut pack = Pack::of_one(
            &path.file_name().unwrap_or_default().to_string_lossy(),
            source.text.clone(),
        );
        let folder = files.real_path(folder_of(path));
        let mut left_out = Vec::new();
        for read in trial.underlying_reads.take() {
            let is_inside = files
                .real_path(&read)
                .strip_prefix(&folder)
                .is_ok_and(is_plainly_below);
            let name = read
                .strip_prefix(source.folder())
                .map(|name| MemoryFiles::default().real_path(name));
            match name.ok().filter(|name| is_inside && is_plainly_below(name)) {
                Some(name) => {
                    let name = joined(
                        name.components()
                            .map(|part| part.as_os_str().to_string_lossy()),
                        "/",
                    );
                    pack.files
                        .insert(name, FileKind::Script.text(&*files, &read)?.text);
                }
                None => left_out.push(read),
            }
        }
        Ok(Self {
            pack,
            left_out,
            failure,
            missing,
        })
    }

    /// What is handed out has to pass. A link need not, since a student sends one to ask for help.
    pub fn passing(&self) -> Result<&Pack, Problem> {
        self.failure.clone().map_or(Ok(&self.pack), Err)
    }
}

/// Whether a relative path has no `..` and no hidden file or folder in it.
fn is_plainly_below(path: &Path) -> bool {
    path.components()
        .all(|part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b".")))
}
