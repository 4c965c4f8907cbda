from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

READABLE_FILE = 0o100644 << 16


def steady_zip(files: Mapping[str, bytes]) -> bytes:
    """A zip with no timestamps, so that the same files give the same bytes."""
    output = BytesIO()
    with ZipFile(output, "w") as archive:
        for name, data in files.items():
            member = ZipInfo(name)
            member.external_attr = READABLE_FILE
            archive.writestr(member, data, ZIP_DEFLATED)
    return output.getvalue()
