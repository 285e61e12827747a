//! Pipes that nobody reads, and terminals.

use std::process::{Command, Stdio};

use tempfile::TempDir;

const AUDIT: &str = "audit fighter.gltf --phases 1 --targets-per-phase 32 --fps 5 --method overlap";

/// A folder with a character and a scene.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let fighter = include_str!("../compatibility/version-1/fighter.gltf");
    std::fs::write(folder.path().join("fighter.gltf"), fighter).unwrap();
    std::fs::write(folder.path().join("duel.json"), super::DUEL).unwrap();
    folder
}

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bladetrace"));
    command.current_dir(folder).args(line.split_whitespace());
    command
}

/// A pipe whose reader has already gone.
fn closed() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_the_files() {
    let folder = folder();
    for (line, status) in [
        ("--help", 0),
        ("--version", 0),
        ("demo", 0),
        ("curves", 0),
        ("completions bash", 0),
        ("inspect fighter.gltf", 0),
        ("inspect fighter.gltf --json", 0),
        ("bake fighter.gltf -o out.baked", 0),
        ("run duel.json --explain", 0),
        (&format!("{AUDIT} --clip Slash --clip Twitch --svg out.svg"), 0),
        ("run duel.json absent.json duel.json --json", 1),
        ("inspect absent.glb", 1),
        ("demo --luck", 2),
        (&format!("{AUDIT} --json --max-tip-error 0"), 3),
    ] {
        let output = command(&folder, line).stdout(closed()).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{line}: {errors}");
        assert!(!errors.contains("pipe") && !errors.contains("panic"), "{line}: {errors}");
        let deaf = command(&folder, line).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(deaf.code(), Some(status), "{line}");
    }
    assert!(folder.path().join("out.baked").exists() && folder.path().join("out.svg").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for line in ["completions bash", "run duel.json --json"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = command(&folder(), line).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("standard output"), "{line}");
    }
}

/// All that a command writes to a terminal that can show colours.
#[cfg(unix)]
fn on_terminal(line: &str, environment: &[(&str, &str)]) -> String {
    use std::fs::File;
    use std::io::Read;

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let name = ptsname(&screen, []).unwrap().into_string().unwrap();
    let (folder, open) = (folder(), || File::options().write(true).open(&name).unwrap());
    let mut child = (command(&folder, line).env_clear().env("TERM", "xterm-256color"))
        .envs(environment.iter().copied())
        .stdout(open())
        .stderr(open())
        .spawn()
        .unwrap();
    let mut shown = Vec::new();
    // Linux ends the reading with an error, once the other side is closed.
    let _ = File::from(screen).read_to_end(&mut shown);
    child.wait().unwrap();
    String::from_utf8(shown).unwrap()
}

#[test]
#[cfg(unix)]
fn no_color_turns_every_style_off() {
    // Moving the cursor, as the progress bar does, is no style.
    let is_styled = |text: &str| {
        let after_numbers = |code: &str| code.chars().find(|c| !c.is_ascii_digit() && *c != ';');
        text.split("\x1b[").skip(1).any(|code| after_numbers(code) == Some('m'))
    };
    assert!(is_styled(&on_terminal("--help", &[])) && is_styled(&on_terminal("demo --luck", &[])));
    for (line, words) in [
        ("--help", "Examples:"),
        ("audit --help", "Examples:"),
        ("demo --luck", "error:"),
        ("inspect absent.glb", "error:"),
        ("inspect fighter.gltf", "Sword"),
        ("run duel.json --explain", "blocked"),
        (AUDIT, "Auditing"),
    ] {
        let shown = on_terminal(line, &[("NO_COLOR", "1")]);
        assert!(shown.contains(words) && !is_styled(&shown), "{line}: {shown:?}");
    }
}
