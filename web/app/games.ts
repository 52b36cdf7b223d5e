// The game of this tab, and the earlier ones. A game is stored once it has been played.
import { newId, putGame, withRoom, type Database, type Game, type GameInfo } from "./database.ts";
import type { Response, ScreenState } from "./protocol.ts";
import type { Tab } from "./tab.ts";

export function digestOf(text: string, start = 0): number {
  let digest = start;
  for (let index = 0; index < text.length; index++)
    digest = (Math.imul(digest, 31) + text.charCodeAt(index)) >>> 0;
  return digest;
}

function describe(
  { title, scenes, isLesson, stepsPlayed }: ScreenState,
  origin: string | undefined,
): string {
  const { status, ending } = scenes[scenes.length - 1];
  if (isLesson) return title;
  return `${origin ?? title}, ${stepsPlayed} ${stepsPlayed === 1 ? "step" : "steps"}. ${status}. ${ending ?? ""}`.trim();
}

const blank = (): Game => ({ saved: null, recording: "", history: [] });

export class Games {
  /** The game as the core last gave it. Stop goes back to this. */
  present = blank();
  private description = "";
  /**
   * The digest of the game as it was stored or opened, to tell whether it has been played since.
   */
  private unplayedDigest = "";

  constructor(
    private database: Database | undefined,
    private tab: Tab,
    private onFailure: () => void,
  ) {}

  /** Takes up the tab's own game. A new tab takes the latest one instead, if `takesLatest`. */
  async load(takesLatest: boolean): Promise<void> {
    const id = this.tab.state.gameId ?? (takesLatest ? (await this.list()).at(0)?.id : undefined);
    const game =
      id === undefined ? undefined : await this.database?.get("games", id).catch(() => undefined);
    if (game) this.present = game;
    if (game && this.tab.state.gameId === undefined)
      this.tab.change({ gameId: id, ownsGame: false });
  }

  /**
   * Goes on from a copy of an earlier game, or else afresh. The present one stays among the earlier
   * ones.
   */
  async switchTo(id?: string): Promise<void> {
    this.present =
      (id === undefined ? undefined : await this.database?.get("games", id)) ?? blank();
    this.tab.change({ gameId: id ?? newId(), ownsGame: id === undefined, viewerStep: undefined });
  }

  /** The stored games that differ from the present one and from each other, the latest first. */
  async earlier(): Promise<GameInfo[]> {
    const seen = new Set([this.digest()]);
    return (await this.list()).filter(({ digest }) => !seen.has(digest) && seen.add(digest));
  }

  /**
   * Takes the state after a request that is no play: opening the stored game, or following a link.
   */
  takeUnplayed(response: Response, origin?: string): void {
    if (origin !== undefined && response.recorded?.[0]) this.leaveStoredGame(origin);
    this.take(response);
    this.unplayedDigest = this.digest();
  }

  /**
   * Takes the state after any other request, and stores it if it has changed. Returns whether it
   * has.
   */
  async takePlayed(response: Response, origin?: string): Promise<boolean> {
    const isNewGame = response.recorded?.[0] ?? false;
    if (isNewGame) this.leaveStoredGame(origin);
    this.take(response);
    if (!isNewGame && this.digest() === this.unplayedDigest) return false;
    await this.store();
    return true;
  }

  /** Stores the present game. One that this tab does not own is stored as a new one. */
  async store(): Promise<void> {
    const { gameId, ownsGame, history } = this.tab.state;
    const id = ownsGame && gameId !== undefined ? gameId : newId();
    this.unplayedDigest = this.digest();
    const info = {
      id,
      savedAt: Date.now(),
      description: this.description,
      digest: this.unplayedDigest,
    };
    try {
      const game = {
        ...this.present,
        history: history ?? this.present.history,
        linkedScript: undefined,
      };
      await withRoom(
        this.database,
        (database) => putGame(database, game, info),
        () => game,
        id,
      );
      this.tab.change({ gameId: id, ownsGame: true });
    } catch {
      this.onFailure();
    }
  }

  private leaveStoredGame(origin: string | undefined): void {
    this.present = { ...this.present, origin };
    this.tab.change({ ownsGame: false });
  }

  private take({ saved, recorded, screen }: Response): void {
    if (!recorded || !screen) return;
    const [isNew, added] = recorded;
    this.present = {
      ...this.present,
      saved,
      recording: isNew ? added : this.present.recording + added,
    };
    this.description = describe(screen, this.present.origin);
  }

  private digest(): string {
    const { saved, recording } = this.present;
    return `${recording.length}-${digestOf(JSON.stringify(saved), digestOf(recording))}`;
  }

  private async list(): Promise<GameInfo[]> {
    const all = (await this.database?.getAll("gameInfo").catch(() => undefined)) ?? [];
    return all.sort((one, other) => other.savedAt - one.savedAt);
  }
}
