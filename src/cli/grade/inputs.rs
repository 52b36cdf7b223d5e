//! From the paths on the command line to the students to mark.

use std::path::{Path, PathBuf};

use super::wanted_reports::WantedReports;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::cli::marking_args::GradeArgs;
use crate::files::tree::{Node, Tree, exact_name, has_ending};
use crate::files::{Files, io_problem};
use crate::host::{Disk, outputs};
use crate::interp::Stop;
use crate::marking::Exercise;
use crate::marking::platforms::{self, Class, Identity, Student, is_archive};
use crate::marking::reports::feedback::is_feedback;
use crate::terminal::console::Console;
use crate::view::{StyledText, Tone, printable};

pub fn check_are_there(args: &GradeArgs) -> Result<(), Problem> {
    for path in args.submissions.iter().chain(&args.class) {
        path.metadata()
            .map_err(|error| io_problem("read", path, &error))?;
        outputs::note_input(path);
    }
    Ok(())
}

/// Reads the class, and says what was found.
pub fn read_class(
    args: &GradeArgs,
    reports: &WantedReports,
    exercise: &dyn Exercise,
    console: &mut Console,
) -> Result<Class, Stop> {
    let own = OwnPaths::new(args, reports);
    let class = match &args.class {
        Some(dir) => in_folder(dir, &own, exercise)?,
        None => one_by_one(args, &own, exercise)?,
    };
    if class.is_whole {
        let found = format!("{}\n", printable(&class.description()));
        console.notice(&StyledText::of_line(Tone::Plain, found))?;
    }
    Ok(class)
}

fn in_folder(dir: &Path, own: &OwnPaths, exercise: &dyn Exercise) -> Result<Class, Problem> {
    let mut tree = platforms::open(&dir.to_string_lossy(), &Node::at(&Disk, dir)?)?;
    tree.entries.retain(|_, node| !own.has_folder(node));
    let class = Class::in_folder(&last_name(dir), &tree, |name| exercise.is_submission(name));
    if class.students.is_empty() {
        return Err(Problem::new(
            Cause::NothingFound,
            format!("{} has no folder and no zip of a student's", dir.display()),
        )
        .with_help("to mark it as one submission, leave out `--class`"));
    }
    Ok(class)
}

/// The cases, the reports and the marks. They may be kept among the submissions, and are no
/// student's.
pub struct OwnPaths {
    all: Vec<PathBuf>,
    marks: Option<PathBuf>,
}

impl OwnPaths {
    pub fn new(args: &GradeArgs, reports: &WantedReports) -> Self {
        let all = reports
            .paths()
            .chain(&args.exercise.cases)
            .chain(&args.marks);
        Self {
            all: all.map(|path| Disk.real_path(path)).collect(),
            marks: args.marks.as_ref().map(|path| Disk.real_path(path)),
        }
    }

    fn has_folder(&self, node: &Node) -> bool {
        let Node::Folder(
            tree @ Tree {
                path: Some(folder), ..
            },
        ) = node
        else {
            return false;
        };
        let folder = Disk.real_path(folder);
        let is_work = |(path, node): &(String, &Node)| {
            let is_in_marks = |marks| folder.join(path).starts_with(marks);
            !has_ending(path, &[".txt", ".csv", ".emf", ".solution"])
                && !self.marks.as_ref().is_some_and(is_in_marks)
                && !is_feedback(path, node)
        };
        let holds_marks = |marks: &PathBuf| *marks == folder;
        self.marks.as_ref().is_some_and(holds_marks)
            || (self.all.iter().any(|path| path.starts_with(&folder))
                && !tree.leaves().iter().any(is_work))
    }

    /// Those that lie within a folder, which is given by its real path.
    pub fn within(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let inner = self
            .all
            .iter()
            .filter_map(move |path| path.strip_prefix(folder).ok());
        inner.filter(|path| *path != Path::new(""))
    }
}

/// Each path is a submission, or else a download.
fn one_by_one(args: &GradeArgs, own: &OwnPaths, exercise: &dyn Exercise) -> Result<Class, Problem> {
    let mut all = Class::default();
    let mut platforms = Vec::new();
    for (path, (student, node)) in args.submissions.iter().zip(students_at(&args.submissions)?) {
        // A second `grade *` names the folders that the first has made.
        if args.submissions.len() > 1 && own.has_folder(&node) {
            continue;
        }
        let shown = path.to_string_lossy();
        let download = match platforms::open(&shown, &node) {
            // On Gradescope a student's files are their own, whatever they are called.
            Ok(_) if args.gradescope.is_some() => None,
            Ok(mut tree) => {
                tree.entries.retain(|_, node| !own.has_folder(node));
                Class::in_download(&last_name(path), &tree)?
            }
            // Among several, an archive that cannot be opened costs only its student.
            Err(_)
                if is_archive(&shown)
                    && (args.submissions.len() > 1 || args.gradescope.is_some()) =>
            {
                None
            }
            Err(_) if !is_archive(&shown) && exercise.is_submission(&shown) => None,
            Err(problem) => return Err(problem),
        };
        platforms.push(download.as_ref().and_then(|download| download.platform));
        let mut students = match download {
            Some(download) => {
                all.is_whole = true;
                all.strays.extend(download.strays);
                download.students
            }
            None => vec![student],
        };
        if args.marks.is_some() {
            remove_earlier_work(&mut all.students, &mut students);
        }
        all.students.extend(students);
    }
    // A folder that stands in for a student of a download does not make it another platform's.
    platforms.retain(|platform| platform.is_some() || args.marks.is_none());
    platforms.dedup();
    all.platform = if let [only] = platforms[..] {
        only
    } else {
        None
    };
    all.tell_students_apart();
    Ok(all)
}

/// A folder of marks has one submission of each student, which is the one named last. A plain
/// folder is a student's if it is called by their id.
fn remove_earlier_work(earlier: &mut Vec<Student>, later: &mut [Student]) {
    let id_of = |student: &Student| {
        let Identity { id, name, .. } = &student.identity;
        id.as_ref().unwrap_or(name).clone()
    };
    for student in later {
        let (id, has_id) = (id_of(student), student.identity.id.is_some());
        let is_theirs =
            |other: &mut Student| (has_id || other.identity.id.is_some()) && id_of(other) == id;
        if let Some(replaced) = earlier.extract_if(.., is_theirs).last().filter(|_| !has_id) {
            student.identity = replaced.identity;
        }
    }
}

/// Names each submission after its folder or file. Submissions that would share a name keep their
/// whole paths.
fn students_at(paths: &[PathBuf]) -> Result<Vec<(Student, Node)>, Problem> {
    let mut students = Vec::new();
    for path in paths {
        let node = Node::at(&Disk, path)?;
        students.push((Student::named_after(&last_name(path), &node), node));
    }
    let names: Vec<String> = students
        .iter()
        .map(|(student, _)| student.identity.name.to_lowercase())
        .collect();
    for (((student, _), name), path) in students.iter_mut().zip(&names).zip(paths) {
        if names.iter().filter(|other| *other == name).count() > 1 {
            student.identity.name = exact_name(path.as_os_str());
        }
    }
    Ok(students)
}

/// The name of a file or a folder, even if the path is `.`.
fn last_name(path: &Path) -> String {
    let real = Disk.real_path(path);
    exact_name(path.file_name().or(real.file_name()).unwrap_or_default())
}
