import assert from "node:assert/strict";
import * as fc from "fast-check";
import { redact } from "../../../actors/connection/redact.ts";
import { ALPHABET } from "../../../actors/random_text.ts";

Deno.test("a password is blanked however a client gets it wrong", () => {
  const lines = [
    '{"type":"login","name":"a","password":"s3 \\"cret"}',
    '{"old":"s3cret","password":"s3cret2"}',
    "{'type': 'login', 'password': 's3cret'}",
    '{"Pasword" : "s3cret',
    "{pwd: s3cret}",
    '{"pass":"s3cret"}',
    "login ana s3cret",
    "register my s3cret",
  ];
  for (const line of lines) assert.doesNotMatch(redact(line), /s3|cret/, line);
});

Deno.test("any token is blanked, whatever stands before it", async () => {
  const token = fc.string({ unit: fc.constantFrom(...ALPHABET), minLength: 15, maxLength: 15 });
  const before = fc.constantFrom("", "resume ", "\x1b[1;33m", '{"tokn":"', "输入");
  await fc.assert(
    fc.property(before, token, (text, rest) => !redact(`${text}k${rest}.`).includes(rest)),
    { seed: 1 },
  );
  assert.doesNotMatch(redact("abcdefghjkmnpqrs"), /abc/);
});

Deno.test("what is no secret stays", () => {
  const line =
    '{"type":"update","hold":1,"msLeft":0.3000000000000004,"map":["TTTTTTTTTTTTTTTTTT"]}';
  assert.equal(redact(line), line);
});
