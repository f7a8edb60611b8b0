"""Compare the winners of the judge archive with those that Doug Massey compiled for the JDPR.

python -m benchmarks.judge_accuracy [SHARED]
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import polars as pl

TARGET = 0.994

# A duplicate's file is a source of the game that it was merged into.
GAMES_BY_FILE = """
select
    parse_filename(s.source) as file, g.ending,
    list(p.power::varchar order by p.power::varchar) filter (p.result in ('won', 'draw')) as read,
    list(p.power::varchar order by p.power::varchar) filter (p.final_centers > 0) as alive,
    (select count(distinct source) > 1 from game_sources o where o.game_id = g.game_id) as merged,
    exists (from findings f where f.game_id = g.game_id and f.severity = 'error') as held
from (select distinct game_id, source from game_sources) s
join games g using (game_id)
left join positions p using (game_id)
group by s.source, g.game_id, g.ending
"""


def built_games(corpus: Path) -> pl.DataFrame:
    with tempfile.TemporaryDirectory() as data:
        shutil.copytree(corpus, Path(data) / "raw", copy_function=shutil.copyfile)
        (Path(data) / "raw").chmod(0o755)
        command = Path(sys.executable).with_name("dragonsteeth")
        subprocess.run([command, "build", "--data", data], check=True, stdout=subprocess.DEVNULL)
        with duckdb.connect(Path(data) / "warehouse" / "dragonsteeth.duckdb", read_only=True) as warehouse:
            return pl.DataFrame(warehouse.sql(GAMES_BY_FILE))


def compiled_winners(answers: Path) -> pl.DataFrame:
    winners = pl.col("power").filter(pl.col("won_or_drew") == 1).unique().sort()
    return pl.read_csv(answers).group_by("file").agg(compiled=winners)


def kind_of_difference() -> pl.Expr:
    """Null where the two agree. No result agrees with no winner."""
    read, compiled, alive = pl.col("read").fill_null([]), pl.col("compiled"), pl.col("alive")
    kinds = {
        "the file is not in the warehouse": pl.col("ending").is_null(),
        None: read == compiled,
        "it was merged with a summary that gives another result": pl.col("merged"),
        "the summary is damaged or contradicts itself, and is held": pl.col("held"),
        "the summary gives no result, the JDPR gives one": read.list.len() == 0,
        "the summary gives a result, the JDPR none": compiled.list.len() == 0,
        "the summary has no chart to decide between them": alive.is_null(),
        "the JDPR credits a power that ended with no centers": compiled.list.set_difference(alive).list.len() > 0,
        "the JDPR credits all survivors, the summary fewer": compiled == alive,
        "the JDPR leaves a survivor out of a draw of all survivors": compiled.list.set_difference(read).list.len() == 0,
        "the JDPR credits another power than the summary's sentence and chart": pl.lit(True),
    }
    kind = pl.lit(None, pl.String)
    for name, condition in reversed(kinds.items()):
        kind = pl.when(condition).then(pl.lit(name, pl.String)).otherwise(kind)
    return kind


def compare(games: pl.DataFrame, answers: Path) -> float:
    compared = compiled_winners(answers).join(games, "file", "left").with_columns(kind=kind_of_difference())
    agreeing = compared["kind"].null_count()
    print(f"Winners agree in {agreeing:,} of {compared.height:,} games: {agreeing / compared.height:.2%}")
    differences = compared.drop_nulls("kind").group_by("kind").agg(pl.len(), pl.col("file").sort())
    for kind, count, files in differences.sort("len", "kind", descending=[True, False]).iter_rows():
        print(f"{count:5}  {kind}: {', '.join(files[:3])}")
    return agreeing / compared.height


def main() -> None:
    shared = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "shared"
    if compare(built_games(shared / "corpus" / "judge"), shared / "answers" / "judge_results.csv") < TARGET:
        sys.exit(f"That is under the target of {TARGET:.1%}.")


if __name__ == "__main__":
    main()
