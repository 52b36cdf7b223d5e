//! The built-in functions: their names, usage lines and numbers of arguments.

use std::ops::RangeInclusive;

use super::form::Form;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::{counted, vocabulary};

vocabulary! {
    /// A built-in function. The interpreter holds the implementations.
    pub enum Function {
        Ship = "ship",
        Cells = "cells",
        Glyph = "glyph",
        Legal = "legal",
        Best = "best",
        Solution = "solution",
        Outcome = "outcome",
        Cause = "cause",
        Rows = "rows",
        RobotSteps = "robot_steps",
        Analysis = "analysis",
        CurrentStage = "current_stage",
        CurrentStrategy = "current_strategy",
        CurrentSeed = "current_seed",
        MazeRows = "maze_rows",
        MazeSize = "maze_size",
        MazeGlyph = "maze_glyph",
        MazePlayers = "maze_players",
        MazeTurn = "maze_turn",
        MazeWinner = "maze_winner",
        MazeLegal = "maze_legal",
        Player = "player",
        Goal = "goal",
        MazeBest = "maze_best",
        MazeSolution = "maze_solution",
        Random = "random",
        Pick = "pick",
        Len = "len",
        Abs = "abs",
        Min = "min",
        Max = "max",
        Sort = "sort",
        Reverse = "reverse",
        Join = "join",
        Split = "split",
        Text = "text",
        Number = "number",
        Map = "map",
        Keys = "keys",
        Absolute = "absolute",
    }
}

impl Function {
    #[rustfmt::skip]
    pub fn form(self) -> Form {
        let (usage, summary) = match self {
            Self::Ship => ("ship()", "Your ship's cell, or `[]` if it is not on the board."),
            Self::Cells => ("cells(GLYPH)", "The cells that show a glyph, such as `\"r\"`, in reading order."),
            Self::Glyph => ("glyph(ROW, COL)", "What a cell shows. One cell may stand for both numbers."),
            Self::Legal => ("legal()", "The letters of the moves that your ship can make. It is `[]` when you have to pass."),
            Self::Best => ("best()", "The move that `hint` names, or `[]` after the end."),
            Self::Solution => ("solution()", "The moves that `solve` finds, or `[]`."),
            Self::Outcome => ("outcome()", "`\"user\"`, `\"computer\"` or `\"draw\"`, and `\"none\"` before the end."),
            Self::Cause => ("cause()", "Why the game ended, as in JSON, and `\"none\"` before the end."),
            Self::Rows => ("rows()", "The board as a list of texts."),
            Self::RobotSteps => ("robot_steps()", "The robots' last turn, as pairs of cells."),
            Self::Analysis => ("analysis()", "A map with the `\"value\"` and `\"options\"` of `analyze`, as in JSON."),
            Self::CurrentStage => ("current_stage()", "`\"setup\"`, `\"play\"` or `\"end\"`."),
            Self::CurrentStrategy => ("current_strategy()", "The robots' strategy."),
            Self::CurrentSeed => ("current_seed()", "The seed."),
            Self::MazeRows => ("maze_rows()", "The maze as a list of texts."),
            Self::MazeSize => ("maze_size()", "`[rows, cols]`."),
            Self::MazeGlyph => ("maze_glyph(ROW, COL)", "What a cell shows, or `[]` outside the maze."),
            Self::MazePlayers => ("maze_players()", "The players' numbers."),
            Self::MazeTurn => ("maze_turn()", "The player to move."),
            Self::MazeWinner => ("maze_winner()", "The player on the goal, or `[]`."),
            Self::MazeLegal => ("maze_legal()", "The moves that are not blocked for the player to move."),
            Self::Sort => ("sort(LIST)", "The items in rising order. Lists go by their first items."),
            Self::Reverse => ("reverse(LIST)", "The items, or a text's characters, backwards."),
            Self::Join => ("join(LIST, TEXT)", "The items as one text, with TEXT between them."),
            Self::Split => ("split(TEXT, AT)", "The pieces between each AT. Without AT, the characters."),
            Self::Text => ("text(VALUE)", "The value as `print` shows it."),
            Self::Number => ("number(TEXT)", "The whole number that it spells, or `[]`."),
            Self::Map => ("map(PAIRS)", "A map, empty or from a list of `[KEY, VALUE]`."),
            Self::Keys => ("keys(MAP)", "The keys, in the order of insertion."),
            Self::Absolute => ("absolute(PATH)", "The path, taken from the current folder and not from the script's."),
            Self::Player => ("player(N)", "The cell of a maze's player."),
            Self::Goal => ("goal()", "The cell of the maze's goal, or `[]`."),
            Self::MazeBest => ("maze_best()", "The move that `maze hint` names, or `[]`."),
            Self::MazeSolution => ("maze_solution()", "The moves that `maze solve` finds, or `[]`."),
            Self::Random => ("random(A, B)", "A random number from A to B, both included. The seed decides it."),
            Self::Pick => ("pick(LIST)", "A random one of the items. The seed decides which."),
            Self::Len => ("len(LIST)", "The number of items, keys or characters."),
            Self::Abs => ("abs(N)", "The number without its sign."),
            Self::Min => ("min(A, B, ...)", "The least of the numbers, or of one list of them."),
            Self::Max => ("max(A, B, ...)", "The greatest of the numbers, or of one list of them."),
        };
        Form { usage, summary }
    }

    fn arity(self) -> RangeInclusive<usize> {
        match self {
            Self::Cells
            | Self::Player
            | Self::Pick
            | Self::Len
            | Self::Abs
            | Self::Sort
            | Self::Reverse
            | Self::Text
            | Self::Number
            | Self::Keys
            | Self::Absolute => 1..=1,
            Self::Glyph | Self::MazeGlyph | Self::Join | Self::Split => 1..=2,
            Self::Map => 0..=1,
            Self::Random => 2..=2,
            Self::Min | Self::Max => 1..=usize::MAX,
            Self::Ship
            | Self::Legal
            | Self::Best
            | Self::Solution
            | Self::Outcome
            | Self::Cause
            | Self::Goal
            | Self::Rows
            | Self::RobotSteps
            | Self::Analysis
            | Self::CurrentStage
            | Self::CurrentStrategy
            | Self::CurrentSeed
            | Self::MazeRows
            | Self::MazeSize
            | Self::MazePlayers
            | Self::MazeTurn
            | Self::MazeWinner
            | Self::MazeLegal
            | Self::MazeBest
            | Self::MazeSolution => 0..=0,
        }
    }

    pub fn check_arity(self, given: usize) -> Result<(), Problem> {
        if self.arity().contains(&given) {
            return Ok(());
        }
        let message = format!("`{self}` cannot take {}", counted(given, "argument"));
        Err(Problem::new(ErrorCode::Syntax, message)
            .with_help(format!("write `{}`", self.form().usage)))
    }
}
