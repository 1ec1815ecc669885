"""Has the C library give large blocks of memory back to the system once they are freed."""

import ctypes
import platform

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BLOCK, _MOST_SPARE = 2**17, 2**21


def give_back_large_blocks() -> None:
    """Left alone, glibc would keep the 19 MB that checking a PIN takes, and the gaps between pictures."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        mallopt(_M_TRIM_THRESHOLD, _MOST_SPARE)
