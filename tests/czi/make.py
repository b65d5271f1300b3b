"""Write the synthetic CZI files beside this script, with Zeiss's own library.

Run it in this folder, on a Python for which pylibCZIrw has a build (3.13 or older).
The files are kept so that the tests need no such Python.
"""

from pathlib import Path

import numpy as np

ROWS, COLUMNS = np.indices((20, 24))
RGB = np.dstack([1 + ROWS, 1 + 2 * COLUMNS, 250 - ROWS]).astype(np.uint8)
RGB[5, 5] = 0  # a black pixel of the specimen, which is no gap
BGR = RGB[..., ::-1].copy()

if __name__ == "__main__":
    from pylibCZIrw.czi import create_czi

    def new(name):
        Path(name).unlink(missing_ok=True)
        return create_czi(name, compression_options="zstd0:ExplicitLevel=9")

    with new("scenes.czi") as czi:
        czi.write(BGR, location=(-300, 40), scene=0)
        czi.write(BGR[:10], location=(900, 0), scene=1)
        czi.write_metadata(scale_x=0.5e-6, scale_y=0.5e-6)
    with new("stains.czi") as czi:
        for c in (0, 1):
            czi.write(RGB[..., c : c + 1] * np.uint16(16), plane={"C": c})
        czi.write_metadata(channel_names={0: "GFP", 1: "DAPI"})
    with new("mosaic.czi") as czi:
        for z in range(3):
            for corner in ((0, 0), (24, 0), (0, 20)):
                czi.write(BGR, corner, {"Z": z})
        czi.write_metadata(scale_x=1e-6, scale_y=1e-6, scale_z=3e-6)
    with new("overlapping.czi") as czi:  # the second scene lies in the first one's gap
        for scene, corner in (0, (0, 0)), (0, (24, 20)), (1, (24, 0)):
            czi.write(BGR, corner, scene=scene)
