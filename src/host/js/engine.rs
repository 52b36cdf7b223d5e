//! One QuickJS, bounded by a [`Meter`]. It has no files, network or processes.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::context::EvalOptions;
use rquickjs::{CatchResultExt, CaughtError, Coerced, Context, Ctx, Exception, Function, Object, Runtime};
use serde_json::Value;

use super::meter::{Allowance, Meter};
use super::modules::Modules;
use super::reply::{Notes, Outcome, Reply};
use crate::base::words::brief;
use crate::marking::{CaseResult, PRINTED_LINES};

/// QuickJS calls the interrupt handler once in this many operations.
const OPERATIONS_PER_CHECK: u64 = 10_000;
const MEMORY_MB: usize = 128;
const STACK_BYTES: usize = 8 << 20;
const PRINTED_BYTES: usize = 2_000;
/// No program fills the memory to its last bytes with less work than this.
const WORK_TO_FILL_MEMORY: u64 = 100_000;

/// gridplay's own JavaScript, by the names that `runner.js` asks for.
const LIBRARIES: [(&str, &str); 9] = [
    ("question", super::QUESTION_JS),
    ("meter", include_str!("meter.js")),
    ("assert", include_str!("node/assert.js")),
    ("clone", include_str!("node/clone.js")),
    ("format", include_str!("node/format.js")),
    ("globals", include_str!("node/globals.js")),
    ("lacking", include_str!("node/lacking.js")),
    ("modules", include_str!("node/modules.js")),
    ("regexp", include_str!("node/regexp.js")),
];

pub struct Engine {
    context: Context,
    meter: Rc<RefCell<Meter>>,
    notes: Rc<RefCell<Notes>>,
    allowance: Allowance,
}

fn non_strict_options(file: &str) -> EvalOptions {
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(file.into());
    options
}

/// Compiles a file inside Node's module wrapper function. The wrapper adds no line above the text, so
/// line numbers in errors stay right.
fn compile<'js>(ctx: &Ctx<'js>, modules: &Modules, file: &str) -> rquickjs::Result<Function<'js>> {
    let text = modules.text(file).map_err(|why| Exception::throw_message(ctx, &why))?;
    let start = if file.ends_with(".json") {
        "module.exports = "
    } else if text.starts_with("#!") {
        "//"
    } else {
        ""
    };
    ctx.eval_with_options(
        format!("(function (exports, require, module, __filename, __dirname) {{{start}{text}\n}})"),
        non_strict_options(file),
    )
}

fn library<'js>(ctx: Ctx<'js>, name: String) -> rquickjs::Result<Function<'js>> {
    let text = LIBRARIES.iter().find(|(known, _)| *known == name).map_or("", |(_, text)| text);
    // In strict mode a metered method of strings gets `this` as it is, and not wrapped in an object.
    ctx.eval(text)
}

/// The functions of `Host` in `runner.js` that only take a note.
fn add_note_takers<'js>(host: &Object<'js>, notes: &Rc<RefCell<Notes>>) -> rquickjs::Result<()> {
    let ctx = host.ctx();
    let [for_print, for_lacking, for_stand_in, for_loaded] = [(); 4].map(|()| Rc::clone(notes));
    // Text with half of a surrogate pair cannot be read, and printing it must not be an error.
    let print = move |text: rquickjs::String<'js>| {
        let printed = &mut for_print.borrow_mut().printed;
        printed.push_str(&brief(&text.to_string().unwrap_or_default(), PRINTED_BYTES));
        printed.len() < PRINTED_BYTES && printed.matches('\n').count() <= PRINTED_LINES
    };
    let note_lacking = move |what: String| {
        for_lacking.borrow_mut().lacking.get_or_insert_with(|| brief(&what, 80).into());
    };
    host.set("print", Function::new(ctx.clone(), print)?)?;
    host.set("noteLacking", Function::new(ctx.clone(), note_lacking)?)?;
    host.set(
        "noteStandIn",
        Function::new(ctx.clone(), move || for_stand_in.borrow_mut().has_stand_in = true)?,
    )?;
    host.set("noteLoaded", Function::new(ctx.clone(), move || for_loaded.borrow_mut().is_loaded = true)?)
}

impl Engine {
    /// Each question that the engine is asked has `allowance` to itself.
    pub fn new(modules: &Arc<Modules>, allowance: Allowance) -> Result<Self, CaseResult> {
        let start = || {
            let meter = Rc::new(RefCell::new(Meter::new(allowance)));
            let runtime = Runtime::new()?;
            runtime.set_memory_limit(MEMORY_MB << 20);
            runtime.set_max_stack_size(STACK_BYTES);
            let engine = Self { context: Context::full(&runtime)?, meter, notes: Rc::default(), allowance };
            engine.context.with(|ctx| engine.install(ctx, modules))?;
            let meter = Rc::clone(&engine.meter);
            let must_stop = move || meter.borrow_mut().count_operations(OPERATIONS_PER_CHECK);
            runtime.set_interrupt_handler(Some(Box::new(must_stop)));
            rquickjs::Result::Ok(engine)
        };
        start().map_err(|error| CaseResult::Failed(format!("JavaScript did not start: {error}")))
    }

    /// Runs `runner.js`, and stores the function that answers questions as the global `__answer`.
    fn install<'js>(&self, ctx: Ctx<'js>, modules: &Arc<Modules>) -> rquickjs::Result<()> {
        let [to_resolve, to_compile] = [(); 2].map(|()| Arc::clone(modules));
        let meter = Rc::clone(&self.meter);
        let resolve = move |from: String, wanted: String| to_resolve.resolve(&from, &wanted);
        let compile = move |ctx: Ctx<'js>, file: String| compile(&ctx, &to_compile, &file);
        let charge = move |ctx: Ctx<'js>, work: f64, calls: u32, operations: u32| {
            let mut meter = meter.borrow_mut();
            meter.count_built_ins(u64::from(work as u32), calls.into());
            let must_stop = meter.count_operations(operations.into());
            if must_stop { Err(Exception::throw_range(&ctx, "out of operations")) } else { Ok(()) }
        };
        let host = Object::new(ctx.clone())?;
        host.set("resolve", Function::new(ctx.clone(), resolve)?)?;
        host.set("compile", Function::new(ctx.clone(), compile)?)?;
        host.set("library", Function::new(ctx.clone(), library)?)?;
        host.set("charge", Function::new(ctx.clone(), charge)?)?;
        add_note_takers(&host, &self.notes)?;
        let runner: Function = ctx.eval(include_str!("runner.js"))?;
        ctx.globals().set("__answer", runner.call::<_, Function>((host,))?)
    }

    /// The work of the last question.
    pub fn work(&self) -> u64 {
        self.meter.borrow().work()
    }

    /// Calls the student's function. `Question` in `question.js` has the JSON fields.
    pub fn ask(&self, question: &Value) -> Outcome {
        self.meter.replace(Meter::new(self.allowance));
        let reply = self.context.with(|ctx| {
            let called = ctx
                .globals()
                .get("__answer")
                .and_then(|answer: Function| answer.call::<_, String>((question.to_string(),)));
            match called.catch(&ctx) {
                Ok(reply) => serde_json::from_str(&reply).unwrap_or(Reply::Answer(Value::Null)),
                Err(error) => self.explain(&error),
            }
        });
        let verdict = self.meter.borrow_mut().verdict.take();
        Outcome { reply: verdict.unwrap_or(reply), notes: self.notes.take() }
    }

    fn explain(&self, error: &CaughtError) -> Reply {
        let (value, stack) = match error {
            CaughtError::Exception(exception) => (exception.as_value(), exception.stack()),
            CaughtError::Value(value) => (value, None),
            CaughtError::Error(error) => {
                return Reply::Threw { message: error.to_string(), stack: String::new() };
            }
        };
        let message = value.get::<Coerced<String>>().map(|text| text.0).unwrap_or_default();
        if message == "InternalError: out of memory" {
            Reply::RanOut(format!("It ran out of its {MEMORY_MB} MB of memory."))
        } else if value.is_null() && self.work() >= WORK_TO_FILL_MEMORY {
            // With no memory left even for an error, QuickJS throws null.
            Reply::RanOut(format!("It threw null, or ran out of its {MEMORY_MB} MB of memory."))
        } else {
            Reply::Threw { message, stack: stack.unwrap_or_default() }
        }
    }
}
