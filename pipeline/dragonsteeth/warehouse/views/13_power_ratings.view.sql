-- One row per place among the best players of each power, at its medium's as-of date.
FROM power_ratings_as_of(NULL)
