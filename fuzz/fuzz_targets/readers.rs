//! Fuzzes the reader that `READER` names: `script`, `emf` or `recording`.
#![no_main]

use std::sync::LazyLock;

use gridplay::fuzzing;

static READER: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("READER").as_deref() {
    Ok("emf") => fuzzing::emf,
    Ok("recording") => fuzzing::recording,
    _ => fuzzing::script,
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));
