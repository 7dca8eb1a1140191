// The screen, the address and the running work all belong to one question.

import assert from "node:assert/strict";
import { LONG_WORK, visitOnce } from "./visit.js";

visitOnce("stopped work starts again, and the panel names it", {}, async (visit) => {
  await visit.open("");
  await visit.page.locator("#game").fill(LONG_WORK.game);
  await visit.page.locator("#heaps").fill(LONG_WORK.heaps);
  await visit.page.getByText("Solving squares at 2e9").waitFor();
  await visit.click("button", "Stop");
  await visit.hold("solve");
  const again = visit.page.getByRole("button", { name: "Start again" });
  await again.click();
  await visit.page.getByText("Solving squares at 2e9").waitFor();
  assert.equal(await visit.page.getByText("Stopped.").count(), 0);
  assert.equal(await visit.release(), 1);
});

visitOnce("an unchanged question keeps its work", {}, async (visit) => {
  await visit.open("");
  await visit.hold("solve");
  await visit.page.locator("#heaps").fill("300");
  await visit.page.getByText("Solving 1,3,7,8 at 300").waitFor();
  await visit.page.keyboard.press("Space");
  await visit.page.keyboard.press("Enter");
  await visit.page.getByRole("button", { name: "Add a game" }).click();
  await visit.page.getByRole("button", { name: "Remove" }).click();
  await visit.page.getByRole("radio", { name: "Rule" }).click();
  await visit.page.locator("#code pre").waitFor();
  await visit.page.getByRole("radio", { name: "Solve" }).click();
  assert.equal(await visit.release(), 1);
  await visit.shows("#verdict", "with 300 stones");
});

visitOnce("an unchanged question keeps its game", {}, async (visit) => {
  await visit.open({ game: "1-3", heaps: "20", view: "play", moves: "1-1 1-3" });
  await visit.page.locator("#heaps").press("End");
  for (const key of ["Enter", "Backspace", "0", "Enter"]) await visit.page.keyboard.press(key);
  await visit.click("button", "Add a game");
  await visit.click("radio", "Fallible");
  await visit.click("radio", "Table");
  await visit.click("radio", "Play");
  assert.match(await visit.text("#board"), /^16 stones/);
});

visitOnce("an example changes only the game", {}, async (visit) => {
  const rest = { game2: "kayles", heaps2: "7", of: "nimbers", opponent: "fallible", view: "play" };
  await visit.open({ game: "1-3", heaps: "20", ...rest });
  await visit.click("link", "Nim");
  const fields = new URLSearchParams(visit.page.url().split("#")[1]);
  assert.deepEqual(Object.fromEntries(fields), { v: "2", game: "nim", heaps: "3 4 5", ...rest });
});

visitOnce("a worker that fails says so", {}, async (visit) => {
  await visit.open("");
  await visit.page.evaluate(() => {
    Worker.prototype.postMessage = function () {
      setTimeout(() => this.dispatchEvent(new Event("error")));
    };
  });
  await visit.type("Stones", "300");
  assert.match(await visit.text("#verdict"), /^This browser could not run the solver/);
});
