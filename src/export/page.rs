//! A session as one self-contained web page. Its script only draws what is computed here.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Aside, Story};
use crate::base::budget::Watch;
use crate::base::code::ErrorCode;
use crate::base::grid::Coord;
use crate::base::limits::PAGE_MB;
use crate::base::problem::Problem;
use crate::base::words::brief;
use crate::maze::Maze;
use crate::recording::{Moment, each_moment, opening};
use crate::session::{Action, Effect, Games};
use crate::space::{Review, Solver};
use crate::view::json::{self, RowCol};
use crate::view::{Scene, narrate};

/// Of a slide that turns more often, only the end is drawn.
const DRAWN_CORNERS: usize = 64;

/// The page is written as the session is played, so that nothing but its text grows.
/// `page/page.js` has the shapes of its data as type definitions.
struct Page {
    html: String,
    steps: usize,
    /// The walls and goal of each maze, once, with its number.
    mazes: FxHashMap<Vec<String>, usize>,
    maze_bytes: usize,
    last_maze: Option<(Maze, usize)>,
    tasks: Vec<PageTask>,
    open_tasks: Vec<usize>,
}

#[derive(Serialize)]
struct PageStep<'a> {
    kind: &'static str,
    command: &'a str,
    lines: Vec<String>,
    picture: PagePicture,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Remark>,
}

#[derive(Serialize)]
struct Remark {
    mistake: bool,
    text: String,
}

#[derive(Serialize)]
struct PageTask {
    step: usize,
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
pub fn page(story: &Story, title: &str, review: bool, watch: Watch) -> Result<String, Problem> {
    let frame = include_str!("page/page.html")
        .replacen("/* style */", include_str!("page/page.css"), 1)
        .replacen("/* script */", include_str!("page/page.js"), 1);
    let (head, tail) = frame.split_once("{\"data\"}").unwrap_or_default();
    let mut page = Page::new(format!("{head}{{\"title\":{},\"steps\":[", in_page(&title)));
    let (mut games, mut played) = (opening(&story.journal), 0);
    page.add("start", "", Vec::new(), &games, None, None)?;
    let (mut asides, mut solver) = (story.asides.iter().peekable(), Solver::default());
    each_moment(&story.journal, |moment| {
        while let Some((_, aside)) = asides.next_if(|(before, _)| *before == played) {
            page.add_aside(aside, &games)?;
        }
        let judged = match moment.action {
            Action::Round(user_move, _) if review && moment.result.is_ok() => {
                solver.review(&games.space.game, user_move, watch)?
            }
            _ => Review::Sound,
        };
        page.add_moment(
            &moment,
            narrate::review(&judged).map(|text| Remark { mistake: judged != Review::Unjudged, text }),
        )?;
        (games, played) = (moment.games, played + 1);
        Ok::<(), Problem>(())
    })?;
    for (_, aside) in asides {
        page.add_aside(aside, &games)?;
    }
    Ok(page.finish() + tail)
}

/// With `<` escaped no text can end the script element, and the page sets all text as text.
fn in_page(data: &impl Serialize) -> String {
    json::escaped(data, |symbol| matches!(symbol, '<' | '>' | '&'))
}

/// The ends of a path, and where it turns.
fn corners(cells: &[Coord]) -> Vec<RowCol> {
    let turns = cells.windows(3).filter(|three| three[0].row != three[2].row && three[0].col != three[2].col);
    let all: Vec<&Coord> =
        cells.first().into_iter().chain(turns.map(|three| &three[1])).chain(cells.last()).collect();
    all[all.len().saturating_sub(DRAWN_CORNERS)..].iter().map(|&&at| at.into()).collect()
}

impl Page {
    fn new(html: String) -> Self {
        let (steps, mazes, maze_bytes, last_maze, tasks, open_tasks) = Default::default();
        Self { html, steps, mazes, maze_bytes, last_maze, tasks, open_tasks }
    }

    fn add_moment(
        &mut self,
        Moment { action, result, games }: &Moment,
        review: Option<Remark>,
    ) -> Result<(), Problem> {
        let command = action.label();
        match (action, result) {
            (Action::Note(text), _) => self.add("note", "note", vec![text.to_string()], games, None, None),
            (_, Ok(effect)) => self.add(
                "command",
                &command,
                narrate::action(action, effect, games),
                games,
                Some(effect),
                review,
            ),
            (_, Err(refusal)) => {
                self.add("refused", &command, vec![format!("Refused: {refusal}.")], games, None, None)
            }
        }
    }

    fn add_aside(&mut self, aside: &Aside, games: &Games) -> Result<(), Problem> {
        match aside {
            Aside::Answer { command, about, lines } => self.add(
                "answer",
                command,
                lines.clone(),
                &Games { last_used: *about, ..games.clone() },
                None,
                None,
            ),
            Aside::Task { text, hint, solution } => {
                self.open_tasks.push(self.tasks.len());
                self.tasks.push(PageTask {
                    step: self.steps,
                    hint: hint.clone(),
                    solution: solution.clone(),
                    end: self.steps,
                });
                self.add("task", "task", vec![text.clone()], games, None, None)
            }
            Aside::TaskSolved => {
                if let Some(task) = self.open_tasks.pop() {
                    self.tasks[task].end = self.steps - 1;
                }
                Ok(())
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
        review: Option<Remark>,
    ) -> Result<(), Problem> {
        let step = PageStep {
            kind,
            command: &brief(command, 120),
            lines,
            picture: self.picture(games, effect),
            review,
        };
        self.html.extend([if self.steps == 0 { "" } else { "," }, &in_page(&step)]);
        self.steps += 1;
        if self.html.len() + self.maze_bytes > PAGE_MB << 20 {
            let message = format!("the page passes the limit of {PAGE_MB} MB at step {}", self.steps - 1);
            return Err(Problem::new(ErrorCode::Limit, message)
                .with_help("`gridplay replay FILE --step` shows a recording of any length"));
        }
        Ok(())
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
            trails: scene.trails.iter().map(|trail| (trail.mover, corners(&trail.cells))).collect(),
            focus: RowCol::from(scene.focus),
            status,
            ending,
        }
    }

    fn maze_number(&mut self, maze: &Maze) -> usize {
        if let Some((_, number)) = self.last_maze.as_ref().filter(|(last, _)| last.has_walls_of(maze)) {
            return *number;
        }
        let next = self.mazes.len();
        let number = *self.mazes.entry(maze.rows_without_players()).or_insert(next);
        if number == next {
            self.maze_bytes += maze.height() * (maze.width() + 3);
        }
        self.last_maze = Some((maze.clone(), number));
        number
    }

    fn finish(mut self) -> String {
        let mut mazes: Vec<_> = self.mazes.into_iter().collect();
        mazes.sort_by_key(|&(_, number)| number);
        self.html.extend(["],\"tasks\":", &in_page(&self.tasks), ",\"mazes\":["]);
        for (rows, number) in mazes {
            self.html.extend([if number == 0 { "" } else { "," }, &in_page(&rows)]);
        }
        self.html + "]}"
    }
}
