"""Plays a file in Blender, and writes where its vertices are at some times.

blender -b -P play.py -- REQUEST.json ANSWER.json
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's glTF importer predates NumPy 1.24


def load_cache(request: dict[str, Any]) -> None:
    if request["Rest"].endswith(".blend"):  # the garment that was exported, which is Z up
        bpy.ops.wm.open_mainfile(filepath=request["Rest"])
        cache = bpy.data.objects["skirt"].modifiers.new("bake", "MESH_CACHE")
        cache.forward_axis, cache.up_axis = "POS_Z", "NEG_Y"
    else:
        bpy.ops.wm.obj_import(filepath=request["Rest"])
        (body,) = bpy.context.scene.objects
        cache = body.modifiers.new("bake", "MESH_CACHE")
    cache.cache_format = request["File"][-3:].upper()
    cache.filepath = request["File"]


def load_gltf(request: dict[str, Any]) -> None:
    bpy.ops.import_scene.gltf(filepath=request["File"])
    for body in bpy.context.scene.objects:
        if request["Clip"] and body.animation_data:
            body.animation_data.action = body.animation_data.nla_tracks[request["Clip"]].strips[0].action


def positions() -> dict[str, list[tuple[float, float, float]]]:
    graph, found = bpy.context.evaluated_depsgraph_get(), {}
    for body in bpy.context.scene.objects:
        if body.type == "MESH":
            moved = body.evaluated_get(graph)
            points = (moved.matrix_world @ v.co for v in moved.data.vertices)
            found[body.name] = [(p.x, p.z, -p.y) for p in points]  # back to Y up
    return found


def main(request_path: str, answer_path: str) -> None:
    request = json.loads(Path(request_path).read_bytes())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = request["FPS"]
    (load_cache if request["Rest"] else load_gltf)(request)
    poses = []
    for seconds in request["Times"]:
        fraction, frame = math.modf(round(seconds * request["FPS"], 6))
        bpy.context.scene.frame_set(int(frame), subframe=fraction)
        poses.append(positions())
    textures = sum(1 for image in bpy.data.images if image.size[0] > 0)
    Path(answer_path).write_text(json.dumps({"Poses": poses, "Textures": textures}))


main(*sys.argv[sys.argv.index("--") + 1 :])
