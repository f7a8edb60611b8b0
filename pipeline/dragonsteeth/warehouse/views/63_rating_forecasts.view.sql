-- One row per system and standard game.
WITH played AS MATERIALIZED (
    SELECT s.*, list_medium(g.medium) AS medium, ended_on, coalesce(ended_on, DATE '0001-01-01') AS day, points,
        variant = 'standard' AS standard
    FROM career_seats s JOIN games g USING (game_id) LEFT JOIN game_points USING (game_id, power, person_id)
    WHERE coalesce(ended_on <= (SELECT chosen_as_of FROM build), true)
),
-- Each player's ratings on the eve of a finish: the games of that same day are left out.
eves AS (
    SELECT game_id, medium, standard, starter, winner, ended_on,
        count(points) OVER earlier AS rated_games,
        sum(in_420ths(points)) OVER earlier / 420 AS rated_points,
        sum(in_420ths(calhamer)) OVER earlier / 420 AS calhamer,
        arg_max(jdpr, game_number) OVER earlier AS jdpr,
        arg_max(ghost, game_number) OVER earlier AS ghost
    FROM played
    WINDOW earlier AS (
        PARTITION BY medium, person_id ORDER BY day RANGE BETWEEN UNBOUNDED PRECEDING AND INTERVAL 1 DAY PRECEDING
    )
),
known AS MATERIALIZED (
    SELECT system, medium, game_id, winner, round(rating, 8) AS rating
    FROM (
        SELECT *, dragonsteeth_score(rated_points, rated_games) AS dragonsteeth FROM eves
        WHERE starter AND standard AND rated_games > 0 AND calhamer + jdpr + ghost IS NOT NULL
    )
    UNPIVOT (rating FOR system IN (dragonsteeth, calhamer, jdpr, ghost))
)
SELECT system, medium, game_id, count(*)::INTEGER AS pairs,
    sum(sign(winning.rating - losing.rating) + 1) / 2 AS ordered_rightly
FROM known winning JOIN known losing USING (system, medium, game_id)
WHERE winning.winner AND NOT losing.winner
GROUP BY system, medium, game_id
