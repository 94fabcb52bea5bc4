"""Checks that ms_toollib opens the EVF files that minegrid writes, and gets the same figures.

Arguments are replay files to convert. With none, it plays seeded games with every kind of event.
ms_toollib ends its process on a file that it dislikes, so it runs in a child.
"""

import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from minegrid import Event, Minefield, Mouse, Replay, WriteError

CHILD = """
import json, sys
from ms_toollib import EvfVideo

for line in sys.stdin:
    it = EvfVideo(raw_data=bytes.fromhex(line))
    it.parse()
    it.analyse()
    it.current_time = 1e9
    clicks = [it.left, it.right, it.double, it.flag]
    figures = [it.is_completed, it.rtime_ms, it.bbbv, it.bbbv_solved, *clicks]
    print(json.dumps([it.player_identifier, *figures]), flush=True)
"""
BUTTONS = ["left", "left", "left", "right", "right", "middle"]
RARE = ["move", "both-press", "shift-press", "right-click", "toggle-question-marks"]
NAMES = [b"", b"Ann", "王".encode(), "王嘉".encode("gbk"), "Jörg".encode("cp1252")]


def played(seed: int) -> Replay:
    """A game of random events, some of them off the board."""
    dice = random.Random(seed)
    rows, cols, side = dice.randint(1, 5), dice.randint(1, 6), dice.choice([3, 16, 255])
    layout = "\n".join("".join(dice.choices("*.", [1, 4], k=cols)) for _ in range(rows))
    game, mouse = Minefield(layout=layout), Mouse(cell_size=side)
    events, millis = list[Event](), 0
    for _ in range(dice.randint(0, 20)):
        button = dice.choice(BUTTONS)
        press, release = f"{button}-press", f"{button}-release"
        for kind in dice.choice([[press, release]] * 3 + [[press], [release], [dice.choice(RARE)]]):
            millis += dice.choice([0, 7, 255, 256, 70_000])
            x, y = (dice.randrange(-1, cells * side + 1) for cells in (cols, rows))
            events.append(Event(millis / 1000, kind, x, y))
            mouse.feed(game, events[-1])
    return Replay.record(game, mouse, events, player=dice.choice(NAMES))


def figures(replay: Replay) -> list[object]:
    try:
        name = replay.player.decode()
    except UnicodeDecodeError:
        name = repr(replay.player)[2:-1]
    it = replay.stats()
    clicks = [it.left_clicks, it.right_clicks, it.chords, it.flags]
    is_won, millis = it.status == "won", round(it.time * 1000)
    return [name, is_won, millis, it.three_bv, it.solved_three_bv, *clicks]


def opened(files: list[bytes]) -> Iterator[object]:
    """What ms_toollib makes of each file. After an abort, a new child takes the rest."""
    while files:
        text = "\n".join(file.hex() for file in files)
        command = [sys.executable, "-c", CHILD]
        child = subprocess.run(command, input=text, capture_output=True, text=True)
        lines = child.stdout.splitlines()
        yield from map(json.loads, lines)
        if len(lines) < len(files):
            yield f"exit status {child.returncode}: {child.stderr}"
        files = files[len(lines) + 1 :]


def main() -> int:
    replays = {path: Replay(Path(path).read_bytes()) for path in sys.argv[1:]}
    replays = replays or {f"seed {seed}": played(seed) for seed in range(3000)}
    files, refusals = dict[str, bytes](), Counter[str]()
    for name, replay in replays.items():
        try:
            files[name] = replay.write("evf")
        except WriteError as error:
            refusals[str(error)] += 1
    faults = 0
    for name, theirs in zip(files, opened(list(files.values())), strict=True):
        if theirs != figures(replays[name]):
            print(f"{name}: ms_toollib gives {theirs}, not {figures(replays[name])}")
            faults += 1
    for cause, count in refusals.items():
        print(f"{count} refused: {cause}")
    print(f"ms_toollib gets our figures from {len(files) - faults} of {len(files)} files.")
    # A writer that refused most games would prove nothing.
    return int(faults > 0 or len(files) < 0.8 * len(replays))


if __name__ == "__main__":
    sys.exit(main())
