"""The modifier that plays a bake. Those above it are simulated, and those below it act on the result."""

from pathlib import Path

import bpy
from bpy.types import Modifier, Object, Scene

NAME = "Drape"


def player(body: Object) -> Modifier | None:
    return next((m for m in body.modifiers if m.type == "MESH_CACHE" and m.name.startswith(NAME)), None)


def is_finish(modifier: Modifier) -> bool:
    """Reports whether a modifier only dresses up a surface."""
    if modifier.type == "SUBSURF":
        return bool(modifier.subdivision_type != "SIMPLE")  # the simple kind is how a plane gets its vertices
    return modifier.type in {"MULTIRES", "BEVEL", "EDGE_SPLIT", "WEIGHTED_NORMAL", "NORMAL_EDIT", "COLLISION"}


def place(body: Object) -> int:
    """Returns where the player is in the stack, or where it will go."""
    modifiers = list(body.modifiers)
    if existing := player(body):
        return modifiers.index(existing)
    index = next((i for i, m in enumerate(modifiers) if m.type in {"SOLIDIFY", "WIREFRAME"}), len(modifiers))
    while index > 0 and is_finish(modifiers[index - 1]):
        index -= 1
    return index


def differing_in_renders(body: Object) -> list[str]:
    """Names the simulated modifiers that may give a render other vertices than the bake has."""
    return [
        m.name
        for m in body.modifiers[: place(body)]
        if m.show_viewport != m.show_render or (m.type in {"SUBSURF", "MULTIRES"} and m.levels != m.render_levels)
    ]


def play(body: Object, scene: Scene, cache: Path, first_frame: int) -> None:
    modifier = player(body)
    if modifier is None:
        index = place(body)
        modifier = body.modifiers.new(NAME, "MESH_CACHE")
        with bpy.context.temp_override(object=body):
            bpy.ops.object.modifier_move_to_index(modifier=modifier.name, index=index)
    is_relative = bpy.data.filepath and scene.drape.folder.startswith("//")
    modifier.filepath = bpy.path.relpath(str(cache)) if is_relative else str(cache)
    modifier.cache_format, modifier.frame_start, modifier.show_viewport = "PC2", first_frame, True
    modifier.frame_scale = scene.render.frame_map_new / scene.render.frame_map_old  # a record for each frame shown
