//! The errors about variables and procedures, worded alike by the interpreter and by `check`.

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::{Named, brief, counted, nearest, quoted};
use crate::lang::syntax::{Counter, Function};

pub fn unknown_variable<'a>(name: &str, set: impl Iterator<Item = &'a str>) -> Problem {
    let mut known: Vec<&str> = set.collect();
    known.extend(Counter::names());
    known.sort_unstable();
    let name = brief(name, 40);
    let help = match nearest(&name, known) {
        Some(suggestion) => format!("did you mean `${suggestion}`?"),
        None => format!("set it first: `let {name} = 0`"),
    };
    Problem::new(ErrorCode::Syntax, format!("unknown variable `${name}`")).with_help(help)
}

pub fn unknown_procedure<'a>(name: &str, defined: impl Iterator<Item = &'a str>) -> Problem {
    let mut known: Vec<&str> = defined.collect();
    known.extend(Function::names());
    known.sort_unstable();
    let help = match nearest(name, known) {
        Some(suggestion) => format!("did you mean `{suggestion}`?"),
        None => {
            "a `def` has to come before its first call; `help functions` lists the built-in ones"
                .to_owned()
        }
    };
    Problem::new(
        ErrorCode::Syntax,
        format!("unknown procedure {}", quoted(name)),
    )
    .with_help(help)
}

pub fn wrong_arity(name: &str, parameters: usize, given: usize) -> Problem {
    Problem::new(
        ErrorCode::Syntax,
        format!(
            "{} takes {}, and is given {given}",
            quoted(name),
            counted(parameters, "argument")
        ),
    )
}
