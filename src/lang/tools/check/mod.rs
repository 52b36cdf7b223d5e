//! Static checks: the errors and warnings that can be found in scripts without running them.

mod certain_failures;
mod constant;
pub mod names;
mod outline;
mod path_pattern;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::KnownNames;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::Named;
use crate::files::{Files, PathKind};
use crate::lang::load::{FileKind, load_maze, load_moves};
use crate::lang::program::{unknown_procedure, unknown_variable, wrong_arity};
use crate::lang::syntax::{Counter, Function};
use outline::{FileDependency, Outline};

/// Looking for the name that was meant goes through all the names, so it is done for only this many
/// unknown ones.
const MAX_SUGGESTIONS: usize = 50;

/// An error or a warning about a script.
pub struct Finding {
    pub problem: Problem,
    /// True for a syntax error, a wrong direction or kind, or an impossible `layout`. The rest are
    /// warnings.
    pub is_error: bool,
}

/// The findings about each script, in the order of its text. Scripts that are checked together see
/// the variables of those that `source` them.
pub fn check(sources: &[Source], files: &dyn Files) -> Vec<Vec<Finding>> {
    let mut scripts = SourcedScripts {
        files,
        sourced: BTreeMap::new(),
        checked: BTreeSet::new(),
    };
    let outlines: Vec<Outline> = sources
        .iter()
        .map(|source| Outline::of(source, files))
        .collect();
    scripts.checked = outlines
        .iter()
        .filter_map(|outline| outline.real_path.clone())
        .collect();
    let reached: Vec<_> = outlines
        .iter()
        .map(|outline| scripts.follow(outline))
        .collect();
    let mut all = Vec::new();
    for (index, outline) in outlines.iter().enumerate() {
        let is_caller = |other: usize| {
            other == index
                || outline
                    .real_path
                    .as_ref()
                    .is_some_and(|own| reached[other].contains(own))
        };
        let mut related: Vec<&Outline> = Vec::new();
        for caller in (0..outlines.len()).filter(|&other| is_caller(other)) {
            related.push(&outlines[caller]);
            related.extend(
                reached[caller]
                    .iter()
                    .filter_map(|path| scripts.outline(path)),
            );
        }
        all.push(scripts.findings(outline, &related, &reached[index]));
    }
    all
}

/// Collects what `collect` returns for a script and for all that it sources, directly or not.
fn with_sourced<T>(
    source: &Source,
    files: &dyn Files,
    collect: impl Fn(&Outline) -> Vec<T>,
) -> Vec<T> {
    let mut scripts = SourcedScripts {
        files,
        sourced: BTreeMap::new(),
        checked: BTreeSet::new(),
    };
    let outline = Outline::of(source, files);
    scripts.follow(&outline);
    [&outline]
        .into_iter()
        .chain(scripts.sourced.values().flatten())
        .flat_map(collect)
        .collect()
}

/// The files that a script names to be read, also through those that it sources.
pub fn files_read_by(source: &Source, files: &dyn Files) -> Vec<(PathBuf, FileKind)> {
    with_sourced(source, files, |outline| {
        outline
            .dependencies
            .iter()
            .map(|dependency| (dependency.path.clone(), dependency.kind))
            .collect()
    })
}

/// The global variables and the procedures of a script and of those that it sources.
pub fn names_known_in(source: &Source, files: &dyn Files) -> KnownNames {
    KnownNames {
        dialect: source.dialect,
        variables: with_sourced(source, files, |outline| {
            outline.names.sets.iter().cloned().collect()
        }),
        procedures: with_sourced(source, files, |outline| {
            outline
                .names
                .defines
                .iter()
                .map(|(name, _)| name.clone())
                .collect()
        }),
    }
}

/// The scripts that `source` leads to, each read once.
struct SourcedScripts<'a> {
    files: &'a dyn Files,
    /// The outline of each sourced script, or why it cannot be read, by real path.
    sourced: BTreeMap<PathBuf, Result<Outline, Problem>>,
    /// The real paths of the scripts that were given to [`check`], which get findings of their own.
    checked: BTreeSet<PathBuf>,
}

impl SourcedScripts<'_> {
    fn outline(&self, real_path: &Path) -> Option<&Outline> {
        self.sourced.get(real_path)?.as_ref().ok()
    }

    /// Loads all that a script sources, directly or not, and returns their real paths.
    fn follow(&mut self, outline: &Outline) -> BTreeSet<PathBuf> {
        let files = self.files;
        let mut reached = BTreeSet::new();
        let mut pending: Vec<PathBuf> = outline.sourced().collect();
        while let Some(path) = pending.pop() {
            let real_path = files.real_path(&path);
            if files.find(&path) == PathKind::Stream || !reached.insert(real_path.clone()) {
                continue;
            }
            let read = || {
                FileKind::Script
                    .text(files, &path)
                    .map(|source| Outline::of(&source, files))
            };
            if let Ok(script) = self.sourced.entry(real_path).or_insert_with(read) {
                pending.extend(script.sourced());
            }
        }
        reached
    }

    /// The findings about one script. `related` is every script that can run in one session with
    /// it, and `reached` is those that it sources.
    fn findings(
        &self,
        outline: &Outline,
        related: &[&Outline],
        reached: &BTreeSet<PathBuf>,
    ) -> Vec<Finding> {
        let mut warnings = outline.warnings.clone();
        warnings.extend(
            outline
                .dependencies
                .iter()
                .filter_map(|dependency| self.dependency_problem(dependency, outline, related)),
        );
        warnings.extend(unknown_names(outline, related));
        let errors = outline.errors.iter().map(|problem| Finding {
            problem: problem.clone(),
            is_error: true,
        });
        let warning = |problem| Finding {
            problem,
            is_error: false,
        };
        let mut findings: Vec<Finding> = errors.chain(warnings.into_iter().map(warning)).collect();
        findings.sort_by_key(|finding| {
            finding
                .problem
                .command
                .as_ref()
                .map_or(usize::MAX, |&(_, line)| line)
        });
        for helper in reached
            .difference(&self.checked)
            .filter_map(|path| self.outline(path))
        {
            findings.extend(unknown_names(helper, related).into_iter().map(warning));
        }
        findings
    }

    /// The error that reading this file would give. Streams, and files that a related script may
    /// write, are not checked.
    fn dependency_problem(
        &self,
        dependency: &FileDependency,
        outline: &Outline,
        related: &[&Outline],
    ) -> Option<Problem> {
        let real_path = self.files.real_path(&dependency.path);
        if self.files.find(&dependency.path) == PathKind::Stream
            || related
                .iter()
                .any(|script| script.written.contains(&real_path))
            || related
                .iter()
                .flat_map(|script| &script.computed_writes)
                .any(|pattern| pattern.fits(&real_path))
        {
            return None;
        }
        let cause = match dependency.kind {
            FileKind::Maze => load_maze(self.files, &dependency.path).err()?,
            FileKind::Moves => load_moves(self.files, &dependency.path).err()?,
            FileKind::Script | FileKind::Recording => match self.sourced.get(&real_path)? {
                Err(unreadable) => unreadable.clone(),
                Ok(_) if self.leads_to(&real_path, outline.real_path.as_deref()) => {
                    Problem::new(ErrorCode::Limit, "`source` goes round in a cycle")
                }
                Ok(script) => script
                    .errors
                    .iter()
                    .find(|error| error.code().exit_status() == 2)?
                    .clone(),
            },
        };
        let mut problem = dependency.located.clone();
        let place = cause
            .place
            .as_ref()
            .map(|place| format!("{}:{}: ", place.file, place.line));
        problem.cause = cause.cause;
        problem.help = cause.help.clone();
        problem.message = place.unwrap_or_default() + &cause.message;
        Some(problem)
    }

    /// Whether the script at `start` is the one at `end`, or sources it, directly or not.
    fn leads_to(&self, start: &Path, end: Option<&Path>) -> bool {
        let mut pending = vec![start.to_owned()];
        let mut seen = BTreeSet::new();
        while let Some(path) = pending.pop() {
            if Some(path.as_path()) == end {
                return true;
            }
            if let Some(script) = self.outline(&path)
                && seen.insert(path.clone())
            {
                pending.extend(script.sourced().map(|next| self.files.real_path(&next)));
            }
        }
        false
    }
}

/// The warnings about variables that no related script sets, and calls that fit no procedure or
/// function.
fn unknown_names(outline: &Outline, related: &[&Outline]) -> Vec<Problem> {
    if related.iter().any(|script| script.has_computed_source) {
        return Vec::new();
    }
    let set: BTreeSet<&str> = related
        .iter()
        .flat_map(|script| &script.names.sets)
        .map(String::as_str)
        .collect();
    let mut defined = BTreeMap::<&str, Vec<usize>>::new();
    for (name, parameters) in related.iter().flat_map(|script| &script.names.defines) {
        defined.entry(name).or_default().push(*parameters);
    }
    let mut problems = Vec::new();
    let names_to_search = |problems: &Vec<Problem>| {
        if problems.len() < MAX_SUGGESTIONS {
            usize::MAX
        } else {
            0
        }
    };
    for (name, located) in &outline.names.reads {
        if !set.contains(name.as_str()) && Counter::of_variable(name).is_none() {
            let mut problem = located.clone();
            problem.help =
                unknown_variable(name, set.iter().copied().take(names_to_search(&problems)))
                    .help
                    .clone();
            problems.push(problem);
        }
    }
    for ((name, given), located) in &outline.names.calls {
        let built_in = Function::from_name(name).map(|function| function.check_arity(*given));
        let cause = match (defined.get(name.as_str()), built_in) {
            (_, Some(Ok(()))) => continue,
            (Some(counts), _) if counts.contains(given) => continue,
            (Some(counts), _) => wrong_arity(name, counts[0], *given),
            (None, Some(Err(problem))) => problem,
            (None, None) => unknown_procedure(
                name,
                defined.keys().copied().take(names_to_search(&problems)),
            ),
        };
        let mut problem = located.clone();
        problem.message = cause.message.clone();
        problem.help = cause.help.clone();
        problems.push(problem);
    }
    problems
}
