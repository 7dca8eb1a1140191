import assert from "node:assert/strict";
import { PHONE, visitOnce } from "./visit.js";

visitOnce("nothing moves under the finger during a game", PHONE, async (visit) => {
  const { page } = visit;
  for (const [game, heaps, move] of [
    ["nim", "30 40 50", "button.stone >> nth=-10"],
    ["a,b -> t,a-t if t < a; t,b-t if t < b", "30 41", ".moves button >> nth=9"],
    ["grundy", "30", "button.gap >> nth=-2"],
  ] as const) {
    await visit.open({ game, heaps, view: "play" });
    await page.locator(move).evaluate((move) => move.scrollIntoView({ block: "center" }));
    const places = async () => [await page.evaluate("scrollY"), await visit.box("#hint")];
    const [before, { x, y }] = [await places(), await visit.box(move)];
    for (const _ of [1, 2]) await page.touchscreen.tap(x + 12, y + 12);
    await visit.shows("#past", "You ");
    assert.deepEqual(await places(), before, game);
    await visit.shows("#past", /The computer \w+s /);
    assert.deepEqual(await places(), before, game);
    assert.equal(new URLSearchParams(page.url()).get("moves")?.split(" ").length, 2, game);
    await visit.assertInView("#past > div");
    await page.locator("#hint").tap();
    await visit.shows("#next", "Hint");
    await visit.assertInView("#next");
    assert.deepEqual(await places(), before, game);
  }
});

visitOnce("a double click does not reach what has slid under it", PHONE, async (visit) => {
  await visit.open({ game: "nim", heaps: "1", game2: "nim", game3: "kayles", heaps3: "3" });
  await visit.page.getByRole("button", { name: "Remove" }).first().dblclick();
  assert.equal(await visit.page.locator("#game2").inputValue(), "kayles");
});

visitOnce("the verdict of a sum comes into view", PHONE, async (visit) => {
  const games = ["", "2", "3", "4"].flatMap((part) => [
    [`game${part}`, "kayles"],
    [`heaps${part}`, "7"],
  ]);
  await visit.open(Object.fromEntries(games));
  await visit.assertInView("#verdict");
  await visit.page.evaluate("scrollTo(0, 0)");
  await visit.type("Pins", "9");
  await visit.assertInView("#verdict");
});

visitOnce("squares can be hit, and labels read", PHONE, async (visit) => {
  await visit.open({ game: "1,3,7,8", heaps: "4333", view: "table", to: "5000" });
  const cramped = await visit.page
    .locator(".square")
    .evaluateAll((all) =>
      all.filter((it) => it.clientHeight < 32 || it.scrollWidth > it.clientWidth),
    );
  assert.equal(cramped.length, 0);
  const { x, width } = await visit.box(".square[aria-current=true]");
  assert.ok(width >= 32 && x > 0 && x + width < PHONE.viewport.width);
  const scale = await visit.page
    .locator("img")
    .evaluate((image: HTMLImageElement) => image.width / image.naturalWidth);
  assert.ok(scale * 13 >= 10, "a label of the picture has 10 pixels");

  await visit.open({ game: "kayles", heaps: "30" });
  const table = visit.page.locator("#reason pre").first();
  assert.match(await table.evaluate((it) => getComputedStyle(it).backgroundImage), /gradient/);
});
