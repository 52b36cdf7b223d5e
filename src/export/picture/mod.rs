//! A position as an SVG or a PNG, and a game as a GIF.
//!
//! This file chooses the scenes. `artist` makes a `drawing` of each with its `pen`, in the app's
//! `style`. `canvas` turns that into pixels, which `encode` stores.

mod artist;
mod canvas;
mod drawing;
mod encode;
mod font;
mod pen;
mod style;

use crate::base::budget::Watch;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::limits::ANIMATED_MOVES;
use crate::base::problem::{Problem, Warning};
use crate::interp::Exported;
use crate::recording::{TimelineStep, each_step, opening};
use crate::session::{Action, Effect, GameKind, Games, Journal};
use crate::view::{Scene, narrate};
use artist::{Artist, Caption};
use encode::Animation;

// How long things stay in view, in hundredths of a second.
const ROBOT_DELAY: u16 = 25;
const STEP_DELAY: u16 = 80;
const SETUP_DELAY: u16 = 30;
const END_DELAY: u16 = 250;
const DELAY_PER_LETTER: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Still {
    Svg,
    Png,
}

/// The last step that changed what is to be seen, and the latest note since.
struct Slide {
    opening: Games,
    step: Option<TimelineStep>,
    note: Option<String>,
}

impl Slide {
    fn of(opening: Games) -> Self {
        Self {
            opening,
            step: None,
            note: None,
        }
    }

    /// Goes on to a step. Returns whether that shows, as `seed` and `strategy` do not.
    fn advance(&mut self, step: TimelineStep) -> bool {
        match (&step.step.action, &step.result) {
            (Action::Note(text), _) => self.note = Some(text.to_string()),
            (_, Ok(Effect::Nothing)) => return false,
            _ => (self.step, self.note) = (Some(step), None),
        }
        true
    }

    fn games(&self) -> &Games {
        self.step.as_ref().map_or(&self.opening, |step| &step.games)
    }

    fn scene(&self) -> Scene {
        let opening = || Scene::new(&self.opening, self.opening.last_used, None);
        self.step.as_ref().map_or_else(opening, TimelineStep::scene)
    }

    /// In an animation the robots' steps are seen, and would be gone before they could be read.
    fn caption(&self, is_still: bool) -> Caption {
        let (status, ending) = narrate::status(self.games(), self.games().last_used);
        let command = self.step.as_ref().map(|step| match &step.result {
            Err(_) => format!("Refused: {}", step.label()),
            Ok(_) if is_still => step.label(),
            Ok(_) => step.step.action.label(),
        });
        Caption {
            command: command.unwrap_or_default(),
            status,
            ending,
            note: self.note.clone(),
        }
    }
}

/// The last position of a game, or else of the game that was played last.
pub fn still(
    journal: &Journal,
    game: Option<GameKind>,
    format: Still,
) -> Result<Exported, Problem> {
    let mut slide = Slide::of(opening(journal).0);
    each_step(journal, |step| {
        slide.advance(step);
        Ok::<(), Problem>(())
    })?;
    if let Some(last_used) = game.filter(|&game| game != slide.games().in_view()) {
        slide = Slide::of(Games {
            last_used,
            ..slide.games().clone()
        });
    }
    let mut artist = Artist::new(true);
    let drawing = artist.draw(&slide.scene(), &slide.caption(true))?;
    let bytes = match format {
        Still::Svg => drawing.to_svg().into(),
        Still::Png => encode::png(&drawing).map_err(encoding_failed)?,
    };
    Ok(exported(bytes, &artist))
}

/// The steps after the step `first`.
pub fn animation(journal: &Journal, first: usize, watch: Watch) -> Result<Exported, Problem> {
    check_length(journal, first)?;
    let mut film = Film {
        artist: Artist::new(false),
        animation: None,
        caption: Caption::default(),
    };
    let mut slide = Slide::of(opening(journal).0);
    each_step(journal, |step| {
        watch()?;
        if step.step.number == first + 1 {
            film.show(&slide, STEP_DELAY)?;
        }
        let is_in_range = step.step.number > first;
        let is_placing = matches!(step.step.action, Action::Place(..) | Action::Remove(_));
        let is_note = matches!(step.step.action, Action::Note(_));
        match slide.advance(step) && is_in_range {
            true if is_note => film.show(&slide, 0),
            true if is_placing => film.show(&slide, SETUP_DELAY),
            true => film.play(&slide),
            false => Ok(()),
        }
    })?;
    if film.animation.is_none() {
        film.show(&slide, 0)?;
    }
    let Film {
        artist, animation, ..
    } = film;
    let bytes = animation
        .map(|animation| animation.finish(END_DELAY))
        .transpose();
    Ok(exported(
        bytes.map_err(encoding_failed)?.unwrap_or_default(),
        &artist,
    ))
}

fn check_length(journal: &Journal, first: usize) -> Result<(), Problem> {
    let mut moves = 0;
    for (fitting, entry) in (first..).zip(journal.entries().iter_from(first)) {
        moves += match &entry.action {
            Action::MazeMoves(list, _) => list.as_slice().len(),
            _ => 1,
        };
        if moves > ANIMATED_MOVES {
            let help = if fitting > first {
                format!("choose a range, such as `--from {first} --to {fitting}`")
            } else {
                format!(
                    "step {} alone has more, so choose a range without it, with `--from N` and `--to N`",
                    first + 1
                )
            };
            let message = format!("an animation is limited to {ANIMATED_MOVES} steps and moves");
            return Err(Problem::new(ErrorCode::Limit, message).with_help(help));
        }
    }
    Ok(())
}

struct Film {
    artist: Artist,
    animation: Option<Animation>,
    /// The words that are in view.
    caption: Caption,
}

impl Film {
    /// Shows a step bit by bit: each move of a list, and each robot's step.
    fn play(&mut self, slide: &Slide) -> Result<(), Problem> {
        let Some(step) = &slide.step else {
            return Ok(());
        };
        let mut moves = step.single_moves().peekable();
        if moves.peek().is_some() {
            return moves.try_for_each(|single| {
                self.show(
                    &Slide {
                        step: Some(single),
                        ..Slide::of(Games::default())
                    },
                    STEP_DELAY,
                )
            });
        }
        let caption = Caption {
            command: step.step.action.label(),
            note: None,
            ..self.caption.clone()
        };
        for scene in Scene::leading_up_to(&step.games, step.result.as_ref().ok()) {
            self.add(&scene, caption.clone(), ROBOT_DELAY)?;
        }
        self.show(slide, STEP_DELAY)
    }

    /// A note stays for longer, so that it can be read.
    fn show(&mut self, slide: &Slide, delay: u16) -> Result<(), Problem> {
        let letters = slide
            .note
            .as_ref()
            .map_or(0, |note| note.chars().count().clamp(20, 250));
        self.add(
            &slide.scene(),
            slide.caption(false),
            delay + (letters * DELAY_PER_LETTER) as u16,
        )
    }

    fn add(&mut self, scene: &Scene, caption: Caption, delay: u16) -> Result<(), Problem> {
        let drawing = self.artist.draw(scene, &caption)?;
        match &mut self.animation {
            Some(animation) => animation.add(drawing, delay),
            None => self.animation = Some(Animation::new(drawing, delay)),
        }
        self.caption = caption;
        Ok(())
    }
}

fn exported(bytes: Vec<u8>, artist: &Artist) -> Exported {
    let why = |symbol| format!("a note is left out of the picture, whose font lacks {symbol:?}");
    Exported {
        bytes,
        warning: artist.missing.map(|symbol| Warning::new(why(symbol))),
    }
}

fn encoding_failed(error: impl std::fmt::Display) -> Problem {
    Problem::new(
        Cause::System,
        format!("the picture cannot be encoded: {error}"),
    )
}
