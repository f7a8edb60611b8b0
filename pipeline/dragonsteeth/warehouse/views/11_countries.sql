-- One row per medium and power, over the rated games that had ended by a given day.
CREATE MACRO countries_as_of(day) AS TABLE
WITH finishes AS (
    SELECT list_medium(g.medium) AS medium, c.power, c.points, c.result,
        CASE WHEN c.result = 'draw' THEN g.draw_size END AS draw_size
    FROM country_points c JOIN games g USING (game_id)
    WHERE g.ended_on IS NULL OR g.ended_on <= day::DATE
)
SELECT medium, power,
    avg(round(points * 420)) / 420 AS score,
    count(*)::INTEGER AS games,
    count(*) FILTER (result = 'won')::INTEGER AS wins,
    count(draw_size)::INTEGER AS draws,
    wins / games AS win_rate,
    count(*) FILTER (draw_size = 2)::INTEGER AS draws_2,
    count(*) FILTER (draw_size = 3)::INTEGER AS draws_3,
    count(*) FILTER (draw_size = 4)::INTEGER AS draws_4,
    count(*) FILTER (draw_size = 5)::INTEGER AS draws_5,
    count(*) FILTER (draw_size = 6)::INTEGER AS draws_6,
    count(*) FILTER (draw_size = 7)::INTEGER AS draws_7
FROM finishes GROUP BY medium, power
ORDER BY medium, score DESC, power;

CREATE TABLE country_ratings AS SELECT * FROM countries_as_of((SELECT as_of FROM build));
