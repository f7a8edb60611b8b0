-- One row per power in each finished board: the vocabulary of the scoring systems.
-- An unknown fact is null for the whole board, and so is any score that needs it.
WITH powers AS NOT MATERIALIZED (
    SELECT game, game_id, power, result, final_centers::INTEGER AS count,
        ending IN ('solo', 'concession') AS solo,
        coalesce(result = 'won', false) AS won,
        coalesce(result IN ('won', 'draw'), false) AS shares,
        CASE WHEN count > 0 OR result IN ('won', 'survived') THEN final_year ELSE eliminated_year END - 1901 AS lasted,
        -- Orders the powers by centers, and the dead by their years.
        CASE WHEN count > 0 THEN 10000 * count ELSE coalesce(eliminated_year, 0) END AS standing
    FROM stored.positions JOIN stored.game USING (game) JOIN games USING (game_id)
    WHERE standard_map AND ending NOT IN ('running', 'abandoned')
        AND game_id NOT IN (SELECT game_id FROM findings WHERE severity = 'error' AND NOT released AND game_id IS NOT NULL)
),
totals AS (
    SELECT game, game_id,
        count(count) = 7 AS counted,
        bool_and(lasted IS NOT NULL OR (count > 0 AND NOT solo) IS TRUE) AS dated,
        list_reverse_sort(list(standing)) AS standings,
        count(*) FILTER (shares) AS sharers,
        count(*) FILTER (count > 0)::INTEGER AS survivors,
        sum(count)::INTEGER AS all_centers,
        sum(count * count)::INTEGER AS all_squares
    FROM powers GROUP BY game, game_id
    HAVING count(*) = 7 AND (NOT bool_or(solo) OR count(*) FILTER (won) = 1)
),
ranked AS (
    SELECT *, [standing // 10000 FOR standing IN standings] AS counts FROM totals
),
boards AS (
    SELECT *, counts[1] AS top, counts[1] - counts[2] AS margin, above(counts, top - 1) AS leaders,
        all_centers + 2 * survivors + margin
            + detour_bonus(counts[1], leaders) + detour_bonus(counts[2], above(counts, counts[2] - 1))
            + detour_bonus(counts[3], above(counts, counts[3] - 1))
            + detour_bonus(counts[4], above(counts, counts[4] - 1)) AS all_detour
    FROM ranked
)
SELECT game_id, power, solo, won,
    CASE WHEN sharers > 0 THEN shares::INTEGER / sharers WHEN counted THEN (count > 0)::INTEGER / survivors END
        AS draw_share,
    CASE WHEN counted AND top > 0 THEN count END AS centers,
    top, margin, leaders, survivors, all_centers, all_squares, all_detour::INTEGER AS all_detour,
    above(counts, centers) AS ahead,
    above(counts, centers - 1) - above(counts, centers) AS level,
    dated, lasted AS years,
    CASE WHEN dated OR survivors >= 6 THEN (above(standings, standing) + 1 + above(standings, standing - 1)) / 2 END
        AS mean_place
FROM powers JOIN boards USING (game, game_id)
