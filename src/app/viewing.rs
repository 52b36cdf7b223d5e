//! The viewer: stepping through a recording, a maze with its moves, or the present session.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::check::protocol::Download;
use super::protocol::{MazeChoice, Response};
use super::{Answered, App, as_list, warn};
use crate::base::budget::UNWATCHED;
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::export::steps::steps;
use crate::export::{AnnotatedSession, of_session, title};
use crate::files::MemoryFiles;
use crate::lang::ExportOptions;
use crate::lang::load::{load_maze, load_moves};
use crate::maze::{Maze, Part, emf};
use crate::recording::{Replay, free_name_beside, to_text};
use crate::session::{Action, Entry, Journal, Moves};
use crate::view::{StyledText, Tone};

/// One's own session is shown with a judgement of each move, unless it has more steps than this.
const MAX_REVIEWED_STEPS: usize = 300;

/// What the viewer shows. It has its own copy of the files, so that a reload shows the same.
#[derive(Clone, Serialize, Deserialize)]
pub enum Viewed {
    Session,
    Recording {
        name: String,
        text: String,
        /// Whether the viewer has made this file, to keep notes in.
        #[serde(default)]
        is_copy: bool,
    },
    Mazes {
        files: BTreeMap<String, String>,
        /// The names of each maze and of its moves.
        pairs: Vec<(String, String)>,
        chosen: usize,
        /// The part of the exercise that the person has chosen. Otherwise the files' names decide.
        part: Option<u8>,
    },
}

impl App {
    pub(super) fn view(&mut self, viewed: Viewed, response: &mut Response) -> Answered {
        let (journal, title) = match &viewed {
            Viewed::Session => (self.journal_in_view(), "This session"),
            Viewed::Recording { name, text, .. } => {
                let mut replay = Replay::new(std::io::Cursor::new(text.clone()), Path::new(name))
                    .map_err(as_list)?;
                let journal = replay.journal().map_err(as_list)?;
                warn(replay.cut_warning(), response);
                (journal, name.as_str())
            }
            Viewed::Mazes {
                files,
                pairs,
                chosen,
                part,
            } => {
                let pair = pairs.get(*chosen).ok_or_else(|| {
                    as_list(Problem::new(ErrorCode::NoMaze, "there is no such maze"))
                })?;
                let part = choose_part(files, pair, *part);
                let journal = play_pair(files, pair, part, response)?;
                let mazes = pairs.iter().map(|(_, moves)| moves.clone()).collect();
                response.maze_choice = Some(MazeChoice {
                    pairs: mazes,
                    chosen: *chosen,
                    part: part.number(),
                });
                (journal, pair.0.as_str())
            }
        };
        // In a lesson, the better move would be the task's answer.
        let is_own = matches!(viewed, Viewed::Session) && self.controller.course().is_none();
        let is_reviewed = is_own && journal.entries().len() <= MAX_REVIEWED_STEPS;
        let annotated = AnnotatedSession::of_journal(journal);
        response.steps =
            Some(steps(String::new(), &annotated, title, is_reviewed, UNWATCHED).map_err(as_list)?);
        self.viewed = Some((viewed, annotated.journal));
        Ok(())
    }

    pub(super) fn choose_maze(
        &mut self,
        chosen: usize,
        part: Option<u8>,
        response: &mut Response,
    ) -> Answered {
        let Some((Viewed::Mazes { files, pairs, .. }, _)) = self.viewed.clone() else {
            return Ok(());
        };
        self.view(
            Viewed::Mazes {
                files,
                pairs,
                chosen,
                part,
            },
            response,
        )
    }

    /// A script is shown as the recording that it makes, so that a reload need not run it again.
    pub(super) fn view_file(&mut self, path: &Path, response: &mut Response) -> Answered {
        let files = Rc::new(MemoryFiles::over(self.files.clone()));
        let annotated =
            AnnotatedSession::of_file(path, files, None, |warning| warn([warning], response))?;
        let text = to_text(&annotated.journal, None).map_err(as_list)?;
        let name = format!("{}.replay.yaml", title(path));
        self.view(
            Viewed::Recording {
                name,
                text,
                is_copy: false,
            },
            response,
        )
    }

    /// Notes are saved at once, in a copy, since the original may have comments or be a hand-in.
    pub(super) fn set_note(
        &mut self,
        step: usize,
        note: &str,
        response: &mut Response,
    ) -> Answered {
        let Some((viewed, journal)) = &self.viewed else {
            return Ok(());
        };
        let name = match viewed {
            Viewed::Recording {
                name,
                text,
                is_copy: true,
            } if self.known_files.get(name) == Some(text) => name.into(),
            Viewed::Recording { name, .. } => free_name_beside(&*self.files, Path::new(name)),
            Viewed::Session | Viewed::Mazes { .. } => {
                free_name_beside(&*self.files, Path::new("session.replay.yaml"))
            }
        };
        let text = to_text(&journal.with_note(step, note).0, None).map_err(as_list)?;
        self.files.insert(&name, text.clone().into());
        let name = name.to_string_lossy().into_owned();
        let saved = format!("The notes are saved in {name}, under Files.");
        response
            .log
            .extend(StyledText::of_line(Tone::Plain, saved).lines());
        self.view(
            Viewed::Recording {
                name,
                text,
                is_copy: true,
            },
            response,
        )
    }

    pub(super) fn export(
        &self,
        name: String,
        from: Option<usize>,
        to: Option<usize>,
        response: &mut Response,
    ) -> Answered {
        let (journal, game) = match &self.viewed {
            Some((_, journal)) => (journal.clone(), None),
            None => (self.journal_in_view(), Some(self.controller.game_in_view())),
        };
        let options = ExportOptions {
            from,
            to,
            game,
            ..ExportOptions::default()
        };
        let exported =
            of_session(&journal, Path::new(&name), options, UNWATCHED).map_err(as_list)?;
        warn(exported.warning, response);
        response.downloads.push(Download {
            name,
            bytes: exported.bytes,
        });
        Ok(())
    }

    /// Closes the viewer. With a `place`, play goes on after so many entries, and so many moves of
    /// the next entry.
    pub(super) fn take_over(&mut self, place: Option<(usize, usize)>) -> Answered {
        let (Some((_, whole)), Some((played, slides))) = (self.viewed.take(), place) else {
            return Ok(());
        };
        let mut journal = whole.filtered(|index| index < played);
        if slides > 0
            && let Some(Entry {
                action: Action::MazeMoves(moves, player),
                ..
            }) = whole.entries().get(played)
        {
            let made = moves.as_slice().iter().copied().take(slides).collect();
            journal.push(Entry::of(Action::MazeMoves(Moves::List(made), *player)));
        }
        self.begin_session(journal)
    }
}

fn choose_part(
    texts: &BTreeMap<String, String>,
    (maze, moves): &(String, String),
    chosen: Option<u8>,
) -> Part {
    let pasted_name = texts.get(maze).and_then(|text| emf::pasted_name(text));
    let mut names = [maze.as_str(), moves].into_iter().chain(pasted_name);
    chosen
        .and_then(Part::new)
        .or_else(|| names.find_map(Part::in_name))
        .unwrap_or(Part::IN_TURN)
}

fn play_pair(
    texts: &BTreeMap<String, String>,
    (maze, moves): &(String, String),
    part: Part,
    response: &mut Response,
) -> Answered<Journal> {
    let files = MemoryFiles::default();
    for name in [maze, moves] {
        files.insert(
            Path::new(name),
            texts.get(name).cloned().unwrap_or_default().into(),
        );
    }
    let (maze, warnings) = load_maze(&files, Path::new(maze)).map_err(as_list)?;
    warn(warnings, response);
    let (moves, warnings) = load_moves(&files, Path::new(moves)).map_err(as_list)?;
    warn(warnings, response);
    Ok(journal_of(maze, moves, part))
}

/// A maze and its moves, played as a part of the exercise says.
pub fn journal_of(maze: Maze, mut moves: Vec<Direction>, part: Part) -> Journal {
    if !part.has_many_moves() {
        moves.truncate(1);
    }
    let only_player = (!part.has_turns()).then(|| maze.turn());
    let mut journal = Journal::default();
    journal.push(Entry::of(Action::MazeLayout(Box::new(maze))));
    journal.push(Entry::of(Action::MazeMoves(
        Moves::List(moves.into()),
        only_player,
    )));
    journal
}
