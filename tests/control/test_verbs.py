"""orrery GROUP VERB."""

import json
import subprocess

from tests.support.programs import ORRERY, environment, orrery, orrery_json


def send(project, *words, status=0, text=""):
    done = orrery(*words, "--json", cwd=project / "scenes", status=status, text=text)
    return json.loads(done.stdout)


def test_every_command_has_a_verb_with_help():
    commands = orrery_json("discover")["commands"]
    assert len(commands) > 40
    overview = orrery("--help").stdout
    for command in commands:
        words = command["name"].split(".")
        assert words[0] in overview
        assert "--json" in orrery(*words, "--help").stdout
    assert "entity spawn" in orrery("entity", "--help").stdout
    assert "view screenshot" in orrery("view", "--help").stdout


def test_parameters_are_read_by_their_type(project, session):
    components = '{"Transform": {"position": [1, 2, 3]}}'
    made = send(project, "entity", "spawn", "--name", "123", "--components", components)
    assert (made["name"], made["world_position"]) == ("123", [1, 2, 3])
    assert session("entity.get", entity="123")["entity"] == made["entity"]
    assert send(project, "entity", "query", "--with", "Collider,RigidBody")["total"] == 1
    assert send(project, "observe", "--center", "-1,2,3", "--radius", 2.01)["total"] == 1
    assert send(project, "input", "set", "--action", "move", "--value", "-1,0")["value"] == [-1, 0]
    assert send(project, "sim", "step", "--events", "--ticks=2")["events"] == []
    assert "events" not in send(project, "sim", "step", "--events", "false")
    assert send(project, "sim.step", "--params", "-", text='{"ticks": 4}')["tick"] == 7
    assert send(project, "call", "sim.rewind", '{"tick": 2}')["tick"] == 2
    seed = str(2**64 - 1)
    assert (
        send(project, "sim", "stop", "--seed", seed)["hash"]
        == session("sim.stop", seed=seed)["hash"]
    )


def test_the_exit_status_tells_a_failure_from_a_wrong_usage(project, session):
    assert send(project, "entity", "get", "--entity", "Crat", status=1)["error"]["hint"] == (
        "Did you mean 'Crate'?"
    )
    assert "--ticks" in orrery("sim", "step", "--tick", 5, cwd=project, status=2).stderr
    assert "entity spawn" in orrery("entity", "spwan", status=2).stderr
    assert "entity" in orrery("entty", status=2).stderr
    orrery("entity", "spawn", "--components", "{", cwd=project, status=2)
    assert session("sim.hash")["tick"] == 0


def test_with_no_session_it_says_how_to_start_one(project):
    assert "orrery serve" in send(project, "sim", "step", status=1)["error"]["hint"]


def test_people_get_a_table_that_no_name_can_spoil(project, session):
    session("entity.spawn", name="é\x1b[2J\nx")
    lines = orrery("entity", "query", "--project", project).stdout.splitlines()
    assert lines[1].split()[:3] == ["entity", "id", "name"]
    column = lines[1].index("name")
    names = [line[column:].split()[0] for line in lines[2:6]]
    assert names == ["Ground", "Crate", "Eye", "é\\x1b[2J\\x0ax"]


def test_bash_completes_groups_verbs_options_and_values():
    def complete(*words):
        script = """eval "$("$0" completion bash)"; COMP_WORDS=("$0" "$@"); COMP_CWORD=$#
                    _orrery; echo "${COMPREPLY[@]}" """
        command = ["bash", "-c", script, ORRERY, *words]
        return subprocess.check_output(command, env=environment(), text=True).split()

    assert complete("ent") == ["entity"]
    assert complete("entity", "s") == ["set", "spawn"]
    assert complete("sim", "step", "--w") == ["--whole", "--world", "--worlds"]
    assert complete("log", "read", "--severity", "w") == ["warning"]
    assert complete("run", "") == []
