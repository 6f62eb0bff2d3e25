"""What the artist sets: on an object, on a scene, and in the preferences."""

from bpy.props import BoolProperty, EnumProperty, FloatProperty, FloatVectorProperty, PointerProperty, StringProperty
from bpy.types import AddonPreferences, Context, Object, PropertyGroup

# A .blend file stores a choice by its place, so add new ones at the end.
FABRICS = ("cotton", "silk", "denim", "wool", "jersey", "leather", "rubber")


def is_collider(_: PropertyGroup, body: Object) -> bool:
    return bool(body.drape.role == "COLLIDER")


class BodySettings(PropertyGroup):
    role: EnumProperty(
        name="Role",
        items=[
            ("NONE", "None", "Leave it out"),
            ("CLOTH", "Cloth", "Simulate it"),
            ("COLLIDER", "Collider", "Keep cloth out of it, as it moves and deforms"),
        ],
        options=set(),
    )
    fabric: EnumProperty(name="Fabric", items=[(name, name.title(), "") for name in FABRICS], options=set())
    pins: StringProperty(name="Pins", description="Vertices with a weight of 0.5 or more in this group are fixed")
    weights: StringProperty(
        name="Weights", description="A painted group: 0 is free, 1 is fixed, and between them a vertex may stray"
    )
    reach: FloatProperty(
        name="Reach",
        description="A vertex may stray (1 - weight) times this. 0 means a quarter of the cloth's size",
        subtype="DISTANCE",
        min=0,
        options=set(),
    )
    follow: PointerProperty(
        name="Follow",
        description="The collider that carries the pins. With none, they follow the cloth's own animation",
        type=Object,
        poll=is_collider,
    )
    self_collision: BoolProperty(name="Self Collision", default=True, options=set())
    sew: BoolProperty(name="Sew", description="Close the mesh's loose edges as seams", options=set())
    friction: FloatProperty(name="Friction", default=0.5, min=0, soft_max=2, options=set())


class SceneSettings(PropertyGroup):
    quality: EnumProperty(
        name="Quality",
        items=[
            ("draft", "Draft", "Faster and softer"),
            ("normal", "Normal", ""),
            ("exact", "Exact", "Slower, and as stiff as the real fabric"),
        ],
        default="normal",
        options=set(),
    )
    wind: FloatVectorProperty(name="Wind", subtype="VELOCITY", unit="VELOCITY", options=set())
    preroll: FloatProperty(
        name="Pre-roll", description="Seconds in which the cloth settles before the first frame", min=0, options=set()
    )
    from_rest: BoolProperty(
        name="From Rest Pose",
        description="Start with armatures at rest, and pose them during a pre-roll of at least a second",
        options=set(),
    )
    folder: StringProperty(
        name="Folder", description="Where bakes are kept", default="//drape_cache", subtype="DIR_PATH"
    )


class Preferences(AddonPreferences):
    bl_idname = __package__

    program: StringProperty(
        name="Program", description="The drape to run, in place of the add-on's own", subtype="FILE_PATH"
    )

    def draw(self, _: Context) -> None:
        self.layout.prop(self, "program")
