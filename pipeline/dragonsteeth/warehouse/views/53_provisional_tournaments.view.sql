-- One row per tournament whose standings may yet change, with the reason.
WITH boards AS (
    SELECT s.tournament, game_id, bool_or(score IS NULL) AS unscored, ending = 'running' AS running
    FROM tournament_scores s JOIN games USING (game_id)
    WHERE weight > 0 OR final IS NOT NULL GROUP BY s.tournament, game_id, ending
),
reasons AS (
    SELECT tournament, 'no score for ' || string_agg(game_id, ', ' ORDER BY game_id)
        || ' (unfinished, held for review or lacking a fact)' AS reason
    FROM boards WHERE unscored GROUP BY tournament
    UNION ALL
    SELECT tournament, 'scored while still running: ' || string_agg(game_id, ', ' ORDER BY game_id)
    FROM boards WHERE running AND NOT unscored GROUP BY tournament
    UNION ALL
    SELECT DISTINCT tournament, 'not every round has begun' FROM director_standings WHERE NOT all_begun
)
SELECT tournament, 'Provisional: ' || string_agg(reason, '; ' ORDER BY reason) || '.' AS caveat
FROM reasons GROUP BY tournament
