"""What the custodian may correct or promote: the zines, the files of their issues, and the leads."""

from dragonsteeth.warehouse.connection import Connection, Row, rows


def zines(connection: Connection) -> list[Row]:
    query = (
        "FROM zines LEFT JOIN (SELECT zine, count(*) AS issues FROM issues GROUP BY zine) USING (zine) ORDER BY zine"
    )
    return rows(connection, query)


def files(connection: Connection) -> list[Row]:
    """Those that were read as prose, whether or not a zine was made out."""
    query = "FROM documents WHERE kind IN ('zine', 'text') ORDER BY zine, try_cast(issue AS DOUBLE), source"
    return rows(connection, query)


def leads(connection: Connection) -> list[Row]:
    return rows(connection, "FROM leads ORDER BY kind, source, line")
