"""Makes a plain archive beside a wheel, with the same binary: `python archive.py WHEEL OS ARCH`.

OS and ARCH are as GitHub's runners name them, which is how the action finds the archive.
"""

import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def pack(wheel: Path, system: str, architecture: str) -> None:
    name = f"oddsmith-{system}-{architecture}".lower()
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(wheel) as files:
        folder = Path(scratch, name)
        for part in ("docs", "scenarios", "reports/readme"):
            shutil.copytree(ROOT / part, folder / part)
        for part in ("LICENSE", "README.md"):
            shutil.copy(ROOT / part, folder)
        (stored,) = (file for file in files.namelist() if ".data/scripts/" in file)
        binary = folder / Path(stored).name
        binary.write_bytes(files.read(stored))
        binary.chmod(0o755)
        shutil.make_archive(str(wheel.parent / name), "zip" if system == "Windows" else "gztar", scratch, name)


if __name__ == "__main__":
    pack(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
