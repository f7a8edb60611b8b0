"""Publishing: freeze the lists of a current warehouse as the next edition."""

from dataclasses import replace
from datetime import date

from filelock import FileLock

from dragonsteeth.archive.people.desk import pin
from dragonsteeth.builder import Progress
from dragonsteeth.decisions.register import read_register
from dragonsteeth.editions.changes import with_changes
from dragonsteeth.editions.edition import Edition, Heading, draft_edition
from dragonsteeth.editions.shelf import check_name, list_editions, read_edition, write_edition
from dragonsteeth.errors import UserError
from dragonsteeth.review.queue import tie_dismissals, unsettled_decisions
from dragonsteeth.review.rebuild import refresh
from dragonsteeth.review.ties import tie_decisions
from dragonsteeth.warehouse.connection import Connection
from dragonsteeth.workspace import Workspace

_PROBLEMS_TOLD = 5


def publish(
    workspace: Workspace,
    name: str | None = None,
    as_of: date | None = None,
    overwrite: bool = False,
    progress: Progress = lambda work, share: None,
) -> Edition:
    """The name defaults to the quarter of the as-of date. Ids are pinned, and decisions tied to their games."""
    warehouse, register = refresh(workspace, progress), read_register(workspace)
    _refuse_while_unsettled(workspace, warehouse)
    edition = draft_edition(warehouse, register, as_of)
    if edition.tables["points"].is_empty():
        raise UserError("There is nothing to publish: no rated game had ended by the as-of date.")
    try:
        workspace.editions.mkdir(exist_ok=True)
        with FileLock(workspace.editions / ".editions.toml.lock"):
            heading, earlier = _place_on_shelf(workspace, edition.heading, name, overwrite)
            edition = replace(edition, heading=heading)
            if earlier:
                edition = with_changes(edition, read_edition(workspace, earlier[-1]), register)
            pin(workspace, warehouse.sql("FROM people").pl(), set(edition.tables["ratings"]["person_id"]))
            tie_dismissals(workspace, warehouse)
            tie_decisions(workspace, warehouse)
            write_edition(workspace, edition)
    except OSError as error:
        raise UserError(f"The edition could not be written, and nothing was published: {error}") from error
    return edition


def _refuse_while_unsettled(workspace: Workspace, warehouse: Connection) -> None:
    if items := unsettled_decisions(workspace, warehouse):
        problems = "".join(f"\n  {item.problems[0]}" for item in items[:_PROBLEMS_TOLD])
        raise UserError(
            f"Nothing was published, since decisions wait to be settled: {len(items):,}.{problems}\n"
            "`dragonsteeth review --kind stale` goes through them."
        )


def _place_on_shelf(
    workspace: Workspace, heading: Heading, name: str | None, overwrite: bool
) -> tuple[Heading, list[Heading]]:
    """The heading with its name and number, and the editions before it."""
    day = heading.as_of or heading.published_on
    name = name.strip() if name else f"{day.year}-Q{(day.month + 2) // 3}"
    check_name(name)
    published = list_editions(workspace)
    namesake = next((one for one in published if one.name.lower() == name.lower()), None)
    if (namesake or (workspace.editions / name).exists()) and not overwrite:
        raise UserError(f"Edition {name} is published already. Give another name, or pass --replace.")
    number = namesake.number if namesake else max((one.number for one in published), default=0) + 1
    heading = replace(heading, name=namesake.name if namesake else name, number=number)
    return heading, [one for one in published if one.number < number]
