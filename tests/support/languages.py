"""The script languages, and projects that are written in all of them."""

import json
import shutil
from dataclasses import dataclass
from functools import cache

import pytest

from tests.support.programs import ROOT, orrery, orrery_json


@dataclass(frozen=True)
class Language:
    name: str
    extension: str
    sandboxed: bool = False
    capitals: bool = False  # Whether its files are named like its classes.
    hosted: bool = False  # A sandboxed one that the project's settings put in a host.

    def file(self, stem):
        return (stem.title() if self.capitals else stem) + self.extension

    def __str__(self):
        return self.name + ("-hosted" if self.hosted else "")


LANGUAGES = [
    Language("lua", ".lua", sandboxed=True),
    Language("luau", ".luau", sandboxed=True),
    Language("js", ".js", sandboxed=True),
    Language("c", ".c"),
    Language("cpp", ".cpp"),
    Language("python", ".py"),
    Language("csharp", ".cs", capitals=True),
    Language("java", ".java", capitals=True),
    Language("php", ".php", capitals=True),
]
LUA = LANGUAGES[0]
HOSTED = [Language(one.name, one.extension, True, hosted=True) for one in LANGUAGES[:3]]


@cache
def installed():
    return {row["language"] for row in orrery_json("doctor")["toolchains"] if row["installed"]}


def require(language):
    """Only Luau may be missing: it is a build option."""
    if language.name == "luau" and "luau" not in installed():
        pytest.skip("this build has no Luau; see docs/languages/luau.md")


def each(languages):
    """For a fixture that gives each of them in turn."""
    return pytest.fixture(params=languages, ids=str, scope="module")


def write_scene(project, entities, name="main"):
    (project / "scenes").mkdir(exist_ok=True)
    scene = {"kind": "scene", "version": 1, "entities": entities}
    (project / f"scenes/{name}.scene").write_text(json.dumps(scene))


def write_settings(project, language, **settings):
    hosted = [language.name] if language.hosted else []
    text = json.dumps({"kind": "scripts", "version": 1, "hosted": hosted, **settings})
    (project / "config/scripts.json").write_text(text)


def conformance_project(folder, language):
    """tests/scripts/conformance, with one language's scripts in scripts/, and trusted."""
    require(language)
    source, project = ROOT / "tests/scripts/conformance", folder / "Mes jeux" / "é b"
    for part in ("assets", "config"):
        shutil.copytree(source / part, project / part)
    shutil.copytree(source / "scripts" / language.name, project / "scripts")
    write_scene(project, [])
    write_settings(project, language)
    if not language.sandboxed:
        orrery("trust", project)
    return project


def line_with(path, marker):
    lines = path.read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if marker in line)
