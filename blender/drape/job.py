"""A bake from start to end, in steps short enough for Blender to stay awake between them."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
from bpy.types import Context, Scene

from . import files, geometry, process, stack
from .export import Export, Garment
from .status import BakeError, Status


def bake(context: Context, status: Status) -> Generator[None, None, None]:
    """Yields often. Closing the generator cancels the bake, and the last one still plays."""
    status.stage, status.busy = "Reading the scene", True
    chosen = context.preferences.addons[__package__].preferences.program
    program = bpy.path.abspath(chosen) or process.own_program()
    scene_name, export = context.scene.name, Export(context, folder_of(context.scene, status), status)
    yield from export.write()

    garments = list(export.garments.values())
    with TemporaryDirectory(prefix=".baking-", dir=export.folder) as name:
        work = Path(name)
        status.stage, status.fraction, status.busy = "Simulating", 0, False
        command = [program, "bake", f"--step={export.step}", f"--output={work.name}/all.pc2", export.path.name]
        yield from process.run(command, export.folder, work / "log", status)

        status.stage, status.fraction, status.busy = "Writing the caches", 0, True
        yield from split(work / "all.pc2", garments, status)
        for garment in garments:
            (work / garment.cache.name).replace(garment.cache)
    play(garments, scene_name, export.frames[0], status)


def folder_of(scene: Scene, status: Status) -> Path:
    """Gives each scene of each file a folder, so that saving under a new name keeps the old bake."""
    folder = scene.drape.folder or "//"
    if folder.startswith("//") and not bpy.data.filepath:
        folder = bpy.app.tempdir
        status.warnings.append("The file is not saved, so this bake is lost when Blender quits. Save, and bake again")
    stem = Path(bpy.data.filepath).stem or "untitled"
    return Path(bpy.path.abspath(folder)).resolve() / files.safe_name(f"{stem} {scene.name}")


def split(cache: Path, garments: list[Garment], status: Status) -> Iterator[None]:
    """Makes, beside Drape's cache of all the cloth, one for each garment in its object's own space."""
    with ExitStack() as opened:
        parts = [opened.enter_context(cache.with_name(garment.cache.name).open("wb")) for garment in garments]
        records = len(garments[0].to_object)
        for garment, part in zip(garments, parts, strict=True):
            files.begin_cache(part, garment.vertices, records)
        for i, points in enumerate(files.read_records(opened.enter_context(cache.open("rb")))):
            first = 0
            for garment, part in zip(garments, parts, strict=True):
                own, first = points[first : first + garment.vertices], first + garment.vertices
                files.write_record(part, geometry.transform(garment.to_object[i], own))
            status.fraction = i / records
            yield


def play(garments: list[Garment], scene_name: str, first_frame: int, status: Status) -> None:
    """Finds everything again by name, since the artist was free to edit meanwhile."""
    scene = bpy.data.scenes.get(scene_name)
    if scene is None:
        raise BakeError(f'The scene "{scene_name}" was renamed or deleted during the bake')
    for garment in garments:
        if body := scene.objects.get(garment.name):
            stack.play(body, scene, garment.cache, first_frame)
        else:
            status.warnings.append(f'"{garment.name}" was renamed or deleted during the bake, and does not play it')
