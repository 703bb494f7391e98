//! `mudlark lsp`: a language server for areas, their scripts and the data files.
//!
//! The findings come from the very load that `check` makes, with the editor's texts in place of the files. All else
//! goes by an outline of the text, which half-typed text does not upset.

mod actions;
mod completion;
mod diagnostics;
mod document;
mod game_files;
mod hover;
mod navigation;
mod positions;
mod renumber;
mod root;
mod workspace;

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{
    CodeActionProviderCapability, CompletionOptions, HoverProviderCapability, MessageType, OneOf, RenameOptions,
    ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde_json::{Value, json};
use workspace::Workspace;

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// Editors pass this, and it is the only way
    #[arg(long, hide = true)]
    stdio: bool,
}

/// The answer to a request, or why it cannot be done, in words for the builder.
type Answer<T> = Result<Option<T>, String>;

pub fn run() -> Result<ExitCode, Failure> {
    let (connection, threads) = Connection::stdio();
    let failed = |why: &dyn std::fmt::Display| Failure::Run(format!("this is for a text editor to run, and: {why}"));
    let (id, parameters) = connection.initialize_start().map_err(|error| failed(&error))?;
    let server = json!({ "name": "mudlark", "version": env!("CARGO_PKG_VERSION") });
    let greeting = json!({ "capabilities": capabilities(), "serverInfo": server });
    connection.initialize_finish(id, greeting).map_err(|error| failed(&error))?;

    let mut workspace = Workspace::default();
    if parameters["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        workspace.outbox.push(request_to_watch_files());
    }
    let has_shut_down = serve(&connection, &mut workspace);
    drop(connection);
    threads.join().map_err(|error| failed(&error))?;
    Ok(if has_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let triggers = ["\"", ".", "[", "%"].map(String::from).into();
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: Some(triggers), ..Default::default() }),
        hover_provider: Some(HoverProviderCapability::Simple(true)),
        code_action_provider: Some(CodeActionProviderCapability::Simple(true)),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        inlay_hint_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        ..Default::default()
    }
}

/// With this, a file that `--fix` or the game has written is noticed before the next key is pressed.
fn request_to_watch_files() -> Message {
    let options = json!({ "watchers": [{ "globPattern": "**/*.toml" }] });
    let registration =
        json!({ "id": "files", "method": notification::DidChangeWatchedFiles::METHOD, "registerOptions": options });
    Request::new(0.into(), request::RegisterCapability::METHOD.into(), json!({ "registrations": [registration] }))
        .into()
}

/// Serves until the editor goes, and returns whether it said so first.
fn serve(connection: &Connection, workspace: &mut Workspace) -> bool {
    let mut is_shut_down = false;
    for message in &connection.receiver {
        match message {
            Message::Request(request) if request.method == request::Shutdown::METHOD => {
                is_shut_down = true;
                workspace.outbox.push(Response::new_ok(request.id, ()).into());
            }
            Message::Request(request) => {
                let response = respond(workspace, request);
                workspace.outbox.push(response.into());
            }
            Message::Notification(news) if news.method == notification::Exit::METHOD => break,
            Message::Notification(news) => drop(guarded(|| take_news(workspace, news))),
            Message::Response(_) => {}
        }
        // Keys that come faster than they can be checked are checked together.
        if connection.receiver.is_empty() && guarded(|| workspace.check_all()).is_none() {
            workspace.show(MessageType::ERROR, "Mudlark has met a bug of its own in checking this text.");
        }
        for message in workspace.outbox.drain(..) {
            if connection.sender.send(message).is_err() {
                return false;
            }
        }
    }
    is_shut_down
}

/// A panic costs one message.
fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

fn respond(workspace: &mut Workspace, Request { id, method, params }: Request) -> Response {
    let answer = guarded(|| match method.as_str() {
        request::Completion::METHOD => answer(workspace, params, completion::complete),
        request::HoverRequest::METHOD => answer(workspace, params, hover::hover),
        request::CodeActionRequest::METHOD => answer(workspace, params, actions::offer),
        request::GotoDefinition::METHOD => answer(workspace, params, navigation::definition),
        request::References::METHOD => answer(workspace, params, navigation::references),
        request::DocumentSymbolRequest::METHOD => answer(workspace, params, navigation::symbols),
        request::InlayHintRequest::METHOD => answer(workspace, params, navigation::names),
        request::PrepareRenameRequest::METHOD => answer(workspace, params, renumber::prepare),
        request::Rename::METHOD => answer(workspace, params, renumber::renumber),
        _ => Err((ErrorCode::MethodNotFound, format!("Mudlark does not answer {method}"))),
    });
    match answer.unwrap_or(Err((ErrorCode::InternalError, "Mudlark has met a bug of its own".into()))) {
        Ok(result) => Response::new_ok(id, result),
        Err((code, message)) => Response::new_err(id, code as i32, message),
    }
}

fn answer<P: serde::de::DeserializeOwned, T: serde::Serialize>(
    workspace: &mut Workspace,
    parameters: Value,
    handler: fn(&mut Workspace, P) -> Answer<T>,
) -> Result<Value, (ErrorCode, String)> {
    let parameters =
        serde_json::from_value(parameters).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    let result = handler(workspace, parameters).map_err(|why| (ErrorCode::RequestFailed, why))?;
    Ok(json!(result))
}

/// A notification has no answer, so one that cannot be read is passed over.
fn take_news(workspace: &mut Workspace, Notification { method, params }: Notification) -> serde_json::Result<()> {
    match method.as_str() {
        notification::DidOpenTextDocument::METHOD => workspace.open(serde_json::from_value(params)?),
        notification::DidChangeTextDocument::METHOD => workspace.change(serde_json::from_value(params)?),
        notification::DidCloseTextDocument::METHOD => workspace.close(serde_json::from_value(params)?),
        notification::DidSaveTextDocument::METHOD => workspace.save(serde_json::from_value(params)?),
        notification::DidChangeWatchedFiles::METHOD => workspace.disk_has_changed(),
        _ => {}
    }
    Ok(())
}
