import assert from "node:assert/strict";
import { lines, webSocketFrames } from "../../bench/kit/framing.ts";
import {
  atLeast,
  atMost,
  figure,
  formatNumber,
  isMet,
  markdownReport,
  under,
} from "../../bench/kit/report.ts";
import { largest, median, percentile } from "../../bench/kit/statistics.ts";

Deno.test("a percentile is a value of the sample, by nearest rank and in numeric order", () => {
  const values = Array.from({ length: 200 }, (_, at) => 200 - at);
  assert.deepEqual([0, 50, 99, 100].map((at) => percentile(values, at)), [1, 100, 198, 200]);
  assert.equal(largest([9, 100, 20]), 100);
  assert.equal(percentile([], 99), NaN);
});

Deno.test("the median of an even count is between the middle two", () => {
  assert.deepEqual([[10, 2, 9], [10, 2, 9, 1], []].map(median), [9, 5.5, NaN]);
});

Deno.test("a figure on its bound meets all but `under`, and an unmeasured one meets none", () => {
  const verdicts = (value) =>
    [atLeast(5), atMost(5), under(5)].map((target) => isMet(figure("", value, "", target)));
  assert.deepEqual(verdicts(4), [false, true, true]);
  assert.deepEqual(verdicts(5), [true, true, false]);
  assert.deepEqual(verdicts(6), [true, false, false]);
  for (const value of [NaN, Infinity]) assert.deepEqual(verdicts(value), [false, false, false]);
});

Deno.test("numbers are whole from 100 up, and have three digits below", () => {
  const numbers = [0, 0.12345, 33.333, 123.6, 15000, NaN];
  assert.deepEqual(numbers.map(formatNumber), ["0", "0.123", "33.3", "124", "15,000", "none"]);
});

Deno.test("a report is its details and then its verdicts, in Markdown", () => {
  const details = { columns: ["Server", "ms"], rows: [["Parlor", 1234.5]] };
  const figures = [
    figure("Speed", 1.2, "x", atLeast(1.25)),
    figure("Wait", 3, "ms", under(20)),
    figure("Kills", 100, ""),
  ];
  assert.deepEqual(markdownReport({ details, figures }).split("\n"), [
    "| Server | ms    |",
    "| ------ | ----- |",
    "| Parlor | 1,235 |",
    "",
    "| Figure | Measured | Target         | Verdict |",
    "| ------ | -------- | -------------- | ------- |",
    "| Speed  | 1.2x     | at least 1.25x | missed  |",
    "| Wait   | 3 ms     | under 20 ms    | met     |",
    "| Kills  | 100      |                |         |",
  ]);
});

Deno.test("messages come out whole wherever the bytes are cut", () => {
  const long = "x".repeat(300);
  const streams = [
    [lines, `hi\n${long}\n`],
    [webSocketFrames("text"), `\x81\x02hi\x89\x00\x81\x7e\x01\x2c${long}`],
  ];
  for (const [framing, bytes] of streams) {
    for (let cut = 0; cut <= bytes.length; cut++) {
      const messages = [];
      const peer = { onMessage: (message) => messages.push(message), write() {} };
      const unread = framing.decode(bytes.slice(0, cut), peer);
      assert.equal(framing.decode(unread + bytes.slice(cut), peer), "");
      assert.deepEqual(messages, ["hi", long]);
    }
  }
});
