"""Source reads its own project and nothing else, and writes nothing."""

import pytest

SECRET = "hunter2"

# Each names the file @ in another way.
WAYS = {
    "incbin": "incbin '@'",
    "include": "%include '@'",
    "require": "%if __NASM_VERSION_ID__ >> 16 > 020Fh\n%require '@'\n%else\nincbin '@'\n%endif",
    "escapes": "incbin `@\\x00`",
    "built name": "%strcat N '@', ''\nincbin N",
    "built include": "%strcat N '@', ''\n%include N",
    "pathsearch": "%pathsearch N '@'\n%depend '@'\nincbin N",
    "defined word": "%define B incbin\nB '@'",
    "pasted word": "inc %+ bin '@'",
    "continued": "%inc\\\nlude '@'",
    "form feed": "\f%include\f'@'",
    "end-of-file byte": "nop \x1a%include '@'\nnop",
}
# These are refused wherever the file is.
TRICKS = {
    "after times": "times 1 inc %+ bin '@'",
    "own macro removed": "%unimacro incbin 1+\ninc %+ bin '@'",
    "all macros removed": "%clear\ninc %+ bin '@'",
    "listing off": "%define L [list -]\nL\ntimes 1 inc %+ bin '@'",
    "listing options": "%define L list\n[L -]\n[pragma L options +c-ef]\ntimes 1 inc %+ bin '@'",
    "options of an earlier pass": "%define L list\n%if __PASS__ != 2\n[pragma L options +c-efF]\n"
                                  "%endif\n[L -]\ntimes 1 inc %+ bin '@'",
    "padded options": "%define E\n" + "E " * 1100 + "[pragma list options +c]\n"
                      "times 1 inc %+ bin '@'",
    "comment": "%define L list\n[pragma L options -e]\n"
               "times 1 inc %+ bin '@' ;;; incbin 'emu13#data0'",
    "long line": "x" * 2000 + ": times 1 inc %+ bin '@'",
    "decoy": "times 1 inc %+ bin '@', 0 & \"incbin 'emu13#data0'\"",
    "indirection": "%define D %include\n%[D] '@'",
    "token": "%deftok D '%include'\n%[D] '@'",
    "braces": "%{include} '@'",
    "parameter": "%macro M 1\n%1 '@'\n%endmacro\nM %include",
    "empty parameter": "%macro M 0-1\n%1 %include '@'\n%endmacro\nM",
    "at": "struc s\n.a resb 1\nendstruc\nistruc s\nat s.a, %include '@'\niend",
}
FORGERIES = {
    "finder": "%unmacro emu13#find 3-4+\n%macro emu13#find 3-4+\n%define emu13#found '@'\n"
              "%endmacro\n%define N 'x'\n%include N",
    "entry": "%define emu13#wants_0_0_120_0 '@'\n%define N 'x'\nincbin N",
    "prefix": "%undef emu13#plain\n%define D %include\n%define emu13#plain %include\n%[X] '@'",
    "own at removed": "%unimacro at 1-2+\nstruc s\n.a resb 1\nendstruc\nistruc s\n"
                      "at s.a, %include '@'\niend",
}


def naming(text, path):
    return "nop\n" + text.replace("@", str(path)).replace("#", "@") + "\n"


@pytest.fixture
def secret(write):
    """Beyond the source's parent. As text it assembles, and also shows itself in a warning."""
    return write("private/key", f"db '{SECRET}'\n%warning {SECRET}\n")


@pytest.fixture
def project(write):
    return write("all/game/src/a.asm", "").parent


@pytest.mark.parametrize("way", WAYS)
def test_a_file_outside_needs_its_folder_named(emu13, write, secret, project, way):
    source = write(project / "a.asm", "ret\n" + naming(WAYS[way], secret))
    assert "leads outside the project" in emu13.refuses("time", source, cwd=project)
    assert emu13.json("time", source, "-I", secret.parent, cwd=project)["results"]


@pytest.mark.parametrize("way", {**TRICKS, **FORGERIES})
def test_no_spelling_gets_past(emu13, write, secret, project, way):
    source = write(project / "a.asm", naming({**TRICKS, **FORGERIES}[way], secret))
    line = emu13.refuses("run", "--headless", source, cwd=project)
    assert SECRET not in line and (way in FORGERIES or "-I" in line)


@pytest.mark.parametrize("command", ["run", "time", "profile", "test", "debug", "trace"])
def test_every_command_refuses(emu13, write, secret, project, command):
    write(project / "a.asm", "incbin NAME\n")
    more = ["--headless"] if command in ("run", "debug") else []
    assert "outside" in emu13.refuses(command, "a.asm", *more, f"-DNAME='{secret}'", cwd=project)


@pytest.mark.parametrize("name", ["../../../private/key", "..\\..\\..\\PRIVATE\\KEY", "file",
                                  "folder/key", "folder/../private/key"])
def test_links_and_dots_lead_no_further(emu13, write, secret, project, name):
    (project / "file").symlink_to(secret)
    (project / "folder").symlink_to(secret.parent)
    write(project / "a.asm", f"incbin '{name}'\n")
    assert "outside" in emu13.refuses("time", "a.asm", cwd=project)


@pytest.mark.parametrize("source, folder, tree, name, readable", [
    ("p/q/src", "away", None, "p/q/lib/x", True),
    ("p/q/src", "away", None, "p/x", False),
    ("p/q/src", "away", None, "p/q2/x", False),
    ("p/q/src", "p", None, "p/x", True),
    ("p/q/src", "away", "p", "p/x", True),
    ("p/q/src", "away", "p/q/src", "p/q/x", False),
    ("home/demo", "away", None, "home/x", False),
    ("home/demo/src", "away", "home", "home/x", False),
    ("home/demo", "home", None, "home/x", True),
    ("home/demo", "home", None, "home/.ssh/x", False),
    ("home/demo", ".", None, "home/x", False),
    ("home", "away", None, "home/lib/x", True),
    ("home", "away", None, "home/.x", False),
    ("home", "away", None, "x", False),
    ("home/.demo", "away", None, "home/.demo/x", True),
    ("shared/demo", "away", None, "shared/other/x", False),
    ("shared", "away", None, "x", False),
    ("p/q/src", "/", None, "x", False),
])
def test_what_the_project_is(emu13, write, tmp_path, source, folder, tree, name, readable):
    for made in ("away", "home", "shared"):
        (tmp_path / made).mkdir()
    (tmp_path / "shared").chmod(0o1777)
    if tree:
        write(f"{tree}/.git", "")
    path = write(f"{source}/a.asm", f"incbin '{write(name, 'A')}'\n")
    done = emu13("time", path, cwd=tmp_path / folder, env={"HOME": str(tmp_path / "home")},
                 status=0 if readable else 2)
    assert readable or "outside the project" in done.stderr


def test_a_setup_file_brings_its_own_project(emu13, write, project):
    write("far/away/value.inc", "mov ax,7\n")
    setup = write("far/away/setup.asm", "%include 'value.inc'\n")
    report = emu13.json("time", "-e", "inc ax", "--setup", setup, cwd=project)
    assert report["results"][0]["registers"]["ax"] == 8


def test_there_is_no_environment(emu13, write):
    write("a.asm", "%ifenv KEY\ninc ax\n%endif\n%ifenv PATH\ninc ax\n%endif\n"
                   "%defstr K %!KEY\n%warning K\nnop\n")
    report = emu13.json("time", "a.asm", env={"KEY": SECRET})
    assert report["results"][0]["registers"]["ax"] == 0 and SECRET not in str(report)


@pytest.mark.parametrize("text", ["[map all @]", "%define M map\n[M symbols @]"])
def test_a_map_goes_nowhere(emu13, write, text):
    kept = write("kept", "mine")
    write("a.asm", naming(text, kept) + "here: inc ax\n")
    assert emu13.json("time", "a.asm:here")["results"][0]["registers"]["ax"] == 1
    assert kept.read_text() == "mine"
