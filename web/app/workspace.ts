// The person's files. All tabs share them, so every change is decided inside the transaction that
// makes it.
import { finish, newId, withRoom, type Database } from "./database.ts";
import { freeName, type Texts } from "./file-names.ts";

/** The files to write, by name. One without a text is deleted. */
export type Changes = Map<string, string | null>;

/**
 * This note changes with every write, so that a tab reads all the files only when another tab has
 * changed one.
 */
const REVISION = "revision of the files";

function applied(files: Texts, changes: Changes): Map<string, string> {
  const result = new Map(files);
  for (const [name, text] of changes) {
    if (text === null) result.delete(name);
    else result.set(name, text);
  }
  return result;
}

export class Workspace {
  private stored: Texts = new Map();
  private revision: string | undefined;
  /** Changes that could not be stored. They hold until the page is closed. */
  private unsaved: Changes = new Map();
  /** The files as the core has them. */
  private sent = new Map<string, string>();

  constructor(
    private database: Database | undefined,
    private onFailure: () => void,
  ) {}

  /** The files as they were when they were last read or changed. */
  get files(): Texts {
    return this.unsaved.size ? applied(this.stored, this.unsaved) : this.stored;
  }

  isStored(name: string): boolean {
    return !this.unsaved.has(name);
  }

  async refresh(): Promise<void> {
    try {
      if (this.database) await this.read(this.database.transaction(["files", "notes"]));
    } catch {
      this.onFailure();
    }
  }

  /**
   * `decide` gets the files as they are at this moment, and fills in the changes. It may be called
   * more than once.
   */
  async change<T>(decide: (files: Texts, changes: Changes) => T): Promise<T> {
    const changes: Changes = new Map();
    try {
      return await withRoom(
        this.database,
        async (database) => {
          const transaction = database.transaction(["files", "notes"], "readwrite");
          await this.read(transaction);
          changes.clear();
          const result = decide(this.files, changes);
          if (!changes.size) return result;
          const revision = newId();
          const store = transaction.objectStore("files");
          const requests = [...changes].map(([name, text]) =>
            text === null ? store.delete(name) : store.put(text, name),
          );
          await finish(transaction, [
            ...requests,
            transaction.objectStore("notes").put(revision, REVISION),
          ]);
          this.stored = applied(this.stored, changes);
          this.revision = revision;
          for (const name of changes.keys()) this.unsaved.delete(name);
          return result;
        },
        () => [...changes],
      );
    } catch {
      this.onFailure();
      changes.clear();
      const result = decide(this.files, changes);
      for (const [name, text] of changes) this.unsaved.set(name, text);
      return result;
    }
  }

  /**
   * Stores a new text of a file that held one of `bases`. If another tab has changed it since, both
   * are kept. Returns the name that it got.
   */
  write(name: string, text: string, bases: (string | undefined)[]): Promise<string> {
    return this.change((files, changes) => {
      const target = bases.includes(files.get(name)) ? name : freeName(files, name, text);
      changes.set(target, text);
      return target;
    });
  }

  /** Call this when the core has been replaced. */
  forgetSent(): void {
    this.sent.clear();
  }

  /** The changes that the core does not know of yet. */
  async news(): Promise<[string, string | null][]> {
    await this.refresh();
    const { files } = this;
    const changed = [...files].filter(([name, text]) => this.sent.get(name) !== text);
    const deleted = [...this.sent.keys()].filter((name) => !files.has(name));
    this.sent = new Map(files);
    return [...changed, ...deleted.map((name): [string, null] => [name, null])];
  }

  /**
   * Stores what a command has written. Returns a remark for each file that is not where the command
   * has said.
   */
  async storeWritten(written: [string, string][]): Promise<string[]> {
    const remarks = [];
    for (const [name, text] of written) {
      const base = this.sent.get(name);
      this.sent.set(name, text);
      const target = await this.write(name, text, [base]);
      if (target !== name)
        remarks.push(`${name} was changed in the meantime, so the new text is in ${target}.`);
      if (!this.isStored(target) && base === undefined)
        remarks.push(
          `${target} could not be stored. Download it under Files before you close this page.`,
        );
    }
    return remarks;
  }

  private async read(transaction: {
    objectStore(name: "files" | "notes"): {
      get(key: string): Promise<string | undefined>;
      getAll(): Promise<string[]>;
      getAllKeys(): Promise<string[]>;
    };
  }): Promise<void> {
    const revision = await transaction.objectStore("notes").get(REVISION);
    if (revision === this.revision) return;
    const store = transaction.objectStore("files");
    const [names, texts] = await Promise.all([store.getAllKeys(), store.getAll()]);
    this.stored = new Map(names.map((name, index) => [name, texts[index]]));
    this.revision = revision;
  }
}
