//! `replay --step`: walks through a recording.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::buttons::{Button, button, letter};
use super::device::{Input, Screen, terminal_failed};
use super::layout::{self, Content, Text};
use crate::base::problem::Problem;
use crate::base::words::brief;
use crate::recording::{Frame, Timeline};
use crate::session::Action;
use crate::view::{Scene, Tone, narrate};

/// In steps a second.
const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 5.0, 10.0, 30.0];
/// The commands that are listed to either side of the present one.
const CONTEXT: usize = 2;

#[derive(Clone, Copy)]
enum Deed {
    Back,
    Forward,
    First,
    Last,
    PlayOrPause,
    Slower,
    Faster,
    GoTo,
    TakeOver,
    Quit,
}

const BUTTONS: [Button<Deed>; 10] = [
    button(Input::Key(KeyCode::Left), "Back", Deed::Back),
    button(Input::Key(KeyCode::Right), "Next", Deed::Forward),
    button(Input::Key(KeyCode::Home), "First", Deed::First),
    button(Input::Key(KeyCode::End), "Last", Deed::Last),
    button(letter(' '), "Play/pause", Deed::PlayOrPause),
    button(letter('-'), "Slower", Deed::Slower),
    button(letter('+'), "Faster", Deed::Faster),
    button(letter('g'), "Go to", Deed::GoTo),
    button(letter('t'), "Take over from here", Deed::TakeOver),
    button(letter('q'), "Quit", Deed::Quit),
];

struct Viewer<'a> {
    timeline: &'a Timeline,
    /// How many steps have been played.
    step: usize,
    is_playing: bool,
    speed: usize,
    /// The digits of a step to go to, while they are typed.
    typed: Option<String>,
}

/// Returns the number of steps after which the user takes over, if they do.
pub fn view(timeline: &Timeline, title: &str) -> Result<Option<usize>, Problem> {
    let mut viewer = Viewer { timeline, step: 0, is_playing: false, speed: 2, typed: None };
    viewer.run(&mut Screen::open()?, &brief(title, 24)).map_err(terminal_failed)
}

impl Viewer<'_> {
    fn run(&mut self, screen: &mut Screen, title: &str) -> std::io::Result<Option<usize>> {
        let (opening, last) = (self.timeline.opening(), self.timeline.frames.len());
        loop {
            self.is_playing &= self.step < last;
            let frame = self.played().last();
            let games = frame.map_or(&opening, |frame| &frame.games);
            let scene =
                Scene::new(games, games.last_used, frame.and_then(|frame| frame.result.as_ref().ok()));
            let (which, panel, message) = (games.last_used, self.panel(), &self.message());
            let content = Content {
                title,
                games,
                which,
                scene: &scene,
                cursor: None,
                panel,
                message,
                buttons: &BUTTONS,
            };
            let (theme, mut bar) = (screen.theme, None);
            screen.draw(|frame| bar = Some(layout::draw(frame, content, theme).1))?;

            let Some(input) =
                screen.input(self.is_playing.then(|| Duration::from_secs_f32(1.0 / SPEEDS[self.speed])))?
            else {
                self.step += 1;
                continue;
            };
            if self.type_step(input) {
                continue;
            }
            match (bar.and_then(|bar| bar.pressed(input)), input) {
                (Some(Deed::Quit), _) | (_, Input::Ctrl('c' | 'd' | 'q') | Input::Key(KeyCode::Esc)) => {
                    return Ok(None);
                }
                (Some(Deed::TakeOver), _) => return Ok(Some(self.step)),
                (Some(Deed::Back), _) => self.go(self.step.saturating_sub(1)),
                (Some(Deed::Forward), _) => self.go(self.step + 1),
                (Some(Deed::First), _) => self.go(0),
                (Some(Deed::Last), _) => self.go(last),
                (Some(Deed::PlayOrPause), _) if self.step == last => (self.step, self.is_playing) = (0, true),
                (Some(Deed::PlayOrPause), _) => self.is_playing = !self.is_playing,
                (Some(Deed::Slower), _) => self.speed = self.speed.saturating_sub(1),
                (Some(Deed::Faster), _) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
                (Some(Deed::GoTo), _) => self.typed = Some(String::new()),
                (None, _) => {}
            }
        }
    }

    fn played(&self) -> &[Frame] {
        &self.timeline.frames[..self.step]
    }

    fn go(&mut self, step: usize) {
        (self.step, self.is_playing) = (step.min(self.timeline.frames.len()), false);
    }

    /// Returns whether the input was part of typing a step's number.
    fn type_step(&mut self, input: Input) -> bool {
        match (input, &mut self.typed) {
            (Input::Key(KeyCode::Char(digit @ '0'..='9')), typed) => {
                typed.get_or_insert_default().push(digit)
            }
            (Input::Key(KeyCode::Backspace), Some(typed)) => drop(typed.pop()),
            (Input::Key(key), Some(typed)) => {
                let typed = std::mem::take(typed);
                self.typed = None;
                if key == KeyCode::Enter && !typed.is_empty() {
                    self.go(typed.parse().unwrap_or(usize::MAX));
                }
            }
            _ => return false,
        }
        true
    }

    fn panel(&self) -> Text {
        let state = if self.is_playing { "playing" } else { "paused" };
        let heading = format!(
            "Step {} of {}, {state} ({}/s)",
            self.step,
            self.timeline.frames.len(),
            SPEEDS[self.speed]
        );
        let mut panel = vec![(Tone::Strong, heading)];
        let listed = (1..)
            .zip(&self.timeline.frames)
            .skip(self.step.saturating_sub(CONTEXT + 1))
            .take(2 * CONTEXT + 1);
        panel.extend(listed.map(|(number, frame): (usize, _)| {
            let (tone, pointer) = if number == self.step { (Tone::Accent, '>') } else { (Tone::Faint, ' ') };
            (tone, brief(&format!("{pointer} {number} {}", frame.action.label()), 21).into_owned())
        }));
        let note = self
            .played()
            .iter()
            .rev()
            .find_map(|frame| if let Action::Note(text) = &frame.action { Some(text) } else { None });
        panel.extend(
            note.into_iter().flat_map(|text| [(Tone::Plain, String::new()), (Tone::Plain, text.to_string())]),
        );
        panel
    }

    fn message(&self) -> Text {
        match (&self.typed, self.played().last()) {
            (Some(typed), _) => {
                vec![(Tone::Strong, format!("Go to step: {typed}_  (Enter goes, Esc cancels)"))]
            }
            (None, None | Some(Frame { action: Action::Note(_), .. })) => Text::new(),
            (None, Some(Frame { result: Err(refusal), .. })) => {
                vec![(Tone::Bad, format!("Refused: {refusal}."))]
            }
            (None, Some(Frame { action, result: Ok(effect), games })) => {
                vec![(Tone::Plain, narrate::action(action, effect, games).join(" "))]
            }
        }
    }
}
