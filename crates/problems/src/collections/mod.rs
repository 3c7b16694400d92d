//! The collections of problem folders that a user has added.
//!
//! Each is one record, which holds its index and is replaced in one step. A clone goes into a new
//! folder first, and a folder that no record names is swept away. So an interrupted change leaves
//! the old state whole, and nothing outside the store is ever deleted.

mod git;
mod index;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use turnwise_text::{Diagnostic, Message, catalogue, closest, did_you_mean, message};

pub use index::Listing;

catalogue!("../../locales/collections");

const CLONES: &str = "clones";

/// The place where a user's collections are recorded.
#[derive(Clone, Debug)]
pub struct Collections {
    store: PathBuf,
}

/// A tree of problem folders.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collection {
    /// What the commands call it.
    pub name: String,
    /// Where it was cloned from, unless it is a folder of the user's.
    pub url: Option<String>,
    /// Where it is.
    pub folder: PathBuf,
    /// Its problems, as they were when it was added or updated.
    pub problems: Vec<Listing>,
}

type Done<T> = Result<T, Diagnostic>;

impl Collections {
    /// Those in the user's data folder.
    pub fn of_user() -> Done<Self> {
        let data = dirs::data_local_dir().ok_or(message!("no-data-folder"))?;
        Ok(Self::in_folder(data.join("turnwise").join("collections")))
    }

    /// Those that are recorded in this folder.
    pub fn in_folder(store: PathBuf) -> Self {
        Self { store }
    }

    /// All of them, by name. A damaged record is an error, which leaves the others usable.
    pub fn list(&self) -> Vec<Done<Collection>> {
        self.names().iter().map(|name| self.get(name)).collect()
    }

    /// Records a folder where it is, or clones a repository with `git`, which shows its progress
    /// on standard error. One that was added before is updated.
    pub fn add(&self, source: &str) -> Done<Collection> {
        let (url, folder) = match git::is_repository(source) {
            true => (Some(git::absolute(source)), PathBuf::new()),
            false => (None, self.users_folder(source)?),
        };
        let _lock = self.lock()?;
        let is_same = |it: &Collection| it.url == url && (url.is_some() || it.folder == folder);
        let known = self.list().into_iter().flatten().find(is_same);
        let name = known.map_or_else(
            || self.free_name(url.as_deref().map_or(&folder, Path::new)),
            |it| it.name,
        );
        self.record(Collection { name, url, folder, problems: Vec::new() })
    }

    /// Clones it again if it has a URL, and indexes it anew.
    pub fn update(&self, name: &str) -> Done<Collection> {
        let _lock = self.lock()?;
        self.record(self.get(&self.named(name)?)?)
    }

    /// Forgets it, and deletes its clone if it has one. Returns its name.
    pub fn remove(&self, name: &str) -> Done<String> {
        let (_lock, name) = (self.lock()?, self.named(name)?);
        fs::remove_file(self.record_file(&name)).map_err(|error| self.unwritable(&error))?;
        self.sweep();
        Ok(name)
    }

    /// The names of all, in order.
    pub fn names(&self) -> Vec<String> {
        let files = fs::read_dir(&self.store).into_iter().flatten().flatten();
        let names = files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned()));
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }

    fn get(&self, name: &str) -> Done<Collection> {
        let record = fs::read(self.record_file(name))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        record.ok_or_else(|| message!("damaged", name = name).into())
    }

    /// The collection with this name, or else with this URL or folder.
    fn named(&self, typed: &str) -> Done<String> {
        let (names, folder) =
            (self.names(), Path::new(typed).canonicalize().unwrap_or(typed.into()));
        let is_source = |it: Collection| it.url.as_deref() == Some(typed) || it.folder == folder;
        let found = names.iter().find(|name| *name == typed);
        found
            .or_else(|| names.iter().find(|name| self.get(name).is_ok_and(is_source)))
            .cloned()
            .ok_or_else(|| {
                let near = closest(typed, names.iter().map(String::as_str)).map(did_you_mean);
                Diagnostic::from(message!("unknown-collection", name = typed)).with_help(near)
            })
    }

    fn users_folder(&self, source: &str) -> Done<PathBuf> {
        let folder = Path::new(source).canonicalize().ok().filter(|it| it.is_dir());
        let folder = folder.ok_or_else(|| message!("no-source", source = source))?;
        match self.store.canonicalize().is_ok_and(|store| folder.starts_with(store)) {
            true => Err(message!("inside-the-store", folder = folder.as_path()).into()),
            false => Ok(folder),
        }
    }

    fn free_name(&self, source: &Path) -> String {
        let last = source.file_name().unwrap_or_default().to_string_lossy();
        let last = last.rsplit(':').next().unwrap_or_default().trim_end_matches(".git");
        let stem = last.replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "-");
        let stem =
            Some(stem.trim_matches(['-', '.'])).filter(|it| !it.is_empty()).unwrap_or("problems");
        let mut names =
            std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}-{number}")));
        names.find(|name| !self.record_file(name).exists()).expect("there is no end to the numbers")
    }

    fn record(&self, mut collection: Collection) -> Done<Collection> {
        let recorded = (|| {
            if let Some(url) = &collection.url {
                let clones = self.store.join(CLONES);
                let folder = fs::create_dir_all(&clones)
                    .and_then(|()| tempfile::Builder::new().prefix("clone-").tempdir_in(clones));
                collection.folder = folder.map_err(|error| self.unwritable(&error))?.keep();
                git::clone(url, &collection.folder)?;
            }
            collection.problems = index::of(&collection.folder);
            if collection.problems.is_empty() {
                return Err(message!("no-problems", source = collection.source()));
            }
            self.write(&collection).map_err(|error| self.unwritable(&error))
        })();
        self.sweep();
        Ok(recorded.map(|()| collection)?)
    }

    fn write(&self, collection: &Collection) -> io::Result<()> {
        let draft = tempfile::NamedTempFile::new_in(&self.store)?;
        let mut writer = BufWriter::new(draft.as_file());
        serde_json::to_writer(&mut writer, collection)?;
        writer.flush()?;
        drop(writer);
        draft.as_file().sync_all()?;
        Ok(draft.persist(self.record_file(&collection.name)).map(drop)?)
    }

    /// What cannot be deleted now is deleted by the next change.
    fn sweep(&self) {
        let Ok(collections) = self.list().into_iter().collect::<Done<Vec<_>>>() else { return };
        for clone in fs::read_dir(self.store.join(CLONES)).into_iter().flatten().flatten() {
            if collections.iter().all(|it| it.folder.file_name() != Some(&clone.file_name())) {
                let _ = fs::remove_dir_all(clone.path());
            }
        }
    }

    /// Keeps another change from sweeping away a clone that is under way.
    fn lock(&self) -> Result<File, Message> {
        let file =
            fs::create_dir_all(&self.store).and_then(|()| File::create(self.store.join("lock")));
        file.and_then(|file| file.lock().map(|()| file)).map_err(|error| self.unwritable(&error))
    }

    fn record_file(&self, name: &str) -> PathBuf {
        self.store.join(format!("{name}.json"))
    }

    fn unwritable(&self, error: &io::Error) -> Message {
        message!("store-unwritable", folder = self.store.as_path(), reason = error)
    }
}

impl Collection {
    /// Its URL without any password, or else its folder.
    pub fn source(&self) -> String {
        self.url.as_deref().map_or_else(|| self.folder.display().to_string(), git::without_secret)
    }
}
