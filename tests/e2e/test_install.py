"""The installed product, moved away from where it was installed, and the packages."""

import os
import shlex
import subprocess
import tarfile
from pathlib import Path

import pytest
from PIL import Image

from conftest import HANG_SECONDS, ROOT, Emu13

pytestmark = pytest.mark.release

OUTSIDE_PROJECT = """\
cmake_minimum_required(VERSION 3.16)
project(outside C)
find_package(emu13 0.1 REQUIRED)
add_executable(outside "{source}")
target_link_libraries(outside PRIVATE emu13::emu13 cmocka)
"""
EXAMPLE = "docs/examples/test_routines.c"
DOCS = "share/doc/emu13"


def call(*command, cwd=None, **env):
    done = subprocess.run(list(map(str, command)), cwd=cwd, timeout=HANG_SECONDS, text=True,
                          env={**os.environ, **{name: str(env[name]) for name in env}},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, done.stdout
    return done.stdout


def contents(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(scope="module")
def build():
    return Emu13(ROOT).path.parent


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    call("cmake", "--install", build, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture
def installed(emu13, prefix):
    emu13.path = prefix / "bin/emu13"
    return emu13


def test_program_runs_times_profiles_and_tests(installed, prefix):
    showcase = prefix / "share/emu13/demos/showcase.asm"
    assert installed.json("run", showcase, "--headless", "--frames", 3)["frames"] == 3
    assert installed.json("time", "-e", "mov ax,7")["results"][0]["registers"]["ax"] == 7
    assert installed.json("profile", showcase, "--frames", 3)["routines"]
    tested = installed("test", prefix / DOCS / "docs/examples/test_box.asm")
    assert tested.stdout.endswith(" passed, 0 failed\n")


def test_program_compiles_a_sprite(installed, tmp_path):
    Image.new("RGB", (4, 3), "red").save(tmp_path / "box.png")
    [sprite] = installed.json("sprite", "box.png", "-o", "box.asm")["sprites"]
    assert sprite["opaque_pixels"] == 12
    assert installed.json("time", "box.asm:box", "--set", "es=0xA000")["results"][0]["clocks"] > 0


def test_nasm_alone_assembles_a_demo_with_the_installed_library(installed, prefix, tool, tmp_path):
    data = prefix / "share/emu13"
    call(tool("nasm"), "-I../lib", "-o", tmp_path / "demo.com", "showcase.asm", cwd=data / "demos")
    crcs = [installed.json("run", program, "--headless", "--frames", 30)["frame_crc32"]
            for program in ("demo.com", ROOT / "roms/demos/showcase.asm")]
    assert crcs[0] == crcs[1]


def test_manual_and_completion_are_the_programs(installed, prefix):
    for option, path in [("--man", "share/man/man1/emu13.1"),
                         ("--completion", "share/bash-completion/completions/emu13")]:
        assert (prefix / path).read_text() == installed("help", option).stdout


def test_outside_cmake_project_links_the_library(prefix, write, tmp_path):
    write("CMakeLists.txt", OUTSIDE_PROJECT.format(source=prefix / DOCS / EXAMPLE))
    call("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    call("cmake", "--build", "build", cwd=tmp_path)
    assert "PASSED" in call(tmp_path / "build/outside", cwd=prefix / DOCS)


def test_pkg_config_links_the_library(prefix, tmp_path):
    [found] = prefix.rglob("emu13.pc")
    flags = call("pkg-config", "--cflags", "--libs", "emu13", "cmocka",
                 PKG_CONFIG_PATH=found.parent)
    call("cc", prefix / DOCS / EXAMPLE, "-o", tmp_path / "outside", *shlex.split(flags))
    assert "PASSED" in call(tmp_path / "outside", cwd=prefix / DOCS,
                            LD_LIBRARY_PATH=found.parents[1])


def package(build, folder, generator, pattern):
    call("cpack", "--config", build / "CPackConfig.cmake", "-G", generator, "-B", folder)
    [made] = folder.glob(pattern)
    return made


def test_tarball_holds_the_installation_in_one_folder(build, prefix, tmp_path):
    with tarfile.open(package(build, tmp_path, "TGZ", "emu13-*.tar.gz")) as tarball:
        paths = [Path(member.name).parts for member in tarball if not member.isdir()]
    assert len({path[0] for path in paths}) == 1
    assert {"/".join(path[1:]) for path in paths} == contents(prefix)


def test_deb_holds_the_installation_and_names_what_it_needs(build, prefix, tool, tmp_path):
    tool("dpkg-shlibdeps")
    tool("file")
    deb = package(build, tmp_path, "DEB", "emu13_*.deb")
    depends = call("dpkg-deb", "--field", deb, "Depends")
    for name in ("nasm", "libc6", "libsdl2", "libglib", "libzydis"):
        assert name in depends
    call("dpkg-deb", "--extract", deb, tmp_path / "root")
    assert contents(tmp_path / "root/usr") == contents(prefix)
