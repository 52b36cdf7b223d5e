//! `replay --step`: walks through a recording.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::buttons::{Button, button, letter};
use super::device::{Gesture, Screen, terminal_failed};
use super::layout::{self, Content};
use crate::base::problem::Problem;
use crate::base::words::brief;
use crate::recording::{Timeline, TimelineStep};
use crate::session::Action;
use crate::view::{Scene, StyledText, Tone, narrate, printable};

/// In steps a second.
const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 5.0, 10.0, 30.0];
/// The commands that are listed to either side of the present one.
const CONTEXT: usize = 2;

#[derive(Clone, Copy)]
enum Transport {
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

fn buttons() -> Vec<Button<Transport>> {
    vec![
        button(Gesture::Key(KeyCode::Left), "Back", Transport::Back),
        button(Gesture::Key(KeyCode::Right), "Next", Transport::Forward),
        button(Gesture::Key(KeyCode::Home), "First", Transport::First),
        button(Gesture::Key(KeyCode::End), "Last", Transport::Last),
        button(letter(' '), "Play/pause", Transport::PlayOrPause),
        button(letter('-'), "Slower", Transport::Slower),
        button(letter('+'), "Faster", Transport::Faster),
        button(letter('g'), "Go to", Transport::GoTo),
        button(letter('t'), "Take over from here", Transport::TakeOver),
        button(letter('q'), "Quit", Transport::Quit),
    ]
}

struct Viewer<'a> {
    timeline: &'a Timeline,
    /// How many steps have been played.
    step: usize,
    is_playing: bool,
    speed: usize,
    /// At its highest, the words are shown from their top.
    scrolled: usize,
    /// The digits of a step to go to, while they are typed.
    typed: Option<String>,
}

/// Returns the number of steps after which the user takes over, if they do.
pub fn view(timeline: &Timeline, title: &str) -> Result<Option<usize>, Problem> {
    let mut viewer =
        Viewer { timeline, step: 0, is_playing: false, speed: 2, scrolled: usize::MAX, typed: None };
    viewer.run(&mut Screen::open()?, &brief(title, 24)).map_err(terminal_failed)
}

impl Viewer<'_> {
    fn run(&mut self, screen: &mut Screen, title: &str) -> std::io::Result<Option<usize>> {
        let (opening, last) = (&self.timeline.opening, self.timeline.moments.len());
        loop {
            self.is_playing &= self.step < last;
            let moment = self.played().last();
            let games = moment.map_or(opening, |moment| &moment.games);
            let scene =
                Scene::new(games, games.last_used, moment.and_then(|moment| moment.result.as_ref().ok()));
            let content = Content {
                title,
                banner: None,
                games: Some((games, games.last_used)),
                scene: &scene,
                cursor: None,
                words: [self.steps(), self.message(), self.note()].into(),
                scrolled: self.scrolled,
                menu: Vec::new(),
                buttons: buttons(),
            };
            let (theme, mut places) = (screen.theme, None);
            screen.draw(|frame| places = Some(layout::draw(frame, content, theme)))?;

            let Some(input) =
                screen.input(self.is_playing.then(|| Duration::from_secs_f32(1.0 / SPEEDS[self.speed])))?
            else {
                self.step += 1;
                continue;
            };
            if self.type_step(input) {
                continue;
            }
            let shown_from = self.scrolled.min(places.as_ref().map_or(0, |places| places.overflow));
            self.scrolled = usize::MAX;
            match (places.and_then(|places| places.bar.pressed(input)), input) {
                (_, Gesture::Key(KeyCode::PageUp)) => self.scrolled = shown_from + layout::PAGE_LINES,
                (_, Gesture::Key(KeyCode::PageDown)) => {
                    self.scrolled = shown_from.saturating_sub(layout::PAGE_LINES)
                }
                (Some(Transport::Quit), _)
                | (_, Gesture::Ctrl('c' | 'd' | 'q') | Gesture::Key(KeyCode::Esc)) => {
                    return Ok(None);
                }
                (Some(Transport::TakeOver), _) => return Ok(Some(self.step)),
                (Some(Transport::Back), _) => self.go(self.step.saturating_sub(1)),
                (Some(Transport::Forward), _) => self.go(self.step + 1),
                (Some(Transport::First), _) => self.go(0),
                (Some(Transport::Last), _) => self.go(last),
                (Some(Transport::PlayOrPause), _) if self.step == last => {
                    (self.step, self.is_playing) = (0, true)
                }
                (Some(Transport::PlayOrPause), _) => self.is_playing = !self.is_playing,
                (Some(Transport::Slower), _) => self.speed = self.speed.saturating_sub(1),
                (Some(Transport::Faster), _) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
                (Some(Transport::GoTo), _) => self.typed = Some(String::new()),
                (None, _) => {}
            }
        }
    }

    fn played(&self) -> &[TimelineStep] {
        &self.timeline.moments[..self.step]
    }

    fn go(&mut self, step: usize) {
        (self.step, self.is_playing) = (step.min(self.timeline.moments.len()), false);
    }

    /// Returns whether the input was part of typing a step's number.
    fn type_step(&mut self, input: Gesture) -> bool {
        match (input, &mut self.typed) {
            (Gesture::Key(KeyCode::Char(digit @ '0'..='9')), typed) => {
                typed.get_or_insert_default().push(digit)
            }
            (Gesture::Key(KeyCode::Backspace), Some(typed)) => drop(typed.pop()),
            (Gesture::Key(key), Some(typed)) => {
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
        let (step, last, speed) = (self.step, self.timeline.moments.len(), SPEEDS[self.speed]);
        let mut text =
            StyledText::of_line(Tone::Strong, format_args!("Step {step} of {last}, {state} ({speed}/s)"));
        for (number, moment) in
            (1..).zip(&self.timeline.moments).skip(step.saturating_sub(CONTEXT + 1)).take(2 * CONTEXT + 1)
        {
            let (tone, pointer) = if number == step { (Tone::Accent, '>') } else { (Tone::Faint, '·') };
            text.line(tone, printable(&brief(&format!("{pointer} {number} {}", moment.action.label()), 26)));
        }
        text
    }

    /// The last one so far.
    fn note(&self) -> StyledText {
        let note = self
            .played()
            .iter()
            .rev()
            .find_map(|moment| if let Action::Note(text) = &moment.action { Some(text) } else { None });
        note.map(|text| StyledText::of_line(Tone::Caution, printable(text))).unwrap_or_default()
    }

    fn message(&self) -> StyledText {
        let (tone, words) = match (&self.typed, self.played().last()) {
            (Some(typed), _) => (Tone::Strong, format!("Go to step: {typed}_  (Enter goes, Esc cancels)")),
            (None, None | Some(TimelineStep { action: Action::Note(_), .. })) => {
                return StyledText::default();
            }
            (None, Some(TimelineStep { result: Err(refusal), .. })) => {
                (Tone::Bad, format!("Refused: {refusal}."))
            }
            (None, Some(TimelineStep { action, result: Ok(effect), games })) => {
                (Tone::Plain, narrate::action(action, effect, games).join(" "))
            }
        };
        StyledText::of_line(tone, printable(&words))
    }
}
