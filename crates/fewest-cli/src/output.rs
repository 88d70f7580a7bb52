//! Standard output, and files that are written whole or not at all.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fewest_puzzles::text::Message;
use fewest_puzzles::text::{Language, Translator};
use tempfile::NamedTempFile;

use crate::ending::Failure;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Standard output. Once its reader has gone, what is written is dropped, so that the command still
/// comes to its verdict and exits with that.
pub struct Stdout;

impl Stdout {
    pub fn buffered() -> impl Write {
        const BUFFER_BYTES: usize = 64 << 10;
        io::BufWriter::with_capacity(BUFFER_BYTES, Self)
    }

    /// Whether the reader has gone. Work that only makes more output can then stop.
    pub fn is_closed() -> bool {
        IS_CLOSED.load(Relaxed)
    }

    fn unless_closed(write: impl FnOnce(&mut io::Stdout) -> io::Result<()>) -> io::Result<()> {
        if Self::is_closed() {
            return Ok(());
        }
        match write(&mut io::stdout()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                IS_CLOSED.store(true, Relaxed);
                Ok(())
            }
            result => result,
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Self::unless_closed(|out| out.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Self::unless_closed(Write::flush)
    }
}

/// `out`, without styles unless standard output is a terminal that wants them.
pub fn styled<'a>(out: &'a mut dyn Write) -> Box<dyn Write + 'a> {
    struct Stripped<'a>(&'a mut dyn Write, anstream::adapter::StripBytes);
    impl Write for Stripped<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1.strip_next(bytes).try_for_each(|text| self.0.write_all(text)).map(|()| bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => Box::new(Stripped(out, anstream::adapter::StripBytes::new())),
        _ => Box::new(out),
    }
}

/// The language that the locale asks for. `LC_ALL` overrules the system's settings, on every system.
pub fn language() -> Language {
    let overruling = std::env::var("LC_ALL").ok().filter(|locale| !locale.is_empty());
    overruling.or_else(sys_locale::get_locale).map(Language::from).unwrap_or_default()
}

/// A message in that language.
pub fn say(message: &Message) -> String {
    Translator::new(language()).say(message)
}

/// The width of the terminal.
pub fn columns() -> usize {
    const USUAL: usize = 80;
    terminal_size::terminal_size_of(io::stdout()).map_or(USUAL, |(width, _)| width.0.into())
}

/// Writes one object on one line.
pub fn json_line(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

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
