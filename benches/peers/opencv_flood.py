"""Floods a board with OpenCV, on one thread.

Usage: opencv_flood.py ROWS COLS START_ROW START_COL

Standard input has one byte a cell, 1 for a blank. Standard output gets a line
with the median seconds of the faster method, then one byte a cell, 1 if it
opened. Finding the blanks and allocating the outputs are not timed.
"""

import statistics
import sys
import time
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
RUNS = 7
FLOODED = 255


def main() -> None:
    rows, cols, start_row, start_col = map(int, sys.argv[1:])
    blanks = np.frombuffer(sys.stdin.buffer.read(), np.uint8).reshape(rows, cols)
    cv2.setNumThreads(1)
    labels = np.ones((rows, cols), np.int32)
    mask = np.ones((rows + 2, cols + 2), np.uint8)

    def by_flood_fill(image: Image) -> None:
        cv2.floodFill(image, None, (start_col, start_row), FLOODED, flags=8)

    def by_flood_fill_with_mask(image: Image) -> None:
        cv2.floodFill(image, mask, (start_col, start_row), FLOODED, flags=8)

    def by_components(image: Image) -> None:
        cv2.connectedComponents(image, labels, connectivity=8)
        cv2.compare(labels, int(labels[start_row, start_col]), cv2.CMP_EQ, image)

    def measure(method: Callable[[Image], None]) -> tuple[float, Image]:
        opened, ring = np.ones_like(blanks), np.ones((3, 3), np.uint8)
        times = []
        for _ in range(RUNS):
            image = blanks.copy()
            mask.fill(0)
            start = time.perf_counter()
            method(image)
            cv2.dilate(image, ring, opened)
            times.append(time.perf_counter() - start)
        return statistics.median(times), (opened == FLOODED).astype(np.uint8)

    results = [measure(m) for m in (by_flood_fill, by_flood_fill_with_mask, by_components)]
    seconds, opened = min(results, key=lambda result: result[0])
    sys.stdout.buffer.write(f"{seconds}\n".encode() + opened.tobytes())


if __name__ == "__main__":
    main()
