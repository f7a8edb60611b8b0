-- One row per starter on each board of a tournament.
WITH seats AS (
    SELECT tournament, game_id, round, board, weight, final, p.power, person_id, people.player,
        p.final_centers::INTEGER AS centers, best, score,
        CASE WHEN bool_or(p.result = 'won') OVER on_board THEN p.result IS NOT DISTINCT FROM 'won'
            ELSE p.final_centers = max(p.final_centers) OVER on_board END AS topped
    FROM tournament_boards JOIN tournaments USING (tournament) JOIN positions p USING (game_id)
    LEFT JOIN (SELECT game_id, power, person_id FROM tenures WHERE role = 'starter') USING (game_id, power)
    LEFT JOIN people USING (person_id)
    LEFT JOIN game_scores USING (game_id, power, system)
    WINDOW on_board AS (PARTITION BY game_id)
)
SELECT * EXCLUDE (best), score IS NOT NULL AND weight > 0 AND coalesce(best >= row_number() OVER (
    PARTITION BY tournament, person_id ORDER BY weight > 0 DESC, score * weight DESC NULLS LAST, game_id, power
), true) AS counts
FROM seats
