"""Does the first step of docs/blender.md: models a skirt on a character, and exports both.

blender -b -P model.py -- CHARACTER.glb FOLDER
"""

import math
import sys
from pathlib import Path

import bpy
import numpy

numpy.bool = bool  # Blender 3.4's glTF add-on predates NumPy 1.24

AROUND, DOWN = 56, 18


def model_skirt() -> None:
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=AROUND, y_subdivisions=DOWN, size=1)
    skirt = bpy.context.object
    skirt.name = "skirt"
    waist = skirt.vertex_groups.new(name="waist")
    for v in skirt.data.vertices:
        angle, drop = 2 * math.pi * v.co.x, 0.5 - v.co.y
        flare = 0.2 * drop**0.75
        v.co = ((0.15 + flare) * math.cos(angle), (0.115 + flare) * math.sin(angle), 1.06 - 0.5 * drop)
        if drop < 1.5 / DOWN:
            waist.add([v.index], 1, "REPLACE")
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.remove_doubles()
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.object.shade_smooth()


def main(character: str, folder: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 30
    bpy.ops.import_scene.gltf(filepath=character)
    for action in bpy.data.actions:
        action.name = "Walk"
    bpy.ops.export_scene.gltf(filepath=str(Path(folder, "body.glb")), use_selection=True)
    model_skirt()
    bpy.ops.wm.obj_export(
        filepath=str(Path(folder, "skirt.obj")), export_selected_objects=True, export_vertex_groups=True
    )
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(folder, "walk.blend")))


main(*sys.argv[sys.argv.index("--") + 1 :])
