-- One row per person and power in each game.
WITH unrated AS (
    SELECT t.person_id, t.game_id, t.power, 'Game not rated: ' || any_value(g.unrated_because) AS why,
        arg_min(t.source, t.seq) AS source, arg_min(t.line, t.seq) AS line
    FROM tenures t JOIN games g USING (game_id)
    WHERE NOT g.rated AND t.person_id IS NOT NULL AND t.role <> 'never played'
    GROUP BY t.person_id, t.game_id, t.power
),
played AS (
    SELECT person_id, game_id, power, points, why, source, line FROM game_points
    UNION ALL SELECT person_id, game_id, power, NULL, why, source, line FROM uncounted_seats
    UNION ALL SELECT person_id, game_id, power, NULL, why, source, line FROM unrated
),
decisions AS (
    SELECT game_id, concat_ws(' ', 'Ruling of', decided_on, 'on', power, rule || ':', verdict || ',', reason) AS note
    FROM rulings WHERE applied
    UNION ALL
    SELECT game_id, concat_ws(' ', 'Correction to', power, year, fact || ':', reason) FROM corrections WHERE applied
),
notes AS (
    SELECT game_id, string_agg(note, '; ' ORDER BY note) AS rulings FROM decisions GROUP BY game_id
)
SELECT s.person_id, game_id, list_medium(g.medium) AS medium, g.ended_on, s.power, s.points, s.why, rulings,
    s.source, s.line
FROM played s JOIN games g USING (game_id) LEFT JOIN notes USING (game_id)
