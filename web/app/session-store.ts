// What outlives the page. A tab keeps its own session, and leaves a copy where a new tab finds it.
import type { Response, ScriptFile } from "./protocol.ts";

const VERSION = 1;
const KEPT_SESSIONS = 12;


export interface Snapshot {
  version: number;
  id: string;
  savedAt: number;
  title: string;
  saved: unknown;
  recording: string;
  script?: ScriptFile;
  history: string[];
}

const newId = (): string => Math.random().toString(36).slice(2);
const blank = (): Snapshot => ({ version: VERSION, id: newId(), savedAt: 0, title: "", saved: null, recording: "", history: [] });

function parse(text: string | null | undefined): Snapshot[] {
  try {
    const snapshot = JSON.parse(text ?? "") as Snapshot;
    return snapshot.version === VERSION && Array.isArray(snapshot.history) ? [snapshot] : [];
  } catch {
    return [];
  }
}

export class SessionStore {
  present: Snapshot;
  private hasComplained = false;
  

  /** Copies of the app with different lessons have different prefixes, since one origin may serve them all. */
  constructor(private prefix: string, private complain: (message: string) => void) {
    const own = parse(this.tried(() => sessionStorage.getItem(prefix)));
    this.present = own.at(0) ?? { ...(this.stored().at(0) ?? blank()), id: newId() };
  }

  /** The other sessions that differ from this one, the latest first. */
  earlier(): Snapshot[] {
    const state = ({ saved, recording, script }: Snapshot): string => JSON.stringify([saved, recording, script]);
    return this.stored().filter((other) => state(other) !== state(this.present));
  }

  /** Goes on from a copy of a session, or else afresh. The present one stays among the earlier ones. */
  switchTo(snapshot: Snapshot = blank()): void {
    this.present = { ...snapshot, id: newId() };
  }

  take({ saved, recorded, screen }: Response): void {
    if (!recorded || !screen) return;
    const [isNew, added] = recorded;
    if (isNew && !added.startsWith(this.present.recording)) this.switchTo(this.present);
    this.change({ saved, title: screen.title, recording: isNew ? added : this.present.recording + added });
  }

  change(changes: Partial<Snapshot>): void {
    const isFirst = this.tried(() => localStorage.getItem(this.keyOf(this.present))) === null;
    this.present = { ...this.present, ...changes, savedAt: Date.now() };
    const text = JSON.stringify(this.present);
    this.tried(() => sessionStorage.setItem(this.prefix, text));
    this.tried(() => {
      for (const old of isFirst ? this.stored().slice(KEPT_SESSIONS - 1) : []) localStorage.removeItem(this.keyOf(old));
      localStorage.setItem(this.keyOf(this.present), text);
    });
  }

  private keyOf({ id }: Snapshot): string {
    return `${this.prefix}/${id}`;
  }

  private stored(): Snapshot[] {
    const keys = this.tried(() => Object.keys(localStorage).filter((key) => key.startsWith(`${this.prefix}/`))) ?? [];
    return keys.flatMap((key) => parse(localStorage.getItem(key))).sort((one, other) => other.savedAt - one.savedAt);
  }

  private tried<T>(use: () => T): T | undefined {
    try {
      return use();
    } catch {
      this.reportFailure();
      return undefined;
    }
  }

  reportFailure(): void {
    if (!this.hasComplained) this.complain("This browser's storage is full or forbidden, so a reload may lose your work. Download it under Files.");
    this.hasComplained = true;
  }
}
