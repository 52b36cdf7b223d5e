//! One page in the browser: loading it, serving its files, and real clicks and keys.

use std::sync::Arc;
use std::time::{Duration, Instant};

use data_encoding::BASE64;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use super::BROWSER_TIMEOUT;
use super::connection::{Connection, Link, browser_failed};
use crate::base::words::{brief, joined};
use crate::host::runners::process::ProcessLimits;
use crate::marking::exercises::page::{
    DIALOG_BINDING, Key, Site, Tab, TabError, TabLog, probe_script,
};

/// The page's files are served under this name, which is reserved, so that no real host has it.
const ORIGIN: &str = "https://page.invalid";
/// Many pages take a style sheet from here. It only names fonts, so they work as well without it.
const WEB_FONTS: &str = "https://fonts.googleapis.com/";
/// After this many hangs a page gets a fifth of the time, so that it does not hold up its class.
const HANGS_IN_FULL: u32 = 3;
const CLEAR_STORAGE: &str =
    "try { localStorage.clear(); sessionStorage.clear(); name = ''; } catch {}";

pub struct BrowserTab {
    link: Arc<Link>,
    site: Site,
    limits: ProcessLimits,
    /// Closing it closes the tab, even one that hangs. The next load then opens another.
    connection: Option<Connection>,
    frame: Value,
    is_loading: bool,
    hangs: u32,
    log: TabLog,
}

impl BrowserTab {
    pub fn new(link: &Arc<Link>, site: Site, limits: ProcessLimits) -> Self {
        Self {
            link: Arc::clone(link),
            site,
            limits,
            connection: None,
            frame: Value::Null,
            is_loading: false,
            hangs: 0,
            log: TabLog::default(),
        }
    }

    fn open(&mut self) -> Result<(), TabError> {
        self.connection = Some(Connection::new(&self.link, self.limits.is_interrupted));
        let context = self.set_up(
            "Target.createBrowserContext",
            json!({"disposeOnDetach": true}),
        )?["browserContextId"]
            .take();
        self.connection()?.context = context.clone();
        self.set_up(
            "Browser.setDownloadBehavior",
            json!({"behavior": "deny", "browserContextId": context}),
        )?;
        self.frame = self.set_up(
            "Target.createTarget",
            json!({"url": "about:blank", "browserContextId": context}),
        )?["targetId"]
            .take();
        let session = self.set_up(
            "Target.attachToTarget",
            json!({"targetId": self.frame, "flatten": true}),
        )?["sessionId"]
            .take();
        self.connection()?.attach(session);
        for (method, params) in [
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
            ("Fetch.enable", json!({})),
            ("Runtime.addBinding", json!({"name": DIALOG_BINDING})),
            (
                "Page.addScriptToEvaluateOnNewDocument",
                json!({"source": probe_script()}),
            ),
            (
                "Emulation.setFocusEmulationEnabled",
                json!({"enabled": true}),
            ),
            (
                "Emulation.setDeviceMetricsOverride",
                json!({"width": 1280, "height": 900, "deviceScaleFactor": 1, "mobile": false}),
            ),
        ] {
            self.set_up(method, params)?;
        }
        Ok(())
    }

    /// A command that no page has a part in, so that its failure is never held against one.
    fn set_up(&mut self, method: &str, params: Value) -> Result<Value, TabError> {
        match self.call_within(BROWSER_TIMEOUT, method, [params]) {
            Err(TabError::Hang | TabError::Crash) => {
                Err(browser_failed(format!("it does not answer {method}")))
            }
            Err(TabError::Unreadable(why)) => Err(browser_failed(format!("{method}: {why}"))),
            answer => answer,
        }
    }

    fn connection(&mut self) -> Result<&mut Connection, TabError> {
        self.connection.as_mut().ok_or(TabError::Crash)
    }

    fn timeout(&self) -> Duration {
        self.limits.timeout / if self.hangs < HANGS_IN_FULL { 1 } else { 5 }
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value, TabError> {
        self.call_within(self.timeout(), method, [params])
    }

    /// Sends a command once for each of `all_params`. Returns the last result, once no page is
    /// loading any more.
    fn call_within<const N: usize>(
        &mut self,
        timeout: Duration,
        method: &str,
        all_params: [Value; N],
    ) -> Result<Value, TabError> {
        let answer = self.exchange(timeout, method, all_params);
        self.hangs += u32::from(matches!(answer, Err(TabError::Hang)));
        if matches!(answer, Err(TabError::Hang | TabError::Crash)) {
            self.connection = None;
            self.is_loading = false;
        }
        answer
    }

    fn exchange<const N: usize>(
        &mut self,
        timeout: Duration,
        method: &str,
        all_params: [Value; N],
    ) -> Result<Value, TabError> {
        let began = Instant::now();
        let mut awaited = Vec::new();
        for params in all_params {
            awaited.push(self.connection()?.send(method, params)?);
        }
        let mut answer = Value::Null;
        while !awaited.is_empty() || self.is_loading {
            let message = self.connection()?.receive(began, timeout)?;
            match awaited.iter().position(|&id| message["id"] == id) {
                Some(index) => {
                    awaited.remove(index);
                    answer = message;
                }
                None => self.handle(
                    message["method"].as_str().unwrap_or_default(),
                    &message["params"],
                )?,
            }
        }
        match answer["error"]["message"].as_str() {
            Some(error) => Err(TabError::Unreadable(format!(
                "The browser refused a command: {error}."
            ))),
            None => Ok(answer["result"].take()),
        }
    }

    fn handle(&mut self, event: &str, params: &Value) -> Result<(), TabError> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        match event {
            "Fetch.requestPaused" => self.serve(
                &params["requestId"],
                &text(&params["request"]["url"]),
                &text(&params["resourceType"]),
            )?,
            "Page.frameStartedLoading" | "Page.frameStoppedLoading"
                if params["frameId"] == self.frame =>
            {
                self.is_loading = event == "Page.frameStartedLoading";
            }
            // The probe answers the usual dialogs itself. This is for the one that asks before a
            // page is left.
            "Page.javascriptDialogOpening" => {
                self.connection()?
                    .send("Page.handleJavaScriptDialog", json!({"accept": true}))?;
            }
            "Runtime.bindingCalled" => self.log.add_dialog(&text(&params["payload"])),
            "Runtime.exceptionThrown" => {
                let details = &params["exceptionDetails"];
                let description = text(&details["exception"]["description"]);
                let address = text(&details["url"]).replace(&format!("{ORIGIN}/"), "");
                let file = percent_decode_str(&address).decode_utf8_lossy();
                let line = details["lineNumber"].as_u64().unwrap_or_default() + 1;
                if let Some(error) = description.lines().next() {
                    let place = if file.is_empty() {
                        String::new()
                    } else {
                        format!(" ({}:{line})", brief(&file, 100))
                    };
                    self.log
                        .script_error
                        .get_or_insert(format!("{}{place}", brief(error, 200)));
                }
            }
            "Inspector.targetCrashed" | "Target.detachedFromTarget" => return Err(TabError::Crash),
            _ => {}
        }
        Ok(())
    }

    /// Answers a request with one of the page's own files, or refuses it.
    fn serve(&mut self, request: &Value, url: &str, kind: &str) -> Result<(), TabError> {
        let Some(path) = url
            .strip_prefix(ORIGIN)
            .and_then(|rest| rest.strip_prefix('/'))
        else {
            let needed = match kind {
                "Script" => Some("script"),
                "Stylesheet" if !url.starts_with(WEB_FONTS) => Some("style sheet"),
                _ => None,
            };
            if let Some(what) = needed {
                let url = brief(url, 200);
                self.log.refused.get_or_insert(format!(
                    "The page wants the {what} {url}, which is not among its files."
                ));
            }
            return self
                .connection()?
                .send(
                    "Fetch.failRequest",
                    json!({"requestId": request, "errorReason": "BlockedByClient"}),
                )
                .map(drop);
        };
        let path = percent_decode_str(path.split(['?', '#']).next().unwrap_or_default())
            .decode_utf8_lossy();
        let (status, (bytes, media_type)) = match self.site.file(&path) {
            Some(file) => (200, file),
            None => (404, (Default::default(), "text/plain".into())),
        };
        if status == 404 && kind == "Script" {
            self.log
                .script_error
                .get_or_insert(format!("its script {} is not there", brief(&path, 100)));
        } else if status == 404
            && matches!(kind, "Stylesheet" | "Image")
            && !path.ends_with("favicon.ico")
        {
            self.log
                .missing_file
                .get_or_insert(brief(&path, 100).into());
        }
        let headers = [json!({"name": "Content-Type", "value": media_type})];
        let response = json!({"requestId": request, "responseCode": status, "responseHeaders": headers, "body": BASE64.encode(&bytes)});
        self.connection()?
            .send("Fetch.fulfillRequest", response)
            .map(drop)
    }
}

impl Tab for BrowserTab {
    fn load(&mut self) -> Result<(), TabError> {
        // Since it was last used, the page may have begun to hang by itself. That must not cost the
        // next test.
        if self.connection.is_some()
            && self
                .call("Runtime.evaluate", json!({"expression": "0"}))
                .is_err()
        {
            self.connection = None;
        }
        if self.connection.is_none() {
            self.open()?;
        }
        // The storage is cleared for this load alone, since a page may lead to another through it.
        let clearing = self.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({"source": CLEAR_STORAGE}),
        )?;
        self.call(
            "Storage.clearDataForOrigin",
            json!({"origin": ORIGIN, "storageTypes": "cookies,indexeddb,service_workers"}),
        )?;
        self.log.begin_load();
        let path = joined(
            self.site
                .page
                .split('/')
                .map(|name| utf8_percent_encode(name, NON_ALPHANUMERIC)),
            "/",
        );
        self.is_loading = true;
        self.call_within(
            self.limits.timeout,
            "Page.navigate",
            [json!({"url": format!("{ORIGIN}/{path}")})],
        )?;
        self.call("Page.removeScriptToEvaluateOnNewDocument", clearing)
            .map(drop)
    }

    fn evaluate(&mut self, expression: &str) -> Result<Value, TabError> {
        let params = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let mut answer = match self.call("Runtime.evaluate", params.clone()) {
            // The page has gone to another meanwhile, or has loaded itself again.
            Err(TabError::Unreadable(_)) => self.call("Runtime.evaluate", params)?,
            answer => answer?,
        };
        match answer["exceptionDetails"]["exception"]["description"].as_str() {
            Some(error) => Err(TabError::Unreadable(format!(
                "The page cannot be looked into: {}.",
                brief(error.lines().next().unwrap_or_default(), 200)
            ))),
            None => Ok(answer["result"]["value"].take()),
        }
    }

    fn click(&mut self, x: f64, y: f64) -> Result<(), TabError> {
        let event =
            |kind: &str| json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
        self.call_within(
            self.timeout(),
            "Input.dispatchMouseEvent",
            [event("mousePressed"), event("mouseReleased")],
        )
        .map(drop)
    }

    fn press(&mut self, key: Key) -> Result<(), TabError> {
        let (name, text, code, number) = match key {
            Key::Enter => ("Enter".into(), "\r".into(), "Enter".into(), 13),
            Key::Tab => ("Tab".into(), String::new(), "Tab".into(), 9),
            Key::Character(symbol) => {
                let upper = symbol.to_ascii_uppercase();
                let (code, number) = match upper {
                    'A'..='Z' => (format!("Key{upper}"), u32::from(upper)),
                    '0'..='9' => (format!("Digit{upper}"), u32::from(upper)),
                    _ => (String::new(), 0),
                };
                (symbol.to_string(), symbol.to_string(), code, number)
            }
        };
        let event = |kind: &str, text: &str| json!({"type": kind, "key": name, "text": text, "code": code, "windowsVirtualKeyCode": number});
        self.call_within(
            self.timeout(),
            "Input.dispatchKeyEvent",
            [event("keyDown", &text), event("keyUp", "")],
        )
        .map(drop)
    }

    fn picture(&mut self) -> Option<Vec<u8>> {
        let taken = self
            .call(
                "Page.captureScreenshot",
                json!({"captureBeyondViewport": false}),
            )
            .ok()?;
        BASE64.decode(taken["data"].as_str()?.as_bytes()).ok()
    }

    fn log(&mut self) -> &mut TabLog {
        &mut self.log
    }
}
