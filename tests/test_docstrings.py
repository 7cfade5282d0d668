"""Public names explain their arguments and have types; the most used have examples, which run."""

import collections
import doctest
import inspect
import os
import pkgutil
import re
import sys

import pytest
from isolation import isolated
from public import METHODS, NAMED, file_of, parameters_of
from public_api import USES, is_ours

import paddle
from oarlock._core.docstrings import explain

SELF_EVIDENT = {"x", "y", "input", "other", "tensor", "label", "img", "layer", "name"}


def by_file(members):
    files = collections.defaultdict(dict)
    for name, member in members.items():
        files[file_of(member)].setdefault(member, name)
    return pytest.mark.parametrize("members", files.values(), ids=files)


def most_used():
    """200 functions and classes, and the methods that are used as often as those."""
    counts = {name: uses for name, uses in USES.items() if name in NAMED}
    free = [n for n in counts if inspect.ismodule(pkgutil.resolve_name(n.rpartition(".")[0]))]
    least = sorted(map(counts.get, free))[-200]
    return {name: NAMED[name] for name, uses in counts.items() if uses >= least}


def listed(doc):
    section = re.search(r"^Args:\n((?: +.*\n?)+)", doc, re.MULTILINE)
    return set(re.findall(r"^    (\w+): \S", section[1], re.MULTILINE)) if section else set()


def test_every_public_function_and_class_has_a_docstring():
    assert NAMED["paddle.nn.Linear"] is paddle.nn.Linear
    assert sorted(name for name, member in NAMED.items() if not member.__doc__) == []


@by_file(NAMED | METHODS)
def test_arguments_are_explained(members):
    lacking = {}
    for member, name in members.items():
        doc = inspect.getdoc(member) or ""
        quoted = re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", doc)))
        explained = {*SELF_EVIDENT, *listed(doc), *quoted}
        lacking[name] = [p.name for p in parameters_of(member) if p.name not in explained]
    assert {name: names for name, names in lacking.items() if names} == {}


@by_file(NAMED | METHODS)
def test_listed_arguments_exist(members):
    for member, name in members.items():
        if names := listed(member.__doc__ or ""):
            given = inspect.signature(member).parameters
            takes_any = any(each.kind == each.VAR_KEYWORD for each in given.values())
            assert takes_any or names <= set(given), name


@by_file(NAMED | METHODS)
def test_parameters_have_types(members):
    bare = re.compile(r"(typing\.)?(Any( \| None)?|Optional\[Any\])")
    assert [
        f"{name}({each.name})"
        for member, name in members.items()
        for each in parameters_of(member)
        if bare.fullmatch(str(each.annotation))
    ] == []


@by_file(most_used())
def test_the_most_used_say_all(members):
    lacking = []
    for member, name in members.items():
        doc, sections = member.__doc__, ["Example:\n"]
        if not inspect.isclass(member):
            returns = inspect.signature(member).return_annotation not in (None, "None")
            sections += ["Returns:\n"] * returns
        elif issubclass(member, paddle.nn.Layer) and member.forward is not paddle.nn.Layer.forward:
            sections += ["Shapes:\n"]
        names = {each.name for each in parameters_of(member)} - listed(doc)
        lacking += [f"{name}: {what}" for what in (*names, *(s for s in sections if s not in doc))]
    assert lacking == []


@isolated  # an example may start a job or choose a device
def test_examples_run(tmp_path):
    os.chdir(tmp_path)
    parser = doctest.DocTestParser()
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    members = NAMED | METHODS | vars(paddle.distributed.hybrid)
    docs = {member.__doc__ or "": name for name, member in members.items() if is_ours(member)}
    for doc, name in docs.items():
        runner.run(parser.get_doctest(doc, {"paddle": paddle}, name, None, 0), out=sys.stderr.write)
    assert runner.tries > 500 and not runner.failures


def test_a_meaning_comes_from_the_nearest_place():
    class Base:
        """A base.

        Args:
            low, high: The base's, in
                two lines.
        """

    class Child(Base):
        """A child. See `paddle.mean`.

        Args:
            high: Its own.

        Example:
            >>> 1
            1
        """

        def __init__(self, high, unknown, keepdim, low):
            pass

    Base.__module__ = Child.__module__ = "oarlock.nn.layer.conv"
    explain({"Child": Child})
    keepdim = re.search(r"keepdim: .*", paddle.mean.__doc__)[0]
    assert Child.__doc__ == (
        f"A child. See `paddle.mean`.\n\nArgs:\n    high: Its own.\n    {keepdim}\n"
        "    low: The base's, in\n        two lines.\n\nExample:\n    >>> 1\n    1"
    )
