"""Installs the add-on's zip as an artist would, and runs its tests.

blender -b -P run.py -- ADDON.zip [unittest's arguments, such as -k Pins]
"""

import sys
import unittest
from pathlib import Path

import bpy

archive, *arguments = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.preferences.addon_install(filepath=str(Path(archive).resolve()))
bpy.ops.preferences.addon_enable(module="drape")
sys.dont_write_bytecode = True
tests = unittest.main(None, argv=["run", "discover", "-s", str(Path(__file__).parent), *arguments], exit=False).result
bpy.ops.preferences.addon_disable(module="drape")
if not tests.wasSuccessful() or tests.testsRun == 0:
    raise SystemExit(1)
