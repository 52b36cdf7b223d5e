//! The operators and the built-in variables, which the tree and the lowered program share.

use crate::base::words::vocabulary;

vocabulary! {
    pub enum Comparison {
        NotEqual = "!=",
        AtMost = "<=",
        AtLeast = ">=",
        Equal = "=",
        Less = "<",
        Greater = ">",
        In = "in",
    }
}

vocabulary! {
    pub enum Operator {
        Add = "+",
        Subtract = "-",
        Multiply = "*",
        Divide = "/",
        Remainder = "%",
    }
}

vocabulary! {
    /// A number of the game's status, which is also a built-in variable.
    pub enum Counter {
        Round = "round",
        Mines = "mines",
        Robots = "robots",
    }
}

impl Counter {
    /// The counter that a variable's name stands for. Unlike `from_name`, this is case-sensitive,
    /// as variables are.
    pub fn of_variable(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|counter| counter.name() == name)
    }
}
