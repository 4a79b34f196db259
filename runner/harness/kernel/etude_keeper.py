"""Keeps one Jupyter kernel alive between commands, and ends it once nobody needs it.

A connection to the keeper's socket carries one request and one reply, each a line of JSON.
"""

from __future__ import annotations

import asyncio
import contextlib
import importlib.metadata
import json
import os
import shutil
import signal
import sys
import time
from typing import Any

# Whoever started us need not stay to wait for us. No thread exists yet, so a fork is safe.
if os.fork():
    os._exit(0)

try:
    IPYKERNEL_VERSION = importlib.metadata.version("ipykernel")
    from etude_cell import Cell
    from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
except ImportError:
    sys.exit("no ipykernel")

VERSION = 1
MAX_REQUEST_BYTES = 16 << 20
SECONDS_TO_START = 120


class OurSpec(KernelSpecManager):
    """An installed kernelspec could name any Python."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launcher = os.path.join(os.path.dirname(__file__), "etude_kernel.py")
        return KernelSpec(argv=[sys.executable, launcher, "-f", "{connection_file}"])


class Keeper:
    def __init__(self, orders: dict[str, Any]) -> None:
        self.folder: str = orders["folder"]
        self.sockets: str = orders["sockets"]
        self.link: str = orders["link"]
        self.tied: bool = orders["tied"]
        self.idle_seconds: float = orders["idle_seconds"]
        self.manager = AsyncKernelManager(
            kernel_spec_manager=OurSpec(),
            transport="ipc",
            ip=os.path.join(self.sockets, "kernel"),
            connection_file=os.path.join(self.sockets, "connection.json"),
        )
        self.ending, self.ended = asyncio.Event(), asyncio.Event()
        self.running: Cell | None = None
        self.file = ""
        self.holders, self.was_held = 0, False
        self.last_used = time.monotonic()

    async def keep(self) -> None:
        for each in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(each, self.ending.set)
        try:
            await self.start()
            while not self.ending.is_set() and await self.is_needed():
                with contextlib.suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(self.ending.wait(), 0.5)
        finally:
            if self.is_linked():
                os.unlink(self.link)
            if self.manager.has_kernel:
                await self.manager.shutdown_kernel(now=True)  # kills its whole process group
            shutil.rmtree(self.sockets, ignore_errors=True)
            self.ended.set()
        await asyncio.sleep(0.1)  # for the replies that waited for the end

    async def start(self) -> None:
        # An empty profile: no start-up scripts of the user's, and no history left behind.
        env = {**os.environ, "IPYTHONDIR": os.path.join(self.sockets, "ipython")}
        await self.manager.start_kernel(cwd=self.folder, env=env, stdout=sys.stderr)
        self.client = self.manager.client()
        self.client.start_channels(stdin=False, hb=False, control=False)
        await self.client.wait_for_ready(SECONDS_TO_START)
        path = os.path.join(self.sockets, "keeper")
        self.server = await asyncio.start_unix_server(self.serve, path, limit=MAX_REQUEST_BYTES)
        self.last_used = time.monotonic()
        print("ready", flush=True)

    def is_linked(self) -> bool:
        return os.path.realpath(self.link) == os.path.realpath(self.sockets)

    async def is_needed(self) -> bool:
        findable = self.is_linked() and os.path.isdir(self.sockets) and os.path.isdir(self.folder)
        if not (findable and await self.manager.is_alive()):
            return False
        idle = time.monotonic() - self.last_used
        if self.tied:
            return self.holders > 0 or (not self.was_held and idle < 10)
        return self.holders > 0 or self.running is not None or idle < self.idle_seconds

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, asyncio.CancelledError):
            request = json.loads(await reader.readline() or "{}")
            action = request.get("action")
            reply: dict[str, Any] = {}
            if action == "run" and request["version"] == VERSION:
                reply = await self.run(request, reader)
            elif action == "interrupt" and self.running:
                reply = {"busy": True}
                await self.running.stop("interrupted")
            if action == "stop" or reply.get("lost"):
                self.ending.set()
                await self.ended.wait()
            writer.write(json.dumps({**self.status(), **reply}).encode() + b"\n")
            if action == "hold":
                await self.hold(reader)

    def status(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "id": os.path.basename(self.sockets),
            "pid": getattr(self.manager.provisioner, "pid", None),
            "python": sys.executable,
            "ipykernel": IPYKERNEL_VERSION,
            "busy": self.running is not None,
            "tied": self.tied,
        }

    async def hold(self, reader: asyncio.StreamReader) -> None:
        self.holders, self.was_held = self.holders + 1, True
        try:
            await reader.read()
        finally:
            self.holders, self.last_used = self.holders - 1, time.monotonic()

    async def run(self, request: dict[str, Any], reader: asyncio.StreamReader) -> dict[str, Any]:
        if self.running:
            return {"status": "busy"}
        cell = self.running = Cell(self.manager, self.client)

        async def stop_if_abandoned() -> None:
            with contextlib.suppress(OSError):
                await reader.read()
            await cell.stop("interrupted")

        watching = asyncio.ensure_future(stop_if_abandoned())
        try:
            if request["file"] != self.file:
                self.file = request["file"]
                self.client.execute(f"__file__ = {self.file!r}", silent=True)
            return await cell.run(request["code"], request["seconds"])
        finally:
            watching.cancel()
            self.running, self.last_used = None, time.monotonic()


async def main() -> None:
    await Keeper(json.loads(sys.argv[1])).keep()


if __name__ == "__main__":
    asyncio.run(main())
