CREATE VIEW rating_forecasts AS
WITH seats AS MATERIALIZED (
    SELECT s.*, list_medium(g.medium) AS medium, ended_on, coalesce(ended_on, DATE '0001-01-01') AS day, points
    FROM career_seats s JOIN games g USING (game_id) LEFT JOIN game_points USING (game_id, power, person_id)
    WHERE coalesce(ended_on <= (SELECT as_of FROM build), true)
),
-- Each player's ratings on the eve of a finish: the games of that same day are left out.
eves AS (
    SELECT game_id, medium, starter, winner, ended_on,
        count(points) OVER earlier AS rated_games,
        sum(round(points * 420)) OVER earlier / 420 / rated_games
            * round(1 - pow(0.7, rated_games), CASE WHEN setting('exact_factor')::BOOLEAN THEN 15 ELSE 2 END)
            AS dragonsteeth,
        sum(round(calhamer * 420)) OVER earlier / 420 AS calhamer,
        arg_max(jdpr, game_number) OVER earlier AS jdpr,
        arg_max(ghost, game_number) OVER earlier AS ghost
    FROM seats
    WINDOW earlier AS (
        PARTITION BY medium, person_id ORDER BY day RANGE BETWEEN UNBOUNDED PRECEDING AND INTERVAL 1 DAY PRECEDING
    )
),
known AS MATERIALIZED (
    SELECT system, medium, game_id, winner, round(rating, 8) AS rating
    FROM (FROM eves WHERE starter AND rated_games > 0)
    UNPIVOT (rating FOR system IN (dragonsteeth, calhamer, jdpr, ghost))
)
SELECT system, medium, game_id, count(*)::INTEGER AS pairs,
    sum(sign(winning.rating - losing.rating) + 1) / 2 AS ordered_rightly
FROM known winning JOIN known losing USING (system, medium, game_id)
WHERE winning.winner AND NOT losing.winner
GROUP BY system, medium, game_id;

CREATE VIEW system_comparison AS
WITH forecasts AS (
    SELECT *, sum(ordered_rightly) OVER alike / sum(pairs) OVER alike AS accuracy
    FROM rating_forecasts WINDOW alike AS (PARTITION BY system, medium)
)
SELECT system, medium, count(*)::INTEGER AS games, sum(pairs)::INTEGER AS pairs,
    sum(ordered_rightly) AS ordered_rightly, accuracy,
    1.96 * sqrt(sum(pow(ordered_rightly - accuracy * pairs, 2))) / sum(pairs) AS margin, 0.5::DOUBLE AS chance
FROM forecasts GROUP BY system, medium, accuracy;
