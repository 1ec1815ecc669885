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
    """The sure cards whose centres are in each box, and the seconds of processor time that they took."""
    recogniser, frame, start = _recogniser(), _bgr(image), time.process_time()
    readings = recogniser.read_areas(frame, boxes, card_height)
    seconds, cards = time.process_time() - start, _sure(readings)
    return [[card for card in cards if _holds(*box, *card.centre)] for box in boxes], seconds


def _holds(left, top, width, height, x, y):
    return 0 <= x - left < width and 0 <= y - top < height
