import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL), ids=len)
def test_the_manuals_code_runs(code, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(code, {})  # noqa: S102
    assert capsys.readouterr().out
