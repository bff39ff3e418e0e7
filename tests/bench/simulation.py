"""What the benchmarks of learning share: running wsc on scenarios held as dictionaries."""
import atexit
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Doc = dict[str, Any]

SOURCE = Path(__file__).resolve().parents[2]
WSC = Path(os.environ.get("WSC_BUILD", SOURCE / "build")) / "wsc"
SCRATCH = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, SCRATCH)


def scratch_file(text: str = "", suffix: str = "") -> str:
    descriptor, path = tempfile.mkstemp(suffix, dir=SCRATCH)
    with open(descriptor, "w", encoding="utf-8") as file:
        file.write(text)
    return path


def saved(doc: Doc) -> str:
    """The path of a scenario or a world. JSON is YAML."""
    return scratch_file(json.dumps(doc), ".yaml")


def new_store() -> str:
    return tempfile.mkdtemp(dir=SCRATCH) + "/store.db"


def wsc(*arguments: object) -> str:
    command = [str(WSC), *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def wsc_json(*arguments: object) -> Doc:
    result: Doc = json.loads(wsc(*arguments, "--json"))
    return result


def simulate(scenario: str, *arguments: object) -> Doc:
    """On no store, unless the arguments name one."""
    return wsc_json("simulate", scenario, "--store", "none", *arguments)
