import argparse
import os
import warnings

QUEUES = ("read", "ocr", "render")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="resumide worker", description="Run one background worker.")
    parser.add_argument("--queues", nargs="+", choices=QUEUES, default=QUEUES, help="default: all three")
    parser.add_argument("--processes", type=int, default=2, metavar="N", help="default: 2")
    args = parser.parse_args(argv)
    if args.processes < 1:
        parser.error("--processes must be at least 1")

    # On a shared machine, pages come before workers, and other files before scans.
    os.nice(10 if list(args.queues) == ["ocr"] else 5)
    from resumide.celery import app

    warnings.filterwarnings("ignore", "You're running the worker with superuser")  # about pickle; we use JSON
    app.start(
        [
            "--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat",
            f"--queues={','.join(args.queues)}", f"--concurrency={args.processes}",
            f"--hostname={os.getpid()}@%h",
        ]
    )  # fmt: skip
    return 0
