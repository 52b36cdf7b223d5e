//! GitHub Classroom: a folder `SLUG-submissions`, with a clone `SLUG-USERNAME` for each student.

use super::layout::{Headings, Layout};
use super::{Class, Entry, Identity, Platform, Student};
use crate::files::tree::{Node, Tree};

pub fn download(name: &str, tree: &Tree) -> Option<Class> {
    let slug = name
        .strip_suffix(".zip")
        .unwrap_or(name)
        .strip_suffix("submissions")
        .filter(|slug| slug.ends_with('-'))?;
    // People give such a name to folders of their own too.
    if !tree
        .entries
        .iter()
        .any(|(entry, node)| entry.starts_with(slug) && matches!(node, Node::Folder(_)))
    {
        return None;
    }
    Class::gather(
        Some(Platform::Classroom),
        tree,
        |repository, node| match node {
            Node::Folder(_) | Node::Unreadable(_) => {
                // A student can rename their repository.
                let username = repository.strip_prefix(slug).unwrap_or(repository);
                let identity = Identity {
                    name: username.into(),
                    id: Some(username.into()),
                    folder: Some(repository.into()),
                    ..Identity::default()
                };
                Entry::Of(Student::new(identity, repository, node))
            }
            _ if repository == "grades.csv" => Entry::Metadata,
            _ => Entry::Stray,
        },
    )
    .if_any()
}

pub fn gradebook(headings: &Headings) -> Option<Layout> {
    Some(Layout {
        folder: headings.first(&["student_repository_name"]),
        names: headings.named(&["roster_identifier"]),
        marks: headings.named(&["points_awarded"]),
        maximum_column: headings.first(&["points_available"]),
        ..headings.layout(
            Some(Platform::Classroom),
            headings.first(&["github_username"])?,
        )
    })
}
