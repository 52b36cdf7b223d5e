//! `gridplay run`.

use super::args::RunArgs;
use super::scripts::is_stdin;
use super::usage_error;
use crate::base::problem::Warning;
use crate::base::source::Source;
use crate::host::{Disk, outputs};
use crate::interp::{Frontend, Interpreter, Run, Stop};
use crate::lang::check::files_read_by;
use crate::lang::load::Script;
use crate::terminal::prompt::is_interactive;
use crate::terminal::shell::Shell;
use crate::view::{StyledText, Tone, printable};

impl RunArgs {
    /// Whether commands come from standard input.
    pub fn reads_commands(&self) -> bool {
        self.interactive || self.files.iter().any(|path| is_stdin(path))
    }
}

pub fn run(args: &RunArgs, shell: &mut Shell) -> Result<(), Stop> {
    let has_inline = !args.inline.is_empty();
    let script_count = args.files.len() + usize::from(has_inline);
    if args.start.record.is_some() && script_count > 1 {
        usage_error("--record takes one script, because each script runs in a session of its own");
    }
    if args.interactive && (script_count > 1 || args.files.iter().any(|path| is_stdin(path))) {
        usage_error("-i takes one script, and reads standard input after it");
    }
    let files = args
        .files
        .iter()
        .map(|path| (!is_stdin(path)).then(|| Script::load(&Disk, path)));
    let inline =
        has_inline.then(|| Some(Script::parse(Source::new("-e", args.inline.join("\n"), 1))));
    if let (true, Some(file)) = (has_inline, args.files.last()) {
        let file = file.display();
        let mut warning =
            Warning::new(format!("-e runs in a fresh session, not in that of {file}"));
        warning.help = Some(format!("to go on from there, use `-e 'source {file}; …'`"));
        shell.warning(warning);
    }
    let names = args.files.iter().map(|path| path.to_string_lossy());
    for (script, name) in files.chain(inline).zip(names.chain(["-e".into()])) {
        shell.console.script = (script_count > 1).then(|| name.to_string());
        // After a failure the other scripts are still parsed, so that the worst status wins.
        let Ok(script) = shell.console.ok_or_report(script.transpose()) else {
            continue;
        };
        if shell.console.status == 0 || args.batch.keep_going {
            if script_count > 1 {
                let heading = format!("==> {} <==", printable(&name));
                shell
                    .console
                    .styled_remark(&StyledText::of_line(Tone::Strong, heading))?;
            }
            if args.start.force
                && let Some(script) = &script
            {
                // `--record --force` overwrites its file before the script reads anything, so the
                // script's inputs have to be protected now.
                for (path, _) in files_read_by(&script.source, &Disk) {
                    outputs::note_input(&path);
                }
            }
            let mut interpreter = args.start.batch_interpreter(args.batch)?;
            interpreter.assign(&args.variables.assignments);
            let result = match &script {
                Some(script) => {
                    Run::new(&mut interpreter, shell, args.batch.on_failure()).script(script)
                }
                None => shell.run_pipe(&mut interpreter, args.batch.on_failure()),
            };
            shell.console.report_if_failed(result);
            if args.interactive {
                return continue_at_prompt(&mut interpreter, args, shell);
            }
        }
    }
    Ok(())
}

/// `run -i`: reads more commands from standard input in the script's session.
fn continue_at_prompt(
    interpreter: &mut Interpreter,
    args: &RunArgs,
    shell: &mut Shell,
) -> Result<(), Stop> {
    if !is_interactive() {
        return shell.run_pipe(interpreter, args.batch.on_failure());
    }
    interpreter.outputs.autosave = args.saving.autosave();
    shell.console.format.quiet = false;
    shell.console.show(interpreter.session().games())?;
    shell.repl(interpreter)
}
