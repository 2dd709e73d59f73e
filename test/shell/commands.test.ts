import assert from "node:assert/strict";
import { commandsOf } from "../../src/shell/commands";
import { roleOf } from "../../src/shell/role";

const shown = (line) =>
  commandsOf(line)
    .map(
      (command) =>
        `${roleOf(command)} ${[command.program, ...command.args, ...command.redirects.map((file) => `>${file}`)].join("|")}`,
    )
    .join("; ");

describe("the commands of a line", () => {
  const raw = String.raw;
  const examples = [
    [raw`Get-Content C:\work\app.ts -Tail 5`, raw`look Get-Content|C:\work\app.ts|-Tail|5`],
    [raw`type src\app.ts`, raw`look type|src\app.ts`],
    [raw`& "C:\Program Files\nodejs\NPM.CMD" publish`, "run npm|publish"],
    [raw`Copy-Item a "C:\my dir\" ; dir`, raw`edit Copy-Item|a|C:\my dir\; look dir`],
    [raw`echo x > $env:USERPROFILE\.app\config.json`, raw`edit echo|x|>$env:USERPROFILE\.app\config.json`],
    [raw`echo x >> "%USERPROFILE%\.app\a.txt"`, raw`edit echo|x|>%USERPROFILE%\.app\a.txt`],
    ["where.exe git 2>$null", "look where|git"],
    ["timeout /t 5 /nobreak > nul", "wait sleep|/t|5|/nobreak"],
    ["ping -n 6 127.0.0.1", "wait sleep|-n|6|127.0.0.1"],
    ["timeout 5 make", "run make"],
    [raw`cmd /d /c "del out\a.txt && gradlew.bat build"`, raw`edit del|out\a.txt; run gradlew|build`],
    ["pwsh -NoProfile -Command Start-Sleep 3", "wait Start-Sleep|3"],
    ["$env:CI = '1'; $text = Get-Content a", "setup set|$env:CI|=|1; look Get-Content|a"],
    ["if (Test-Path a) { Remove-Item a }", "look Test-Path|a; edit Remove-Item|a"],
    ["Get-ChildItem | Where-Object { $_.Length }", "look Get-ChildItem; look Where-Object; look echo|$_.Length"],
    ["Set-Content a @'\nrm -rf x\n'@", "edit Set-Content|a|"],
    ["dotnet.exe build `\n  -c Release", "run dotnet|build|-c|Release"],
    ["Invoke-RestMethod http://localhost -Method Post", "run Invoke-RestMethod|http://localhost|-Method|Post"],
    ["./scripts/test; /usr/bin/test -f a; test.bat", "run test; look test|-f|a; run test"],
    [raw`cat my\ file "a\"b"`, 'look cat|my file|a"b'],
    ["curl -H 'Content-Type: a' b", "look curl|-H|Content-Type: a|b"],
  ];
  for (const [line, expected] of examples) it(line, () => assert.equal(shown(line), expected));
});
