// Who wins the position, with which moves, and why.

import { make } from "../dom";
import { ask } from "../engine";
import type { Line } from "../questions";
import { after, show } from "../region";
import { only, POSITION } from "../state";
import { glossed, paragraphs, sentence } from "../words";

const question = () => only(`${POSITION}|budget`);

export const verdict = (): Line[] => ask("solve", question());

export function draw(): void {
  show("#verdict", verdict, (lines) => lines.map(sentence));
  const reason = () => after(verdict, () => ask("explain", question()));
  show("#reason", reason, (lines) =>
    lines ? [make("h2", {}, "Why"), ...glossed(paragraphs(lines))] : [],
  );
}
