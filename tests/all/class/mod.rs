//! From a course platform's download to its gradebook.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod autograder;
mod copies;
mod decisions;
mod downloads;
mod identity;
mod marks_folder;
mod narrowing;
mod rosters;
mod summary;

use std::io::{Cursor, Read, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, project};

/// Paths, each with its bytes.
type Files = Vec<(String, Vec<u8>)>;

/// The sample solution, with `prefix` before each name. It scores 4 in [`with_cases`].
fn right(prefix: &str) -> Files {
    let files = project("scripts/class/right")
        .read_dir()
        .unwrap()
        .map(Result::unwrap);
    let mut files: Files = files
        .map(|file| {
            (
                format!("{prefix}{}", file.file_name().display()),
                std::fs::read(file.path()).unwrap(),
            )
        })
        .collect();
    files.sort();
    files
}

/// A solution that moves nobody. It scores 0.
fn wrong(prefix: &str) -> Files {
    let mut files = right(prefix);
    files.last_mut().unwrap().1 = "exports.play = (maze) => maze;".into();
    files
}

/// A solution that lacks part 4. It scores 3.
fn partial(prefix: &str) -> Files {
    right(prefix)
        .into_iter()
        .filter(|(path, _)| !path.contains("part04"))
        .collect()
}

fn file(path: &str, bytes: impl Into<Vec<u8>>) -> Files {
    vec![(path.into(), bytes.into())]
}

fn renamed(files: Files, old: &str, new: &str) -> Files {
    files
        .into_iter()
        .map(|(path, bytes)| (path.replace(old, new), bytes))
        .collect()
}

fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(
            path,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn unzipped(folder: &Folder, name: &str) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path(name)).unwrap()).unwrap();
    let count = zip.len();
    let read = |index| {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (file.name().unwrap().into(), text)
    };
    (0..count).map(read).collect()
}

/// A folder with one case for each part in `c`, and with `files` both in the folder `name` and in
/// `name.zip`.
fn with_cases(name: &str, files: &Files) -> Folder {
    let folder = Folder::new().with(&format!("{name}.zip"), zipped(files));
    folder.run(&["cases", "c", "--counts", "1,1,1,1"]).exits(0);
    files
        .iter()
        .for_each(|(path, bytes)| folder.write(&format!("{name}/{path}"), bytes));
    folder
}

fn grade(folder: &Folder, args: &[&str]) -> crate::support::Output {
    folder.run_programs(&[&["grade", "--cases", "c"], args].concat())
}

/// Each mark as its name, its id, its score, whether it is late, and its reasons for attention.
fn brief(marks: &[Value]) -> Vec<String> {
    let brief = |mark: &Value| {
        let mut words = vec![mark["name"].as_str().unwrap().to_owned()];
        words.extend(mark["id"].as_str().map(|id| format!("#{id}")));
        words.push(mark["score"].to_string());
        words.extend((mark["late"] == true).then(|| "late".into()));
        words.extend(
            mark["attention"]
                .as_array()
                .unwrap()
                .iter()
                .map(|one| one["code"].as_str().unwrap().into()),
        );
        words.dedup();
        words.join(" ")
    };
    marks.iter().map(brief).collect()
}
