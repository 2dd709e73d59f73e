import assert from "node:assert/strict";
import { parseConfig } from "../../../src/store/settings/config";
import { fail, firstStop, pass, play, read, story, times, tool } from "../story";

describe("auth", () => {
  const refused = [
    fail("git push", "fatal: Authentication failed for 'https://git.example.org/a/b.git/'"),
    fail("git clone git@git.example.org:a/tests.git", "git@git.example.org: Permission denied (publickey)."),
    fail("git pull", "fatal: could not read Username for 'https://git.example.org': terminal prompts disabled"),
    fail(
      "git push",
      "remote: Permission to a/b.git denied to bob.\nfatal: unable to access 'https://x.org/': error: 403",
    ),
    fail("gh auth login --with-token < t", "error validating token: HTTP 401: Bad credentials"),
    fail("gh pr create --fill", "To get started with GitHub CLI, please run:  gh auth login"),
    fail("gh auth status || gh auth login", "error: the device code has run out"),
    fail("docker login -u bob", "Error response from daemon: unauthorized: incorrect username or password"),
    fail("docker push example.org/app", "unauthorized: authentication required"),
    fail("docker push bob/app", "denied: requested access to the resource is denied"),
    fail("npm publish", "npm error code ENEEDAUTH\nnpm error need auth This command requires you to be logged in."),
    fail("twine upload dist/*", "HTTPError: 403 Forbidden\nInvalid or non-existent authentication information."),
    fail("aws s3 ls", "An error occurred (ExpiredToken) when calling the ListBuckets operation"),
    fail("aws sso login", "The pending authorization has run out."),
    fail("gcloud run deploy", "ERROR: (gcloud.run.deploy) Reauthentication failed."),
    fail("az login", "AADSTS50126: Error validating credentials"),
    fail("kubectl get pods", "error: You must be logged in to the server (Unauthorized)"),
    fail("npx vercel deploy", "Error: The specified token is not valid."),
    fail("somecloud login", "Error: invalid credentials"),
    fail("python sync_calendar.py", "google.auth.exceptions.RefreshError: ('invalid_grant: Bad Request')"),
    fail("git fetch", "remote: 用户名或密码错误\nfatal: 无法访问 'https://gitee.com/a/b.git/'"),
    fail("git pull", "致命錯誤: 'https://git.example.org/a.git/' 身份驗證失敗"),
    fail("git push", "Schwerwiegend: Authentifizierung fehlgeschlagen für 'https://git.example.org/'"),
    fail("aliyun ecs DescribeInstances", "错误：访问凭证已过期"),
    fail("npm.cmd publish", "npm error code E401"),
    fail("somecloud login -u li", "登录失败：账号或密码不正确"),
    fail("node connect.js", "OAuth error: access_denied"),
    pass("curl -H 'Authorization: Bearer abc' https://api.example.org/user", '{"message":"Bad credentials"}'),
    pass("curl -s -w '%{http_code}' -u a:b api.example.org/me", "401"),
    fail("curl -f -u a:b https://api.example.org", "curl: (22) The requested URL returned error: 401"),
    pass("git push 2>&1 | tail -1", "fatal: Authentication failed for 'https://git.example.org/a.git/'"),
    tool("mcp__tracker__create_issue", "{}", "401 Unauthorized: the token has expired", false),
    tool("browser_click", "{}", "Couldn't sign you in. This browser or app may not be secure.", false),
  ];
  const isAttempt = ({ input, name }) => / login/.test(input) || name === "browser_click";
  for (const line of refused.filter(isAttempt)) {
    it(`stops a sign-in at once: ${line.input}`, () =>
      assert.deepEqual(
        play([line]).stops.map(({ reason }) => reason),
        ["auth"],
      ));
  }
  for (const line of refused.filter((one) => !isAttempt(one))) {
    it(`warns at once, and stops the second refusal: ${line.input}: ${line.output.slice(0, 30)}`, () => {
      assert.deepEqual([play([line]).stops, story([line, line])], [[], "auth at 1, auth at 2"]);
    });
  }

  const [push] = refused;
  const list = fail("gh pr list", "HTTP 401: Bad credentials");

  it("adds up the refusals of different programs, unless a command has worked between", () => {
    assert.equal(firstStop([push, list]), "auth at 2");
    assert.equal(firstStop([push, list], { seconds: 0.5 }), undefined);
    assert.equal(firstStop([push, pass("make"), list]), undefined);
    assert.equal(firstStop([push, list].map((line) => ({ ...line, batch: "1" }))), undefined);
  });

  it("stops the first refusal with strict, or with an authLimit of the user's own", () => {
    assert.equal(firstStop([push], { preset: "strict" }), "auth at 1");
    assert.equal(firstStop([push], parseConfig('{ "authLimit": 1 }').config), "auth at 1");
    assert.equal(firstStop(times(2, push), parseConfig('{ "authLimit": 3 }').config), undefined);
  });

  it("stops a failed login command whose output is unknown", () => {
    assert.equal(story([fail("gh auth login", undefined)]), "auth at 1");
    assert.equal(story([fail("gh auth login", undefined, { exitCode: 127 })]), "");
  });

  const others = [
    fail("gh auth status", "You are not logged into any GitHub hosts. Run gh auth login"),
    fail("firebase login:list", 'No authorized accounts, run "firebase login"'),
    fail("make check", "Authentication failed for OAuth"),
    fail("npm whoami", "npm error code ENEEDAUTH"),
    fail("aws sts get-caller-identity", "Unable to locate credentials"),
    fail("az account show", "Please run 'az login' to setup account."),
    fail("ssh -T git@git.example.org", "git@git.example.org: Permission denied (publickey)."),
    fail("pytest", "E  assert 401 == 200\nE  invalid_grant"),
    fail("npm test -- login", "Error: 401 Unauthorized: Bad credentials"),
    fail("mvn verify", "LoginTest: Bad credentials\nTests run: 3, Failures: 1"),
    fail("cargo build", "error: no variant `Unauthorized` in auth.rs"),
    fail("npm run dev", "Error: 401 Unauthorized"),
    fail("curl -f -u a:b localhost:3000/login", "curl: (22) The requested URL returned error: 401"),
    fail("curl -f https://example.org/private", "curl: (22) The requested URL returned error: 401"),
    fail("psql app", 'FATAL: password authentication failed for user "app"'),
    fail("git push", "error: failed to push some refs (non-fast-forward)"),
    fail("pip install .", "SyntaxError: invalid token"),
    fail("terraform plan", "Error: Invalid token at line 4"),
    fail("yarn add left-pad", "error: Unexpected token } in JSON: the file is invalid"),
    fail("python app.py", "登录失败：用户名或密码错误"),
    fail("git commit -m login", "pre-commit: test_unauthorized failed"),
    fail("gh auth login", "bash: gh: command not found"),
    fail("docker pull nope", "pull access denied, repository does not exist or may require 'docker login'"),
    fail("git pull", "CONFLICT (content): Merge conflict in src/Unauthorized.tsx"),
    fail("git pull --rebase", "Applying: fix invalid token handling"),
    fail("npm publish", "expected 200, got 401 Unauthorized"),
    fail("gh pr merge 401", "Pull request #401 is not mergeable"),
    fail("pip install -e .", 'File "setup.py", line 401, in main'),
    pass("curl -u a:b https://api.example.org/issues/1 | jq .title", '"Login failed after upgrade"'),
    pass("curl -u a:b https://api.example.org/pulls | jq '.[].number'", "401"),
    fail("curl -f -u a:b http://api:8080/me", "Unauthorized"),
    fail("curl -f -H 'Authorization: Bearer x' $BASE_URL/me", "Unauthorized"),
    tool("mcp__db__query", "{}", 'relation "unauthorized_events" does not exist', false),
    tool("mcp__playwright__click", "{}", "Timeout waiting for text=Invalid credentials", false),
    fail("npm run build", "src/a.ts(4,1): error TS2322: 'Invalid credentials' is no OAuth2 error"),
    fail("gh api user", "HTTP 403: API rate limit exceeded"),
    pass("grep -r 'Bad credentials' logs | tail", "a.log: Error: Bad credentials"),
    pass("curl https://example.org/docs/oauth", "On invalid_grant, ask the user to sign in again."),
    read("notes.md", "fatal: Authentication failed for 'https://git.example.org'"),
  ];
  for (const line of others) it(`leaves alone: ${line.input}`, () => assert.equal(story([line]), ""));
});

describe("a sign-in in a browser", () => {
  const page = (address, ...lines) => [`- Page URL: ${address}`, '- textbox "Password" [ref=e4]', ...lines].join("\n");
  const visit = (address, refusal, prefix = "mcp__playwright__browser_") => [
    tool(`${prefix}navigate`, address, page(address)),
    tool(`${prefix}fill`, "{}", "Done"),
    tool(`${prefix}snapshot`, "{}", `- alert: ${refusal}`),
  ];

  const refusals = {
    "https://accounts.google.com/v3/signin": "Wrong password. Try again or click Forgot password to reset it.",
    "https://login.microsoftonline.com/common": "Your account or password is incorrect.",
    "https://gitlab.com/users/sign_in": "Invalid login or password.",
    "https://www.shop.example/": "That email and password don't match.",
    "https://passport.example.cn/": "帐号或密码错误，请重新输入",
    "https://id.example.jp/login": "パスワードが正しくありません",
    "https://www.example.de/anmelden": "Das Passwort ist falsch.",
  };
  for (const [address, refusal] of Object.entries(refusals)) {
    it(`is stopped at once: ${refusal}`, () => {
      assert.deepEqual(
        play(visit(address, refusal)).stops.map(({ reason, step, error }) => [reason, step, error]),
        [["auth", 3, refusal]],
      );
    });
  }

  it("is stopped in any browser tool", () => {
    assert.equal(story(visit("https://gitlab.com/", "Invalid password", "mcp__chrome-devtools__")), "auth at 3");
    const commands = [
      pass("agent-browser open https://gitlab.com/users/sign_in"),
      pass("agent-browser click @e2"),
      pass("agent-browser snapshot", "Invalid password"),
    ];
    assert.equal(story(commands), "auth at 3");
  });

  it("counts attempts, and not looks at the same refusal", () => {
    const [open, fill, look] = visit("https://gitlab.com/", "Invalid password");
    assert.equal(firstStop([open, fill, look, look, fill, look], { authLimit: 2 }), "auth at 6");
  });

  it("is none on the project's own site", () => {
    for (const host of [
      "127.0.0.1:8000",
      "192.168.1.9",
      "shop.test",
      "web:3000",
      "staging.shop.com",
      "shop-git-x.vercel.app",
    ])
      assert.equal(story(visit(`http://${host}/login`, "Invalid password")), "", host);
  });

  it("is none on a page that speaks of one", () => {
    const article = "- Page URL: https://forum.example.org/q/login-failed\n- heading: Incorrect username or password";
    assert.equal(story([tool("browser_click", "{}", article)]), "");
    assert.equal(
      story([tool("browser_navigate", "{}", page("https://example.org/login", "Wrong password? Reset it."))]),
      "",
    );
  });
});
