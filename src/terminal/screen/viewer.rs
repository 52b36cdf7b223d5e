//! `replay --step`: walks through a recording.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::buttons::{KeyButton, button, char_key};
use super::device::{FullScreen, InputEvent, terminal_failed};
use super::layout::{self, ScreenContent};
use crate::base::problem::Problem;
use crate::base::words::brief;
use crate::recording::{Step, Timeline, TimelineStep};
use crate::session::Action;
use crate::view::{Scene, StyledText, Tone, narrate, printable};

/// The playback speeds, in steps a second.
const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 5.0, 10.0, 30.0];
/// How many steps are listed before and after the current one.
const STEPS_AROUND: usize = 2;

#[derive(Clone, Copy)]
enum ViewerAction {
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

fn buttons() -> Vec<KeyButton<ViewerAction>> {
    vec![
        button(InputEvent::Key(KeyCode::Left), "Back", ViewerAction::Back),
        button(
            InputEvent::Key(KeyCode::Right),
            "Next",
            ViewerAction::Forward,
        ),
        button(InputEvent::Key(KeyCode::Home), "First", ViewerAction::First),
        button(InputEvent::Key(KeyCode::End), "Last", ViewerAction::Last),
        button(char_key(' '), "Play/pause", ViewerAction::PlayOrPause),
        button(char_key('-'), "Slower", ViewerAction::Slower),
        button(char_key('+'), "Faster", ViewerAction::Faster),
        button(char_key('g'), "Go to", ViewerAction::GoTo),
        button(char_key('t'), "Take over from here", ViewerAction::TakeOver),
        button(char_key('q'), "Quit", ViewerAction::Quit),
    ]
}

struct Viewer<'a> {
    timeline: &'a Timeline,
    /// How many steps have been played.
    step: usize,
    is_playing: bool,
    speed_index: usize,
    /// How many lines the panel's text is scrolled up from its end. `usize::MAX` shows its top.
    scrolled: usize,
    /// The digits of a step to go to, while they are typed.
    typed: Option<String>,
}

/// Returns the number of steps after which the user takes over, if they do.
pub fn view(timeline: &Timeline, title: &str) -> Result<Option<usize>, Problem> {
    let mut viewer = Viewer {
        timeline,
        step: 0,
        is_playing: false,
        speed_index: 2,
        scrolled: usize::MAX,
        typed: None,
    };
    viewer
        .run(&mut FullScreen::open()?, &brief(title, 24))
        .map_err(terminal_failed)
}

impl Viewer<'_> {
    fn run(&mut self, screen: &mut FullScreen, title: &str) -> std::io::Result<Option<usize>> {
        let opening = &self.timeline.opening;
        let last = self.timeline.steps.len();
        loop {
            self.is_playing &= self.step < last;
            let timeline_step = self.played().last();
            let games = timeline_step.map_or(opening, |timeline_step| &timeline_step.games);
            let scene = Scene::new(
                games,
                games.last_used,
                timeline_step.and_then(|timeline_step| timeline_step.result.as_ref().ok()),
            );
            let content = ScreenContent {
                title,
                banner: None,
                games: Some((games, games.last_used)),
                scene: &scene,
                cursor: None,
                paragraphs: [self.steps(), self.message(), self.note()].into(),
                scrolled: self.scrolled,
                menu: Vec::new(),
                buttons: buttons(),
            };
            let theme = screen.theme;
            let mut drawn = None;
            screen.draw(|frame| drawn = Some(layout::draw(frame, content, theme)))?;

            let Some(input) = screen.input(
                self.is_playing
                    .then(|| Duration::from_secs_f32(1.0 / SPEEDS[self.speed_index])),
            )?
            else {
                self.step += 1;
                continue;
            };
            if self.type_step(input) {
                continue;
            }
            let shown_from = self
                .scrolled
                .min(drawn.as_ref().map_or(0, |drawn| drawn.overflow));
            self.scrolled = usize::MAX;
            match (drawn.and_then(|drawn| drawn.bar.pressed(input)), input) {
                (_, InputEvent::Key(KeyCode::PageUp)) => {
                    self.scrolled = shown_from + layout::PAGE_LINES
                }
                (_, InputEvent::Key(KeyCode::PageDown)) => {
                    self.scrolled = shown_from.saturating_sub(layout::PAGE_LINES)
                }
                (Some(ViewerAction::Quit), _)
                | (_, InputEvent::Ctrl('c' | 'd' | 'q') | InputEvent::Key(KeyCode::Esc)) => {
                    return Ok(None);
                }
                (Some(ViewerAction::TakeOver), _) => return Ok(Some(self.step)),
                (Some(ViewerAction::Back), _) => self.go(self.step.saturating_sub(1)),
                (Some(ViewerAction::Forward), _) => self.go(self.step + 1),
                (Some(ViewerAction::First), _) => self.go(0),
                (Some(ViewerAction::Last), _) => self.go(last),
                (Some(ViewerAction::PlayOrPause), _) if self.step == last => {
                    self.step = 0;
                    self.is_playing = true;
                }
                (Some(ViewerAction::PlayOrPause), _) => self.is_playing = !self.is_playing,
                (Some(ViewerAction::Slower), _) => {
                    self.speed_index = self.speed_index.saturating_sub(1)
                }
                (Some(ViewerAction::Faster), _) => {
                    self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1)
                }
                (Some(ViewerAction::GoTo), _) => self.typed = Some(String::new()),
                (None, _) => {}
            }
        }
    }

    fn played(&self) -> &[TimelineStep] {
        &self.timeline.steps[..self.step]
    }

    fn go(&mut self, step: usize) {
        self.step = step.min(self.timeline.steps.len());
        self.is_playing = false;
    }

    /// Returns whether the input was part of typing a step's number.
    fn type_step(&mut self, input: InputEvent) -> bool {
        match (input, &mut self.typed) {
            (InputEvent::Key(KeyCode::Char(digit @ '0'..='9')), typed) => {
                typed.get_or_insert_default().push(digit)
            }
            (InputEvent::Key(KeyCode::Backspace), Some(typed)) => {
                typed.pop();
            }
            (InputEvent::Key(key), Some(typed)) => {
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

    fn steps(&self) -> StyledText {
        let state = if self.is_playing { "playing" } else { "paused" };
        let step = self.step;
        let last = self.timeline.steps.len();
        let speed = SPEEDS[self.speed_index];
        let mut text = StyledText::of_line(
            Tone::Strong,
            format_args!("Step {step} of {last}, {state} ({speed}/s)"),
        );
        for (number, timeline_step) in (1..)
            .zip(&self.timeline.steps)
            .skip(step.saturating_sub(STEPS_AROUND + 1))
            .take(2 * STEPS_AROUND + 1)
        {
            let (tone, pointer) = if number == step {
                (Tone::Accent, '>')
            } else {
                (Tone::Faint, '·')
            };
            text.line(
                tone,
                printable(&brief(
                    &format!("{pointer} {number} {}", timeline_step.step.action.label()),
                    26,
                )),
            );
        }
        text
    }

    /// The latest note among the steps played so far.
    fn note(&self) -> StyledText {
        let note = self.played().iter().rev().find_map(|timeline_step| {
            if let Action::Note(text) = &timeline_step.step.action {
                Some(text)
            } else {
                None
            }
        });
        note.map(|text| StyledText::of_line(Tone::Caution, printable(text)))
            .unwrap_or_default()
    }

    fn message(&self) -> StyledText {
        let (tone, words) = match (&self.typed, self.played().last()) {
            (Some(typed), _) => (
                Tone::Strong,
                format!("Go to step: {typed}_  (Enter goes, Esc cancels)"),
            ),
            (
                None,
                None
                | Some(TimelineStep {
                    step:
                        Step {
                            action: Action::Note(_),
                            ..
                        },
                    ..
                }),
            ) => {
                return StyledText::default();
            }
            (
                None,
                Some(TimelineStep {
                    result: Err(refusal),
                    ..
                }),
            ) => (Tone::Bad, format!("Refused: {refusal}.")),
            (
                None,
                Some(TimelineStep {
                    step: Step { action, .. },
                    result: Ok(effect),
                    games,
                }),
            ) => (
                Tone::Plain,
                narrate::action(action, effect, games).join(" "),
            ),
        };
        StyledText::of_line(tone, printable(&words))
    }
}
