-- One row per place in each list at the end of each quarter, from that of the first rated finish to the build's.
CREATE VIEW rating_history AS
SELECT as_of AS quarter_end, * EXCLUDE (as_of, power) FROM lists_on((
    WITH quarters AS (
        SELECT unnest(generate_series(
            date_trunc('quarter', min(ended_on))::TIMESTAMP, (SELECT as_of FROM build)::TIMESTAMP, INTERVAL 3 MONTH
        )) AS first_day
        FROM games WHERE rated
    )
    SELECT list((first_day + INTERVAL 3 MONTH)::DATE - 1) FROM quarters
), false);
