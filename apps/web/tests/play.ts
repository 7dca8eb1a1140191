import assert from "node:assert/strict";
import { visit, visitOnce } from "./visit.js";

visit("a game of stones is won with hints, after an undo", async (visit) => {
  await visit.open({ game: "1,3,7,8", heaps: "9", view: "play" });
  await visit.click("button", "Take 8, leaving 1");
  await visit.shows("#turn", "You cannot move. The computer wins.");
  await visit.click("button", "Undo");
  await visit.click("button", "Hint");
  assert.equal(await visit.text("#next"), "Hint: take 3. Make this move");
  await visit.click("button", "Why");
  assert.match(await visit.text("#advice"), /To win, take 3, leaving 6/);
  await visit.click("button", "Why");
  for (const left of [6, 4, 2, 0]) {
    await visit.click("button", `Take ${left === 6 ? 3 : 1}, leaving ${left}`);
    await visit.shows("#turn", left > 0 ? `takes 1, leaving ${left - 1}` : "You win!");
  }
});

visit("pins are knocked down, rows split, and both heaps taken from", async (visit) => {
  await visit.open({ game: "kayles", heaps: "8", view: "play" });
  for (const pin of [4, 5, 6]) await visit.click("button", `Pin ${pin}`);
  assert.equal(await visit.text("#next"), "No move takes just these.");
  await visit.click("button", "Pin 6");
  await visit.page.locator("#next button").click();
  await visit.shows("#turn", /You take 2, leaving 3 and 3\.\s*The computer takes/);

  await visit.open({ game: "grundy", heaps: "3", view: "play" });
  await visit.click("button", "Split into 1 and 2");
  await visit.shows("#turn", "You win!");

  await visit.open({ game: "wythoff", heaps: "4 4", view: "play" });
  await visit.page.getByRole("group", { name: "From both heaps" }).getByText("4").click();
  await visit.shows("#turn", "You win!");
});

visit("a written game is played by picking its moves", async (visit) => {
  await visit.open({ game: "a,b -> t,a-t if t < a; t,b-t if t < b", heaps: "4 3", view: "play" });
  await visit.click("button", "Leave (3, 1)");
  await visit.shows("#turn", "The computer leaves");
  await visit.click("button", "Hint");
  await visit.click("button", "Make this move");
  await visit.shows("#turn", /You leave \(1, 1\).*You win!/s);

  await visit.open({ game: "a,b -> a-t,b; a,b-t", heaps: "0 4", view: "play" });
  await visit.page.getByRole("group", { name: "b = 4" }).getByRole("button").first().click();
  await visit.shows("#turn", "You win!");
});

visit("a move in a large heap is typed", async (visit) => {
  await visit.open({ game: "squares", heaps: "1e6", view: "play" });
  await visit.type("Or type", "5");
  await visit.shows("#typed-slip", /^Not allowed: /);
  await visit.type("Or type", "1e6");
  await visit.shows("#turn", "You win!");
  await visit.click("radio", "Computer");
  await visit.shows("#turn", "The computer takes");
});

visitOnce("a double click makes one move, and never the computer's", {}, async (visit) => {
  await visit.open({ game: "1,3,7,8", heaps: "25", view: "play" });
  await visit.hold("play");
  const stone = visit.page.getByRole("button", { name: "Take 1, leaving 24" });
  await stone.dblclick();
  await stone.press("Enter");
  assert.match(visit.page.url(), /moves=1-1(&|$)/);
  await visit.release();
  await visit.shows("#past", /You take 1, leaving 24\.\s*The computer takes 3, leaving 21/);
});

visitOnce("every move can be made", {}, async (visit) => {
  await visit.open({ game: "moore-2", heaps: "25 25 25", view: "play" });
  assert.equal(await visit.page.locator("button.stone").count(), 75);
  const take = async (heap: number, stones: number) => {
    await visit.page.locator(`#stone-${heap - 1}-${stones}`).click();
    await visit.settle();
  };
  for (const heap of [1, 2, 3]) await take(heap, 20 + heap);
  assert.equal(await visit.text("#next"), "No move takes just these.");
  await take(1, 21);
  await visit.page.locator("#next button").click();
  await visit.shows("#past", "You leave (25, 3, 2)");

  await visit.open({ game: "nim", heaps: "100 200 300", view: "play" });
  assert.equal(await visit.page.locator(".moves button").count(), 600);
  await visit.click("button", "Take 299 from heap 3, leaving 1");
  await visit.shows("#past", "You take 299 from heap 3");
});

visitOnce("each move that is suggested for typing is legal", {}, async (visit) => {
  const positions = ["grundy 100", "grundy 1 9", "kayles 70", "wythoff 70 80", "0.04 9", "3,5 2 9"];
  for (const position of [...positions, "moore-2 2 3 4", "staircase 1 0 4", "euclid 5 12"]) {
    const [game = "", ...heaps] = position.split(" ");
    await visit.open({ game, heaps: heaps.join(" "), view: "play" });
    const examples = (await visit.text("#examples")).match(/(?<=‘).*?(?=’)/g);
    assert.ok(examples, position);
    for (const example of examples) {
      await visit.type("Or type", example);
      await visit.shows("#past", "You ");
      await visit.click("button", "Restart");
    }
  }
});

visitOnce("pins stay where they were", {}, async (visit) => {
  await visit.open({ game: "kayles", heaps: "12", view: "play" });
  const pins = () =>
    visit.page
      .locator(".pin")
      .evaluateAll((pins) =>
        pins.map((pin) => (pin.matches(".gone") ? 0 : (pin as HTMLElement).offsetLeft)),
      );
  const before = await pins();
  await visit.click("button", "Pin 9");
  await visit.click("button", "Take 1, leaving 3 and 8");
  await visit.shows("#past", "The computer takes");
  await visit.page.reload();
  await visit.shows("#past", "The computer takes");
  const after = await pins();
  // The reply is to knock down two of the three on the right.
  assert.deepEqual(after, before.with(8, 0).with(10, 0).with(11, 0));
  assert.equal(await visit.page.locator(".heap").count(), 1);
});

visitOnce("the field for typed moves keeps the focus", {}, async (visit) => {
  await visit.open({ game: "1-3", heaps: "100", view: "play" });
  await visit.type("Or type", "1");
  await visit.shows("#past", "leaving 96");
  await visit.page.keyboard.type("2\n");
  await visit.shows("#past", "You take 2, leaving 94");
});
