// Times the page beside one thread of the command, each from the question to the same answer.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { command, launch, PAGE } from "./browser.js";

const RUNS = 3;
const WORK = [
  ["squares", "2e8"],
  ["squares", "2e6 3"],
  ["0.6", "5e5"],
  ["grundy", "3e6"],
  ["k=3000000", "1e18"],
  ["n -> n-t if gcd(n,t) == 1", "4000 3"],
];

/** Runs in the page. */
function timeVerdict(fragment: string): Promise<[number, string]> {
  const verdict = document.getElementById("verdict") as HTMLElement;
  const start = performance.now();
  location.hash = fragment;
  return new Promise((answered) => {
    const answer = () =>
      answered([performance.now() - start, verdict.children[0]?.textContent ?? ""]);
    new MutationObserver(answer).observe(verdict, { childList: true });
  });
}

const browser = await launch();
const page = await browser.newPage();
console.log("| Work | Command | Page, first | Page, best |\n|---|--:|--:|--:|");
for (const [game = "", heaps = ""] of WORK) {
  const [native, paged]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run += 1) {
    // A new page has no tables, and after one small question its worker is waiting.
    await page.goto("about:blank");
    await page.goto(`${pathToFileURL(PAGE).href}#game=nim&heaps=1`);
    await page.getByText("nim with 1 stone").waitFor();
    await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
    const start = performance.now();
    const expected = command("release", ["solve", game, ...heaps.split(" "), "--threads=1"]);
    native.push(performance.now() - start);
    const fragment = String(new URLSearchParams({ game, heaps }));
    const [time, answer] = await page.evaluate(timeVerdict, fragment);
    assert.ok(answer.includes("to move") && expected.startsWith(answer), answer);
    paged.push(time);
  }
  const least = Math.min(...native);
  const ratios = [paged[0] ?? 0, Math.min(...paged)].map((time) => `${(time / least).toFixed(1)}x`);
  console.log(`| \`${game}\` at ${heaps} | ${least.toFixed(0)} ms | ${ratios.join(" | ")} |`);
}
await browser.close();
