// What a person can do to their files: add, open, rename and delete them.
import { html } from "../../src/export/page/dom.js";
import { choose } from "./dialogs.ts";
import type { Editor } from "./editor.ts";
import { baseName, clashes, keptApart, normalName, type Texts } from "./file-names.ts";
import type { Ask, Say } from "./messages.ts";
import { read, type Picked } from "./picking.ts";
import type { ScriptFile } from "./protocol.ts";
import type { Workspace } from "./workspace.ts";

const NAMES_LISTED = 4;

function listed(files: ScriptFile[]): string {
  const names = files
    .slice(0, NAMES_LISTED)
    .map(({ name }) => name)
    .join(", ");
  return files.length > NAMES_LISTED ? `${names} and ${files.length - NAMES_LISTED} more` : names;
}

export class FileActions {
  constructor(
    private workspace: Workspace,
    private editor: Editor,
    private ask: Ask,
    private say: Say,
  ) {}

  /** Adds files to the workspace, and opens them. */
  async add(picked: Picked[]): Promise<void> {
    let response;
    try {
      response = await this.ask({ decode: null }, await read(picked));
    } catch (error) {
      this.say("bad", error instanceof Error ? error.message : String(error));
    }
    if (response?.handOut) await this.ask({ unpack: response.handOut });
    // A drop can hold two files of one name, from different folders.
    const offered = response?.decoded ?? [];
    const distinct: ScriptFile[] = [];
    for (const file of offered)
      distinct.push(...keptApart(new Map(distinct.map(({ name, text }) => [name, text])), [file]));
    if (!distinct.length) return;
    await this.editor.settle();
    const before = this.workspace.files;
    const different = clashes(before, distinct);
    const question = `You already have ${different.length === 1 ? "a different file" : "different files"} called ${listed(different)}.`;
    const choice = different.length
      ? await choose(question, ["Keep both", "Replace"])
      : "Keep both";
    if (!choice) return;
    const added = await this.workspace.change((files, changes) => {
      // The person has agreed to replace only the texts that were there when they were asked.
      const mayReplace =
        choice === "Replace" &&
        clashes(files, distinct).every(({ name }) => files.get(name) === before.get(name));
      const placed = mayReplace ? distinct : keptApart(files, distinct);
      for (const { name, text } of placed) changes.set(name, text);
      return placed;
    });
    this.say("plain", `Added ${listed(added)} to your files.`);
    await this.ask({ open: added.map(({ name }) => name) });
  }

  /** Asks for the new name, unless it is given. */
  async rename(name: string, wanted?: string): Promise<void> {
    const field = html("input", { value: name, "aria-label": "New name", spellcheck: "false" });
    if (wanted === undefined && !(await choose(`Rename ${name} to:`, ["Rename"], field))) return;
    const newName = normalName(wanted ?? field.value);
    await this.editor.settle();
    const isTaken =
      newName !== "" &&
      newName !== name &&
      (await this.workspace.change((files, changes) => {
        const text = files.get(name);
        if (files.has(newName)) return true;
        if (text !== undefined) changes.set(newName, text).set(name, null);
        return false;
      }));
    if (isTaken)
      await choose(`You already have a file called ${newName}, so ${name} keeps its name.`, []);
    this.editor.followRename(name, isTaken || newName === "" ? name : newName);
  }

  /** Deletes a file, or a whole folder if the name ends in `/`. */
  async delete(name: string): Promise<void> {
    await this.editor.settle();
    const named = (files: Texts): [string, string][] =>
      [...files]
        .filter(([other]) => other === name || (name.endsWith("/") && other.startsWith(name)))
        .sort();
    const doomed = named(this.workspace.files);
    const what = name.endsWith("/")
      ? `${name}, with ${listed(doomed.map(([name, text]) => ({ name: baseName(name), text })))}`
      : name;
    if (!(await choose(`Delete ${what}? It cannot be brought back.`, ["Delete it"]))) return;
    const isDeleted = await this.workspace.change((files, changes) => {
      if (JSON.stringify(named(files)) !== JSON.stringify(doomed)) return false;
      for (const [other] of doomed) changes.set(other, null);
      return true;
    });
    if (isDeleted) for (const [other] of doomed) this.editor.followDelete(other);
    else this.say("caution", `${name} was changed in the meantime, so it is not deleted.`);
  }
}
