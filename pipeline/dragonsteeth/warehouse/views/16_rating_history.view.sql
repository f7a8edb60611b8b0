-- One row per place in each list at the end of each quarter, from the first rated finish to the medium's as-of date.
SELECT lists.as_of AS quarter_end, lists.* EXCLUDE (as_of, power)
FROM lists_on((
    SELECT list((first_day + INTERVAL 3 MONTH)::DATE - 1) FROM (
        SELECT unnest(generate_series(
            date_trunc('quarter', min(ended_on))::TIMESTAMP, (SELECT as_of FROM build)::TIMESTAMP, INTERVAL 3 MONTH
        )) AS first_day
        FROM games WHERE rated
    )
), false) AS lists JOIN media USING (medium)
WHERE date_trunc('quarter', lists.as_of) <= media.as_of
