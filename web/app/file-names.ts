// Choosing names for files, so that none takes another's place.
import type { ScriptFile } from "./protocol.ts";

export type Texts = ReadonlyMap<string, string>;

/** A name as the core spells it, or else an empty text if nothing is left of it. */
export function normalName(name: string): string {
  return name
    .trim()
    .split(/[/\\]/)
    .filter((part) => !["", ".", ".."].includes(part))
    .join("/");
}

export const baseName = (name: string): string => name.slice(name.lastIndexOf("/") + 1);

export const isScript = (name: string): boolean => !/\.(emf|solution|ya?ml|html?)$/i.test(name);

/**
 * The name itself, or else one like `game-2.grid`. With a `text`, a file that holds just that text
 * counts as free.
 */
export function freeName(files: Texts, name: string, text?: string): string {
  const [, stem, endings] = /^(.*\/[^.]*|[^.]*)(.*)$/s.exec(name) ?? ["", name, ""];
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : `${stem}-${number}${endings}`;
    if (!files.has(candidate) || files.get(candidate) === text) return candidate;
  }
}

/** Those of the `added` files whose names belong to different files already. */
export const clashes = (files: Texts, added: ScriptFile[]): ScriptFile[] =>
  added.filter(({ name, text }) => (files.get(name) ?? text) !== text);

/**
 * Names under which files can be added without replacing any. Several files may refer to each
 * other, so they move to a new folder together.
 */
export function keptApart(files: Texts, added: ScriptFile[]): ScriptFile[] {
  if (added.length === 1)
    return added.map(({ name, text }) => ({ name: freeName(files, name, text), text }));
  for (let number = 1; ; number++) {
    const moved = added.map(({ name, text }) => ({
      name: number === 1 ? name : `copy-${number}/${name}`,
      text,
    }));
    if (!clashes(files, moved).length) return moved;
  }
}
