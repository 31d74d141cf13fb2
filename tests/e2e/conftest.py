"""Fixtures for the tests that use emu13 as its users do."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LEAKS = ROOT / "tests/e2e/leaks.supp"
HANG_SECONDS = 120
ORIGINS = {"cpu-tests/8086": "v1_binary in https://github.com/SingleStepTests/8086",
           "cpu-tests/80286": "v1_real_mode in https://github.com/SingleStepTests/80286"}


def missing(what):
    """Skips the test, except in CI, where nothing may be missing."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


class Emu13:
    """Runs the program in the test's own folder, with no display and no sound card."""

    def __init__(self, folder):
        self.path = Path(os.environ.get("EMU13_BIN", ROOT / "build/emu13")).resolve()
        self.folder = folder
        self.env = {**os.environ, "SDL_AUDIODRIVER": "dummy", "LC_ALL": "C.UTF-8",
                    "XDG_RUNTIME_DIR": str(folder),
                    "LSAN_OPTIONS": f"print_suppressions=0:suppressions={LEAKS}"}
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
            self.env.pop(name, None)
        self.started = []

    def _call(self, function, arguments, env, how):
        defaults = {"cwd": self.folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        if "input" not in how:
            defaults["stdin"] = subprocess.DEVNULL
        if how.get("text", True):
            defaults.update(encoding="utf-8", errors="replace")
        return function([self.path, *map(str, arguments)], env={**self.env, **(env or {})},
                        **{**defaults, **how})

    def __call__(self, *arguments, status=0, env=None, **how):
        """Returns the CompletedProcess, having checked its exit code unless `status` is None.

        `env` adds to the environment; `input`, `text=False` and the rest go to subprocess.run.
        """
        done = self._call(subprocess.run, arguments, env, {"timeout": HANG_SECONDS, **how})
        assert status is None or done.returncode == status, f"{done.stdout}\n{done.stderr}"
        return done

    def json(self, *arguments, **how):
        """Adds --json after the command's name, and returns the object."""
        return json.loads(self(arguments[0], "--json", *arguments[1:], **how).stdout)

    def refuses(self, *arguments, status=None, **how):
        """Checks for emu13's own error, as one line and no result, and returns that line."""
        done = self(*arguments, status=status or (125 if arguments[0] == "run" else 2), **how)
        assert not done.stdout and len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr

    def start(self, *arguments, env=None, **how):
        """Returns a Popen, which is killed when the test ends."""
        self.started.append(self._call(subprocess.Popen, arguments, env, how))
        return self.started[-1]


@pytest.fixture
def emu13(tmp_path):
    runner = Emu13(tmp_path)
    yield runner
    for process in runner.started:
        with process:
            process.kill()


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """shared("articles/listings") is that path in the reference material."""
    def find(name):
        path = Path(os.environ.get("EMU13_DATA", ROOT.parent / "shared")).resolve() / name
        if not path.exists():
            origin = f"get it from {ORIGINS[name]}" if name in ORIGINS else "it is not published"
            missing(f"{path} is absent: {origin} (see EMU13_DATA in docs/development.md)")
        return path
    return find


@pytest.fixture(scope="session")
def tool():
    """tool("ffmpeg") is the path of that program."""
    return lambda name: shutil.which(name) or missing(f"{name} is not installed")


@pytest.fixture
def write(tmp_path):
    """write("a.asm", text or bytes) makes that file in the test's folder, and returns its path."""
    def make(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
    return make


@pytest.fixture(scope="session")
def display(tool):
    """The name of a private X server, for DISPLAY."""
    command = [tool("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp",
               "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        number = server.stdout.readline().decode().strip()
        assert number, "Xvfb did not start"
        yield f":{number}"
        server.terminate()
