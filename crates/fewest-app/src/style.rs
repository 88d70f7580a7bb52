//! The styles of text for a terminal. A shell strips them where they are not wanted.

use anstyle::{AnsiColor, Style};

/// For headings, and endings that are neither good nor bad.
pub const BOLD: Style = Style::new().bold();
/// For what matters less.
pub const DIM: Style = Style::new().dimmed();
/// For success.
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
/// For failure.
pub const BAD: Style = AnsiColor::Red.on_default().bold();
