import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { registerCommands } from "../../src/cli/commands";
import { SETTINGS } from "../../src/store/settings/config";
import { STOP_RULES } from "../../src/brake/rules";
import { ROOT } from "../support/sandbox";
import { all, filesIn, PAGES, pagesLinkedIn, read, READMES, sectionOf } from "./pages";

const codeIn = (text) => all(text, /`([^`]+)`/g);
const sorted = (items) => [...new Set(items)].sort();

const { contributes } = JSON.parse(read("package.json"));
const english = JSON.parse(read("package.nls.json"));

/** The cells of each table row that opens with code. */
function rowsOf(text) {
  return all(text, /^\| (`.*) \|$/gm).map((row) => row.split(" | ").map((cell) => cell.trim()));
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

  it("lists every page in each README", () => {
    for (const readme of READMES) assert.deepEqual(sorted(pagesLinkedIn(read(readme))), filesIn("docs").sort(), readme);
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
});
