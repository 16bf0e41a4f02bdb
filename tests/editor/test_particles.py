"""The Particles panel, with the real pointer."""

import json

from PIL import ImageChops

from tests.support.flat import write_resource
from tests.support.served import wait_until


def test_the_selections_file_is_previewed_and_edited(editor):
    path = editor.project / "fire.particles"
    write_resource(path, "particles", rate=200, prewarm=True, color=[1, 0, 0, 1], size=[0.3, 0.3])
    editor("entity.spawn", name="Fire", components={"Emitter": {"source": "fire.particles"}})
    editor("editor.select", entities=["Fire"])
    editor.do("panel.particles")
    editor.settle()
    assert editor.text("Particle file").startswith("fire.particles")

    def saved(field):
        return json.loads(path.read_text()).get(field)

    def preview():
        x, y = editor.place("Particle preview")
        return editor.display.picture().convert("RGB").crop((x - 60, y - 60, x + 60, y + 60))

    def shows(channel):
        pixel = preview().getpixel((60, 70))
        return pixel[channel] > 100 and sorted(pixel)[1] < 80

    wait_until(lambda: shows(0))
    first = preview()
    wait_until(lambda: ImageChops.difference(preview(), first).getbbox())

    curve = "Alpha over life"
    editor.drag(editor.place(curve, "alpha:1,1"), editor.place(curve, "alpha:1,0"))
    wait_until(lambda: (saved("alpha_curve") or [[0, 1]])[-1][1] < 0.05)
    editor.click(curve, "alpha:0.5,0.9")
    wait_until(lambda: len(saved("alpha_curve")) == 3)
    editor.settle()
    editor.display.picture().save(editor.project.parent / "particles.png")
    editor.click(curve, "alpha:0.5,0.9", button=3)
    wait_until(lambda: len(saved("alpha_curve")) == 2)

    editor.enter("Particles rate", "300")
    wait_until(lambda: saved("rate") == 300)
    editor("resource.set", path="fire.particles", fields={"color": [0, 1, 0, 1]})
    wait_until(lambda: shows(1))
