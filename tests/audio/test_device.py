"""Games in a window. OpenAL's device is its own file writer, and the file a pipe that we hear."""

import os
import threading
from array import array

import pytest

from tests.support.display import Display, Game
from tests.support.editor import SIZE, Started, write_preferences
from tests.support.programs import orrery
from tests.support.projects import write_scene
from tests.support.served import Client, wait_until
from tests.support.sounds import RATE, strength, write_tone

MUSIC = {"sound": "assets/hum.wav", "bus": "music", "loop": True, "spatial": False}
HEADER = 68


class Speaker:
    """Until it is plugged in, its folder is missing and so the device does not open."""

    def __init__(self, folder):
        self.pipe = folder / "socket" / "sound"
        settings = folder / "alsoft.conf"
        settings.write_text(
            "[general]\ndrivers = wave\nchannels = stereo\nsample-type = int16\ndither = false\n"
            f"[wave]\nfile = {self.pipe}\n"
        )
        self.variables = {"ALSOFT_CONF": str(settings)}
        self.bytes = bytearray()
        self.plugged = False

    def plug_in(self):
        staged = self.pipe.parent.with_name("staged")
        staged.mkdir()
        os.mkfifo(staged / self.pipe.name)
        staged.rename(self.pipe.parent)
        self.bytes, self.plugged = bytearray(), True
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    def _listen(self):
        # As a writer too, so that the pipe does not end when the game opens its device anew.
        with open(self.pipe, "r+b", buffering=0) as pipe:
            while self.plugged:
                self.bytes += pipe.read(1 << 16)

    def unplug(self):
        self.pipe.parent.rename(self.pipe.parent.with_name("gone"))
        self.plugged = False
        self.listener.join()

    def frames(self):
        return max(len(self.bytes) - HEADER, 0) // 4

    def since(self, first):
        part = self.bytes[HEADER + 4 * first : HEADER + 4 * self.frames()]
        return [x / 32_768 for x in array("h", part)[::2]]

    def wait_for(self, frequency, peak):
        def heard():
            last = self.since(max(self.frames() - RATE // 10, 0))
            return last and strength(last, frequency) == pytest.approx(peak, abs=0.01)

        wait_until(heard)

    def seconds_of(self, frequency):
        """For how long that tone has sounded in all."""
        samples, step = self.since(0), RATE // 100
        parts = (samples[at : at + step] for at in range(0, len(samples) - step, step))
        return sum(strength(part, frequency) > 0.12 for part in parts) / 100


@pytest.fixture
def speaker(tmp_path):
    return Speaker(tmp_path)


@pytest.fixture
def play(project, speaker, tmp_path):
    write_scene(project, [{"name": "Eye", "components": {"Camera": {}, "AudioSource": MUSIC}}])
    flags = ("--size", "32x18", "--fps", 30, "--quality", "compatibility", "--serve")
    with Display(tmp_path, "64x64") as display:
        yield lambda: Game(display, project, *flags, **speaker.variables)


def test_a_device_may_be_missing_come_go_and_come_back(play, speaker):
    with play() as game:
        game.wait_for("no audio device opens")
        speaker.plug_in()
        speaker.wait_for(480, 0.25)
        speaker.unplug()
        game.wait_for("the audio device has gone")
        speaker.plug_in()
        speaker.wait_for(480, 0.25)
        assert game.stop()["tick"] > 0
        assert not [line for line in game.log if line.startswith("error")]


def test_changed_files_are_heard_and_a_pause_is_silent(play, project, speaker):
    speaker.plug_in()
    with play() as game:
        speaker.wait_for(480, 0.25)
        write_tone(project / "assets/hum.wav", 1200)
        speaker.wait_for(1200, 0.25)
        (project / "config/audio.json").write_text('{"kind": "audio", "version": 1, "buses": [1]}')
        game.wait_for("config/audio.json:1")
        (project / "config/audio.json").write_text(
            '{"kind": "audio", "version": 1, "buses": [{"name": "music", "volume": 0.4}]}'
        )
        speaker.wait_for(1200, 0.1)
        Client.of(project)("sim.pause")
        speaker.wait_for(1200, 0)
        game.stop()


def test_a_rewind_repeats_no_sound_and_a_new_run_does(play, project, speaker):
    write_tone(project / "assets/click.wav", 2400, seconds=0.3)
    (project / "scripts/clicker.lua").write_text("""return { fixed_update = function()
      if world.tick() == 60 then world.call("audio.play", { sound = "assets/click.wav" }) end
    end }""")
    eye = {"Camera": {}, "AudioSource": MUSIC, "Script": {"source": "scripts/clicker.lua"}}
    write_scene(project, [{"components": eye}])
    orrery("import", project)
    speaker.plug_in()
    with play() as game:
        game.wait_for("listening")
        client = Client.of(project)

        def clicks_so_far():
            client("sim.play")
            wait_until(lambda: client("sim.hash")["tick"] > 120)
            return round(speaker.seconds_of(2400) / 0.3)

        assert clicks_so_far() == 1
        client("sim.rewind", tick=30)
        assert clicks_so_far() == 1
        client("sim.stop")
        assert clicks_so_far() == 2
        game.stop()


def test_the_editor_is_heard_while_it_plays(project, speaker, tmp_path):
    write_scene(project, [{"components": {"Camera": {}, "AudioSource": MUSIC}}])
    write_preferences(tmp_path / "config")
    speaker.plug_in()
    with (
        Display(tmp_path, SIZE) as display,
        Started(display, project, tmp_path / "config", **speaker.variables) as editor,
    ):
        assert speaker.frames() == 0
        editor.do("play.start")
        speaker.wait_for(480, 0.25)
        editor.do("play.pause")
        speaker.wait_for(480, 0)


def test_a_headless_run_opens_no_device_and_the_doctor_names_one(project, tmp_path):
    write_scene(project, [{"components": {"AudioSource": MUSIC}}])
    settings, file = tmp_path / "alsoft.conf", tmp_path / "device.wav"
    settings.write_text(f"[general]\ndrivers = wave\n[wave]\nfile = {file}\n")
    flags = ("--headless", "--ticks", 30, "--audio-out", tmp_path / "out.wav")
    orrery("run", project, *flags, ALSOFT_CONF=str(settings))
    assert not file.exists()
    assert "Wave File Writer" in orrery("doctor", ALSOFT_CONF=str(settings)).stdout
    assert file.exists()
    (tmp_path / "alsa.conf").write_text("")
    without = {"ALSOFT_DRIVERS": "alsa", "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
    done = orrery("doctor", "--json", **without)
    assert '"no_audio"' in done.stdout
    assert "ALSA lib" not in done.stderr


def test_pulseaudio_is_tried(tmp_path):
    pulse = {"ALSOFT_DRIVERS": "pulse", "PULSE_SERVER": f"unix:{tmp_path}/none"}
    log = orrery("doctor", ALSOFT_LOGLEVEL="2", **pulse).stderr
    assert 'Failed to initialize backend "pulse"' in log
    assert "Failed to load" not in log
