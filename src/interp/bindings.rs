//! A session's variables and procedures.

use std::rc::Rc;

use crate::base::source::Source;
use crate::lang::{Command, KnownNames, Name, Procedure, ScriptValue, Slots};

/// A script's source, with its names mapped to the slots of one interpreter's [`Bindings`].
pub struct LinkedScript {
    pub source: Rc<Source>,
    /// Indexed by a name's slot in the script, it gives that name's slot in the bindings.
    slots: Box<[u32]>,
}

impl LinkedScript {
    #[inline(always)]
    pub fn slot(&self, name: &Name) -> usize {
        self.slots[name.global as usize] as usize
    }
}

/// A procedure, with the script that defined it, through which the names in its body are resolved.
pub struct LinkedProcedure {
    pub procedure: Rc<Procedure>,
    pub linked: Rc<LinkedScript>,
}

/// The global variables and the procedures, both indexed by the slot of their name.
#[derive(Clone, Default)]
pub struct Bindings {
    slots: Slots,
    pub variables: Vec<Option<ScriptValue>>,
    pub procedures: Vec<Option<Rc<LinkedProcedure>>>,
}

impl Bindings {
    pub fn link(&mut self, source: Rc<Source>, names: &[Rc<str>]) -> Rc<LinkedScript> {
        Rc::new(LinkedScript { source, slots: names.iter().map(|name| self.slot(name)).collect() })
    }

    pub fn set(&mut self, name: &str, value: ScriptValue) {
        let slot = self.slot(name);
        self.variables[slot as usize] = Some(value);
    }

    /// The slot of `name`, which is allocated if the name is new.
    fn slot(&mut self, name: &str) -> u32 {
        let slot = self.slots.slot(name);
        self.variables.resize(self.slots.names.len(), None);
        self.procedures.resize(self.slots.names.len(), None);
        slot
    }

    /// A script that recreates all the variables and procedures.
    pub fn as_script(&self) -> String {
        let variables = self
            .slots
            .names
            .iter()
            .zip(&self.variables)
            .filter_map(|(name, value)| Some(format!("let {name} = {}\n", value.as_ref()?)));
        let procedures = self
            .procedures
            .iter()
            .flatten()
            .map(|defined| format!("{}\n", Command::Define(Rc::clone(&defined.procedure))));
        variables.chain(procedures).collect()
    }

    /// The names that have a value, and those of procedures.
    pub fn known(&self) -> KnownNames {
        let names = || self.slots.names.iter().map(|name| name.to_string());
        KnownNames {
            variables: names()
                .zip(&self.variables)
                .filter_map(|(name, value)| value.as_ref().and(Some(name)))
                .collect(),
            procedures: names()
                .zip(&self.procedures)
                .filter_map(|(name, defined)| defined.as_ref().and(Some(name)))
                .collect(),
        }
    }
}
