import assert from "node:assert/strict";
import { laststone, squeezed, visit, visitOnce } from "./visit.js";

const EMPTY_AND_DIVIDE = "a,b -> t,a-t if t < a; t,b-t if t < b";

visit("a rule is proved, and its code is copied", async (visit) => {
  await visit.open({ game: EMPTY_AND_DIVIDE, view: "rule" });
  await visit.type("Only where", "a > 0 && b > 0");
  await visit.page.locator("#finding summary").click();
  const proved = laststone("prove", EMPTY_AND_DIVIDE, "--where", "a > 0 && b > 0", "--explain");
  assert.match(proved, /^Proved .* both odd/);
  const found = (await visit.text("#finding")).replace(" Why ", " ");
  assert.equal(found.slice(found.indexOf("Proved")), squeezed(proved));
  for (const language of ["Rust", "Python", "C"]) {
    await visit.click("radio", language);
    await visit.click("button", "Copy");
    await visit.shows("#code", "Copied.");
    const copied = await visit.page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, laststone("export", EMPTY_AND_DIVIDE, "--lang", language));
  }
});

visit("a claim is refuted, mended and proved", async (visit) => {
  await visit.open({ game: "1-3", view: "rule" });
  await visit.type("Claim", "n % 4 == 0 && n < 1000000");
  assert.match(await visit.text("#judged"), /^Refuted: .* n = 1000000,/);
  await visit.type("Claim", "m % 4");
  assert.equal(await visit.text("mark"), "m");
  await visit.click("radio", "Nim-values");
  await visit.type("Claim", "n % 4");
  assert.match(await visit.text("#judged"), /^Proved /);
  assert.match(await visit.text("#code"), /grundy\(/);
});

visit("a period and a misère quotient are shown on request", async (visit) => {
  await visit.open({ game: "0.123", view: "rule", misere: "1" });
  await visit.page.getByText("Its misère quotient").click();
  await visit.shows("#quotient", "has order 20");
  await visit.click("link", "Take 1, 3, 7 or 8");
  await visit.page.getByText("Its period").click();
  await visit.shows("#period", "period 15 and preperiod 0");
});

visit("a game with no rule is offered as a table", async (visit) => {
  await visit.open({ game: "squares", view: "rule" });
  assert.match(await visit.text("#finding"), /Not proved/);
  await visit.click("button", "Write a table instead");
  const code = await visit.page.locator("#code pre").textContent();
  assert.equal(code, laststone("export", "squares", "--to", "1000", "--lang", "c"));
});

visitOnce("a table that is offered can be written, and is for one game", {}, async (visit) => {
  const game = "a,b -> a-t,b; a,b-t; a-t,b-t if is_square(t)";
  await visit.open({ game, view: "rule", of: "nimbers", budget: "1e9" });
  await visit.click("button", "Write a table instead");
  assert.match(await visit.text("#code"), /grundy\(/);
  await visit.click("link", "Nim");
  assert.equal(await visit.page.locator("#upto").inputValue(), "");
});

visitOnce("the last game's code cannot be copied", {}, async (visit) => {
  await visit.open({ game: "1-3", view: "rule" });
  await visit.page.evaluate(() => navigator.clipboard.writeText("before"));
  await visit.hold("export");
  await visit.page.locator("#game").fill("1-4");
  await visit.page.getByRole("button", { name: "Copy" }).click();
  assert.equal(await visit.page.evaluate(() => navigator.clipboard.readText()), "before");
  await visit.release();
  await visit.settle();
  const saved = await visit.saved(() => visit.click("button", "Save"));
  assert.deepEqual(saved, ["1-4.c", laststone("export", "1-4", "--lang", "c")]);
});

visitOnce("several heaps have the nim-sum rule, and a claim may name them", {}, async (visit) => {
  await visit.open({ game: "nim", heaps: "1 2 3", view: "rule" });
  assert.match(await visit.text("#finding"), /nim-sum of their nim-values is 0.* of nim Proved/);
  assert.doesNotMatch(await visit.text("#finding"), /exactly when n is 0/);
  assert.match(await visit.text("#alone"), /for one heap of nim alone/);
  for (const [claim, verdict] of [
    ["a ^ b ^ c == 0", /^The heaps are called a, b, c\. Proved/],
    ["a + b == c", /Refuted/],
    ["n == 0", /^This is of one heap of nim, not of the whole position\. Proved/],
  ] as const) {
    await visit.type("Claim", claim);
    assert.match(await visit.text("#judged"), verdict);
  }
  const sum = { game: "1-3", heaps: "5", game2: "1,2", heaps2: "4", view: "rule" };
  await visit.open({ ...sum, claim: "a % 4 == b % 3" });
  assert.match(await visit.text("#finding"), /of \{1,2,3\} Proved.* of \{1,2\} Proved/);
  assert.match(await visit.text("#judged"), /Proved/);
});

visitOnce("a rule for every k has its move, a player and a proof for Lean", {}, async (visit) => {
  await visit.open({ view: "rule" });
  await visit.click("link", "{1,2,k}");
  await visit.page.locator("#finding summary").click();
  const found = (await visit.text("#finding")).replace(" Why ", " ");
  assert.match(found, /Proved .* k \+ 1/);
  assert.equal(
    found.slice(found.indexOf("Proved")),
    squeezed(laststone("prove", "{1,2,k}", "--explain")),
  );

  await visit.click("link", "Your own");
  await visit.type("Only where", "a > 0 && b > 0");
  assert.match(await visit.text("#finding"), /To win/);
  await visit.click("link", "Take 1, 3, 7 or 8");
  for (const [lang, extension] of [
    ["Python", "py"],
    ["Arduino", "ino"],
    ["Lean", "lean"],
  ] as const) {
    await visit.click("radio", lang);
    assert.deepEqual(await visit.saved(() => visit.click("button", "Save")), [
      `1-3-7-8.${extension}`,
      laststone("export", "1,3,7,8", "--lang", lang.toLowerCase()),
    ]);
  }
});
