"""Reads Blender's evaluated meshes in Drape's space: metres, with Y up."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import bpy
import numpy as np
from bpy.types import Mesh, Object, Scene
from numpy.typing import NDArray

from .files import Points, Surface
from .status import BakeError

Matrix = NDArray[np.float64]  # 4 x 4


def metres_per_unit(scene: Scene) -> float:
    units = scene.unit_settings
    return 1.0 if units.system == "NONE" else float(units.scale_length)


def y_up(vector: Iterable[float], scale: float = 1) -> list[float]:
    x, y, z = vector
    return [scale * x, scale * z, -scale * y]


def transform(matrix: Matrix, points: Points) -> Points:
    moved: Points = (points @ matrix[:3, :3].T + matrix[:3, 3]).astype(np.float32)
    return moved


@contextmanager
def evaluated(body: Object, *, with_groups: bool = False) -> Iterator[tuple[Mesh, Matrix]]:
    """Yields an object's mesh after its modifiers, and the map from that to Drape's space."""
    graph = bpy.context.evaluated_depsgraph_get()
    result = body.evaluated_get(graph)
    to_drape = np.identity(4)
    to_drape[:3, :3] = np.transpose([y_up(axis, metres_per_unit(graph.scene)) for axis in np.identity(3).tolist()])
    try:
        yield result.to_mesh(preserve_all_data_layers=with_groups, depsgraph=graph), to_drape @ result.matrix_world
    finally:
        result.to_mesh_clear()


def points_of(mesh: Mesh, matrix: Matrix) -> Points:
    points = np.empty(3 * len(mesh.vertices), np.float32)
    mesh.vertices.foreach_get("co", points)
    return transform(matrix, points.reshape(-1, 3))


def surface_of(mesh: Mesh, matrix: Matrix) -> Surface:
    order = -1 if np.linalg.det(matrix) < 0 else 1  # a mirrored object keeps its outside
    faces = [list(face.vertices)[::order] for face in mesh.polygons]
    surface = Surface(points_of(mesh, matrix), faces)
    if layer := mesh.uv_layers.active:
        corners = [tuple(corner.uv) for corner in layer.data]
        surface.uvs = [[corners[i] for i in face.loop_indices][::order] for face in mesh.polygons]
    in_faces = {loop.edge_index for loop in mesh.loops}
    surface.loose_edges = [tuple(edge.vertices) for edge in mesh.edges if edge.index not in in_faces]
    return surface


def group_weights(body: Object, mesh: Mesh, name: str) -> dict[int, float]:
    """Returns the weights above 0 in a vertex group, by vertex. An empty name gives none."""
    if not name:
        return {}
    if name not in body.vertex_groups:
        raise BakeError(f'"{body.name}" has no vertex group called "{name}"')
    index = body.vertex_groups[name].index
    return {v.index: g.weight for v in mesh.vertices for g in v.groups if g.group == index and g.weight > 0}
