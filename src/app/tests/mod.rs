//! Drives the app as the page does: in several tabs that share one storage.

mod files;
mod lessons;
mod play;
mod typed;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::App;

pub type Stored = BTreeMap<String, String>;

#[derive(Default)]
pub struct Tab {
    pub app: App,
    /// What a reload restores.
    pub saved: Value,
    pub recording: String,
    pub screen: Value,
    pub log: String,
}

fn text_of(lines: &Value) -> String {
    let spans = |line: &Value| {
        line[1]
            .as_array()
            .unwrap()
            .iter()
            .map(|span| span[1].as_str().unwrap())
            .collect::<String>()
    };
    lines
        .as_array()
        .unwrap()
        .iter()
        .map(|line| spans(line) + "\n")
        .collect()
}

impl Tab {
    pub fn restoring(session: Value, stored: &mut Stored) -> Self {
        let mut tab = Self::default();
        tab.ask(json!({ "restore": session }), stored);
        tab
    }

    pub fn new(stored: &mut Stored) -> Self {
        Self::restoring(Value::Null, stored)
    }

    /// The same session in a new page: a reload, or a duplicate of the tab.
    pub fn reloaded(&self, stored: &mut Stored) -> Self {
        Self::restoring(json!([self.saved, self.recording]), stored)
    }

    pub fn ask(&mut self, request: Value, stored: &mut Stored) -> Value {
        let envelope =
            json!({"request": request, "stored": stored.iter().collect::<Vec<_>>(), "drawn": 7});
        let response: Value =
            serde_json::from_str(&self.app.answer(&envelope.to_string())).unwrap();
        stored.extend(
            serde_json::from_value::<Vec<(String, String)>>(response["stored"].clone()).unwrap(),
        );
        if let Some(added) = response["recorded"][1].as_str() {
            if response["recorded"][0] == true {
                self.recording.clear();
            }
            self.recording += added;
            self.saved = response["saved"].clone();
            self.screen = response["screen"].clone();
        }
        self.log = text_of(&response["log"]);
        response
    }

    pub fn open(&mut self, files: &[(&str, &str)], stored: &mut Stored) -> Value {
        self.app.update_files(
            files
                .iter()
                .map(|&(name, text)| (name.into(), Some(text.into())))
                .collect(),
        );
        self.ask(
            json!({ "open": files.iter().map(|(name, _)| name).collect::<Vec<_>>() }),
            stored,
        )
    }

    pub fn press(&mut self, id: &str, stored: &mut Stored) {
        self.ask(json!({"input": {"press": id}}), stored);
    }

    pub fn type_in(&mut self, command: &str, stored: &mut Stored) {
        self.ask(json!({"input": {"type": command}}), stored);
    }

    pub fn instructions(&self) -> String {
        text_of(&self.screen["instructions"])
    }

    pub fn offers(&self, id: &str) -> bool {
        self.screen["buttons"]
            .as_array()
            .unwrap()
            .iter()
            .any(|button| button["id"] == id)
    }

    /// The status and the ending of the board in view.
    pub fn status(&self) -> String {
        let scene = self.screen["scenes"].as_array().unwrap().last().unwrap();
        format!(
            "{} {}",
            scene["status"].as_str().unwrap(),
            scene["ending"].as_str().unwrap_or_default()
        )
    }
}
