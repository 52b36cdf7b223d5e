//! One QuickJS, bounded by a count of operations. It has no files, network or processes.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::context::EvalOptions;
use rquickjs::{CatchResultExt, CaughtError, Coerced, Context, Ctx, Exception, Function, Runtime};
use serde_json::Value;

use super::modules::Modules;
use crate::base::words::brief;
use crate::marking::CaseResult;

/// The limit for one case or one turn. A call or a round of a loop is one operation.
pub const MAX_OPERATIONS: u64 = 20_000_000;
/// QuickJS calls the interrupt handler once in this many operations.
const OPERATIONS_PER_CHECK: u64 = 10_000;
const MEMORY_MB: usize = 128;
const STACK_BYTES: usize = 8 << 20;

pub struct Engine {
    context: Context,
    modules: Arc<Modules>,
    used: Rc<Cell<u64>>,
    allowed: Rc<Cell<u64>>,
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

/// Runs `runner.js`, and stores the function that answers questions as the global `__answer`.
fn install<'js>(
    ctx: Ctx<'js>,
    modules: &Arc<Modules>,
    used: &Rc<Cell<u64>>,
    allowed: &Rc<Cell<u64>>,
) -> rquickjs::Result<()> {
    let modules_to_resolve = Arc::clone(modules);
    let modules_to_compile = Arc::clone(modules);
    let used = Rc::clone(used);
    let allowed = Rc::clone(allowed);
    let resolve = Function::new(ctx.clone(), move |from: String, wanted: String| {
        modules_to_resolve.resolve(&from, &wanted)
    })?;
    let compile = Function::new(ctx.clone(), move |ctx: Ctx<'js>, file: String| {
        compile(&ctx, &modules_to_compile, &file)
    })?;
    let charge = Function::new(ctx.clone(), move |operations: u32| {
        used.set(used.get() + u64::from(operations));
        used.get() > allowed.get()
    })?;
    let runner: Function =
        ctx.eval_with_options(include_str!("runner.js"), non_strict_options("gridplay"))?;
    ctx.globals().set("__answer", runner.call::<_, Function>((resolve, compile, charge))?)
}

impl Engine {
    pub fn new(modules: &Arc<Modules>) -> Result<Self, CaseResult> {
        let used = Rc::new(Cell::new(0));
        let allowed = Rc::new(Cell::new(MAX_OPERATIONS));
        let start = || {
            let runtime = Runtime::new()?;
            let count = Rc::clone(&used);
            let limit = Rc::clone(&allowed);
            runtime.set_memory_limit(MEMORY_MB << 20);
            runtime.set_max_stack_size(STACK_BYTES);
            runtime.set_interrupt_handler(Some(Box::new(move || {
                count.set(count.get() + OPERATIONS_PER_CHECK);
                count.get() > limit.get()
            })));
            let context = Context::full(&runtime)?;
            context.with(|ctx| install(ctx, modules, &used, &allowed)).map(|()| context)
        };
        let context =
            start().map_err(|error| CaseResult::Failed(format!("JavaScript did not start: {error}")))?;
        Ok(Self { context, modules: Arc::clone(modules), used, allowed })
    }

    pub fn used(&self) -> u64 {
        self.used.get()
    }

    /// Calls the student's function, allowing it `operations`. `Question` in `runner.js` has the JSON fields.
    pub fn ask(&self, question: &Value, operations: u64) -> Result<Value, CaseResult> {
        self.used.set(0);
        self.allowed.set(operations);
        let reply = self.context.with(|ctx| {
            let called = ctx
                .globals()
                .get("__answer")
                .and_then(|answer: Function| answer.call::<_, String>((question.to_string(),)));
            called.catch(&ctx).map_err(|error| self.explain(&error))
        });
        if self.used() > operations {
            return Err(CaseResult::RanOut("It ran out of operations, as an endless loop does.".into()));
        }
        let mut reply: Value = serde_json::from_str(&reply?).unwrap_or_default();
        match reply["missing"].as_str() {
            Some(what) => Err(CaseResult::Missing(what.into())),
            None => Ok(reply.get_mut("answer").map(Value::take).unwrap_or_default()),
        }
    }

    fn explain(&self, error: &CaughtError) -> CaseResult {
        let (value, stack) = match error {
            CaughtError::Exception(exception) => (exception.as_value(), exception.stack()),
            CaughtError::Value(value) => (value, None),
            CaughtError::Error(error) => return CaseResult::Failed(error.to_string()),
        };
        let message = value.get::<Coerced<String>>().map(|text| text.0).unwrap_or_default();
        let place = stack.iter().flat_map(|stack| stack.lines()).find_map(|frame| self.student_place(frame));
        let description = format!("{}: {}", place.as_deref().unwrap_or("It threw"), brief(&message, 300));
        // With no memory left even for an error, QuickJS throws null.
        if value.is_null() || message.contains("out of memory") {
            CaseResult::RanOut(format!("It ran out of its {MEMORY_MB} MB of memory."))
        } else if message.contains("Maximum call stack") {
            CaseResult::RanOut(description)
        } else {
            CaseResult::Failed(description)
        }
    }

    /// `FILE:LINE`, from a frame such as `at f (FILE:LINE:COLUMN)`, if the file is the student's.
    fn student_place(&self, frame: &str) -> Option<String> {
        let frame = frame.trim().strip_prefix("at ")?;
        let place = frame
            .strip_suffix(')')
            .and_then(|frame| frame.split_once(" ("))
            .map_or(frame, |(_, place)| place);
        let (place, _column) = place.rsplit_once(':')?;
        self.modules.has(place.rsplit_once(':')?.0).then(|| place.into())
    }
}
