"""Installs from a git URL and from the archive, deletes the clone, and uses what is left."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy
import pytest

from tests.support.desktops import SYSTEMS, add_red_cube, open_desktop, showing_red_cube
from tests.support.editor import write_preferences
from tests.support.programs import ORRERY, ROOT, copy_sample, orrery_json

TOOLCHAIN = Path(os.environ["ORRERY_ENV"])
CACHE = TOOLCHAIN.parent
PLAY = ("--headless", "--ticks", "90", "--json")


def run(*command, cwd=None, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def publish(repository):
    """Commits the working tree to a new repository, and leaves the checkout's own alone."""
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    variables = {"PATH": os.environ["PATH"]}
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for words in (["init"], ["add", "--force", "."], [*author, "commit", "--message=All"]):
        run("git", *words, cwd=repository, env=variables)
    return repository.as_uri()


@dataclass
class Installed:
    from_git: Path
    unpacked: Path
    from_archive: Path
    clone: Path
    wheel: Path
    url: str
    user: dict


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    home = folder / "home"
    home.mkdir()
    [command] = re.findall(r"^git clone .*dev install$", (ROOT / "README.md").read_text(), re.M)
    url = publish(folder / "repository")
    command = command.replace("<this repository>", shlex.quote(url))
    kept = {name: os.environ[name] for name in ("ORRERY_JOBS", "CCACHE_DIR") if name in os.environ}
    user = {"PATH": "/usr/bin:/bin", "HOME": home, "ORRERY_CACHE_DIR": CACHE, **kept}
    run("bash", "-c", command, cwd=home, env=user)

    archive = Path(run(home / "orrery/dev", "package", env=user).strip())
    assert archive.parent == home / "orrery/build/package"
    games = folder / "Mes jeux"
    games.mkdir()
    run("tar", "-xzf", archive, "-C", games)
    [unpacked] = games.iterdir()
    unpacked = unpacked.rename(games / "é b")
    [wheel] = archive.parent.glob("*.whl")
    wheel = wheel.rename(folder / wheel.name)
    shutil.rmtree(home / "orrery")
    run(unpacked / "install.sh", "--prefix", games / "ü prefix", env=user)
    yield Installed(
        home / ".local", unpacked, games / "ü prefix", home / "orrery", wheel, url, user
    )
    shutil.rmtree(folder)


def files_of(prefix):
    return {str(path.relative_to(prefix)): path for path in prefix.rglob("*") if path.is_file()}


def test_every_way_gives_the_same_files_and_none_names_this_machine(installed):
    entry = "share/applications/orrery.desktop"
    unpacked = files_of(installed.unpacked)
    del unpacked["install.sh"]
    for prefix in (installed.from_git, installed.from_archive):
        files = files_of(prefix)
        assert files.keys() == unpacked.keys()
        assert [n for n in files if files[n].read_bytes() != unpacked[n].read_bytes()] == [entry]
        assert f'Exec="{prefix}/bin/orrery-launcher"' in files[entry].read_text()
        assert Path(re.search("^Icon=(.*)", files[entry].read_text(), re.M)[1]).is_file()
    places = [os.fsencode(place) for place in (CACHE, installed.clone, f"{ROOT}/orrery/")]
    for name, path in unpacked.items():
        content = path.read_bytes()
        assert not [place for place in places if place in content], name
    built = {folder.name for folder in (ROOT / "apps").glob("orrery*")} - {
        "orrery-packager",
        "orrery-python",
    }
    assert {
        re.sub(r"^lib|\.so$", "", path.name) for path in installed.unpacked.glob("bin/*")
    } == built


def test_binaries_take_only_the_c_library_and_opengl_from_the_machine(installed):
    prefix = installed.unpacked
    binaries = [*prefix.glob("bin/*"), *prefix.glob("lib/orrery/**/*.so*")]
    outside = set()
    for name, path in re.findall(r"^\t(\S+) => (.*)", run("/usr/bin/ldd", *binaries, env={}), re.M):
        assert "not found" not in path, name
        if not path.startswith(str(prefix)):
            outside.add(name.split(".")[0])
    c_library = {"libc", "libdl", "libm", "libpthread", "libresolv", "librt", "libutil"}
    opengl = {"libEGL", "libGL", "libGLX", "libGLdispatch", "libOpenGL"}
    theirs = set(re.findall(r"(\w+)\.so\S* =>", run("bash", "-c", "ldd /usr/lib/*/libGL.so.1")))
    assert outside <= c_library | opengl | theirs
    assert not {path.name.split(".")[0] for path in binaries} & (c_library | opengl)

    packages = json.loads((prefix / "share/orrery/packages.json").read_text())["packages"]
    credited = {prefix / file for package in packages for file in package["files"]}
    assert credited == set(prefix.glob("lib/orrery/**/*.so*"))
    assert not [package["name"] for package in packages if package["license"] == "unknown"]
    notices = (prefix / "share/doc/orrery/NOTICES.txt").read_text(errors="replace")
    for name in ("qt6-main", "quickjs", "libfreetype6", "font-ttf-opensans", "lucide"):
        assert f"\n  {name}" in notices


@pytest.mark.parametrize("way", ["from_git", "unpacked"])
def test_a_game_is_made_played_and_exported(installed, tmp_path, way):
    program = getattr(installed, way) / "bin/orrery"
    project, user = tmp_path / "Mes jeux" / "é b", {"HOME": tmp_path}
    run(program, "new", project, "--template", "platformer", env=user)
    played = json.loads(run(program, "run", project, *PLAY, env=user))
    assert played["hash"] == orrery_json("run", project, *PLAY[:-1])["hash"]
    run(program, "export", project, "--out", tmp_path / "export", env=user)
    shutil.rmtree(project)
    game = (tmp_path / "export").rename(project) / "game"
    exported = json.loads(run(game, *PLAY, "--user-folder", tmp_path / "player", env={}))
    assert exported["hash"] == played["hash"]
    assert str(getattr(installed, way)) not in run("/usr/bin/ldd", game, env={})


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_editor_a_game_and_its_export_show_their_windows(installed, tmp_path, system):
    program = installed.from_archive / "bin/orrery"
    project, user = tmp_path / "project", {"HOME": tmp_path}
    run(program, "new", project, env=user)
    add_red_cube(project)
    run(program, "export", project, "--out", tmp_path / "export", env=user)
    write_preferences(tmp_path / "editor/.config")
    commands = {
        "editor": [program, "edit", project],
        "game": [program, "run", project, "--size", "480x270"],
        "export": [tmp_path / "export/game", "--size", "480x270"],
    }
    for name, command in commands.items():
        with (
            open_desktop(system, tmp_path) as desktop,
            showing_red_cube(desktop, command, tmp_path / name) as process,
        ):
            loaded = Path(f"/proc/{process.pid}/maps").read_text()
            assert str(CACHE) not in loaded
            assert str(ORRERY.parent) not in loaded


def test_an_outside_project_builds_against_the_package(installed, tmp_path):
    source = shutil.copytree(ROOT / "tests/sdk/projects/embedding", tmp_path / "mine")
    options = [f"-DCMAKE_PREFIX_PATH={installed.unpacked}", "-DCMAKE_CXX_COMPILER=clang++"]
    run("cmake", "-GNinja", "-S", source, "-B", source / "build", *options)
    run("cmake", "--build", source / "build", "--target", "sessions")
    project = tmp_path / "project"
    run(installed.unpacked / "bin/orrery", "new", project, env={"HOME": tmp_path})
    embedded = json.loads(run(source / "build/sessions", project, env={"HOME": tmp_path}))
    assert embedded["hash"] == orrery_json("run", project, *PLAY[:-1])["hash"]


def test_a_game_in_cpp_is_built_played_and_exported(installed, tmp_path):
    program, project = installed.from_git / "bin/orrery", tmp_path / "é b"
    # It finds the toolchain through the list that the install has left in the cache.
    (tmp_path / ".cache/orrery").mkdir(parents=True)
    shutil.copy(CACHE / "toolchains.txt", tmp_path / ".cache/orrery")
    user = {"HOME": tmp_path, "PATH": "/usr/bin:/bin"}
    run(program, "new", project, "--template", "cpp", env=user)
    played = json.loads(run(program, "run", project, *PLAY, env=user))
    run(program, "export", project, "--out", tmp_path / "export", env=user)
    game = tmp_path / "export/game"
    exported = json.loads(run(game, *PLAY, "--user-folder", tmp_path / "player", env={}))
    assert exported["hash"] == played["hash"]
    assert str(CACHE) not in run("/usr/bin/ldd", game, env={})


def test_the_moba_kit_is_installed(installed, tmp_path):
    program, project = installed.from_git / "bin/orrery", copy_sample("moba", tmp_path)
    (tmp_path / ".cache/orrery").mkdir(parents=True)
    shutil.copy(CACHE / "toolchains.txt", tmp_path / ".cache/orrery")
    user = {"HOME": tmp_path, "PATH": "/usr/bin:/bin"}
    shutil.copy(installed.from_git / "include/kits/moba/input.json", project / "config")
    run(program, "trust", project, env=user)
    assert json.loads(run(program, "test", project, "controls", "--json", env=user))["passed"] == 1


def clean_python(folder, source, user):
    """Has pip install it in a new environment, beside NumPy and nothing else."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    [packages] = folder.glob("lib/*/site-packages")
    for part in Path(numpy.__file__).parents[1].glob("numpy*"):
        (packages / part.name).symlink_to(part)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "--isolated"]
    run(*pip, "install", "--no-index", "--no-cache-dir", source, env=user)
    return packages / "orrery"


@pytest.fixture(scope="module")
def package(installed):
    return clean_python(installed.wheel.parent / "Mes jeux/venv", installed.wheel, installed.user)


def test_the_wheel_plays_beside_older_libraries_of_the_same_names(package, tmp_path):
    programs, project, user = package.parents[3] / "bin", tmp_path / "game", {"HOME": tmp_path}
    run(programs / "orrery", "new", project, "--template", "platformer", env=user)
    script = """
import ctypes, glob, sys
for name in ("libstdc++.so.6", "libz.so.1"):
    ctypes.CDLL(glob.glob(f"/usr/lib/*/{name}")[0], ctypes.RTLD_GLOBAL)
import orrery
session = orrery.Session(sys.argv[1])
session.step(90)
print(session.hash, session.screenshot((32, 18)).size[0], orrery.__version__)
"""
    drivers = {"XDG_DATA_DIRS": TOOLCHAIN / "share"}
    said = run(programs / "python", "-c", script, project, env=user | drivers).split()
    assert said[:2] == [orrery_json("run", project, *PLAY[:-1])["hash"], "32"]
    assert run(programs / "orrery", "--version").split() == said[2:]


def test_the_wheel_builds_a_cpp_game_and_has_its_commands(package, tmp_path):
    programs, project = package.parents[3] / "bin", copy_sample("orbits", tmp_path)
    user = {"HOME": tmp_path, "PATH": "/usr/bin:/bin", "ORRERY_TOOLCHAIN_PATH": TOOLCHAIN / "bin"}
    run(programs / "orrery", "trust", project, env=user)
    script = """
import orrery, sys
plain, game = map(orrery.Session, sys.argv[1:])
before = len(game.columns("Orbit.radius")["entity"])
game.comet.launch(radius=7)
print(len(game.columns("Orbit.radius")["entity"]) - before, game.step(9), plain.step(9))
"""
    plain = copy_sample("reach", tmp_path / "plain")
    assert run(programs / "python", "-c", script, plain, project, env=user) == "1 9 9\n"


def test_the_wheel_is_typed_and_names_no_place_of_this_machine(installed, package, tmp_path):
    (tmp_path / "use.py").write_text(
        "import orrery\n"
        "world = orrery.Session('game').fork()\n"
        "world.entity.spawn(name='Crate', components={})\n"
        "world.sim.step(ticks='many')\n"
        "world.entity.spwan()\n"
    )
    python = ["--python-executable", package.parents[3] / "bin/python"]
    done = subprocess.run(
        ["mypy", "--strict", *python, "use.py"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONPATH": ""},
    )
    assert re.findall(r"^(\S+): error", done.stdout, re.M) == ["use.py:4", "use.py:5"], done.stdout
    places = [os.fsencode(place) for place in (CACHE, installed.clone, f"{ROOT}/orrery/")]
    with zipfile.ZipFile(installed.wheel) as wheel:
        for name in wheel.namelist():
            content = wheel.read(name)
            assert not [place for place in places if place in content], name


def test_pip_builds_the_same_package_from_a_git_url(installed, package, tmp_path):
    built = clean_python(tmp_path / "venv", f"git+{installed.url}", installed.user)
    ours, theirs = files_of(package), files_of(built)
    names = [name for name in ours if "__pycache__" not in name]
    assert "_engine/bin/liborrery-python.so" in names
    assert [name for name in names if ours[name].read_bytes() != theirs[name].read_bytes()] == []
