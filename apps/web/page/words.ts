// The engine's words as elements.

import { type Child, make, present } from "./dom";
import type { Line } from "./questions";

export function sentence({ parts: [before, stressed, after], tone }: Line): HTMLElement {
  const stress = stressed && make("strong", { className: tone }, stressed);
  const line = make("p", {}, before.trimStart(), stress, after);
  const spaces = before.length - before.trimStart().length;
  if (spaces > 0) line.className = "indented";
  line.style.setProperty("--spaces", String(spaces));
  return line;
}

/** Lines that are not indented are prose. */
export function paragraphs(lines: string[]): HTMLElement[] {
  // A line that ends a sentence ends its paragraph.
  const text = lines.join("\n").replace(/\.\n(?=\S)/g, ".\n\n");
  const blocks = text.match(/(^ .*\n?)+|(^\S.*\n?)+/gm) ?? [];
  return blocks.map((block) =>
    block.startsWith(" ")
      ? indented(block.replace(/^ {1,2}/gm, "").trimEnd())
      : make("p", {}, block.replaceAll("\n", " ")),
  );
}

/** Columns keep their spaces, but the lines of a list may wrap. */
function indented(text: string): HTMLElement {
  if (text.includes("  ")) return preformatted(text);
  return make("ul", {}, ...text.split("\n").map((line) => make("li", {}, line)));
}

/** It may scroll, so the keyboard must be able to reach it. */
export function preformatted(text: string): HTMLElement {
  return make("pre", { tabIndex: 0, className: "scrolls" }, text);
}

/** `content`, after the meanings of the words in it that the help explains. */
export function glossed(content: Child[]): Child[] {
  const text = present(content)
    .map((child) => (typeof child === "string" ? child : child.textContent))
    .join(" ");
  const used = [...document.querySelectorAll<HTMLElement>("#words > p")]
    .filter(({ dataset }) => new RegExp(dataset.pattern ?? "").test(text))
    .map((meaning) => meaning.cloneNode(true));
  return [used.length > 0 && make("div", { className: "meanings" }, ...used), ...content];
}
