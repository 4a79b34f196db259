"""Runs one cell in a Jupyter kernel, and gathers what comes of it."""

from __future__ import annotations

import queue
import time
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.manager import AsyncKernelManager

FAILURE_TYPE = "application/vnd.etude.failure+json"
KEPT_AT_EACH_END = 16 * 1024
SECONDS_TO_OBEY = 3


class Output:
    """Keeps the start and the end of a text of any length."""

    def __init__(self) -> None:
        self.head, self.tail, self.dropped = "", "", 0

    def add(self, text: str) -> None:
        room = KEPT_AT_EACH_END - len(self.head)
        self.head += text[:room]
        self.tail += text[room:]
        self.dropped += max(len(self.tail) - KEPT_AT_EACH_END, 0)
        self.tail = self.tail[-KEPT_AT_EACH_END:]

    def __str__(self) -> str:
        gap = f"\n… {self.dropped} characters are left out …\n" if self.dropped else ""
        return self.head + gap + self.tail


class Cell:
    def __init__(self, manager: AsyncKernelManager, client: AsyncKernelClient) -> None:
        self.manager, self.client = manager, client
        self.output = Output()
        self.failure: dict[str, Any] | None = None
        self.stopped_as = ""
        self.give_up_at = float("inf")

    async def stop(self, status: str) -> None:
        if not self.stopped_as:
            self.stopped_as, self.give_up_at = status, time.monotonic() + SECONDS_TO_OBEY
            await self.manager.interrupt_kernel()

    async def run(self, code: str, seconds: float) -> dict[str, Any]:
        """`lost` says that the kernel died, or must be killed since it ignored an interrupt."""
        deadline = time.monotonic() + seconds
        request = self.client.execute(code, allow_stdin=False, stop_on_error=False)
        lost = False
        while not (lost or await self.take_message(request)):
            if time.monotonic() > deadline:
                await self.stop("timeout")
            lost = time.monotonic() > self.give_up_at or not await self.manager.is_alive()
        while await self.client.shell_channel.msg_ready():  # replies would pile up unread
            await self.client.get_shell_msg()
        status = self.stopped_as or ("died" if lost else "error" if self.failure else "ok")
        return {"status": status, "output": str(self.output), "failure": self.failure, "lost": lost}

    async def take_message(self, request: str) -> bool:
        """Reports whether the cell has ended."""
        try:
            message = await self.client.get_iopub_msg(timeout=0.1)
        except queue.Empty:
            return False
        if message["parent_header"].get("msg_id") != request:
            return False
        content = message["content"]
        shown = content.get("data", {})
        if message["msg_type"] == "stream":
            self.output.add(content["text"])
        elif FAILURE_TYPE in shown:
            self.failure = shown[FAILURE_TYPE]
        elif "text/plain" in shown:
            self.output.add(shown["text/plain"] + "\n")
        return bool(content.get("execution_state") == "idle")
