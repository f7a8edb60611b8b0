"""Data flows one way: a stage imports only the stages before it."""

import ast
from pathlib import Path

LIBRARY = Path(__file__).parents[1] / "pipeline" / "dragonsteeth"
STAGES = """
    findings errors suggestions library_settings workspace hobby documents fingerprint readers decisions settings
    templates archive ratings polls warehouse queries stages builder review editions exports demo cli __init__ __main__
"""


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_one_way():
    wrong = []
    for path in LIBRARY.rglob("*.py"):
        stage = path.relative_to(LIBRARY).parts[0].removesuffix(".py")
        allowed = STAGES.split()[: STAGES.split().index(stage) + 1]
        for package, *inner in (name.split(".") for name in imported_by(path)):
            if package == "dragonsteeth_dashboard" or (package == "dragonsteeth" and inner[0] not in allowed):
                wrong.append(f"{path.relative_to(LIBRARY)} imports {'.'.join([package, *inner])}")
    assert wrong == []
