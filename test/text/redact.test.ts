import assert from "node:assert/strict";
import { excerpt } from "../../src/text/excerpt";
import { redact } from "../../src/text/redact";

const SECRET = "s3cr3tValue0123456789abc";

describe("redaction", () => {
  const leaks = [
    `API_KEY=${SECRET} npm start`,
    `export DB_PASSWORD="${SECRET} and more"`,
    `curl -H "Authorization: Basic ${SECRET}" host`,
    `curl -H 'X-Api-Key: ${SECRET}' host`,
    `curl -u me:${SECRET} host`,
    `git clone https://me:${SECRET}@host/repo`,
    `git clone https://${SECRET}@host/repo`,
    `open https://host/file?a=1&sig=${SECRET}`,
    `mysql -u root -p${SECRET}`,
    `docker login -u me -p ${SECRET}`,
    `vault login --token ${SECRET}`,
    `{"client_secret": "${SECRET}"}`,
    `{'password': '${SECRET}'}`,
    `curl -d "{\\"password\\":\\"${SECRET}\\"}" host`,
    `SECRET_KEY: ${SECRET}`,
    `Server=a;Pwd=${SECRET};`,
    `AccountKey=${SECRET}==;`,
    `echo ${SECRET} | docker login --password-stdin`,
    `echo ${SECRET} | sudo -S make`,
    `aws configure set aws_secret_access_key ${SECRET}`,
    `npm config set //host/:_authToken ${SECRET}`,
    `gh secret set NAME --body ${SECRET}`,
    `redis-cli -a ${SECRET} ping`,
    `mongosh -u me -p ${SECRET}`,
    `psql postgres://me:a/b@${SECRET}@db/app`,
    `curl https://hooks.slack.com/services/T0/B0/X${SECRET}`,
    `curl https://host/bot123:${SECRET}/getMe`,
    `invalid key sk-ant-${SECRET}`,
    `-----BEGIN RSA PRIVATE KEY-----\n${SECRET}`,
  ];
  for (const text of leaks) it(`masks ${JSON.stringify(text)}`, () => assert.ok(!redact(text).includes(SECRET)));

  it("leaves ordinary commands and errors alone", () => {
    const plain = [
      "mkdir -p build/out",
      "SyntaxError: unexpected token: identifier",
      "docker run -u 1000:1000 app",
      "pytest tests/test_token.py",
      "assert token == None",
      "curl http://localhost:4873/@scope/name",
      "echo done | tee log",
    ];
    assert.deepEqual(plain.map(redact), plain);
  });

  it("masks a secret that the cut of an excerpt runs through", () => {
    assert.doesNotMatch(excerpt(`${"x".repeat(180)} https://me:${SECRET}@host`), /s3cr/);
  });
});
