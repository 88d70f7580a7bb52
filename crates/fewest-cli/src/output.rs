//! Standard output.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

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
