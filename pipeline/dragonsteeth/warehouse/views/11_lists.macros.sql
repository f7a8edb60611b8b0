-- No macro may hold a WITH: DuckDB 1.4.0 and 1.4.1 cannot read one back. So each step is a macro of its own.
-- A null day stands for each medium's own as-of date.

-- One row per medium and day.
CREATE MACRO list_days(days) AS TABLE
SELECT medium, coalesce(day::DATE, as_of) AS as_of, spread FROM media, (SELECT unnest(days) AS day);

-- One row per player in each list on each day, listed or not: over all of their games, or over those with each power.
CREATE MACRO list_totals(days, by_power) AS TABLE
SELECT as_of, medium, is_current, CASE WHEN by_power THEN power END AS played, person_id,
    count(*)::INTEGER AS games,
    sum(in_420ths(points)) / 420 AS total,
    error_of_mean(scatter(points), count(*), spread) AS error,
    count(*) FILTER (credited = 'won')::INTEGER AS wins,
    count(*) FILTER (credited = 'draw')::INTEGER AS draws,
    min(ended_on) AS counted_from,
    max(ended_on) AS last_finish
FROM list_days(days) JOIN list_games USING (medium), (VALUES (true), (false)) AS lists(is_current)
WHERE (ended_on IS NULL OR ended_on <= as_of) AND NOT (is_current AND coalesce(forgotten_on <= as_of, false))
GROUP BY as_of, medium, spread, is_current, played, person_id;

-- One row per player who is listed: with games enough and, in the current list, a recent one.
CREATE MACRO list_members(days, by_power) AS TABLE
SELECT *, dragonsteeth_score(total, games) AS score, experience_factor(games) AS factor
FROM (
    SELECT *,
        CASE WHEN by_power THEN max(last_finish) OVER (PARTITION BY as_of, medium, person_id) ELSE last_finish END AS latest
    FROM list_totals(days, by_power)
)
WHERE games >= setting('minimum_games')::INTEGER
    AND NOT (is_current AND coalesce(latest + to_years(setting('inactive_after_years')::INTEGER) < as_of, false));

-- One row per place in each list on each day.
CREATE MACRO lists_on(days, by_power) AS TABLE
SELECT as_of, medium, CASE WHEN is_current THEN 'current' ELSE 'all-time' END AS list,
    (rank() OVER (PARTITION BY as_of, medium, is_current, played ORDER BY printed(score) DESC))::INTEGER AS rank,
    person_id, player, score, games, total AS points, factor, wins, draws, counted_from, last_finish,
    error * factor AS standard_error, played AS power
FROM list_members(days, by_power) JOIN people USING (person_id)
ORDER BY medium, as_of, list, power, rank, player, person_id;

CREATE MACRO ratings_as_of(day) AS TABLE SELECT * EXCLUDE (as_of, power) FROM lists_on([day], false);

CREATE MACRO power_ratings_as_of(day) AS TABLE SELECT * EXCLUDE (as_of) FROM lists_on([day], true);

-- One row per medium and power, over the rated games that had ended by a given day.
CREATE MACRO countries_as_of(day) AS TABLE
SELECT d.medium, power,
    avg(in_420ths(points)) / 420 AS score,
    count(*)::INTEGER AS games,
    count(*) FILTER (result = 'won')::INTEGER AS wins,
    count(*) FILTER (result = 'draw')::INTEGER AS draws,
    wins / count(*) AS win_rate,
    count(*) FILTER (result = 'draw' AND draw_size = 2)::INTEGER AS draws_2,
    count(*) FILTER (result = 'draw' AND draw_size = 3)::INTEGER AS draws_3,
    count(*) FILTER (result = 'draw' AND draw_size = 4)::INTEGER AS draws_4,
    count(*) FILTER (result = 'draw' AND draw_size = 5)::INTEGER AS draws_5,
    count(*) FILTER (result = 'draw' AND draw_size = 6)::INTEGER AS draws_6,
    count(*) FILTER (result = 'draw' AND draw_size = 7)::INTEGER AS draws_7,
    error_of_mean(scatter(points), count(points), spread) AS standard_error
FROM country_points JOIN games g USING (game_id) JOIN list_days([day]) d ON d.medium = list_medium(g.medium)
WHERE ended_on IS NULL OR ended_on <= as_of
GROUP BY d.medium, spread, power
ORDER BY d.medium, score DESC, power;
