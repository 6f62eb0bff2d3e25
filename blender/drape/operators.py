"""The Bake, Cancel and Clear buttons."""

import time
from collections.abc import Generator
from typing import ClassVar

import bpy
from bpy.types import Context, Event, Operator

from . import job, stack
from .status import BakeError, Status

TICK = 0.1  # s between looks at drape, and of work between redraws


class Bake(Operator):
    """Simulate the cloth over the scene's frame range, and play the result"""

    bl_idname = "drape.bake"
    bl_label = "Bake"
    bl_options: ClassVar = {"UNDO"}

    steps: ClassVar[Generator[None, None, None] | None] = None  # of the bake in progress
    status: ClassVar = Status()  # of that, or of the last

    @classmethod
    def poll(cls, context: Context) -> bool:
        cls.poll_message_set("A bake is running" if Bake.steps else "Switch to Object Mode")
        return Bake.steps is None and context.mode == "OBJECT"

    @staticmethod
    def stop() -> None:
        if Bake.steps:
            Bake.steps.close()
        Bake.steps = None

    def execute(self, _: Context) -> set[str]:
        """Bakes to the end before it returns, for scripts."""
        self.begin()
        try:
            while (outcome := self.advance()) is None:
                time.sleep(0 if Bake.status.busy else TICK)
        finally:
            Bake.stop()
        return outcome

    def invoke(self, context: Context, _: Event) -> set[str]:
        self.begin()
        self.timer = context.window_manager.event_timer_add(TICK, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        if event.type == "ESC" and event.value == "PRESS":
            Bake.status.cancelled = True
        elif event.type != "TIMER":
            return {"RUNNING_MODAL" if Bake.status.busy else "PASS_THROUGH"}
        outcome = {"CANCELLED"}  # should the step raise
        try:
            outcome = self.advance() or {"PASS_THROUGH"}
        finally:
            if outcome != {"PASS_THROUGH"}:
                self.cancel(context)
            redraw(context)
        return outcome

    def cancel(self, context: Context) -> None:
        """Blender also calls this when it quits or opens another file."""
        Bake.stop()
        context.window_manager.event_timer_remove(self.timer)

    def begin(self) -> None:
        Bake.status = Status(busy=True)
        Bake.steps = job.bake(bpy.context, Bake.status)  # an operator's own context lasts for one call

    def advance(self) -> set[str] | None:
        """Works for a tick, and returns the operator's result once there is one."""
        status, until = Bake.status, time.monotonic() + TICK
        if Bake.steps is None or status.cancelled:
            return self.conclude("Cancelled", "CANCELLED")
        try:
            for _ in Bake.steps:
                if not status.busy or time.monotonic() > until:
                    return None
        except (BakeError, OSError) as error:
            status.error = str(error)
            return self.conclude("Failed", "CANCELLED")
        return self.conclude("Baked", "FINISHED")

    def conclude(self, stage: str, result: str) -> set[str]:
        Bake.status.stage = stage
        for warning in Bake.status.warnings:
            self.report({"WARNING"}, warning)
        if Bake.status.error:
            self.report({"ERROR"}, Bake.status.error)
        return {result}


def redraw(context: Context) -> None:
    status = Bake.status
    context.workspace.status_text_set(
        f"Drape: {status.stage} ({status.fraction:.0%}). Esc cancels" if Bake.steps else None
    )
    for window in context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "PROPERTIES":
                area.tag_redraw()


class Cancel(Operator):
    """Stop the bake, and keep the last one"""

    bl_idname = "drape.cancel"
    bl_label = "Cancel"

    @classmethod
    def poll(cls, _: Context) -> bool:
        return Bake.steps is not None

    def execute(self, _: Context) -> set[str]:
        Bake.status.cancelled = True
        return {"FINISHED"}


class Clear(Operator):
    """Stop playing the bake, on every object of the scene. Its files stay"""

    bl_idname = "drape.clear"
    bl_label = "Clear"
    bl_options: ClassVar = {"UNDO"}

    @classmethod
    def poll(cls, _: Context) -> bool:
        return Bake.steps is None

    def execute(self, context: Context) -> set[str]:
        for body in context.scene.objects:
            if modifier := stack.player(body):
                body.modifiers.remove(modifier)
        Bake.status = Status()
        return {"FINISHED"}
