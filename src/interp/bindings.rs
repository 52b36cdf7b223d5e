//! A session's variables and procedures.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Interpreter, OnFailure, Run, Silent};
use crate::base::encoding::Encoding;
use crate::base::source::Source;
use crate::lang::load::Script;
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
        Rc::new(LinkedScript {
            source,
            slots: names.iter().map(|name| self.slot(name)).collect(),
        })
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
        self.procedures
            .iter()
            .flatten()
            .find(|defined| *defined.procedure.name.text == *name)
            .cloned()
    }

    /// The variables that have a value, each with its name.
    pub fn named_variables(&self) -> impl Iterator<Item = (&str, &ScriptValue)> {
        self.slots
            .names
            .iter()
            .zip(&self.variables)
            .filter_map(|(name, value)| Some((&**name, value.as_ref()?)))
    }

    pub fn saved(&self) -> SavedBindings {
        let variables = self
            .named_variables()
            .map(|(name, value)| format!("let {name} = {value}\n"));
        let mut saved = SavedBindings {
            names: variables.collect(),
            defined_in: BTreeMap::new(),
        };
        for defined in self.procedures.iter().flatten() {
            let script = match &defined.linked.source.path {
                Some(path) => saved.defined_in.entry(path.clone()).or_default(),
                None => &mut saved.names,
            };
            *script += &format!("{}\n", Command::Define(Rc::clone(&defined.procedure)));
        }
        saved
    }

    /// The names that have a value, and those of procedures.
    pub fn known(&self) -> KnownNames {
        KnownNames {
            variables: self
                .named_variables()
                .map(|(name, _)| name.to_owned())
                .collect(),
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

/// Variables and procedures as they are stored: as scripts that make them again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SavedBindings {
    /// The variables, and the procedures that were typed.
    pub names: String,
    /// The other procedures, by their file, which decides what their paths mean and where they may
    /// write.
    #[serde(default)]
    pub defined_in: BTreeMap<PathBuf, String>,
}

impl SavedBindings {
    pub fn restore(&self, interpreter: &mut Interpreter) {
        let of_file =
            |(path, text): (&PathBuf, &String)| Source::of_file(path, text.clone(), Encoding::Utf8);
        let typed = Source::new("input", self.names.as_str(), 1);
        for script in self
            .defined_in
            .iter()
            .map(of_file)
            .chain([typed])
            .flat_map(Script::parse)
        {
            // Setting a variable and defining a procedure cannot fail.
            let _ = Run::new(interpreter, &mut Silent, OnFailure::Stop).script(&script);
        }
    }
}
