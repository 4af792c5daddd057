"""Reads QR codes from a page as a camera would: from its pixels."""

from base64 import b64decode, b64encode

import numpy as np
import zxingcpp
from playwright.sync_api import Locator

# The browser unpacks its own screenshot, which saves a library for pictures.
PIXELS = """async png => {
  const bytes = Uint8Array.from(atob(png), one => one.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  const { data } = pen.getImageData(0, 0, picture.width, picture.height);
  const green = data.filter((_, at) => at % 4 === 1);
  return [picture.width, btoa(Array.from(green, one => String.fromCharCode(one)).join(""))];
}"""


def scan(element: Locator) -> list[str]:
    """Return the text of each QR code that an element shows, from the top."""
    width, grey = element.page.evaluate(PIXELS, b64encode(element.screenshot()).decode())
    picture = np.frombuffer(b64decode(grey), np.uint8).reshape(-1, width)
    found = zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)
    return [one.text for one in sorted(found, key=lambda one: one.position.top_left.y)]
