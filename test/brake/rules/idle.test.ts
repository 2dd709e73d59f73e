import assert from "node:assert/strict";
import { NAMES, pass, story, times } from "../story";

describe("calls that do nothing", () => {
  const goodbyes = [
    (word) => `printf '%s\\n' 'Bye, ${word}'`,
    (word) => `Write-Host "完成 ${word}"`,
    (word) => `python3 -c "print('${word}')"`,
    (word) => `echo ${word} && true`,
  ];
  for (const goodbye of goodbyes) {
    it(`are stopped: ${goodbye("all")}`, () => {
      assert.equal(story(times(7, (i) => pass(goodbye(NAMES[i]), NAMES[i]))), "idle at 6, cycle at 7");
    });
  }

  const healthy = {
    "reading variables": (i) => pass(`echo $${NAMES[i]}`, NAMES[i]),
    "counting off a list": (i) => pass(`echo item ${i}`, `item ${i}`),
    "writing files": (i) => pass(`echo a > ${NAMES[i]}.txt`),
    "headings between work": (i) => [pass(`echo ${NAMES[i]}`, NAMES[i]), pass(`make ${NAMES[i]}`)],
  };
  for (const [kind, step] of Object.entries(healthy))
    it(`are not: ${kind}`, () => assert.equal(story(times(10, step)), ""));
});
