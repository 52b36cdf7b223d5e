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

    pub fn procedure(&self, name: &str) -> Option<Rc<LinkedProcedure>> {
        self.procedures.iter().flatten().find(|defined| *defined.procedure.name.text == *name).cloned()
    }

    /// The variables that have a value, each with its name.
    pub fn named_variables(&self) -> impl Iterator<Item = (&str, &ScriptValue)> {
        self.slots
            .names
            .iter()
            .zip(&self.variables)
            .filter_map(|(name, value)| Some((&**name, value.as_ref()?)))
    }

    /// A script that recreates all the variables and procedures.
    pub fn as_script(&self) -> String {
        let variables = self.named_variables().map(|(name, value)| format!("let {name} = {value}\n"));
        let procedures = self
            .procedures
            .iter()
            .flatten()
            .map(|defined| format!("{}\n", Command::Define(Rc::clone(&defined.procedure))));
        variables.chain(procedures).collect()
    }

    /// The names that have a value, and those of procedures.
    pub fn known(&self) -> KnownNames {
        KnownNames {
            variables: self.named_variables().map(|(name, _)| name.to_owned()).collect(),
            procedures: self
                .procedures
                .iter()
                .flatten()
                .map(|defined| defined.procedure.name.text.to_string())
                .collect(),
            ..KnownNames::default()
        }
    }
}
