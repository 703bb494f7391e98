#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER names the parser to feed"));

// The game catches its own panics, but libFuzzer's hook aborts before it can.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mudlark::fuzzing::feed(&PARSER, bytes));
