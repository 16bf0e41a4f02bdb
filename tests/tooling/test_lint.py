"""The project's own lint rules can fail."""

from pathlib import Path

import pytest

from lint import layers, licences, names


@pytest.mark.parametrize(
    ("path", "line", "fault"),
    [
        ("sim/input/a.cpp", "#include <orrery/view/rhi/device.hpp>", "sim may not include view"),
        ("base/core/a.cpp", "#include <orrery/world/ecs/world.hpp>", "may not include world"),
        ("sim/input/a.cpp", "#include <orrery/world/ecs/detail/column.hpp>", "private"),
        ("sim/physics/a.hpp", "#include <Jolt/Jolt.h>", "public header"),
        ("host/play/a.cpp", "#include <unistd.h>", "base/platform"),
        ("sim/input/a.cpp", "x = std::sin(y);", "std::sin is not repeatable"),
        ("world/scene/a.cpp", "x = powf(y, 2);", "powf is not repeatable"),
        ("sim/input/a.cpp", "x = math::sin(y);  // not std::sin(y)", None),
        ("sim/physics/detail/a.hpp", "#include <Jolt/Jolt.h>", None),
        ("view/render/a.cpp", "x = std::sin(y);", None),
    ],
)
def test_layers(path, line, fault):
    found = list(layers.check(Path("orrery", path), line))
    assert [fault in text for text in found] == [True] if fault else found == []


@pytest.mark.parametrize(
    ("path", "line", "fault"),
    [
        ("orrery/sim/input/a.cpp", "#include <kits/moba/hero.hpp>", "may not include a kit"),
        ("apps/orrery/main.cpp", "#include <kits/moba/moba.hpp>", "may not include a kit"),
        ("kits/moba/a.cpp", "#include <orrery/sim/gameplay/detail/parts.hpp>", "private"),
        ("kits/moba/a.cpp", "#include <kits/other/detail/parts.hpp>", "private"),
        ("kits/moba/a.cpp", "#include <orrery/view/rhi/device.hpp>", "may not include view"),
        ("kits/moba/a.cpp", "x = std::sin(y);", "not repeatable"),
        ("kits/moba/a.cpp", "#include <kits/moba/detail/parts.hpp>", None),
        ("kits/moba/a.cpp", "#include <orrery/sim/gameplay/health.hpp>", None),
        ("samples/moba/src/a.cpp", "#include <kits/moba/moba.hpp>", None),
    ],
)
def test_kits_and_the_engine_keep_apart(path, line, fault):
    found = list(layers.check(Path(path), line))
    assert [fault in text for text in found] == [True] if fault else found == []


def test_copyleft_is_refused_however_deep_unless_it_is_listed():
    installed = {
        "game": {"license": "GPL-2.0-only OR MIT", "depends": ["sound >=1", "__glibc"]},
        "sound": {"license": "MIT AND LGPL-2.1-only", "depends": []},
    }
    policy = {"permissive": ["MIT"], "not_shipped": [], "dynamically_linked": {}}
    [fault] = licences.check_packages(["game"], installed, policy)
    assert fault.startswith("sound is under")
    policy["dynamically_linked"]["sound"] = {"licence": "MIT AND LGPL-2.1-only", "reason": "why"}
    assert licences.check_packages(["game"], installed, policy) == []


def test_two_types_of_one_name_are_found_unless_a_namespace_parts_them():
    shared = "namespace orrery::detail {\nstruct File {\n};\n}  // namespace orrery::detail\n"
    declared = "namespace orrery {\nclass World;\n}\n"
    hidden = shared.replace("struct", "namespace {\nstruct")
    texts = {Path("a.hpp"): shared, Path("b.cpp"): hidden, Path("c.hpp"): declared + shared}
    assert names.check(texts) == [
        "c.hpp: orrery::detail::File is also defined in a.hpp; rename one"
    ]
