import gc
import threading

from PySide6.QtCore import QObject, Qt

from ui.widgets.application import collected_on_this_thread


def test_a_qt_object_in_a_cycle_is_freed_by_the_windows_thread_however_busy_another_is(qtbot):
    freed_by = []
    with collected_on_this_thread():
        orphan = QObject()
        orphan.itself = orphan
        orphan.destroyed.connect(
            lambda: freed_by.append(threading.current_thread()), Qt.ConnectionType.DirectConnection
        )
        del orphan
        busy = threading.Thread(target=lambda: [[] for _ in range(50_000)])
        busy.start()
        busy.join()
        qtbot.waitUntil(lambda: bool(freed_by), timeout=30_000)
    assert freed_by == [threading.main_thread()]
    assert gc.isenabled()
