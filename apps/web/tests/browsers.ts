// Debian's Firefox, through Puppeteer, and its WebKit, through WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { which } from "./browser.js";
import { fragmentOf, laststone, SERVED } from "./visit.js";

test("Firefox answers, saves a file, copies code, and takes a megabyte of moves", async (t) => {
  const folder = mkdtempSync(resolve("target/saved-"));
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: which("firefox-esr"),
    extraPrefsFirefox: {
      "browser.download.dir": folder,
      "browser.download.folderList": 2,
      "browser.download.alwaysOpenPanel": false,
      "dom.events.testing.asyncClipboard": true,
    },
  });
  t.after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });
  const page = await browser.newPage();
  const shows = (selector: string, words: RegExp) =>
    until(async () => assert.match(await page.$eval(selector, (it) => it.textContent), words));
  await page.goto(SERVED);
  await shows("#verdict", /with 25 stones/);
  await page.locator("#heaps").fill("300");
  await shows("#verdict", /with 300 stones: the player to move loses/);

  await page.locator("[value=table]").click();
  await page.locator("#saves button").click();
  const csv = laststone("table", "1,3,7,8", "--to", "119", "--of", "outcomes", "--format", "csv");
  await until(async () => assert.equal(readFileSync(`${folder}/1-3-7-8.csv`, "utf8"), csv));

  await page.locator("[value=rule]").click();
  await page.locator("#code button").click();
  await shows("#code", /Copied\./);
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, laststone("export", "1,3,7,8", "--lang", "c"));

  await page.locator("[value=solve]").click();
  await page.$eval("textarea#game", (game) => {
    game.value = String(Array.from({ length: 180_000 }, (_, at) => 2 * at + 1));
    game.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await shows("#verdict", /\(180000 moves\)/);
  await shows("#address", /refused/);
});

test("WebKit answers, even after more changes than its history takes", async (t) => {
  const address = `127.0.0.1:${await freePort()}`;
  const words = ["--auto-servernum", "WebKitWebDriver", `--port=${address.split(":")[1]}`];
  const driver = spawn("xvfb-run", words, { detached: true, stdio: "ignore" });
  t.after(() => driver.pid && process.kill(-driver.pid));
  const post = async (path: string, body: object) => {
    const request = { method: "POST", body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://${address}/session${path}`, request)).json();
    assert.ok(!value?.error, value?.message);
    return value;
  };
  await until(() => fetch(`http://${address}/status`));
  const { sessionId } = await post("", { capabilities: {} });
  const run = (script: string) => post(`/${sessionId}/execute/sync`, { script, args: [] });
  const shows = (words: RegExp) =>
    until(async () => assert.match(await run("return verdict.textContent"), words));

  await post(`/${sessionId}/url`, { url: SERVED + fragmentOf({ game: "squares", heaps: "34" }) });
  await shows(/with 34 stones: the player to move loses/);
  await run(`for (heaps.value = 1; heaps.value < 150; ) {
    heaps.value++;
    for (const name of ["input", "focusout"]) heaps.dispatchEvent(new Event(name, { bubbles: true }));
  }`);
  await shows(/with 150 stones: the player to move loses/);
});

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Tries `act` again while it fails, for a minute. */
async function until(act: () => Promise<unknown>, tries = 300): Promise<void> {
  try {
    await act();
  } catch (error) {
    if (tries === 0) throw error;
    await sleep(200);
    await until(act, tries - 1);
  }
}
