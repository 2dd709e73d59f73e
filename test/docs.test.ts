import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { registerCommands } from "../src/cli/commands";
import { SETTINGS } from "../src/store/settings/config";
import { STOP_RULES } from "../src/brake/rules";
import { ROOT, Sandbox } from "./support/sandbox";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const filesIn = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const codeIn = (text) => all(text, /`([^`]+)`/g);
const sorted = (items) => [...new Set(items)].sort();

const PAGES = ["README.md", "CHANGELOG.md", ...filesIn("docs"), ...filesIn("media/walkthrough")];
const { contributes } = JSON.parse(read("package.json"));
const english = JSON.parse(read("package.nls.json"));

/** The cells of each table row that opens with code. */
function rowsOf(text) {
  return all(text, /^\| (`.*) \|$/gm).map((row) => row.split(" | ").map((cell) => cell.trim()));
}

function sectionOf(file, heading) {
  return read(file).split(`\n## ${heading}\n`)[1].split("\n## ")[0];
}

describe("the manual", () => {
  it("links only to files and headings that exist", () => {
    const anchorOf = (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-");
    const broken = PAGES.flatMap((page) =>
      all(read(page), /\]\((?!https:)([^)]+)\)/g)
        .filter((link) => {
          const [path, anchor] = link.split("#");
          const file = path ? join(dirname(page), path) : page;
          if (!existsSync(join(ROOT, file))) return true;
          return (
            anchor &&
            !all(read(file), /^#+ (.*)/gm)
              .map(anchorOf)
              .includes(anchor)
          );
        })
        .map((link) => `${page}: ${link}`),
    );
    assert.deepEqual(broken, []);
  });

  it("lists every page in the README", () => {
    assert.deepEqual(sorted(all(read("README.md"), /\]\((docs\/[\w-]+\.md)/g)), filesIn("docs").sort());
  });

  it("lists every setting with its default", () => {
    const listed = rowsOf(read("docs/configuration.md")).flatMap(([names, defaults]) =>
      codeIn(names).map((name, index) => [name, JSON.parse(codeIn(defaults)[index])]),
    );
    const real = Object.entries(SETTINGS).map(([name, setting]) => [name, setting.default]);
    assert.deepEqual(Object.fromEntries(listed), Object.fromEntries(real));
    assert.deepEqual(
      sorted(all(read("docs/configuration.md"), /`(agentBrake\.[\w.]+)`/g)),
      Object.keys(contributes.configuration.properties).sort(),
    );
  });

  it("gives the default wherever a number stands beside a setting", () => {
    const numbers = PAGES.flatMap((page) => [...read(page).matchAll(/(\d+)\s+\(`(\w+)`\)/g)]);
    assert.notEqual(numbers.length, 0);
    for (const [, number, name] of numbers) assert.equal(Number(number), SETTINGS[name]?.default, name);
  });

  it("lists every stop rule with its reason", () => {
    assert.deepEqual(
      sorted(rowsOf(sectionOf("docs/stops.md", "Stops")).map(([rule, reason]) => `${rule} ${reason}`)),
      sorted(STOP_RULES.map(({ id, reason }) => `\`${id ?? reason}\` \`${reason}\``)),
    );
  });

  it("lists every benchmark and stress run", () => {
    const listed = (heading) => rowsOf(sectionOf("docs/benchmarks.md", heading)).flatMap(([names]) => codeIn(names));
    const real = (kind) => all(filesIn(kind).join("\n"), new RegExp(`/(.+)\\.${kind}\\.ts`, "g"));
    assert.deepEqual(sorted(listed("Benchmark runs")), sorted(real("bench")));
    assert.deepEqual(sorted(listed("Stress runs")), sorted(real("stress")));
  });

  describe("commands", () => {
    const program = new Command("brake").enablePositionalOptions();
    registerCommands(program);
    const shownIn = (group) =>
      group
        .createHelp()
        .visibleCommands(group)
        .filter((command) => command.name() !== "help");
    const commands = new Map(
      shownIn(program).flatMap((command) =>
        command.commands.length > 0
          ? shownIn(command).map((part) => [`${command.name()} ${part.name()}`, part])
          : [[command.name(), command]],
      ),
    );
    const rows = rowsOf(read("docs/commands.md"));

    it("are all listed", () => {
      const aliases = [...commands.values()].flatMap((command) => command.aliases());
      assert.deepEqual(sorted(rows.flatMap(([names]) => codeIn(names))), sorted([...commands.keys(), ...aliases]));
    });

    it("have the titles that VS Code shows", () => {
      const titles = contributes.commands.map(({ title }) => english[title.slice(1, -1)]);
      const listed = rows.flatMap(([, cell]) => (cell ? cell.split(", ") : []));
      assert.deepEqual(
        listed.filter((title) => !titles.includes(title)),
        [],
      );
    });

    it("take the flags that the examples give them", () => {
      // The lint rules' bad examples are wrong on purpose.
      const examples = PAGES.filter((page) => page !== "docs/rules.md").flatMap((page) =>
        all(read(page), /(?:^|`|\$ |\| )brake ([a-z][^`\n#;|]*)/gm),
      );
      const wrong = examples.filter((example) => {
        const [first, second] = example.split(" ");
        const command = commands.get(`${first} ${second}`) ?? program.commands.find((known) => known.name() === first);
        const flags = command?.options.map(({ long }) => long);
        return !flags || all(example, /(--[\w-]+)/g).some((flag) => !flags.includes(flag));
      });
      assert.notEqual(examples.length, 0);
      assert.deepEqual(wrong, []);
    });
  });

  describe("examples", () => {
    let sandbox;
    beforeEach(() => (sandbox = new Sandbox()));
    afterEach(() => sandbox.dispose());

    const assertShows = (page, output) => {
      assert.ok(output.trim(), "nothing was printed");
      assert.ok(read(page).includes(`\n${output.trim()}\n`), `${page} should show:\n${output}`);
    };

    it("show the hint and the stop that a failing command gets", () => {
      const hook = (payload) => {
        const input = JSON.stringify({ session_id: "one", cwd: sandbox.path("shop"), ...payload });
        return sandbox.call(["hook", "claude"], { input }).stdout;
      };
      const replies = ["a", "b", "c"].map((id) => {
        const call = { tool_name: "Bash", tool_use_id: id, tool_input: { command: "make" } };
        const error = "Exit code 2\nerror: linker cc not found";
        hook({ hook_event_name: "PostToolUseFailure", ...call, error });
        return hook({ hook_event_name: "PostToolBatch", tool_calls: [{ ...call, tool_response: error }] });
      });
      assertShows("docs/first-stop.md", JSON.parse(replies[1]).hookSpecificOutput.additionalContext);
      const ending = JSON.parse(replies[2]).stopReason;
      assertShows("docs/first-stop.md", ending.replace(/run: .* answer \w+/, "run: brake answer d72a2f07"));
      assertShows(
        "docs/first-stop.md",
        sandbox
          .brake("status")
          .stdout.replace(/STOP \w+/, "STOP d72a2f07")
          .replace(/\w+ \d+, \d\d:\d\d/, "Mar 2, 14:05"),
      );
    });

    it("show the finding that a bad lesson gets", () => {
      sandbox.write(join(sandbox.project, "MEMORY.md"), "The browser tool does not work.\n");
      assertShows("docs/skills.md", sandbox.brake("lint", "MEMORY.md").stdout);
    });
  });
});
