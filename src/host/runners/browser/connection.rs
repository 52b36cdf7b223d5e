//! The messages of the DevTools protocol, over a WebSocket.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::marking::exercises::page::TabError;

/// How often a wait looks whether Ctrl-C was pressed.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub struct Connection {
    socket: WebSocket<TcpStream>,
    last_id: u64,
    /// The session of the tab that commands go to. Until there is one, they go to the browser.
    pub session: Option<Value>,
    is_interrupted: fn() -> bool,
}

pub fn interrupted() -> Problem {
    Problem::new(ErrorCode::Interrupted, "stopped by Ctrl-C")
}

pub fn browser_failed(error: impl std::fmt::Display) -> TabError {
    TabError::Fatal(Problem::new(
        Cause::System,
        format!("the browser has failed: {error}"),
    ))
}

impl Connection {
    pub fn open(address: &str, is_interrupted: fn() -> bool) -> Result<Self, TabError> {
        let host_and_port = address.split('/').nth(2).unwrap_or_default();
        let stream = TcpStream::connect(host_and_port).map_err(browser_failed)?;
        stream
            .set_nodelay(true)
            .and_then(|()| stream.set_read_timeout(Some(super::BROWSER_TIMEOUT)))
            .map_err(browser_failed)?;
        let (socket, _) = tungstenite::client(address, stream).map_err(browser_failed)?;
        socket
            .get_ref()
            .set_read_timeout(Some(POLL_INTERVAL))
            .map_err(browser_failed)?;
        Ok(Self {
            socket,
            last_id: 0,
            session: None,
            is_interrupted,
        })
    }

    /// Sends a command, and returns the id that its answer will have.
    pub fn send(&mut self, method: &str, params: Value) -> Result<u64, TabError> {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        self.socket
            .send(Message::text(command.to_string()))
            .map_err(browser_failed)?;
        Ok(self.last_id)
    }

    /// The next answer or event. It is a hang if there is none within `timeout` of `began`.
    pub fn receive(&mut self, began: Instant, timeout: Duration) -> Result<Value, TabError> {
        while began.elapsed() < timeout {
            if (self.is_interrupted)() {
                return Err(TabError::Fatal(interrupted()));
            }
            match self.socket.read() {
                // A page can make a message that is no valid JSON, with half of a surrogate pair.
                // It is dropped.
                Ok(Message::Text(text)) => {
                    return Ok(serde_json::from_str(&text).unwrap_or_default());
                }
                Ok(_) => {}
                Err(tungstenite::Error::Io(error))
                    if matches!(
                        error.kind(),
                        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                    ) => {}
                Err(tungstenite::Error::Capacity(_)) => return Err(TabError::Crash),
                Err(error) => return Err(browser_failed(error)),
            }
        }
        Err(TabError::Hang)
    }
}
