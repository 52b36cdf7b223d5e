//! The lecturer's own files in a folder of marks: the scheme and the decisions.

use super::register::Register;
use super::store::{DECISIONS, SCHEME, Store};
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::words::joined;
use crate::marking::assessment::decisions;
use crate::marking::assessment::{Decision, Scheme};

pub struct LecturersFiles {
    pub scheme: Scheme,
    /// For each student of the register.
    pub decisions: Vec<Vec<Decision>>,
}

/// The name and the first content of each file.
pub fn first_files(register: &Register) -> Result<[(&'static str, Vec<u8>); 2], Problem> {
    let headings = joined(decisions::HEADINGS, ",") + "\n";
    Ok([
        (SCHEME, Scheme::usual_file(&register.tests)?),
        (DECISIONS, headings.into()),
    ])
}

impl LecturersFiles {
    /// If a file `may_be_missing`, it is then taken to be as gridplay would write it. Otherwise it
    /// has been lost, and marks without it would be wrong. New decisions were made on the tests that
    /// have the hash `tests`.
    pub fn read(
        store: &Store,
        register: &Register,
        tests: &str,
        may_be_missing: impl Fn(&str) -> bool,
    ) -> Result<Self, Vec<Problem>> {
        let read = |(name, first): (&str, Vec<u8>)| {
            let path = store.dir.join(name).display().to_string();
            let missing = || {
                let help = if name == SCHEME {
                    "put it back, or mark with `--anew` to get gridplay's own"
                } else {
                    "put it back, or make an empty file of that name"
                };
                Problem::new(Cause::File, format!("{path} is missing")).with_help(help)
            };
            let bytes = store.read(name)?.or(may_be_missing(name).then_some(first));
            Ok::<_, Problem>((bytes.ok_or_else(missing)?, path))
        };
        let [scheme, decisions] = first_files(register)
            .map_err(|problem| [problem])?
            .map(read);
        let (bytes, path) = scheme.map_err(|problem| [problem])?;
        let scheme = Scheme::read(&bytes, &path, &register.tests)?;
        let (bytes, path) = decisions.map_err(|problem| [problem])?;
        let decisions = decisions::read(
            &bytes,
            &path,
            &scheme,
            &register.index(),
            &register.bases(tests),
        )?;
        Ok(Self { scheme, decisions })
    }
}
