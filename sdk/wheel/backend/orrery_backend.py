"""What pip calls to build the package from a checkout or a git URL. `./dev wheel` does the work."""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, object] | None = None,
    metadata_directory: str | None = None,
) -> str:
    built = subprocess.run([ROOT / "dev", "wheel"], check=True, stdout=subprocess.PIPE, text=True)
    return Path(shutil.copy(built.stdout.strip(), wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: Mapping[str, object] | None = None) -> str:
    """The last commit, which is all that a wheel is built from."""
    words = (ROOT / "CMakeLists.txt").read_text().split()
    name = f"orrery-{words[words.index('project(Orrery') + 2]}"
    facts = f"Metadata-Version: 2.4\nName: orrery\nVersion: {name.partition('-')[2]}\n"
    archive = Path(sdist_directory).resolve() / f"{name}.tar.gz"
    flags = [f"--prefix={name}/", f"--add-virtual-file={name}/PKG-INFO:{facts}", f"-o{archive}"]
    subprocess.run(["git", "-C", ROOT, "archive", *flags, "HEAD"], check=True)
    return archive.name
