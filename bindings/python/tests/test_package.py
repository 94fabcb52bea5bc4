import importlib.metadata
import inspect
import re
import subprocess
from pathlib import Path

import minegrid

PACKAGE = Path(__file__).parents[1]


def test_the_package_tells_its_version_and_ships_both_licences():
    installed = importlib.metadata.distribution("minegrid")
    assert minegrid.__version__ == installed.version
    for name in ["LICENSE-APACHE", "LICENSE-MIT"]:
        assert installed.read_text(f"licenses/{name}") == (PACKAGE.parents[1] / name).read_text()


def test_the_package_has_its_own_readme():
    assert "# minegrid for Python" in importlib.metadata.distribution("minegrid").read_text(
        "METADATA"
    )


def test_the_package_has_a_notice_for_each_crate_that_is_compiled_in():
    """The README says how to gather them again."""
    command = "cargo tree --locked --edges normal,no-proc-macro --prefix none".split()
    tree = subprocess.run(command, cwd=PACKAGE, capture_output=True, text=True, check=True).stdout
    crates = {it for it in re.findall(r"^(\S+) v(\S+)", tree, re.M) if "minegrid" not in it[0]}
    notices = importlib.metadata.distribution("minegrid").read_text("licenses/THIRD-PARTY.yaml")
    entries = {tuple(it.split()[:3:2]): it for it in notices.split("- package_name: ")[1:]}
    assert crates and crates <= entries.keys()
    assert [it for it in crates if "NOT FOUND" in entries[it]] == []


def test_each_public_call_has_a_docstring():
    for name in minegrid.__all__:
        item = getattr(minegrid, name)
        assert item.__doc__, name
        for key in vars(item):
            member = getattr(item, key)
            if key[0] != "_" and (inspect.isroutine(member) or isinstance(member, property)):
                assert member.__doc__, f"{name}.{key}"


def test_the_examples_of_the_readme_run():
    examples = re.findall(r"```python\n(.*?)```", (PACKAGE / "README.md").read_text(), re.S)
    assert examples
    exec("\n".join(examples), {})
