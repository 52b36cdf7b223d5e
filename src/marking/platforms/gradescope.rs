//! Gradescope: a folder `submission_ID` for each submission, and `submission_metadata.yml`, which
//! says whose it is.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::layout::{Headings, Layout};
use super::{Class, Identity, Platform, Student};
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::words::{brief, joined};
use crate::files::tree::{Node, Tree};

const METADATA: &str = "submission_metadata.yml";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Record {
    /// A team has several.
    #[serde(rename = ":submitters")]
    submitters: Vec<Submitter>,
    #[serde(rename = ":created_at")]
    created_at: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    student_id: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

pub fn download(tree: &Tree) -> Result<Option<Class>, Problem> {
    let Some(Node::File(metadata)) = tree.entries.get(METADATA) else {
        return Ok(None);
    };
    let mut records = parse(&metadata.read(METADATA)?)?;
    let mut class = Class {
        platform: Some(Platform::Gradescope),
        is_whole: true,
        ..Class::default()
    };
    let mut latest = BTreeMap::<_, (Option<String>, Student)>::new();
    for (entry, node) in tree.entries.iter().filter(|(entry, _)| *entry != METADATA) {
        if !entry.starts_with("submission_") || matches!(node, Node::File(_) | Node::Special) {
            class.strays.push(entry.clone());
            continue;
        }
        let Record {
            mut submitters,
            created_at,
        } = records.remove(entry).unwrap_or_default();
        if submitters.is_empty() {
            submitters.push(Submitter::default());
        }
        for Submitter {
            name,
            student_id,
            email,
        } in submitters
        {
            let id = [student_id, email]
                .into_iter()
                .flatten()
                .find(|id| !id.is_empty());
            let name = name.or(id.clone()).unwrap_or(entry.clone());
            // Students type their own ids, so two of them can have the same.
            let key = (name.clone(), id.clone().ok_or_else(|| entry.clone()));
            if latest
                .get(&key)
                .is_none_or(|(known, _)| *known < created_at)
            {
                let student = Student::new(
                    Identity {
                        name,
                        id,
                        ..Identity::default()
                    },
                    entry,
                    node,
                );
                latest.insert(key, (created_at.clone(), student));
            }
        }
    }
    class.students = latest.into_values().map(|(_, student)| student).collect();
    class.tell_students_apart();
    Ok(class.if_any())
}

fn parse(bytes: &[u8]) -> Result<BTreeMap<String, Record>, Problem> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // Some exports have a line `...` between two submissions, which in YAML ends the document.
    let document = joined(
        text.lines()
            .map(|line| if line == "..." { "" } else { line }),
        "\n",
    );
    serde_yaml::from_str(&document).map_err(|error| {
        Problem::new(
            Cause::UnusableInput,
            format!("{METADATA} is damaged: {}", brief(&error.to_string(), 200)),
        )
        .with_shell_help("download it again, or mark the folders by their own names with `--class`")
    })
}

pub fn gradebook(headings: &Headings) -> Option<Layout> {
    Some(Layout {
        marks: headings.named(&["Total Score"]),
        maximum_column: headings.first(&["Max Points"]),
        ..headings.layout(Some(Platform::Gradescope), headings.first(&["SID"])?)
    })
}
