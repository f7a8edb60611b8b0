-- One row per player in each tournament, computed or printed.
SELECT *, 'computed' AS origin, NULL::INTEGER AS year, NULL::VARCHAR AS source, NULL::INTEGER AS line
FROM computed_standings
UNION ALL
SELECT tournament, rank, player, score, NULL, NULL, NULL, NULL, 'printed', year, source, line FROM published_standings
