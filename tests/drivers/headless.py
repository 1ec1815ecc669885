"""A real `dealer-assist` process, and what it has written so far."""

import json
import subprocess
import sys
import threading

from tests.drivers.cables import wait_until

# Tests started in the background inherit a SIGINT that is ignored.
_MAIN = "import signal, ui.cli; signal.signal(signal.SIGINT, signal.default_int_handler); ui.cli.main()"


class Program:
    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-c", _MAIN, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.lines = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def until(self, holds):
        wait_until(holds, lambda: self.lines[-2:])

    def finish(self):
        """Ends its input, and returns its exit status."""
        self.process.stdin.close()
        self._reader.join()
        return self.process.wait()

    def close(self):
        self.process.kill()
        self.finish()
        self.process.stdout.close()

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line)


class HeadlessTable(Program):
    def __init__(self, config):
        super().__init__("table", "--headless", "--config", config.path)

    @property
    def view(self):
        return (self.said("view") or [{"devices": {}, "alerts": []}])[-1]

    @property
    def alerts(self):
        return {alert["code"] for alert in self.view["alerts"]}

    def said(self, *types):
        return [line for line in map(json.loads, list(self.lines)) if line["type"] in types]

    def attempt(self, verb, **fields):
        answered = len(self.said("done", "refused"))
        print(json.dumps({"do": verb, **fields}), file=self.process.stdin, flush=True)
        self.until(lambda: len(self.said("done", "refused")) > answered)
        return self.said("done", "refused")[-1]

    def do(self, verb, **fields):
        assert self.attempt(verb, **fields) == {"type": "done"}

    def until_device(self, device, state):
        self.until(lambda: self.view["devices"].get(device) == state)

    def nets(self, number):
        self.until(lambda: any(line["round"] == number for line in self.said("settled")))
        return [seat["net"] for seat in self.said("settled")[-1]["seats"]]
