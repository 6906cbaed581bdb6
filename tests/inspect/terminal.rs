//! The prompt, through a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use nix::pty::{Winsize, openpty};

use crate::common::{fctd, text};

struct Terminal {
    keys: File,
    screen: Receiver<Vec<u8>>,
}

impl Terminal {
    /// Types, then waits for the text and for the prompt after it.
    #[track_caller]
    fn expect(&mut self, keys: &str, wanted: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        let mut seen = Vec::new();
        while !text(&seen).split_once(wanted).is_some_and(|it| it.1.contains("> ")) {
            let more = self.screen.recv_timeout(Duration::from_secs(120));
            seen.extend(more.unwrap_or_else(|_| panic!("no {wanted:?} in {:?}", text(&seen))));
        }
    }
}

#[test]
fn the_prompt_completes_recalls_and_survives_mistakes() {
    let folder = crate::purse(&[]);
    for is_first in [true, false] {
        let pty = openpty(&Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        let (keys, side) = (File::from(pty.master), || pty.slave.try_clone().unwrap());
        let mut command = fctd(folder.path());
        let mut child = command
            .args(["animate", "Wallet"])
            .env("TERM", "xterm")
            .stdin(side())
            .stdout(side())
            .stderr(side())
            .spawn()
            .unwrap();
        let ((sender, screen), mut reader) = (channel(), keys.try_clone().unwrap());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let mut terminal = Terminal { keys, screen };
        terminal.expect("", "`help`");
        if is_first {
            terminal.expect("Wal\t w = new Wallet()\r", "isIssued = false");
            terminal.expect("w.personaliseA\tSET_DEBIT_LIMIT, ?)\r", "debitLimit = 0..32767");
            terminal.expect("w.isue()\r", "did you mean `issue`");
            terminal.expect("w.iss\t)\r", "isIssued = true");
            terminal.expect("w.debit(?)\r", "violation");
            terminal.expect("undo\r", "funds = 0,");
            terminal.expect("\x1b[A\r", "isIssued = false");
        } else {
            terminal.expect("\x1b[A\r", "nothing to undo");
        }
        terminal.keys.write_all(b"\x04").unwrap();
        assert!(child.wait().unwrap().success());
    }
}
