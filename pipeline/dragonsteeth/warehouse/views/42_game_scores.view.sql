-- One row per power, board and system. Each system is a column, in the words of `final_boards`.
WITH scored AS (
    SELECT game_id, power,
        CASE WHEN solo THEN 18 * won::INTEGER ELSE dipcon(centers, top, leaders) END::DOUBLE AS "dipcon-1980",

        CASE WHEN solo THEN 20 * won::INTEGER ELSE dipcon(centers, top, leaders) END::DOUBLE AS "dipcon-1980-amended",

        CASE WHEN NOT dated THEN NULL WHEN solo AND won THEN 300 WHEN solo OR centers = 0 THEN years
            ELSE 15 + 5 * centers + CASE
                WHEN centers = top AND leaders = 1 THEN 50 + 10 * margin
                WHEN centers = top THEN CASE WHEN leaders < 5 THEN 60 / leaders ELSE 10 END
                WHEN leaders < 4 AND centers = top - 1 THEN 15
                WHEN leaders < 4 AND centers = top - 2 THEN 5
                ELSE 0 END
        END::DOUBLE AS "grace",

        100 * draw_share AS "draw-size",

        CASE WHEN solo THEN 100 * won::INTEGER ELSE 100 * centers * centers / all_squares END AS "sum-of-squares",

        CASE WHEN solo THEN 100 * won::INTEGER ELSE 1 + centers + prize(ahead, level, 38, 14, 7) END AS "c-diplo-100",

        CASE WHEN solo THEN 80 * won::INTEGER ELSE centers + prize(ahead, level, 25, 14, 7) END AS "c-diplo-80",

        CASE WHEN solo THEN 28034 * won::INTEGER ELSE centers + 1000 * (8 - mean_place) END AS "carnage",

        CASE WHEN solo THEN 100 * won::INTEGER WHEN centers = 0 THEN 0
            ELSE centers + 66 / survivors
                + tribute(top, survivors) * CASE WHEN centers = top THEN (survivors - leaders) / leaders ELSE -1 END
        END AS "tribute",

        CASE WHEN solo THEN 340 * won::INTEGER WHEN centers = 0 THEN 0
            ELSE 34 + 3 * centers - (top - centers)
                + CASE WHEN centers = top THEN (7 * top - all_centers) // (leaders * leaders) ELSE 0 END
        END::DOUBLE AS "opentribute",

        CASE WHEN NOT dated THEN NULL WHEN solo AND won THEN 75 WHEN solo OR centers = 0 THEN years / 10
            ELSE 100 * (centers * centers + 4 * centers + 16) / (all_squares + 4 * all_centers + 7 * 16)
        END AS "manorcon",

        CASE WHEN NOT dated THEN NULL WHEN solo AND won THEN 110 WHEN solo OR centers = 0 THEN least(years, 8) / 4
            ELSE 100 * (centers + 2 + detour_bonus(centers, ahead + level) + margin * (ahead = 0)::INTEGER) / all_detour
        END AS "detour09"
    FROM final_boards
)
-- Unpivoting leaves out the nulls.
SELECT game_id, system, power, score
FROM scored UNPIVOT (score FOR system IN (COLUMNS(* EXCLUDE (game_id, power))))
