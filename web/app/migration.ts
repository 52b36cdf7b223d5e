// Brings over what version 1 of the app's storage holds: sessions in the local storage, each with
// its own files and draft. They are left where they are, since a hand-out of that version still
// reads them.
import { putGame, withRoom, type Database } from "./database.ts";
import { freeName, normalName } from "./file-names.ts";
import type { Ask } from "./messages.ts";
import type { ScriptFile } from "./protocol.ts";
import type { TabState } from "./tab.ts";
import type { Workspace } from "./workspace.ts";

interface SessionV1 {
  version: number;
  id: string;
  savedAt: number;
  title: string;
  saved: { sitting?: { files?: Record<string, string> } } | null;
  recording: string;
  script?: ScriptFile;
  history: string[];
}

function parse(text: string | null): SessionV1[] {
  try {
    const session = JSON.parse(text ?? "") as SessionV1;
    return session.version === 1 && Array.isArray(session.history) ? [session] : [];
  } catch {
    return [];
  }
}

/**
 * All the old sessions, the latest first, and the one that this tab was showing, if it was open
 * before.
 */
function oldSessions(scope: string): { sessions: SessionV1[]; own?: SessionV1 } {
  try {
    const own = parse(sessionStorage.getItem(scope));
    const shared = Object.keys(localStorage)
      .filter((key) => /^gridplay-\d+\/\w+$/.test(key))
      .flatMap((key) => parse(localStorage.getItem(key)));
    const sessions = [...own, ...shared.filter(({ id }) => id !== own.at(0)?.id)];
    return { sessions: sessions.sort((one, other) => other.savedAt - one.savedAt), own: own.at(0) };
  } catch {
    return { sessions: [] };
  }
}

/**
 * Returns what the tab should show: the game that it had, and the latest draft. Returns nothing if
 * there was nothing to bring over.
 */
export async function migrate(
  database: Database | undefined,
  workspace: Workspace,
  scope: string,
  ask: Ask,
): Promise<Partial<TabState> | undefined> {
  const { sessions, own } = oldSessions(scope);
  let shown: Partial<TabState> | undefined;
  for (const session of sessions) {
    const { id, savedAt, title, saved, recording, script, history } = session;
    const note = `migrated ${id} at ${savedAt}`;
    if (await database?.get("notes", note)) continue;
    const written =
      saved === null ? [] : ((await ask({ migrate: [saved, recording] }))?.decoded ?? []);
    const held = Object.entries(saved?.sitting?.files ?? {}).map(([name, text]) => ({
      name,
      text,
    }));
    const added = [...(script ? [script] : []), ...held, ...written].filter(
      ({ name }) => !name.startsWith("hand-ins/"),
    );
    const names = await workspace.change((files, changes) => {
      const taken = new Map(files);
      return added.map(({ name, text }) => {
        const free = freeName(taken, normalName(name) || "script.grid", text);
        taken.set(free, text);
        changes.set(free, text);
        return free;
      });
    });
    shown ??= {};
    if (script && (session === own || shown.fileName === undefined)) shown.fileName = names[0];
    if (!database) continue;
    const gameId = `${id}-${savedAt}`;
    const steps = recording.split("\ncommand: ").length - 1;
    const info = {
      id: gameId,
      savedAt,
      description: `${title}, ${steps} ${steps === 1 ? "step" : "steps"}`,
      digest: gameId,
    };
    if (saved !== null)
      await withRoom(
        database,
        () => putGame(database, { saved, recording, history }, info),
        () => session,
      );
    if (session === own) shown = { ...shown, gameId, ownsGame: true, history };
    if (names.every((name) => workspace.isStored(name))) await database.put("notes", "done", note);
  }
  return shown;
}
