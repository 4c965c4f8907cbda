"""The vendor comparison, run on Apache PDFBox (Debian: libpdfbox2-java and a Java runtime).

PDFBox is an open text extractor, not an applicant tracking system. It returns no fields, so this measures
only whether each value is intact in its text.
"""

import argparse
import os
import subprocess
import tempfile
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from apps.review.engine.invented import invented_resume
from apps.review.engine.packs import item_file, item_name, item_values
from apps.review.engine.vendor import FIELDS, compare
from apps.review.engine.vendor_files import read_results

JARS = ("pdfbox2", "pdfbox2-tools", "fontbox2", "commons-logging")
CONFIGURATIONS = {"ExtractText, defaults": (), "ExtractText -sort": ("-sort",)}
PROGRAM_SECONDS = 120


def _pdfbox(jars: Path, tool: str, *arguments: str) -> str:
    classes = os.pathsep.join(str(jars / f"{name}.jar") for name in JARS)
    command = [
        "java",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        classes,
        f"org.apache.pdfbox.tools.{tool}",
        *arguments,
    ]
    return subprocess.run(command, capture_output=True, check=True, text=True, timeout=PROGRAM_SECONDS).stdout


def run(resumes: int = 12, jars: Path = Path("/usr/share/java")) -> dict[str, Any]:
    people = [invented_resume(index) for index in range(resumes)]
    truth = {item_name(index): item_values(person, None, date.min) for index, person in enumerate(people)}
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{name}.pdf") for name in truth]
        for index, file in enumerate(files):
            file.write_bytes(item_file(people[index], index, "pdf"))
        for configuration, flags in CONFIGURATIONS.items():
            texts = []
            for file in files:
                text = file.with_suffix(".txt")
                _pdfbox(jars, "ExtractText", *flags, str(file), str(text))
                texts.append((text.name, text.read_bytes()))
            results[configuration] = asdict(compare(truth, read_results(texts, truth)))
    version = _pdfbox(jars, "Version").rpartition(":")[2].strip()
    return {"vendor": "Apache PDFBox", "version": version, "resumes": resumes, "configurations": results}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--resumes", type=int, default=12)
    parser.add_argument("--jars", type=Path, default=Path("/usr/share/java"))
    options = parser.parse_args()
    if not (options.jars / "pdfbox2.jar").exists():
        parser.error(f"there is no pdfbox2.jar in {options.jars}; install libpdfbox2-java")
    report = run(options.resumes, options.jars)
    for configuration, comparison in report["configurations"].items():
        print(
            f"{report['vendor']} {report['version']}, {configuration}, {report['resumes']} invented resumes"
        )
        for row in comparison["fields"]:
            print(f"  {FIELDS[row['field']]:16} {row['correct']} of {row['expected']} intact")
        for difference in comparison["differences"]:
            print(f"  missing from {difference['resume']}: {difference['missing']}")


if __name__ == "__main__":
    main()
