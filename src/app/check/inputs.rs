//! Sorts what is dropped into the work to mark, a roster, and cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::protocol::InputKind;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::base::words::listed;
use crate::files::MemoryFiles;
use crate::files::tree::{Node, Tree, file_name, folder_part, has_ending};
use crate::marking::copies::common_folder;
use crate::marking::exercises::maze::case_files::{CaseFiles, MAZE_SUFFIX};
use crate::marking::exercises::maze::{COURSE_COUNTS, Exam, cases};
use crate::marking::file_names::{is_copy_of, is_file_of_exercise, real_names};
use crate::marking::platforms::is_roster;
use crate::marking::platforms::{self, Class, Student, is_archive};
use crate::maze::Part;

const MODULES: [&str; 3] = [".js", ".cjs", ".json"];
/// The name of files that were dropped without a folder.
const LOOSE: &str = "your files";

/// Each input has the name of the file or the folder that it came from.
#[derive(Default)]
pub struct Inputs {
    pub work: Option<(String, Node)>,
    /// Whether the work is to be taken as a plain class's folder.
    is_class: bool,
    /// The paths of the files that gave the solution's last mark.
    pub marked_files: Vec<String>,
    /// A drop that would replace the class, and may not be meant to.
    ambiguous: Option<(String, Node)>,
    pub roster: Option<(String, Arc<[u8]>)>,
    pub cases: Option<(String, Tree)>,
}

/// Which inputs a drop has changed.
#[derive(Default)]
pub struct Changed {
    pub work: bool,
    pub cases: bool,
    /// The paths at which single files were put into the solution from before.
    pub fixes: Vec<String>,
    /// Why the drop was not used.
    pub refusal: Option<String>,
}

fn is_code(path: &str) -> bool {
    has_ending(path, &MODULES) || is_archive(path)
}

/// The tree of a folder or a zip that has cases and no code. A student's own folder often has both.
fn cases_in(name: &str, node: &Node) -> Option<Tree> {
    let is_program = |(path, _): &(String, &Node)| is_code(path) && !has_ending(path, &[".json"]);
    with_cases(name, node).filter(|tree| !tree.leaves().iter().any(is_program))
}

fn with_cases(name: &str, node: &Node) -> Option<Tree> {
    platforms::open(name, node).ok().filter(|tree| {
        tree.leaves()
            .iter()
            .any(|(path, _)| has_ending(path, &[MAZE_SUFFIX]))
    })
}

fn download_in(name: &str, node: &Node) -> Option<Class> {
    Class::in_download(name, &platforms::open(name, node).ok()?).ok()?
}

/// Excel saves a sheet in UTF-16 as a .txt, but Blackboard's receipts are such files too.
fn roster_in(name: &str, node: &Node) -> Option<Arc<[u8]>> {
    let Node::File(content) = node else {
        return None;
    };
    let bytes = content.read(name).ok()?;
    let is_sheet = has_ending(name, &[".csv", ".tsv", ".xls", ".xlsx"]);
    (is_sheet || (has_ending(name, &[".txt"]) && is_roster(&bytes))).then_some(bytes)
}

impl Inputs {
    pub fn add(&mut self, drop: Tree) -> Changed {
        self.ambiguous = None;
        let (mut changed, mut rest) = (Changed::default(), Tree::default());
        for (name, node) in drop.entries {
            if let Some(bytes) = roster_in(&name, &node) {
                self.roster = Some((name, bytes));
            } else if let Some(tree) = cases_in(&name, &node) {
                (self.cases, changed.cases) = (Some((name, tree)), true);
            } else {
                rest.entries.insert(name, node);
            }
        }
        let has_folder = rest
            .entries
            .values()
            .any(|node| matches!(node, Node::Folder(_)));
        if let Some(tree) = cases_in(LOOSE, &Node::Folder(rest.clone())) {
            (self.cases, changed.cases) = (Some((LOOSE.into(), tree)), true);
        } else if has_folder || rest.entries.keys().any(|name| is_code(name)) {
            let is_fix = !has_folder && !rest.entries.keys().any(|name| is_archive(name));
            match is_fix
                .then(|| self.fixed(&rest, &mut changed.fixes))
                .flatten()
            {
                Some(Ok(fixed)) => (self.work, changed.work) = (Some(fixed), true),
                Some(Err(why)) => changed.refusal = Some(why),
                None => {
                    let only = rest
                        .entries
                        .first_key_value()
                        .filter(|_| !is_fix && rest.entries.len() == 1);
                    let only = only.map(|(name, node)| (name.clone(), node.clone()));
                    self.add_work(
                        only.unwrap_or((LOOSE.into(), Node::Folder(rest))),
                        &mut changed,
                    );
                }
            }
        } else if !rest.entries.is_empty() {
            let names = listed(&Vec::from_iter(rest.entries.keys()), 5);
            changed.refusal = Some(format!(
                "Passed over, as no solution, download, roster or case: {names}."
            ));
        }
        changed
    }

    fn add_work(&mut self, (name, mut node): (String, Node), changed: &mut Changed) {
        let is_lecturers = self.take_roster_and_cases(&name, &mut node, changed);
        let has_class = self
            .class()
            .is_ok_and(|class| class.is_some_and(|class| class.is_whole));
        let is_ambiguous = has_class && !is_lecturers && download_in(&name, &node).is_none();
        self.ambiguous = Some((name, node));
        if !is_ambiguous {
            changed.work = self.use_ambiguous_as(InputKind::Work).work;
        }
    }

    /// A lecturer's folder has the roster and the cases beside the students. Returns whether this
    /// is one.
    fn take_roster_and_cases(
        &mut self,
        name: &str,
        node: &mut Node,
        changed: &mut Changed,
    ) -> bool {
        let Ok(mut tree) = platforms::open(name, node) else {
            return false;
        };
        // No student's own file may pass for one of them.
        let names = download_in(name, node).map_or_else(
            || tree.entries.keys().cloned().collect(),
            |class| class.strays,
        );
        let (mut rosters, mut cases) = (Vec::new(), Vec::new());
        for (name, node) in names
            .into_iter()
            .filter_map(|name| tree.entries.get(&name).map(|node| (name, node)))
        {
            rosters.extend(
                roster_in(&name, node)
                    .filter(|bytes| is_roster(bytes))
                    .map(|bytes| (name.clone(), bytes)),
            );
            cases.extend(cases_in(&name, node).map(|tree| (name, tree)));
        }
        tree.entries.retain(|name, _| {
            rosters.iter().all(|(other, _)| other != name)
                && cases.iter().all(|(other, _)| other != name)
        });
        let rest = Node::Folder(tree);
        if (rosters.is_empty() && cases.is_empty())
            || (rosters.is_empty() && download_in(name, &rest).is_none())
        {
            return false;
        }
        if rosters.len() > 1 || cases.len() > 1 {
            changed.refusal = Some(format!(
                "{name} has several rosters or folders of cases. Drop the one that you mean."
            ));
        }
        if rosters.len() == 1 {
            self.roster = rosters.pop();
        }
        if cases.len() == 1 {
            (self.cases, changed.cases) = (cases.pop(), true);
        }
        *node = rest;
        true
    }

    /// The name of the drop that has to be asked about, and whether it has cases.
    pub fn ambiguous(&self) -> Option<(&str, bool)> {
        self.ambiguous
            .as_ref()
            .map(|(name, node)| (name.as_str(), with_cases(name, node).is_some()))
    }

    pub fn use_ambiguous_as(&mut self, kind: InputKind) -> Changed {
        let Some((name, node)) = self.ambiguous.take() else {
            return Changed::default();
        };
        let changed = self.remove(kind);
        match kind {
            InputKind::Work => self.work = Some((name, node)),
            InputKind::Cases => self.cases = with_cases(&name, &node).map(|tree| (name, tree)),
            InputKind::Roster => {}
        }
        changed
    }

    pub fn remove(&mut self, kind: InputKind) -> Changed {
        match kind {
            InputKind::Work => {
                (self.work, self.is_class, self.marked_files, self.ambiguous) = Default::default()
            }
            InputKind::Cases => self.cases = None,
            InputKind::Roster => self.roster = None,
        }
        Changed {
            work: matches!(kind, InputKind::Work),
            cases: matches!(kind, InputKind::Cases),
            ..Changed::default()
        }
    }

    pub fn take_as_class(&mut self) -> Changed {
        self.is_class = true;
        Changed {
            work: true,
            ..Changed::default()
        }
    }

    /// The present submission with `fixes` in place of its files of those names. `None` if there is
    /// no one submission. Where they went is added to `places`.
    fn fixed(
        &self,
        fixes: &Tree,
        places: &mut Vec<String>,
    ) -> Option<Result<(String, Node), String>> {
        let marked = &self.marked_files;
        if !matches!(Class::in_download(LOOSE, fixes), Ok(None)) {
            return None;
        }
        let class = self.class().ok()??;
        let student = class.students.first().filter(|_| !class.is_whole)?;
        let mut files = student.open().files;
        let code = files.keys().filter(|path| has_ending(path, &[".js"]));
        let home = common_folder(
            if marked.is_empty() {
                code.collect()
            } else {
                Vec::from_iter(marked)
            }
            .into_iter()
            .map(String::as_str),
        )
        .to_owned();
        for (name, content) in fixes.files() {
            let is_same = |path: &&String| {
                let old = file_name(path);
                old.eq_ignore_ascii_case(&name)
                    || real_names(&name)
                        .any(|real| is_file_of_exercise(&real) && is_copy_of(old, &real))
            };
            // Of several copies, the student has been working on the one that was marked.
            let (in_use, others): (Vec<_>, Vec<_>) = files
                .keys()
                .filter(is_same)
                .cloned()
                .partition(|path| marked.contains(path));
            let beside_marked = others
                .iter()
                .filter(|path| marked.is_empty() || folder_part(path) == home)
                .cloned()
                .collect();
            let replaced = [in_use, beside_marked]
                .into_iter()
                .find(|paths| !paths.is_empty());
            if marked.is_empty()
                && others
                    .iter()
                    .any(|path| folder_part(path) != folder_part(&others[0]))
            {
                places.clear();
                return Some(Err(format!(
                    "{name} could replace {}. Drop the whole folder instead.",
                    listed(&others, 3)
                )));
            }
            for path in replaced.unwrap_or_else(|| vec![format!("{home}{name}")]) {
                files.insert(path.clone(), content.clone());
                places.push(path);
            }
        }
        let mut tree = Tree::default();
        files
            .into_iter()
            .for_each(|(path, content)| tree.insert(&path, Node::File(content)));
        Some(Ok((student.identity.name.clone(), Node::Folder(tree))))
    }

    /// The students to mark, as `gridplay grade` finds them.
    pub fn class(&self) -> Result<Option<Class>, Problem> {
        let Some((name, node)) = &self.work else {
            return Ok(None);
        };
        let tree = platforms::open(name, node)?;
        let is_download = |(name, node): &(&String, &Node)| download_in(name, node).is_some();
        if name == LOOSE
            && let Some((name, _)) = tree.entries.iter().filter(is_download).nth(1)
        {
            return Err(
                Problem::new(Cause::UnusableInput, format!("{name} is a second download"))
                    .with_help("drop one download at a time"),
            );
        }
        if self.is_class {
            return Ok(Some(Class::in_folder(name, &tree, |_| false)));
        }
        let alone = || Class {
            students: vec![Student::named_after(name, node)],
            ..Class::default()
        };
        Ok(Some(Class::in_download(name, &tree)?.unwrap_or_else(alone)))
    }

    pub fn exam(&self) -> Result<(Exam, Vec<Warning>), Problem> {
        let Some((name, tree)) = &self.cases else {
            let parts = Part::ALL.into_iter().zip(COURSE_COUNTS);
            return Ok((
                Exam::new(
                    parts
                        .flat_map(|(part, count)| cases(part, count, Seed::default()))
                        .collect(),
                ),
                Vec::new(),
            ));
        };
        let (files, mut mazes) = (MemoryFiles::default(), Vec::<PathBuf>::new());
        for (path, content) in tree.files() {
            let whole_path = Path::new(name).join(&path);
            files.insert(&whole_path, content.read(&path)?.to_vec());
            mazes.extend(has_ending(&path, &[MAZE_SUFFIX]).then_some(whole_path));
        }
        mazes.sort();
        let mut read = CaseFiles::read(&files, &mazes)?;
        let wrong: Vec<&String> = read
            .wrong_solutions
            .iter()
            .map(|problem| &problem.message)
            .collect();
        if !wrong.is_empty() {
            return Err(Problem::new(ErrorCode::BadMaze, listed(&wrong, 5)));
        }
        let warnings = std::mem::take(&mut read.warnings);
        Ok((read.into_exam()?, warnings))
    }
}
