"""Builds scenes in Blender for the tests, and measures them."""

import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object
from numpy.typing import NDArray

from drape.operators import Bake

TOLERANCE = 1e-5  # m


class Studio(unittest.TestCase):
    """Starts each test in an empty, saved file."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="100%d {é} ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "shot.blend"))
        self.scene = bpy.context.scene
        self.scene.frame_end = 8

    def bake(self) -> list[str]:
        self.assertEqual(bpy.ops.drape.bake(), {"FINISHED"})
        return Bake.status.warnings

    def assert_near(self, got: NDArray, want: NDArray, limit: float = TOLERANCE) -> None:
        self.assertEqual(got.shape, want.shape)
        self.assertLessEqual(np.linalg.norm(got - want, axis=-1).max(), limit)


def sheet(name: str, cells: int = 6, size: float = 0.5, **placement: tuple[float, float, float]) -> Object:
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=cells, y_subdivisions=cells, size=size, **placement)
    body = bpy.context.object
    body.name, body.drape.role = name, "CLOTH"
    return body


def ball(name: str, radius: float, location: tuple[float, float, float]) -> Object:
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=3, radius=radius, location=location)
    body = bpy.context.object
    body.name, body.drape.role = name, "COLLIDER"
    return body


def paint(body: Object, name: str, weight: Callable[..., float]) -> str:
    """Makes a vertex group from a function of x, y and z in the object's space."""
    group = body.vertex_groups.new(name=name)
    for vertex in body.data.vertices:
        group.add([vertex.index], float(weight(*vertex.co)), "REPLACE")
    return name


def animate(owner: bpy.types.bpy_struct, path: str, keys: dict[int, object]) -> None:
    for frame, value in keys.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def rig(*bodies: Object) -> bpy.types.PoseBone:
    """Skins some objects to one bone, which stands on the origin."""
    bpy.ops.object.armature_add(location=(0, 0, 0))
    armature = bpy.context.object
    for body in bodies:
        paint(body, "Bone", lambda *_: 1)
        body.modifiers.new("Armature", "ARMATURE").object = armature
    bone = armature.pose.bones["Bone"]
    bone.rotation_mode = "XYZ"
    return bone


def seen(body: Object, frame: int) -> NDArray:
    """Returns where Blender shows an object's vertices: in metres, with Z up."""
    scene = bpy.context.scene
    scene.frame_set(frame)
    result = body.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return np.array([result.matrix_world @ v.co for v in result.data.vertices]) * scene.unit_settings.scale_length
