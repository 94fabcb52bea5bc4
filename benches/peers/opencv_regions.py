"""Times OpenCV's flood and its labelling of regions, on one thread.

Usage: opencv_regions.py SIDE

Standard input has a square image of zeros and ones. The line that is printed has the median
seconds and the cells of a flood from the corner, then the seconds and the count of regions.
Labelling needs a pass for each of the two values. Allocating the outputs is not timed.
"""

import statistics
import sys
import time
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]


def measure(image: Image, method: Callable[[Image], int]) -> str:
    times = []
    for _ in range(5):
        copy = image.copy()
        start = time.perf_counter()
        result = method(copy)
        times.append(time.perf_counter() - start)
    return f"{statistics.median(times)} {result}"


def main() -> None:
    side = int(sys.argv[1])
    image = np.frombuffer(sys.stdin.buffer.read(), np.uint8).reshape(side, side)
    cv2.setNumThreads(1)
    labels, inverse = np.ones((side, side), np.int32), 1 - image
    mask = np.ones((side + 2, side + 2), np.uint8)

    def flood(copy: Image) -> int:
        mask.fill(0)
        return int(cv2.floodFill(copy, mask, (0, 0), (2,), flags=4)[0])

    def regions(copy: Image) -> int:
        values = [value for value in (copy, inverse) if cv2.hasNonZero(value)]
        return sum(int(cv2.connectedComponents(v, labels, connectivity=4)[0]) - 1 for v in values)

    print(measure(image, flood), measure(image, regions))


if __name__ == "__main__":
    main()
