"""Calls the recogniser in a process of its own, since OpenCV would upset the Qt of the other tests."""

import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import cache
from multiprocessing import get_context
from types import SimpleNamespace

import numpy as np


def camera_process():
    return ProcessPoolExecutor(1, get_context("spawn"))


@cache
def _recogniser():
    import cv2

    from drivers.camera.recogniser import Recogniser

    cv2.setNumThreads(1)
    return Recogniser()


def _bgr(image):
    return np.asarray(image)[..., ::-1].copy()


def _sure(readings):
    return [SimpleNamespace(code=each.code, **asdict(each)) for each in readings if each.sure]


def read(image):
    return _sure(_recogniser().read(_bgr(image)))


def read_areas(image, boxes, card_height):
    """The sure cards in each area, and the seconds of processor time that they took."""
    from drivers.camera.recogniser import Area

    recogniser, frame, areas = _recogniser(), _bgr(image), [Area(*box) for box in boxes]
    start = time.process_time()
    cards = recogniser.read_areas(frame, areas, card_height)
    return [_sure(readings) for readings in cards], time.process_time() - start
