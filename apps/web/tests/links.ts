import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { visit, visitOnce } from "./visit.js";

visit("stored links open, and so do the addresses that they become", async (visit) => {
  for (const line of readFileSync("tests/links.txt", "utf8").trim().split("\n").slice(1)) {
    const [link = "", words = "no words"] = line.split("\t");
    await visit.open(link);
    assert.ok((await visit.text("#answers")).includes(words), link);
    const address = `#${visit.page.url().split("#")[1]}`;
    const names = (fragment: string) => [...new URLSearchParams(fragment).keys()].sort();
    assert.deepEqual(names(address), names(link));
    assert.match(address, /^#v=2&/);
    await visit.open("#");
    await visit.open(address);
    assert.ok((await visit.text("#answers")).includes(words), address);
  }
});

visit("Back returns to each earlier state", async (visit) => {
  await visit.open("");
  await visit.type("Stones", "4");
  await visit.type("Stones", "40");
  await visit.click("radio", "Play");
  await visit.click("button", "Take 1, leaving 39");
  await visit.shows("#turn", "The computer takes");
  await visit.page.reload();
  await visit.shows("#turn", "You take 1, leaving 39.");
  for (const [region, words] of [
    ["#board", "40 stones"],
    ["#verdict", "with 40 stones"],
    ["#verdict", "with 4 stones"],
    ["#verdict", "with 25 stones"],
  ] as const) {
    await visit.page.goBack();
    await visit.shows(region, words);
  }
});

visit("a link's text stays text, and a damaged link is explained", async (visit) => {
  const markup = '<b id="injected">nim</b>';
  await visit.open({ game: markup, heaps: markup, view: markup, [markup]: markup });
  await visit.shows("#game-slip", "<b id=");
  assert.equal(await visit.page.locator("#injected").count(), 0);
  await visit.open({ game: "nim", heaps: "3", view: "play", moves: "1-4" });
  await visit.shows("#board", "a move that this game does not allow");
  await visit.open({ v: "3", game: "nim", heaps: "3" });
  await visit.shows("#notice", "later release");
  await visit.open({ game: "nim", heaps: "3", misere: "true" });
  await visit.shows("#notice", "left it out: misere=true");
  await visit.open({ game: "nim", heaps: "5+5" });
  await visit.shows("#heaps-slip", "5 5");
});

visitOnce("a half-typed question is no step of history", {}, async (visit) => {
  await visit.open("");
  await visit.type("Stones", "300");
  await visit.page.locator("#heaps").fill("1e");
  await visit.shows("#heaps-slip", "1e");
  await visit.type("Stones", "1e1");
  await visit.page.locator("#game").fill("wythoff");
  await visit.page.keyboard.press("Tab");
  await visit.shows("#heaps-slip", "two heaps");
  await visit.type("Position", "3 5");
  for (const words of ["with 10 stones", "with 300 stones", "with 25 stones"]) {
    await visit.page.goBack();
    await visit.shows("#verdict", words);
  }
});

visitOnce("the answer does not wait on an address that is refused", {}, async (visit) => {
  await visit.open("");
  await visit.page.evaluate("history.pushState = () => { throw new DOMException() }");
  await visit.type("Stones", "300");
  await visit.shows("#verdict", "with 300 stones");
  await visit.shows("#address", "refused");
  await visit.page.evaluate("delete history.pushState");
  await visit.page.waitForURL(/heaps=300/);
  assert.equal(await visit.text("#address"), "");
});
