-- One row per place in each career list, at the build's date.
FROM careers_as_of(NULL)
