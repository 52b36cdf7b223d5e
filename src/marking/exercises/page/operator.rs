//! Makes the clicks and keys of one step, in the way that a page wants them.

use std::fmt;

use serde_json::{Value, json};

use super::snapshot::Snapshot;
use super::{Hints, Key, Tab, TabError, words};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::words::{brief, quoted};
use crate::space::{Cell, Cells};

/// What can be clicked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(Cell),
    /// The button with these words on it.
    Button(String),
    Selector(String),
    TextBox,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Click(Target),
    /// Types the step's letter.
    Type,
    Press(Key),
    /// Gives the page a moment, as for a box that gets the focus from a timer.
    Pause,
}

/// One thing that a player does, such as placing a piece. A `prompt()` is answered with its letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gesture {
    pub inputs: Vec<Input>,
    pub letter: Option<char>,
    /// Whether a message of the last step is closed first.
    pub closes_message: bool,
}

impl Gesture {
    pub fn click(target: Target) -> Self {
        Self {
            inputs: vec![Input::Click(target)],
            letter: None,
            closes_message: true,
        }
    }

    /// A click on the cell, and then the `inputs` with which this page takes a letter.
    pub fn place(letter: char, cell: Cell, inputs: &[Input]) -> Self {
        Self::enter(
            letter,
            &[&[Input::Click(Target::Cell(cell))], inputs].concat(),
        )
    }

    pub fn enter(letter: char, inputs: &[Input]) -> Self {
        Self {
            inputs: inputs.into(),
            letter: Some(letter),
            closes_message: true,
        }
    }
}

/// Says what a person has to do to repeat it.
impl fmt::Display for Gesture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = self.letter.unwrap_or_default();
        for (index, input) in self.inputs.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            match input {
                Input::Click(Target::Cell(cell)) => write!(f, "click {cell}"),
                Input::Click(Target::Button(name) | Target::Selector(name)) => {
                    write!(f, "click \"{}\"", brief(name, 40))
                }
                Input::Click(Target::TextBox) => f.write_str("click the text box"),
                Input::Type | Input::Press(Key::Character(_)) => write!(f, "type {letter}"),
                Input::Press(Key::Enter) => f.write_str("press Enter"),
                Input::Press(Key::Tab) => f.write_str("press Tab"),
                Input::Pause => f.write_str("wait"),
            }?;
        }
        if self.letter.is_some() && !self.inputs.contains(&Input::Type) {
            write!(f, ", answer {letter}")
        } else {
            Ok(())
        }
    }
}

pub struct Operator {
    pub tab: Box<dyn Tab>,
    pub hints: Hints,
    /// Decides the page's random numbers.
    pub seed: Seed,
    /// The button that leads from a title screen or from instructions to the grid.
    pub opener: Option<Target>,
    /// The label of the button that closes a message of the last step, which may be in the way of
    /// the next.
    pub(super) message_button: Option<String>,
    /// The buttons that were last seen.
    buttons: Vec<String>,
    /// Whether something has been done since the page was last looked at.
    pub(super) is_unobserved: bool,
}

impl Operator {
    pub fn new(tab: Box<dyn Tab>, hints: &Hints) -> Self {
        Self {
            tab,
            hints: hints.clone(),
            seed: Seed::default(),
            opener: None,
            message_button: None,
            buttons: Vec::new(),
            is_unobserved: false,
        }
    }

    /// Loads the page afresh, and goes on to its grid.
    pub fn load(&mut self) -> Result<(), TabError> {
        self.tab.load()?;
        if self.seed != Seed::default() {
            self.tab
                .evaluate(&format!("gridplayProbe.seedRandom({})", self.seed.0 as u32))?;
        }
        (self.message_button, self.is_unobserved) = (None, true);
        let all = self.hints.selectors();
        let selectors = json!({"cells": self.hints.cells, "counters": self.hints.counters()});
        if !all.is_empty()
            && let Value::String(wrong) = self
                .tab
                .evaluate(&format!("gridplayProbe.begin({selectors}, {})", json!(all)))?
        {
            return Err(TabError::Fatal(Problem::new(
                ErrorCode::Syntax,
                format!("{} in the hints is no CSS selector", quoted(&wrong)),
            )));
        }
        if let Some(opener) = self.opener.clone() {
            self.act(&Gesture::click(opener))?;
        }
        Ok(())
    }

    pub fn first_screen(&mut self) -> Result<Snapshot, TabError> {
        self.load()?;
        self.observe()
    }

    /// Makes a gesture as far as that is possible, and looks at the page.
    pub fn perform(&mut self, gesture: &Gesture) -> Result<Snapshot, TabError> {
        self.act(gesture)?;
        self.observe()
    }

    /// Makes a gesture without looking, which is several times as fast. It stops at a target that
    /// is not there or is covered, and then returns false.
    pub fn act(&mut self, gesture: &Gesture) -> Result<bool, TabError> {
        if let Some(label) = self
            .message_button
            .take()
            .filter(|_| gesture.closes_message)
        {
            // The next message will have the same button, which has to count as new again.
            self.buttons.retain(|other| *other != label);
            self.act(&Gesture::click(Target::Button(label)))?;
        }
        // A click ends the step before it by itself.
        if self.is_unobserved && !matches!(gesture.inputs.first(), Some(Input::Click(_))) {
            self.observe()?;
        }
        let mut ends_step = std::mem::replace(&mut self.is_unobserved, true);
        let mut answer = gesture.letter;
        for input in &gesture.inputs {
            match input {
                Input::Click(target) => {
                    let Some((x, y)) =
                        self.aim(target, answer.take(), std::mem::take(&mut ends_step))?
                    else {
                        return Ok(false);
                    };
                    self.tab.click(x, y)?;
                }
                Input::Type => self
                    .tab
                    .press(Key::Character(gesture.letter.unwrap_or_default()))?,
                Input::Press(key) => self.tab.press(*key)?,
                Input::Pause => drop(self.tab.evaluate("gridplayProbe.pause()")?),
            }
        }
        Ok(true)
    }

    /// Where to click on a target, if it can be clicked.
    fn aim(
        &mut self,
        target: &Target,
        answer: Option<char>,
        ends_step: bool,
    ) -> Result<Option<(f64, f64)>, TabError> {
        let target = match target {
            Target::Cell(cell) => {
                json!({"cell": Cells::ALL.iter().position(|other| other == *cell)})
            }
            Target::Button(label) => json!({ "button": label }),
            Target::Selector(selector) => json!({ "selector": selector }),
            Target::TextBox => json!("box"),
        };
        let point = self.tab.evaluate(&format!(
            "gridplayProbe.aim({target}, {}, {ends_step})",
            json!(answer)
        ))?;
        if ends_step {
            self.tab.log().dialogs.clear();
        }
        Ok(serde_json::from_value(point).ok())
    }

    /// Looks at the page after much more time than a step gets.
    pub fn observe_later(&mut self) -> Result<Snapshot, TabError> {
        self.tab.evaluate("gridplayProbe.linger()")?;
        self.observe()
    }

    /// Lets the page come to rest, and looks at it.
    pub fn observe(&mut self) -> Result<Snapshot, TabError> {
        let mut snapshot: Snapshot =
            serde_json::from_value(self.tab.evaluate("gridplayProbe.observe()")?).map_err(
                |error| TabError::Unreadable(format!("The page cannot be looked into: {error}.")),
            )?;
        self.is_unobserved = false;
        snapshot.dialogs = std::mem::take(&mut self.tab.log().dialogs);
        snapshot.appeared.extend_from_slice(&snapshot.dialogs);
        let earlier = std::mem::replace(&mut self.buttons, snapshot.buttons.clone());
        self.message_button = message_button(&snapshot, &earlier).cloned();
        Ok(snapshot)
    }
}

/// A button that was not among the `earlier` ones and says OK, or is the only way out of a box over
/// the grid.
fn message_button<'a>(snapshot: &'a Snapshot, earlier: &[String]) -> Option<&'a String> {
    let new: Vec<&String> = snapshot
        .buttons
        .iter()
        .filter(|label| !earlier.contains(label))
        .collect();
    match new[..] {
        // Beside a text box, OK sends what is typed there.
        _ if snapshot.has_box => None,
        [only] if snapshot.is_covered && !words::offers_new_game(only) => Some(only),
        _ => new.into_iter().find(|label| words::closes_message(label)),
    }
}
