"""How ./dev sets up on a machine that has no conda of any kind, or has one."""

import shutil
import subprocess

import pytest

from tests.support.programs import ROOT

NEEDED = "bash chmod curl cut dirname flock grep mkdir mv rm sha256sum touch true uname"


@pytest.fixture
def machine(tmp_path):
    (tmp_path / "bin").mkdir()
    for name in NEEDED.split():
        if not shutil.which(name):
            pytest.skip(f"{name} is not installed")
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    return tmp_path


def dev(machine, **extra):
    variables = {"PATH": str(machine / "bin"), "ORRERY_CACHE_DIR": str(machine / "my cache")}
    command = [ROOT / "dev", "exec", "true"]
    return subprocess.run(command, env=variables | extra, capture_output=True, text=True)


def test_a_download_with_the_wrong_hash_is_never_run(machine):
    impostor = machine / "micromamba"
    impostor.write_text(f"#!/bin/sh\ntouch {machine}/ran\n")
    done = dev(machine, ORRERY_MICROMAMBA_URL=impostor.as_uri())
    assert done.returncode == 1
    assert "SHA-256" in done.stderr
    assert not (machine / "ran").exists()
    assert not list((machine / "my cache").glob("micromamba*"))


@pytest.mark.parametrize("name", ["micromamba", "mamba", "conda"])
def test_an_installed_tool_is_used_once_for_each_environment(machine, name):
    tool = machine / "bin" / name
    tool.write_text(f'#!/usr/bin/env bash\necho "$@" >>{machine}/calls\nmkdir "${{@: -1}}"\n')
    tool.chmod(0o755)
    assert [dev(machine).returncode, dev(machine).returncode] == [0, 0]
    calls = (machine / "calls").read_text().splitlines()
    assert len(calls) == 2
    assert f"--file {ROOT}/environment.yml" in calls[0]
