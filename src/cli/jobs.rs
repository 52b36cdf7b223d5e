//! Work on all cores, with a progress bar.

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::host::threads::STACK_BYTES;

/// Runs `work` in a pool of `threads` threads (0 means one for each core), with a progress bar of
/// `steps` steps. `work` may define the bar's key `remark`.
pub fn in_parallel<T: Send>(
    threads: usize,
    steps: usize,
    work: impl FnOnce(&ProgressBar) -> T + Send,
) -> Result<T, Problem> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .build();
    let pool = pool
        .map_err(|error| Problem::new(Cause::System, format!("cannot start the jobs: {error}")))?;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}  {remark}")
        .unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(steps as u64).with_style(style);
    let done = pool.install(|| work(&bar));
    bar.finish_and_clear();
    Ok(done)
}
