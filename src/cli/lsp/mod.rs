//! `gridplay lsp`: a language server on standard input and output.

mod answers;
mod positions;
mod workspace;

use lsp_server::{Connection, ErrorCode as Refusal, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{PublishDiagnosticsParams, Url};

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::interp::Stop;
use crate::terminal::console::Console;
use workspace::Workspace;

pub fn lsp(console: &mut Console) -> Result<(), Stop> {
    let broken = |error: &dyn std::fmt::Display| {
        Problem::new(ErrorCode::Io, format!("the editor's connection failed: {error}"))
    };
    let (connection, threads) = Connection::stdio();
    let served = serve(&connection);
    drop(connection);
    // The protocol asks for status 1 where the editor goes without `shutdown`.
    console.status = u8::from(!served.map_err(|error| broken(&error))?);
    Ok(threads.join().map_err(|error| broken(&error))?)
}

/// Returns whether it was shut down in good order.
fn serve(connection: &Connection) -> Result<bool, Box<dyn std::error::Error>> {
    connection.initialize(serde_json::to_value(answers::capabilities())?)?;
    let (mut workspace, mut is_stale) = (Workspace::default(), false);
    let publish = |uri: &Url, version, diagnostics| {
        let params = PublishDiagnosticsParams { uri: uri.clone(), diagnostics, version };
        connection
            .sender
            .send(Notification::new(notification::PublishDiagnostics::METHOD.into(), params).into())
    };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => return Ok(true),
            Message::Request(request) => connection.sender.send(answer(&workspace, request).into())?,
            Message::Notification(note) if note.method == notification::Exit::METHOD => break,
            Message::Notification(note) => {
                is_stale |= note.method.starts_with("textDocument/did");
                if let Some(closed) = workspace.hear(note) {
                    publish(&closed, None, Vec::new())?;
                }
            }
            Message::Response(_) => {}
        }
        // One script's findings depend on the others. While keys are coming, they can wait.
        if connection.receiver.is_empty() && std::mem::take(&mut is_stale) {
            for (uri, version, diagnostics) in answers::diagnostics(&workspace) {
                publish(uri, Some(version), diagnostics)?;
            }
        }
    }
    Ok(false)
}

fn answer(workspace: &Workspace, request: Request) -> Response {
    match request.method.as_str() {
        request::Completion::METHOD => {
            respond::<request::Completion>(workspace, request, answers::completion)
        }
        request::HoverRequest::METHOD => respond::<request::HoverRequest>(workspace, request, answers::hover),
        request::GotoDefinition::METHOD => {
            respond::<request::GotoDefinition>(workspace, request, answers::definition)
        }
        request::Formatting::METHOD => {
            respond::<request::Formatting>(workspace, request, answers::formatting)
        }
        request::SemanticTokensFullRequest::METHOD => {
            respond::<request::SemanticTokensFullRequest>(workspace, request, answers::tokens)
        }
        other => Response::new_err(
            request.id,
            Refusal::MethodNotFound as i32,
            format!("gridplay does not know {other}"),
        ),
    }
}

fn respond<R: request::Request>(
    workspace: &Workspace,
    request: Request,
    answer: fn(&Workspace, R::Params) -> R::Result,
) -> Response {
    match serde_json::from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, answer(workspace, params)),
        Err(error) => Response::new_err(request.id, Refusal::InvalidParams as i32, error.to_string()),
    }
}
