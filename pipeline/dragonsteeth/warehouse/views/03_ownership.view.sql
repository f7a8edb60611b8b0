-- One row per game, year and center whose owner after the Fall is known.
WITH initials AS (
    SELECT DISTINCT home_of AS power, home_of[1] AS letter FROM centers WHERE home_of IS NOT NULL
),
spelled AS (
    SELECT game_id, year, center, letters[place] AS letter, source, line FROM center_owners, centers
)
SELECT game_id, year, center, power, source, line
FROM spelled LEFT JOIN initials USING (letter)
WHERE letter <> '?'
