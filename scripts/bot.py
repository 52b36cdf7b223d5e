"""Plays whole spaceship games through gridplay's JSON interface. It needs gridplay on the PATH."""

import argparse
import json
import subprocess
from typing import Any

STEPS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}
MOST_ROUNDS = 100


def ask(game: subprocess.Popen[str], command: str) -> dict[str, Any]:
    """Sends one command, and reads its one answer."""
    assert game.stdin and game.stdout
    print(command, file=game.stdin, flush=True)
    answer: dict[str, Any] = json.loads(game.stdout.readline())
    if not answer["ok"]:
        raise RuntimeError(f"{command}: {answer['error']['message']}")
    return answer


def choose(space: dict[str, Any]) -> str:
    """Keeps away from the robots, and otherwise heads for the nearest mine."""

    def distance(row: int, col: int, glyph: str) -> int:
        return min(
            max(abs(r - row), abs(c - col))
            for r, line in enumerate(space["board"], 1)
            for c, cell in enumerate(line, 1)
            if cell == glyph
        )

    def badness(letter: str) -> tuple[bool, int]:
        row, col = space["user"][0] + STEPS[letter][0], space["user"][1] + STEPS[letter][1]
        to_mine = distance(row, col, "m")
        return (distance(row, col, "r") <= 1 and to_mine > 0, to_mine)

    return f"move {min(space['legal'], key=badness)}" if space["legal"] else "pass"


def play(game: subprocess.Popen[str], seed: int) -> dict[str, Any]:
    """Plays one game, and returns its last state."""
    for command in (f"seed {seed}", "new random"):
        ask(game, command)
    space: dict[str, Any] = ask(game, "start")["space"]
    while space["stage"] == "play":
        space = ask(game, choose(space) if space["round"] < MOST_ROUNDS else "end")["space"]
    return space


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5)
    games = parser.parse_args().games
    command = ["gridplay", "run", "-", "--json", "--keep-going"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        for seed in range(1, games + 1):
            space = play(game, seed)
            print(f"seed {seed}: {space['outcome']} ({space['cause']}) in round {space['round']}")


if __name__ == "__main__":
    main()
