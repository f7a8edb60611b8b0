-- One row per finished game and power.
WITH starters AS (
    SELECT game_id, power, person_id, seq FROM tenures WHERE role = 'starter'
),
-- A starter who came back, as after a change of address, is judged by the last tenure.
departures AS (
    SELECT game_id, power, s.person_id, arg_max(t.exit_reason IS NOT NULL, t.seq) AS starter_left
    FROM starters s JOIN tenures t USING (game_id, power)
    WHERE t.seq = s.seq OR t.person_id = s.person_id
    GROUP BY game_id, power, s.person_id
)
SELECT game_id, power, person_id, player,
    coalesce(result = 'won', false) AS won, coalesce(result = 'draw', false) AS drew, starter_left
FROM positions JOIN games USING (game_id) LEFT JOIN departures USING (game_id, power) LEFT JOIN people USING (person_id)
WHERE ending NOT IN ('running', 'abandoned')
