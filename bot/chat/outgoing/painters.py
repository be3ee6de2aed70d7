"""Draws pictures off the event loop, those that someone is waiting for first."""

import asyncio
from collections import deque
from functools import partial

from bot.chat.blocks import Painting
from bot.workers.faults import WorkerError
from bot.workers.pool import Workers
from render import Picture

# Below the event loop, so that acknowledgements never wait for a picture.
_NICENESS = 5
# Canvases made of small, equal blocks reuse each other's memory, where whole ones leave gaps.
_TUNING = {"PILLOW_BLOCK_SIZE": "64k"}
# One in hand and one ready, so that a painter never idles and the rest can still be overtaken.
_AT_ONCE = 2
_BACKLOG_WORTH_SHARING = 16
# In seconds, queueing included. Past them, the message goes without its picture.
_LONGEST_WAIT = 120
_LONGEST_URGENT_WAIT = 20
_REMEMBERED = 8


class Painters:
    def __init__(self, processes: int = 0) -> None:
        """With no processes, threads draw. Pillow's encoder then stalls the event loop for each picture."""
        self.workers = [Workers(1, _NICENESS, _TUNING) for _ in range(processes)]
        self._painters = [_Painter(worker) for worker in self.workers] or [_Painter(None)]
        self._by_board: dict[object, _Painter] = {}
        self._recent: deque[tuple[object, asyncio.Future[Picture | None]]] = deque(maxlen=_REMEMBERED)

    async def paint(self, painting: Painting, name: str = "", *, urgent: bool) -> Picture:
        """Paintings of one `name` give the same picture."""
        try:
            async with asyncio.timeout(_LONGEST_URGENT_WAIT if urgent else _LONGEST_WAIT):
                return await self._paint_once(painting, name or _subject(painting), urgent=urgent)
        except TimeoutError:
            raise WorkerError("the picture was not drawn in time") from None

    def close(self) -> None:
        for painter in self._painters:
            if painter.worker:
                painter.worker.close()

    async def _paint_once(self, painting: Painting, subject: object, *, urgent: bool) -> Picture:
        """A picture that was just asked for, as for a panel and then its copy by DM, is not drawn again."""
        earlier = next((drawn for each, drawn in self._recent if each == subject), None)
        picture = await asyncio.shield(earlier) if earlier else None
        if picture is not None:
            return picture
        self._recent.appendleft((subject, drawn := asyncio.get_running_loop().create_future()))
        try:
            picture = await self._painter_for(painting).paint(painting, urgent=urgent)
            return picture
        finally:
            drawn.set_result(picture)

    def _painter_for(self, painting: Painting) -> "_Painter":
        """Each keeps to its own boards until another is swamped, since a board's pieces fill tens of MB."""
        subject = painting.args[0] if isinstance(painting, partial) and painting.args else None
        board = getattr(subject, "board", None)
        if board is None:
            return self._painters[0]
        usual = self._by_board.setdefault(board, self._painters[len(self._by_board) % len(self._painters)])
        if usual.backlog < _BACKLOG_WORTH_SHARING:
            return usual
        return next((other for other in self._painters if other.room), usual)


def _subject(painting: Painting) -> object:
    return (painting.func, painting.args, painting.keywords) if isinstance(painting, partial) else painting


class _Painter:
    def __init__(self, worker: Workers | None) -> None:
        self.worker = worker
        self.room = _AT_ONCE
        self._others_let_in = 0
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._others: deque[asyncio.Future[None]] = deque()

    @property
    def backlog(self) -> int:
        return len(self._urgent) + len(self._others)

    async def paint(self, painting: Painting, *, urgent: bool) -> Picture:
        await self._wait_for_room(urgent=urgent)
        try:
            # A closure cannot be sent to another process.
            worker = self.worker if isinstance(painting, partial) else None
            return await (worker.run(painting) if worker else asyncio.to_thread(painting))
        finally:
            self._make_room(urgent=urgent)

    async def _wait_for_room(self, *, urgent: bool) -> None:
        turn = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._others).append(turn)
        self._let_in()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._make_room(urgent=urgent)
            raise

    def _make_room(self, *, urgent: bool) -> None:
        self.room += 1
        if not urgent:
            self._others_let_in -= 1
        self._let_in()

    def _let_in(self) -> None:
        while self.room and (line := self._urgent or self._others):
            if line is self._others and self._keeps_room_for_a_tap:
                return
            if not (turn := line.popleft()).cancelled():
                turn.set_result(None)
                self.room -= 1
                if line is self._others:
                    self._others_let_in += 1

    @property
    def _keeps_room_for_a_tap(self) -> bool:
        """A process draws in turn, so a tap would wait for both of two notices. Swamped, it must not idle."""
        return self.worker is not None and self._others_let_in > 0 and self.backlog < _BACKLOG_WORTH_SHARING
