import assert from "node:assert/strict";
import { laststone, squeezed, type Visit, visit, visitOnce } from "./visit.js";

async function answersAs(visit: Visit, ...words: string[]): Promise<void> {
  const [verdict = "", reason = ""] = laststone("solve", ...words, "--explain").split("\n\n");
  assert.equal(await visit.text("#verdict"), squeezed(verdict.replace(/The nim-\w+ is \d+\./, "")));
  assert.ok((await visit.text("#reason")).endsWith(squeezed(reason)));
}

visit("positions and sums are answered in the command's words", async (visit) => {
  await visit.open("");
  await answersAs(visit, "1,3,7,8", "25");
  await visit.type("Stones", "1e100");
  await answersAs(visit, "1,3,7,8", "1e100");
  await visit.click("link", "Fibonacci nim");
  await visit.type("Last take", "2");
  await answersAs(visit, "fibonacci-nim", "30", "--last-take", "2");

  await visit.click("link", "Your own");
  await answersAs(visit, "a,b -> t,a-t if t < a; t,b-t if t < b", "12", "7");

  await visit.click("link", "Wythoff");
  await visit.type("Position", "1e30 7e29");
  await answersAs(visit, "wythoff", "1e30", "7e29");

  await visit.click("link", "Nim");
  await visit.click("button", "Add a game");
  await visit.type("Plus the game 2", "kayles");
  await visit.type("Stones 2", "6");
  await answersAs(visit, "nim", "3", "4", "5", "--plus", "kayles", "6");
  await visit.click("checkbox", "Misère: the last move loses");
  await answersAs(visit, "nim", "3", "4", "5", "--plus", "kayles", "6", "--misere");
  await visit.click("button", "Remove");
  await answersAs(visit, "nim", "3", "4", "5", "--misere");
});

visit("every example has an answer", async (visit) => {
  await visit.open("");
  await visit.page.getByText("How to write a game").click();
  const examples = await visit.page.locator("form a").all();
  assert.ok(examples.length > 10);
  for (const example of examples) {
    await example.click();
    assert.match(await visit.text("#verdict"), /the player to move (wins|loses)/);
  }
});

visit("a slip is shown at its field, and what was typed is kept", async (visit) => {
  await visit.open("");
  await visit.page.locator("#game").fill("sqares");
  await visit.shows("#game-slip", "Did you mean squares?");
  assert.equal(await visit.page.locator("#game[aria-invalid]").inputValue(), "sqares");
  await visit.type("Game", "a,b -> a-t,c");
  assert.equal(await visit.text("mark"), "c");
  assert.doesNotMatch(await visit.text(".slip"), /\^/);
  await visit.type("Game", "{1,3");
  assert.equal(await visit.text(".slip"), "The set '{1,3' is not finished.");
  await visit.type("Game", "nim");
  await visit.type("Stones", "3..5");
  assert.match(await visit.text("#heaps-slip"), /where one number is needed\.$/);
  await visit.type("Stones", "3 5");
  assert.equal(await visit.page.locator(".slip").count(), 0);
});

visit("long work shows its progress and can be stopped", async (visit) => {
  await visit.open({ game: "squares", heaps: "1e11" });
  assert.match(await visit.text("#verdict"), /^This needs .* Try smaller numbers\.$/);

  await visit.page.locator("#heaps").fill("2e9");
  await visit.page.locator("progress[value]").waitFor();
  await visit.click("button", "Stop");
  assert.equal(await visit.text("#verdict"), "Stopped. Start again");
  await visit.page.getByText("Start again").click();
  await visit.page.locator("progress").waitFor();
  await visit.type("Stones", "50");
  await answersAs(visit, "squares", "50");
});

visitOnce("a newcomer is told the rule, and each word before its use", {}, async (visit) => {
  await visit.open("");
  assert.match(await visit.text("#reading"), /may take 1, 3, 7 or 8\. Whoever cannot move loses/);
  assert.match(await visit.text("#reason"), /^Why n mod 5, or n % 5, is the remainder/);
  await visit.type("Game", "Take 1, 3, 7 or 8");
  await answersAs(visit, "1,3,7,8", "25");
  await visit.click("link", "Nim");
  assert.match(await visit.text("#answers"), /^((?!nim-sum|xor).)*The nim-sum, written xor/);
  await visit.click("link", "Kayles");
  assert.match(await visit.text("#setup"), /knocks down one.* Pins a number for each row/);
  await visit.click("link", "k-multiple");
  await visit.type("k", "5");
  await answersAs(visit, "k=5", "50");
  await visit.click("button", "Add a game");
  assert.match(await visit.text("#sum"), /side by side/);
});

visitOnce("a mistake waits for a pause in the typing", {}, async (visit) => {
  await visit.page.clock.install();
  await visit.open("");
  await visit.page.clock.pauseAt(Date.now() + 60_000);
  await visit.page.locator("#game").fill("");
  for (const letter of "wyth") {
    await visit.page.keyboard.type(letter);
    await visit.page.locator("#working").waitFor({ state: "hidden" });
    await visit.page.clock.runFor(800);
    assert.equal(await visit.page.locator(".slip").count(), 0);
    assert.equal(await visit.page.locator("#verdict").getAttribute("aria-busy"), "true");
  }
  await visit.page.clock.runFor(800);
  await visit.shows("#game-slip", "wyth");
});
