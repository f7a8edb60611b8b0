-- One row per system and medium.
WITH forecasts AS (
    SELECT *, sum(ordered_rightly) OVER alike / sum(pairs) OVER alike AS accuracy
    FROM rating_forecasts WINDOW alike AS (PARTITION BY system, medium)
)
SELECT system, medium, count(*)::INTEGER AS games, sum(pairs)::INTEGER AS pairs,
    sum(ordered_rightly) AS ordered_rightly, accuracy,
    1.96 * sqrt(sum(pow(ordered_rightly - accuracy * pairs, 2))) / sum(pairs) AS margin, 0.5::DOUBLE AS chance
FROM forecasts GROUP BY system, medium, accuracy
