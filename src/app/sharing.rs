//! Links, and copies of the app that open on a lesson.

use std::path::Path;

use super::protocol::{self, Response, Shared};
use super::{Answered, App, one};
use crate::export::pack::Pack;
use crate::lang::load::Script;
use crate::session::{Action, Picture};
use crate::space::Stage;
use crate::view::{StyledText, Tone, printable};

impl App {
    pub(super) fn share(&mut self, shared: Shared, response: &mut Response) -> Answered {
        let pack = match shared {
            Shared::Position => Pack::of_one("position.grid", self.position()),
            Shared::Game => Pack::of_one("game.replay.yaml", self.recording.texts(0).into_values().collect()),
            Shared::Lesson(script) => self.pack(&script, response)?,
        };
        response.text = serde_json::to_string(&pack).ok();
        Ok(())
    }

    pub(super) fn hand_out(
        &mut self,
        script: &protocol::ScriptFile,
        app: &str,
        response: &mut Response,
    ) -> Answered {
        response.text = Some(self.pack(script, response)?.in_app(app).map_err(one)?);
        Ok(())
    }

    fn pack(&self, script: &protocol::ScriptFile, response: &mut Response) -> Answered<Pack> {
        let script = Script::load(&*self.files, Path::new(&self.keep(script)))?;
        let (pack, _) = Pack::of_lesson(&script, self.files.clone()).map_err(one)?;
        response.log.extend(pack.files.keys().flat_map(|name| {
            StyledText::of_line(Tone::Plain, format_args!("Packed {}.", printable(name))).lines()
        }));
        Ok(pack)
    }

    /// A script that sets up the board in view.
    fn position(&self) -> String {
        let (games, strategy) =
            (&self.controller.snapshot.games, self.controller.free_play.session().strategy());
        let Some(maze) = games.maze_if(self.controller.game_in_view()) else {
            let start = if games.space.game.stage() == Stage::Play { "start\n" } else { "" };
            return format!(
                "{}\n{:#}\n{start}",
                Action::Strategy(strategy),
                Action::Layout(Box::new(*games.space.game.board()))
            );
        };
        format!("{:#}\n", std::fmt::from_fn(|f| Picture::whole(maze.rows()).print_after("maze layout", f)))
    }
}
