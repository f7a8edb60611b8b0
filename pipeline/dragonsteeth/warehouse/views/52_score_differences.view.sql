-- One row per director's score that the board's system does not give, to as many decimals as the director gave.
WITH compared AS (
    SELECT game_id, power::VARCHAR AS power, system, stated.score AS stated, computed.score AS computed, source, line
    FROM tournament_boards JOIN director_scores stated USING (game_id)
    JOIN game_scores computed USING (game_id, power, system)
)
FROM compared
QUALIFY abs(stated - computed) > 1e-9 + CASE
    WHEN bool_and(stated = round(stated)) OVER (PARTITION BY game_id) THEN 0.5
    WHEN bool_and(stated = round(stated, 1)) OVER (PARTITION BY game_id) THEN 0.05
    ELSE 0.01 END
