//! The language server.
//!
//! One thread answers the editor and finds the mistakes that need no solver. Verdicts come from a second, whose work
//! each edit cancels.

mod actions;
mod checker;
mod completion;
mod diagnostics;
mod documents;
mod lenses;
mod mistakes;
mod navigation;
mod server;
mod symbols;
mod view;

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::{Context, Result};
use lsp_server::{Connection, Message, RequestId};
use rayon::ThreadPool;
use serde_json::{Value, json};

use crate::measure::Services;
use crate::project::Config;
use checker::Checker;
use server::Server;

/// An editor that has said what it can do.
pub struct Editor {
    connection: Connection,
    capabilities: Value,
    /// The folder that it has opened.
    pub root: Option<PathBuf>,
}

/// What the server waits for.
enum Event {
    Message(Message),
    /// The editor has gone.
    End,
    Saved,
    Checked(Box<checker::Checked>),
    /// A command of the editor's has been carried out.
    Done(RequestId, Result<Vec<crate::infer::Written>>),
}

fn path_of(uri: &str) -> Option<PathBuf> {
    url::Url::parse(uri).ok()?.to_file_path().ok()
}

impl Editor {
    pub fn greet() -> Result<Editor> {
        let (connection, _) = Connection::stdio();
        let (id, mut params) = connection.initialize_start().context("the editor has not started the protocol")?;
        let capabilities = json!({
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "hoverProvider": true,
            "definitionProvider": true,
            "completionProvider": { "triggerCharacters": [".", "\\"] },
            "codeLensProvider": {},
            "codeActionProvider": true,
            "executeCommandProvider": { "commands": actions::COMMANDS },
        });
        let about = json!({ "name": "fctd", "version": env!("CARGO_PKG_VERSION") });
        connection.initialize_finish(id, json!({ "capabilities": capabilities, "serverInfo": about }))?;
        let root = params["workspaceFolders"][0]["uri"].as_str().or(params["rootUri"].as_str()).and_then(path_of);
        Ok(Editor { connection, root, capabilities: params["capabilities"].take() })
    }

    /// Says whether the editor has ended the session in order. `own` serves it, and `shared` does the slow work.
    pub fn serve(&self, flags: &Config, services: &Services, [own, shared]: [&ThreadPool; 2]) -> Result<bool> {
        let ((sender, events), checker) = (mpsc::channel(), Checker::new(services));
        let (messages, forward) = (self.connection.receiver.clone(), sender.clone());
        std::thread::spawn(move || {
            messages.iter().map(Event::Message).chain([Event::End]).try_for_each(|it| forward.send(it)).ok()
        });
        std::thread::scope(|scope| {
            let (results, checker) = (sender.clone(), &checker);
            scope.spawn(move || checker.run(shared, &results));
            let served = own.install(move || Server::new(self, flags, checker, shared, sender).run(&events));
            checker.stop();
            served
        })
    }
}
