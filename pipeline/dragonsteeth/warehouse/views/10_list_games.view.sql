-- One row per rated player in each rated game, with the day on which the current list forgets it.
WITH finishes AS (
    SELECT list_medium(g.medium) AS medium, p.person_id, game_id, p.power, p.points, p.credited, g.ended_on
    FROM game_points p JOIN games g USING (game_id)
),
gaps AS (
    SELECT *, lead(ended_on) OVER (PARTITION BY medium, person_id ORDER BY ended_on NULLS LAST) AS next_finish
    FROM finishes
)
-- A game is forgotten once its player comes back from a long gap. An undated game never is.
SELECT * EXCLUDE (next_finish),
    min(CASE WHEN next_finish > ended_on + to_years(setting('forget_after_years')::INTEGER) THEN next_finish END)
        OVER (PARTITION BY medium, person_id ORDER BY ended_on DESC NULLS FIRST) AS forgotten_on
FROM gaps
