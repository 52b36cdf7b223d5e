//! QuickJS as a library of this program. `web/app/quickjs.ts` is its counterpart in the browser.

use std::rc::Rc;

use cpu_time::ThreadTime;
use rquickjs::context::EvalOptions;
use rquickjs::{
    CatchResultExt, CaughtError, Coerced, Context, Ctx, Exception, Function, Object, Runtime,
};

use crate::base::problem::Problem;
use crate::host::runners::process::ProcessLimits;
use crate::marking::exercises::maze::javascript::{Ending, Engine, Host, Limits, MEMORY_MB};

const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy)]
pub struct QuickJs(ProcessLimits);

impl QuickJs {
    /// It fails only in a build without the feature `js`.
    pub fn new(limits: ProcessLimits) -> Result<Self, Problem> {
        Ok(Self(limits))
    }
}

impl Engine for QuickJs {
    fn ask(&self, host: Rc<Host>, question: &str) -> Ending {
        Instance::new(host).ask(question)
    }

    fn limits(&self) -> Limits {
        let ProcessLimits {
            timeout,
            is_interrupted,
        } = self.0;
        Limits {
            timeout,
            clock: || ThreadTime::now().as_duration(),
            is_interrupted,
        }
    }
}

/// One QuickJS, whose variables last from one question to the next.
pub struct Instance {
    context: rquickjs::Result<Context>,
    host: Rc<Host>,
}

impl Instance {
    pub fn new(host: Rc<Host>) -> Self {
        let start = || {
            let runtime = Runtime::new()?;
            runtime.set_memory_limit(MEMORY_MB << 20);
            runtime.set_max_stack_size(STACK_BYTES);
            let context = Context::full(&runtime)?;
            context.with(|ctx| install(&ctx, &host))?;
            let host = Rc::clone(&host);
            runtime.set_interrupt_handler(Some(Box::new(move || host.poll())));
            Ok(context)
        };
        Self {
            context: start(),
            host,
        }
    }

    /// Calls the student's function. `Question` in `question.js` has the JSON fields.
    pub fn ask(&self, question: &str) -> Ending {
        self.host.restart_meter();
        let context = match &self.context {
            Ok(context) => context,
            Err(error) => return failure(format!("JavaScript did not start: {error}")),
        };
        context.with(|ctx| {
            let called = ctx
                .globals()
                .get("__answer")
                .and_then(|answer: Function| answer.call((question,)));
            called
                .catch(&ctx)
                .map_or_else(|error| explain(&error), Ending::Returned)
        })
    }
}

/// Runs `runner.js`, and stores the function that answers questions as the global `__answer`.
fn install<'js>(ctx: &Ctx<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    let [
        for_resolve,
        for_compile,
        for_charge,
        for_print,
        for_lacking,
        for_stand_in,
        for_loaded,
    ] = [(); 7].map(|()| Rc::clone(host));
    let resolve = move |from: String, wanted: String| for_resolve.resolve(&from, &wanted);
    let compile = move |ctx: Ctx<'js>, file: String| compile(&ctx, &for_compile, &file);
    let library = |ctx: Ctx<'js>, name: String| ctx.eval::<Function<'js>, _>(Host::library(&name));
    let charge = move |ctx: Ctx<'js>, work: f64, calls: u32, operations: u32| {
        let must_stop = for_charge.charge(work, calls, operations);
        if must_stop {
            Err(Exception::throw_range(&ctx, "out of operations"))
        } else {
            Ok(())
        }
    };
    // Text with half of a surrogate pair cannot be read, and printing it must not be an error.
    let print =
        move |text: rquickjs::String<'js>| for_print.print(&text.to_string().unwrap_or_default());
    let functions = Object::new(ctx.clone())?;
    functions.set("resolve", Function::new(ctx.clone(), resolve)?)?;
    functions.set("compile", Function::new(ctx.clone(), compile)?)?;
    functions.set("library", Function::new(ctx.clone(), library)?)?;
    functions.set("charge", Function::new(ctx.clone(), charge)?)?;
    functions.set("print", Function::new(ctx.clone(), print)?)?;
    functions.set(
        "noteLacking",
        Function::new(ctx.clone(), move |what: String| {
            for_lacking.note_lacking(&what)
        })?,
    )?;
    functions.set(
        "noteStandIn",
        Function::new(ctx.clone(), move || for_stand_in.note_stand_in())?,
    )?;
    functions.set(
        "noteLoaded",
        Function::new(ctx.clone(), move || for_loaded.note_loaded())?,
    )?;
    let runner: Function = ctx.eval(Host::RUNNER)?;
    ctx.globals()
        .set("__answer", runner.call::<_, Function>((functions,))?)
}

fn compile<'js>(ctx: &Ctx<'js>, host: &Host, file: &str) -> rquickjs::Result<Function<'js>> {
    let source = host
        .source(file)
        .map_err(|why| Exception::throw_message(ctx, &why))?;
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(file.into());
    ctx.eval_with_options(source, options)
}

fn explain(error: &CaughtError) -> Ending {
    let (value, stack) = match error {
        CaughtError::Exception(exception) => (exception.as_value(), exception.stack()),
        CaughtError::Value(value) => (value, None),
        CaughtError::Error(error) => return failure(error.to_string()),
    };
    let message = value
        .get::<Coerced<String>>()
        .map(|text| text.0)
        .unwrap_or_default();
    Ending::Threw {
        message,
        stack: stack.unwrap_or_default(),
    }
}

fn failure(message: String) -> Ending {
    Ending::Threw {
        message,
        stack: String::new(),
    }
}
