//! What the page is to show after a request: the lines for the log, and the screen.

use super::App;
use super::protocol::{Response, ScreenState};
use crate::controller::ANIMATED_MOVES;

use crate::maze::Maze;
use crate::session::Effect;
use crate::space::Event;
use crate::view::scene_data::SceneData;
use crate::view::{BoardSnapshot, TranscriptItem};

impl App {
    /// Adds the reply to the log. An error quotes its command only if the person typed that
    /// command.
    pub(super) fn tell(&mut self, is_gesture: bool, response: &mut Response) {
        for item in &mut self.controller.reply {
            if let TranscriptItem::Problem(problem) = item {
                problem.drop_shell_help();
            }
        }
        response.has_failed |= self.controller.has_failed();
        if is_gesture {
            return response.log.extend(self.controller.short_reply().lines());
        }
        for item in &self.controller.reply {
            match item {
                TranscriptItem::Boards { .. } => {}
                TranscriptItem::ClearScreen => {
                    response.clears_log = true;
                    response.log.clear();
                }
                _ => response.log.extend(item.to_text().lines()),
            }
        }
    }

    pub(super) fn show(&mut self, response: &mut Response) {
        let mut leading_up = std::mem::take(&mut self.controller.to_animate);
        let is_fresh = leading_up.pop().is_some();
        leading_up.drain(..leading_up.len().saturating_sub(ANIMATED_MOVES));

        let controller = &self.controller;
        let maze = controller.snapshot.games.maze_if(controller.game_in_view());
        let has_same_walls = |other: Option<&Maze>| {
            maze.zip(other)
                .is_some_and(|(maze, other)| maze.has_walls_of(other))
        };
        // The page has the walls of one maze only, so moves in an earlier maze are not animated.
        let is_move = |snapshot: &&BoardSnapshot| match &snapshot.effect {
            Some(Effect::MazeMoved(_)) => has_same_walls(snapshot.games.maze.as_ref()),
            Some(effect) => effect
                .space_events()
                .iter()
                .any(|event| matches!(event, Event::Moved { .. } | Event::Passed)),
            None => false,
        };
        let scenes = leading_up
            .iter()
            .filter(is_move)
            .map(|snapshot| (snapshot.scene(), snapshot))
            .chain([(controller.scene(), &controller.snapshot)])
            .map(|(scene, snapshot)| SceneData::new(&scene, &snapshot.games, |_| 0))
            .collect();
        let walls = maze
            .filter(|_| !has_same_walls(self.walls.as_ref()))
            .map(Maze::rows_without_players);
        if walls.is_some() {
            self.walls = maze.cloned();
        }

        response.screen = Some(ScreenState {
            title: controller.title(),
            banner: controller.banner(),
            instructions: controller.instructions().lines(),
            buttons: controller.buttons(),
            input_mode: controller.input_mode(),
            is_welcoming: controller.is_welcoming(),
            is_lesson: controller.course().is_some(),
            lesson_file: self.lesson.as_ref().map(|pack| pack.open.clone()),
            scenes,
            is_fresh,
            walls,
            hand_in: controller.offered_hand_in().map(String::from),
            steps_played: controller.free_play.journal().last_played().count(),
        });
    }
}
