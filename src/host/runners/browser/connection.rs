//! The messages of the DevTools protocol. All tabs share one transport, and each gets its own.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::transport;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::marking::exercises::page::TabError;

/// How often a wait looks whether Ctrl-C was pressed.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// More messages than this are dropped while a tab does not read them.
const BACKLOG: usize = 10_000;

pub struct Link {
    send: Mutex<transport::Send>,
    /// Who gets the messages of a session, or the answer with an id. `None` once the browser has
    /// ended.
    routes: Mutex<Option<HashMap<String, SyncSender<Value>>>>,
    last_id: AtomicU32,
}

pub struct Connection {
    link: Arc<Link>,
    sender: SyncSender<Value>,
    messages: Receiver<Value>,
    /// The session of the tab that commands go to. Until there is one, they go to the browser.
    session: Option<Value>,
    /// The tab's own browser context, which is closed with the connection.
    pub context: Value,
    is_interrupted: fn() -> bool,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Link {
    pub fn new(send: transport::Send, messages: transport::Messages) -> std::io::Result<Arc<Self>> {
        let link = Arc::new(Self {
            send: Mutex::new(send),
            routes: Mutex::new(Some(HashMap::new())),
            last_id: AtomicU32::new(0),
        });
        let shared = Arc::clone(&link);
        std::thread::Builder::new().spawn(move || {
            // A page can make a message that is no valid JSON, with half of a surrogate pair.
            let valid = messages.filter_map(|bytes| serde_json::from_slice(&bytes).ok());
            valid.for_each(|message| shared.deliver(message));
            *locked(&shared.routes) = None;
        })?;
        Ok(link)
    }

    fn deliver(&self, message: Value) {
        let mut routes = locked(&self.routes);
        let route = routes
            .as_mut()
            .and_then(|routes| match &message["sessionId"] {
                _ if message["method"] == "Runtime.consoleAPICalled" => None,
                _ if message["method"] == "Target.detachedFromTarget" => {
                    routes.remove(&message["params"]["sessionId"].to_string())
                }
                Value::Null => routes.remove(&message["id"].to_string()),
                session => routes.get(&session.to_string()).cloned(),
            });
        route.map(|route| route.try_send(message));
    }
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
    pub fn new(link: &Arc<Link>, is_interrupted: fn() -> bool) -> Self {
        let (sender, messages) = sync_channel(BACKLOG);
        Self {
            link: Arc::clone(link),
            sender,
            messages,
            session: None,
            context: Value::Null,
            is_interrupted,
        }
    }

    fn listen_for(&self, key: String) {
        if let Some(routes) = &mut *locked(&self.link.routes) {
            routes.insert(key, self.sender.clone());
        }
    }

    pub fn attach(&mut self, session: Value) {
        self.listen_for(session.to_string());
        self.session = Some(session);
    }

    /// Sends a command, and returns the id that its answer will have.
    pub fn send(&mut self, method: &str, params: Value) -> Result<u32, TabError> {
        let id = self.link.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        let mut command = json!({"id": id, "method": method, "params": params});
        match &self.session {
            Some(session) => command["sessionId"] = session.clone(),
            None => self.listen_for(id.to_string()),
        }
        locked(&self.link.send)(&command.to_string()).map_err(browser_failed)?;
        Ok(id)
    }

    /// The next answer or event. It is a hang if there is none within `timeout` of `began`.
    pub fn receive(&mut self, began: Instant, timeout: Duration) -> Result<Value, TabError> {
        while began.elapsed() < timeout {
            if (self.is_interrupted)() {
                return Err(TabError::Fatal(interrupted()));
            }
            match self.messages.recv_timeout(POLL_INTERVAL) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) if locked(&self.link.routes).is_some() => {}
                Err(_) => return Err(browser_failed("it has ended")),
            }
        }
        Err(TabError::Hang)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.session = None;
        if !self.context.is_null() {
            // If that cannot be sent, the browser has ended, and its tabs with it.
            let _ = self.send(
                "Target.disposeBrowserContext",
                json!({"browserContextId": self.context}),
            );
        }
    }
}
