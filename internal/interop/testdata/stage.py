"""Validates a stage with OpenUSD, and writes what it holds at some times.

python stage.py REQUEST.json ANSWER.json
"""

import json
import sys
from pathlib import Path
from typing import Any

from pxr import Usd, UsdGeom, UsdShade, UsdValidation


def face_looks(mesh: UsdGeom.Mesh) -> list[dict[str, Any] | None]:
    """Resolves each face's material to its colour and its texture's file."""

    def look(prim: Usd.Prim) -> dict[str, Any] | None:
        material, _ = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial()
        if not material:
            return None
        color = material.ComputeSurfaceSource()[0].GetInput("diffuseColor")
        if not color.HasConnectedSource():
            return {"Color": list(color.Get())}
        texture = UsdShade.Shader(color.GetConnectedSource()[0])
        return {
            "Color": list(texture.GetInput("scale").Get())[:3],
            "Texture": texture.GetInput("file").Get().resolvedPath,
        }

    looks = [look(mesh.GetPrim())] * mesh.GetFaceCount()
    for subset in UsdShade.MaterialBindingAPI(mesh).GetMaterialBindSubsets():
        for face in subset.GetIndicesAttr().Get():
            looks[face] = look(subset.GetPrim())
    return looks


def describe(mesh: UsdGeom.Mesh, codes: list[float]) -> dict[str, Any]:
    primvars = UsdGeom.PrimvarsAPI(mesh)
    st = primvars.GetPrimvar("st")
    return {
        "Name": mesh.GetPrim().GetDisplayName(),
        "Sizes": list(mesh.GetFaceVertexCountsAttr().Get()),
        "Corners": list(mesh.GetFaceVertexIndicesAttr().Get()),
        "UVs": [list(uv) for uv in st.ComputeFlattened()] if st else None,
        "Looks": face_looks(mesh),
        "Samples": mesh.GetPointsAttr().GetNumTimeSamples(),
        "Points": [[list(p) for p in mesh.GetPointsAttr().Get(code)] for code in codes],
        "Extents": [[list(p) for p in mesh.GetExtentAttr().Get(code)] for code in codes],
        "Normals": [[list(n) for n in primvars.GetPrimvar("normals").ComputeFlattened(code)] for code in codes],
    }


def main(request_path: str, answer_path: str) -> None:
    request = json.loads(Path(request_path).read_bytes())
    stage = Usd.Stage.Open(request["File"])
    validators = UsdValidation.ValidationContext(UsdValidation.ValidationRegistry().GetOrLoadAllValidators())
    rate = stage.GetTimeCodesPerSecond()
    codes = [round(seconds * rate, 6) for seconds in request["Times"]]
    answer = {
        "Faults": [fault.GetErrorAsString() for fault in validators.Validate(stage)],
        "Up": UsdGeom.GetStageUpAxis(stage),
        "Unit": UsdGeom.GetStageMetersPerUnit(stage),
        "Seconds": (stage.GetEndTimeCode() - stage.GetStartTimeCode()) / rate,
        "Meshes": [describe(UsdGeom.Mesh(prim), codes) for prim in stage.Traverse() if prim.IsA(UsdGeom.Mesh)],
    }
    Path(answer_path).write_text(json.dumps(answer))


main(*sys.argv[1:])
