//! The loop that takes each message of the editor's, and each result.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use anyhow::{Context, Result, anyhow};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use rayon::ThreadPool;
use serde_json::{Value, json};

use super::checker::{Checked, Checker};
use super::diagnostics::{Diagnostics, Stage};
use super::documents::Documents;
use super::view::View;
use super::{Editor, Event, actions, completion, lenses, mistakes, navigation};
use crate::infer::Written;
use crate::project::{Config, Saves};

const ERROR: u8 = 1;

pub struct Server<'a> {
    editor: &'a Editor,
    checker: &'a Checker<'a>,
    pool: &'a ThreadPool,
    events: Sender<Event>,
    documents: Documents<'a>,
    saves: Option<Saves>,
    /// `None` while the project cannot be read.
    view: Option<Arc<View>>,
    /// What has been found of that very view.
    results: Vec<Checked>,
    diagnostics: Diagnostics,
    has_changed: bool,
    last_error: String,
    is_shut_down: bool,
    requests: i32,
}

impl<'a> Server<'a> {
    pub fn new(
        editor: &'a Editor,
        flags: &'a Config,
        checker: &'a Checker<'a>,
        pool: &'a ThreadPool,
        events: Sender<Event>,
    ) -> Server<'a> {
        let saved = events.clone();
        Server {
            editor,
            checker,
            pool,
            events,
            documents: Documents::new(flags, &checker.services.cache),
            // Where files cannot be watched, the editor's own saves are still seen.
            saves: Saves::new(move || _ = saved.send(Event::Saved)).ok(),
            view: None,
            results: Vec::new(),
            diagnostics: Diagnostics::default(),
            has_changed: true,
            last_error: String::new(),
            is_shut_down: false,
            requests: 0,
        }
    }

    pub fn run(mut self, events: &Receiver<Event>) -> Result<bool> {
        loop {
            // Of a burst of edits, only the last is looked at.
            let event = events.try_recv().or_else(|_| {
                self.catch_up();
                events.recv()
            });
            match event? {
                Event::Message(Message::Notification(it)) if it.method == "exit" => return Ok(self.is_shut_down),
                Event::End => return Ok(self.is_shut_down),
                Event::Message(Message::Notification(it)) => self.take_note(&it),
                Event::Message(Message::Request(it)) => self.answer(it),
                Event::Message(Message::Response(_)) => {}
                Event::Saved => {
                    self.documents.forget_disk();
                    self.note_change();
                }
                Event::Checked(checked) => self.take_result(*checked),
                Event::Done(id, files) => self.finish_command(id, files),
            }
        }
    }

    fn send(&self, message: impl Into<Message>) {
        // An editor that has gone ends the loop by itself.
        let _ = self.editor.connection.sender.send(message.into());
    }

    fn notify(&self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    fn ask(&mut self, method: &str, params: Value) {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.to_owned(), params));
    }

    /// One that has just been shown is not repeated on each edit.
    fn complain(&mut self, error: &anyhow::Error) {
        let message = format!("fctd: {error:#}");
        if message != self.last_error {
            self.notify("window/showMessage", json!({ "type": ERROR, "message": message }));
        }
        self.last_error = message;
    }

    fn note_change(&mut self) {
        self.has_changed = true;
        self.results.clear();
        self.checker.cancel();
    }

    fn take_note(&mut self, Notification { method, params }: &Notification) {
        let document = &params["textDocument"];
        let (Some(uri), version) = (document["uri"].as_str(), document["version"].as_i64()) else { return };
        let changed = params["contentChanges"].as_array().and_then(|it| it.last()?["text"].as_str());
        match (&**method, changed.or(document["text"].as_str())) {
            ("textDocument/didOpen" | "textDocument/didChange", Some(text)) => self.documents.set(uri, version, text),
            ("textDocument/didClose", _) => self.documents.close(uri),
            ("textDocument/didSave", _) => self.documents.forget_disk(),
            _ => return,
        }
        self.diagnostics.forget(uri);
        self.note_change();
    }

    /// Shows the mistakes in the text as it now is, and has its verdicts worked out.
    fn catch_up(&mut self) {
        if !std::mem::take(&mut self.has_changed) || self.is_shut_down {
            return;
        }
        let view = self.documents.view();
        if let Some((saves, config)) = self.saves.as_mut().zip(self.documents.newly_read()) {
            let _ = saves.watch(&config);
        }
        match view {
            Ok(view) => {
                let found = guarded(|| mistakes::find(&view, self.checker.services));
                let found = found.inspect_err(|error| self.complain(error)).unwrap_or_default();
                self.diagnostics.add(&view, Stage::Mistakes, found);
                self.checker.start(view.clone());
                self.view = Some(view);
            }
            Err(error) => {
                self.complain(&error);
                self.diagnostics.clear();
                self.view = None;
            }
        }
        self.publish();
    }

    fn publish(&mut self) {
        for (uri, diagnostics) in self.diagnostics.changes() {
            let version = self.documents.version(&uri);
            self.notify(
                "textDocument/publishDiagnostics",
                json!({ "uri": uri, "version": version, "diagnostics": diagnostics }),
            );
        }
        if self.editor.capabilities["workspace"]["codeLens"]["refreshSupport"] == true {
            self.ask("workspace/codeLens/refresh", Value::Null);
        }
    }

    fn take_result(&mut self, checked: Checked) {
        let Some(view) = self.view.clone().filter(|it| !self.has_changed && it.number == checked.view) else { return };
        match &checked.found {
            Ok(found) => {
                self.diagnostics.add(&view, checked.stage, found.diagnostics(&view));
                self.results.push(checked);
                self.publish();
            }
            Err(error) => self.complain(error),
        }
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        self.is_shut_down |= method == "shutdown";
        self.catch_up();
        let view = self.view.clone();
        let at = view.as_ref().and_then(|it| it.place(&params));
        let found = match (&*method, view.zip(at)) {
            ("workspace/executeCommand", _) => return self.start_command(id, params),
            ("textDocument/hover", Some((view, at))) => guarded(|| Ok(navigation::hover(&view, at))),
            ("textDocument/definition", Some((view, at))) => guarded(|| Ok(navigation::definition(&view, at))),
            ("textDocument/completion", Some((view, at))) => guarded(|| Ok(completion::complete(&view, at))),
            ("textDocument/codeLens", Some((view, at))) => guarded(|| Ok(lenses::of(&view, at.file, &self.results))),
            ("textDocument/codeAction", Some((view, at))) => {
                guarded(|| actions::offer(&view, at, &self.results, self.checker.services))
            }
            (_, None) if method == "shutdown" || method.starts_with("textDocument/") => Ok(Value::Null),
            _ => return self.send(Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("no {method}"))),
        };
        self.respond(id, found);
    }

    fn respond(&self, id: RequestId, result: Result<Value>) {
        self.send(match result {
            Ok(value) => Response::new_ok(id, value),
            Err(error) => Response::new_err(id, ErrorCode::RequestFailed as i32, format!("{error:#}")),
        });
    }

    /// Inference takes seconds, in which the editor is served as usual.
    fn start_command(&self, id: RequestId, params: Value) {
        let (view, events) = (self.view.clone(), self.events.clone());
        self.pool.spawn(move || {
            let done = guarded(|| actions::perform(view.as_deref().context("the project cannot be read")?, &params));
            let _ = events.send(Event::Done(id, done));
        });
    }

    fn finish_command(&mut self, id: RequestId, files: Result<Vec<Written>>) {
        self.catch_up();
        let edit = files.and_then(|it| actions::edit(self.view.as_deref().context("the project cannot be read")?, &it));
        let done = edit.map(|edit| self.ask("workspace/applyEdit", json!({ "label": "fctd", "edit": edit })));
        self.respond(id, done.map(|()| Value::Null));
    }
}

/// A fault costs one answer, and not the session.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("this has run into an internal fault")))
}
