import assert from "node:assert/strict";
import * as fc from "fast-check";
import { RunningClock } from "../../../actors/runtime/mod.ts";
import { FakeClock } from "../../support/fake_clock.ts";

const step = fc.oneof(
  fc.record({ after: fc.nat(20), then: fc.option(fc.nat(5)) }),
  fc.record({ cancel: fc.nat() }),
  fc.record({ pass: fc.nat(10) }),
);

Deno.test("timers in one heap fire when, and in the order that, separate ones would", () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 80, size: "max" }), (steps) => {
      const [separate, shared] = [false, true].map((inHeap) => {
        const inner = new FakeClock();
        const clock = inHeap ? new RunningClock(inner) : inner;
        const [fired, cancels] = [[], []];
        const pass = (ms) => {
          for (; ms > 0; ms--) inner.jump(1);
        };
        steps.forEach((each, at) => {
          if ("pass" in each) return pass(each.pass);
          if ("cancel" in each) return cancels[each.cancel % cancels.length]?.();
          const note = () => fired.push([at, clock.now()]);
          cancels.push(clock.after(each.after, () => {
            note();
            if (each.then !== null) clock.after(each.then, note);
          }));
        });
        pass(30);
        assert.equal(inner.timers, 0);
        return fired;
      });
      assert.deepEqual(shared, separate);
    }),
    { seed: 1, numRuns: 200 },
  );
});
