import assert from "node:assert/strict";
import { excerpt } from "../../src/brake/excerpt";
import { redact } from "../../src/brake/redact";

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
    ];
    assert.deepEqual(plain.map(redact), plain);
  });

  it("masks a secret that the cut of an excerpt runs through", () => {
    assert.doesNotMatch(excerpt(`${"x".repeat(180)} https://me:${SECRET}@host`), /s3cr/);
  });
});
