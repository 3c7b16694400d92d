//! The file that `--html` names. It is written whole or not at all, and replaces only a page.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use turnwise_text::{Diagnostic, Message, catalogue, message};

use crate::console::Console;

catalogue!("../locales/page-file");

const PAGE_START: &[u8] = b"<!doctype html>";

pub struct PageFile(PathBuf);

impl PageFile {
    /// Refuses a path that leads to one of the command's `sources` or to its standard input, before
    /// any work is done.
    pub fn new<'a>(
        path: &Path,
        sources: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Diagnostic> {
        if path.is_file() {
            let page = Handle::from_path(path).map_err(|error| unwritable(path, &error))?;
            let sources = sources.into_iter().map(Handle::from_path).chain([Handle::stdin()]);
            // In `check balloons --html a.py b.py`, the page's own name has been forgotten.
            if sources.flatten().any(|source| source == page) || !is_replaceable(path, &page) {
                let refusal = Diagnostic::from(message!("would-replace", file = path));
                return Err(refusal.with_help(message!("name-a-page")));
            }
        } else if path.is_dir() || path == "-" {
            let refusal = Diagnostic::from(message!("not-a-file", file = path));
            return Err(refusal.with_help(message!("name-a-page")));
        } else if !folder(path).is_dir() {
            return Err(message!("no-folder", folder = folder(path)).into());
        }
        Ok(Self(path.to_owned()))
    }

    /// Writes the page, and says so.
    pub fn write(&self, page: &str, console: Console) -> Result<(), Message> {
        self.replace(page).map_err(|error| unwritable(&self.0, &error))?;
        console.note(&message!("written", file = &*self.0));
        Ok(())
    }

    fn replace(&self, page: &str) -> io::Result<()> {
        // A device or a pipe is written to, and a link is followed; neither is replaced.
        if self.0.exists() && !self.0.is_file() {
            return fs::write(&self.0, page);
        }
        let path = self.0.canonicalize().unwrap_or_else(|_| self.0.clone());
        // Made as any new file is, where a plain temporary one could be read only by its owner.
        let mut file =
            tempfile::Builder::new().make_in(folder(&path), |at| File::create_new(at))?;
        file.as_file_mut().write_all(page.as_bytes())?;
        file.persist(path)?;
        Ok(())
    }
}

/// Whether a file is named like a page, begins like one, or is empty.
fn is_replaceable(path: &Path, file: &Handle) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let mut start = Vec::new();
    let read = file.as_file().take(PAGE_START.len() as u64).read_to_end(&mut start);
    extension == "html" || extension == "htm" || matches!(read, Ok(0)) || start == PAGE_START
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

fn unwritable(path: &Path, error: &io::Error) -> Message {
    message!("cannot-write", file = path, reason = error.to_string())
}
