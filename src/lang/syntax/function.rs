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
            Self::Player => ("player(N)", "The cell of a maze's player."),
            Self::Goal => ("goal()", "The cell of the maze's goal, or `[]`."),
            Self::MazeBest => ("maze_best()", "The move that `maze hint` names, or `[]`."),
            Self::MazeSolution => ("maze_solution()", "The moves that `maze solve` finds, or `[]`."),
            Self::Random => ("random(A, B)", "A random number from A to B, both included. The seed decides it."),
            Self::Pick => ("pick(LIST)", "A random one of the items. The seed decides which."),
            Self::Len => ("len(LIST)", "The number of items, or of a text's characters."),
            Self::Abs => ("abs(N)", "The number without its sign."),
            Self::Min => ("min(A, B, ...)", "The least of the numbers, or of one list of them."),
            Self::Max => ("max(A, B, ...)", "The greatest of the numbers, or of one list of them."),
        };
        Form { usage, summary }
    }

    fn arity(self) -> RangeInclusive<usize> {
        match self {
            Self::Cells | Self::Player | Self::Pick | Self::Len | Self::Abs => 1..=1,
            Self::Glyph => 1..=2,
            Self::Random => 2..=2,
            Self::Min | Self::Max => 1..=usize::MAX,
            Self::Ship
            | Self::Legal
            | Self::Best
            | Self::Solution
            | Self::Outcome
            | Self::Cause
            | Self::Goal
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
