"""All that rules/ offered in the first release is still there, and can be called as it was.

Each line of saved/public-names.txt is a module, a name or a member of a class in it, and for a callable its
parameters: `name=` has a default, and those after `*` are keywords only. `!` marks an abstract method.
"""

import inspect
import pkgutil
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

import rules

SAVED = Path(__file__).parents[1] / "saved" / "public-names.txt"
LINES = [line.split() for line in SAVED.read_text(encoding="utf-8").splitlines()]
OFFERED = {module: [line[1:] for line in LINES if line[0] == module] for module, *_ in LINES}


def find(module, path):
    return reduce(getattr, path.strip("!").split("."), import_module(module))


def check_calls(function, parameters):
    """With every argument in its old place, with every one by name, and with only those that were required."""
    signature = inspect.signature(function)
    star = next((place for place, word in enumerate(parameters) if word[0] == "*"), len(parameters))
    names = [word.rstrip("=") for word in parameters if word[0] != "*"]
    bound = signature.bind(*names[:star], **{name: name for name in names[star:]})
    assert bound.arguments == {name: name for name in names}
    signature.bind(**dict.fromkeys(names))
    signature.bind(**{name: None for name in names if name in parameters})
    assert all(word[1:] in signature.parameters for word in parameters[star : star + 1] if word != "*")


@pytest.mark.parametrize("module", OFFERED)
def test_every_name_is_still_there_and_takes_the_same_arguments(module):
    for path, *parameters in OFFERED[module]:
        found = find(module, path)
        if parameters:
            assert (parameters[0], parameters[-1]) == ("(", ")")
            check_calls(found, parameters[1:-1])


@pytest.mark.parametrize("module", OFFERED)
def test_no_class_asks_more_of_its_subclasses(module):
    abstract = {path[1:] for path, *_ in OFFERED[module] if path[0] == "!"}
    for path, *_ in OFFERED[module]:
        if inspect.isabstract(found := find(module, path)):
            assert {f"{path}.{method}" for method in found.__abstractmethods__} <= abstract


@pytest.mark.parametrize("module", [found.name for found in pkgutil.walk_packages(rules.__path__, "rules.")])
def test_a_module_that_states_its_names_has_them_and_leaves_out_no_old_one(module):
    imported = import_module(module)
    stated = set(getattr(imported, "__all__", vars(imported)))
    assert {path for path, *_ in OFFERED.get(module, ()) if "." not in path} <= stated <= set(vars(imported))


@pytest.mark.parametrize("changed", [lambda b, a=0: 0, lambda a, b: 0, lambda a, b=0, *, c: 0, lambda a: 0])
def test_a_changed_signature_is_noticed(changed):
    check_calls(lambda a, b=0, c=0: 0, ["a", "b="])
    with pytest.raises((AssertionError, TypeError)):
        check_calls(changed, ["a", "b="])
