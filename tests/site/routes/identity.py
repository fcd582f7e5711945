from io import BytesIO

from PIL import Image

from interclub.core.actor import SYSTEM
from interclub.site.identity.operations import change_identity
from tests.site.routes.who import ADMIN, ANYONE

TABLE = [(ADMIN, "identity.edit"), (ANYONE, "identity.logo identity.manifest")]


def arguments():
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    change_identity(SYSTEM, logo=picture.getvalue())
    return {}
