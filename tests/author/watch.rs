//! `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::common::{fctd, write};
use crate::{counter, half, write_spec};

/// Only so that a fault ends the test.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(mut command: Command) -> Watching {
        let ((reader, writer), (sender, lines)) = (std::io::pipe().unwrap(), mpsc::channel());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Watching(child, lines)
    }

    #[track_caller]
    fn expect(&self, part: &str) {
        let mut lines = std::iter::from_fn(|| self.1.recv_timeout(PATIENCE).ok());
        assert!(lines.any(|line| line.contains(part)), "no line has `{part}`");
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn each_save_shows_what_it_gains_and_loses() {
    let folder = counter(&half("ensures true;"), "public void testHalf() { assertEquals(2, Counter.half(4)); }");
    let mut command = fctd(folder.path());
    command.args(["check", "Counter", "--watch"]);
    let watching = Watching::start(command);
    watching.expect("watching");

    write_spec(&folder, &half("ensures \\result == number / 2;"));
    watching.expect("gained: lib.CounterTest#testHalf");
    watching.expect("lost:   lib.Counter#half(int) is refuted");

    write(folder.path(), "fctd.toml", "jbos = 1");
    watching.expect("unknown key `jbos`");
    write(folder.path(), "fctd.toml", "");

    // As an editor saves: into another file, which then takes the name.
    write(folder.path(), "library-specs/lib/.draft", "package lib;\npublic class Counter {}\n");
    std::fs::rename(
        folder.path().join("library-specs/lib/.draft"),
        folder.path().join("library-specs/lib/Counter.jml"),
    )
    .unwrap();
    watching.expect("lost:   lib.CounterTest#testHalf is unproved");
}
