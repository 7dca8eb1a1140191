// Chromium with the built page, and the command to hold it to.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { type Browser, chromium } from "playwright-core";

export const PAGE = resolve("target/laststone.html");

export const which = (program: string) =>
  execFileSync("which", [program], { encoding: "utf8" }).trim();

export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath: which("chromium") });
}

export function command(profile: "debug" | "release", words: string[]): string {
  return execFileSync(`../../target/${profile}/laststone`, words, { encoding: "utf8" });
}
