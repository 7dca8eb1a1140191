// A person's visit to the page. Each one fails on a console error, or a request to elsewhere.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Page } from "playwright-core";
import { command, launch, PAGE } from "./browser.js";

const server = createServer((_, response) => {
  response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE));
});
await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

const DISK = pathToFileURL(PAGE).href;
export const SERVED = `http://127.0.0.1:${(server.address() as AddressInfo).port}/laststone.html`;

export const laststone = (...words: string[]) => command("debug", words);
export const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();

export const fragmentOf = (fields: Record<string, string>) =>
  `#${new URLSearchParams({ v: "2", ...fields })}`;

/** It takes a minute, and tells of its progress. */
export const LONG_WORK = { game: "squares", heaps: "2e9" };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

export class Visit {
  constructor(
    readonly page: Page,
    private readonly address: string,
  ) {}

  async open(link: string | Record<string, string>): Promise<void> {
    const fragment = typeof link === "string" ? link : fragmentOf(link);
    await this.page.goto(this.address + fragment);
    await this.settle();
  }

  async settle(): Promise<void> {
    await this.page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
  }

  async text(selector: string): Promise<string> {
    await this.settle();
    return squeezed(await this.page.locator(selector).innerText());
  }

  async shows(selector: string, hasText: string | RegExp): Promise<void> {
    await this.page.locator(selector, { hasText }).waitFor();
    await this.settle();
  }

  async type(label: string, text: string): Promise<void> {
    const field = this.page.getByRole("textbox", { name: new RegExp(`^${label}`) }).first();
    await field.fill(text);
    await field.press("Enter");
    await this.settle();
  }

  async click(role: "button" | "radio" | "checkbox" | "link", name: string): Promise<void> {
    await this.page.getByRole(role, { name, exact: true }).first().click();
    await this.settle();
  }

  /** The name and the text of the file that `act` saves. */
  async saved(act: () => Promise<void>): Promise<[string, string]> {
    const waiting = this.page.waitForEvent("download");
    await act();
    const download = await waiting;
    return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
  }

  /** From now on the worker's answers to the question `name` wait, until `release`. */
  async hold(name: string): Promise<void> {
    await this.page.evaluate((name) => {
      const { postMessage } = Worker.prototype;
      const held: (() => void)[] = [];
      Worker.prototype.postMessage = function (request) {
        const send = () => postMessage.call(this, request);
        if (request.name === name) held.push(send);
        else send();
      };
      const release = () => {
        Worker.prototype.postMessage = postMessage;
        for (const send of held) send();
      };
      Object.assign(window, { held, release });
    }, name);
  }

  /** Gives how many questions were held. */
  release(): Promise<number> {
    return this.page.evaluate("release(), held.length");
  }

  async box(selector: string) {
    const box = await this.page.locator(selector).first().boundingBox();
    assert.ok(box, `${selector} is not shown`);
    return box;
  }

  async assertInView(selector: string): Promise<void> {
    const { y, height } = await this.box(selector);
    const screen = this.page.viewportSize()?.height ?? 0;
    assert.ok(y >= -1 && y + height <= screen + 1, `${selector} is off the screen, at ${y}`);
  }
}

type Steps = (visit: Visit) => Promise<void>;

export function visitOnce(name: string, options: BrowserContextOptions, steps: Steps, at = DISK) {
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ permissions, ...options });
    const faults: string[] = [];
    context.on("console", (message) => faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      const url = request.url();
      if (![at, "blob:", "data:"].some((start) => url.startsWith(start))) faults.push(url);
    });
    try {
      await steps(new Visit(await context.newPage(), at));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export function visit(name: string, steps: Steps): void {
  visitOnce(`${name}, from a disk`, {}, steps, DISK);
  visitOnce(`${name}, from a server`, {}, steps, SERVED);
}
