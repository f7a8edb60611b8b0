CREATE VIEW career_history AS
WITH played AS (
    SELECT list_medium(g.medium) AS medium, person_id, game_id, ended_on, game_number,
        sum(calhamer) AS gained, max(jdpr) AS jdpr, max(ghost) AS ghost
    FROM career_seats JOIN games g USING (game_id)
    GROUP BY list_medium(g.medium), person_id, game_id, ended_on, game_number
),
rated AS (
    -- Calhamer points are whole 420ths, so their sum is exact.
    SELECT *, sum(round(gained * 420)) OVER (PARTITION BY medium, person_id ORDER BY game_number) / 420 AS calhamer
    FROM played
)
SELECT system, medium, person_id, game_id, ended_on, game_number,
    coalesce(
        lag(rating_after) OVER (PARTITION BY system, medium, person_id ORDER BY game_number),
        CASE system WHEN 'jdpr' THEN 1000 WHEN 'ghost' THEN 100 ELSE 0 END
    ) AS rating_before,
    rating_after
FROM rated UNPIVOT (rating_after FOR system IN (calhamer, jdpr, ghost));

-- One row per place in each career list, over the games that had ended by a given day.
CREATE MACRO careers_as_of(day) AS TABLE
WITH careers AS (
    SELECT list_medium(g.medium) AS medium, person_id, max(game_number) AS games, max(ended_on) AS last_finish,
        sum(round(calhamer * 420)) / 420 AS calhamer,
        arg_max(jdpr, game_number) AS jdpr,
        arg_max(ghost, game_number) AS ghost
    FROM career_seats JOIN games g USING (game_id) WHERE coalesce(ended_on <= day::DATE, true)
    GROUP BY list_medium(g.medium), person_id
)
SELECT system, medium, (rank() OVER (PARTITION BY system, medium ORDER BY printed(score) DESC))::INTEGER AS rank,
    person_id, player, score, games, CASE WHEN system = 'calhamer' THEN score / games END AS average, last_finish
FROM (FROM careers UNPIVOT (score FOR system IN (calhamer, jdpr, ghost))) JOIN people USING (person_id);

CREATE VIEW career_ratings AS SELECT * FROM careers_as_of((SELECT as_of FROM build));
