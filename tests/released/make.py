"""Write the files of this folder, all from synthetic data.

Run it with the package of commit f0c4cc4 on the path, never with a later one.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import answers
import nibabel
import numpy as np
import pandas as pd
import tifffile

import sigboost_nb as sb

HERE = Path(__file__).parent
expected = {}


def expect(group, values):
    expected.update({f"{group}/{name}": value for name, value in values.items()})


def make_detectors():
    section, new = sb.phantom_section(pixel_size=16)[0], answers.new_section()
    (HERE / "reviewed.npz").unlink(missing_ok=True)
    for name in "detectors", "reviewed":
        sb.TextureDetectors(max_detectors=5).fit(section).save(HERE / f"{name}.npz")
    review = sb.Review(HERE / "reviewed.npz", section)
    review.name(1, "Kern ß")
    review.accept(1)
    for right in True, False:
        region = review.suggest()
        review.mark(region.x, region.y, right)
    added = review.add(260, 113, "sensory nucleus")
    review.extend(added, 64, 113)
    review.trim(64, 113)
    review.merge(3, into=2)
    review.reject(4)
    review.run_rounds(1)
    review.set_threshold(0.4)
    review.name(2, "undone")
    review.undo()
    for name in "detectors", "reviewed":
        detectors = sb.TextureDetectors.load(HERE / f"{name}.npz")
        expect(name, answers.detector_content(detectors))
        expect("labels", {name: detectors.predict(new).astype(np.uint8)})
    copy = shutil.copy(HERE / "reviewed.npz", scratch)
    expect("history", answers.history_content(sb.Review(copy, section)))


def make_atlas():
    for animal in 0, 1:
        folder, rows = scratch / "animals" / f"mouse{animal}", []
        folder.mkdir(parents=True)
        for n, section in enumerate(sb.phantom_stack(8, animal, z_range=(1100, 1800))):
            flipped = (animal, n) == (1, 3)
            pixels = section.pixels[:, ::-1] if flipped else section.pixels
            tifffile.imwrite(folder / f"s{n}.tif", pixels)
            rows.append([f"s{n}.tif", section.z, 16, "horizontal" if flipped else "no"])
        manifest = pd.DataFrame(rows, columns=["file", "z", "pixel_size", "flip"])
        manifest.to_csv(folder / "sections.csv", index=False)
    atlas = sb.build_atlas(scratch / "animals", HERE / "detectors.npz", voxel_size=100)
    atlas.save(HERE / "atlas.npz")
    atlas = sb.Atlas.load(HERE / "atlas.npz")
    expect("atlas", answers.atlas_content(atlas))
    place = atlas.locate(answers.new_section())
    assert place.trusted and not atlas.summary["doubt"].any()
    expect("located", {"z": place.z, "places": place.map_points(answers.PIXELS)})


def make_forests():
    brains = sb.ageing_brains(33, (12, 12))
    images, ages, queries = brains.images[:30], brains.targets[:30], brains.images[30:]
    expect("inputs", {"queries": queries, "affine": brains.grid.affine})
    apart = abs(ages[:, None] - ages)
    for name, forest in {
        "forest": sb.NeighbourhoodForest(20).fit(images, apart),
        "reranking": sb.NeighbourhoodForest(20, features="difference", rerank=True).fit(
            images, apart
        ),
        "regressor": sb.NeighbourhoodRegressor(20).fit(images, ages),
    }.items():
        forest.save(HERE / f"{name}.npz")
        expect(name, answers.forest_answers(forest, queries))

    for name, image in zip(brains.ids, brains.images, strict=True):
        scan = nibabel.Nifti1Image(image[..., None], brains.grid.affine)
        scan.to_filename(scratch / f"{name}.nii")
    table = pd.DataFrame({"id": brains.ids[:30], "age": ages})
    table.to_csv(scratch / "subjects.csv", index=False)
    for line in [
        "fit subjects.csv --target age --trees 20 -o cohort.npz",
        "query cohort.npz sub-031.nii sub-032.nii sub-033.nii -o cohort.csv",
    ]:
        command = [sys.executable, "-m", "sigboost_nb", "neighbours", *line.split()]
        subprocess.run(command, cwd=scratch, check=True)
    shutil.copy(scratch / "cohort.npz", HERE)
    expect("cohort", answers.columns("found", pd.read_csv(scratch / "cohort.csv")))


def make_clusters():
    points = sb.planted_clusters(3, 600, size=60)[0].astype(np.float32)
    table = pd.DataFrame(points, columns=["x", "y", "z"])
    clusters = sb.SigBoost().fit(table)
    assert clusters.n_clusters_ == 3
    clusters.save(HERE / "clusters.npz")
    expect("inputs", {"points": points[::3]})
    expect("clusters", answers.cluster_answers(clusters, table[::3]))


with tempfile.TemporaryDirectory() as temporary:
    scratch = Path(temporary)
    make_detectors()
    make_atlas()
    make_forests()
    make_clusters()
np.savez_compressed(HERE / "expected.npz", allow_pickle=False, **expected)
