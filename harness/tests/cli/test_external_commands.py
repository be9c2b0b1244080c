"""The commands that read reports, on an external judge's numbers in either direction."""

import json
from xml.etree import ElementTree

import pytest
from judging import external
from support import fogtrap


@pytest.mark.parametrize("objective, good, bad", [("minimize", 1.5, 3), ("maximize", 3, 1.5)])
class TestOtherCommands:
    @pytest.fixture
    def source(self, objective, good, bad):
        judge = 'read -r cost; echo "Score = ${cost}e$(($(cat "$1") % 2))" >&2'
        source = external(judge, "plain", count=40, objective=objective)
        for name, cost in [("good", good), ("bad", bad)]:
            fogtrap("run", source, "-o", f"{name}.json", "--", "echo", cost)
        return source

    def test_compare_and_gate(self, source):
        for baseline, other, outcome in [("bad", "good", "better"), ("good", "bad", "worse")]:
            baseline, other = f"{baseline}.json", f"{other}.json"
            done = fogtrap("compare", baseline, other, "-o", "-", expect=None)
            assert json.loads(done.stdout)["variants"][-1]["outcome"] == outcome
            fogtrap("gate", other, "--baseline", baseline, expect=int(outcome == "worse"))

    def test_race(self, source, good, bad):
        done = fogtrap("race", source, f"echo {bad}", f"echo {good}", "-o", "-")
        assert json.loads(done.stdout)["variants"][-1]["outcome"] == "better"

    def test_export(self, source):
        shown = {
            form: fogtrap("export", "good.json", "--format", form).stdout
            for form in ["html", "junit", "markdown", "csv"]
        }
        assert len(ElementTree.fromstring(shown["junit"]).findall(".//testcase")) == 40
        assert "g/40" in shown["csv"] and "echo" in shown["markdown"]
        assert "echo" in shown["html"]
