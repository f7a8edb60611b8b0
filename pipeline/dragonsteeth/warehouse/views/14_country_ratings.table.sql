-- One row per medium and power, at the medium's as-of date.
FROM countries_as_of(NULL)
