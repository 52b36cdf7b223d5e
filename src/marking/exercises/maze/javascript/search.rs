//! Finds the solutions in a student's files: the file for each part, in each copy of the work.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::modules::of_version;
use super::reply::{Reply, function_of, question};
use super::{Engine, Host, Modules};
use crate::files::tree::{file_name, folder_part, has_ending};
use crate::marking::copies::common_folder;
use crate::marking::exercises::maze::{Case, Exam};
use crate::marking::file_names::{HELPERS, file_of, is_copy_of};
use crate::marking::platforms::Work;
use crate::maze::Part;

/// What a file may use while it is tried out. Loading it takes far less.
const TRIAL_WORK: u64 = 1_000_000;
/// How many files with other names are tried out for a part.
const MAX_TRIALS: usize = 100;

/// A file that answers a part.
type PartFile<'a> = (Part, &'a str);

/// What a run of one file has shown.
struct Trial {
    /// `None` if the file does not load.
    exports_function: Option<bool>,
    loaded: Vec<String>,
}

/// The copies of a solution, each with the path that tells it from the others. There is always one,
/// although it may lack every part.
pub fn copies(work: &Work, exam: &Exam, engine: &impl Engine) -> Vec<(String, Arc<Modules>)> {
    let modules = &Modules::new(&work.files);
    let mut copies = Vec::new();
    for files in by_folder(part_files(modules, exam, engine), 0) {
        let mut choices = BTreeMap::<Part, Vec<&str>>::new();
        for &(part, file) in &files {
            choices.entry(part).or_default().push(file);
        }
        let folder = common_folder(files.iter().map(|&(_, file)| file));
        let helpers = modules.copies_of(&format!("{folder}{HELPERS}"));
        let versions = choices
            .values()
            .chain([&helpers])
            .map(Vec::len)
            .max()
            .unwrap_or_default();
        for version in 0..versions {
            let pick =
                |files: &Vec<&str>| of_version(files, version).map(|file| (*file).to_owned());
            let parts = choices
                .iter()
                .filter_map(|(&part, files)| Some((part, pick(files)?)))
                .collect();
            let doubled = choices
                .values()
                .chain([&helpers])
                .find(|files| versions > 1 && files.len() == versions);
            copies.push((
                doubled.and_then(pick).unwrap_or(folder.into()),
                modules.with_parts(parts, version),
            ));
        }
    }
    if copies.is_empty() {
        copies.push((String::new(), modules.with_parts(BTreeMap::new(), 0)));
    }
    tell_apart(&mut copies);
    copies
}

/// Copies that have their parts in several folders can have the same top folder. They are named
/// after a file instead.
fn tell_apart(copies: &mut [(String, Arc<Modules>)]) {
    let all = copies.to_vec();
    for (path, modules) in copies {
        let twins: Vec<&Modules> = all
            .iter()
            .filter(|(other, _)| other == path)
            .map(|(_, twin)| &**twin)
            .collect();
        let differs = |&part: &Part| {
            twins
                .iter()
                .any(|twin| twin.file_for(part) != modules.file_for(part))
        };
        if let Some(file) = Part::ALL
            .into_iter()
            .filter(differs)
            .find_map(|part| modules.file_for(part))
        {
            *path = file.into();
        }
    }
}

/// Divides files whose paths share their first `shared` bytes into sets that have each part from
/// one folder only.
fn by_folder(files: Vec<PartFile>, shared: usize) -> Vec<Vec<PartFile>> {
    let mut subfolders = BTreeMap::<&str, Vec<PartFile>>::new();
    for (part, file) in files {
        let name = file[shared..].split_once('/').map_or("", |(name, _)| name);
        subfolders.entry(name).or_default().push((part, file));
    }
    let is_doubled = |part: Part| {
        subfolders
            .values()
            .filter(|files| files.iter().any(|file| file.0 == part))
            .count()
            > 1
    };
    let are_rivals = Part::ALL.into_iter().any(is_doubled);
    let inner: Vec<Vec<Vec<PartFile>>> = subfolders
        .into_iter()
        .map(|(name, files)| {
            if name.is_empty() {
                vec![files]
            } else {
                by_folder(files, shared + name.len() + 1)
            }
        })
        .collect();
    if are_rivals {
        return inner.concat();
    }
    // Folders such as `part1` and `part2` make up one solution together.
    let count = inner.iter().map(Vec::len).max().unwrap_or_default();
    (0..count)
        .map(|index| {
            inner
                .iter()
                .filter_map(|sets| of_version(sets, index))
                .flatten()
                .copied()
                .collect()
        })
        .collect()
}

/// The files that are named for a part, and those that export its function under another name.
fn part_files<'a>(modules: &'a Modules, exam: &Exam, engine: &impl Engine) -> Vec<PartFile<'a>> {
    let lightest = |part| {
        exam.order
            .iter()
            .map(|&index| &exam.cases[index])
            .find(|case| case.part == part)
    };
    let cases: Vec<&Case> = Part::ALL.into_iter().filter_map(lightest).collect();
    let is_named = |file: &str, part| is_copy_of(file_name(file), &file_of(part));
    let mut named = Vec::new();
    let mut others = Vec::new();
    for &case in &cases {
        let mentions_function =
            |text: &str| text.contains(function_of(case.part)) && text.contains("exports");
        for file in modules
            .files()
            .filter(|file| has_ending(file, &[".js", ".cjs"]))
        {
            if is_named(file, case.part) {
                named.push((case, file));
            } else if modules.text(file).is_ok_and(mentions_function) {
                others.push((case, file));
            }
        }
    }
    named.sort_by_key(|(_, file)| file.len());
    if others.is_empty() {
        return named
            .into_iter()
            .map(|(case, file)| (case.part, file))
            .collect();
    }

    let trials: Vec<_> = named
        .iter()
        .map(|&(case, file)| (case.part, file, try_out(file, case, modules, engine)))
        .collect();
    let libraries: BTreeSet<&str> = trials
        .iter()
        .flat_map(|(.., trial)| &trial.loaded)
        .map(String::as_str)
        .collect();
    let mut found = Vec::new();
    for case in cases {
        let part = case.part;
        let (usable, unusable): (Vec<_>, Vec<_>) = trials
            .iter()
            .filter(|trial| trial.0 == part)
            .partition(|(.., trial)| trial.exports_function != Some(false));
        let mut files: Vec<&str> = usable.iter().map(|&&(_, file, _)| file).collect();
        let has_folder_of = |files: &[&str], file: &str| {
            files
                .iter()
                .any(|other| folder_part(other) == folder_part(file))
        };
        let exporters = others
            .iter()
            .filter(|(other, file)| other.part == part && !has_folder_of(&files, file))
            .map(|&(_, file)| file)
            .take(MAX_TRIALS)
            .filter(|file| try_out(file, case, modules, engine).exports_function == Some(true));
        // A library, or another part's file, often exports the function too. It counts only as a
        // last resort.
        let (in_use, on_their_own): (Vec<&str>, Vec<&str>) =
            exporters.partition(|file| libraries.contains(file));
        files.extend(if files.is_empty() && on_their_own.is_empty() {
            in_use
        } else {
            on_their_own
        });
        // The student is told that such a file lacks its function, unless another file there has
        // it.
        let lacking: Vec<&str> = unusable
            .iter()
            .map(|&&(_, file, _)| file)
            .filter(|file| !has_folder_of(&files, file))
            .collect();
        found.extend(files.into_iter().chain(lacking).map(|file| (part, file)));
    }
    found
}

/// Runs a file on a case, since only that tells what a file exports.
fn try_out(file: &str, case: &Case, modules: &Modules, engine: &impl Engine) -> Trial {
    let modules = modules.with_parts([(case.part, file.into())].into(), 0);
    let exports_function = question(case, &modules).ok().and_then(|question| {
        let host = Host::new(&modules, engine.limits(), Some(TRIAL_WORK));
        let outcome = host.outcome(engine.ask(Rc::clone(&host), &question.to_string()));
        outcome
            .notes
            .is_loaded
            .then_some(!matches!(outcome.reply, Reply::Missing(_)))
    });
    Trial {
        exports_function,
        loaded: modules.loaded(),
    }
}
