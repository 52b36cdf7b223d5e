//! Files that are opened, dropped or unpacked.

use std::io::Cursor;
use std::path::Path;

use super::lessons::pack_lesson;
use super::protocol::{self, Response};
use super::{Answered, App, one};
use crate::base::budget::UNWATCHED;
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::export::AnnotatedSession;
use crate::export::pack::{PACK_VERSION, Pack};
use crate::export::steps::steps;
use crate::files::read_text;
use crate::interp::Unwatched;
use crate::lang::load::{FileKind, Script, load_maze, load_moves};
use crate::lang::syntax::Role;
use crate::lesson::{HandIn, Lesson};
use crate::recording::Replay;
use crate::session::{Action, Entry, Journal, Moves};
use crate::view::TranscriptItem;

/// One's own session is stepped through with a judgement of each move, unless it is longer.
const REVIEWED_STEPS: usize = 300;

impl App {
    pub(super) fn open_offered(&mut self, response: &mut Response) -> Answered {
        let mut names = Vec::new();
        for (name, bytes) in std::mem::take(&mut self.offered) {
            let source = read_text(Cursor::new(bytes), Path::new(&name), ErrorCode::Io).map_err(one)?;
            self.files.insert(Path::new(&name), source.text.into());
            names.push(name);
        }
        self.open(names, response)
    }

    pub(super) fn unpack(&mut self, pack: Pack, response: &mut Response) -> Answered {
        if pack.version > PACK_VERSION {
            return Err(one(Problem::new(ErrorCode::Io, "this was made by a newer gridplay")));
        }
        for (name, text) in pack.files {
            self.files.insert(Path::new(&name), text.into());
        }
        self.open(vec![pack.open], response)
    }

    /// A script goes before a recording, and that before a maze. The other files are there for it to read.
    pub(super) fn open(&mut self, names: Vec<String>, response: &mut Response) -> Answered {
        let of_kind = |kind| {
            names
                .iter()
                .filter(|name| FileKind::of(&*self.files, Path::new(name)) == kind)
                .cloned()
                .collect::<Vec<_>>()
        };
        let (scripts, recordings, emfs) =
            (of_kind(FileKind::Script), of_kind(FileKind::Recording), of_kind(FileKind::Maze));
        // Among several scripts, the one to open is one that no other names.
        let texts = self.files.texts(0);
        let is_named = |name: &&String| {
            scripts
                .iter()
                .any(|other| other != *name && texts.get(other).is_some_and(|text| text.contains(*name)))
        };
        let is_moves = |name: &&String| !emfs.is_empty() && load_moves(&*self.files, Path::new(name)).is_ok();
        match (scripts.iter().filter(|name| !is_moves(name)).min_by_key(is_named), recordings.first()) {
            (Some(name), _) => self.open_script(name, &recordings, response),
            (None, Some(name))
                if let (Some(course), Some(hand_in)) = (self.controller.course(), self.hand_in_at(name))
                    && hand_in.tries.iter().any(|one| course.has_lesson(&one.lesson)) =>
            {
                let told = self.continue_hand_in(name, hand_in, |key| course.has_lesson(key));
                match self.lesson.clone() {
                    Some(pack) => self.begin_lesson(pack, None)?,
                    None => self.controller.begin_lessons(
                        Lesson::built_in()?,
                        self.files.clone(),
                        None,
                        &Unwatched,
                    ),
                }
                self.controller.reply.insert(0, told);
                Ok(())
            }
            (None, Some(name)) => {
                if self.hand_in_at(name).is_some() {
                    warn(
                        [Warning::new(format!(
                            "{name} is a hand-in; to go on with it, open it together with its lesson, or while you are taking that lesson"
                        ))],
                        response,
                    );
                }
                let mut replay = Replay::open(&*self.files, Path::new(name)).map_err(one)?;
                let journal = replay.journal().map_err(one)?;
                warn(replay.cut_warning(), response);
                self.view(journal, name, vec![name.clone()], response)
            }
            (None, None) => self.open_maze(names, response),
        }
    }

    /// The tries in a file, if it is a hand-in that can be read.
    fn hand_in_at(&self, name: &str) -> Option<HandIn> {
        let text = String::from_utf8(self.files.bytes(Path::new(name))?).ok()?;
        HandIn::parse(&text, name).ok().filter(|hand_in| !hand_in.tries.is_empty())
    }

    /// A lesson goes on from the hand-ins among the `recordings` that were opened with it.
    fn open_script(&mut self, name: &str, recordings: &[String], response: &mut Response) -> Answered {
        let source = FileKind::Script.text(&*self.files, Path::new(name)).map_err(one)?;
        let has_task = crate::lang::tree(&source)
            .tokens
            .iter()
            .any(|token| token.role == Role::Command && source[token.span].eq_ignore_ascii_case("task"));
        if has_task && Script::load(&*self.files, Path::new(name)).is_ok() {
            // It is kept out of the editor, where its solutions would be in view.
            let pack = pack_lesson(&*self.files, name)?;
            let key = self.lesson_in(&pack)?.0.key;
            let told: Vec<_> = recordings
                .iter()
                .filter_map(|file| {
                    Some(self.continue_hand_in(file, self.hand_in_at(file)?, |other| *other == *key))
                })
                .collect();
            self.begin_lesson(pack, None)?;
            self.controller.reply.splice(..0, told);
            return Ok(());
        }
        response.script = Some(protocol::ScriptFile { name: name.into(), text: source.text });
        self.run(name)
    }

    /// In a session of its own, as `gridplay run` does.
    pub(super) fn run(&mut self, name: &str) -> Answered {
        let script = Script::load(&*self.files, Path::new(name))?;
        self.begin_session(Journal::default())?;
        self.controller.run(script.source.rewritten(script.source.text.clone()), &Unwatched);
        Ok(())
    }

    /// A maze by itself is played, and one with moves is stepped through. Moves alone are for the maze in play.
    fn open_maze(&mut self, names: Vec<String>, response: &mut Response) -> Answered {
        let (mut maze, mut moves) = (None, None);
        for name in &names {
            match (load_maze(&*self.files, Path::new(name)), load_moves(&*self.files, Path::new(name))) {
                (Err(problem), Err(other)) => {
                    return Err(one(if name.contains("moves") { other } else { problem }));
                }
                (as_maze, as_moves) => {
                    maze = maze.or(as_maze.ok().map(|(maze, warnings)| (maze, name, warnings)));
                    moves = moves.or(as_moves.ok().filter(|(moves, _)| !moves.is_empty()));
                }
            }
        }
        let (maze, title, warnings) = match (maze, self.controller.free_play.session().maze(), &moves) {
            (Some(opened), ..) => opened,
            (None, Some(present), Some(_)) => (present.clone(), &names[0], Vec::new()),
            (None, ..) => {
                return Err(one(Problem::new(ErrorCode::NoMaze, "there is no maze here")
                    .with_help("open a maze together with its moves")));
            }
        };
        warn(warnings, response);
        let mut journal = Journal::default();
        journal.push(Entry { action: Action::MazeLayout(Box::new(maze)), refused: false, generated: false });
        let Some((moves, warnings)) = moves else { return self.begin_session(journal) };
        warn(warnings, response);
        journal.push(Entry {
            action: Action::MazeMoves(Moves::List(moves.into()), None),
            refused: false,
            generated: false,
        });
        self.view(journal, &title.clone(), names, response)
    }

    pub(super) fn view(
        &mut self,
        journal: Journal,
        title: &str,
        names: Vec<String>,
        response: &mut Response,
    ) -> Answered {
        let annotated = AnnotatedSession::of_journal(journal);
        response.steps = Some(
            steps(
                String::new(),
                &annotated,
                title,
                annotated.journal.entries().len() <= REVIEWED_STEPS && names.is_empty(),
                UNWATCHED,
            )
            .map_err(one)?,
        );
        self.viewed = Some((annotated.journal, names));
        Ok(())
    }

    pub(super) fn take_over(&mut self, place: Option<(usize, usize)>) -> Answered {
        let Some((whole, names)) = self.viewed.take() else { return Ok(()) };
        for recording in
            names.iter().map(Path::new).filter(|name| FileKind::by_name(name) == Some(FileKind::Recording))
        {
            self.files.forget(recording);
        }

        let Some((played, slides)) = place else { return Ok(()) };
        let mut journal = whole.filtered(|index| index < played);
        if let Some(entry @ Entry { action: Action::MazeMoves(moves, player), .. }) =
            whole.entries().get(played).filter(|_| slides > 0)
        {
            let made = moves.as_slice().iter().copied().take(slides).collect();
            journal.push(Entry { action: Action::MazeMoves(Moves::List(made), *player), ..entry.clone() });
        }
        self.begin_session(journal)
    }
}

fn warn(warnings: impl IntoIterator<Item = Warning>, response: &mut Response) {
    response
        .log
        .extend(warnings.into_iter().flat_map(|warning| TranscriptItem::Warning(warning).to_text().lines()));
}
