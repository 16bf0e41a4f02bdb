"""Holds everything that a game would ship with to the policy in licences.toml."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any


def is_permissive(expression: str, permissive: list[str]) -> bool:
    """For an SPDX expression. One with brackets must be permissive in every part."""
    choices = [expression] if "(" in expression else expression.split(" OR ")
    return any(
        all(name.strip("() ") in permissive for name in re.split(" AND | OR ", choice))
        for choice in choices
    )


def check_packages(
    named: list[str], installed: dict[str, dict[str, Any]], policy: dict[str, Any]
) -> list[str]:
    """Follows the dependencies of each named package, unless the policy says it is not shipped."""
    faults = []
    seen = set(policy["not_shipped"])
    waiting = list(named)
    while waiting:
        name = waiting.pop()
        if name in seen or name.startswith("__"):
            continue
        seen.add(name)
        licence = installed[name].get("license", "no licence")
        if not is_permissive(licence, policy["permissive"]):
            exception = policy["dynamically_linked"].get(name, {})
            if exception.get("licence") != licence or not exception.get("reason"):
                faults.append(
                    f"{name} is under {licence}: drop it, or list it in lint/licences.toml"
                )
        waiting += [re.split(r"[ <>=\[]", need)[0] for need in installed[name]["depends"]]
    return faults


def check(root: Path, environments: dict[str, Path]) -> list[str]:
    """`environments` has the folder that each environment file is installed in."""
    policy = tomllib.loads((root / "lint/licences.toml").read_text())
    faults = []
    for file, folder in environments.items():
        records = (json.loads(path.read_text()) for path in folder.glob("conda-meta/*.json"))
        faults += check_packages(
            re.findall(r"^ *- ([\w.-]+)=", (root / file).read_text(), re.MULTILINE),
            {record["name"]: record for record in records},
            policy,
        )
    return faults
