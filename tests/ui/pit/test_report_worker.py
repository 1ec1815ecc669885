import os
import signal
from contextlib import closing

import pytest

from dealer_assist.mistakes import Mistake
from tests.pit import sqlite_pit
from tests.waiting import is_alive
from ui.pit.books.report_worker import Login, ReportWorker


def process_id(_pit):
    return os.getpid()


def append(_pit, path):
    with path.open("a") as file:
        file.write("x")
    return path.read_text()


def die(_pit):
    os.kill(os.getpid(), signal.SIGKILL)


def print_a_page(_pit):
    from ui.reports.document import Document
    from ui.reports.pdf import pdf_of

    return pdf_of(Document("Day", "", []))


def refuse(_pit):
    raise Mistake("No such day.")


@pytest.fixture
def worker(tmp_path, monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    with closing(ReportWorker(Login(sqlite_pit(tmp_path), "Ada", None))) as made:
        yield made


def test_each_question_is_worked_out_once_and_a_refusal_reaches_the_asker(worker, tmp_path):
    assert [worker.ask(append, tmp_path / "saved") for _ in range(3)] == ["x", "xx", "xxx"]
    with pytest.raises(Mistake, match="No such day"):
        worker.ask(refuse)


def test_a_death_fails_one_question_and_the_next_gets_a_new_process(worker):
    first = worker.ask(process_id)
    with pytest.raises(Mistake, match="stopped"):
        worker.ask(die)
    assert worker.ask(process_id) not in (first, os.getpid())


@pytest.mark.parametrize("running", [False, True])
def test_it_outlives_the_folder_that_the_screen_was_started_in(worker, tmp_path, monkeypatch, running):
    (folder := tmp_path / "started-here").mkdir()
    monkeypatch.chdir(folder)
    if running:
        worker.ask(process_id)
    folder.rmdir()
    assert worker.ask(print_a_page).startswith(b"%PDF")


def test_signing_out_ends_the_process(worker):
    pid = worker.ask(process_id)
    worker.close()
    assert not is_alive(pid)
    with pytest.raises(Mistake, match="signed out"):
        worker.ask(process_id)
