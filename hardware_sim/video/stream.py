"""A network camera on this machine: JPEG frames as MJPEG over HTTP, to loopback only."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_PART = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"


class Stream(ThreadingHTTPServer):
    """Each viewer gets the latest frame, and misses any that it was too slow for."""

    def __init__(self, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Viewer)
        self._news, self._frame, self._open = threading.Condition(), b"", True
        threading.Thread(target=self.serve_forever, args=[0.05], name="stream", daemon=True).start()

    def send(self, jpeg: bytes) -> None:
        with self._news:
            self._frame = _PART % (len(jpeg), jpeg)
            self._news.notify_all()

    def next_frame(self) -> bytes:
        """Empty once the stream is closed."""
        with self._news:
            last = self._frame
            self._news.wait_for(lambda: self._frame is not last or not self._open)
            return self._frame if self._open else b""

    def close(self) -> None:
        with self._news:
            self._open = False
            self._news.notify_all()
        self.shutdown()
        self.server_close()


class _Viewer(BaseHTTPRequestHandler):
    server: Stream

    def do_GET(self) -> None:
        with suppress(OSError):
            self.send_response_only(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            while frame := self.server.next_frame():
                self.wfile.write(frame)
