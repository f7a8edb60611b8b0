-- One row per place in each list, at its medium's as-of date.
FROM ratings_as_of(NULL)
