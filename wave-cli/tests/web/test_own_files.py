"""Models, maps, images and buoy files that are dropped on the page."""

import io
import tomllib

from PIL import Image, ImageStat

from tab import SCENE, SMALL, difference, link

# A box with no lid, of 6 by 2 by 1 m, with Z up.
BARGE = b"""mtllib Paint.MTL
usemtl red
v 0 0 0\nv 6 0 0\nv 6 2 0\nv 0 2 0\nv 0 0 1\nv 6 0 1\nv 6 2 1\nv 0 2 1
f 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8
"""
PAINT = b"newmtl red\nKd 1 0 0\n"
BUOY = b"YYYY MM DD hh .05 .10 .15\n2003 02 01 06 1.5 8.25 2.0\n"


def png(image):
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


def is_red(picture, x, y):
    red, green, blue = ImageStat.Stat(picture.crop((x - 4, y - 4, x + 4, y + 4))).mean
    return red > 1.5 * max(green, blue)


def test_a_model_floats_a_buoy_file_is_the_sea_and_a_map_is_the_bed(browse):
    tab = browse("WebGL2", (640, 444))
    tab.visit(link(SCENE))
    tab.press("Space")
    tab.drop({"barge.obj": BARGE, "paint.mtl": PAINT})
    tab.told("Floated barge.obj")
    tab.frames()
    tab.click(300, 219)  # Z is up.
    tab.click(240, 244)  # Its mass.
    assert is_red(tab.picture("model"), 560, 245)
    [body] = tomllib.loads(tab.download()[1])["body"]
    assert (body["mesh"], body["up"]) == ("barge.obj", "z") and 3500 < body["mass"] < 12_300
    tab.page.locator("#share").click()
    tab.refused("a link cannot hold barge.obj")
    tab.click(230, 139)  # Remove.
    assert "body" not in tab.scene()

    tab.drop({"46042w2003.txt": BUOY})
    tab.told("The sea is that of 46042w2003.txt")
    assert tab.scene()["sea"]["spectrum"][0]["density"] == [1.5, 8.25, 2.0]

    tab.press("h")
    hill = Image.radial_gradient("L").point(lambda grey: max(0, 255 - 2 * grey))
    tab.drop({"hill.png": png(hill)})
    tab.told("hill.png is the bed, 512 by 512 m")
    tab.until(lambda: "Baking" not in tab.text("#messages"))
    _, green, blue = ImageStat.Stat(tab.picture("bed").crop((300, 225, 340, 240))).mean
    assert green > blue


def test_a_scene_names_files_that_are_dropped_with_it(browse):
    scene = f"""{SCENE}
        start = 0
        sky.panorama = "skies/Dusk.png"
        camera = {{ eye = [3, 3, 12], target = [3, 1, 0] }}
        look.detail.layer = [{{ normal = "ripples.png" }}]
        body = [{{ mesh = "models/barge.obj", density = 100 }}]
    """
    files = {
        "bay.toml": scene.encode(),
        "barge.obj": BARGE,
        "paint.mtl": PAINT,
        "ripples.png": png(Image.new("RGB", (8, 8), (128, 128, 255))),
    }
    tab = browse("WebGL2", SMALL)
    tab.visit(link(SCENE))
    tab.drop(files)
    tab.refused("skies/Dusk.png: cannot read")
    tab.drop({**files, "dusk.png": png(Image.new("RGB", (16, 8), (120, 200, 90)))})
    tab.wait_for_scene("bay.toml")
    tab.press("Space")
    picture = tab.picture("own-files")
    red, green, blue = picture.getpixel((20, 55))
    assert is_red(picture, 160, 132) and green > red > blue
    assert tomllib.loads(tab.download()[1]) == tomllib.loads(scene)

    tab.drop({"tilted.png": png(Image.new("RGB", (8, 8), (128, 190, 238)))})
    tab.told("tilted.png is the first layer of ripples")
    water = (0, 170, 320, 220)
    assert difference(picture.crop(water), tab.picture().crop(water)) > 1
