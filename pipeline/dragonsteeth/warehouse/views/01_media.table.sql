-- One row per medium that has a list, with the dates at which its lists stand.
WITH rated AS (
    SELECT list_medium(medium) AS medium, count(*) AS rated_games, max(ended_on) AS last_rated
    FROM games WHERE rated GROUP BY 1
),
spreads AS (
    SELECT list_medium(medium) AS medium, sqrt(greatest(scatter(points), 0) / count(*)) AS spread
    FROM game_points JOIN games USING (game_id) GROUP BY 1
),
careers AS (
    SELECT list_medium(medium) AS medium, count(*) AS career_games, max(ended_on) AS last_counted
    FROM games SEMI JOIN career_seats USING (game_id) GROUP BY 1
)
SELECT medium, coalesce(chosen_as_of, last_rated) AS as_of, coalesce(chosen_as_of, last_counted) AS careers_as_of,
    coalesce(rated_games, 0) AS rated_games, coalesce(career_games, 0) AS career_games, spread
FROM rated FULL JOIN careers USING (medium) LEFT JOIN spreads USING (medium), build
ORDER BY medium
