-- One row per place in each list on each of some days: over all of a player's games, or over those with each power.
CREATE MACRO lists_on(days, by_power) AS TABLE
WITH finishes AS (
    SELECT list_medium(g.medium) AS medium, p.person_id, p.power, p.points, p.credited, g.ended_on
    FROM game_points p JOIN games g USING (game_id)
),
gaps AS (
    SELECT *, lead(ended_on) OVER (PARTITION BY medium, person_id ORDER BY ended_on NULLS LAST) AS next_finish
    FROM finishes
),
-- The current list forgets a game once its player comes back from a long gap. An undated game is never forgotten.
remembered AS (
    SELECT medium, person_id, CASE WHEN by_power THEN power END AS played, ended_on,
        -- Points are whole 420ths, so their sum is exact in any order.
        round(points * 420) AS parts, credited = 'won' AS won, credited = 'draw' AS drew,
        min(CASE WHEN next_finish > ended_on + to_years(setting('forget_after_years')::INTEGER) THEN next_finish END)
            OVER (PARTITION BY medium, person_id ORDER BY ended_on DESC NULLS FIRST) AS forgotten_on
    FROM gaps
),
totals AS (
    SELECT as_of, medium, is_current, played, person_id,
        count(*)::INTEGER AS games,
        sum(parts) / 420 AS points,
        count(*) FILTER (won)::INTEGER AS wins,
        count(*) FILTER (drew)::INTEGER AS draws,
        min(ended_on) AS counted_from,
        max(ended_on) AS last_finish
    FROM (SELECT unnest(days)::DATE AS as_of), remembered, (VALUES (true), (false)) AS lists(is_current)
    WHERE (ended_on IS NULL OR ended_on <= as_of) AND NOT (is_current AND coalesce(forgotten_on <= as_of, false))
    GROUP BY as_of, medium, is_current, played, person_id
),
active AS (
    SELECT *, CASE WHEN is_current THEN 'current' ELSE 'all-time' END AS list,
        CASE WHEN by_power THEN max(last_finish) OVER (PARTITION BY as_of, medium, person_id) ELSE last_finish END AS latest
    FROM totals
),
listed AS (
    FROM active WHERE games >= setting('minimum_games')::INTEGER
        AND NOT (is_current AND coalesce(latest + to_years(setting('inactive_after_years')::INTEGER) < as_of, false))
),
weighed AS (
    SELECT *,
        CASE WHEN setting('exact_factor')::BOOLEAN THEN 1 - pow(0.7, games) ELSE round(1 - pow(0.7, games), 2) END AS factor
    FROM listed
),
scored AS (
    SELECT *, points / games * factor AS score FROM weighed
)
SELECT as_of, medium, list,
    (rank() OVER (PARTITION BY as_of, medium, list, played ORDER BY printed(score) DESC))::INTEGER AS rank,
    person_id, player, score, games, points, factor, wins, draws, counted_from, last_finish, played AS power
FROM scored JOIN people USING (person_id)
ORDER BY as_of, medium, list, power, rank, player, person_id;

CREATE MACRO ratings_as_of(day) AS TABLE SELECT * EXCLUDE (as_of, power) FROM lists_on([day], false);

CREATE MACRO power_ratings_as_of(day) AS TABLE SELECT * EXCLUDE (as_of) FROM lists_on([day], true);

CREATE TABLE player_ratings AS SELECT * FROM ratings_as_of((SELECT as_of FROM build));

CREATE VIEW power_ratings AS SELECT * FROM power_ratings_as_of((SELECT as_of FROM build));
