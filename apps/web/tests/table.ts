import assert from "node:assert/strict";
import { laststone, visit, visitOnce } from "./visit.js";

visit("a square of the table is solved when it is picked", async (visit) => {
  await visit.open({ game: "squares", heaps: "50", view: "table", to: "99" });
  const losing = await visit.page.locator(".loses").allInnerTexts();
  assert.deepEqual(losing, laststone("losing", "squares", "--to", "99").trim().split("\n"));
  await visit.click("button", "34: loses");
  assert.match(await visit.text("#picked"), /with 34 stones: the player to move loses/);
  await visit.page.keyboard.press("ArrowDown");
  await visit.page.keyboard.press("ArrowRight");
  await visit.page.keyboard.press("Enter");
  await visit.shows("#picked", "with 45 stones: the player to move wins");

  await visit.click("link", "Wythoff");
  await visit.click("radio", "Nim-values");
  await visit.click("button", "6, 10: loses, nim-value 0");
  assert.match(await visit.text("#picked"), /heaps of 6, 10: the player to move loses/);
});

visit("the table is saved as the command writes it", async (visit) => {
  await visit.open({ game: "kayles", heaps: "7", view: "table", of: "nimbers" });
  await visit.type("Up to", "5000");
  await visit.type("Pins", "4321");
  await visit.click("button", "4322: wins, nim-value 2");
  assert.match(await visit.text("#picked"), /with 4322 stones/);
  await visit.page.getByRole("img", { name: /^Nim-values of Kayles/ }).waitFor();
  const range = ["kayles", "--to", "5000", "--of", "nimbers"];
  assert.deepEqual(await visit.saved(() => visit.click("button", "Save CSV")), [
    "kayles-nimbers-5000.csv",
    laststone("table", ...range, "--format", "csv"),
  ]);
  const [, svg] = await visit.saved(() => visit.click("button", "Save SVG"));
  assert.equal(svg, laststone("plot", ...range, "--output", "-"));
});

visitOnce("a file is saved although a square is picked meanwhile", {}, async (visit) => {
  await visit.open({ game: "squares", heaps: "50", view: "table" });
  await visit.hold("csv");
  await visit.click("button", "Save CSV");
  await visit.click("button", "34: loses");
  assert.match(await visit.text("#picked"), /with 34 stones/);
  const [, csv] = await visit.saved(async () => assert.equal(await visit.release(), 1));
  const range = ["squares", "--to", "119", "--of", "outcomes"];
  assert.equal(csv, laststone("table", ...range, "--format", "csv"));
});

visitOnce("the table of several heaps varies one, and keeps the rest", {}, async (visit) => {
  await visit.open({ game: "nim", heaps: "1 2 3", game2: "1-3", heaps2: "4", view: "table" });
  assert.match(await visit.text("#varied"), /nim-sum of their nim-values is 0/);
  assert.deepEqual(await visit.page.locator(".loses").allInnerTexts(), ["1"]);
  await visit.click("button", "Heap 2");
  assert.deepEqual(await visit.page.locator(".loses").allInnerTexts(), ["2"]);
  await visit.click("button", "3: wins");
  assert.match(await visit.text("#picked"), /heaps of 1, 3, 3, plus/);
  await visit.click("button", "Heap 4");
  await visit.click("button", "9: loses");
  assert.match(await visit.text("#picked"), /with 9 stones: the player to move loses/);
});

visitOnce("bad heaps are marked in every view", {}, async (visit) => {
  for (const view of ["table", "rule", "play", "solve"]) {
    await visit.open({ game: "1-3", heaps: "five", view });
    assert.match(await visit.text("#heaps-slip"), /five/);
    if (view === "table") assert.match(await visit.text("#picked"), /marked field/);
  }
});

visitOnce("the picture has the grid's axes, and can be clicked", {}, async (visit) => {
  const clickAt = async (x: number, y: number) => {
    const { width, height } = await visit.box("img");
    await visit.page.locator("img").click({ position: { x: x * width, y: y * height } });
    await visit.settle();
    return (await visit.page.locator("#heaps").inputValue()).split(" ").map(Number);
  };
  await visit.open({ game: "wythoff", heaps: "1 1", view: "table", to: "1000" });
  const square = (id: string) => visit.box(`#square-${id}`);
  const [origin, across, up] = [await square("0-0"), await square("1-0"), await square("0-1")];
  assert.ok(across.x > origin.x && up.y < origin.y);
  const [a = 0, b = 0] = await clickAt(0.85, 0.8);
  assert.ok(a > 800 && b < 200, `${a} ${b}`);

  await visit.open({ game: "squares", heaps: "1", view: "table", to: "10000" });
  const [[high = 0], [low = 0]] = [await clickAt(0.5, 0.25), await clickAt(0.5, 0.75)];
  assert.ok(high < 3000 && low > 7000, `${high} ${low}`);
});

visitOnce("positions that a game's where rules out have no square", {}, async (visit) => {
  const game = "a,b where a <= b <= 3 -> a-t,b; a,b-t";
  await visit.open({ game, heaps: "1 2", view: "table" });
  assert.equal(await visit.page.locator(".square").count(), 16);
  assert.equal(await visit.page.locator(".square:not(.absent)").count(), 10);
  await visit.type("Position", "2 1");
  await visit.shows("#heaps-slip", "(2, 1) is not a position");
});
