//! `gridplay lsp`: a language server on standard input and output.

mod handlers;
mod positions;
mod workspace;

use lsp_server::{Connection, ErrorCode as LspErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{PublishDiagnosticsParams, Url};

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::interp::Stop;
use crate::terminal::console::Console;
use workspace::Workspace;

pub fn lsp(console: &mut Console) -> Result<(), Stop> {
    let connection_failed = |error: &dyn std::fmt::Display| {
        Problem::new(ErrorCode::Io, format!("the editor's connection failed: {error}"))
    };
    let (connection, threads) = Connection::stdio();
    let served = serve(&connection);
    drop(connection);
    let was_shut_down = served.map_err(|error| connection_failed(&error))?;
    // The protocol asks for status 1 if the editor exits without sending `shutdown`.
    console.status = if was_shut_down { 0 } else { 1 };
    Ok(threads.join().map_err(|error| connection_failed(&error))?)
}

/// Handles messages until the editor leaves. Returns whether the editor sent `shutdown` first.
fn serve(connection: &Connection) -> Result<bool, Box<dyn std::error::Error>> {
    connection.initialize(serde_json::to_value(handlers::capabilities())?)?;
    let mut workspace = Workspace::default();
    let mut is_stale = false;
    let publish = |uri: &Url, version, diagnostics| {
        let params = PublishDiagnosticsParams { uri: uri.clone(), diagnostics, version };
        connection
            .sender
            .send(Notification::new(notification::PublishDiagnostics::METHOD.into(), params).into())
    };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(true),
            Message::Request(request) => {
                connection.sender.send(handle_request(&workspace, request).into())?
            }
            Message::Notification(received) if received.method == notification::Exit::METHOD => break,
            Message::Notification(received) => {
                is_stale |= received.method.starts_with("textDocument/did");
                if let Some(closed) = workspace.handle_notification(received) {
                    publish(&closed, None, Vec::new())?;
                }
            }
            Message::Response(_) => {}
        }
        // A change in one script can affect the others, so all are checked again, once no more edits are
        // queued.
        if is_stale && connection.receiver.is_empty() {
            is_stale = false;
            for (uri, version, diagnostics) in handlers::diagnostics(&workspace) {
                publish(uri, Some(version), diagnostics)?;
            }
        }
    }
    Ok(false)
}

fn handle_request(workspace: &Workspace, request: Request) -> Response {
    match request.method.as_str() {
        request::Completion::METHOD => {
            respond::<request::Completion>(workspace, request, handlers::completion)
        }
        request::HoverRequest::METHOD => {
            respond::<request::HoverRequest>(workspace, request, handlers::hover)
        }
        request::GotoDefinition::METHOD => {
            respond::<request::GotoDefinition>(workspace, request, handlers::definition)
        }
        request::Formatting::METHOD => {
            respond::<request::Formatting>(workspace, request, handlers::formatting)
        }
        request::SemanticTokensFullRequest::METHOD => {
            respond::<request::SemanticTokensFullRequest>(workspace, request, handlers::tokens)
        }
        other => Response::new_err(
            request.id,
            LspErrorCode::MethodNotFound as i32,
            format!("gridplay does not know {other}"),
        ),
    }
}

fn respond<R: request::Request>(
    workspace: &Workspace,
    request: Request,
    handler: fn(&Workspace, R::Params) -> R::Result,
) -> Response {
    match serde_json::from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, handler(workspace, params)),
        Err(error) => Response::new_err(request.id, LspErrorCode::InvalidParams as i32, error.to_string()),
    }
}
