-- One row per starter on each board of a tournament, and per player who sat out a round.
WITH held AS (
    SELECT game_id FROM findings WHERE severity = 'error' AND NOT released AND game_id IS NOT NULL
),
boards AS (
    SELECT tournament, game_id, round, board, weight, final, p.power::VARCHAR AS power, person_id,
        p.final_centers::INTEGER AS centers,
        CASE WHEN bool_or(p.result = 'won') OVER on_board THEN p.result IS NOT DISTINCT FROM 'won'
            ELSE p.final_centers = max(p.final_centers) OVER on_board END AS topped,
        CASE WHEN game_id NOT IN (FROM held) THEN coalesce(stated.score, computed.score) END AS score,
        stated.score IS NOT NULL AS published, dropped
    FROM tournament_boards JOIN positions p USING (game_id)
    LEFT JOIN (SELECT game_id, power, person_id FROM tenures WHERE role = 'starter') USING (game_id, power)
    LEFT JOIN director_scores stated USING (game_id, power)
    LEFT JOIN game_scores computed USING (game_id, power, system)
    WINDOW on_board AS (PARTITION BY game_id)
),
entries AS (
    FROM boards UNION ALL BY NAME SELECT *, false AS published FROM sit_outs
),
candidates AS (
    SELECT entries.*, best, score IS NOT NULL AND weight > 0 AND (NOT best_of_round OR round IS NULL OR 1 = row_number() OVER (
        PARTITION BY tournament, person_id, round ORDER BY score DESC NULLS LAST, game_id, power
    )) AS eligible
    FROM entries JOIN tournaments USING (tournament)
)
SELECT tournament, game_id, round, board, weight, final, power, person_id, player, centers, score, topped,
    CASE WHEN tournament IN (SELECT tournament FROM director_standings) THEN score IS NOT NULL AND dropped IS NOT TRUE
        ELSE eligible AND coalesce(best >= row_number() OVER (
            PARTITION BY tournament, person_id ORDER BY eligible DESC, score * weight DESC, game_id, power, round
        ), true)
    END AS counts,
    published
FROM candidates LEFT JOIN people USING (person_id)
