//! Gives each name its slot, so that a run looks nothing up by its spelling.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::source::Span;
use crate::lang::program::Name;
use crate::lang::syntax::{CommandNode, StmtNode};

/// Interns names: each distinct name gets the next index, which is its slot.
#[derive(Clone, Default)]
pub struct Slots {
    by_name: FxHashMap<Rc<str>, u32>,
    pub names: Vec<Rc<str>>,
}

impl Slots {
    pub fn slot(&mut self, name: &str) -> u32 {
        if let Some(&slot) = self.by_name.get(name) {
            return slot;
        }
        let name = Rc::<str>::from(name);
        let slot = self.names.len() as u32;
        self.names.push(Rc::clone(&name));
        self.by_name.insert(name, slot);
        slot
    }
}

/// What changes during lowering: the slots of the names, and the depth of nesting.
#[derive(Default)]
pub struct LoweringState {
    pub globals: RefCell<Slots>,
    /// The variables of the procedure that is being lowered.
    pub locals: RefCell<Slots>,
    depth: Cell<usize>,
    /// The greatest depth reached since the current procedure began.
    pub max_depth: Cell<usize>,
}

impl LoweringState {
    pub fn name(&self, text: &str) -> Name {
        let mut globals = self.globals.borrow_mut();
        let global = globals.slot(text);
        Name {
            text: Rc::clone(&globals.names[global as usize]),
            global,
            local: self.locals.borrow().by_name.get(text).copied(),
        }
    }

    /// Runs `lower` one level of nesting deeper.
    pub fn nested<T>(&self, lower: impl FnOnce() -> T) -> T {
        let outside = self.depth.replace(self.depth.get() + 1);
        self.max_depth.set(self.max_depth.get().max(outside + 1));
        let lowered = lower();
        self.depth.set(outside);
        lowered
    }

    pub fn depth(&self) -> usize {
        self.depth.get()
    }
}

/// Calls `found` with each variable that these statements set, except inside a procedure that they
/// define.
pub fn for_each_assigned(statements: &[StmtNode], found: &mut impl FnMut(Span)) {
    for statement in statements {
        match &statement.command {
            CommandNode::Def(_) => continue,
            CommandNode::Let(name, _) | CommandNode::LetItem(name, _) => found(*name),
            CommandNode::For(node) => found(node.name),
            CommandNode::ExpectError(_, inner) => {
                for_each_assigned(std::slice::from_ref(inner), found)
            }
            CommandNode::KeywordOnly(_)
            | CommandNode::Moves { .. }
            | CommandNode::Place(..)
            | CommandNode::Remove(_)
            | CommandNode::Layout(_)
            | CommandNode::NewRandom(_)
            | CommandNode::NewPuzzle(_)
            | CommandNode::Autoplay(..)
            | CommandNode::Strategy(_)
            | CommandNode::Save(_)
            | CommandNode::MazeMoves { .. }
            | CommandNode::MazeMovesFrom(..)
            | CommandNode::MazeLoad(_)
            | CommandNode::MazeLayout(_)
            | CommandNode::MazeNew(_)
            | CommandNode::MazeSave(_)
            | CommandNode::MazeSolve(_)
            | CommandNode::Undo(_)
            | CommandNode::Redo(_)
            | CommandNode::Seed(_)
            | CommandNode::Note(_)
            | CommandNode::Record(_)
            | CommandNode::Source(_)
            | CommandNode::Help(_)
            | CommandNode::Expect(_)
            | CommandNode::Print(_)
            | CommandNode::Repeat(..)
            | CommandNode::If { .. }
            | CommandNode::While(..)
            | CommandNode::Suppose(_)
            | CommandNode::Task(_)
            | CommandNode::Call(_)
            | CommandNode::Prompt(_)
            | CommandNode::Return(_)
            | CommandNode::ReturnCondition(_)
            | CommandNode::Test(..) => {}
        }
        for block in statement.command.blocks() {
            for_each_assigned(block, found);
        }
    }
}
