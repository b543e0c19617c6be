"""Writes the licences of all that the packaged program contains: licences.py TARGET FILE"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# Within the sdl2-sys crate. HIDAPI offers three licences, and this is the one chosen.
SDL_PARTS = {
    "SDL": "SDL/LICENSE.txt",
    "HIDAPI, a part of SDL": "SDL/src/hidapi/LICENSE-orig.txt",
    "yuv2rgb, a part of SDL": "SDL/src/video/yuv2rgb/LICENSE",
}
MINGW_LICENCES = [
    "/usr/share/doc/mingw-w64-common/copyright",
    "/usr/share/licenses/mingw64-crt/COPYING",
    "/usr/share/licenses/mingw-w64-crt/COPYING.MinGW-w64-runtime.txt",
]


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates(target: str) -> list[dict[str, Any]]:
    """Without those that only run in the build."""
    chosen = ["--locked", "--features", "bundled"]
    tree = output_of("cargo", "tree", *chosen, "--target", target, "-e", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(output_of("cargo", "metadata", *chosen, "--format-version", "1"))
    crates = [crate for crate in metadata["packages"] if (crate["name"], "v" + crate["version"]) in linked]
    return sorted(crates, key=lambda crate: (crate["name"] != "tickhopper", crate["name"]))


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").strip()


def texts_of(crate: dict[str, Any]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    files = sorted(file for file in folder.iterdir() if file.is_file() and LICENCE_FILE.match(file.name))
    if files:
        return [read(file) for file in files]
    # The Zlib part of sdl2-sys is SDL, whose files are added below.
    if "MIT" not in crate["license"].replace("/", " OR ").split(" OR ") and crate["name"] != "sdl2-sys":
        sys.exit(f"{crate['name']} has no licence file in {folder}")
    # The crate names the MIT licence, and was published without its text.
    holders = ", ".join(crate["authors"]) or f"The {crate['name']} authors"
    return [re.sub("Copyright .*", lambda _: f"Copyright (c) {holders}", read(HERE.parent / "LICENSE"), count=1)]


def licences(target: str) -> list[tuple[str, str]]:
    """Each text, after the name of what it covers."""
    crates = linked_crates(target)
    folders = {crate["name"]: Path(crate["manifest_path"]).parent for crate in crates}
    found = [(f"{it['name']} {it['version']} ({it['license']})", text) for it in crates for text in texts_of(it)]
    found += [(name, read(folders["sdl2-sys"] / file)) for name, file in SDL_PARTS.items()]
    # The toolchain need not carry its licence, and `log` is the Rust project's too.
    found.append(("Rust's standard library (MIT OR Apache-2.0)", read(folders["log"] / "LICENSE-APACHE")))
    if target.endswith("windows-gnu"):
        mingw = next((Path(file) for file in MINGW_LICENCES if Path(file).exists()), None)
        if mingw is None:
            sys.exit(f"the licence of MinGW-w64's runtime is in none of {MINGW_LICENCES}")
        found.append(("MinGW-w64's runtime", read(mingw)))
    return found


def main(target: str, path: str) -> None:
    covered: dict[str, list[str]] = {}
    for name, text in licences(target):
        covered.setdefault(text, []).append(name)
    rule = "=" * 78
    parts = ["\n".join([rule, *names, rule, "", text, ""]) for text, names in covered.items()]
    Path(path).write_text("\n".join(["The licences of Tickhopper, and of all that it contains.\n", *parts]), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
