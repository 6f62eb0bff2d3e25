"""Progress, cancelling, errors and warnings."""

import os
import time
from pathlib import Path

import bpy
from studio import Studio, animate, ball, paint, seen, sheet

from drape import job
from drape.operators import Bake
from drape.settings import FABRICS
from drape.status import Status


class Cancelling(Studio):
    def test_a_cancelled_bake_leaves_the_last_one_playing(self) -> None:
        body = sheet("sheet", 40)
        body.drape.pins = paint(body, "edge", lambda _, y, __: y > 0.249)
        self.scene.frame_end = 3
        self.bake()
        baked, kept = seen(body, 3), set(self.folder.rglob("*"))
        self.scene.frame_end, self.scene.drape.quality, self.scene.drape.wind = 3000, "exact", (5, 0, 0)
        for stage in ("Reading the scene", "Simulating, "):
            status = Status()
            steps = job.bake(bpy.context, status)
            while not (status.stage.startswith(stage) and status.fraction > 0):
                next(steps)
                time.sleep(0 if status.busy else 0.05)
            self.assertLess(status.fraction, 1)
            steps.close()
            self.assertEqual(self.scene.frame_current, 3)
            self.assert_near(seen(body, 3), baked, 0)
        self.assertRaises(ChildProcessError, os.waitpid, -1, os.WNOHANG)
        self.assertEqual(set(self.folder.rglob("*")), kept)

    def test_an_object_may_be_deleted_while_drape_runs(self) -> None:
        kept, doomed = sheet("kept"), sheet("doomed", location=(2, 0, 0))
        status = Status()
        for _ in job.bake(bpy.context, status):
            if status.stage == "Writing the caches" and "doomed" in bpy.data.objects:
                bpy.data.objects.remove(doomed)
        self.assertIn('"doomed" was renamed or deleted', status.warnings[0])
        self.assertLess(seen(kept, 8)[:, 2].max(), -0.1)


class Messages(Studio):
    def assert_refused(self, cause: str) -> None:
        with self.assertRaisesRegex(RuntimeError, cause):
            bpy.ops.drape.bake()
        self.assertRegex(Bake.status.error, cause)
        self.assertFalse([body for body in bpy.data.objects if "Drape" in body.modifiers])

    def test_the_artists_mistakes_are_named(self) -> None:
        self.assert_refused("No object is marked as cloth")
        body, other = sheet("shirt"), ball("head", 0.1, (0, 0, 1))
        body.drape.pins = "collar"
        self.assert_refused('"shirt" has no vertex group called "collar"')
        paint(body, "collar", lambda *_: 0)
        self.assert_refused('"collar" of "shirt" holds no vertex')
        body.drape.pins, body.drape.follow, other.drape.role = paint(body, "all", lambda *_: 1), other, "NONE"
        self.assert_refused('"head", which is not a collider')
        other.drape.role = "COLLIDER"
        animate(other.modifiers.new("Subsurf", "SUBSURF"), "levels", {1: 0, 2: 0, 3: 1})
        self.assert_refused('"head" changes its number of vertices at frame 3')
        other.modifiers.clear()
        body.scale = (1, 1, 0)
        self.assert_refused('"shirt" has a scale of 0')

    def test_drapes_own_errors_and_warnings_are_shown(self) -> None:
        body = sheet("shirt")
        body.data.vertices[0].co.x = float("nan")
        self.assert_refused(r"shirt-\w+\.obj:1: ")
        body.data.vertices[0].co.x = -0.25
        body.data.vertices.add(1)
        body.drape.pins = paint(body, "all", lambda *_: 1)
        self.assertRegex("\n".join(self.bake()), "no face uses vertex 49")

    def test_a_missing_program_is_reported(self) -> None:
        sheet("shirt")
        preferences = bpy.context.preferences.addons["drape"].preferences
        preferences.program = str(self.folder / "absent")
        self.addCleanup(setattr, preferences, "program", "")
        self.assert_refused("Cannot run .*absent")

    def test_an_unsaved_file_bakes_with_a_warning(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.context.scene.frame_end = 2
        body = sheet("shirt")
        self.assertIn("not saved", self.bake()[0])
        self.assertTrue(Path(body.modifiers["Drape"].filepath).is_file())

    def test_drape_knows_every_fabric(self) -> None:
        for i, fabric in enumerate(FABRICS):
            sheet(fabric, 2, location=(i, 0, 0)).drape.fabric = fabric
        self.assertEqual(self.bake(), [])
        self.assertEqual(len({round(seen(body, 8)[0, 2], 4) for body in self.scene.objects}), len(FABRICS))
