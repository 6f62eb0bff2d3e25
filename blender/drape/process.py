"""Runs drape, and turns what it prints into a status."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from .status import BakeError, Status

PROGRESS = re.compile(r"frame (\d+) of (\d+), (\S+) left")
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # on Windows


def own_program() -> str:
    program = Path(__file__).with_name("drape.exe" if sys.platform == "win32" else "drape")
    if program.exists() and not os.access(program, os.X_OK):
        program.chmod(0o755)  # Blender unpacks a zip without its modes
    return str(program)


def run(command: list[str], folder: Path, log: Path, status: Status) -> Iterator[None]:
    """Yields until the command ends. Closing the generator kills it."""
    with log.open("wb") as output:  # a pipe would need a thread to read it
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=output,
                creationflags=NO_CONSOLE,
            )
        except OSError as error:
            raise BakeError(
                f"Cannot run {command[0]}: {error.strerror}. Set Program in the add-on's preferences"
            ) from error
    earlier = list(status.warnings)
    try:
        while process.poll() is None:
            read_log(log, earlier, status)
            yield
    finally:
        process.kill()
        process.wait()
    rest = read_log(log, earlier, status)
    if process.returncode != 0:
        raise BakeError(rest or f"drape ended with status {process.returncode}")


def read_log(log: Path, earlier_warnings: list[str], status: Status) -> str:
    """Takes the progress and the warnings, and returns the rest."""
    status.warnings, rest = list(earlier_warnings), []
    for line in log.read_text(encoding="utf-8", errors="replace").split("\n")[:-1]:  # the last is unfinished
        if progress := PROGRESS.fullmatch(line):
            status.stage, status.fraction = f"Simulating, {progress[3]} left", int(progress[1]) / int(progress[2])
        elif line.startswith("warning: "):
            status.warnings.append(line.removeprefix("warning: "))
        else:
            # The checkpoint goes with the temporary folder, so its advice does not apply.
            rest.append(line.removeprefix("drape: ").partition("; the same bake with --resume")[0])
    return "\n".join(rest)
