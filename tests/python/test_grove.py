"""The installed wheel, against a solver on a set of points."""

import doctest
import importlib.metadata
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import grove
import numpy as np
import pytest
from grove import Grove

TESTS = Path(__file__).parents[1]
sys.path.append(str(TESTS / "scripts"))
import solver

EXAMPLE = (TESTS / "data/example.txt").read_text()
TILES = np.random.default_rng(1).random((37, 150)) < 0.4
TILES[0, 0] = TILES[-1, -1] = True
ELVES = {(x, y) for y, x in np.argwhere(TILES).tolist()}


def test_it_is_installed_outside_the_checkout():
    assert TESTS.parent not in Path(grove.__file__).parents
    assert importlib.metadata.version("grove-elves") == grove.__version__


@pytest.mark.parametrize("kernel", [each.name for each in grove.kernels() if each.available])
def test_every_round_and_its_movers(kernel):
    elves, ours = ELVES, Grove.from_array(TILES)
    for number, moved in grove.rounds(ours, to_round=25, kernel=kernel):
        before, elves = elves, solver.step(elves, number - 1)
        assert (set(ours), set(moved), ours.round) == (elves, elves - before, number)
    assert ours.round == 25


def test_answers(tmp_path):
    assert grove.solve(Grove(EXAMPLE)) == (110, 20)
    assert grove.settle(grove.generate(72)) == 966
    assert [each.number for each in grove.rounds(Grove(EXAMPLE), every=8)] == [8, 16, 20]
    assert [grove.play(Grove(EXAMPLE), rounds) for rounds in (19, 20)] == [None, 20]
    grove.save(grove.generate(72), tmp_path / "map.pbm.gz")
    assert grove.load_part1(tmp_path / "map.pbm.gz") == grove.generate_part1(72) == 3897


def test_an_array_of_a_fixed_box():
    ours = Grove.from_array(TILES)
    height, width = TILES.shape
    assert np.array_equal(ours.to_array(grove.Box(-70, -3, width + 75, height + 3)), np.pad(TILES, ((3, 0), (70, 5))))
    assert np.array_equal(ours.to_array((3, 2, 67, 4)), TILES[2:6, 3:70])
    assert not ours.to_array((-9, -9, 5, 5)).any()
    with pytest.raises(ValueError):
        ours.to_array((0, 0, -1, 5))


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", "i2", ">i2", "u4", ">u4", "i8", ">i8"])
def test_arrays_of_any_type_and_strides(dtype):
    tiles = TILES.astype(dtype)
    for view in (tiles, np.asfortranarray(tiles), tiles[::-1, ::-1].copy()[::-1, ::-1], np.repeat(tiles, 3, axis=1)[:, ::3]):
        ours = Grove.from_array(view, left=-70, top=9, round=3)
        assert (set(ours), ours.round) == ({(x - 70, y + 9) for x, y in ELVES}, 3)
        assert np.array_equal(ours.to_array(), TILES)


def test_large_transposed_arrays_and_their_text():
    tiles = np.asfortranarray(np.random.default_rng(1).integers(0, 2, (77, 200), np.uint8))
    tiles[:, 60:140] = 0
    elves = {(x, y) for y, x in np.argwhere(tiles).tolist()}
    ours = Grove.from_array(tiles)
    assert (set(ours), ours.to_text()) == (elves, solver.drawn(elves))
    tiles[13, 5] = 2
    with pytest.raises(ValueError, match="row 13 "):
        Grove.from_array(tiles)


def test_points_and_text():
    elves = ELVES | {(x + 5000, y - 3) for x, y in ELVES}
    points = np.array(sorted(elves, key=lambda elf: elf[::-1]))
    for given in (elves, points, points.astype(">i4")[::-1], np.asfortranarray(points), points.tolist()):
        assert np.array_equal(Grove.from_points(given).to_points(), points)
    assert Grove.from_points(ELVES).to_text() == solver.drawn(ELVES)


def test_empty_arrays():
    for empty in (Grove.from_array(np.zeros((0, 5))), Grove.from_array(np.zeros((3, 3), int)), Grove.from_points([])):
        assert (len(empty), empty.to_array().shape, empty.to_points().shape, empty.to_text()) == (0, (0, 0), (0, 2), "")


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: Grove.from_array(TILES * 0.5), TypeError, "float64"),
        (lambda: Grove.from_array(TILES * np.uint8(35)), ValueError, "neither 0 nor 1"),
        (lambda: Grove.from_array(-1 * TILES), ValueError, "neither 0 nor 1"),
        (lambda: Grove.from_array(TILES[0]), ValueError, "two dimensions"),
        (lambda: Grove.from_array(np.broadcast_to(True, (10**7, 10**7))), MemoryError, "needs at least"),
        (lambda: Grove.from_points([[0.5, 1]]), TypeError, "integers"),
        (lambda: Grove.from_points([[1, 2, 3]]), ValueError, r"\(1, 3\)"),
        (lambda: Grove.from_points([[1, 2], [1, 2]]), ValueError, "the same"),
        (lambda: Grove.from_points(np.array([[2**64 - 1, 0]], "u8")), grove.SizeLimitError, "further"),
        (lambda: Grove.from_points([[0, 0], [10**7, 10**7]]).to_array(), MemoryError, "needs at least"),
        (lambda: Grove.from_points([[0, 0], [10**7, 10**7]]).to_text(), MemoryError, "needs at least"),
        (lambda: Grove(TILES), TypeError, "from_array"),
        (lambda: Grove("#CXRLE Gen=5\n2o!", format="rle"), grove.InputError, "give the start round$"),
        (lambda: grove.load("absent.txt"), FileNotFoundError, "absent.txt"),
        (lambda: grove.solve(Grove(EXAMPLE), kernel="mmx"), grove.UsageError, "mmx"),
        (lambda: grove.solve(Grove(EXAMPLE), thread=2), TypeError, "threads"),
        (lambda: grove.solve(Grove(EXAMPLE), max_rounds=5), grove.RoundLimitError, "5 rounds"),
    ],
)
def test_errors(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_an_input_error_has_its_position_even_in_another_process():
    with pytest.raises(grove.InputError) as caught:
        Grove("..#\n.x#\n")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column, str(error)) == (2, 2, f"map:2:2: {error.cause}")


def test_pickles_keep_the_round():
    for ours in (Grove(round=4), Grove.from_array(TILES, left=-9, round=7), Grove.from_points([[0, 0], [10**7, 10**7]], round=2)):
        assert pickle.loads(pickle.dumps(ours)) == ours


def play_on_two_threads(ours):
    grove.play(ours, 200, threads=2)
    return ours


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_after_a_threaded_job(method):
    start = grove.generate(800)
    end = play_on_two_threads(start.copy())
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(play_on_two_threads, [start] * 3).get(60) == [end] * 3


def test_ctrl_c_from_a_thread_that_needs_the_gil_leaves_the_grove_whole():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    ours = grove.generate(8000)
    again = ours.copy()
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        grove.settle(ours)
    assert grove.play(again, ours.round) is None
    assert ours == again


def test_history():
    assert grove.history(Grove("##"))["moved"].tolist() == [0, 2, 2, 2, 0]
    later = grove.history(Grove("##", round=4), 2, to_round=7)
    assert {name: column.tolist() for name, column in later.items()} == {
        "round": [4, 6, 7], "moved": [None, 2, 2], "left": [0, 0, -1], "top": [0, 0, 0], "width": [2, 2, 4], "height": [1, 1, 1], "empty": [0, 0, 2],
    }


def test_a_true_may_be_any_byte_and_a_grove_is_an_array():
    for byte in (2, 128, 255):
        tiles = (TILES * np.uint8(byte)).view(bool)
        assert Grove.from_array(tiles) == Grove.from_array(np.asfortranarray(tiles)) == Grove.from_array(TILES)
    ours = Grove.from_array(TILES)
    assert np.asarray(ours).dtype == bool and np.array_equal(np.asarray(ours, float), TILES)


def test_an_os_error_names_its_file():
    with pytest.raises(FileNotFoundError) as caught:
        grove.load("absent/é.txt")
    assert caught.value.filename == "absent/é.txt"


def test_render(tmp_path):
    ours = Grove(EXAMPLE)
    assert grove.render(ours, tmp_path / "a.png", to_round=10, size=64, crop=ours.bounds, legend=False) is None
    assert (ours.empty_tiles, (tmp_path / "a.png").read_bytes()[:4]) == (110, b"\x89PNG")
    assert grove.render(ours, tmp_path / "a.gif", fps=5) == 20
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF89a")


@pytest.mark.parametrize("work", ["grove.settle(grove.generate(8000))", "[grove.solve(grove.generate(72)) for _ in range(10**9)]"])
def test_a_daemon_thread_inside_a_call_lets_the_interpreter_exit(work):
    script = f"""
import grove, threading, time
class Slow:
    def __del__(self, sleep=time.sleep): sleep(0.2)
lingers = Slow()
threading.Thread(target=eval, args=({work!r}, {{"grove": grove}}), daemon=True).start()
time.sleep(0.2)"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def test_showing():
    assert str(Grove(EXAMPLE)) == EXAMPLE.strip()
    assert str(grove.generate(999, density=1)) == "<Grove of 998001 elves at round 0, 999x999 at (0, 0)>"
    assert Grove(EXAMPLE)._repr_png_().startswith(b"\x89PNG")


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (TESTS.parent / "docs/python.md").read_text().replace("```", "")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0))
    assert tried > 10 and not failed
