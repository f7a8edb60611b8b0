-- One row per system, person and game that the system counts.
WITH played AS (
    SELECT list_medium(g.medium) AS medium, person_id, game_id, ended_on, game_number AS turn,
        sum(in_420ths(calhamer)) AS gained, max(jdpr) AS jdpr, max(ghost) AS ghost
    FROM career_seats JOIN games g USING (game_id)
    GROUP BY list_medium(g.medium), person_id, game_id, ended_on, game_number
),
rated AS (
    SELECT *,
        CASE WHEN gained IS NOT NULL THEN sum(gained) OVER (PARTITION BY medium, person_id ORDER BY turn) / 420 END AS calhamer
    FROM played
)
SELECT system, medium, person_id, game_id, ended_on, (row_number() OVER career)::INTEGER AS game_number,
    coalesce(lag(rating_after) OVER career, CASE system WHEN 'jdpr' THEN 1000 WHEN 'ghost' THEN 100 ELSE 0 END)
        AS rating_before,
    rating_after
FROM rated UNPIVOT (rating_after FOR system IN (calhamer, jdpr, ghost))
WINDOW career AS (PARTITION BY system, medium, person_id ORDER BY turn)
