//! Files that are written whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// Makes a write past `ulimit -f` an error, where it would end the process and leave a draft behind.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Writes a file. If that fails, what was there stays.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let write = || {
        // A link stays a link.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return std::fs::write(&path, bytes);
        }
        let draft = draft_beside(&path, bytes)?;
        if let Some(old) = old {
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(&path)?;
        Ok(())
    };
    write().map_err(|error| Failure::writing(path, &error))
}

/// Writes new files that belong together: all of them, or none.
pub fn create_together(files: &[(&Path, &[u8])]) -> Result<(), Failure> {
    let mut drafts = Vec::new();
    for &(path, bytes) in files {
        drafts.push(draft_beside(path, bytes).map_err(|error| Failure::writing(path, &error))?);
    }
    for (placed, (draft, &(path, _))) in drafts.into_iter().zip(files).enumerate() {
        if let Err(refusal) = draft.persist_noclobber(path) {
            for &(earlier, _) in &files[..placed] {
                let _ = std::fs::remove_file(earlier);
            }
            return Err(Failure::writing(path, &refusal.error));
        }
    }
    Ok(())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Made like any other file, and not for its owner alone as a temporary one is.
    let mut draft =
        tempfile::Builder::new().make_in(folder_of(path), |path| std::fs::File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft)
}
