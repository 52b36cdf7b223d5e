//! The flags that a folder of marks remembers.

use std::path::{Component, Path, PathBuf};

use crate::base::words::{joined, shell_word};
use crate::cli::marking_args::ExerciseArgs;

impl ExerciseArgs {
    /// Adds the `earlier` flags that were not given again, unless this is another exercise.
    pub(super) fn complete_with(&mut self, earlier: &Self) {
        let earlier = earlier.clone();
        let is_maze = self.cases.is_some() || self.run.is_some() || self.node;
        let is_other = (is_maze && (earlier.page || earlier.lesson.is_some()))
            || (self.page && !earlier.page)
            || (self.lesson.is_some() && earlier.lesson.is_none());
        if is_other {
            return;
        }
        if self.run.is_none() && !self.node {
            (self.run, self.node) = (earlier.run, earlier.node);
        }
        if self.confinement.allow.is_empty() {
            self.confinement.allow = earlier.confinement.allow;
        }
        self.page |= earlier.page;
        self.confinement.trust |= earlier.confinement.trust;
        self.timeout.timeout = self.timeout.timeout.or(earlier.timeout.timeout);
        for (path, earlier) in [
            (&mut self.cases, earlier.cases),
            (&mut self.lesson, earlier.lesson),
            (&mut self.checks, earlier.checks),
            (&mut self.browser.hints, earlier.browser.hints),
            (&mut self.browser.browser, earlier.browser.browser),
        ] {
            *path = path.take().or(earlier);
        }
    }

    /// Each flag that names a file, with that file. The browser is no part of the assignment.
    pub(super) fn paths_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut PathBuf)> {
        let single = [
            ("--cases", &mut self.cases),
            ("--lesson", &mut self.lesson),
            ("--checks", &mut self.checks),
            ("--hints", &mut self.browser.hints),
        ];
        let allowed = self
            .confinement
            .allow
            .iter_mut()
            .map(|path| ("--allow", path));
        single
            .into_iter()
            .filter_map(|(flag, path)| Some((flag, path.as_mut()?)))
            .chain(allowed)
    }

    /// As a person would type them.
    pub(super) fn description(&self) -> String {
        let mut words = Vec::from_iter(self.page.then(|| "--page".to_owned()));
        for (flag, path) in self.clone().paths_mut() {
            words.push(format!("{flag} {}", shell_word(&path.to_string_lossy())));
        }
        words.extend(
            self.run
                .iter()
                .map(|line| format!("--run {}", shell_word(line))),
        );
        words.extend(self.node.then(|| "--node".into()));
        words.extend(self.confinement.trust.then(|| "--trust".into()));
        words.extend(
            self.timeout
                .timeout
                .map(|time| format!("--timeout {}", time.as_secs_f64())),
        );
        let is_on_practice = !self.page && self.lesson.is_none() && self.cases.is_none();
        match (is_on_practice, joined(&words, " ")) {
            (true, flags) if flags.is_empty() => "the practice cases".into(),
            (true, flags) => format!("the practice cases and `{flags}`"),
            (false, flags) => format!("`{flags}`"),
        }
    }
}

/// The way from `folder` to `path`, which are both real paths. It is `path` itself if they share no
/// folder but the root.
pub fn relative(path: &Path, folder: &Path) -> PathBuf {
    let shared = path.components().zip(folder.components());
    let shared = Vec::from_iter(shared.take_while(|(one, other)| one == other));
    if !shared
        .iter()
        .any(|(one, _)| matches!(one, Component::Normal(_)))
    {
        return path.into();
    }
    let up = folder
        .components()
        .skip(shared.len())
        .map(|_| Component::ParentDir);
    let way = PathBuf::from_iter(up.chain(path.components().skip(shared.len())));
    if way == Path::new("") {
        ".".into()
    } else {
        way
    }
}
