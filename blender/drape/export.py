"""Writes the marked objects as a Drape scene, with their meshes and their motion."""

import json
import math
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

import bpy
import numpy as np
from bpy.types import Context, Object

from . import files, geometry, stack
from .status import BakeError, Status

Table = dict[str, Any]

LEAST_RATE = 59  # simulated frames a second: Drape's defaults suit about 60
LEAST_POSING = 1.0  # s of pre-roll, to leave the rest pose in


@dataclass
class Garment:
    """What playing the result needs. It holds no Blender data, which an undo would free."""

    name: str
    vertices: int
    cache: Path
    to_object: list[geometry.Matrix] = field(default_factory=list)  # from Drape's space, in each frame


@dataclass
class Track:
    """Some vertices of an object, recorded in each frame for a collider or for the carrier of pins."""

    table: Table
    start: files.Points
    vertices: list[int] | slice
    file: BinaryIO
    moves: bool = False


def override(undo: ExitStack, owner: object, name: str, value: object) -> None:
    undo.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)


class Export:
    def __init__(self, context: Context, folder: Path, status: Status) -> None:
        self.scene, self.folder, self.status = context.scene, folder, status
        self.path = folder / "scene.json"
        self.frames = range(self.scene.frame_start, self.scene.frame_end + 1)
        self.fps = self.scene.render.fps / self.scene.render.fps_base
        self.step = math.ceil(LEAST_RATE / self.fps)
        self.bodies = [body for body in context.view_layer.objects if body.type == "MESH" and body.drape.role != "NONE"]
        self.bodies.sort(key=lambda body: body.name)
        self.garments: dict[str, Garment] = {}
        self.cloths: dict[str, Table] = {}
        self.tracks: dict[str, Track] = {}
        self.counts: dict[str, int] = {}
        if not any(body.drape.role == "CLOTH" for body in self.bodies):
            raise BakeError("No object is marked as cloth: set its role in Physics > Drape")

    def write(self) -> Iterator[None]:
        """Yields after each frame. However it ends, it leaves Blender's scene as it found it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as undo:
            undo.callback(self.scene.frame_set, self.scene.frame_current, subframe=self.scene.frame_subframe)
            for body in self.bodies:
                for owner in [
                    body,
                    *(c for c in self.scene.collection.children_recursive if body.name in c.all_objects),
                ]:
                    override(undo, owner, "hide_viewport", value=False)  # or Blender would not evaluate it
                for modifier in body.modifiers[stack.place(body) :] if body.drape.role == "CLOTH" else []:
                    override(undo, modifier, "show_viewport", value=False)
            self.add_bodies(undo)
            for i, frame in enumerate(self.frames):
                self.scene.frame_set(frame)
                for body in self.bodies:
                    self.record(body, frame)
                self.status.fraction = i / len(self.frames)
                yield
        tables = {"version": 1, **self.world(), "cloth": list(self.cloths.values()), "rigid": self.rigid_bodies()}
        self.path.write_text(json.dumps(tables, indent=1), encoding="ascii")

    def add_bodies(self, undo: ExitStack) -> None:
        with ExitStack() as repose:
            for armature in bpy.data.armatures if self.scene.drape.from_rest else []:
                override(repose, armature, "pose_position", "REST")
            self.scene.frame_set(self.frames[0])
            for body in self.bodies:
                self.add(body, files.safe_name(body.name), undo)

    def add(self, body: Object, stem: str, undo: ExitStack) -> None:
        with geometry.evaluated(body, with_groups=True) as (mesh, matrix):
            surface = geometry.surface_of(mesh, matrix)
            weights = held_vertices(body, mesh) if body.drape.role == "CLOTH" else {}
        if not surface.faces:
            raise BakeError(f'"{body.name}" has no faces')
        self.counts[body.name] = len(surface.points)
        if body.drape.role == "COLLIDER":
            table = {"name": body.name, "friction": body.drape.friction}
            self.tracks[body.name] = self.track(table, stem, surface, slice(None), undo)
            return
        files.write_obj(self.folder / f"{stem}.obj", surface)
        self.cloths[body.name] = self.cloth(body, f"{stem}.obj", weights)
        self.garments[body.name] = Garment(body.name, len(surface.points), self.folder / f"{stem}.pc2")
        carrier, vertices = surface.around(set(weights))
        if vertices and not body.drape.follow:
            self.tracks[body.name] = self.track(
                {"name": f"{body.name} (pins)"}, f"{stem}.pins", carrier, vertices, undo
            )
        for name in stack.differing_in_renders(body):
            self.status.warnings.append(
                f'"{name}" on "{body.name}" differs between the viewport and renders, so the bake may not fit a render'
            )

    def track(
        self, table: Table, stem: str, surface: files.Surface, vertices: list[int] | slice, undo: ExitStack
    ) -> Track:
        files.write_obj(self.folder / f"{stem}.obj", files.Surface(surface.points, surface.faces))
        file = undo.enter_context((self.folder / f"{stem}.motion.pc2").open("wb"))
        files.begin_cache(file, len(surface.points), len(self.frames))
        return Track({**table, "shape": "mesh", "mesh": f"{stem}.obj"}, surface.points, vertices, file)

    def record(self, body: Object, frame: int) -> None:
        with geometry.evaluated(body) as (mesh, matrix):
            points = geometry.points_of(mesh, matrix)
        if len(points) != self.counts[body.name]:
            raise BakeError(f'"{body.name}" changes its number of vertices at frame {frame}')
        if garment := self.garments.get(body.name):
            if np.linalg.matrix_rank(matrix[:3, :3]) < 3:
                raise BakeError(f'"{body.name}" has a scale of 0 at frame {frame}')
            garment.to_object.append(np.linalg.inv(matrix).astype(np.float64))
        if track := self.tracks.get(body.name):
            files.write_record(track.file, points[track.vertices])
            track.moves = track.moves or not np.array_equal(points[track.vertices], track.start)

    def cloth(self, body: Object, mesh: str, weights: dict[int, float]) -> Table:
        settings = body.drape
        table = {"name": body.name, "mesh": mesh, "material": settings.fabric}
        table |= {"self_collision": settings.self_collision, "sew": settings.sew}
        if not weights:
            return table
        pin: Table = {"vertices": list(weights), "weights": list(weights.values())}
        if settings.reach > 0:
            pin["reach"] = settings.reach * geometry.metres_per_unit(self.scene)
        if settings.follow:
            if settings.follow not in self.bodies or settings.follow.drape.role != "COLLIDER":
                raise BakeError(
                    f'"{body.name}" follows "{settings.follow.name}", which is not a collider in this scene'
                )
            pin["follow"] = settings.follow.name
        return table | {"pin": [pin]}

    def rigid_bodies(self) -> list[Table]:
        tables = []
        for name, track in self.tracks.items():
            cache = Path(track.file.name)
            if track.moves:
                track.table |= {"cache": cache.name, "cache_fps": self.fps, "cache_up": "y", "loop": False, "ease": 0}
            else:
                cache.unlink()
            if name not in self.cloths:
                tables.append(track.table)
            elif track.moves:  # a copy of the cloth's own animated faces carries its pins, and touches nothing
                tables.append(track.table | {"ignore": list(self.cloths)})
                self.cloths[name]["pin"][0]["follow"] = track.table["name"]
        return tables

    def world(self) -> Table:
        scene, settings = self.scene, self.scene.drape
        world = {
            "fps": self.fps * self.step,
            "frames": (len(self.frames) - 1) * self.step,
            # Blender leaves gravity at 9.81 when the unit changes, so it is taken as m/s² in any.
            "gravity": geometry.y_up(scene.gravity) if scene.use_gravity else [0, 0, 0],
            "wind": geometry.y_up(settings.wind, scale=geometry.metres_per_unit(scene)),
            "preroll": max(settings.preroll, LEAST_POSING if settings.from_rest else 0),
        }
        return {"world": world, "solver": {"quality": settings.quality}}


def held_vertices(body: Object, mesh: bpy.types.Mesh) -> dict[int, float]:
    settings = body.drape
    pinned = {v: 1.0 for v, weight in geometry.group_weights(body, mesh, settings.pins).items() if weight >= 0.5}
    painted = geometry.group_weights(body, mesh, settings.weights)
    for name, vertices in ((settings.pins, pinned), (settings.weights, painted)):
        if name and not vertices:
            raise BakeError(f'The vertex group "{name}" of "{body.name}" holds no vertex')
    return painted | pinned
