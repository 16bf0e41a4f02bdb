"""install.sh, on small stand-ins for two versions of Orrery."""

import shutil
import subprocess

import pytest

from tests.support.programs import ROOT

FILES = ROOT / "apps/orrery-packager/files"
ENTRY = "share/applications/orrery.desktop"


def version(folder, files):
    files = files | {
        "share/orrery/install.sh": (FILES / "install.sh").read_text(),
        ENTRY: (FILES / "orrery.desktop").read_text(),
    }
    names = sorted([*files, "share/orrery/files.txt"])
    for name, text in (files | {"share/orrery/files.txt": "\n".join(names) + "\n"}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)
    return folder


def install(source, *arguments, status=0):
    done = subprocess.run(
        [source / "share/orrery/install.sh", *arguments],
        env={"PATH": "/usr/bin:/bin", "HOME": source.parent / "home"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_text() for path in files}


@pytest.fixture
def old(tmp_path):
    return version(tmp_path / "old", {"bin/orrery": "1", "include/orrery/gone/a b.hpp": "1"})


@pytest.fixture
def new(tmp_path):
    return version(tmp_path / "new", {"bin/orrery": "2", "lib/orrery/libnew.so": "2"})


@pytest.fixture
def prefix(tmp_path):
    return tmp_path / "Mes jeux" / "é b"


def test_an_upgrade_and_a_removal_touch_only_what_is_orrerys(old, new, prefix):
    install(old, "--prefix", prefix)
    others = {"bin/other": "mine", "include/orrery/notes.txt": "mine"}
    for name, text in others.items():
        (prefix / name).write_text(text)
    with (prefix / "bin/orrery").open() as running:
        install(new, f"--prefix={prefix}")
        assert running.read() == "1"
    assert contents(prefix) | {ENTRY: ""} == contents(new) | others | {ENTRY: ""}
    assert not (prefix / "include/orrery/gone").exists()

    install(prefix, "--remove")
    assert contents(prefix) == others
    assert not (prefix / "lib/orrery").exists()
    assert "no installation" in install(new, "--remove", "--prefix", prefix, status=1).stderr


def test_a_file_in_the_way_is_named_and_nothing_changes(old, new, prefix):
    install(old, "--prefix", prefix)
    (prefix / "lib/orrery").mkdir(parents=True)
    (prefix / "lib/orrery/libnew.so").write_text("mine")
    before = contents(prefix)
    assert "lib/orrery/libnew.so" in install(new, "--prefix", prefix, status=1).stderr
    assert contents(prefix) == before


def test_a_copy_that_fails_leaves_the_old_version_whole(old, new, prefix):
    install(old, "--prefix", prefix)
    before = contents(prefix)
    (new / "lib/orrery/libnew.so").unlink()
    assert "nothing was changed" in install(new, "--prefix", prefix, status=1).stderr
    assert contents(prefix) == before


def test_a_damaged_list_cannot_lead_out_of_the_prefix(old, prefix):
    install(old, "--prefix", prefix)
    outside = prefix.parent / "outside"
    outside.write_text("mine")
    with (prefix / "share/orrery/files.txt").open("a") as names:
        names.write(f"../outside\n{outside}\nbin/../../outside\n")
    install(prefix, "--remove")
    assert outside.exists()
    assert not contents(prefix)


def test_the_desktop_entry_is_valid_in_any_folder(old, tmp_path):
    if not shutil.which("desktop-file-validate"):
        pytest.skip("needs desktop-file-utils")
    prefix = tmp_path / 'é "b" $5 100%'
    install(old, "--prefix", prefix)
    checked = subprocess.run(["desktop-file-validate", prefix / ENTRY], capture_output=True)
    assert (checked.returncode, checked.stdout) == (0, b"")
    program = rf'Exec="{tmp_path}/é \\"b\\" \\$5 100%%/bin/orrery-launcher"'
    assert program in (prefix / ENTRY).read_text().splitlines()


def test_wrong_usage_and_hopeless_prefixes_are_refused(old):
    assert "usage" in install(old, "--prefix", status=2).stderr
    assert "already" in install(old, "--prefix", old, status=1).stderr
    assert "cannot write" in install(old, "--prefix", old / "bin/orrery/x", status=1).stderr
    for words in (["install", "--prefx", "a"], ["install", "--prefix"], ["package", "a"]):
        assert subprocess.run([ROOT / "dev", *words], capture_output=True).returncode == 2
