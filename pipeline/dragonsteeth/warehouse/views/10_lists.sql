-- One row per place in each list on a given day: over all of a player's games, or over those with each power.
CREATE MACRO lists_as_of(day, by_power) AS TABLE
WITH finishes AS (
    SELECT list_medium(g.medium) AS medium, p.person_id, p.power, p.points, p.credited, g.ended_on
    FROM game_points p JOIN games g USING (game_id)
    WHERE g.ended_on IS NULL OR g.ended_on <= day::DATE
),
gaps AS (
    SELECT medium, person_id, ended_on,
        lag(ended_on) OVER (PARTITION BY medium, person_id ORDER BY ended_on) AS previous
    FROM finishes WHERE ended_on IS NOT NULL
),
careers AS (
    SELECT medium, person_id,
        max(ended_on) AS latest,
        max(ended_on) FILTER (ended_on > previous + to_years(setting('forget_after_years')::INTEGER)) AS restarted
    FROM gaps GROUP BY medium, person_id
),
counted AS (
    SELECT 'all-time' AS list, * FROM finishes
    UNION ALL
    SELECT 'current', finishes.* FROM finishes LEFT JOIN careers USING (medium, person_id)
    WHERE coalesce(latest + to_years(setting('inactive_after_years')::INTEGER) >= day::DATE, true)
        AND coalesce(ended_on >= restarted, true)
),
totals AS (
    SELECT medium, list, CASE WHEN by_power THEN power END AS played, person_id,
        count(*)::INTEGER AS games,
        -- Points are whole 420ths, so this sum is exact in any order.
        sum(round(points * 420)) / 420 AS points,
        count(*) FILTER (credited = 'won')::INTEGER AS wins,
        count(*) FILTER (credited = 'draw')::INTEGER AS draws,
        min(ended_on) AS counted_from,
        max(ended_on) AS last_finish
    FROM counted GROUP BY medium, list, played, person_id
    HAVING count(*) >= setting('minimum_games')::INTEGER
),
weighed AS (
    SELECT *,
        CASE WHEN setting('exact_factor')::BOOLEAN THEN 1 - pow(0.7, games) ELSE round(1 - pow(0.7, games), 2) END AS factor
    FROM totals
),
scored AS (
    SELECT *, points / games * factor AS score FROM weighed
)
SELECT medium, list,
    (rank() OVER (PARTITION BY medium, list, played ORDER BY printed(score) DESC))::INTEGER AS rank,
    person_id, player, score, games, points, factor, wins, draws, counted_from, last_finish, played AS power
FROM scored JOIN people USING (person_id)
ORDER BY medium, list, power, rank, player, person_id;

CREATE MACRO ratings_as_of(day) AS TABLE SELECT * EXCLUDE (power) FROM lists_as_of(day, false);

CREATE MACRO power_ratings_as_of(day) AS TABLE SELECT * FROM lists_as_of(day, true);

CREATE TABLE player_ratings AS SELECT * FROM ratings_as_of((SELECT as_of FROM build));

CREATE VIEW power_ratings AS SELECT * FROM power_ratings_as_of((SELECT as_of FROM build));
