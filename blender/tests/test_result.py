"""What plays on the timeline is what Drape simulated, in the artist's units, axes and time."""

import subprocess

import bpy
import numpy as np
from studio import Studio, animate, ball, paint, rig, seen, sheet

from drape import process


class Playback(Studio):
    def test_two_garments_play_as_drape_baked_them(self) -> None:
        self.scene.unit_settings.scale_length = 0.01
        self.scene.render.fps, self.scene.render.fps_base = 30, 1.001
        self.scene.frame_start, self.scene.frame_end = 101, 116
        body = ball("body", 15, (0, 0, 50))
        animate(body, "location", {101: (0, 0, 50), 116: (10, 5, 55)})
        cape = sheet('a "cape"; $(x) é', 10, 50, location=(0, 0, 68), rotation=(0.1, 0, 0.5))
        cape.drape.pins, cape.drape.follow = paint(cape, "neck", lambda x, y, _: x * x + y * y < 30), body
        scarf = sheet("b/scarf", 7, 20, location=(5, 0, 75))
        scarf.scale, scarf.parent, scarf.drape.fabric = (-2, 0.7, 1.3), body, "silk"
        scarf.location = (5, 0, 26)
        modelled = np.vstack([seen(cape, 101), seen(scarf, 101)])
        self.scene.frame_set(105)

        self.bake()
        self.assertEqual(self.scene.frame_current, 105)
        self.assert_near(np.vstack([seen(cape, 101), seen(scarf, 101)]), modelled)

        # The bake must survive the project's being saved, moved and opened again.
        names, moved = [cape.name, scarf.name], self.folder / "moved"
        bpy.ops.wm.save_mainfile()
        moved.mkdir()
        for name in ("shot.blend", "drape_cache"):
            (self.folder / name).rename(moved / name)
        bpy.ops.wm.open_mainfile(filepath=str(moved / "shot.blend"))
        (scene,) = moved.glob("drape_cache/*/scene.json")
        subprocess.run([process.own_program(), "bake", scene, "-o", moved / "%d.obj"], check=True, capture_output=True)
        for frame in range(101, 117):
            lines = (moved / f"{2 * (frame - 101)}.obj").read_text(encoding="utf-8").splitlines()
            x, y, z = np.loadtxt([line[2:] for line in lines if line.startswith("v ")]).T
            shown = np.vstack([seen(bpy.data.objects[name], frame) for name in names])
            self.assert_near(shown, np.column_stack([x, -z, y]))
        self.assertGreater(np.linalg.norm(shown - modelled, axis=1).max(), 0.15)

    def test_a_fall_takes_its_true_time_in_any_unit_and_at_any_rate(self) -> None:
        body = sheet("leaf", 3, 1, rotation=(0, np.pi / 2, 0))  # edge on, so the air hardly slows it
        for unit, fps, first, gravity, stretch in (
            (1, 24, 1, (0, 0, -9.81), 1),
            (0.3048, 25, 0, (0, 3, -4), 1),
            (0.1, 120, 40, (0, -6, 0), 2),
        ):
            with self.subTest(unit=unit, fps=fps):
                scene, frames = self.scene, fps // 3
                scene.unit_settings.scale_length, scene.render.fps, scene.gravity = unit, fps, gravity
                scene.frame_start, scene.frame_end, scene.render.frame_map_new = first, first + frames, 100 * stretch
                self.bake()
                want = 0.5 * np.array(gravity) * (frames / fps) ** 2
                fallen = seen(body, first + frames) - seen(body, first)
                self.assert_near(fallen.mean(axis=0), want, 0.06 * np.linalg.norm(want))

    def test_a_hidden_collider_still_moves_and_deforms(self) -> None:
        body, lift = sheet("sheet", 8, 0.3, location=(0, 0, 0.03)), sheet("lift", 1, 1)
        lift.drape.role, self.scene.frame_end = "COLLIDER", 20
        animate(rig(lift), "location", {1: (0, 0, 0), 20: (0, 0.2, 0)})  # along the bone, which is upward
        outer, inner = bpy.data.collections.new("outer"), bpy.data.collections.new("inner")
        self.scene.collection.children.link(outer)
        outer.children.link(inner)
        inner.objects.link(lift)
        self.scene.collection.objects.unlink(lift)
        outer.hide_viewport = True
        self.bake()
        self.assertTrue(outer.hide_viewport)
        np.testing.assert_allclose(seen(body, 20)[:, 2], 0.205, atol=0.005)

    def test_wind_blows_along_its_axis(self) -> None:
        body = sheet("sail", rotation=(np.pi / 2, 0, 0))
        self.scene.use_gravity, self.scene.drape.wind = False, (0, 3, 0)
        self.bake()
        x, y, z = (seen(body, 8) - seen(body, 1)).mean(axis=0)
        self.assertGreater(y, 0.2)
        self.assertLess(abs(x) + abs(z), 0.01)

    def test_loose_edges_are_sewn(self) -> None:
        body = sheet("panels")
        body.data = bpy.data.meshes.new("panels")
        points = [(x, y, 0) for x in (0, 0.1, 0.15, 0.25) for y in (0, 0.1)]
        body.data.from_pydata(points, [(2, 4), (3, 5)], [(0, 2, 3, 1), (4, 6, 7, 5)])
        self.scene.frame_end = 30
        for sew, gap in ((False, 0.05), (True, 0)):
            body.drape.sew = sew
            self.bake()
            last = seen(body, 30)
            self.assertAlmostEqual(np.linalg.norm(last[2] - last[4]), gap, delta=0.005)


class Pins(Studio):
    def test_a_group_pins_its_own_vertices_and_no_others(self) -> None:
        body = sheet("sheet")
        body.drape.pins = paint(body, "top row", lambda _, y, __: 1 if y > 0.24 else 0.3)
        before = seen(body, 1)
        self.bake()
        still = np.linalg.norm(seen(body, 8) - before, axis=1) < 1e-5
        self.assertEqual(list(still), list(before[:, 1] > 0.24))

    def test_painted_weights_limit_how_far_vertices_stray(self) -> None:
        self.scene.unit_settings.scale_length, self.scene.frame_end = 0.1, 20
        body = sheet("sheet", size=5)
        body.drape.weights, body.drape.reach = paint(body, "hold", lambda *_: 0.75), 2
        self.bake()
        self.assert_near(seen(body, 20), seen(body, 1) - (0, 0, (1 - 0.75) * 0.2), 0.003)

    def test_pins_follow_the_cloths_own_armature(self) -> None:
        body = sheet("sheet", location=(0.3, 0, 1))
        body.drape.pins = paint(body, "edge", lambda x, *_: x < -0.24)
        animate(rig(body), "rotation_euler", {1: (0, 0, 0), 8: (0.2, 0.5, 0)})
        pinned = seen(body, 1)[:, 0] < 0.06
        skinned = {frame: seen(body, frame) for frame in (1, 4, 8)}
        self.assertEqual(self.bake(), [])
        for frame, want in skinned.items():
            self.assert_near(seen(body, frame)[pinned], want[pinned])
        self.assertLess(seen(body, 8)[:, 2].min(), skinned[8][:, 2].min() - 0.1)

    def test_a_pre_roll_carries_a_garment_from_the_rest_pose(self) -> None:
        head, hat = ball("head", 0.1, (0, 0, 1)), sheet("hat", size=0.3, location=(0, 0, 1.11))
        hat.drape.pins, hat.drape.follow = paint(hat, "crown", lambda x, y, _: x * x + y * y < 1e-6), head
        rig(head).location = (0.4, 0, 0)
        head.hide_viewport, self.scene.drape.from_rest = True, True
        self.bake()
        first = seen(hat, 1)
        self.assert_near(first[len(first) // 2], np.array([0.4, 0, 1.11]), 1e-4)
        self.assertGreater(np.linalg.norm(first - (0.4, 0, 1), axis=1).min(), 0.098)
        self.assertLess(first[:, 2].min(), 1.05)
        self.assertTrue(head.hide_viewport)
        self.assertEqual(bpy.data.armatures[0].pose_position, "POSE")


class Modifiers(Studio):
    def test_those_that_shape_are_simulated_and_those_that_finish_are_not(self) -> None:
        body = sheet("sheet", 2)
        body.drape.pins = paint(body, "edge", lambda _, y, __: y > 0.24)
        body.modifiers.new("Array", "ARRAY").relative_offset_displace = (1.5, 0, 0)
        for name in ("Subsurf", "Solidify"):
            body.modifiers.new(name, name.upper())
        shown = seen(body, 1)
        for _ in range(2):  # the second bake must not start from the first
            self.assertEqual(self.bake(), [])
            self.assertEqual([m.name for m in body.modifiers], ["Array", "Drape", "Subsurf", "Solidify"])
            self.assert_near(seen(body, 1), shown)
        body.modifiers["Subsurf"].show_viewport = body.modifiers["Solidify"].show_viewport = False
        still = np.linalg.norm(seen(body, 8) - seen(body, 1), axis=1) < 1e-5
        self.assertEqual(list(np.flatnonzero(still)), [6, 7, 8, 15, 16, 17])

        bpy.ops.drape.clear()
        self.assert_near(seen(body, 8), seen(body, 1), 0)

    def test_the_artist_may_move_the_player(self) -> None:
        body = sheet("sheet", 2)
        body.modifiers.new("Subsurf", "SUBSURF")
        self.bake()
        bpy.ops.object.modifier_move_to_index(modifier="Drape", index=1)
        (warning,) = self.bake()
        self.assertIn('"Subsurf" on "sheet" differs between the viewport and renders', warning)
        self.assertEqual(len(seen(body, 8)), 25)
        self.assertLess(seen(body, 8)[:, 2].max(), -0.1)
