"""The bar that a long run shows."""

import sys
import time
from typing import Any, Self

SECONDS_BEFORE_A_BAR = 1


class Progress:
    """Follows the clock from `start` to `end`, which is None for a steady solve. A short run shows nothing."""

    def __init__(self, start: float, end: float | None, wanted: bool | None) -> None:
        self.start, self.end, self.wanted = start, end, wanted
        self.began = time.monotonic()
        self.bar: Any = None

    def __call__(self, clock: float) -> None:
        if self.bar is None:
            has_a_reader = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
            is_wanted = has_a_reader if self.wanted is None else self.wanted
            if not is_wanted or time.monotonic() < self.began + SECONDS_BEFORE_A_BAR:
                return
            from tqdm import tqdm

            steady = self.end is None
            self.bar = tqdm(
                total=None if steady else 1,
                initial=self.share(clock),
                leave=False,
                bar_format="Solving, {elapsed}" if steady else "{l_bar}{bar}| {remaining} left",
            )
        self.bar.n = self.share(clock)
        self.bar.refresh()

    def share(self, clock: float) -> float:
        return 0 if self.end is None or self.end == self.start else (clock - self.start) / (self.end - self.start)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.bar is not None:
            self.bar.close()
