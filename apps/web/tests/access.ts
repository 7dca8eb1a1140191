import assert from "node:assert/strict";
import axe from "axe-core";
import { visitOnce } from "./visit.js";

const SCREENS: Record<string, Record<string, string>> = {
  solve: { game: "fibonacci-nim", heaps: "30", game2: "kayles", heaps2: "7" },
  slip: { game: "where t <= m/2", heaps: "9" },
  limit: { game: "squares", heaps: "1e18" },
  table: { game: "1,3,7,8", heaps: "25", view: "table" },
  pairs: { game: "wythoff", heaps: "6 10", view: "table", of: "nimbers" },
  picture: { game: "squares", heaps: "50", view: "table", to: "1e4", of: "nimbers" },
  rule: { game: "1,3,7,8", heaps: "25", view: "rule", claim: "n % 15 == 0" },
  machine: { game: "wythoff", heaps: "6 10", view: "rule" },
  sum: { game: "nim", heaps: "1 2 3", view: "rule", claim: "a ^ b ^ c == 0" },
  part: { game: "nim", heaps: "1 2 3", view: "table" },
  family: { game: "{1,2,k}", heaps: "100 9", view: "rule", lang: "python" },
  several: { game: "moore-2", heaps: "5 9 7", view: "play" },
  written: { game: "a,b -> t,a-t if t < a; t,b-t if t < b", heaps: "12 7", view: "play" },
  stones: { game: "wythoff", heaps: "10 12", view: "play", moves: "1-1 2-2" },
  pins: {
    game: "kayles",
    heaps: "12",
    game2: "grundy",
    heaps2: "6",
    view: "play",
    moves: "1-1-at-8 3-0-at-2",
  },
};

for (const [name, colorScheme, width, height] of [
  ["phone", "dark", 360, 740],
  ["desktop", "light", 1200, 760],
] as const) {
  const options = { colorScheme, viewport: { width, height } };
  visitOnce(`every screen of a ${name} fits, and passes axe`, options, async (visit) => {
    const { page } = visit;
    await visit.open("");
    const answer = await page.locator("#verdict").boundingBox();
    assert.ok(answer && answer.y + answer.height < height, "the first screen has the answer");
    await page.evaluate(axe.source);
    await page.getByText("How to write a game").click();
    for (const [screen, fields] of Object.entries(SCREENS)) {
      await visit.open(fields);
      await page.screenshot({ path: `target/screens/${screen}-${name}.png`, fullPage: true });
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
      const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + html));
      assert.deepEqual(found, [], screen);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, screen);
    }
  });
}

visitOnce("a game is chosen and won by keyboard alone", {}, async (visit) => {
  const { keyboard } = visit.page;
  const press = async (...keys: string[]) => {
    for (const key of keys) {
      await keyboard.press(key);
      await visit.settle();
    }
  };
  const tabTo = async (selector: string) => {
    for (let tabs = 0; !(await visit.page.locator(`${selector}:focus`).count()); tabs += 1) {
      assert.ok(tabs < 20, `Tab does not reach ${selector}`);
      await press("Tab");
    }
  };
  await visit.open("");
  await tabTo("#heaps");
  await press("Control+a", "5", "Enter");
  await tabTo("[name=view]");
  await press("ArrowLeft");
  await tabTo(".stone");
  await press("Enter");
  await visit.shows("#turn", "The computer takes 1, leaving 1.");
  await press("Tab", "Space");
  await visit.shows("#turn", "You win!");
});
