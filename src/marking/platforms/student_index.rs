//! Finds the student whom a person means by an id or a name.

use std::collections::{BTreeMap, BTreeSet};

use super::Identity;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::words::{listed, quoted};
use crate::marking::names::{folded, unknown};
use crate::view::printable;

pub struct StudentIndex<'a> {
    students: Vec<&'a Identity>,
    by_word: BTreeMap<String, BTreeSet<usize>>,
}

fn words_for(student: &Identity) -> impl Iterator<Item = &str> {
    [&student.name, student.plain_name()]
        .into_iter()
        .chain(student.own_id().map(String::as_str))
}

impl<'a> StudentIndex<'a> {
    pub fn new(students: impl IntoIterator<Item = &'a Identity>) -> Self {
        let students = Vec::from_iter(students);
        let mut by_word = BTreeMap::<_, BTreeSet<_>>::new();
        for (index, student) in students.iter().enumerate() {
            for word in words_for(student) {
                // Reports show a name without its control characters.
                let word = folded(&printable(word));
                by_word.entry(word).or_default().insert(index);
            }
        }
        Self { students, by_word }
    }

    fn fitting(&self, word: &str) -> Vec<usize> {
        let all = self.by_word.get(&folded(&printable(word)));
        let all = all.into_iter().flatten().copied();
        // No two students have the same whole name, so each can be named.
        let exact = all.clone().find(|&index| self.students[index].name == word);
        exact.map_or_else(|| all.collect(), |index| vec![index])
    }

    /// The index of the one student who has this id or name.
    pub fn get(&self, word: &str) -> Option<usize> {
        match self.fitting(word)[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// As [`Self::get`], with the reason why there is no such student.
    pub fn find(&self, word: &str) -> Result<usize, Problem> {
        match &self.fitting(word)[..] {
            [only] => Ok(*only),
            [] => {
                let known = self.students.iter().copied().flat_map(words_for);
                let mut problem = unknown("student", word, known);
                problem.message += " among those who have handed in";
                Err(problem)
            }
            several => {
                let name = |&index: &usize| format!("`{}`", self.students[index].name);
                let names = listed(&Vec::from_iter(several.iter().map(name)), 5);
                let message = format!("{} can be several students", quoted(word));
                Err(Problem::new(Cause::UnusableInput, message)
                    .with_help(format!("write one of {names}")))
            }
        }
    }

    /// The indices of the students whom `words` name, in the order of the class. Without any word,
    /// those of all.
    pub fn choose(&self, words: &[String]) -> Result<Vec<usize>, Problem> {
        if words.is_empty() {
            return Ok((0..self.students.len()).collect());
        }
        let chosen: Result<BTreeSet<_>, _> = words.iter().map(|word| self.find(word)).collect();
        chosen.map(Vec::from_iter)
    }
}
