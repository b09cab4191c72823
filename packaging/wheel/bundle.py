"""Gathers what the wheel brings besides cudalint's own programs: libraries, headers and their licences.

    bundle.py DIRECTORY

It runs in the environment of packaging/tools/wheel.yml, and takes everything from there.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import lief

PREFIX = Path(sys.prefix)
TARGET = "x86_64-conda-linux-gnu"
SMALL_LIBRARIES = ["libgcc_s.so.1", "libiconv.so.2", "libjansson.so.4", "libxxhash.so.0", "libyaml-0.so.2"]
CXX_LIBRARY = "libstdc++.so.6"

# The packages that something in the wheel comes from.
PACKAGES = [
    "clangdev",
    "jansson",
    "kernel-headers_linux-64",
    "libiconv",
    "libstdcxx-devel_linux-64",
    "llvmdev",
    "sysroot_linux-64",
    "xxhash",
    "yaml",
    "zlib",
    "zstd-static",
]


def only(pattern: str) -> Path:
    [path] = PREFIX.glob(pattern)
    return path


def imports(library: lief.ELF.Binary, source: str) -> list[str]:
    versions = {entry.name for entry in library.find_version_requirement(source).get_auxiliary_symbols()}
    return [
        symbol.name
        for symbol in library.dynamic_symbols
        if symbol.symbol_version.has_auxiliary_version
        and symbol.symbol_version.symbol_version_auxiliary.name in versions
    ]


def link_exporting(symbols: list[str], output: Path) -> None:
    """Links a library of these symbols and what they need, from the archives of LLVM and libstdc++."""
    # libclang registers every code generator, and never uses one. They are most of LLVM.
    backends = [name for name in symbols if name.startswith("LLVMInitialize")]
    wanted = sorted(set(symbols) - set(backends))
    with tempfile.TemporaryDirectory() as work:
        stubs, script = Path(work, "backends.c"), Path(work, "exports.ld")
        stubs.write_text("".join(f"void {name}(void) {{}}\n" for name in backends))
        script.write_text(f"EXTERN({' '.join(wanted)}) VERSION {{ {{ global: {'; '.join(symbols)}; local: *; }}; }}")
        subprocess.check_call(
            [
                PREFIX / f"bin/{TARGET}-gcc",
                *["-shared", "-fPIC", "-s", "-o", str(output), str(stubs), str(script)],
                f"-Wl,-soname,{output.name},--gc-sections,--no-undefined,--start-group",
                *sorted(PREFIX.glob("lib/libLLVM*.a")),
                *["-l:libstdc++.a", "-l:libz.a", "-l:libzstd.a", "-Wl,--end-group"],
                *["-lm", "-ldl", "-lpthread", "-lrt"],
            ]
        )


def gather_libclang(directory: Path) -> None:
    """Gives libclang one small library in place of LLVM's 195 MB and a libstdc++ newer than manylinux's.

    It cannot be linked statically, since LLVM's packages hold its C interface only as a shared library.
    """
    libclang = lief.ELF.parse(PREFIX / "lib/libclang.so")
    assert libclang
    [llvm] = [str(name) for name in libclang.libraries if str(name).startswith("libLLVM")]
    link_exporting(imports(libclang, llvm) + imports(libclang, CXX_LIBRARY), directory / llvm)
    libclang.remove_version_requirement(llvm)
    libclang.remove_version_requirement(CXX_LIBRARY)
    libclang.remove_library(CXX_LIBRARY)
    libclang.write(str(directory / "libclang.so.13"))
    subprocess.run([PREFIX / f"bin/{TARGET}-strip", directory / "libclang.so.13"], check=True)


def gather_headers(directory: Path) -> None:
    shutil.copytree(only("lib/clang/*/include"), directory / "clang/include")
    shutil.copytree(PREFIX / TARGET / "sysroot/usr/include", directory / "headers/c")
    cxx = only(f"lib/gcc/{TARGET}/*/include/c++")
    shutil.copytree(cxx, directory / "headers/c++", ignore=shutil.ignore_patterns(TARGET))
    shutil.copytree(cxx / TARGET, directory / "headers/c++", dirs_exist_ok=True)


def gather_licences(directory: Path) -> None:
    shutil.copytree(PREFIX / "share/licenses/libstdc++", directory / "libstdc++")
    lines = ["Parts of these conda-forge packages are in this wheel:", ""]
    for package in PACKAGES:
        record = json.loads(only(f"conda-meta/{package}-[0-9]*.json").read_text())
        lines.append(f"{package} {record['version']} {record['build']}: {record['license']}")
        texts = Path(record["extracted_package_dir"], "info/licenses")
        if texts.is_dir():
            shutil.copytree(texts, directory / package)
    (directory / "README").write_text("\n".join(lines) + "\n")


def main(directory: Path) -> None:
    directory.mkdir(parents=True)
    gather_libclang(directory)
    for name in SMALL_LIBRARIES:
        shutil.copy(PREFIX / "lib" / name, directory)
    gather_headers(directory)
    gather_licences(directory / "licences")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
