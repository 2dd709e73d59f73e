import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { excerpt } from "../../src/text/excerpt";
import { redact, redactAsIn } from "../../src/text/redact";

// It reads as words, so only what stands around it gives it away.
const SECRET = "hunter2Value0123456789";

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
    `mysql -h db \\\n  -u root \\\n  -p${SECRET} shop`,
    `redis-cli -h db \\\r\n  -a ${SECRET}`,
    `vault login \\\n  ${SECRET}`,
    `PASSWORD="$(base64 -d <<< ${SECRET})"`,
    `PASSWORD="$MY_PREFIX ${SECRET}"`,
    `PASSWORD="$(cat salt)${SECRET}"`,
    `cqlsh -p ${SECRET} -u me`,
    `sqlplus -S -L scott/${SECRET}`,
    `isql shop sa ${SECRET}`,
    `redis-cli ACL SETUSER me on '>${SECRET}'`,
    `ldapsearch -xw ${SECRET}`,
    `echo ${SECRET} | kinit me`,
    `echo -n ${SECRET} | gcloud secrets create db`,
    `SLACK_WEBHOOK_URL=https://chat.example/in/${SECRET}`,
    `curl https://flows.example/webhook-test/${SECRET}`,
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
    `-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n${SECRET}`,
    ...["gsk_", "xai-", "pplx-", "SG.", "pypi-", "whsec_", "ya29."].map((issuer) => `use ${issuer}${SECRET}`),
    ...["PASS", "SSHPASS", "DB_PW", "MYSQL_PWD", "PIN", "KEY", "-Ddb.password"].map((name) => `${name}=${SECRET} run`),
    ...[`mariadb -p`, "twine upload -p ", "sqlcmd -S db -P ", "7z x a.7z -p", "zip -P ", "ldapsearch -x -w "].map(
      (start) => start + SECRET,
    ),
    ...["--pw", "-storepass", "-Password", "--admin-password", "--psk"].map((flag) => `tool ${flag} ${SECRET}`),
    `unheard-of -u me -h db -p ${SECRET}`,
    `mysql -p'two words ${SECRET}'`,
    `sshpass -p "two words ${SECRET}" ssh host`,
    `curl -u 'me:two words ${SECRET}' host`,
    `sh -c "PASSWORD=\\"two words ${SECRET}\\" run"`,
    `CREATE USER me IDENTIFIED BY 'two words ${SECRET}'`,
    `ALTER ROLE me WITH PASSWORD '${SECRET}'`,
    `migrate root:${SECRET}@tcp(db:3306)/app`,
    `smbclient //host/share -U me%${SECRET}`,
    `sqlplus me/${SECRET}@db`,
    `htpasswd -b users me ${SECRET}`,
    `echo 'me:${SECRET}' | chpasswd`,
    `sudo -S make <<< ${SECRET}`,
    `$env:DB_PASS = '${SECRET}'`,
    `setx API_TOKEN ${SECRET}`,
    `ConvertTo-SecureString "${SECRET}" -AsPlainText`,
    `net user me ${SECRET} /add`,
    `cmdkey /add:host /user:me /pass:${SECRET}`,
    `requests.get(url, auth=("me", "${SECRET}"))`,
    `<password>${SECRET}</password>`,
    `nmcli device wifi connect home password ${SECRET}`,
    `My password is ${SECRET}`,
    `数据库密码是${SECRET}，请登录`,
    `把密碼改成 ${SECRET}`,
    `令牌：${SECRET}`,
    `DB_PASSWORD=ab&${SECRET} run`,
    `The _authToken ${SECRET} does not work`,
    `SET PASSWORD FOR me = PASSWORD('${SECRET}')`,
    ...[
      "vault login ",
      "vault operator unseal ",
      "vault kv put kv/app value=",
      "az keyvault secret set --name db --value ",
      "aws ssm put-parameter --name db --value ",
      "kubectl create secret generic db --from-literal=url=",
      "bw unlock ",
      "ansible-vault encrypt_string ",
      "rabbitmqctl add_user me ",
      "mysqladmin -h db password ",
      "redis-cli -h db auth me ",
      "neo4j-admin dbms set-initial-password ",
      "db2 connect to app user me using ",
      "expdp me/",
      "ldappasswd -x -s ",
      "slappasswd -s ",
      "samba-tool user create me ",
      "dscl . -passwd /Users/me ",
    ].map((start) => start + SECRET),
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
      "git show 3f786850e387550fdab836ed7e6dc881de23001b",
      "docker pull app:1.2@sha256:87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7",
      "kubectl logs job-550e8400-e29b-41d4-a716-446655440000",
      "cat /var/folders/zz/zyxvpxvq6csfxvn8n0k2h4/T/tmpXk3j9fLq2pQw81Zr/out",
      "ls /nix/store/b6gvzjyb2pg0kjfwrjmg1vfhh54ad73z-hello/bin",
      "type C:\\Users\\me\\AppData\\Local\\Temp\\Xk3j9fLq2pQw81ZrT5",
      "gzip main.3f9a8b7c6d5e4f3a2b1c3f9a8b7c6d5e.js",
      "AbstractSingletonProxyFactoryBean.getHTTPSConnectionV2 is not a function",
      "psql -U me -p 5432 && docker run -u me -p 8080:80 app",
      "sudo: a password is required",
      "FATAL: password authentication failed; pass=3 fail=1 bypass=on PWD=/srv",
      "git clone git@host:me/repo && npm i alias@npm:left-pad@1.3.0",
      "密码错误，请重试",
      "open https://host/app/src/hooks/useVeryLongHookNameHere.ts https://host/docs/webhooks/setup",
      "vault status && redis-cli ping",
    ];
    assert.deepEqual(plain.map(redact), plain);
  });

  it("keeps what only says where a secret is kept", () => {
    const line = 'AUTH_TOKEN=$(pass show deploy) API_KEY="$MY_KEY" ./deploy.sh';
    assert.equal(redact(line), line);
    assert.doesNotMatch(redact("Your API key for the staging account is 3f2b8c1e-9d4a-4e6f-8a7b-1c2d3e4f5a6b"), /3f2b/);
    assert.equal(redact("PASSWORD=$ecret_Word1"), "PASSWORD=[redacted]");
  });

  it("masks a password of plain letters where it is named", () => {
    for (const text of ["password: swordfish", "the password is swordfish", "密码：swordfish"])
      assert.doesNotMatch(redact(text), /swordfish/);
  });

  it("masks nearly every random key, whoever issued it", () => {
    const digests = Array.from({ length: 200 }, (_, n) => createHash("sha512").update(`${n}`).digest());
    const forms = [
      (bytes) => bytes.toString("base64").slice(0, 40),
      (bytes) => `new_${bytes.toString("base64url").slice(0, 32)}`,
      (bytes) => bytes.toString("hex").slice(0, 32),
      (bytes) => `new_v1_${bytes.toString("hex").slice(0, 64)}`,
      (bytes) =>
        BigInt(`0x${bytes.toString("hex")}`)
          .toString(36)
          .slice(-32),
    ];
    for (const keys of forms.map((form) => digests.map(form))) {
      const missed = keys.filter((key) => redact(`deploy ${key} now`) !== "deploy [redacted] now");
      assert.ok(missed.length <= 4, missed.join("\n"));
    }
  });

  it("masks a key shaped like an id where it is named, and every webhook's address", () => {
    const digests = Array.from({ length: 200 }, (_, n) => createHash("sha512").update(`${n}`).digest("hex"));
    const uuid = (hex) => hex.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
    const word = (hex) => Buffer.from(hex, "hex").toString("base64url").replace(/[-_]/g, "").slice(0, 26);
    const forms = [
      [uuid, (key) => `Invalid API key ${key}`],
      [uuid, (key) => `deploy --key ${key}`],
      [uuid, (key) => `the token provided (${key}) has expired`],
      [uuid, (key) => `密钥是${key}`],
      [uuid, (key) => `curl https://open.example.test/bot/v2/hook/${key}`],
      [word, (key) => `curl https://hooks.slack.com/services/T0AB/B0CD/${key}`],
      [(hex) => word(hex).toLowerCase(), (key) => `curl -d hi https://chat.example.test/hooks/${key}`],
      [word, (key) => `curl https://chat.example.test/api/webhooks/123/${key}`],
    ];
    for (const [keyOf, textOf] of forms)
      assert.deepEqual(
        digests.map(keyOf).filter((key) => redact(textOf(key)).includes(key.slice(-8))),
        [],
      );
  });

  it("masks only the secret's own command", () => {
    assert.equal(redact("vault login swordfish && make"), "vault login [redacted] && make");
    assert.equal(redact("curl host/a?token=ab&cd&page=2"), "curl host/a?token=[redacted]&page=2");
  });

  it("masks a secret in a quotation that leaves out its name", () => {
    assert.equal(redactAsIn("`bw unlock swordfish` is broken", "“swordf…” is broken"), "“[redacted]…” is broken");
  });

  it("masks a secret that the cut of an excerpt runs through", () => {
    assert.doesNotMatch(excerpt(`${"x".repeat(180)} https://me:${SECRET}@host`), /hunter/);
  });
});
