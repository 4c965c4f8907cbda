"""A kernel filter that allows the sandbox one process and no sockets.

RLIMIT_NPROC would not do: it counts all of a user's processes, and it does not bind root.
"""

import errno
import struct

LOAD, JUMP_IF_EQUAL, JUMP_IF_AT_LEAST, RETURN = 0x20, 0x15, 0x35, 0x06
CALL_OFFSET, ARCHITECTURE_OFFSET = 0, 4
ALLOW, REFUSE, KILL = 0x7FFF_0000, 0x0005_0000 | errno.EPERM, 0x8000_0000
X32_CALLS = 0x4000_0000  # x86-64's second numbering of the same calls

ARCHITECTURES = {"x86_64": 0xC000_003E, "aarch64": 0xC000_00B7}
REFUSED_CALLS = {
    "x86_64": {"socket": 41, "clone": 56, "fork": 57, "vfork": 58, "ptrace": 101, "unshare": 272},
    "aarch64": {"socket": 198, "clone": 220, "ptrace": 117, "unshare": 97},
}
REFUSED_EVERYWHERE = {"io_uring_setup": 425, "clone3": 435}


def filter_for(machine: str) -> bytes:
    """Classic BPF. Each instruction is (operation, steps to skip if true, if false, operand)."""
    calls = [*REFUSED_CALLS[machine].values(), *REFUSED_EVERYWHERE.values()]
    program = [
        (LOAD, 0, 0, ARCHITECTURE_OFFSET),
        (JUMP_IF_EQUAL, 1, 0, ARCHITECTURES[machine]),
        (RETURN, 0, 0, KILL),
        (LOAD, 0, 0, CALL_OFFSET),
        (JUMP_IF_AT_LEAST, len(calls) + 1, 0, X32_CALLS),
        *((JUMP_IF_EQUAL, len(calls) - index, 0, call) for index, call in enumerate(calls)),
        (RETURN, 0, 0, ALLOW),
        (RETURN, 0, 0, REFUSE),
    ]
    return b"".join(struct.pack("=HBBI", *instruction) for instruction in program)
