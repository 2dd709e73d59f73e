import "../test/fuzz.test";

process.env.FUZZ_RUNS ??= "5000";
