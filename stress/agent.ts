// One busy session. It hands its payloads to the hook's own code, since 100,000 starts of Node would take hours.
import { runHook } from "../src/features/live/hook";
import { contextOf, HookedSession } from "../test/support/scenario";

async function work(id, rounds, events) {
  const session = new HookedSession(undefined, id, process.cwd());
  const step = async (command, response) => {
    const payload = session.payload("PostToolBatch", HookedSession.step(command, response));
    const print = (reply) => console.log(JSON.stringify(contextOf(JSON.parse(reply)) ?? reply));
    await runHook(
      "claude",
      () => payload,
      print,
      () => import("../src/features/gate/main"),
    );
  };
  for (let round = 0; round < rounds; round++) {
    for (let i = 0; i < events - 3; i++) await step(`touch ${id}-${round}-${i}`, `made ${round} ${i}`);
    for (let i = 0; i < 3; i++) await step(`make ${id}-${round}`, "Exit code 2\nerror: no rule to make target");
  }
}

work(process.argv[2], Number(process.argv[3]), Number(process.argv[4]));
