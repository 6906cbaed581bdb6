//! The editor's end of the protocol.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Only so that a test ends if the server falls silent.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub folder: TempDir,
    server: Child,
    messages: Receiver<Message>,
    texts: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Value>,
    /// The parameters of the last message of each other kind that the server has sent.
    pub told: BTreeMap<String, Value>,
    count: i32,
}

impl Client {
    pub fn start(folder: TempDir, flags: &[&str]) -> Client {
        let mut command = crate::common::fctd(crate::common::root());
        let mut server = command.arg("lsp").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let ((sender, messages), mut output) = (mpsc::channel(), BufReader::new(server.stdout.take().unwrap()));
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).ok()?).try_for_each(|it| sender.send(it)).ok()
        });
        let (texts, diagnostics, told) = Default::default();
        let mut client = Client { folder, server, messages, texts, diagnostics, told, count: 0 };
        client.request("initialize", json!({ "rootUri": client.uri(""), "capabilities": {} })).unwrap();
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, path: &str) -> String {
        url::Url::from_file_path(self.folder.path().canonicalize().unwrap().join(path)).unwrap().into()
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    /// Gives an answer, and notes anything else.
    pub fn receive(&mut self) -> Option<Result<Value, String>> {
        let silence = |_| panic!("the server is silent, after {:#?} and {:#?}", self.diagnostics, self.told);
        match self.messages.recv_timeout(PATIENCE).unwrap_or_else(silence) {
            Message::Response(it) => return Some(it.response_result.map_err(|it| it.message)),
            Message::Notification(it) if it.method.ends_with("publishDiagnostics") => {
                self.diagnostics.insert(it.params["uri"].as_str().unwrap().to_owned(), it.params["diagnostics"].clone())
            }
            Message::Notification(Notification { method, params })
            | Message::Request(Request { method, params, .. }) => self.told.insert(method, params),
        };
        None
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.to_owned(), params).into());
        std::iter::repeat_with(|| self.receive()).flatten().next().unwrap()
    }

    pub fn open(&mut self, path: &str) {
        let text = std::fs::read_to_string(self.folder.path().join(path)).unwrap();
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": self.uri(path), "version": 0, "text": text } }),
        );
        self.texts.insert(path.to_owned(), text);
    }

    pub fn edit(&mut self, path: &str, old: &str, new: &str) {
        assert!(self.texts[path].contains(old), "no {old}");
        let text = self.texts[path].replacen(old, new, 1);
        self.count += 1;
        let document = json!({ "uri": self.uri(path), "version": self.count });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
        self.texts.insert(path.to_owned(), text);
    }

    /// Of the `|` in `marked`, which is otherwise a part of the text.
    pub fn position(&self, path: &str, marked: &str) -> Value {
        let text = &self.texts[path];
        let before = &text[..text.find(&marked.replace('|', "")).expect(marked) + marked.find('|').unwrap()];
        json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count() })
    }

    pub fn ask(&mut self, what: &str, path: &str, marked: &str) -> Value {
        let at = self.position(path, marked);
        let params =
            json!({ "textDocument": { "uri": self.uri(path) }, "position": at, "range": { "start": at, "end": at } });
        self.request(&format!("textDocument/{what}"), params).unwrap()
    }

    /// Waits for one with this code.
    pub fn diagnostic(&mut self, path: &str, code: &str) -> Value {
        loop {
            let all = self.diagnostics.get(&self.uri(path)).and_then(Value::as_array);
            if let Some(found) = all.and_then(|it| it.iter().find(|it| it["code"] == code)) {
                return found.clone();
            }
            self.receive();
        }
    }

    /// Waits until they are all there.
    pub fn lenses(&mut self, path: &str) -> Vec<String> {
        loop {
            let all = self.ask("codeLens", path, "|");
            let titles: Vec<String> =
                all.as_array().unwrap().iter().map(|it| it["command"]["title"].as_str().unwrap().to_owned()).collect();
            if !titles.concat().contains("checking") {
                return titles;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Gives the server's exit code.
    pub fn end(mut self) -> Option<i32> {
        self.request("shutdown", Value::Null).unwrap();
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
