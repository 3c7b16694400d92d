//! A collection's problems by number and title.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Collection;
use crate::folder::{Folder, Metadata};
use crate::names::{matches_all, squeezed};

/// A problem's folder lies at most this deep. It also ends a circle of links.
const MOST_DEPTH: usize = 8;

/// A problem in a collection.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    /// The names of the folders that lead to it, such as `boj/1753`.
    pub id: String,
    /// Its title, which may be empty.
    pub title: String,
}

pub fn of(collection: &Path) -> Vec<Listing> {
    let mut found = Vec::new();
    visit(&top(collection), &[], &mut found);
    // Of two numbers, the shorter is the smaller.
    found.sort_by_cached_key(|it| {
        Vec::from_iter(it.id.split('/').map(|part| (part.len(), part.to_owned())))
    });
    found
}

fn top(collection: &Path) -> PathBuf {
    Some(collection.join("testcase")).filter(|it| it.is_dir()).unwrap_or(collection.to_owned())
}

fn visit(folder: &Path, names: &[&str], found: &mut Vec<Listing>) {
    if !names.is_empty() && Folder::is_problem(folder) {
        // A fault in it is told when the problem is used.
        let title = Metadata::of(folder).ok().and_then(|it| it.title).unwrap_or_default();
        return found.push(Listing { id: names.join("/"), title });
    }
    for entry in
        fs::read_dir(folder).into_iter().flatten().flatten().filter(|_| names.len() < MOST_DEPTH)
    {
        if let Some(name) =
            entry.file_name().to_str().filter(|it| !it.starts_with('.') && entry.path().is_dir())
        {
            visit(&entry.path(), &[names, &[name]].concat(), found);
        }
    }
}

impl Collection {
    /// Where one of its problems is.
    pub fn path_of(&self, problem: &Listing) -> PathBuf {
        top(&self.folder).join(&problem.id)
    }

    /// The problems with this id or number, as in `boj/1753`, `boj-1753` or `1753`.
    pub fn numbered(&self, name: &str) -> Vec<Listing> {
        let name = name.trim_end_matches('/').to_lowercase().replace('-', "/");
        let is_named = |it: &&Listing| {
            let id = it.id.to_lowercase().replace('-', "/");
            [
                Some(&*id),
                id.split_once('/').map(|it| it.1),
                (!id.contains('/')).then_some(&*format!("boj/{id}")),
            ]
            .contains(&Some(&name))
        };
        let indexed: Vec<_> = self.problems.iter().filter(is_named).cloned().collect();
        // A user's folder may have grown since it was indexed.
        let ids = [name.clone(), format!("boj/{name}")]
            .into_iter()
            .filter(|_| indexed.is_empty() && name.parse::<u64>().is_ok());
        let new = ids
            .map(|id| Listing { id, title: String::new() })
            .filter(|it| Folder::is_problem(&self.path_of(it)));
        new.collect::<Vec<_>>().into_iter().chain(indexed).collect()
    }

    /// The problems with this title, whatever its spaces and capitals.
    pub fn titled(&self, title: &str) -> Vec<Listing> {
        let title = squeezed(title);
        self.problems
            .iter()
            .filter(|it| !title.is_empty() && squeezed(&it.title) == title)
            .cloned()
            .collect()
    }

    /// The problems that have each of these words in their id or title.
    pub fn search(&self, words: &str) -> impl Iterator<Item = &Listing> {
        self.problems.iter().filter(move |it| matches_all(words, &[&it.id, &it.title]))
    }
}
