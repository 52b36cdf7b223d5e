//! A session as one self-contained web page. Its script only draws what is computed here.

use serde::Serialize;

use super::{Aside, Story};
use crate::base::budget::{Interrupted, Watch};
use crate::base::grid::Coord;
use crate::base::words::brief;
use crate::maze::Maze;
use crate::recording::{Moment, Timeline};
use crate::session::{Action, Effect, Games};
use crate::space::{Review, Solver};
use crate::view::json::{self, RowCol};
use crate::view::{Scene, narrate};

/// `page/page.js` has the same shapes as type definitions.
#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    /// The walls and goal of each maze, once.
    mazes: Vec<Vec<String>>,
    steps: Vec<PageStep>,
    #[serde(skip)]
    loaded: Vec<Maze>,
}

#[derive(Serialize)]
struct PageStep {
    kind: &'static str,
    command: String,
    lines: Vec<String>,
    picture: PagePicture,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Remark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<PageTask>,
}

#[derive(Serialize)]
struct Remark {
    mistake: bool,
    text: String,
}

#[derive(Serialize)]
struct PageTask {
    hint: Option<String>,
    solution: String,
    /// The last step of the solution.
    end: usize,
}

#[derive(Serialize)]
struct PagePicture {
    /// The spaceship's board; or else the number of a maze.
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maze: Option<usize>,
    players: Vec<(char, RowCol)>,
    zone: Vec<RowCol>,
    wrecks: Vec<RowCol>,
    trails: Vec<(char, Vec<RowCol>)>,
    focus: RowCol,
    status: String,
    ending: Option<String>,
}

/// With `review`, each move is judged too.
pub fn page(story: &Story, title: &str, review: bool, watch: Watch) -> Result<String, Interrupted> {
    let timeline = Timeline::new(&story.journal);
    let mut page = Page { title, mazes: Vec::new(), steps: Vec::new(), loaded: Vec::new() };
    let opening = timeline.opening();
    page.add("start", "", Vec::new(), &opening, None);

    let (mut asides, mut open_tasks, mut solver) =
        (story.asides.iter().peekable(), Vec::new(), Solver::default());
    let mut games = &opening;
    for steps in 0..=timeline.moments.len() {
        while let Some((_, aside)) = asides.next_if(|(before, _)| *before == steps) {
            page.add_aside(aside, games, &mut open_tasks);
        }
        if let Some(moment) = timeline.moments.get(steps) {
            let judged = match moment.action {
                Action::Round(user_move, _) if review && moment.result.is_ok() => {
                    solver.review(&games.space.game, user_move, watch)?
                }
                _ => Review::Sound,
            };
            page.add_moment(moment).review =
                narrate::review(&judged).map(|text| Remark { mistake: judged != Review::Unjudged, text });
            games = &moment.games;
        }
    }
    Ok(page.html())
}

impl Page<'_> {
    fn add_moment(&mut self, Moment { action, result, games }: &Moment) -> &mut PageStep {
        let command = action.label();
        match (action, result) {
            (Action::Note(text), _) => self.add("note", "note", vec![text.to_string()], games, None),
            (_, Ok(effect)) => {
                self.add("command", &command, narrate::action(action, effect, games), games, Some(effect))
            }
            (_, Err(refusal)) => {
                self.add("refused", &command, vec![format!("Refused: {refusal}.")], games, None)
            }
        }
    }

    fn add_aside(&mut self, aside: &Aside, games: &Games, open_tasks: &mut Vec<usize>) {
        match aside {
            Aside::Answer { command, about, lines } => {
                self.add(
                    "answer",
                    command,
                    lines.clone(),
                    &Games { last_used: *about, ..games.clone() },
                    None,
                );
            }
            Aside::Task { text, hint, solution } => {
                let end = self.steps.len();
                open_tasks.push(end);
                self.add("task", "task", vec![text.clone()], games, None).task =
                    Some(PageTask { hint: hint.clone(), solution: solution.clone(), end });
            }
            Aside::TaskSolved => {
                let end = self.steps.len() - 1;
                if let Some(task) = open_tasks.pop().and_then(|step| self.steps[step].task.as_mut()) {
                    task.end = end;
                }
            }
        }
    }

    fn add(
        &mut self,
        kind: &'static str,
        command: &str,
        lines: Vec<String>,
        games: &Games,
        effect: Option<&Effect>,
    ) -> &mut PageStep {
        let picture = self.picture(games, effect);
        self.steps.push_mut(PageStep {
            kind,
            command: brief(command, 120).into(),
            lines,
            picture,
            review: None,
            task: None,
        })
    }

    fn picture(&mut self, games: &Games, effect: Option<&Effect>) -> PagePicture {
        let scene = Scene::new(games, games.last_used, effect);
        let (status, ending) = narrate::status(games, games.last_used);
        let board = scene.maze().is_none().then(|| games.space.game.board());
        let coords = |cells: &[Coord]| cells.iter().copied().map(RowCol::from).collect();
        PagePicture {
            rows: board.map(|board| board.rows()),
            maze: scene.maze().map(|maze| self.maze_number(maze)),
            players: scene
                .maze()
                .into_iter()
                .flat_map(Maze::players)
                .map(|(player, at)| (player.symbol(), RowCol::from(at)))
                .collect(),
            zone: board
                .into_iter()
                .flat_map(|board| board.blast_zone().iter())
                .map(|cell| RowCol::from(cell.coord()))
                .collect(),
            wrecks: coords(&scene.wrecks),
            trails: scene.trails.iter().map(|trail| (trail.mover, coords(&trail.cells))).collect(),
            focus: RowCol::from(scene.focus),
            status,
            ending,
        }
    }

    fn maze_number(&mut self, maze: &Maze) -> usize {
        self.loaded.iter().rposition(|known| known.has_walls_of(maze)).unwrap_or_else(|| {
            self.loaded.push(maze.clone());
            self.mazes.push(maze.rows_without_players());
            self.loaded.len() - 1
        })
    }

    fn html(&self) -> String {
        // With `<` escaped no text can end the script element, and the page sets all text as text.
        let data = json::escaped(self, |symbol| matches!(symbol, '<' | '>' | '&'));
        include_str!("page/page.html")
            .replacen("/* style */", include_str!("page/page.css"), 1)
            .replacen("/* script */", include_str!("page/page.js"), 1)
            .replacen("\"data\"</script>", &format!("{data}</script>"), 1)
    }
}
