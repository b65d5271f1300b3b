"""A real Dask scheduler on loopback with two worker processes, one of them killed."""

import os
import signal
from contextlib import contextmanager

import numpy as np
import pytest
from distributed import LocalCluster, SchedulerPlugin
from scipy import ndimage as ndi

from sigboost_nb.cli.main import run
from sigboost_nb.core.threads import on_scheduler
from sigboost_nb.neighbours.registration import deformation_matrix


class KillOne(SchedulerPlugin):
    "When the first task is done, kill a worker that has others in hand."

    def __init__(self, scheduler, processes):
        self.scheduler, self.processes = scheduler, processes
        self.killed, self.tasks = None, set()

    def transition(self, key, start, finish, *args, **kwargs):
        if (start, finish) == ("processing", "memory") and self.killed is None:
            busy = max(self.scheduler.workers.values(), key=lambda w: len(w.processing))
            self.killed, self.tasks = busy.address, {t.key for t in busy.processing}
            os.kill(self.processes[busy.address], signal.SIGKILL)


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


@contextmanager
def losing_a_worker(cluster):
    with cluster.get_client() as client:
        client.wait_for_workers(2)  # the last victim is replaced
        killer = KillOne(cluster.scheduler, client.run(os.getpid))
    cluster.scheduler.add_plugin(killer)
    yield cluster.scheduler_address
    assert killer.tasks and killer.killed not in cluster.scheduler.workers


def test_sections_equal_a_serial_run(cluster, brain, model, tmp_path):
    command = ["detect", str(model), str(brain), "-o"]
    assert run([*command, str(tmp_path / "serial"), "--jobs", "1"]) == 0
    with losing_a_worker(cluster) as address:
        assert run([*command, str(tmp_path / "dask"), "--scheduler", address]) == 0
    serial, dask = (
        {p.name: p.read_bytes() for p in folder.glob("*.*") if p.name[0] in "sl"}
        for folder in (tmp_path / "serial", tmp_path / "dask")
    )
    assert dask == serial and len(serial) == 4 * 3 + 1


def test_registrations_equal_a_serial_run(cluster):
    noise = np.random.default_rng(0).random((8, 48, 48), np.float32)
    images = ndi.gaussian_filter(noise, (1, 3, 3))
    with losing_a_worker(cluster) as address, on_scheduler(address):
        distances = deformation_matrix(images)
    assert np.array_equal(distances, deformation_matrix(images, n_jobs=1))
    assert (distances + np.eye(8) > 0).all()
