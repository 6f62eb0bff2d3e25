"""The files that pass between Blender and Drape: OBJ meshes and PC2 point caches."""

import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float32]  # a row of x, y and z for each vertex

# The signature, the version, the vertices, the first frame, the frames between records, and the records.
PC2_HEADER = struct.Struct("<12siiffi")


@dataclass
class Surface:
    points: Points
    faces: list[list[int]]
    uvs: Sequence[Sequence[Sequence[float]]] = ()  # for each corner of each face
    loose_edges: Sequence[Sequence[int]] = ()

    def around(self, vertices: set[int]) -> tuple["Surface", list[int]]:
        """Returns the faces that touch some vertices, and the old numbers of their own."""
        faces = [face for face in self.faces if not vertices.isdisjoint(face)]
        kept = sorted({v for face in faces for v in face})
        number = {old: new for new, old in enumerate(kept)}
        return Surface(self.points[kept], [[number[v] for v in face] for face in faces]), kept


def safe_name(name: str) -> str:
    """Makes a file's name that no other shares, even where letter case is ignored."""
    return re.sub(r"\W", "_", name, flags=re.ASCII)[:40] + f"-{zlib.crc32(name.encode()):08x}"


def write_obj(path: Path, surface: Surface) -> None:
    with path.open("w", encoding="ascii") as file:
        np.savetxt(file, surface.points, "v %.9g %.9g %.9g")
        for i, face in enumerate(surface.faces):
            if surface.uvs:
                file.writelines(f"vt {u:.9g} {v:.9g}\n" for u, v in surface.uvs[i])
                print("f", *(f"{v + 1}/{k - len(face)}" for k, v in enumerate(face)), file=file)
            else:
                print("f", *(v + 1 for v in face), file=file)
        file.writelines(f"l {a + 1} {b + 1}\n" for a, b in surface.loose_edges)


def begin_cache(file: BinaryIO, vertices: int, records: int) -> None:
    file.write(PC2_HEADER.pack(b"POINTCACHE2", 1, vertices, 0, 1, records))


def write_record(file: BinaryIO, points: Points) -> None:
    file.write(points.astype("<f4").tobytes())


def read_records(file: BinaryIO) -> Iterator[Points]:
    _, _, vertices, _, _, records = PC2_HEADER.unpack(file.read(PC2_HEADER.size))
    for _ in range(records):
        yield np.frombuffer(file.read(12 * vertices), "<f4").reshape(vertices, 3)
