"""The panels in the Physics tab."""

import textwrap

from bpy.types import Context, Panel, UILayout

from .operators import Bake

CHARACTER_WIDTH = 7  # pixels, at a scale of 1


class BodyPanel(Panel):
    bl_idname = "DRAPE_PT_body"
    bl_label = "Drape"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "physics"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return bool(context.object and context.object.type == "MESH")

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.object.drape
        layout.row().prop(settings, "role", expand=True)
        layout.use_property_split, layout.use_property_decorate = True, False
        if settings.role == "COLLIDER":
            layout.prop(settings, "friction")
        elif settings.role == "CLOTH":
            layout.prop(settings, "fabric")
            for name in ("pins", "weights"):
                layout.prop_search(settings, name, context.object, "vertex_groups")
            for name, applies in (("reach", settings.weights), ("follow", settings.pins or settings.weights)):
                row = layout.row()
                row.active = bool(applies)
                row.prop(settings, name)
            layout.prop(settings, "self_collision")
            layout.prop(settings, "sew")


class BakePanel(Panel):
    bl_idname = "DRAPE_PT_bake"
    bl_parent_id = BodyPanel.bl_idname
    bl_label = "Scene"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"

    def draw(self, context: Context) -> None:
        layout, status = self.layout, Bake.status
        layout.use_property_split, layout.use_property_decorate = True, False
        row = layout.row()
        if Bake.steps:
            row.operator("drape.cancel", icon="CANCEL")
            layout.label(text=f"{status.fraction:.0%}  {status.stage}", icon="TIME")
        else:
            row.operator("drape.bake", icon="PHYSICS")
            row.operator("drape.clear")
            layout.label(text=status.stage)
        width = int(context.region.width / context.preferences.system.ui_scale / CHARACTER_WIDTH) - 6
        show(layout, status.error, "CANCEL", width)
        for warning in status.warnings:
            show(layout, warning, "ERROR", width)
        column = layout.column()
        for name in ("quality", "wind", "preroll", "from_rest", "folder"):
            column.prop(context.scene.drape, name)


def show(layout: UILayout, message: str, icon: str, width: int) -> None:
    column = layout.column(align=True)
    for i, line in enumerate(textwrap.wrap(message, max(width, 20))):
        column.label(text=line, icon="BLANK1" if i else icon, translate=False)
