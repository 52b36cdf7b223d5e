// What one tab remembers over a reload. It is in the session storage, so it goes when the tab is
// closed.

const VERSION = 2;

export interface TabState {
  version: number;
  /** The stored game that the tab shows. */
  gameId?: string;
  /**
   * Whether the tab may write to that game. A new tab shows another's game, and copies it before it
   * plays.
   */
  ownsGame?: boolean;
  /**
   * It is set only between leaving the page and loading it again. So a state without it has been
   * copied into a duplicate of the tab.
   */
  hasLeft?: boolean;
  history?: string[];
  /** What is typed in the command line, and not entered yet. */
  typed?: string;
  /** The file in the editor. */
  fileName?: string;
  /**
   * Only a tab from before links had folders has this: the editor had the game's `linkedScript`
   * instead.
   */
  hasLinkedScript?: boolean;
  isEditing?: boolean;
  viewerStep?: number;
}

export class Tab {
  state: TabState = { version: VERSION };
  isDuplicate = false;
  private key: string;

  /**
   * Copies of the app with different lessons have different scopes, since one tab may go from one
   * to another.
   */
  constructor(
    scope: string,
    private onFailure: () => void,
  ) {
    this.key = `${scope}/tab`;
    try {
      const stored = JSON.parse(sessionStorage.getItem(this.key) ?? "null") as TabState | null;
      if (stored?.version === VERSION) {
        this.state = stored;
        this.isDuplicate = !stored.hasLeft;
        this.change({ hasLeft: false });
      }
    } catch {
      // A state that cannot be read is no loss: the files and the games are elsewhere.
    }
    window.addEventListener(
      "pagehide",
      () => this.state.gameId !== undefined && this.change({ hasLeft: true }),
    );
    window.addEventListener(
      "pageshow",
      ({ persisted }) => persisted && this.change({ hasLeft: false }),
    );
  }

  change(changes: Partial<TabState>): void {
    const before = JSON.stringify(this.state);
    this.state = { ...this.state, ...changes };
    try {
      if (JSON.stringify(this.state) !== before)
        sessionStorage.setItem(this.key, JSON.stringify(this.state));
    } catch {
      this.onFailure();
    }
  }
}
