"""Sets of small numbers kept as bit masks."""

from collections.abc import Iterable, Iterator


def bits_in(mask: int) -> Iterator[int]:
    """The numbers in the set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(numbers: Iterable[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask
