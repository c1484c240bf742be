//! Speaks the Language Server Protocol on the standard streams.

use crate::document::{Document, Position, Range, is_in_word};
use crate::{Completion, format, recipe};
use anyhow::Result;
use casewright_problem::FORMAT;
use casewright_run::files;
use casewright_validators::InputFormat;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;

/// The editor sends the whole text after each change.
const FULL_SYNC: u8 = 1;

#[derive(Deserialize)]
struct Named {
    uri: String,
    /// Only when it is opened.
    text: Option<String>,
}

#[derive(Deserialize)]
struct Change {
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Update {
    text_document: Named,
    #[serde(default)]
    content_changes: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cursor {
    text_document: Named,
    position: Position,
}

/// The open documents, by their URIs.
#[derive(Default)]
struct Server(HashMap<String, Document>);

/// Returns once the editor has shut it down, or has gone.
pub fn serve() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    connection.initialize(json!({
        "textDocumentSync": { "openClose": true, "change": FULL_SYNC },
        "completionProvider": { "triggerCharacters": ["="] },
        "hoverProvider": true,
    }))?;
    let mut server = Server::default();
    for message in &connection.receiver {
        let reply = match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => Some(server.answer(request).into()),
            Message::Notification(notification) => server.hear(notification).map(Message::from),
            Message::Response(_) => None,
        };
        if let Some(reply) = reply {
            connection.sender.send(reply)?;
        }
    }
    drop(connection);
    Ok(threads.join()?)
}

impl Server {
    /// Gives the diagnostics of a format that has been opened, changed or closed.
    fn hear(&mut self, notification: Notification) -> Option<Notification> {
        let mut update: Update = serde_json::from_value(notification.params).ok()?;
        let Named { uri, text } = update.text_document;
        let text = match notification.method.as_str() {
            "textDocument/didOpen" => text?,
            "textDocument/didChange" => update.content_changes.pop()?.text,
            "textDocument/didClose" => {
                self.0.remove(&uri);
                return Some(publish(&uri, Vec::new()));
            }
            _ => return None,
        };
        let document = Document::new(&uri, &text);
        let describe = |(severity, diagnostic): (format::Severity, _)| {
            json!({
                "range": document.range_of(&diagnostic),
                "severity": severity as u8,
                "source": "casewright",
                "message": diagnostic.message,
            })
        };
        let published = (!document.is_manifest()).then(|| {
            let diagnostics = format::diagnostics(&document.text).into_iter();
            publish(&uri, diagnostics.map(describe).collect())
        });
        self.0.insert(uri, document);
        published
    }

    fn answer(&self, request: Request) -> Response {
        let Request { id, method, params } = request;
        let answer = match method.as_str() {
            "textDocument/completion" => Self::complete,
            "textDocument/hover" => Self::hover,
            _ => {
                let message = format!("casewright does not answer {method}");
                return Response::new_err(id, ErrorCode::MethodNotFound as i32, message);
            }
        };
        match serde_json::from_value::<Cursor>(params) {
            Ok(cursor) => {
                let document = self.0.get(&cursor.text_document.uri);
                Response::new_ok(
                    id,
                    document.and_then(|it| answer(self, it, cursor.position)),
                )
            }
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    fn complete(&self, document: &Document, end: Position) -> Option<Value> {
        let (before, _) = document.around(end);
        let (completions, unfinished) = if document.is_manifest() {
            let format = self.format_beside(document)?;
            (
                recipe::completions(&format, before),
                recipe::unfinished(before),
            )
        } else {
            let unfinished = before.rsplit(|it| !is_in_word(it)).next()?;
            (format::completions(&document.text, end.line), unfinished)
        };
        let character = end
            .character
            .saturating_sub(unfinished.encode_utf16().count());
        let start = Position { character, ..end };
        let describe = |Completion { word, detail }| {
            let edit = json!({ "range": Range { start, end }, "newText": word });
            json!({ "label": word, "detail": detail, "textEdit": edit })
        };
        Some(completions.into_iter().map(describe).collect())
    }

    fn hover(&self, document: &Document, position: Position) -> Option<Value> {
        let around = document.around(position);
        let text = if document.is_manifest() {
            recipe::hover(&self.format_beside(document)?, around)?
        } else {
            format::hover(&document.text, around)?
        };
        Some(json!({ "contents": { "kind": "markdown", "value": text } }))
    }

    /// As the editor has it if it is open, and otherwise as it is saved.
    fn format_beside(&self, manifest: &Document) -> Option<InputFormat> {
        let path = manifest.path.as_ref()?.with_file_name(FORMAT);
        let open = self.0.values().find(|it| it.path.as_ref() == Some(&path));
        let text = match open {
            Some(document) => document.text.clone(),
            None => files::read_text(&path).ok()?,
        };
        InputFormat::parse(&text).ok()
    }
}

fn publish(uri: &str, diagnostics: Vec<Value>) -> Notification {
    let params = json!({ "uri": uri, "diagnostics": diagnostics });
    Notification::new("textDocument/publishDiagnostics".into(), params)
}
