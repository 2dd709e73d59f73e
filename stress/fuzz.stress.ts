import "../test/fuzz/brake.test";
import "../test/fuzz/learning.test";
import "../test/fuzz/user-files.test";

process.env.FUZZ_RUNS ??= "5000";
