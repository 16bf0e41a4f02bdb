"""Translation tables, settings and storage, as a script sees them."""

import json

import pytest

from tests.support.programs import Batch, orrery

FORMS = {form: form for form in ("zero", "one", "two", "few", "many", "other")}


def write_languages(project, *languages):
    lines = ",\n".join(map(json.dumps, languages))
    text = '{"kind": "translations", "version": 1, "languages": [\n' + lines + "]}"
    (project / "config/translations.json").write_text(text)


def value(batch, code):
    return batch("script.eval", code=code)["value"]


def test_a_key_falls_back_to_the_parent_language_the_first_and_itself(project):
    table = {"kind": "translation", "version": 1, "texts": {"a": "pt", "b": "pt"}}
    (project / "pt.json").write_text(json.dumps(table))
    write_languages(
        project,
        {"code": "en", "texts": {"a": "en", "b": "en", "c": "en"}},
        {"code": "pt", "texts": "pt.json"},
        {"code": "pt-BR", "texts": {"a": "BR"}},
    )
    each = "ui.translate('a') .. ui.translate('b') .. ui.translate('c') .. ui.translate('d')"
    with Batch(project) as batch:
        assert value(batch, each) == "enenend"
        batch("settings.set", language="pt-BR")
        assert value(batch, each) == "BRptend"
        assert "'pt-BR'" in batch.reply("settings.set", language="pt-br")["error"]["hint"]


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("en", "other one other other other other other"),
        ("fr", "one one other other other other other"),
        ("ru", "many one few many many one few"),
        ("pl", "many one few many many many few"),
        ("ar", "zero one two few many many many"),
        ("ja", "other other other other other other other"),
    ],
)
def test_plurals_follow_the_language(project, code, forms):
    write_languages(project, {"code": code, "texts": {"n": FORMS}})
    with Batch(project) as batch:
        counts = (0, 1, 2, 5, 12, 21, 22)
        found = [value(batch, f"ui.translate('n', {{count = {n}}})") for n in counts]
    assert " ".join(found) == forms


def test_values_are_filled_in_once_and_stay_text(project):
    with Batch(project) as batch:
        code = "ui.translate('{a} {b} {c:1} {d} {{b}} }{', {a = '{b}', b = 3.0, c = 2.26})"
        assert value(batch, code) == "{b} 3 2.3 {d} {3} }{"
        assert value(batch, "ui.translate('{count}', {value = 2})") == "2"


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ({"code": "en"}, "listed twice"),
        ({"code": "fr", "text": {}}, "'texts'"),
        ({"code": "fr", "texts": {"a": 3}}, "'a'"),
        ({"code": "fr", "texts": {"a": {"onee": "x", "other": "y"}}}, "'one'"),
        ({"code": "fr", "texts": "gone.json"}, "gone.json"),
    ],
)
def test_check_names_the_line_of_a_fault(project, language, words):
    write_languages(project, {"code": "en"}, language)
    done = orrery("check", project, status=1)
    assert "config/translations.json:3" in done.stdout + done.stderr
    assert words in done.stdout + done.stderr


def test_storage_keeps_data_and_refuses_entities_and_too_much(project):
    with Batch(project) as batch:
        code = "storage.set('best', {at = vec2(1, 2), n = 3}) return storage.get('best').at.y"
        assert value(batch, code) == 2
        batch("storage.set", key="a", value=[1])
        batch("storage.set", key="b", value=2)
        batch("storage.set", key="a")
        assert batch("storage.get")["value"] == {"b": 2}
        assert (
            batch.reply("storage.set", key="a", value="x" * 2**20)["error"]["code"] == "too_large"
        )
        held = batch.reply("script.eval", code="storage.set('e', world.with('Camera'))")
        assert "holds an entity" in held["error"]["message"]
    assert not (project / ".orrery/local/player.json").exists()
