"""Bakes cloth with Drape: writes a scene, runs drape on it, and plays the result."""

import bpy

from . import operators, panels, settings

bl_info = {
    "name": "Drape",
    "description": "Bake cloth with the Drape simulator",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "Properties > Physics > Drape",
    "category": "Physics",
}

CLASSES = (
    settings.Preferences,
    settings.BodySettings,
    settings.SceneSettings,
    operators.Bake,
    operators.Cancel,
    operators.Clear,
    panels.BodyPanel,
    panels.BakePanel,
)


def register() -> None:
    for class_ in CLASSES:
        bpy.utils.register_class(class_)
    bpy.types.Object.drape = bpy.props.PointerProperty(type=settings.BodySettings)
    bpy.types.Scene.drape = bpy.props.PointerProperty(type=settings.SceneSettings)


def unregister() -> None:
    operators.Bake.stop()
    del bpy.types.Object.drape, bpy.types.Scene.drape
    for class_ in reversed(CLASSES):
        bpy.utils.unregister_class(class_)
