//! Standard output and standard error.

use std::io::{self, ErrorKind, Write};

/// Standard output, which drops what comes after its reader has gone.
///
/// So a command writes the same files, and ends with the same status, also before `| head`.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush())
    }
}

fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| match error.kind() {
        ErrorKind::BrokenPipe => Ok(()),
        kind => Err(io::Error::new(kind, format!("standard output: {error}"))),
    })
}

pub fn error(error: &anyhow::Error) {
    report("error", &format!("{error:#}"));
}

pub fn warn(message: &str) {
    report("warning", message);
}

/// If standard error fails, there is nowhere left to say so.
fn report(level: &str, message: &str) {
    let lines: Vec<_> = message.lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{level}: {}", lines.join("\n"));
}

/// Users' text, with anything that would steer the terminal spelt out.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() })
        .collect()
}
