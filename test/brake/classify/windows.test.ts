import assert from "node:assert/strict";
import { fail, firstStop, NAMES, pass, play, story, times } from "../story";

describe("PowerShell and cmd", () => {
  const framed = (line, before, after = []) =>
    [
      ...before,
      `At line:1 char:${line.length}`,
      `+ ${line}`,
      "+ ~~~~",
      ...after,
      "    + CategoryInfo          : ObjectNotFound: (x:String) [], SomeException",
      "    + FullyQualifiedErrorId : SomeException",
      "",
    ].join("\r\n");
  const missing = {
    "PowerShell 5.1": (line) =>
      framed(line, [
        "pnpm : The term 'pnpm' is not recognized as the name of a cmdlet, function, script",
        "file, or operable program. Check the spelling of the name.",
      ]),
    "PowerShell 5.1 in French": (line) =>
      framed(line, ["pnpm : Le terme «pnpm» est inconnu. Vérifiez", "l'orthographe."]),
    "PowerShell 7": () =>
      "pnpm: The term 'pnpm' is not recognized as a name of a cmdlet.\r\nCheck the spelling of the name.\r\n",
    "PowerShell 7, in a script": (line) =>
      `pnpm: C:\\a.ps1:1\nLine |\n   1 |  ${line}\n     |  ~~~~\n     | The term 'pnpm' is not recognized as a name\n     | of a cmdlet.`,
    cmd: () => "'pnpm' is not recognized as an internal or external command,\r\noperable program or batch file.\r\n",
    "cmd in Chinese": () => "'pnpm' 不是内部或外部命令，也不是可运行的程序\r\n或批处理文件。",
  };
  for (const [shell, output] of Object.entries(missing)) {
    it(`know one missing program in different calls, and quote its error: ${shell}`, () => {
      const { hints, stops } = play(times(6, (i) => fail(`pnpm ${NAMES[i]}`, output(`pnpm ${NAMES[i]}`))));
      assert.equal(stops[0]?.reason, "exhausted");
      assert.match(hints[0].text, /with “[^”]*['«]pnpm['»]/);
    });
  }

  it("know a syntax error, whose message comes after the command", () => {
    const attempt = (line) => fail(line, framed(line, [], ["标记“&&”不是此版本中的有效语句分隔符。"]));
    assert.match(play(times(6, (i) => attempt(`${NAMES[i]} && go`))).stops[0].error, /有效语句分隔符/);
  });

  it("take a warning on stderr for no error", () => {
    const output = framed("git fetch", ["git : From example.org"]).replaceAll("SomeException", "NativeCommandError");
    assert.equal(
      story([pass("git fetch 2>&1 | Out-String", output), pass("git fetch -q 2>&1 | Out-String", output)]),
      "",
    );
  });

  const refused = "curl: (7) Failed to connect to localhost port 80";
  const healthy = {
    "where.exe": (i) => fail(`where.exe ${NAMES[i]}`, "INFO: Could not find files for the given pattern(s)."),
    "a probe in a pipe": (i) => fail(`gcm ${NAMES[i]} | Select-Object Source`, "gcm : The term is not recognized"),
    "a probe in brackets": (i) => fail(`(Get-Command ${NAMES[i]}).Source`, "Get-Command: The term is not recognized"),
    "a ping as a pause": () => [pass("ping -n 6 127.0.0.1 >nul"), fail("curl.exe localhost", refused)],
    "cmd's timeout": () => fail('cmd /c "timeout /t 3 /nobreak >nul & curl localhost"', refused),
  };
  for (const [kind, step] of Object.entries(healthy))
    it(`are left alone: ${kind}`, () => assert.equal(story(times(9, step)), ""));

  it("change nothing by reading", () => {
    const reads = [
      String.raw`gc .\a.cs | Select -First 9`,
      String.raw`type src\b.cs`,
      "dir /b",
      "findstr /n x a.cs",
      "Get-ChildItem -Recurse",
    ];
    for (const line of reads)
      assert.equal(
        firstStop(times(3, (i) => [fail("dotnet.exe build", "error CS1002: ; expected"), pass(line, NAMES[i])])),
        "limit at 5",
        line,
      );
  });
});
