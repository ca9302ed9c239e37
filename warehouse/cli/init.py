"""`gradmart init`."""

import shutil
from pathlib import Path

from warehouse.errors import UserError
from warehouse.workspace import Workspace, command_line

_TEMPLATES = Path(__file__).with_name("templates")


def run(folder: str, demo: bool, students: int | None) -> None:
    workspace = Workspace.at(folder)
    if demo:
        from warehouse.demo.generate import write_demo

        write_demo(workspace, 20_000 if students is None else students, progress=print)
        print(f"Wrote synthetic data to {workspace.data}. Next: {command_line('build', folder)}")
        return
    if students is not None:
        raise UserError("--students sets the size of the demo, so it needs --demo.")
    for path in (workspace.data, workspace.models, workspace.root / "templates"):
        path.mkdir(parents=True, exist_ok=True)
    for template in _TEMPLATES.iterdir():
        is_study = template.name == workspace.study.name
        target = workspace.study if is_study else workspace.root / "templates" / template.name
        if not target.exists():
            shutil.copyfile(template, target)
    print(
        f"Started {workspace.root}. Put your files in data/, named like the examples in "
        f"templates/.\nNext: {command_line('check', folder)}"
    )
