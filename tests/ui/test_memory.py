import sys
from subprocess import check_output

CHECKING_PINS = """
from pathlib import Path
from dealer_assist.table.handlers.pins import hash_pin
from ui.memory import give_back_large_blocks

def pages():
    return int(Path("/proc/self/statm").read_text().split()[1])

give_back_large_blocks()
before = pages()
for _ in range(3):
    hash_pin("738204")
print(pages() - before)
"""


def test_the_memory_that_a_pin_takes_is_given_back():
    assert int(check_output([sys.executable, "-c", CHECKING_PINS])) < 1_000
