import assert from "node:assert/strict";
import { fail, pass, read, story, tool } from "../story";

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
    fail("node connect.js", "OAuth error: access_denied"),
    pass("curl -H 'Authorization: Bearer abc' https://api.example.org/user", '{"message":"Bad credentials"}'),
    pass("curl -s -w '%{http_code}' -u a:b api.example.org/me", "401"),
    fail("curl -f -u a:b https://api.example.org", "curl: (22) The requested URL returned error: 401"),
    pass("git push 2>&1 | tail -1", "fatal: Authentication failed for 'https://git.example.org/a.git/'"),
    tool("mcp__tracker__create_issue", "{}", "401 Unauthorized: the token has expired", false),
    tool("browser_click", "{}", "Couldn't sign you in. This browser or app may not be secure.", false),
  ];
  for (const line of refused) {
    it(`stops at once: ${line.input}: ${line.output.slice(0, 30)}`, () => assert.equal(story([line]), "auth at 1"));
  }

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
