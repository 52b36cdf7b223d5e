// The core's lines of toned text, as elements.
import { directionOf, html, withCode } from "../../src/export/page/dom.js";
import type { StyledLines } from "./messages.ts";
import type { Tone } from "./protocol.ts";

export function elementsOf(lines: StyledLines): HTMLElement[] {
  const blocks: HTMLElement[] = [];
  for (const [isFigure, spans] of lines) {
    const text = spans.map(([, part]) => part).join("");
    const parts = spans.map(([tone, part]) =>
      html("span", { class: tone }, ...(isFigure ? [part] : withCode(part))),
    );
    const last = blocks.at(-1);
    if (isFigure && last instanceof HTMLPreElement) last.append("\n", ...parts);
    else if (isFigure) blocks.push(html("pre", {}, ...parts));
    else if (text) blocks.push(html("p", { dir: directionOf(text) }, ...parts));
  }
  return blocks;
}

export function lineOf(tone: Tone, text: string): StyledLines {
  return [[false, [[tone, text]]]];
}
