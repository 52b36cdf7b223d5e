//! `gridplay lsp`: a language server on standard input and output.

mod handlers;
mod positions;
mod watching;
mod workspace;

use std::time::Duration;

use lsp_server::{Connection, ErrorCode as LspErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{PublishDiagnosticsParams, Url};

use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::interp::Stop;
use crate::terminal::console::Console;
use watching::WatchedFiles;
use workspace::Workspace;

/// How often an idle server looks whether the files that the scripts read have changed.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

pub fn lsp(console: &mut Console) -> Result<(), Stop> {
    let connection_failed = |error: &dyn std::fmt::Display| {
        Problem::new(
            Cause::System,
            format!("the editor's connection failed: {error}"),
        )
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
    let client = connection.initialize(serde_json::to_value(handlers::capabilities())?)?;
    // A client lists the formats that it can show, the one that it likes best first.
    let takes_markdown =
        client["capabilities"]["textDocument"]["hover"]["contentFormat"][0] == "markdown";
    let mut workspace = Workspace {
        takes_markdown,
        ..Workspace::default()
    };
    let mut watched = WatchedFiles::default();
    let mut is_stale = false;
    let publish = |uri: &Url, version, diagnostics| {
        let params = PublishDiagnosticsParams {
            uri: uri.clone(),
            diagnostics,
            version,
        };
        connection
            .sender
            .send(Notification::new(notification::PublishDiagnostics::METHOD.into(), params).into())
    };
    loop {
        match connection.receiver.recv_timeout(WATCH_INTERVAL) {
            Ok(Message::Request(request)) if request.method == request::Shutdown::METHOD => {
                connection
                    .sender
                    .send(Response::new_ok(request.id, ()).into())?;
                return refuse_until_exit(connection).map(|()| true);
            }
            Ok(Message::Request(request)) => connection
                .sender
                .send(handle_request(&workspace, request).into())?,
            Ok(Message::Notification(received))
                if received.method == notification::Exit::METHOD =>
            {
                return Ok(false);
            }
            Ok(Message::Notification(received)) => {
                is_stale |= received.method.starts_with("textDocument/did");
                if let Some(closed) = workspace.handle_notification(received) {
                    publish(&closed, None, Vec::new())?;
                }
            }
            Ok(Message::Response(_)) => {}
            Err(error) if error.is_timeout() => is_stale |= watched.have_changed(),
            Err(_) => return Ok(false),
        }
        // A change in one script can affect the others, so all are checked again, once no more
        // edits are queued.
        if is_stale && connection.receiver.is_empty() {
            is_stale = false;
            watched = WatchedFiles::read_by(&workspace);
            for (uri, version, diagnostics) in handlers::diagnostics(&workspace) {
                publish(uri, Some(version), diagnostics)?;
            }
        }
    }
}

/// After `shutdown`, the protocol has every request answered with an error.
fn refuse_until_exit(connection: &Connection) -> Result<(), Box<dyn std::error::Error>> {
    for message in &connection.receiver {
        match message {
            Message::Request(request) => {
                let refusal = Response::new_err(
                    request.id,
                    LspErrorCode::InvalidRequest as i32,
                    "gridplay has been shut down".into(),
                );
                connection.sender.send(refusal.into())?;
            }
            Message::Notification(received) if received.method == notification::Exit::METHOD => {
                break;
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
    }
    Ok(())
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
        Err(error) => Response::new_err(
            request.id,
            LspErrorCode::InvalidParams as i32,
            error.to_string(),
        ),
    }
}
