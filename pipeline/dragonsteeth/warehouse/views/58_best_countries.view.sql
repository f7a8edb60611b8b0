-- One row per best-country award.
SELECT tournament, power, person_id, player, score, centers, game_id
FROM tournament_scores WHERE weight > 0 AND score IS NOT NULL AND centers IS DISTINCT FROM 0
    AND game_id NOT IN (SELECT game_id FROM games WHERE ending = 'running')
QUALIFY rank() OVER (PARTITION BY tournament, power ORDER BY round(score, 8) DESC, centers DESC) = 1
