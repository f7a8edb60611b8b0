-- One row per player in each tournament, worked out from its boards. Where a director's standings stand, there is none.
WITH seats AS MATERIALIZED (
    -- Decimals add up alike in any order, so that equal totals are equal.
    SELECT *, score::DECIMAL(24, 12) AS exact, weight > 0 AND score IS NOT NULL AND game_id IS NOT NULL AS scored
    FROM round_scores WHERE tournament NOT IN (SELECT tournament FROM director_standings)
),
totals AS (
    SELECT tournament, person_id, player, count(DISTINCT game_id)::INTEGER AS games,
        coalesce(sum((score * weight)::DECIMAL(24, 12)) FILTER (counts), 0) AS total,
        round(total, 8) AS level_on,
        max(exact) FILTER (scored) AS best_game,
        avg(topped::INTEGER) FILTER (scored) AS share_topped,
        avg(centers) FILTER (scored) AS mean_centers,
        max(exact) FILTER (final = 'top') AS on_top_board,
        max(exact) FILTER (final = 'second') AS on_second_board
    FROM seats WHERE person_id IS NOT NULL GROUP BY tournament, person_id, player
),
contenders AS (
    FROM totals ANTI JOIN unranked_players USING (tournament, person_id)
),
-- Scores on the boards that a player shared with somebody on the same total.
shared AS (
    SELECT tournament, person_id, round(sum(exact), 8) AS head_to_head FROM (
        FROM seats JOIN contenders USING (tournament, person_id) WHERE scored
        QUALIFY count(*) OVER (PARTITION BY game_id, level_on) > 1
    ) GROUP BY tournament, person_id
),
merits AS (
    SELECT *, rank() OVER (PARTITION BY tournament ORDER BY level_on DESC, CASE WHEN tie_breaks THEN
        [coalesce(head_to_head, 0), best_game, share_topped, mean_centers]::DOUBLE[] END DESC) AS merit
    FROM contenders JOIN tournaments USING (tournament) LEFT JOIN shared USING (tournament, person_id)
),
-- A tie on a final board goes to the player who stands higher in the tournament.
tiers AS (
    SELECT *, CASE
        WHEN on_top_board IS NOT NULL THEN
            least(rank() OVER (PARTITION BY tournament ORDER BY on_top_board DESC NULLS LAST, merit), 2)
        WHEN on_second_board IS NOT NULL
            AND rank() OVER (PARTITION BY tournament ORDER BY on_second_board DESC NULLS LAST, merit) = 1 THEN 3
        ELSE 4 END AS tier
    FROM merits
),
places AS (
    SELECT tournament, person_id, (rank() OVER (PARTITION BY tournament ORDER BY tier, merit))::INTEGER AS rank FROM tiers
)
SELECT tournament, rank, player, total::DOUBLE AS score, person_id, games, method, caveat
FROM totals JOIN tournaments USING (tournament)
LEFT JOIN places USING (tournament, person_id) LEFT JOIN provisional_tournaments USING (tournament)
