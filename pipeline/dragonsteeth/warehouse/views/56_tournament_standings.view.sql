-- One row per player in each tournament: worked out from its boards, as its director published it, or as printed.
WITH boards AS (
    SELECT tournament, person_id, count(DISTINCT game_id)::INTEGER AS games FROM tournament_scores GROUP BY ALL
)
SELECT standings.*, 'computed' AS origin, year, NULL::VARCHAR AS source, NULL::INTEGER AS line
FROM computed_standings standings JOIN tournaments USING (tournament)
UNION ALL
SELECT tournament, rank, player, score, person_id, coalesce(games, 0), method, caveat, 'director', year, source, line
FROM director_standings JOIN tournaments USING (tournament)
LEFT JOIN boards USING (tournament, person_id) LEFT JOIN provisional_tournaments USING (tournament)
UNION ALL
SELECT tournament, rank, player, score, NULL, NULL, NULL, NULL, 'printed', year, source, line FROM published_standings
