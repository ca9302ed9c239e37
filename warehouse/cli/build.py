"""`gradmart build`: runs dbt on a scratch copy of the project, with the user's models added."""

import gc
import os
import shutil
from pathlib import Path
from typing import Any

from warehouse.errors import UserError
from warehouse.study import load_study
from warehouse.workspace import PROJECT, PROJECT_FILES, Workspace

_PUBLISHED_FOLDERS = ("marts", "stats", "ml", "meta")
_SLOW_SECONDS = 5


def run(folder: str, dbt_arguments: list[str]) -> None:
    workspace = Workspace.at(folder)
    workspace.require_data()
    gc.set_threshold(100_000)  # dbt makes millions of small objects that live to the end
    load_study(workspace.study)  # fails before dbt's slow start
    print(f"Building {workspace.root}", flush=True)

    from dbt.cli.main import dbtRunner

    from warehouse.pipeline.locking import lock_workspace
    from warehouse.pipeline.steps import mistakes

    lock_workspace(workspace)
    project = _copy_project(workspace)
    # Paths in users' SQL then mean the same from any folder, and dbt's saved parse outlives a move.
    os.chdir(workspace.root)
    os.environ["GRADMART_HOME"] = "."
    places = ["--project-dir", str(project), "--profiles-dir", str(project)]
    # dbt's own lines, some hundreds, go to its log file unless the user asks for them.
    is_verbose = any(a.startswith(("--log-level", "--debug", "--help")) for a in dbt_arguments)
    runner = dbtRunner(callbacks=[] if is_verbose else [_show_progress])
    outcome = runner.invoke(
        ["build", *places, "--log-level", "info" if is_verbose else "none", *dbt_arguments]
    )
    if not outcome.success:
        raise UserError("\n".join(mistakes[-1:] or _failures(outcome, project)))


def _copy_project(workspace: Workspace) -> Path:
    """dbt writes into its project, and would overwrite models that it read from elsewhere."""
    project = workspace.state / "project"
    for name in (*PROJECT_FILES, "custom"):
        shutil.rmtree(project / name, ignore_errors=True)
    project.mkdir(exist_ok=True)
    for name in PROJECT_FILES:
        copy: Any = shutil.copytree if (PROJECT / name).is_dir() else shutil.copyfile
        copy(PROJECT / name, project / name)

    # So that a model which names a table without `ref`, such as `extra.x`, runs after it is built.
    ours = [p for name in _PUBLISHED_FOLDERS for p in (PROJECT / "models" / name).rglob("*.sql")]
    after_ours = "".join(f"{{% do ref('{model.stem}') %}}" for model in sorted(ours))
    for source in workspace.models.rglob("[!.~]*"):
        if source.suffix in (".sql", ".yml", ".yaml", ".md") and source.is_file():
            try:
                text = source.read_text("utf-8-sig")
            except UnicodeError:
                raise UserError(f"{source} is not UTF-8 text. Save it as UTF-8.") from None
            if source.suffix == ".sql":
                text = after_ours + text.rstrip().removesuffix(";")
            target = project / "custom" / source.relative_to(workspace.models)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(text, "utf-8")
    return project


def _show_progress(event: Any) -> None:
    from warehouse.pipeline.steps import LOGGER_NAME

    if event.info.name == "AdapterEventInfo" and event.data.name == LOGGER_NAME:
        print(event.info.msg.removeprefix(f"{LOGGER_NAME} adapter: "), flush=True)
    elif event.info.name == "LogModelResult" and event.data.execution_time > _SLOW_SECONDS:
        if event.data.node_info.node_path.endswith(".sql") and event.data.status != "error":
            print(f"Built {event.data.node_info.node_name}", flush=True)
    elif event.info.name in ("NothingToDo", "NoNodesForSelectionCriteria", "RunResultWarning"):
        print(event.info.msg, flush=True)


def _failures(outcome: Any, project: Path) -> list[str]:
    lines = [str(outcome.exception)] if outcome.exception else []
    for result in outcome.result or []:
        if result.status in ("error", "fail"):
            lines.append(f"{result.node.resource_type} {result.node.name}: {result.message}")
    lines = [line.replace(f"(custom{os.sep}", f"(models{os.sep}") for line in lines]
    return [*lines, f"dbt's log is in {project / 'logs' / 'dbt.log'}"]
