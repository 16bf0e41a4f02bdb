"""The linker takes the first of two functions with one name and type, and says nothing."""

import collections
import subprocess

from tests.support.programs import ORRERY


def test_no_function_is_defined_in_two_modules():
    libraries = list((ORRERY.parents[1] / "orrery").glob("*/*/liborrery-*.a"))
    listing = subprocess.check_output(["nm", "--defined-only", *libraries], text=True)
    rows = (line.split() for line in listing.splitlines())
    counts = collections.Counter(row[2] for row in rows if row[1:2] == ["T"])
    assert len(counts) > 1000
    assert [name for name, count in counts.items() if count > 1] == []
